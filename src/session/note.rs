//! The marks and the comment on a move.

use itertools::Itertools;

use super::Session;
use crate::computer::Review;
use crate::game::Mark;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) marks: Vec<Mark>,
    pub(crate) comment: String,
}

impl Note {
    /// The sign that judges the move, such as `?!`, or an empty string.
    pub(crate) fn judgement(&self) -> &'static str {
        self.marks.iter().find(|mark| mark.judges_the_move()).and_then(|mark| mark.sign()).unwrap_or_default()
    }

    pub(crate) fn add_mark(&mut self, mark: Mark) {
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        for word in text.split_whitespace() {
            self.comment.extend((!self.comment.is_empty()).then_some(' '));
            self.comment += word;
        }
    }

    /// The position's signs and the comment, without embedded commands such as `[%clk 0:03:00]`.
    pub(crate) fn in_words(&self) -> String {
        let mut parts = self.comment.split("[%");
        let prose =
            parts.next().into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |parts| parts.1)));
        let signs = self.marks.iter().filter(|mark| !mark.judges_the_move()).filter_map(|mark| mark.sign());
        signs.chain(prose.flat_map(str::split_whitespace)).join(" ")
    }
}

impl Session {
    /// Adds a review's marks and scores, replacing an earlier review's. A person's marks and comments stay.
    pub(crate) fn annotate(&mut self, review: &Review) {
        for (judged, plies) in review.0.iter().zip(1..) {
            let note = self.notes.entry(plies).or_default();
            if let Some((before, rest)) = note.comment.split_once("[%eval ") {
                note.comment =
                    format!("{before}{}", rest.split_once(']').map_or("", |parts| parts.1)).trim().to_owned();
            }
            note.marks.extend(judged.mark.filter(|_| note.judgement().is_empty()));
            if let Some(words) = judged.in_words().filter(|words| !note.comment.contains(words)) {
                note.add_comment(&words);
            }
            match judged.after.moves_to_win() {
                Some(0) => {}
                Some(moves) => note.add_comment(&format!("[%eval #{moves}]")),
                None => note.add_comment(&format!("[%eval {:.2}]", f64::from(judged.after.0) / 100.0)),
            }
        }
    }
}

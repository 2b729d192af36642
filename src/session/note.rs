//! The marks and comments on a move.

use std::time::Duration;

use itertools::Itertools;

use super::Tree;
use crate::computer::Review;
use crate::game::{Game, Mark};

/// A review's better line has at most this many turns, since the end of a search's line is unreliable.
const BETTER_LINE_TURNS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) marks: Vec<Mark>,
    /// Each text as it was written. One may hold commands such as `[%clk 0:03:00]`.
    pub(crate) comments: Vec<String>,
    /// The marks and comments that stand before the first move of a variation.
    pub(crate) starting_marks: Vec<Mark>,
    pub(crate) starting_comments: Vec<String>,
}

/// Splits a comment into its words and the commands among them.
fn split_commands(comment: &str) -> (String, Vec<&str>) {
    let mut parts = comment.split("[%");
    let (mut prose, mut commands) = (Vec::from_iter(parts.next()), Vec::new());
    for part in parts {
        let (command, rest) = part.split_once(']').map_or((None, part), |parts| (Some(parts.0), parts.1));
        commands.extend(command);
        prose.push(rest);
    }
    (prose.into_iter().flat_map(str::split_whitespace).join(" "), commands)
}

/// A comment's words on one line, without its commands.
pub(crate) fn prose_of(comment: &str) -> String {
    split_commands(comment).0
}

impl Note {
    /// The sign that judges the move, such as `?!`, or an empty string.
    pub(crate) fn judgement(&self) -> &'static str {
        self.marks.iter().find(|mark| mark.judges_the_move()).and_then(|mark| mark.sign()).unwrap_or_default()
    }

    /// The signs that judge the position, such as `+=`.
    pub(crate) fn assessment(&self) -> String {
        self.marks.iter().filter(|mark| !mark.judges_the_move()).filter_map(|mark| mark.sign()).join(" ")
    }

    pub(crate) fn add_mark(&mut self, mark: Mark) {
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }

    /// Sets a mark in place of any other that judges the same thing.
    pub(crate) fn set_mark(&mut self, mark: Mark) {
        self.marks.retain(|other| other.sign().is_none() || other.judges_the_move() != mark.judges_the_move());
        self.marks.push(mark);
    }

    /// Adds `text` to the last comment, after `separator`, or else as the first comment.
    pub(crate) fn extend_comment(&mut self, separator: char, text: &str) {
        match self.comments.last_mut() {
            _ if text.is_empty() => {}
            Some(comment) => comment.extend(std::iter::once(separator).chain(text.chars())),
            None => self.comments.push(text.to_owned()),
        }
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        self.extend_comment(' ', text);
    }

    pub(crate) fn append(&mut self, other: Note) {
        other.marks.into_iter().for_each(|mark| self.add_mark(mark));
        self.comments.extend(other.comments);
        self.starting_marks.extend(other.starting_marks);
        self.starting_comments.extend(other.starting_comments);
    }

    /// Puts the marks and comments of `introduction` before the move.
    pub(crate) fn start_with(&mut self, introduction: Note) {
        (self.starting_marks, self.starting_comments) = (introduction.marks, introduction.comments);
    }

    fn all_comments(&self) -> impl Iterator<Item = &String> {
        self.starting_comments.iter().chain(&self.comments)
    }

    /// The words of all comments on one line, without commands.
    pub(crate) fn prose(&self) -> String {
        self.all_comments().map(|text| prose_of(text)).filter(|prose| !prose.is_empty()).join(" ")
    }

    /// Replaces the words of all comments, and keeps their commands.
    pub(crate) fn set_prose(&mut self, text: &str) {
        let commands =
            self.all_comments().flat_map(|text| split_commands(text).1).map(|it| format!("[%{it}]")).join(" ");
        (self.starting_comments, self.comments) = (Vec::new(), Vec::new());
        [text, &commands].into_iter().for_each(|text| self.add_comment(text));
    }

    /// The time in a command such as `[%clk 0:03:00]`.
    pub(crate) fn time(&self, name: &str) -> Option<Duration> {
        let mut commands = self.comments.iter().flat_map(|text| split_commands(text).1);
        let time = commands.find_map(|command| command.strip_prefix(name))?;
        let seconds = time.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.trim().parse::<f64>().ok()?))?;
        Duration::try_from_secs_f64(seconds).ok()
    }

    pub(crate) fn add_time(&mut self, name: &str, seconds: u64) {
        self.add_comment(&format!("[%{name} {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60));
    }
}

impl Tree {
    /// Adds a review's marks, scores and better lines to the main line, which is `game`. A person's notes stay.
    pub(crate) fn annotate(&mut self, game: &Game, review: &Review) {
        for (index, judged) in review.0.iter().enumerate() {
            let note = self.note_mut(self.main_at(index + 1));
            note.comments.retain_mut(|comment| {
                if let Some((before, rest)) = comment.split_once("[%eval ") {
                    *comment =
                        format!("{before}{}", rest.split_once(']').map_or("", |parts| parts.1)).trim().to_owned();
                }
                !comment.is_empty()
            });
            note.marks.extend(judged.mark.filter(|_| note.judgement().is_empty()));
            if let Some(words) = judged.in_words().filter(|words| !note.prose().contains(words)) {
                note.add_comment(&words);
            }
            match judged.after.moves_to_win() {
                Some(0) => {}
                Some(moves) => note.add_comment(&format!("[%eval #{moves}]")),
                None => note.add_comment(&format!("[%eval {:.2}]", f64::from(judged.after.0) / 100.0)),
            }
            if judged.mark.is_some() {
                self.add_line(self.main_at(index), game.after(index), &judged.line, BETTER_LINE_TURNS);
            }
        }
    }
}

//! Writes moves as coordinates (`e7e8q`) and algebraically (`Nbd2`, `exd5`, `O-O`).

use crate::game::{Move, Position, Scope, Special};
use crate::grid::{Side, Square};
use crate::piece::Letter;

/// The letter that algebraic notation leaves out.
pub(crate) const UNWRITTEN: Letter = Letter::plain('P');

impl Position {
    pub(crate) fn letter_at(&self, square: Square) -> Letter {
        self.rules.letter(self.board.slot_at(square))
    }

    /// `e7e8q`.
    pub(crate) fn coordinates(&self, mv: Move) -> String {
        let mut text = format!("{}{}", mv.from, self.written_target(mv));
        text.extend(mv.promotion().map(|slot| self.rules.letter(slot).of(Side::Black).to_string()));
        text
    }

    /// `Nbd2`, without the mark for check; `legal` are the moves to tell it from.
    pub(crate) fn algebraic(&self, mv: Move, legal: &[Move]) -> String {
        if let Special::Castle(wing) = mv.special {
            return wing.notation().to_owned();
        }
        let (letter, captures) = (self.letter_at(mv.from), self.victims(mv).any());
        let unwritten = letter == UNWRITTEN;
        let is_rival = |other: &&Move| {
            (other.to, self.letter_at(other.from)) == (mv.to, letter)
                && other.from != mv.from
                && (!unwritten || self.victims(**other).any() == captures)
        };
        let rivals: Vec<Square> = legal.iter().filter(is_rival).map(|other| other.from).collect();
        let shares_file = rivals.iter().any(|rival| rival.x() == mv.from.x());
        let shares_rank = rivals.iter().any(|rival| rival.y() == mv.from.y());
        let needs_file = if unwritten {
            captures || !rivals.is_empty()
        } else {
            !rivals.is_empty() && (!shares_file || shares_rank)
        };
        let parts = [
            (!unwritten).then(|| letter.to_string()),
            needs_file.then(|| mv.from.file_letter().to_string()),
            shares_file.then(|| mv.from.rank_number().to_string()),
            captures.then(|| "x".to_owned()),
            Some(mv.to.to_string()),
            mv.promotion().map(|slot| format!("={}", self.rules.letter(slot))),
        ];
        parts.into_iter().flatten().collect()
    }

    /// A line of legal moves from here, each in algebraic notation.
    pub(crate) fn line_in_words(&self, line: &[Move]) -> Vec<String> {
        let mut position = self.clone();
        let write = |&mv: &Move| {
            let text = position.algebraic(mv, &position.legal_moves());
            position.make(mv);
            text + position.check_mark()
        };
        line.iter().map(write).collect()
    }

    /// `#`, `+` or nothing, for the move that led here.
    pub(crate) fn check_mark(&self) -> &'static str {
        match self.is_in_check(self.turn) {
            true if self.goal_met().is_none() && self.count_moves(Scope::All) == 0 => "#",
            true => "+",
            false => "",
        }
    }
}

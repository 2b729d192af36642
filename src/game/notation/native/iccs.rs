//! Xiangqi's ICCS, which writes `h2e2` for our `h3e3`, because it counts ranks from 0.

use itertools::Itertools;

use crate::game::notation::spelling::without_marks;
use crate::game::{Move, MoveError, Notation, Position};

/// The move in our own coordinates, if `text` has the form of ICCS.
pub(crate) fn coordinates(text: &str) -> Option<String> {
    let [from_file, from_rank, to_file, to_rank] = without_marks(text).chars().filter(|&c| c != '-').collect_array()?;
    // With one capital, as in `C3c5`, the move is algebraic.
    let is_file = |file: char| file.is_ascii_alphabetic() && from_file.is_uppercase() == to_file.is_uppercase();
    let square = |file: char, rank: char| {
        Some(format!("{}{}", file.to_ascii_lowercase(), rank.to_digit(10)? + 1)).filter(|_| is_file(file))
    };
    Some(square(from_file, from_rank)? + &square(to_file, to_rank)?)
}

impl Position {
    /// Reads a move that a player has typed. In a game whose players also write ICCS, only the legal reading counts.
    pub(crate) fn read_typed(&self, text: &str) -> Result<Move, MoveError> {
        let from_zero = coordinates(text).filter(|_| self.rules.notation() == Notation::Wxf);
        match (self.read_move(text), from_zero.map(|text| self.read_move(&text))) {
            (Ok(one), Some(Ok(other))) => self.sole(&[one, other], &self.legal_moves(), String::new),
            (Err(_), Some(Ok(mv))) => Ok(mv),
            // A refusal is of use only if it speaks of the piece that was meant.
            (Err(_), Some(refusal)) if !self.starts_on_own_piece(text) => refusal,
            (read, _) => read,
        }
    }

    fn starts_on_own_piece(&self, text: &str) -> bool {
        self.shape().split_square(text).is_some_and(|(from, _)| self.board.of_side(self.turn).has(from))
    }
}

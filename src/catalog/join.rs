//! A game that starts from a free board, with that board's kinds joined in.

use std::sync::Arc;

use super::compile::playable;
use super::{Catalog, folded};
use crate::board::Board;
use crate::game::{PositionError, Rules, Setup};
use crate::grid::Side;
use crate::text::free_letter;

impl Catalog {
    /// `rules` with `board` as the start. Where a name is in both, the board's kind is the one played.
    pub(crate) fn starting_from(&self, rules: &Rules, board: &Board, turn: Side) -> Result<Arc<Rules>, PositionError> {
        let mut terms = rules.terms.clone();
        terms.start = Setup::EMPTY;
        terms.start.turn = turn;
        for piece in board.occupied().into_iter().filter_map(|square| board.piece_at(square)) {
            let kind = piece.kind();
            let letter = match terms.kinds.iter_mut().find(|entry| folded(entry.0.name()) == folded(kind.name())) {
                Some(entry) => {
                    entry.0 = Arc::clone(kind);
                    entry.1
                }
                None => {
                    let is_taken = |letter| terms.kinds.iter().any(|entry| entry.1 == letter);
                    let usual =
                        self.kind_entry(kind.name()).map(|entry| entry.letter).filter(|&letter| !is_taken(letter));
                    let letter = usual.or_else(|| free_letter(kind.name(), is_taken)).ok_or_else(|| PositionError {
                        cause: "more than 26 kinds would be in play".to_owned(),
                        remedy: "remove some from the board".to_owned(),
                    })?;
                    terms.kinds.push((Arc::clone(kind), letter));
                    letter
                }
            };
            terms.start.put(piece.last_square(), letter, piece.side());
        }
        playable(terms)
    }
}

//! Capture by hopping over an enemy, and chains of such hops.

use crate::game::{Move, Pending, Position, Rules};
use crate::grid::{Square, SquareSet};

impl Position {
    /// The enemies that the piece on `from` passes by a capturing hop to `to`.
    pub(super) fn jumped(&self, from: Square, to: Square) -> SquareSet {
        self.role_at(from).tables.hurdles(from, to, self.board.blockers()) & self.board.of_side(!self.turn)
    }

    /// Where the piece on `from` lands by taking something.
    pub(in crate::game) fn jump_landings(&self, from: Square) -> SquareSet {
        let blockers = self.board.blockers();
        let landings = self.role_at(from).tables.targets(from, blockers).capture - blockers;
        landings.into_iter().filter(|&to| self.jumped(from, to).any()).collect()
    }

    pub(in crate::game) fn add_moves_to(&self, from: Square, targets: SquareSet, moves: &mut Vec<Move>) {
        for mv in targets.into_iter().map(|to| Move::new(from, to)) {
            let choices = self.role_at(from).choices(mv);
            moves.extend(choices.slots().map(|slot| mv.promoting(slot)).chain(choices.is_empty().then_some(mv)));
        }
    }

    /// Adds the jumps of the side to move, except those that were already listed as quiet moves.
    pub(in crate::game) fn add_jumps(&self, moves: &mut Vec<Move>) {
        for from in self.board.of_side(self.turn) {
            let quiet = self.role_at(from).tables.targets(from, self.board.blockers()).quiet;
            self.add_moves_to(from, self.jump_landings(from) - quiet, moves);
        }
    }

    pub(in crate::game) fn refusal_by_chain(&self, from: Square, to: Square) -> Option<String> {
        let Some(Pending::Jump(piece)) = self.state.pending else { return None };
        (from != piece || !self.jump_landings(piece).has(to))
            .then(|| format!("the piece on {} must go on jumping", self.rules.square_name(piece)))
    }
}

impl Rules {
    pub(super) fn chain_in_words(&self) -> String {
        let end = if self.promotions().is_empty() { "" } else { ", unless it is promoted" };
        format!("A piece that has jumped must go on jumping while it can{end}.")
    }
}

//! Hops that take nothing, as in Halma. A whole series of them is one move, since only its end matters.

use crate::game::{Move, Position};
use crate::grid::{Square, SquareSet};
use crate::reach::reachable;

pub(super) const WORDS: &str = "A piece that has hopped over another may go on hopping, all in one move.";

impl Position {
    /// The squares that the piece on `from` reaches by one hop or more.
    pub(in crate::game) fn hop_landings(&self, from: Square) -> SquareSet {
        let (tables, others) = (&self.role_at(from).tables, self.board.blockers() - from.set());
        let hops = |at| tables.targets(at, others).quiet - tables.targets(at, SquareSet::EMPTY).quiet - others;
        reachable(from, hops) - from.set()
    }

    /// Adds the series of hops that end where no single move does.
    pub(in crate::game) fn add_hops(&self, moves: &mut Vec<Move>) {
        for from in self.board.of_side(self.turn) {
            let role = self.role_at(from);
            for to in self.hop_landings(from) - role.tables.targets(from, self.board.blockers()).quiet {
                let mv = Move::new(from, to);
                moves.extend(mv.with_choices(role.choices(mv)));
            }
        }
    }
}

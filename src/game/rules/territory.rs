//! Where a piece could ever get to, whatever stands in its way.

use crate::game::{Position, Rules};
use crate::grid::{BySquare, Side, Square, SquareSet};
use crate::reach::reachable;

#[derive(Clone, Copy, Default)]
pub(crate) struct Territory {
    /// The squares on which it could ever stand, and those that it could attack. Both are everywhere if it could promote.
    pub(crate) stands: SquareSet,
    pub(crate) covers: SquareSet,
    pub(crate) promotes: bool,
    /// Whether quiet moves that nothing can block lead from any of its squares to any other.
    pub(crate) is_connected: bool,
}

pub(crate) struct Territories {
    /// The territories, indexed by side, slot and starting square.
    all: [Vec<BySquare<Territory>>; 2],
    confined: Vec<bool>,
}

impl Territories {
    pub(crate) fn new(rules: &Rules) -> Territories {
        let (shape, everywhere) = (rules.shape(), rules.shape().all());
        let of_kind = |side: Side, slot: usize| {
            let role = &rules.roles(side)[slot];
            let stops = BySquare::new(shape, |at| role.tables.stops(at));
            let by_leaps = BySquare::new(shape, |from| reachable(from, |at| role.tables.leaps(at).quiet));
            let mut last = Territory::default();
            BySquare::new(shape, |from| {
                let stands = reachable(from, |at| stops[at].either());
                // Most kinds get to the same squares from anywhere.
                if stands != last.stands || last.promotes {
                    let promotes = (stands & (role.promotion_zone | role.promotion_origins)).any();
                    let covers = stands.into_iter().fold(SquareSet::EMPTY, |covers, at| covers | stops[at].capture);
                    let [stands, covers] = [stands, covers].map(|squares| squares | everywhere.when(promotes));
                    let is_connected = !promotes && stands.into_iter().all(|at| by_leaps[at] == stands);
                    last = Territory { stands, covers, promotes, is_connected };
                }
                last
            })
        };
        let all = Side::BOTH.map(|side| rules.slots().map(|slot| of_kind(side, slot)).collect::<Vec<_>>());
        let is_confined =
            |slot: usize| all.iter().any(|kinds| shape.squares().any(|from| kinds[slot][from].stands != everywhere));
        Territories { confined: rules.slots().map(is_confined).collect(), all }
    }

    pub(crate) fn of(&self, slot: usize, side: Side, from: Square) -> Territory {
        self.all[side.index()][slot][from]
    }

    /// Whether a piece of this kind may be unable ever to reach some square.
    pub(crate) fn is_confined(&self, slot: usize) -> bool {
        self.confined[slot]
    }
}

impl Position {
    /// The territory of the piece of `side` on `from`.
    pub(super) fn territory_at(&self, from: Square, side: Side) -> Territory {
        self.rules.territories().of(self.board.slot_at(from), side, from)
    }
}

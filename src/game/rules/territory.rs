//! Where a piece could ever get to, whatever stands in its way.

use crate::game::Rules;
use crate::grid::{Side, Square, SquareSet};
use crate::reach::DistanceMap;

#[derive(Clone, Copy)]
pub(crate) struct Territory {
    /// Where it could ever stand, and where capture. Both are everywhere if it could promote.
    pub(crate) stands: SquareSet,
    pub(crate) covers: SquareSet,
    pub(crate) promotes: bool,
    /// Whether quiet moves that nothing can block lead from any of its squares to any other.
    pub(crate) is_roamed: bool,
}

pub(crate) struct Territories {
    /// By side, slot and square.
    all: [Vec<[Territory; 64]>; 2],
    confined: Vec<bool>,
}

impl Territories {
    pub(crate) fn new(rules: &Rules) -> Territories {
        let of_kind = |side: Side, slot: usize| {
            let role = &rules.roles(side)[slot];
            let stops: [_; 64] = std::array::from_fn(|at| role.tables.stops(Square::from_index(at)));
            let closure = |step: &dyn Fn(Square) -> SquareSet| -> [SquareSet; 64] {
                std::array::from_fn(|from| DistanceMap::spread(Square::from_index(from), step).reached())
            };
            let (reached, by_leaps) =
                (closure(&|at| stops[at.index()].either()), closure(&|at| role.tables.leaps(at).quiet));
            reached.map(|stands| {
                let promotes = (stands & role.promotion_zone).any();
                let covers = stands.into_iter().fold(SquareSet::EMPTY, |covers, at| covers | stops[at.index()].capture);
                let [stands, covers] = [stands, covers].map(|squares| squares | SquareSet::ALL.when(promotes));
                let is_roamed = !promotes && stands.into_iter().all(|at| by_leaps[at.index()] == stands);
                Territory { stands, covers, promotes, is_roamed }
            })
        };
        let all = Side::BOTH.map(|side| rules.slots().map(|slot| of_kind(side, slot)).collect::<Vec<_>>());
        let is_confined =
            |slot: usize| all.iter().flat_map(|kinds| &kinds[slot]).any(|each| each.stands != SquareSet::ALL);
        Territories { confined: rules.slots().map(is_confined).collect(), all }
    }

    pub(crate) fn of(&self, slot: usize, side: Side, from: Square) -> Territory {
        self.all[side.index()][slot][from.index()]
    }

    /// Whether a piece of this kind may be unable ever to reach some square.
    pub(crate) fn is_confined(&self, slot: usize) -> bool {
        self.confined[slot]
    }
}

//! Evaluates games in which pieces attack each other. As in chess, a soldier is pawn-like and an officer is any other
//! non-royal piece.

mod officers;
mod pawn_table;
mod races;
mod royal;
mod soldiers;
mod threats;

use super::features::GROUPS;
use super::profile::Class;
use super::tally::Tally;
use super::{Army, Evaluator};
use crate::game::Position;
use crate::grid::{Bits, Shape, Side, Square};
pub(crate) use pawn_table::PawnTable;

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
struct Attacks<const N: usize> {
    /// The attacks of each group of pieces. `groups` has the squares on which those pieces stand.
    by_group: [Bits<N>; GROUPS],
    groups: [Bits<N>; GROUPS],
    /// The attacks of all pieces but the royal.
    by_any: Bits<N>,
    by_two: Bits<N>,
    by_royal: Bits<N>,
    /// The squares to which each group of officers could move to give check.
    checks: [Bits<N>; GROUPS],
}

impl<const N: usize> Attacks<N> {
    #[inline(always)]
    fn add(&mut self, squares: Bits<N>) {
        self.by_two |= self.by_any & squares;
        self.by_any |= squares;
    }

    #[inline(always)]
    fn by_soldiers(&self) -> Bits<N> {
        self.by_group[0]
    }

    #[inline(always)]
    fn all(&self) -> Bits<N> {
        self.by_any | self.by_royal
    }

    /// Returns the squares attacked at least twice, counting the royal.
    #[inline(always)]
    fn twice(&self) -> Bits<N> {
        self.by_two | (self.by_any & self.by_royal)
    }
}

/// Returns the file or rank nearest to `line` that is not on an edge, if the board has one.
#[inline(always)]
fn inner(line: i32, count: i32) -> i32 {
    line.min(count - 2).max(1).min(count - 1)
}

struct Evaluation<'a, const N: usize> {
    shape: Shape,
    evaluator: &'a Evaluator,
    position: &'a Position,
    armies: &'a [Army<N>; 2],
    attacks: [Attacks<N>; 2],
    royals: [Option<Square>; 2],
    /// The squares around each royal that can be checked.
    rings: [Bits<N>; 2],
    occupied: Bits<N>,
}

#[inline(always)]
pub(super) fn count<const N: usize, T: Tally>(
    evaluator: &Evaluator,
    position: &Position,
    armies: &[Army<N>; 2],
    pawn_table: &mut PawnTable,
    tallies: &mut [T; 2],
) {
    let mut evaluation = Evaluation {
        shape: position.shape(),
        evaluator,
        position,
        armies,
        attacks: [Attacks::default(); 2],
        royals: [position.royal_in::<N>(Side::White), position.royal_in::<N>(Side::Black)],
        rings: [Bits::EMPTY; 2],
        occupied: position.board().blockers().resized(),
    };
    for side in Side::BOTH {
        evaluation.add_soldier_and_royal_attacks(side);
    }
    let passed = evaluation.cached_structure(pawn_table, tallies);
    for side in Side::BOTH {
        evaluation.officers(side, tallies);
    }
    for side in Side::BOTH {
        let mut tally = tallies[side.index()].empty();
        evaluation.passed_soldiers(side, passed, &mut tally);
        evaluation.threats(side, &mut tally);
        evaluation.approaches(side, &mut tally);
        evaluation.goal_paths(side, &mut tally);
        evaluation.royal_safety(side, &mut tally);
        tallies[side.index()].merge(tally);
    }
}

impl<const N: usize> Evaluation<'_, N> {
    /// Returns the square of the royal of `side`, if the rules allow checks.
    #[inline(always)]
    fn checkable_royal(&self, side: Side) -> Option<Square> {
        self.royals[side.index()].filter(|_| !self.position.rules().forbids_checks)
    }

    /// Returns 1 if `side` is to move and 0 if not, which selects the row of some features.
    #[inline(always)]
    fn to_move(&self, side: Side) -> usize {
        usize::from(self.position.turn() == side)
    }

    #[inline(always)]
    fn add_soldier_and_royal_attacks(&mut self, side: Side) {
        let (board, roles, occupied) = (self.position.board(), self.position.rules().roles(side), self.occupied);
        let mut attacks = Attacks::default();
        for slot in self.evaluator.soldiers.slots() {
            let (pieces, tables) = (board.of_type(slot, side).resized::<N>(), &roles[slot].tables);
            if tables.shifts().is_empty() {
                pieces.into_iter().for_each(|from| attacks.add(tables.targets(from, occupied).capture));
            }
            for shift in tables.shifts() {
                attacks.add(shift.targets(pieces, occupied).capture);
            }
        }
        (attacks.by_group[0], attacks.groups[0]) = (attacks.by_any, self.armies[side.index()].soldiers);
        if let Some(royal) = self.royals[side.index()] {
            let slot = board.slot_at(royal);
            if self.evaluator.profiles(side)[slot].class == Class::Royal {
                attacks.by_royal = roles[slot].tables.targets(royal, occupied).capture;
            }
        }
        if let Some(royal) = self.checkable_royal(side) {
            let middle = Square::at(inner(royal.x(), self.shape.files()), inner(royal.y(), self.shape.ranks()));
            self.rings[side.index()] = Bits::of(middle).grown() | attacks.by_royal;
        }
        self.attacks[side.index()] = attacks;
    }
}

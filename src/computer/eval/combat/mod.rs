//! The features of games in which pieces attack each other.

mod formation;
mod officers;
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
pub(crate) use formation::Formations;

/// The squares on which one side could capture, and what else its pieces were found to do.
#[derive(Clone, Copy, Default)]
struct Cover<const N: usize> {
    /// By each group, and where its pieces stand.
    by_group: [Bits<N>; GROUPS],
    groups: [Bits<N>; GROUPS],
    /// By anything but the royal.
    by_any: Bits<N>,
    by_two: Bits<N>,
    by_royal: Bits<N>,
    /// Where each group of officers could go to give check.
    checks: [Bits<N>; GROUPS],
}

impl<const N: usize> Cover<N> {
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

    /// With the royal as one of the two.
    #[inline(always)]
    fn twice(&self) -> Bits<N> {
        self.by_two | (self.by_any & self.by_royal)
    }
}

/// The nearest of `count` files or ranks that is not at an edge, if there is one.
#[inline(always)]
fn inner(line: i32, count: i32) -> i32 {
    line.min(count - 2).max(1).min(count - 1)
}

struct Field<'a, const N: usize> {
    shape: Shape,
    evaluator: &'a Evaluator,
    position: &'a Position,
    armies: &'a [Army<N>; 2],
    covers: [Cover<N>; 2],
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
    formations: &mut Formations,
    tallies: &mut [T; 2],
) {
    let mut field = Field {
        shape: position.shape(),
        evaluator,
        position,
        armies,
        covers: [Cover::default(); 2],
        royals: [position.royal_in::<N>(Side::White), position.royal_in::<N>(Side::Black)],
        rings: [Bits::EMPTY; 2],
        occupied: position.board().blockers().resized(),
    };
    for side in Side::BOTH {
        field.cover_with_soldiers_and_royal(side);
    }
    let runners = field.formations(formations, tallies);
    for side in Side::BOTH {
        field.officers(side, tallies);
    }
    for side in Side::BOTH {
        let mut tally = tallies[side.index()].fresh();
        field.runners(side, runners, &mut tally);
        field.threats(side, &mut tally);
        field.approaches(side, &mut tally);
        field.roads(side, &mut tally);
        field.royal_safety(side, &mut tally);
        tallies[side.index()].absorb(tally);
    }
}

impl<const N: usize> Field<'_, N> {
    /// Whether the royal of `side` can be checked, and where it is.
    #[inline(always)]
    fn target(&self, side: Side) -> Option<Square> {
        self.royals[side.index()].filter(|_| !self.position.rules().forbids_checks)
    }

    /// 1 for the side to move, and 0 for the other: the row of a feature that depends on it.
    #[inline(always)]
    fn to_move(&self, side: Side) -> usize {
        usize::from(self.position.turn() == side)
    }

    #[inline(always)]
    fn cover_with_soldiers_and_royal(&mut self, side: Side) {
        let (board, roles, occupied) = (self.position.board(), self.position.rules().roles(side), self.occupied);
        let mut cover = Cover::default();
        for slot in self.evaluator.soldiers.slots() {
            let (pieces, tables) = (board.of_type(slot, side).resized::<N>(), &roles[slot].tables);
            if tables.shifts().is_empty() {
                pieces.into_iter().for_each(|from| cover.add(tables.targets(from, occupied).capture));
            }
            for shift in tables.shifts() {
                cover.add(shift.targets(pieces, occupied).capture);
            }
        }
        (cover.by_group[0], cover.groups[0]) = (cover.by_any, self.armies[side.index()].soldiers);
        if let Some(royal) = self.royals[side.index()] {
            let slot = board.slot_at(royal);
            if self.evaluator.profiles(side)[slot].class == Class::Royal {
                cover.by_royal = roles[slot].tables.targets(royal, occupied).capture;
            }
        }
        if let Some(royal) = self.target(side) {
            let middle = Square::at(inner(royal.x(), self.shape.files()), inner(royal.y(), self.shape.ranks()));
            self.rings[side.index()] = Bits::of(middle).grown() | cover.by_royal;
        }
        self.covers[side.index()] = cover;
    }
}

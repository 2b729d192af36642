//! Capture by sandwiching enemies in a row or column.

use crate::grid::{Square, SquareSet};

const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The unbroken runs of enemies that start next to `anchors` and lead one way.
#[inline(always)]
fn runs(anchors: SquareSet, enemies: SquareSet, dx: i32, dy: i32) -> SquareSet {
    let mut runs = SquareSet::EMPTY;
    let mut front = anchors.stepped(dx, dy) & enemies;
    while front.any() {
        runs |= front;
        front = front.stepped(dx, dy) & enemies;
    }
    runs
}

/// The enemies that a piece arriving on `to` removes.
pub(crate) fn victims(to: Square, friends: SquareSet, enemies: SquareSet) -> SquareSet {
    STEPS.into_iter().fold(SquareSet::EMPTY, |victims, (dx, dy)| {
        let run = runs(to.set(), enemies, dx, dy);
        victims | run.when((run.stepped(dx, dy) & friends).any())
    })
}

/// The empty squares on which one more friend would remove something.
pub(crate) fn closing_squares(friends: SquareSet, enemies: SquareSet) -> SquareSet {
    let ends = STEPS
        .into_iter()
        .fold(SquareSet::EMPTY, |ends, (dx, dy)| ends | runs(friends, enemies, dx, dy).stepped(dx, dy));
    ends - friends - enemies
}

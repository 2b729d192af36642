//! Capture by sandwiching enemies in a row or column.

use crate::grid::{Bits, Square};

const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The unbroken runs of enemies that start next to `anchors` and lead one way.
#[inline(always)]
fn runs<const N: usize>(anchors: Bits<N>, enemies: Bits<N>, dx: i32, dy: i32) -> Bits<N> {
    let mut runs = Bits::EMPTY;
    let mut front = anchors.stepped(dx, dy) & enemies;
    while front.any() {
        runs |= front;
        front = front.stepped(dx, dy) & enemies;
    }
    runs
}

/// The enemies that a piece arriving on `to` removes.
pub(crate) fn victims<const N: usize>(to: Square, friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
    STEPS.into_iter().fold(Bits::EMPTY, |victims, (dx, dy)| {
        let run = runs(Bits::of(to), enemies, dx, dy);
        victims | run.when((run.stepped(dx, dy) & friends).any())
    })
}

/// The squares with no piece on which one more friend would remove something.
pub(crate) fn closing_squares<const N: usize>(friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
    let ends =
        STEPS.into_iter().fold(Bits::EMPTY, |ends, (dx, dy)| ends | runs(friends, enemies, dx, dy).stepped(dx, dy));
    ends - friends - enemies
}

//! Sliding attacks on any board: a ray, less the ray that starts at its first blocker.

use std::hint::select_unpredictable;

use crate::grid::{Shape, Square, SquareSet};

const fn direction(dx: i32, dy: i32) -> usize {
    (3 * dy + dx + 4) as usize
}

/// The rays on an empty board, by square and [`direction`].
static RAYS: [[SquareSet; 9]; 256] = {
    let (mut rays, mut index) = ([[SquareSet::EMPTY; 9]; 256], 0);
    while index < 9 * 256 {
        let (mut at, dx, dy) = (Square::from_index(index / 9), index as i32 % 3 - 1, index as i32 / 3 % 3 - 1);
        while let (Some(next), true) = (Shape::LARGEST.offset(at, dx, dy), dx != 0 || dy != 0) {
            rays[index / 9][direction(dx, dy)].0[next.quadrant()] |= 1 << next.in_quadrant();
            at = next;
        }
        index += 1;
    }
    rays
};

#[inline(always)]
fn along<const DX: i32, const DY: i32>(from: Square, occupied: SquareSet) -> SquareSet {
    let ray = RAYS[from.index()][direction(DX, DY)];
    let (blockers, is_rising) = ((ray & occupied).0, direction(DX, DY) > direction(0, 0));
    // The quadrants are taken in the order that the ray meets them. The last has a sentinel blocker on its edge.
    let quadrant = |place: usize| place ^ usize::from(DX < 0 || (DX == 0 && DY < 0)) ^ (2 * usize::from(!is_rising));
    let mut nearest = (quadrant(3), blockers[quadrant(3)] | if is_rising { 1 << 63 } else { 1 });
    for place in [2, 1, 0] {
        let word = blockers[quadrant(place)];
        nearest = (
            select_unpredictable(word != 0, quadrant(place), nearest.0),
            select_unpredictable(word != 0, word, nearest.1),
        );
    }
    let bit = if is_rising { nearest.1.trailing_zeros() } else { 63 ^ nearest.1.leading_zeros() };
    ray ^ RAYS[Square::from_index(64 * nearest.0 + bit as usize).index()][direction(DX, DY)]
}

#[inline(always)]
pub(super) fn straight(from: Square, occupied: SquareSet) -> SquareSet {
    along::<1, 0>(from, occupied)
        | along::<-1, 0>(from, occupied)
        | along::<0, 1>(from, occupied)
        | along::<0, -1>(from, occupied)
}

#[inline(always)]
pub(super) fn diagonal(from: Square, occupied: SquareSet) -> SquareSet {
    along::<1, 1>(from, occupied)
        | along::<-1, 1>(from, occupied)
        | along::<1, -1>(from, occupied)
        | along::<-1, -1>(from, occupied)
}

#[inline(always)]
pub(super) fn between(from: Square, to: Square) -> SquareSet {
    let (dx, dy) = ((to.x() - from.x()).signum(), (to.y() - from.y()).signum());
    RAYS[from.index()][direction(dx, dy)] & RAYS[to.index()][direction(-dx, -dy)]
}

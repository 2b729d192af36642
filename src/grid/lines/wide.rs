//! Sliding attacks on any board: a whole line, cut off at the nearest blocker each way.

use crate::grid::square_set::A_FILE;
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

/// The files from each one on, and then the ranks from each one on.
static ONWARD: [[SquareSet; 17]; 2] = {
    let (mut onward, mut index) = ([[SquareSet::EMPTY; 17]; 2], 0);
    while index < 16 * 256 {
        let (square, first) = (Square::from_index(index % 256), index / 256);
        onward[0][first].0[square.quadrant()] |= ((square.x() >= first as i32) as u64) << square.in_quadrant();
        onward[1][first].0[square.quadrant()] |= ((square.y() >= first as i32) as u64) << square.in_quadrant();
        index += 1;
    }
    onward
};

/// Multiplying the first file by this gathers its squares in the top byte, in the order of their ranks.
const GATHER_RANKS: u64 = 0x0102_0408_1020_4080;

/// The attacks both ways along one line.
#[inline(always)]
fn along<const DX: i32, const DY: i32>(from: Square, occupied: SquareSet) -> SquareSet {
    let line = RAYS[from.index()][direction(DX, DY)] | RAYS[from.index()][direction(-DX, -DY)];
    let [a, b, c, d] = (line & occupied).0;
    // The line's sixteen squares are gathered into as many bits, by file or else by rank.
    let (halves, place) = match DX {
        0 => ([a | b, c | d].map(|half| (half >> (from.x() & 7)).wrapping_mul(GATHER_RANKS)), from.y()),
        _ => ([a | c, b | d].map(|half| half.wrapping_mul(A_FILE)), from.x()),
    };
    let (blockers, before) = ((halves[0] >> 56 | halves[1] >> 56 << 8) as u32, (1_u32 << place) - 1);
    let (first, last) = ((blockers & before | 1).ilog2(), (blockers & !before | 1 << 15).trailing_zeros());
    let onward = &ONWARD[usize::from(DX == 0)];
    (line & onward[first as usize % 16]) - onward[last as usize % 16 + 1]
}

#[inline(always)]
pub(super) fn straight(from: Square, occupied: SquareSet) -> SquareSet {
    along::<1, 0>(from, occupied) | along::<0, 1>(from, occupied)
}

#[inline(always)]
pub(super) fn diagonal(from: Square, occupied: SquareSet) -> SquareSet {
    along::<1, 1>(from, occupied) | along::<1, -1>(from, occupied)
}

#[inline(always)]
pub(super) fn between(from: Square, to: Square) -> SquareSet {
    let (dx, dy) = ((to.x() - from.x()).signum(), (to.y() - from.y()).signum());
    RAYS[from.index()][direction(dx, dy)] & RAYS[to.index()][direction(-dx, -dy)]
}

//! Sliding attacks on a board of up to 8x8, by kindergarten bitboards.
//!
//! A multiplication gathers a line's six inner squares into an index. The tables are built by the
//! compiler and total 42 KiB, so they cost nothing at start-up and stay in the cache.

use crate::grid::square_set::A_FILE;
use crate::grid::{Shape, Square};

const B_FILE: u64 = A_FILE << 1;
/// A diagonal, which turns the inner squares of the a-file into the top six bits.
const FILE_GATHER: u64 = 0x0004_0810_2040_8000;

/// The squares from `index` along a step, up to and including the first of `occupied`.
const fn walk(index: usize, dx: i32, dy: i32, occupied: u64) -> u64 {
    let mut seen = 0;
    let mut at = Square::from_index(index);
    while let Some(next) = Shape::STANDARD.offset(at, dx, dy) {
        seen |= 1 << next.index();
        if occupied >> next.index() & 1 != 0 {
            break;
        }
        at = next;
    }
    seen
}

const fn both_ways(index: usize, dx: i32, dy: i32, occupied: u64) -> u64 {
    walk(index, dx, dy, occupied) | walk(index, -dx, -dy, occupied)
}

struct Tables {
    /// The attacks along a rank, by file and inner occupancy, repeated on every rank.
    across: [[u64; 64]; 8],
    /// The attacks along the a-file, by rank and inner occupancy.
    upward: [[u64; 64]; 8],
    diagonals: [[u64; 2]; 64],
    between: [[u64; 64]; 64],
}

static TABLES: Tables = {
    let mut tables =
        Tables { across: [[0; 64]; 8], upward: [[0; 64]; 8], diagonals: [[0; 2]; 64], between: [[0; 64]; 64] };
    let mut i = 0;
    while i < 8 * 64 {
        let (place, inner) = (i / 64, i % 64);
        tables.across[place][inner] = both_ways(place, 1, 0, (inner as u64) << 1) * A_FILE;
        let mut on_file = 0;
        let mut rank = 1;
        while rank < 7 {
            on_file |= (inner as u64 >> (rank - 1) & 1) << (8 * rank);
            rank += 1;
        }
        tables.upward[place][file_index(on_file)] = both_ways(8 * place, 0, 1, on_file);
        i += 1;
    }
    let mut i = 0;
    while i < 64 * 64 {
        let (from, to) = (Square::from_index(i / 64), Square::from_index(i % 64));
        let (dx, dy) = (to.x() - from.x(), to.y() - from.y());
        if dx == 0 && dy == 0 {
            tables.diagonals[i / 64] = [both_ways(i / 64, 1, 1, 0), both_ways(i / 64, 1, -1, 0)];
        } else if dx == 0 || dy == 0 || dx.abs() == dy.abs() {
            tables.between[i / 64][i % 64] = walk(i / 64, dx.signum(), dy.signum(), 1 << to.index()) ^ 1 << to.index();
        }
        i += 1;
    }
    tables
};

const fn file_index(on_a_file: u64) -> usize {
    ((on_a_file & 0x0001_0101_0101_0100).wrapping_mul(FILE_GATHER) >> 58) as usize
}

#[inline(always)]
pub(super) fn straight(from: Square, occupied: u64) -> u64 {
    let (x, y) = (from.in_quadrant() & 7, from.in_quadrant() >> 3);
    let rank = TABLES.across[x][(occupied >> (8 * y + 1)) as usize & 63] & (0xff << (8 * y));
    let file = TABLES.upward[y][file_index(occupied >> x)] << x;
    rank | file
}

#[inline(always)]
pub(super) fn diagonal(from: Square, occupied: u64) -> u64 {
    let across = &TABLES.across[from.in_quadrant() & 7];
    let along = |line: u64| across[((occupied & line).wrapping_mul(B_FILE) >> 58) as usize] & line;
    let [rising, falling] = TABLES.diagonals[from.in_quadrant()];
    along(rising) | along(falling)
}

#[inline(always)]
pub(super) fn between(from: Square, to: Square) -> u64 {
    TABLES.between[from.in_quadrant()][to.in_quadrant()]
}

#[inline(always)]
pub(super) fn distance(from: Square, to: Square) -> i32 {
    static DISTANCES: [[u8; 64]; 64] = {
        let (mut table, mut pair) = ([[0; 64]; 64], 0_usize);
        while pair < 64 * 64 {
            let (files, ranks) = ((pair / 64 % 8).abs_diff(pair % 8), (pair / 512).abs_diff(pair / 8 % 8));
            table[pair / 64][pair % 64] = if files > ranks { files } else { ranks } as u8;
            pair += 1;
        }
        table
    };
    DISTANCES[from.in_quadrant()][to.in_quadrant()].into()
}

//! One square, its number and its name.

use std::cmp::Ordering;
use std::str::FromStr;

use super::{Shape, SquareSet};
use crate::text::quoted;

/// A square. It displays as `e4`, and squares are ordered by rank and then by file.
///
/// [`Square::new`] and parsing give those of an 8x8 board, and a [`Shape`] those of any other.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug, derive_more::Display)]
#[debug("{self}")]
#[display("{}{}", self.file_letter(), self.rank_number())]
pub struct Square(u8);

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a square; write a1 to {}", quoted(.0), .1)]
pub struct SquareError(pub(super) String, pub(super) Square);

impl Square {
    /// The square on file `x` (0 is a) and rank `y` (0 is 1), if it is on an 8x8 board.
    pub const fn new(x: i32, y: i32) -> Option<Square> {
        Shape::STANDARD.square(x, y)
    }

    /// The file, from 0.
    pub const fn x(self) -> i32 {
        (self.0 & 7 | self.0 >> 3 & 8) as i32
    }

    /// The rank, from 0.
    pub const fn y(self) -> i32 {
        (self.0 >> 3 & 7 | self.0 >> 4 & 8) as i32
    }

    /// The square at coordinates that are known to be on the board. Others wrap around.
    pub(crate) const fn at(x: i32, y: i32) -> Square {
        Square(((y & 8) << 4 | (x & 8) << 3 | (y & 7) << 3 | x & 7) as u8)
    }

    pub(crate) const fn from_index(index: usize) -> Square {
        Square(index as u8)
    }

    /// Squares are numbered in four quadrants of 8x8, so that a1 to h8 are 0 to 63 on every board.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn quadrant(self) -> usize {
        self.index() >> 6
    }

    pub(crate) const fn in_quadrant(self) -> usize {
        self.index() & 63
    }

    #[inline(always)]
    pub(crate) fn set(self) -> SquareSet {
        SquareSet::of(self)
    }

    pub(crate) const fn halfway_to(self, other: Square) -> Square {
        Square::at((self.x() + other.x()) / 2, (self.y() + other.y()) / 2)
    }

    /// How many king's steps away `other` is.
    pub(crate) fn distance(self, other: Square) -> i32 {
        (self.x() - other.x()).abs().max((self.y() - other.y()).abs())
    }

    pub(crate) const fn is_light(self) -> bool {
        (self.x() + self.y()) % 2 == 1
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.x() as u8) as char
    }

    pub(crate) const fn rank_number(self) -> i32 {
        self.y() + 1
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Square) -> Ordering {
        (self.y(), self.x()).cmp(&(other.y(), other.x()))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Square) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Square, SquareError> {
        Shape::STANDARD.read_square(text)
    }
}

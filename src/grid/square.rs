use std::fmt;
use std::str::FromStr;

use super::SquareSet;
use crate::text::quoted;

/// One of the 64 squares. It parses from and displays as `e4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a square; write a1 to h8", quoted(.0))]
pub struct SquareError(String);

impl Square {
    /// The square on file `x` (0 is a) and rank `y` (0 is 1), if it is on the board.
    pub const fn new(x: i32, y: i32) -> Option<Square> {
        if matches!((x, y), (0..8, 0..8)) { Some(Square::at(x, y)) } else { None }
    }

    /// The file, from 0.
    pub const fn x(self) -> i32 {
        (self.0 & 7) as i32
    }

    /// The rank, from 0.
    pub const fn y(self) -> i32 {
        (self.0 >> 3) as i32
    }

    /// For coordinates known to be on the board; others wrap around.
    pub(crate) const fn at(x: i32, y: i32) -> Square {
        Square(((y & 7) * 8 + (x & 7)) as u8)
    }

    pub(crate) const fn from_index(index: usize) -> Square {
        Square(index as u8 & 63)
    }

    /// The mask spares every table lookup its bounds check.
    pub(crate) const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    pub(crate) fn all() -> impl Iterator<Item = Square> {
        (0..64).map(Square)
    }

    pub(crate) const fn set(self) -> SquareSet {
        SquareSet(1 << self.index())
    }

    pub(crate) const fn offset(self, dx: i32, dy: i32) -> Option<Square> {
        Square::new(self.x().saturating_add(dx), self.y().saturating_add(dy))
    }

    pub(crate) const fn halfway_to(self, other: Square) -> Square {
        Square((self.0 + other.0) / 2)
    }

    /// How many king's steps away `other` is.
    pub(crate) fn distance(self, other: Square) -> i32 {
        (self.x() - other.x()).abs().max((self.y() - other.y()).abs())
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.x() as u8) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.y() as u8) as char
    }
}

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Square, SquareError> {
        match text.trim().to_ascii_lowercase().as_bytes() {
            &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Square((rank - b'1') * 8 + (file - b'a'))),
            _ => Err(SquareError(text.to_owned())),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! White and Black.

use std::ops::Not;

/// One of the two players. White sits at rank 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
pub enum Side {
    /// Faces up the board.
    White,
    /// Faces down the board.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::White, Side::Black];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The owner of this side's pieces on a board.
    pub(crate) const fn owner(self) -> &'static str {
        match self {
            Side::White => "white",
            Side::Black => "black",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| name.trim().eq_ignore_ascii_case(side.owner()))
    }

    /// The sign of this side's forward direction: 1 for White and -1 for Black.
    pub(crate) const fn forward(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

use super::Wing;
use crate::grid::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Special {
    None,
    Castle(Wing),
    EnPassant,
}

/// A move in one position of one game. [`Game`](crate::Game) lists, reads and writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) special: Special,
    /// The slot of the kind promoted to, plus one; 0 for none.
    becomes: u8,
}

impl Move {
    pub(crate) const fn new(from: Square, to: Square) -> Move {
        Move { from, to, special: Special::None, becomes: 0 }
    }

    pub(crate) const fn with(self, special: Special) -> Move {
        Move { special, ..self }
    }

    pub(crate) const fn promoting(self, slot: usize) -> Move {
        Move { becomes: slot as u8 + 1, ..self }
    }

    /// Where the piece stands; in castling, the king.
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where it arrives.
    pub const fn to(self) -> Square {
        self.to
    }

    pub(crate) fn promotion(self) -> Option<usize> {
        usize::from(self.becomes).checked_sub(1)
    }
}

use super::Wing;
use crate::grid::{Square, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Special {
    None,
    Castle(Wing),
    EnPassant,
    Drop,
    /// From where the piece landed, to where the wall goes.
    Wall,
    Pass,
}

/// A move in one position of one game. [`Game`](crate::Game) lists, reads and writes them.
///
/// A turn with a wall or a chain of jumps is several moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) special: Special,
    /// The slot of the kind promoted to or dropped, plus one; 0 for none.
    becomes: u8,
}

impl Move {
    pub(crate) const PASS: Move = Move::new(Square::at(0, 0), Square::at(0, 0)).with(Special::Pass);

    pub(crate) const FIRST_ORIGIN_OFF_THE_BOARD: usize = 256;

    pub(crate) const fn drop(slot: usize, to: Square) -> Move {
        Move::new(to, to).with(Special::Drop).promoting(slot)
    }

    pub(crate) const fn new(from: Square, to: Square) -> Move {
        Move { from, to, special: Special::None, becomes: 0 }
    }

    pub(crate) const fn with(self, special: Special) -> Move {
        Move { special, ..self }
    }

    pub(crate) const fn promoting(self, slot: usize) -> Move {
        Move { becomes: slot as u8 + 1, ..self }
    }

    /// Where the piece stands; in castling, the king. For a drop it is [`Move::to`], and for a wall where the piece landed.
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where it arrives. Both squares of a pass are a1.
    pub const fn to(self) -> Square {
        self.to
    }

    /// The same for moves of one piece, for drops of one kind, and for walls and passes.
    #[inline(always)]
    pub(crate) fn origin(self) -> usize {
        if self.is_of_a_piece() {
            self.from.index()
        } else {
            Move::FIRST_ORIGIN_OFF_THE_BOARD + usize::from(self.becomes)
        }
    }

    /// Another for each move, and never 0.
    #[inline(always)]
    pub(crate) fn as_number(self) -> u32 {
        let special = match self.special {
            Special::Castle(Wing::Long) => 1,
            Special::Castle(Wing::Short) => 2,
            Special::None => 3,
            Special::EnPassant => 4,
            Special::Drop => 5,
            Special::Wall => 6,
            Special::Pass => 7,
        };
        u32::from_le_bytes([self.from.index() as u8, self.to.index() as u8, special, self.becomes])
    }

    pub(crate) fn promotion(self) -> Option<usize> {
        usize::from(self.becomes).checked_sub(1).filter(|_| self.special != Special::Drop)
    }

    pub(crate) fn dropped(self) -> Option<usize> {
        usize::from(self.becomes).checked_sub(1).filter(|_| self.special == Special::Drop)
    }

    /// Whether it carries a piece that is on the board.
    pub(crate) fn is_of_a_piece(self) -> bool {
        !matches!(self.special, Special::Drop | Special::Wall | Special::Pass)
    }

    /// Whether it does no more than that, and take what is there.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.special == Special::None && self.becomes == 0
    }

    /// Where it starts and ends.
    pub(crate) fn ends(self) -> SquareSet {
        (self.from.set() | self.to.set()).when(self.special != Special::Pass)
    }
}

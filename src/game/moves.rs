//! A move, and the types of move that need special handling.

use super::{KindSet, Wing};
use crate::grid::{Square, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MoveType {
    None,
    Castle(Wing),
    EnPassant,
    Drop,
    /// A wall is raised on `to`. Its `from` is the square on which the piece landed.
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
    pub(crate) move_type: MoveType,
    /// The slot of the kind that is promoted to, dropped or gated, plus one. It is 0 for any other move.
    /// A gating move also has the bit `GATES`, and `FOR_PARTNER` if its piece enters where a castling's partner stood.
    becomes: u8,
}

impl Move {
    const GATES: u8 = 1 << 6;
    const FOR_PARTNER: u8 = 1 << 7;

    pub(crate) const PASS: Move = Move::new(Square::at(0, 0), Square::at(0, 0)).with(MoveType::Pass);

    pub(crate) const FIRST_ORIGIN_OFF_THE_BOARD: usize = 256;

    pub(crate) const fn drop(slot: usize, to: Square) -> Move {
        Move::new(to, to).with(MoveType::Drop).promoting(slot)
    }

    pub(crate) const fn new(from: Square, to: Square) -> Move {
        Move { from, to, move_type: MoveType::None, becomes: 0 }
    }

    pub(crate) const fn with(self, move_type: MoveType) -> Move {
        Move { move_type, ..self }
    }

    pub(crate) const fn promoting(self, slot: usize) -> Move {
        Move { becomes: slot as u8 + 1, ..self }
    }

    pub(super) fn gating(self, slot: usize, is_for_partner: bool) -> Move {
        Move { becomes: (slot as u8 + 1) | Move::GATES | if is_for_partner { Move::FOR_PARTNER } else { 0 }, ..self }
    }

    /// The kind that it brings in from the hand by a gate.
    pub(crate) fn gate(self) -> Option<usize> {
        (self.becomes >= Move::GATES).then(|| usize::from(self.becomes % Move::GATES) - 1)
    }

    pub(super) fn gates_for_partner(self) -> bool {
        self.becomes >= Move::FOR_PARTNER
    }

    /// The move once for each kind that it may promote to, or as it is if there is none.
    pub(super) fn with_choices(self, choices: KindSet) -> impl Iterator<Item = Move> {
        choices.slots().map(move |slot| self.promoting(slot)).chain(choices.is_empty().then_some(self))
    }

    /// The piece's square, or the king's in castling. For a drop it is [`Move::to`], and for a wall it is where the piece landed.
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square that the piece arrives on. Both squares of a pass are a1.
    pub const fn to(self) -> Square {
        self.to
    }

    /// An index that the moves of one piece share, as do the drops of one kind, and all walls and passes.
    #[inline(always)]
    pub(crate) fn origin(self) -> usize {
        if self.moves_a_piece() {
            self.from.index()
        } else {
            Move::FIRST_ORIGIN_OFF_THE_BOARD + usize::from(self.becomes)
        }
    }

    /// The move packed into a number, which is never 0.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> u32 {
        let move_type = match self.move_type {
            MoveType::Castle(Wing::Long) => 1,
            MoveType::Castle(Wing::Short) => 2,
            MoveType::None => 3,
            MoveType::EnPassant => 4,
            MoveType::Drop => 5,
            MoveType::Wall => 6,
            MoveType::Pass => 7,
        };
        u32::from_le_bytes([self.from.index() as u8, self.to.index() as u8, move_type, self.becomes])
    }

    pub(crate) fn promotion(self) -> Option<usize> {
        usize::from(self.becomes)
            .checked_sub(1)
            .filter(|_| self.move_type != MoveType::Drop && self.becomes < Move::GATES)
    }

    pub(crate) fn dropped(self) -> Option<usize> {
        usize::from(self.becomes).checked_sub(1).filter(|_| self.move_type == MoveType::Drop)
    }

    /// Whether it moves a piece that is on the board, as a drop, a wall or a pass does not.
    pub(crate) fn moves_a_piece(self) -> bool {
        !matches!(self.move_type, MoveType::Drop | MoveType::Wall | MoveType::Pass)
    }

    /// Whether it is an ordinary move or capture, with no promotion, castling, gating or en passant.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.move_type == MoveType::None && self.becomes == 0
    }

    /// The squares on which it starts and ends.
    pub(crate) fn ends(self) -> SquareSet {
        (self.from.set() | self.to.set()).when(self.move_type != MoveType::Pass)
    }
}

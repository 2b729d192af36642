//! The journal lists what each move changed on the board. Unmaking a move reads it, and so does the screen.

use super::{CaptureMethod, Position};
use crate::board::Piece;
use crate::grid::{Side, Square, SquareSet};

/// One change to the board. An `index` is that of a piece on the [`Board`](crate::Board).
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Captured {
        index: u32,
        way: CaptureMethod,
    },
    Retyped {
        index: u32,
        was: u8,
        origin: u8,
    },
    Carried {
        index: u32,
        from: Square,
    },
    Flipped(Square),
    Dropped(Square),
    Held {
        slot: u8,
        side: Side,
        change: i8,
    },
    WallToggled(Square),
    MarkToggled(Mark, Square),
    /// The count of passes changed from this number.
    Passes(u8),
}

/// The sets of squares that a position keeps besides its board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mark {
    Jumped,
    Gate,
}

impl Position {
    fn marked(&mut self, mark: Mark) -> &mut SquareSet {
        match mark {
            Mark::Jumped => &mut self.jumped,
            Mark::Gate => &mut self.gates,
        }
    }

    /// Marks or unmarks squares.
    pub(super) fn toggle(&mut self, mark: Mark, squares: SquareSet) {
        *self.marked(mark) ^= squares;
        self.journal.extend(squares.into_iter().map(|square| Change::MarkToggled(mark, square)));
    }

    pub(super) fn retype(&mut self, on: Square, slot: usize) {
        let index = self.board.occupant(on);
        let (was, origin) = (self.board.slot_at(on), self.board.piece_at(on).map_or(slot, Piece::origin));
        self.journal.push(Change::Retyped { index: index as u32, was: was as u8, origin: origin as u8 });
        self.board.retype(index, slot, self.rules.origin_after(origin, slot));
    }

    #[inline(always)]
    pub(super) fn revert_last_change<const N: usize>(&mut self) {
        match self.journal.pop() {
            Some(Change::Captured { index, .. }) => self.board.restore::<N>(index as usize),
            Some(Change::Carried { index, from }) => self.board.carry::<N>(index as usize, from),
            Some(change) => self.revert(change),
            None => {}
        }
    }

    /// These changes are rare, so they are kept out of the inlined code.
    #[inline(never)]
    fn revert(&mut self, change: Change) {
        match change {
            Change::Retyped { index, was, origin } => self.board.retype(index as usize, was.into(), origin.into()),
            Change::Flipped(square) => self.board.change_side(square),
            Change::Dropped(square) => self.board.pop_piece(square),
            Change::Held { slot, side, change } => self.board.hold(slot.into(), side, -change),
            Change::WallToggled(square) => self.board.flip_walls(square.set()),
            Change::MarkToggled(mark, square) => *self.marked(mark) ^= square.set(),
            Change::Passes(was) => self.passes = was,
            Change::Captured { .. } | Change::Carried { .. } => {}
        }
    }

    /// The last `count` entries of the journal.
    #[inline(always)]
    pub(super) fn changes(&self, count: usize) -> &[Change] {
        &self.journal[self.journal.len() - count..]
    }

    pub(super) fn captured_in<'a>(&'a self, changes: &'a [Change]) -> impl Iterator<Item = (&'a Piece, CaptureMethod)> {
        changes.iter().filter_map(|change| match *change {
            Change::Captured { index, way } => Some((self.board.piece(index as usize)?, way)),
            _ => None,
        })
    }

    /// The captured pieces that did not return, oldest first.
    pub(crate) fn taken(&self) -> impl Iterator<Item = &Piece> {
        self.captured_in(&self.journal)
            .filter(|captured| captured.1 != CaptureMethod::Rebirth)
            .map(|captured| captured.0)
    }
}

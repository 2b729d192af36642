//! What moves did beside carrying their piece. Unmaking, hashing and the screen all read it here.

use super::{Position, Undo, Way};
use crate::board::Piece;
use crate::grid::Square;

/// One side effect, on the piece with this index. All of a move's come before its piece is carried.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    Captured { index: u16, way: Way },
    Retyped { index: u16, was: u8, on: Square },
    Carried { index: u16, from: Square },
}

impl Position {
    #[inline(always)]
    pub(super) fn capture<const N: usize>(&mut self, square: Square, way: Way) {
        self.journal.push(Effect::Captured { index: self.board.lift::<N>(square) as u16, way });
    }

    pub(super) fn retype(&mut self, on: Square, slot: usize) {
        let index = self.board.occupant(on);
        self.journal.push(Effect::Retyped { index: index as u16, was: self.board.slot_at(on) as u8, on });
        self.board.retype(index, slot);
    }

    pub(super) fn carry_along<const N: usize>(&mut self, from: Square, to: Square) {
        let index = self.board.occupant(from);
        self.journal.push(Effect::Carried { index: index as u16, from });
        self.board.carry::<N>(index, to);
    }

    #[inline(always)]
    pub(super) fn revert_last_effect<const N: usize>(&mut self) {
        match self.journal.pop() {
            Some(Effect::Captured { index, .. }) => self.board.restore::<N>(index.into()),
            Some(Effect::Retyped { index, was, .. }) => self.board.retype(index.into(), was.into()),
            Some(Effect::Carried { index, from }) => self.board.carry::<N>(index.into(), from),
            None => {}
        }
    }

    /// Those of the last move, which returned `undo`.
    #[inline(always)]
    pub(super) fn effects(&self, undo: Undo) -> &[Effect] {
        &self.journal[self.journal.len() - usize::from(undo.effects)..]
    }

    pub(super) fn captured_in<'a>(&'a self, effects: &'a [Effect]) -> impl Iterator<Item = (&'a Piece, Way)> {
        effects.iter().filter_map(|effect| match *effect {
            Effect::Captured { index, way } => Some((self.board.piece(index.into())?, way)),
            _ => None,
        })
    }

    /// The captured pieces, oldest first.
    pub(crate) fn taken(&self) -> impl Iterator<Item = &Piece> {
        self.captured_in(&self.journal).map(|captured| captured.0)
    }
}

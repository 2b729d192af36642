//! A 64-bit fingerprint of a position, for spotting repetitions and transpositions.

use super::journal::Effect;
use super::{Move, Position, Undo};
use crate::grid::{Side, Square};

/// SplitMix64's finaliser: a few multiplications stand in for a table of random numbers.
pub(crate) const fn scrambled(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

const fn piece_key(slot: usize, side: Side, square: Square) -> u64 {
    scrambled(((slot + 1) << 16 | side.index() << 8 | square.index()) as u64)
}

impl Position {
    /// Equal for positions with the same pieces, walls, side to move, castling rights and legal capture en passant.
    pub(crate) fn key(&self) -> u64 {
        self.key_with(self.pieces_key())
    }

    /// The part of the key that [`Position::pieces_key_change`] keeps up to date.
    pub(crate) fn pieces_key(&self) -> u64 {
        let keys = Side::BOTH.into_iter().flat_map(|side| {
            self.board.of_side(side).into_iter().map(move |square| piece_key(self.board.slot_at(square), side, square))
        });
        keys.chain(self.board.walls().into_iter().map(|square| scrambled(!(square.index() as u64))))
            .fold(0, |key, piece| key ^ piece)
    }

    pub(crate) fn key_with(&self, pieces_key: u64) -> u64 {
        let passage = self.open_passage();
        let passage = passage.map_or(0, |passage| {
            passage.crossed.in_quadrant() << 6 | passage.piece.in_quadrant() | passage.crossed.quadrant() << 12
        });

        pieces_key
            ^ scrambled(self.state.castling.as_corners() | (passage as u64) << 32 | (self.turn.index() as u64) << 48)
    }

    /// What the move just made changed in [`Position::pieces_key`].
    pub(crate) fn pieces_key_change(&self, mv: Move, undo: Undo) -> u64 {
        let (mover, slot) = (!self.turn, self.board.slot_at(mv.to));
        let present = |index: u16, square: Option<Square>| {
            let piece = self.board.piece(index.into());
            piece.map_or(0, |piece| piece_key(piece.slot(), piece.side(), square.unwrap_or(piece.last_square())))
        };
        let change = |effect: &Effect| match *effect {
            Effect::Captured { index, .. } => present(index, None),
            Effect::Retyped { index, was, on } => piece_key(was.into(), mover, on) ^ present(index, Some(on)),
            Effect::Carried { index, from } => present(index, Some(from)) ^ present(index, None),
        };
        let carried = piece_key(slot, mover, mv.from) ^ piece_key(slot, mover, mv.to);
        self.effects(undo).iter().fold(carried, |key, effect| key ^ change(effect))
    }
}

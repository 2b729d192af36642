//! The Zobrist hash of a position, which finds repetitions and transpositions.

use itertools::Itertools;

use super::{Pending, Position};
use crate::grid::{Side, Square, SquareSet};

/// SplitMix64's finaliser: a few multiplications stand in for a table of random numbers.
pub(crate) const fn splitmix64(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

const fn piece_key(slot: usize, side: Side, square: Square) -> u64 {
    splitmix64(((slot + 1) << 16 | side.index() << 8 | square.index()) as u64)
}

pub(super) const fn wall_key(square: Square) -> u64 {
    splitmix64(!(square.index() as u64))
}

pub(super) fn jumped_key(squares: SquareSet) -> u64 {
    squares.into_iter().fold(0, |key, square| key ^ splitmix64(wall_key(square)))
}

pub(super) const fn hand_key(slot: usize, side: Side, count: usize) -> u64 {
    if count == 0 { 0 } else { splitmix64((count as u64) << 32 | (slot << 1 | side.index()) as u64) }
}

impl Position {
    /// The key of the piece on an occupied square. A promoted piece has its own key if it would go to a hand as another kind.
    #[inline(always)]
    pub(super) fn key_at(&self, square: Square) -> u64 {
        let piece = self.board.piece(self.board.occupant(square));
        piece.map_or(0, |piece| piece_key(piece.slot() | (piece.slot() ^ piece.origin()) << 5, piece.side(), square))
    }

    /// The hash key. Two positions have the same one if their FENs differ only in the counters, the passes and the gates.
    pub(crate) fn key(&self) -> u64 {
        self.key_with(self.pieces_key())
    }

    /// The part of the key that covers pieces, walls and hands. Each move says what it changes in it.
    pub(crate) fn pieces_key(&self) -> u64 {
        let hands = self.rules.slots().cartesian_product(Side::BOTH);
        let hands = hands.map(|(slot, side)| hand_key(slot, side, self.board.held(slot, side)));
        let pieces = self.board.pieces().into_iter().map(|square| self.key_at(square));
        let marks = jumped_key(self.jumped);
        pieces.chain(self.board.walls().into_iter().map(wall_key)).chain(hands).fold(marks, |key, part| key ^ part)
    }

    pub(crate) fn key_with(&self, pieces_key: u64) -> u64 {
        let target = self.legal_en_passant();
        let target = target.map_or(0, |target| {
            target.crossed.in_quadrant() << 6 | target.piece.in_quadrant() | target.crossed.quadrant() << 12
        });

        let key = splitmix64(self.state.castling.key_bits() | (target as u64) << 32 | (self.turn.index() as u64) << 48);
        let rest = if self.rules.properties.has_side_effects { self.rare_state() } else { 0 };
        pieces_key ^ if rest == 0 { key } else { splitmix64(key ^ rest) }
    }

    /// What a table of results must add to the key. Passes and gates bear on the result, but not on a repetition.
    #[inline(always)]
    pub(crate) fn rights_key(&self) -> u64 {
        if !self.rules.properties.has_side_effects || (self.passes == 0 && self.gates.is_empty()) {
            return 0;
        }
        self.gates.0.into_iter().fold(self.passes.into(), |key, word| splitmix64(key ^ word))
    }

    /// The state that only moves with side effects can change, packed into a number.
    fn rare_state(&self) -> u64 {
        let (pending, checks) = (self.state.pending.map_or(0, Pending::to_bits), u16::from_le_bytes(self.state.checks));
        self.series_phase() << 44 | pending << 16 | u64::from(checks)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;

    use crate::{Catalog, Game};

    #[test]
    fn a_key_that_is_kept_up_to_date_is_that_of_the_position_read_afresh() {
        let (catalog, random) = (Catalog::built_in(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
        for name in catalog.game_names().repeat(2) {
            let rules = catalog.rules(name).unwrap();
            let mut position = Game::new(&rules).position().clone();
            let mut key = position.pieces_key();
            for _ in 0..200 {
                let Some(&mv) = position.legal_moves().choose(random) else { break };
                let undo = position.make(mv);
                key ^= undo.key_change;
                let afresh = Game::from_fen(&rules, &position.fen()).unwrap().position().key();
                assert_eq!(position.key_with(key), afresh, "{name}: {}", position.fen());
            }
        }
    }
}

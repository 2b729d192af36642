//! Gating: a piece from the hand enters on the square that a piece of the first rank leaves with its first move.

use super::castling::FenRight;
use crate::game::journal::Mark;
use crate::game::{CapturedTo, Move, Position, Rules, Setup};
use crate::grid::{Side, Square, SquareSet};

impl Rules {
    pub(crate) fn has_gates(&self) -> bool {
        self.gate_tables.iter().any(|tables| !tables.is_empty())
    }
}

impl Position {
    /// Whether `side` has, or could ever again have, a piece to bring in.
    fn can_ever_gate(&self, side: Side) -> bool {
        self.rules.captured_to() == CapturedTo::Hand || self.gateable(side).next().is_some()
    }

    /// The gates that `setup` gives: those of the files and castlings that it names, or else of the start's pieces.
    pub(in crate::game) fn gates_in(&self, setup: &Setup) -> SquareSet {
        let of_side = |side: Side| {
            let home = SquareSet::rank(self.shape().home_rank(side)) & self.board.of_side(side);
            let Some(claims) = &setup.castling else {
                return home.into_iter().filter(|&at| setup.letters[at] == self.rules.start.letters[at]).collect();
            };
            let files = claims.iter().filter_map(|claim| claim.file_for(side)).flat_map(SquareSet::file);
            home & files.chain(self.castles_of(side).flat_map(|castle| [castle.king, castle.partner])).collect()
        };
        Side::BOTH
            .into_iter()
            .filter(|&side| self.rules.has_gates() && self.can_ever_gate(side))
            .flat_map(of_side)
            .collect()
    }

    /// The gates of `side` as a FEN names them. A castling right stands for those of its king and its partner.
    pub(in crate::game) fn gate_claims(&self, side: Side) -> impl Iterator<Item = FenRight> {
        let castling: SquareSet = self.castles_of(side).flat_map(|castle| [castle.king, castle.partner]).collect();
        ((self.gates & self.board.of_side(side)) - castling)
            .into_iter()
            .map(move |gate| FenRight::on_file(side, gate.x()))
    }

    /// The square on which a gating move brings its piece in.
    pub(crate) fn gate_square(&self, mv: Move) -> Square {
        self.castle_of(mv).filter(|_| mv.gates_for_partner()).map_or(mv.from, |castle| castle.partner)
    }

    /// Adds a gating move for each way in which one of `moves[first..]` can bring a piece in.
    pub(in crate::game) fn add_gating(&self, moves: &mut Vec<Move>, first: usize) {
        for index in first..moves.len() {
            let mv = moves[index];
            if !self.gates.has(mv.from) || !mv.moves_a_piece() || mv.promotion().is_some() {
                continue;
            }
            let (castle, end) =
                (self.castle_of(mv), self.aftermath(mv, self.board.slot_at(mv.from), self.direct_captures(mv)));
            let left = (mv.from.set() | castle.map_or(SquareSet::EMPTY, |castle| castle.partner.set())) & self.gates;
            for (kind, square) in self.gateable(self.turn).flat_map(|kind| left.into_iter().map(move |at| (kind, at))) {
                let gated = mv.gating(kind.slot, square != mv.from);
                let is_free = square != end.square && castle.is_none_or(|castle| castle.partner_to != square);
                // The new piece cannot shield the royal, but it could give a cannon its screen.
                let is_safe = || {
                    (self.rules.lane_checked_royal.is_some() && !self.rules.has_hurdles) || self.respects_royals(gated)
                };
                if is_free && kind.squares().has(square) && is_safe() {
                    moves.push(gated);
                }
            }
        }
    }

    /// Closes the mover's gates once it has nothing to bring in.
    pub(in crate::game) fn close_unusable_gates(&mut self) {
        let home = SquareSet::rank(self.shape().home_rank(self.turn));
        self.toggle(Mark::Gate, self.gates & home.when(!self.can_ever_gate(self.turn)));
    }
}

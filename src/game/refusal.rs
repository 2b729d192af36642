//! Why a move is not legal, in words. Each rule is asked in turn, and gives its own reason.

use super::{Capture, Move, Pending, Position};
use crate::board::Board;
use crate::grid::{Square, SquareSet, WIDE};
use crate::text::with_article;

impl Board {
    /// Why the piece on `from` does not arrive on `to` by its own moves, if it does not.
    pub(crate) fn obstacle(&self, from: Square, to: Square, capturing: bool) -> Option<String> {
        let Some(piece) = self.piece_at(from) else { return Some(format!("there is no piece on {from}")) };
        let (kind, targets, tables) =
            (piece.kind(), self.targets(from), piece.kind().tables(self.shape(), piece.side()));
        let stops = tables.stops(from);
        let (arrives, could) = if capturing { (targets.capture, stops.capture) } else { (targets.quiet, stops.quiet) };
        let name = with_article(kind.name());
        Some(if self.has_wall(to) {
            format!("{to} is a wall")
        } else if !capturing && self.pieces().has(to) {
            format!("{to} is occupied")
        } else if arrives.has(to) {
            return None;
        } else if could.has(to) && tables.targets(from, SquareSet::EMPTY).either().has(to) {
            format!("the way to {to} is blocked")
        } else if targets.either().has(to) && capturing {
            format!("{to} is occupied, and {name} does not capture that way")
        } else if targets.either().has(to) {
            format!("{name} goes that way only to capture")
        } else {
            kind.moves_in_a_clause(self.shape())
        })
    }
}

impl Position {
    /// The reason that no legal move leads from `from` to `to`.
    pub(crate) fn why_not(&self, from: Square, to: Square) -> String {
        if let Some(Pending::Wall { landed, origin }) = self.state.pending {
            return self.why_no_wall(landed, origin, to);
        }
        if self.board.of_side(!self.turn).has(from) {
            return format!("the piece on {from} is {}'s, and {} is to move", !self.turn, self.turn);
        }
        if let Some(refusal) = self.refusal_by_chain(from, to) {
            return refusal;
        }
        let jumps = self.rules.terms.capture == Capture::Jump
            && !self.board.blockers().has(to)
            && self.board.piece_at(from).is_some_and(|_| {
                let stops = self.role_at(from).tables.stops(from);
                stops.capture.has(to) && !stops.quiet.has(to)
            });
        if jumps && !self.jump_landings(from).has(to) {
            return format!("a jump to {to} must pass over an enemy");
        }
        let capturing =
            jumps || (self.rules.terms.capture == Capture::Replace && self.board.of_side(!self.turn).has(to));
        let mv = match (self.en_passant_between(from, to), self.board.obstacle(from, to, capturing)) {
            (Some(mv), _) => mv,
            (_, None) => Move::new(from, to),
            (_, Some(obstacle)) => {
                return self.wing_between(from, to).map_or(obstacle, |wing| self.why_no_castling(wing));
            }
        };
        let refusal = self.refusal_by_duty(mv).or_else(|| self.refusal_by_check(mv));
        refusal.unwrap_or_else(|| format!("{from}{to} is not a legal move in this position"))
    }

    /// The reason that the piece on `from` has no legal move.
    pub(crate) fn why_stuck(&self, from: Square) -> String {
        match self.landings::<WIDE>(from, self.turn).first() {
            Some(to) => format!("the piece on {from} cannot move: {}", self.why_not(from, to)),
            None => format!("the piece on {from} has nowhere to go"),
        }
    }
}

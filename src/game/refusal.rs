//! Why a move is not legal, in words.

use super::{Capture, Move, Position, Scope};
use crate::board::Board;
use crate::grid::{Square, SquareSet, lines};
use crate::text::with_article;

impl Board {
    /// Why the piece on `from` does not arrive on `to` by its own moves, if it does not.
    pub(crate) fn obstacle(&self, from: Square, to: Square, capturing: bool) -> Option<String> {
        let Some(piece) = self.piece_at(from) else { return Some(format!("there is no piece on {from}")) };
        let (kind, targets) = (piece.kind(), self.targets(from));
        let stops = kind.tables(piece.side()).stops(from);
        let (arrives, could) = if capturing { (targets.capture, stops.capture) } else { (targets.quiet, stops.quiet) };
        let name = with_article(kind.name());
        Some(if !capturing && self.occupied().has(to) {
            format!("{to} is occupied")
        } else if arrives.has(to) {
            return None;
        } else if could.has(to) && kind.tables(piece.side()).targets(from, SquareSet::EMPTY).either().has(to) {
            format!("the way to {to} is blocked")
        } else if targets.either().has(to) && capturing {
            format!("{to} is occupied, and {name} does not capture that way")
        } else if targets.either().has(to) {
            format!("{name} goes that way only to capture")
        } else {
            kind.moves_in_a_clause()
        })
    }
}

impl Position {
    /// The reason that no legal move leads from `from` to `to`.
    pub(crate) fn why_not(&self, from: Square, to: Square) -> String {
        if self.board.of_side(!self.turn).has(from) {
            return format!("the piece on {from} is {}'s, and {} is to move", !self.turn, self.turn);
        }
        let capturing = self.rules.terms.capture == Capture::Replace && self.board.of_side(!self.turn).has(to);
        let en_passant = self.passers().has(from) && self.state.passage.is_some_and(|passage| passage.crossed == to);
        let home = Square::at(4, self.turn.home_rank());
        let castles = !self.rules.terms.castling.is_empty()
            && self.royal(self.turn) == Some(from)
            && from == home
            && to.y() == from.y()
            && to.distance(from) == 2;
        match self.board.obstacle(from, to, capturing) {
            Some(_) if castles => self.why_no_castling(to > from),
            Some(obstacle) if !en_passant => obstacle,
            _ if !en_passant && self.victims(Move::new(from, to)).is_empty() && self.must_capture_now() => {
                "you must capture when you can".to_owned()
            }
            _ => format!("your {} would be in check", self.royal_name()),
        }
    }

    /// The reason that the piece on `from` has no legal move.
    pub(crate) fn why_stuck(&self, from: Square) -> String {
        match self.landings(from, self.turn).first() {
            Some(to) => format!("the piece on {from} cannot move: {}", self.why_not(from, to)),
            None => format!("the piece on {from} has nowhere to go"),
        }
    }

    pub(super) fn why_no_castling(&self, short: bool) -> String {
        let home = |x| Square::at(x, self.turn.home_rank());
        let corner = home(if short { 7 } else { 0 });
        if self.rules.terms.castling.is_empty() {
            format!("{} has no castling", self.rules.name())
        } else if !self.state.castling.has(corner) {
            format!("castling needs unmoved pieces on {} and {corner}", home(4))
        } else if (lines::between(home(4), corner) & self.board.occupied()).any() {
            format!("castling needs empty squares between {} and {corner}", home(4))
        } else if self.must_capture_now() {
            "you must capture when you can".to_owned()
        } else {
            format!("your {} may not castle out of, through or into check", self.royal_name())
        }
    }

    pub(crate) fn must_capture_now(&self) -> bool {
        self.rules.terms.must_capture && self.count_moves(Scope::Captures) > 0
    }

    fn royal_name(&self) -> &str {
        self.rules.terms.royal.map_or("royal", |slot| self.rules.kind(slot).name())
    }
}

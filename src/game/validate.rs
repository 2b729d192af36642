//! The only way from an unchecked [`Setup`] to a [`Position`].

use std::sync::Arc;

use super::position::{Passage, State};
use super::{Position, PositionError, Rules, Setup};
use crate::board::Board;
use crate::grid::{Side, Square, SquareSet};
use crate::text::listed;

impl Rules {
    /// The corners that `setup` claims a right for, and can have one.
    pub(super) fn castling_rights(&self, setup: &Setup) -> SquareSet {
        let slot_at = |x, side: Side| {
            let (_, letter, _) =
                setup.pieces().find(|piece| (piece.0, piece.2) == (Square::at(x, side.home_rank()), side))?;
            self.slot_of(letter)
        };
        let sides =
            Side::BOTH.into_iter().filter(|&side| self.terms.royal.is_some() && slot_at(4, side) == self.terms.royal);
        let corners = sides.flat_map(|side| [(0, side), (7, side)]);
        let possible =
            corners.filter(|&(x, side)| slot_at(x, side).is_some_and(|slot| self.terms.castling.contains(&slot)));
        possible.map(|(x, side)| Square::at(x, side.home_rank())).collect::<SquareSet>()
            & setup.castling.unwrap_or(SquareSet::ALL)
    }
}

impl Position {
    /// Rights that the position cannot have are dropped; anything else amiss is refused.
    pub(crate) fn new(rules: &Arc<Rules>, setup: &Setup) -> Result<Position, PositionError> {
        let mut position = Position::empty(rules);
        for (square, letter, side) in setup.pieces() {
            let slot = rules.slot_of(letter).ok_or_else(|| {
                let letters = listed(rules.slots().map(|slot| rules.letter(slot)), "or");
                PositionError::new(
                    format!("the letter `{letter}` on {square} is no piece of {}", rules.name()),
                    format!("use {letters}"),
                )
            })?;
            position.board.add(slot, side.owner(), square);
        }
        position.turn = setup.turn;
        position.ply = 2 * (setup.move_number - 1) + setup.turn.index() as u64;
        position.check_royals()?;
        position.state = State {
            castling: rules.castling_rights(setup),
            passage: setup.passage.and_then(|passage| position.possible_passage(passage)),
            quiet_plies: setup.quiet_plies,
        };
        Ok(position)
    }

    /// The game's own start, which was checked when the rules were loaded.
    pub(crate) fn start(rules: &Arc<Rules>) -> Position {
        Position::new(rules, &rules.start).expect("a catalog hands out only rules whose start is valid")
    }

    pub(super) fn empty(rules: &Arc<Rules>) -> Position {
        let mut board = Board::new();
        for slot in rules.slots() {
            board.intern(rules.kind(slot));
        }
        let state = State { castling: SquareSet::EMPTY, passage: None, quiet_plies: 0 };
        Position { rules: Arc::clone(rules), board, turn: Side::White, state, ply: 0, taken: Vec::new() }
    }

    fn check_royals(&self) -> Result<(), PositionError> {
        let Some(slot) = self.rules.terms.royal else { return Ok(()) };
        let name = self.rules.kind(slot).name();
        for side in Side::BOTH {
            let royals = self.board.of_type(slot, side);
            if royals.has_several() {
                let cause = format!("{side} has more than one {name}, on {}", listed(royals, "and"));
                return Err(PositionError::new(cause, "a side has at most one royal piece, so keep one"));
            }
        }
        if self.is_in_check(!self.turn) {
            let cause = format!("{} has just moved, yet its {name} is in check", !self.turn);
            return Err(PositionError::new(cause, format!("move a piece, or give the turn to {}", !self.turn)));
        }
        Ok(())
    }

    /// A FEN may name only the square crossed, though the piece went on diagonally.
    fn possible_passage(&self, named: Passage) -> Option<Passage> {
        let aside = [-1, 1].into_iter().filter(|_| named.piece.x() == named.crossed.x());
        let others = aside.filter_map(|dx| Some(Passage { piece: named.piece.offset(dx, 0)?, ..named }));
        match *others.filter(|&other| self.was_possible(other)).collect::<Vec<_>>() {
            _ if self.was_possible(named) => Some(named),
            [only] => Some(only),
            _ => None,
        }
    }

    /// Whether the last move can have been made by a listed kind, across that square.
    fn was_possible(&self, Passage { crossed, piece }: Passage) -> bool {
        let (mover, occupied) = (!self.turn, self.board.occupied());
        let (dx, dy) = (piece.x() - crossed.x(), piece.y() - crossed.y());
        let Some(origin) = crossed.offset(-dx, -dy).filter(|_| dx.abs() <= 1 && dy == mover.forward()) else {
            return false;
        };
        let arrives = |slot: usize| {
            self.board.of_type(slot, mover).has(piece)
                && self.rules.roles(mover)[slot].tables.targets(origin, occupied - piece.set()).quiet.has(piece)
        };
        !occupied.has(crossed) && !occupied.has(origin) && self.rules.passers.slots().any(arrives)
    }
}

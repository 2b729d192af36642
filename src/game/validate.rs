//! The only way from an unchecked [`Setup`] to a [`Position`].

use std::sync::Arc;

use super::position::{Passage, State};
use super::{Position, PositionError, Rules, Setup};
use crate::board::Board;
use crate::grid::{Side, Square, SquareSet};
use crate::text::listed;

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
            castling: position.possible_castling() & setup.castling.unwrap_or(SquareSet::ALL),
            passage: setup.passage.filter(|&passage| position.was_possible(passage)),
            quiet_plies: setup.quiet_plies,
        };
        Ok(position)
    }

    /// The game's own start, which was checked when the rules were loaded.
    pub(crate) fn start(rules: &Arc<Rules>) -> Position {
        Position::new(rules, &rules.terms.start).expect("a catalog hands out only rules whose start is valid")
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

    fn possible_castling(&self) -> SquareSet {
        let mut corners = SquareSet::EMPTY;
        for side in Side::BOTH {
            let home = |x| Square::at(x, side.home_rank());
            for slot in self.rules.terms.castling.slots().filter(|_| self.royal(side) == Some(home(4))) {
                corners |= self.board.of_type(slot, side) & (home(0).set() | home(7).set());
            }
        }
        corners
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
        !occupied.has(crossed) && !occupied.has(origin) && self.rules.terms.en_passant.slots().any(arrives)
    }
}

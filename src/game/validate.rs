//! The only way from an unchecked [`Setup`] to a [`Position`].

use std::sync::Arc;

use super::position::State;
use super::rules::castling::Castles;
use super::{Position, PositionError, Rules, Setup};
use crate::board::Board;
use crate::grid::Side;

impl Position {
    /// Castling rights and an en passant square that cannot be had are dropped. Any other fault is refused.
    pub(crate) fn new(rules: &Arc<Rules>, setup: &Setup) -> Result<Position, PositionError> {
        if setup.shape != rules.shape() {
            let cause = format!("the position is {}, and {} is played on {}", setup.shape, rules.name(), rules.shape());
            return Err(PositionError::new(cause, "give one of that size"));
        }
        let mut position = Position::empty(rules);
        position.board.flip_walls(setup.walls);
        for (square, letter, side) in setup.pieces() {
            let slot = rules.known_slot(letter, &format!("on {square}"))?;
            position.board.push_piece(slot, rules.origin_after(slot, slot), side, square);
        }
        position.fill_hands(setup)?;
        position.turn = setup.turn;
        position.ply = 2 * (setup.move_number - 1) + setup.turn.index() as u64;
        position.state =
            State { pending: setup.pending, checks: rules.checks_given(setup.checks)?, ..State::default() };
        position.check_walls()?;
        position.check_royals()?;
        position.check_pending()?;
        rules.check_castling_rights(setup)?;
        position.castles = Castles::new(rules.castles(setup));
        position.state = State {
            castling: position.castles.rights(),
            en_passant: setup.en_passant.and_then(|target| position.possible_en_passant(target)),
            halfmove_clock: setup.halfmove_clock,
            ..position.state
        };
        Ok(position)
    }

    /// The game's own start, which was checked when the rules were loaded.
    pub(crate) fn start(rules: &Arc<Rules>) -> Position {
        Position::new(rules, &rules.start).expect("a catalog hands out only rules whose start is valid")
    }

    pub(super) fn empty(rules: &Arc<Rules>) -> Position {
        let mut board = Board::of_shape(rules.shape());
        for slot in rules.slots() {
            board.intern(rules.kind(slot));
        }
        let (state, castles) = (State::default(), Castles::new([]));
        Position { rules: Arc::clone(rules), board, turn: Side::White, state, ply: 0, castles, journal: Vec::new() }
    }
}

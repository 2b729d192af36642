//! A position: the board, the side to move, and the rights and counters that go with them.

use std::sync::Arc;

use super::journal::Change;
use super::rules::castling::{Castles, Rights};
use super::rules::en_passant::EnPassantTarget;
use super::{Capture, Count, Move, MoveType, Passing, Pending, PositionError, Rules, Setup};
use crate::board::Board;
use crate::grid::{Bits, Shape, Side, Square, SquareSet};
use crate::piece::Targets;

/// The part of a position, other than its pieces, that a move changes and that unmaking must restore.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) castling: Rights,
    pub(crate) en_passant: Option<EnPassantTarget>,
    /// How many turns, by either side, have counted toward the quiet limit.
    pub(crate) halfmove_clock: u32,
    pub(crate) pending: Option<Pending>,
    /// How many checks each side has given, in a game that counts them.
    pub(crate) checks: [u8; 2],
    pub(crate) count: Count,
}

/// A board with rules and a side to move. The board's type slots are those of the rules.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Board,
    pub(super) turn: Side,
    pub(super) state: State,
    /// How many turns have been played, so that White's first move is made at ply 0.
    pub(super) ply: u64,
    pub(super) castles: Castles,
    /// These three fields are rare, so the journal restores them, and [`State`] stays small.
    /// The first has the pieces that this turn has jumped, where those stay until it ends.
    pub(super) jumped: SquareSet,
    /// The unmoved pieces behind which a piece from the hand may enter.
    pub(super) gates: SquareSet,
    /// The passes in a row, in a game that two of them end.
    pub(super) passes: u8,
    pub(super) journal: Vec<Change>,
}

impl Position {
    /// The only way from an unchecked [`Setup`] to a position.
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
        (position.turn, position.jumped) = (setup.turn, setup.jumped);
        position.passes = if rules.rule_set.pass == Passing::TwoEnd { setup.passes } else { 0 };
        position.ply = 2 * (setup.move_number - 1) + setup.turn.index() as u64;
        position.state =
            State { pending: setup.pending, checks: rules.checks_given(setup.checks)?, ..State::default() };
        position.check_walls()?;
        position.check_royals()?;
        rules.check_castling_rights(setup)?;
        position.castles = Castles::new(rules.castles(setup));
        let count = rules.count_in(setup)?;
        position.state = State {
            castling: position.castles.rights(),
            en_passant: setup.en_passant.and_then(|target| position.possible_en_passant(target)),
            halfmove_clock: if count.is_running() { 0 } else { setup.halfmove_clock },
            count,
            ..position.state
        };
        position.gates = position.gates_in(setup);
        position.check_pending().map(|()| position)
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
        Position {
            rules: Arc::clone(rules),
            board,
            turn: Side::White,
            state,
            ply: 0,
            castles,
            jumped: SquareSet::EMPTY,
            gates: SquareSet::EMPTY,
            passes: 0,
            journal: Vec::new(),
        }
    }

    /// Where the piece of `side` on `from` could move by its own rule, ignoring checks and whose turn it is.
    #[inline(always)]
    pub(crate) fn landings<const N: usize>(&self, from: Square, side: Side) -> Bits<N> {
        let blockers = self.board.blockers().resized();
        let prey = self.board.of_side(!side).resized().when(self.rules.capture() == Capture::Replace);
        let targets = self.rules.roles(side)[self.board.slot_at(from)].tables.targets(from, blockers);
        targets.landings(Targets { quiet: !blockers, capture: prey })
    }

    #[inline(always)]
    pub(crate) fn shape(&self) -> Shape {
        self.board.shape()
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn turn(&self) -> Side {
        self.turn
    }

    pub(crate) fn ply(&self) -> u64 {
        self.ply
    }

    /// Whether no square is empty.
    pub(crate) fn is_full(&self) -> bool {
        self.board.blockers() == self.rules.squares
    }

    pub(crate) fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock
    }

    /// The kind that a move carries or drops; none for a wall or a pass.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Option<usize> {
        match mv.move_type {
            MoveType::Drop => mv.dropped(),
            MoveType::Wall | MoveType::Pass => None,
            _ => Some(self.board.slot_at(mv.from)),
        }
    }

    /// Roughly how many positions of chess cost as much work as this one.
    pub(crate) fn weight(&self) -> u64 {
        let kinds = self.rules.roles(self.turn).iter().zip(self.board.by_type());
        1 + kinds.map(|(role, pieces)| role.tables.mean_detours() * pieces.len()).sum::<usize>() as u64 / 128
    }
}

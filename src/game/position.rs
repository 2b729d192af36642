use std::sync::Arc;

use super::journal::Change;
use super::rules::castling::{Castle, Castles, Rights};
use super::rules::en_passant::Passage;
use super::{Capture, Move, Pending, Rules, Special};
use crate::board::Board;
use crate::cpu::in_width;
use crate::grid::{Bits, Shape, Side, Square};
use crate::piece::Targets;

/// What a move destroys, beside pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) castling: Rights,
    pub(crate) passage: Option<Passage>,
    /// Turns, by either side, since the last that cannot be taken back.
    pub(crate) quiet_plies: u32,
    pub(crate) pending: Option<Pending>,
    /// Those that each side has given, where they count.
    pub(crate) checks: [u8; 2],
}

/// What [`Position::unmake`] needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Undo {
    pub(super) state: State,
    /// The mover's kind, before any promotion.
    pub(crate) slot: u8,
    pub(crate) captures: u8,
    /// How many entries of the journal are this move's.
    pub(super) changes: u8,
}

/// A board with rules and a side to move. The board's type slots are those of the rules.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Board,
    pub(super) turn: Side,
    pub(super) state: State,
    /// Counted from White's first move, as 0.
    pub(super) ply: u64,
    pub(super) castles: Castles,
    pub(super) journal: Vec<Change>,
    /// What the last move changed in the pieces' key, unless the rules are plain.
    pub(super) key_change: u64,
}

impl Position {
    /// Where the piece of `side` on `from` can end a move by its own rule, whoever is to move and whatever it exposes.
    #[inline(always)]
    pub(crate) fn landings<const N: usize>(&self, from: Square, side: Side) -> Bits<N> {
        let blockers = self.board.blockers().resized();
        let prey = self.board.of_side(!side).resized().when(self.rules.terms.capture == Capture::Replace);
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

    pub(crate) fn quiet_plies(&self) -> u32 {
        self.state.quiet_plies
    }

    /// The kind that a move carries or drops; none for a wall or a pass.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Option<usize> {
        match mv.special {
            Special::Drop => mv.dropped(),
            Special::Wall | Special::Pass => None,
            _ => Some(self.board.slot_at(mv.from)),
        }
    }

    /// How many positions of chess this one takes as long to work on, roughly.
    pub(crate) fn weight(&self) -> u64 {
        let kinds = self.rules.roles(self.turn).iter().zip(self.board.by_type());
        1 + kinds.map(|(role, pieces)| role.tables.mean_detours() * pieces.len()).sum::<usize>() as u64 / 128
    }

    /// Plays a move that must be legal.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) -> Undo {
        in_width!(self.shape(), N => self.make_in::<N>(mv))
    }

    #[inline(always)]
    pub(super) fn make_in<const N: usize>(&mut self, mv: Move) -> Undo {
        if !self.rules.is_plain {
            return self.make_by_any_rule(mv);
        }
        let (us, mover, slot) = (self.turn, self.board.occupant(mv.from), self.board.slot_at(mv.from));
        let mut undo = Undo { state: self.state, slot: slot as u8, captures: 0, changes: 0 };
        let mut castling = self.castles.kept(self.castles.kept(self.state.castling, mv.from), mv.to);
        for square in self.plain_victims::<N>(mv) {
            self.capture::<N>(square, self.way_of(mv));
            castling = self.castles.kept(castling, square);
            undo.captures += 1;
        }
        undo.changes = undo.captures;
        if let Some(&Castle { partner, partner_to, .. }) = self.castle_of(mv) {
            self.carry_along::<N>(partner, partner_to);
            undo.changes += 1;
        }
        if let Some(new) = mv.promotion().filter(|&new| new != slot) {
            self.retype(mv.from, new);
            undo.changes += 1;
        }
        self.board.carry::<N>(mover, mv.to);

        let irreversible = (undo.captures > 0) | self.rules.roles(us)[slot].restarts_quiet_count(mv);
        self.state.castling = castling;
        self.state.passage = self.passage_after(mv, slot, undo.changes == 0);
        self.state.quiet_plies = if irreversible { 0 } else { self.state.quiet_plies.saturating_add(1) };
        self.turn = !us;
        self.ply += 1;
        undo
    }

    /// Takes back the last move made.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, mv: Move, undo: Undo) {
        in_width!(self.shape(), N => self.unmake_in::<N>(mv, undo));
    }

    #[inline(always)]
    pub(super) fn unmake_in<const N: usize>(&mut self, mv: Move, undo: Undo) {
        if !self.rules.is_plain {
            return self.unmake_by_any_rule(undo);
        }
        self.unmake_null_move(undo);
        self.board.carry::<N>(self.board.occupant(mv.to), mv.from);
        for _ in 0..undo.changes {
            self.revert_last_change::<N>();
        }
    }

    /// Hands over the turn without moving, to see what the other side threatens. Not for a side in check.
    pub(crate) fn null_move(&mut self) -> Undo {
        let undo = Undo { state: self.state, slot: 0, captures: 0, changes: 0 };
        (self.state.passage, self.state.pending, self.state.quiet_plies) = (None, None, 0);
        self.turn = !self.turn;
        self.ply += 1;
        undo
    }

    #[inline(always)]
    pub(crate) fn unmake_null_move(&mut self, undo: Undo) {
        self.state = undo.state;
        self.turn = !self.turn;
        self.ply -= 1;
    }
}

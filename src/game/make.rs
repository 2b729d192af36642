//! Making and unmaking moves. Every change to the board goes into the journal and the hash key as it happens.
//!
//! There is one way to make a move. It is compiled a second time with `PLAIN` set, for games in which a move only
//! carries, promotes and removes pieces, so that those games do not pay for the other rules.

use super::journal::{Change, Mark};
use super::key::{hand_key, jumped_key, wall_key};
use super::position::State;
use super::rules::effects::Aftermath;
use super::{Capture, CaptureMethod, CapturedTo, Move, MoveType, Position};
use crate::cpu::in_width;
use crate::grid::{Bits, Side, Square, WIDE};

/// What [`Position::unmake`] needs, and what the move did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Undo {
    state: State,
    /// What the move changed in [`Position::pieces_key`].
    pub(crate) key_change: u64,
    /// The kind that moved, before any promotion.
    pub(crate) slot: u8,
    pub(crate) captures: u8,
    /// How many entries of the journal belong to this move.
    pub(super) changes: u16,
}

impl Position {
    /// Plays a move that must be legal.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) -> Undo {
        if self.rules.properties.has_side_effects {
            self.make_by_any_rule(mv)
        } else {
            let undo = in_width!(self.shape(), N => self.make_as::<N, true>(mv));
            self.counted(undo)
        }
    }

    /// Perft needs no count and no hash key, and discarding the key here lets the compiler leave out the work.
    #[inline(always)]
    pub(super) fn make_without_key<const N: usize>(&mut self, mv: Move) -> Undo {
        if self.rules.properties.has_side_effects {
            self.make_by_any_rule(mv)
        } else {
            Undo { key_change: 0, ..self.make_as::<N, true>(mv) }
        }
    }

    /// Unlike [`Position::make`], this takes a pass in a game that has none, as a record's null move needs.
    #[inline(never)]
    pub(super) fn make_by_any_rule(&mut self, mv: Move) -> Undo {
        let undo = in_width!(self.shape(), N => self.make_as::<N, false>(mv));
        self.counted(undo)
    }

    #[inline(always)]
    fn counted(&mut self, undo: Undo) -> Undo {
        if self.rules.rule_set.counting.is_some() {
            self.advance_count(undo.captures, undo.changes);
        }
        undo
    }

    #[inline(always)]
    fn make_as<const N: usize, const PLAIN: bool>(&mut self, mv: Move) -> Undo {
        let first_change = self.journal.len();
        let slot = if PLAIN { Some(self.board.slot_at(mv.from)) } else { self.mover(mv) };
        let mut undo = Undo { slot: slot.unwrap_or(0) as u8, ..self.empty_undo() };
        let is_pass = !PLAIN && mv == Move::PASS && !self.is_mid_turn();
        let (made, double_step) = if PLAIN { (0, None) } else { (self.moves_made(), self.state.en_passant) };
        if PLAIN || self.state.pending.take().is_none() {
            self.state.halfmove_clock = self.state.halfmove_clock.saturating_add(1);
        }
        match slot {
            Some(slot) => self.move_piece::<N, PLAIN>(mv, slot, &mut undo),
            None if mv.move_type == MoveType::Wall => undo.key_change = self.raise_wall(mv.to),
            None => self.state.en_passant = None,
        }
        if !PLAIN && self.rules.has_series() && slot.is_some() {
            self.keep_en_passant(double_step.filter(|_| made > 0), mv);
            self.state.pending = self.rest_of_series(made + 1);
        }
        if !PLAIN && self.rules.has_passes() {
            self.count_passes(is_pass);
        }
        if !PLAIN && self.is_mid_turn() && self.meets_any_goal() {
            self.state.pending = None;
        }
        if !PLAIN && self.jumped.any() && !self.is_mid_turn() {
            undo.key_change ^= self.remove_jumped();
        }
        undo.changes = (self.journal.len() - first_change) as u16;
        if PLAIN || !self.is_mid_turn() {
            (self.turn, self.ply) = (!self.turn, self.ply + 1);
            if !PLAIN {
                self.count_any_check();
            }
        }
        undo
    }

    /// Hands over the turn without moving, to see what the other side threatens. The side to move must not be in check.
    pub(crate) fn null_move(&mut self) -> Undo {
        let undo = self.empty_undo();
        (self.state.en_passant, self.state.pending, self.state.halfmove_clock) = (None, None, 0);
        (self.turn, self.ply) = (!self.turn, self.ply + 1);
        undo
    }

    /// Takes back the last move or null move.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, undo: Undo) {
        in_width!(self.shape(), N => self.unmake_in::<N>(undo));
    }

    #[inline(always)]
    pub(super) fn unmake_in<const N: usize>(&mut self, undo: Undo) {
        if !self.is_mid_turn() {
            (self.turn, self.ply) = (!self.turn, self.ply - 1);
        }
        self.state = undo.state;
        for _ in 0..undo.changes {
            self.revert_last_change::<N>();
        }
    }

    #[inline(always)]
    fn empty_undo(&self) -> Undo {
        Undo { state: self.state, key_change: 0, slot: 0, captures: 0, changes: 0 }
    }

    /// Captures, moves or drops the piece, sets off any blast, and works out what the move leaves open.
    #[inline(always)]
    fn move_piece<const N: usize, const PLAIN: bool>(&mut self, mv: Move, slot: usize, undo: &mut Undo) {
        let is_ordinary = PLAIN || (mv.move_type == MoveType::None && self.rules.capture() == Capture::Replace);
        let captured = if is_ordinary { self.plain_victims::<N>(mv) } else { self.direct_captures(mv).resized() };
        let blast = if PLAIN { Bits::EMPTY } else { self.blast_of(mv, captured.resized()).resized::<N>() };
        let promotion = mv.promotion().filter(|&new| new != slot);
        undo.captures = if blast.any() { self.victims(mv).len() } else { captured.len() } as u8;

        let after = (!PLAIN && self.rules.has_effects).then(|| self.aftermath(mv, slot, captured.resized()));
        let gate = if PLAIN { None } else { mv.gate().map(|slot| (slot, self.gate_square(mv))) };
        if !PLAIN && self.gates.any() {
            let partner = self.castle_of(mv).map_or(Bits::EMPTY, |castle| castle.partner.set());
            let left = mv.from.set().when(after.is_none_or(|after| after.square == mv.to));
            self.toggle(Mark::Gate, self.gates & (left | partner | captured.resized()));
        }

        let are_marked = !PLAIN && self.rules.jumps().removes_last;
        if are_marked {
            self.toggle(Mark::Jumped, captured.resized());
            undo.key_change ^= jumped_key(captured.resized());
        }
        for square in captured.when(!are_marked) {
            let way = after.and_then(|after| after.capture_method(mv)).unwrap_or(self.capture_method(mv));
            undo.key_change ^= self.capture::<N, PLAIN>(square, way);
        }
        undo.key_change ^= match after {
            _ if !PLAIN && mv.move_type == MoveType::Drop => self.drop_piece(slot, mv.to),
            Some(after) => self.carry_with_effects(mv, slot, after),
            None => self.carry_mover::<N>(mv, promotion),
        };
        if let Some((slot, square)) = gate {
            undo.key_change ^= self.change_hand(slot, self.turn, -1) ^ self.put_piece(slot, self.turn, square);
        }
        if !PLAIN && self.gates.any() {
            self.close_unusable_gates();
        }
        for square in blast {
            undo.key_change ^= self.capture::<N, PLAIN>(square, CaptureMethod::Blast);
        }

        if captured.any() | self.restarts_quiet_count::<PLAIN>(mv, slot) {
            self.state.halfmove_clock = 0;
        }
        let is_unchanged =
            promotion.is_none() & after.is_none_or(|after| (after.slot, after.side) == (slot, self.turn));
        let only_steps = captured.is_empty() & is_unchanged & !matches!(mv.move_type, MoveType::Castle(_));
        self.state.en_passant = self.en_passant_after(mv, slot, only_steps);
        if !PLAIN && self.rules.has_parts() {
            self.state.pending = self.rest_of_turn(mv, captured.any() && self.rules.may_jump_on(promotion.is_some()));
        }
    }

    /// Whether a move that captures nothing restarts the count toward the quiet limit.
    #[inline(always)]
    fn restarts_quiet_count<const PLAIN: bool>(&self, mv: Move, slot: usize) -> bool {
        let (role, is_drop) = (&self.rules.roles(self.turn)[slot], mv.move_type == MoveType::Drop);
        match &self.rules.rule_set.zeroing_kinds {
            _ if PLAIN => role.restarts_quiet_count(mv),
            None if is_drop => self.rules.is_endless(slot, self.turn),
            None => role.restarts_quiet_count(mv),
            Some(_) if is_drop || mv.promotion().is_some_and(|new| new != slot) => true,
            Some(kinds) => kinds.contains(&slot) && !role.tables.stops(mv.to).quiet.has(mv.from),
        }
    }
}

/// The steps of a move. Each returns what it changed in the hash key.
impl Position {
    #[inline(always)]
    fn carry_mover<const N: usize>(&mut self, mv: Move, promotion: Option<usize>) -> u64 {
        // In Chess960 the partner may land on the king's square, so the king's index is taken first.
        let (mover, mut key_change) = (self.board.occupant(mv.from), self.key_at(mv.from));
        if let Some(new) = promotion {
            self.retype(mv.from, new);
        }
        if let Some((from, to)) = self.castle_of(mv).map(|castle| (castle.partner, castle.partner_to)) {
            key_change ^= self.key_at(from);
            self.carry::<N>(self.board.occupant(from), from, to);
            key_change ^= self.key_at(to);
        }
        self.carry::<N>(mover, mv.from, mv.to);
        self.state.castling = self.castles.kept(self.state.castling, mv.from);
        key_change ^ self.key_at(mv.to)
    }

    fn carry_with_effects(&mut self, mv: Move, slot: usize, after: Aftermath) -> u64 {
        let (square, new) = (after.square, Some(after.slot).filter(|&new| new != slot));
        let mut key_change = 0;
        if square == mv.to {
            key_change ^= self.carry_mover::<WIDE>(mv, new);
        } else if let Some(new) = new {
            key_change ^= self.change_piece(square, |position| position.retype(square, new));
        }
        if after.side != self.turn {
            key_change ^= self.change_piece(square, |position| position.flip(square));
        }
        key_change ^ after.reborn.map_or(0, |(home, slot)| self.put_piece(slot, !self.turn, home))
    }

    /// Changes a piece where it stands, which costs it any right to castle.
    fn change_piece(&mut self, square: Square, change: impl FnOnce(&mut Position)) -> u64 {
        let before = self.key_at(square);
        self.state.castling = self.castles.kept(self.state.castling, square);
        change(self);
        before ^ self.key_at(square)
    }

    fn flip(&mut self, square: Square) {
        self.board.change_side(square);
        self.journal.push(Change::Flipped(square));
    }

    #[inline(always)]
    fn carry<const N: usize>(&mut self, index: usize, from: Square, to: Square) {
        self.journal.push(Change::Carried { index: index as u32, from });
        self.board.carry::<N>(index, to);
    }

    fn drop_piece(&mut self, slot: usize, to: Square) -> u64 {
        let table = self.rules.drop_table(slot, self.turn).map(|table| (table.held_as, table.is_endless));
        let (held_as, is_endless) = table.unwrap_or((slot, false));
        let from_hand = if is_endless { 0 } else { self.change_hand(held_as, self.turn, -1) };
        from_hand ^ self.put_piece(slot, self.turn, to)
    }

    fn put_piece(&mut self, slot: usize, side: Side, to: Square) -> u64 {
        self.board.push_piece(slot, self.rules.origin_after(slot, slot), side, to);
        self.journal.push(Change::Dropped(to));
        self.key_at(to)
    }

    #[inline(always)]
    fn capture<const N: usize, const PLAIN: bool>(&mut self, square: Square, way: CaptureMethod) -> u64 {
        let mut key_change = self.key_at(square);
        self.state.castling = self.castles.kept(self.state.castling, square);
        match if PLAIN { CapturedTo::Removed } else { self.rules.captured_to() } {
            CapturedTo::Removed | CapturedTo::Reborn => {}
            CapturedTo::Hand => key_change ^= self.send_to_hand(square),
            CapturedTo::Flipped => {
                self.flip(square);
                return key_change ^ self.key_at(square);
            }
        }
        self.journal.push(Change::Captured { index: self.board.lift::<N>(square) as u32, way });
        key_change
    }

    fn remove_jumped(&mut self) -> u64 {
        let jumped = self.jumped;
        self.toggle(Mark::Jumped, jumped);
        jumped
            .into_iter()
            .fold(jumped_key(jumped), |key, square| key ^ self.capture::<WIDE, false>(square, CaptureMethod::Jump))
    }

    /// Gives the piece on `square` to its enemy's hand, unless it is a royal that a side cannot spare, or has an endless supply.
    fn send_to_hand(&mut self, square: Square) -> u64 {
        let held = self.board.piece_at(square).map(|piece| (piece.origin(), !piece.side())).filter(|&(slot, side)| {
            !self.rules.uncapturable_kinds().contains(&slot) && !self.rules.is_endless(slot, side)
        });
        held.map_or(0, |(slot, side)| self.change_hand(slot, side, 1))
    }

    fn change_hand(&mut self, slot: usize, side: Side, change: i8) -> u64 {
        let before = hand_key(slot, side, self.board.held(slot, side));
        self.board.hold(slot, side, change);
        self.journal.push(Change::Held { slot: slot as u8, side, change });
        before ^ hand_key(slot, side, self.board.held(slot, side))
    }

    fn raise_wall(&mut self, to: Square) -> u64 {
        let mut key_change = 0;
        for square in self.fallen_walls() | to.set() {
            self.board.flip_walls(square.set());
            self.journal.push(Change::WallToggled(square));
            key_change ^= wall_key(square);
        }
        self.state.en_passant.take_if(|target| target.crossed == to);
        key_change
    }
}

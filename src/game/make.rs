//! Making a move under any rules. Every change goes through the journal, and into the key as it happens.

use super::journal::Change;
use super::key::{hand_key, wall_key};
use super::rules::castling::Castle;
use super::{Fate, Move, Position, Special, Undo, Way};
use crate::grid::{Side, Square, SquareSet, WIDE};

impl Position {
    #[inline(never)]
    pub(super) fn make_by_any_rule(&mut self, mv: Move) -> Undo {
        let (first, slot) = (self.journal.len(), self.mover(mv));
        let mut undo = Undo { state: self.state, slot: slot.unwrap_or(0) as u8, captures: 0, changes: 0 };
        self.key_change = 0;
        if self.state.pending.take().is_none() {
            self.state.quiet_plies = self.state.quiet_plies.saturating_add(1);
        }
        match slot {
            Some(slot) => self.move_piece(mv, slot, &mut undo),
            None if mv.special == Special::Wall => self.raise_wall(mv.to),
            None => self.state.passage = None,
        }
        undo.changes = (self.journal.len() - first) as u8;
        if !self.is_mid_turn() {
            (self.turn, self.ply) = (!self.turn, self.ply + 1);
            self.count_any_check();
        }
        undo
    }

    #[inline(never)]
    pub(super) fn unmake_by_any_rule(&mut self, undo: Undo) {
        if !self.is_mid_turn() {
            (self.turn, self.ply) = (!self.turn, self.ply - 1);
        }
        self.state = undo.state;
        (0..undo.changes).for_each(|_| self.revert_last_change::<WIDE>());
    }

    fn move_piece(&mut self, mv: Move, slot: usize, undo: &mut Undo) {
        let (struck, castle) = (self.struck(mv), self.castle_of(mv).copied());
        let (blast, new) = (self.blast_of(mv, struck), mv.promotion().filter(|&new| new != slot));
        let captures = if blast.any() { self.victims(mv) } else { struck };
        self.take(struck, self.way_of(mv));
        if mv.special == Special::Drop {
            self.drop_piece(slot, mv.to);
        } else {
            self.shift(mv, new, castle);
        }
        self.take(blast, Way::Blast);

        if struck.any() || self.restarts_quiet_count(mv, slot) {
            self.state.quiet_plies = 0;
        }
        undo.captures = if struck.any() { captures.len() as u8 } else { 0 };
        self.state.passage = self.passage_after(mv, slot, struck.is_empty() && new.is_none() && castle.is_none());
        if self.rules.has_parts() {
            self.state.pending = self.rest_of_turn(mv, struck.any() && new.is_none());
        }
    }

    fn restarts_quiet_count(&self, mv: Move, slot: usize) -> bool {
        let (role, is_drop) = (&self.rules.roles(self.turn)[slot], mv.special == Special::Drop);
        match &self.rules.terms.restarters {
            None if is_drop => self.rules.is_endless(slot, self.turn),
            None => role.restarts_quiet_count(mv),
            Some(_) if is_drop || mv.promotion().is_some_and(|new| new != slot) => true,
            Some(kinds) => kinds.contains(&slot) && !role.tables.stops(mv.to).quiet.has(mv.from),
        }
    }

    fn shift(&mut self, mv: Move, new: Option<usize>, castle: Option<Castle>) {
        let mover = self.board.occupant(mv.from);
        self.key_change ^= self.key_at(mv.from);
        if let Some(new) = new {
            self.retype(mv.from, new);
        }
        if let Some(Castle { partner, partner_to, .. }) = castle {
            self.key_change ^= self.key_at(partner);
            self.carry_along::<WIDE>(partner, partner_to);
            self.key_change ^= self.key_at(partner_to);
        }
        self.journal.push(Change::Carried { index: mover as u32, from: mv.from });
        self.board.carry::<WIDE>(mover, mv.to);
        self.key_change ^= self.key_at(mv.to);
        self.state.castling = self.castles.kept(self.state.castling, mv.from);
    }

    fn drop_piece(&mut self, slot: usize, to: Square) {
        if !self.rules.is_endless(slot, self.turn) {
            self.hold(slot, self.turn, -1);
        }
        self.board.bring_in(slot, self.rules.origin_after(slot, slot), self.turn, to);
        self.journal.push(Change::Dropped(to));
        self.key_change ^= self.key_at(to);
    }

    #[inline(always)]
    fn take(&mut self, squares: SquareSet, way: Way) {
        for square in squares {
            self.take_one(square, way);
        }
    }

    fn take_one(&mut self, square: Square, way: Way) {
        self.key_change ^= self.key_at(square);
        self.state.castling = self.castles.kept(self.state.castling, square);
        let terms = &self.rules.terms;
        if terms.fate == Fate::Flipped {
            self.board.change_side(square);
            self.journal.push(Change::Flipped(square));
            self.key_change ^= self.key_at(square);
            return;
        }
        let spoil = self.board.piece_at(square).map(|piece| (piece.origin(), !piece.side())).filter(|&(slot, side)| {
            terms.fate == Fate::Hand
                && (terms.royal != Some(slot) || terms.spare_royals)
                && !self.rules.is_endless(slot, side)
        });
        self.capture::<WIDE>(square, way);
        if let Some((slot, side)) = spoil {
            self.hold(slot, side, 1);
        }
    }

    fn hold(&mut self, slot: usize, side: Side, change: i8) {
        self.key_change ^= hand_key(slot, side, self.board.held(slot, side));
        self.board.hold(slot, side, change);
        self.key_change ^= hand_key(slot, side, self.board.held(slot, side));
        self.journal.push(Change::Held { slot: slot as u8, side, change });
    }

    fn raise_wall(&mut self, to: Square) {
        for square in self.fallen_walls() | to.set() {
            self.board.flip_walls(square.set());
            self.journal.push(Change::Walled(square));
            self.key_change ^= wall_key(square);
        }
        self.state.passage.take_if(|passage| passage.crossed == to);
    }
}

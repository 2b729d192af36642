//! The piece that may not be left attacked. `check::safety` keeps the other pieces from exposing it.

use crate::game::check::safety::Safety;
use crate::game::check::trial::RoyalViolation;
use crate::game::sink::MoveSink;
use crate::game::{Move, Position, PositionError, Rules, Scope};
use crate::grid::{Bits, Side, Square, SquareSet, WIDE};
use crate::text::listed;

impl Rules {
    pub(super) fn royal_name(&self) -> Option<&str> {
        self.royal().map(|slot| self.kind_name(slot))
    }

    pub(super) fn check_in_words(&self) -> Option<String> {
        Some(format!("Your {} may never be left where an enemy could capture it.", self.royal_name()?))
    }
}

impl Position {
    /// The square of the royal that must be kept out of check. There is none while a side has several.
    #[inline(always)]
    pub(crate) fn royal(&self, side: Side) -> Option<Square> {
        self.royal_in::<WIDE>(side)
    }

    #[inline(always)]
    pub(crate) fn royal_in<const N: usize>(&self, side: Side) -> Option<Square> {
        let royals = self.board.of_type(self.rules.royal()?, side).resized::<N>();
        royals.first().filter(|_| !(self.rules.rule_set.spare_royals && royals.has_several()))
    }

    /// The pieces of `side` other than that royal.
    pub(super) fn commoners(&self, side: Side) -> SquareSet {
        self.board.of_side(side) - self.royal(side).map_or(SquareSet::EMPTY, Square::set)
    }

    /// The royal's square, in a game in which lanes tell whether it is safe.
    #[inline(always)]
    pub(in crate::game) fn lane_checked_royal<const N: usize>(&self, side: Side) -> Option<Square> {
        self.board.of_type(self.rules.lane_checked_royal?, side).resized::<N>().first()
    }

    #[inline(always)]
    pub(in crate::game) fn emit_royal<const N: usize>(
        &self,
        sink: &mut impl MoveSink,
        scope: Scope,
        royal: Square,
        safety: &Safety<N>,
    ) {
        let (role, others) = (self.role_at(royal), self.board.blockers().resized() - Bits::<N>::of(royal));
        let steps = role.tables.targets(royal, others).landings(self.open_squares(scope, role));
        sink.several(self.safe_steps(safety, royal, steps), |_| royal);
    }

    /// Why the royal's safety forbids `mv`, which must be a move that its piece could otherwise make.
    pub(in crate::game) fn refusal_by_check(&self, mv: Move) -> Option<String> {
        let name = self.rules.royal_name()?;
        match self.royal_violation(mv)? {
            RoyalViolation::BlowsUpOwn => Some(format!("that would blow up your own {name}")),
            RoyalViolation::InCheck => Some(format!("your {name} would be in check")),
            // Those constraints give their own reasons.
            RoyalViolation::Facing | RoyalViolation::GivesCheck => None,
        }
    }

    pub(crate) fn check_royals(&self) -> Result<(), PositionError> {
        let Some(slot) = self.rules.royal() else { return Ok(()) };
        let name = self.rules.kind_name(slot);
        for side in Side::BOTH {
            let royals = self.board.of_type(slot, side);
            let (held, owner) = (self.board.held(slot, side), self.rules.side_name(side));
            if held > 0 && self.rules.lane_checked_royal.is_some() {
                return Err(PositionError::new(format!("{owner} has its {name} in hand"), "put it on the board"));
            }
            if royals.len() + held > 1 && !self.rules.rule_set.spare_royals {
                let places = royals
                    .into_iter()
                    .map(|at| self.rules.square_name(at))
                    .chain((held > 0).then(|| "in hand".to_owned()));
                let cause = format!("{owner} has more than one {name}, on {}", listed(places, "and"));
                return Err(PositionError::new(cause, "a side has at most one royal piece, so keep one"));
            }
        }
        if Side::BOTH.into_iter().any(|side| self.has_lost_its_royal(side)) {
            return Ok(());
        }
        if self.royals_face_in(&self.trial_board()) {
            let cause = format!("each {name} faces the other on an open file");
            return Err(PositionError::new(cause, "move one, or put a piece between"));
        }
        let [mover, other] = [self.turn, !self.turn].map(|side| self.rules.side_name(side));
        if self.is_in_check(self.turn) && (self.is_mid_turn() || self.rules.forbids_checks) {
            let cause = format!("{mover}'s {name} is in check, which it cannot be here");
            return Err(PositionError::new(cause, "move a piece"));
        }
        if self.is_in_check(!self.turn) && !self.is_mid_turn() {
            let cause = format!("{other} has just moved, yet its {name} is in check");
            return Err(PositionError::new(cause, format!("move a piece, or give the turn to {other}")));
        }
        Ok(())
    }
}

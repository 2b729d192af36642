//! The piece that may not be left attacked. `check::safety` keeps the other pieces from exposing it.

use crate::game::check::safety::Safety;
use crate::game::check::trial::RoyalViolation;
use crate::game::sink::MoveSink;
use crate::game::{Move, Position, PositionError, Rules, Scope};
use crate::grid::{Bits, Side, Square, SquareSet, WIDE};
use crate::text::listed;

/// Whether a side may have several royals, and which of them it must then keep safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum SpareRoyals {
    None,
    /// Check binds only a side that has exactly one.
    LastSafe,
    AllSafe,
    /// It is check when all are attacked at once, as in Spartan chess.
    OneSafe,
}

impl SpareRoyals {
    pub(crate) fn are_allowed(self) -> bool {
        self != SpareRoyals::None
    }

    pub(crate) fn can_be_captured(self) -> bool {
        matches!(self, SpareRoyals::LastSafe | SpareRoyals::OneSafe)
    }

    pub(super) fn in_words(self) -> Option<&'static str> {
        match self {
            SpareRoyals::None => None,
            SpareRoyals::LastSafe => Some("You may have several, and only the last is bound by that."),
            SpareRoyals::AllSafe => Some("You may have several, and must keep every one safe."),
            SpareRoyals::OneSafe => Some("You may have several, and must then keep at least one of them safe."),
        }
    }
}

impl Rules {
    pub(crate) fn royal_name(&self) -> Option<String> {
        self.royal().map(|_| listed(self.royals().iter().map(|&slot| self.kind_name(slot)), "or"))
    }

    pub(super) fn check_in_words(&self) -> Option<String> {
        Some(format!("Your {} may never be left where an enemy could capture it.", self.royal_name()?))
    }
}

impl Position {
    /// The square of the royal of `side`. There is none while it has several.
    #[inline(always)]
    pub(crate) fn royal(&self, side: Side) -> Option<Square> {
        self.royal_in::<WIDE>(side)
    }

    #[inline(always)]
    pub(crate) fn royal_in<const N: usize>(&self, side: Side) -> Option<Square> {
        if self.rules.lane_checked_royal.is_some() {
            return self.lane_checked_royal::<N>(side);
        }
        let royals = self.royals(side).resized::<N>();
        royals.first().filter(|_| !royals.has_several())
    }

    #[inline(always)]
    pub(in crate::game) fn royals(&self, side: Side) -> SquareSet {
        self.rules.royals().iter().fold(SquareSet::EMPTY, |all, &slot| all | self.board.of_type(slot, side))
    }

    /// The royals of the side to move that are attacked, if it is in check.
    pub(crate) fn checked_royals(&self) -> SquareSet {
        let (board, royals) = (self.trial_board(), self.royals(self.turn).when(self.is_in_check(self.turn)));
        royals.into_iter().filter(|&royal| self.captors_in(&board, royal, !self.turn).any()).collect()
    }

    pub(super) fn held_royals(&self, side: Side) -> usize {
        self.rules.royals().iter().map(|&slot| self.board.held(slot, side)).sum()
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
        let name = match self.royal(self.turn) {
            Some(royal) => self.rules.kind_name(self.board.slot_at(royal)).to_owned(),
            None => self.rules.royal_name()?,
        };
        let needs_only_one = self.rules.rule_set.spare_royals == SpareRoyals::OneSafe;
        match self.royal_violation(mv)? {
            RoyalViolation::InCheck if needs_only_one && self.royals(self.turn).has_several() => {
                Some(format!("every {name} of yours would be attacked"))
            }
            RoyalViolation::BlowsUpOwn => Some(format!("that would blow up your own {name}")),
            RoyalViolation::InCheck => Some(format!("your {name} would be in check")),
            // Those constraints give their own reasons.
            RoyalViolation::Facing | RoyalViolation::GivesCheck => None,
        }
    }

    pub(crate) fn check_royals(&self) -> Result<(), PositionError> {
        let Some(name) = self.rules.royal_name() else { return Ok(()) };
        for side in Side::BOTH {
            let (royals, held, owner) = (self.royals(side), self.held_royals(side), self.rules.side_name(side));
            if held > 0 && self.rules.lane_checked_royal.is_some() {
                return Err(PositionError::new(format!("{owner} has its {name} in hand"), "put it on the board"));
            }
            if royals.len() + held > 1 && !self.rules.rule_set.spare_royals.are_allowed() {
                let places = royals
                    .into_iter()
                    .map(|at| self.rules.square_name(at))
                    .chain((held > 0).then(|| "in hand".to_owned()));
                let cause = format!("{owner} has more than one {name}, on {}", listed(places, "and"));
                let remedy = "a side has at most one royal piece unless the game has `spare_royals`, so keep one";
                return Err(PositionError::new(cause, remedy));
            }
        }
        if self.has_ended_by_passes() || Side::BOTH.into_iter().any(|side| self.has_lost_its_royal(side)) {
            return Ok(());
        }
        if self.royals_face_in(&self.trial_board()) {
            let cause = format!("each {name} faces the other with nothing between");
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

//! The piece that may not be left attacked. `movegen::safety` keeps the other pieces from exposing it.

use crate::game::movegen::Sink;
use crate::game::{Move, Position, PositionError, Rules, Scope};
use crate::grid::{Bits, Side, Square, WIDE};
use crate::text::listed;

impl Rules {
    pub(super) fn royal_name(&self) -> Option<&str> {
        self.terms.royal.map(|slot| self.kind(slot).name())
    }

    pub(super) fn check_in_words(&self) -> Option<String> {
        Some(format!("Your {} may never be left where an enemy could capture it.", self.royal_name()?))
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn royal(&self, side: Side) -> Option<Square> {
        self.royal_in::<WIDE>(side)
    }

    #[inline(always)]
    pub(crate) fn royal_in<const N: usize>(&self, side: Side) -> Option<Square> {
        self.board.of_type(self.rules.terms.royal?, side).resized::<N>().first()
    }

    #[inline(always)]
    pub(in crate::game) fn emit_royal<const N: usize>(&self, sink: &mut impl Sink, scope: Scope, royal: Square) {
        let (role, others) = (self.role_at(royal), self.board.blockers().resized() - Bits::<N>::of(royal));
        let mut targets = role.tables.targets(royal, others).landings(self.open_squares(scope, role));
        for to in targets {
            targets -= Bits::of(to).when(self.attackers(to, !self.turn, others).any());
        }
        sink.several(targets, |_| royal);
    }

    /// `mv` must be one that its piece's own moves allow.
    pub(crate) fn refusal_by_check(&self, mv: Move) -> Option<String> {
        let (name, mut after) = (self.rules.royal_name()?, self.clone());
        after.make(mv);
        after.is_in_check(self.turn).then(|| format!("your {name} would be in check"))
    }

    pub(crate) fn check_royals(&self) -> Result<(), PositionError> {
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
}

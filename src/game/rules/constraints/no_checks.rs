//! No move may give check.

use super::Hooks;
use crate::cpu::{apart, in_width};
use crate::game::check::trial::RoyalViolation;
use crate::game::sink::retain_from;
use crate::game::{Move, Position};
use crate::grid::{Bits, Square, lines};

pub(super) const HOOKS: Hooks = Hooks {
    filter: |position, moves, first| {
        // Where each move is tried for the royal's safety, that trial has removed the checks already.
        if let Some(royal) = position.royal(!position.turn).filter(|_| position.rules.lane_checked_royal.is_some()) {
            in_width!(position.shape(), N => position.remove_checks::<N>(royal, moves, first));
        }
    },
    refusal: |position, mv| {
        (position.royal_violation(mv) == Some(RoyalViolation::GivesCheck))
            .then(|| "that would give check, which no move may".to_owned())
    },
    words: |_| Some(("Check", "No move may give check.".to_owned())),
};

impl Position {
    /// The checking squares of a piece are worked out once for all its moves. Only the doubtful moves are tried one by one.
    fn remove_checks<const N: usize>(&self, royal: Square, moves: &mut Vec<Move>, first: usize) {
        apart(
            #[inline(always)]
            || {
                let (theirs, blockers) = (self.safety::<N>(royal, !self.turn), self.board.blockers().resized::<N>());
                let sight = |blockers| lines::straight(royal, blockers) | lines::diagonal(royal, blockers);
                let seen = sight(blockers);
                let (mut origin, mut checking, mut doubtful) = (None, Bits::EMPTY, Bits::EMPTY);
                retain_from(
                    moves,
                    first,
                    #[inline(always)]
                    |mv| {
                        if !mv.is_plain() || self.rules.has_effects {
                            return !self.gives_check(mv);
                        }
                        if origin.replace(mv.from) != Some(mv.from) {
                            let (sources, left) = (self.role_at(mv.from).tables.sources(royal), Bits::of(mv.from));
                            let seen = if seen.has(mv.from) { sight(blockers - left) } else { seen };
                            let shut = if theirs.depends_on(mv.from) {
                                self.allowed_after(&theirs, left)
                            } else {
                                theirs.allowed
                            };
                            (checking, doubtful) = (sources.leaps | (sources.slides & seen) | !shut, sources.others);
                        }
                        if doubtful.has(mv.to) { !self.gives_check(mv) } else { !checking.has(mv.to) }
                    },
                );
            },
        );
    }
}

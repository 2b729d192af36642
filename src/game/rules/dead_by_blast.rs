//! Dead positions in games with blasts, where a royal can capture nothing and so neither attacks nor defends itself.

use itertools::Itertools;

use crate::game::{CapturedTo, Position, Rules};
use crate::grid::{Side, Square, SquareSet};

/// A piece's slot and side.
type Extra = (usize, Side);

impl Position {
    /// Whether the royals have just two other pieces, which can neither capture each other nor make a mate.
    pub(super) fn is_dead_despite_blasts(&self) -> bool {
        let (rules, board) = (&self.rules, &self.board);
        if !rules.has_blast() || board.pieces().len() != 4 {
            return false;
        }
        let Some(royal) = rules.royal().filter(|_| Side::BOTH.into_iter().all(|side| self.royal(side).is_some()))
        else {
            return false;
        };
        let extras = Side::BOTH.into_iter().flat_map(|side| self.commoners(side).into_iter().map(move |at| (at, side)));
        let Some([one, other]) = extras.collect_array() else { return false };
        let could_capture = |(from, side): (Square, Side), (at, owner): (Square, Side)| {
            side != owner
                && (rules.en_passant_kinds.has(board.slot_at(from))
                    || self.may_yet_castle()
                    || (self.territory_at(from, side).covers & self.territory_at(at, owner).stands).any())
        };
        let extras = [one, other].map(|(at, side)| (board.slot_at(at), side));
        let promotes = |(slot, side): Extra| rules.roles(side)[slot].promotes;
        let is_plain = rules.may_face
            && !rules.counts_checks
            && rules.captured_to() == CapturedTo::Removed
            && !rules.rule_set.capture_options.spares.contains(&royal)
            && board.walls().is_empty()
            && board.held_count() == 0
            && !extras.into_iter().chain(Side::BOTH.map(|side| (royal, side))).any(promotes);
        is_plain && !could_capture(one, other) && !could_capture(other, one) && !rules.pair_could_mate(royal, extras)
    }
}

impl Rules {
    fn pair_could_mate(&self, royal: usize, extras: [Extra; 2]) -> bool {
        let [one, other] = extras.map(|(slot, side)| 2 * slot + side.index());
        *self.pair_can_mate[one * 2 * self.slots().len() + other].get_or_init(|| {
            let mut victims = Side::BOTH.into_iter().cartesian_product(self.shape().squares().collect_vec());
            victims.any(|(side, square)| self.pair_could_trap(royal, side, square, extras))
        })
    }

    /// Whether the `extras` could check the royal of `victim` on `square`, and attack or fill each of its flights.
    fn pair_could_trap(&self, royal: usize, victim: Side, square: Square, extras: [Extra; 2]) -> bool {
        // The other royal might fill a flight further off. On a neighbouring square it would lift the check.
        let needed = (self.roles(victim)[royal].tables.leaps(square).quiet & square.set().grown()) | square.set();
        let [ones, others] = extras.map(|(slot, side)| {
            let closed = |at: Square| at.set() | self.roles(side)[slot].tables.stops(at).capture.when(side != victim);
            let places = self.shape().squares().filter(|&at| at != square);
            places.map(|at| closed(at) & needed).unique_by(|squares: &SquareSet| squares.0).collect_vec()
        });
        ones.iter().cartesian_product(&others).any(|(&one, &other)| (one | other) == needed)
    }
}

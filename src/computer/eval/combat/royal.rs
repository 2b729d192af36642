//! The danger that a royal is in.

use super::Field;
use crate::computer::eval::features::{self as feature, GROUPS};
use crate::computer::eval::profile::Group;
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side, Square, lines};

impl<const N: usize> Field<'_, N> {
    #[inline(always)]
    pub(super) fn royal_safety(&self, side: Side, tally: &mut impl Tally) {
        let Some(royal) = self.target(side) else { return };
        let (cover, enemy, ring) =
            (&self.covers[side.index()], &self.covers[(!side).index()], self.rings[side.index()]);
        let [_, leapers, riders, middling, heavy] = cover.by_group;
        // A heavy piece is as poor a guard as the royal, since it cannot afford to take back.
        let weak = enemy.all() - cover.twice() - (cover.by_soldiers() | leapers | riders | middling);
        let safe = !cover.all() | ((weak - heavy) & enemy.twice());
        let mut checks = Bits::<N>::EMPTY;
        for group in 1..GROUPS {
            checks |= enemy.checks[group];
            tally.endanger(feature::DANGER_SAFE_CHECK + group, (enemy.checks[group] & safe).any().into());
        }
        let flights = cover.by_royal - enemy.all() - self.position.board().of_side(side).resized();
        tally.endanger(feature::DANGER, 1);
        tally.endanger(feature::DANGER_ATTACKER + Group::Soldier as usize, (enemy.by_soldiers() & ring).len() as i32);
        tally.endanger(feature::DANGER_SECOND_CHECK, (checks & safe).has_several().into());
        tally.endanger(feature::DANGER_UNSAFE_CHECK, (checks - safe).len().min(4) as i32);
        tally.endanger(feature::DANGER_WEAK_SQUARES, (weak & ring).len() as i32);
        tally.endanger(feature::DANGER_NO_HEAVY, enemy.groups[Group::Heavy as usize].is_empty().into());
        tally.endanger(feature::DANGER_DEFENDERS, ((leapers | riders) & ring).len() as i32);
        tally.endanger(feature::DANGER_NEARBY, (enemy.by_any & ring.grown()).len() as i32);
        tally.endanger(feature::DANGER_FLIGHTS + flights.len().min(3), 1);
        tally.endanger(feature::DANGER_TO_MOVE, self.to_move(side) as i32);
        if self.position.rules().has_drops() {
            self.danger_from_drops(side, royal, weak, tally);
        }
        if let Some(left) = self.evaluator.prospects[(!side).index()].checks_left(self.position) {
            let place = left.clamp(1, 3) - 1;
            tally.endanger(feature::DANGER_CHECKS_LEFT + place, 1);
            tally.add(feature::CHECK_AT_HAND + 3 * self.to_move(!side) + place, -(checks.len().min(2) as i32));
        }
    }

    #[inline(always)]
    fn danger_from_drops(&self, side: Side, royal: Square, weak: Bits<N>, tally: &mut impl Tally) {
        let (rules, cover, in_hand) =
            (self.position.rules(), &self.covers[side.index()], self.armies[(!side).index()].in_hand);
        tally.endanger(feature::DANGER_HANDS, 1);
        tally.endanger(feature::DANGER_HANDS + 1, in_hand.min(1500) / 100);
        tally.endanger(feature::DANGER_HANDS + 2, ((weak & cover.by_royal) - self.occupied).len() as i32);
        if in_hand == 0 {
            return;
        }
        // A dropped piece needs only one guard against the royal, since it leaves no square to come.
        let safe = (!cover.all() | (weak - cover.by_any)) - self.occupied;
        let sight = lines::straight(royal, self.occupied) | lines::diagonal(royal, self.occupied);
        for kind in self.position.droppable(!side) {
            let (profile, sources) =
                (&self.evaluator.profiles(!side)[kind.slot], rules.roles(!side)[kind.slot].tables.sources::<N>(royal));
            let can_check = ((sources.leaps | (sources.slides & sight)) & safe).any().into();
            tally.endanger(feature::DANGER_DROP_CHECK + profile.group as usize, can_check);
            tally.endanger(profile.own + feature::KIND_DANGER_DROP_CHECK, can_check);
        }
    }
}

//! Evaluates king safety, for any kind of royal.

use super::Evaluation;
use crate::computer::eval::features::{self as feature, GROUPS};
use crate::computer::eval::profile::Group;
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side, Square, lines};

impl<const N: usize> Evaluation<'_, N> {
    #[inline(always)]
    pub(super) fn royal_safety(&self, side: Side, tally: &mut impl Tally) {
        let Some(royal) = self.checkable_royal(side) else { return };
        let (attacks, enemy, ring) =
            (&self.attacks[side.index()], &self.attacks[(!side).index()], self.rings[side.index()]);
        let [_, leapers, riders, medium, heavy] = attacks.by_group;
        // A heavy piece is as poor a guard as the royal, since it cannot afford to take back.
        let weak = enemy.all() - attacks.twice() - (attacks.by_soldiers() | leapers | riders | medium);
        let safe = !attacks.all() | ((weak - heavy) & enemy.twice());
        let mut checks = Bits::<N>::EMPTY;
        for group in 1..GROUPS {
            checks |= enemy.checks[group];
            tally.add_danger(feature::DANGER_SAFE_CHECK + group, (enemy.checks[group] & safe).any().into());
        }
        let flights = attacks.by_royal - enemy.all() - self.position.board().of_side(side).resized();
        tally.add_danger(feature::DANGER, 1);
        tally.add_danger(feature::DANGER_ATTACKER + Group::Soldier as usize, (enemy.by_soldiers() & ring).len() as i32);
        tally.add_danger(feature::DANGER_SECOND_CHECK, (checks & safe).has_several().into());
        tally.add_danger(feature::DANGER_UNSAFE_CHECK, (checks - safe).len().min(4) as i32);
        tally.add_danger(feature::DANGER_WEAK_SQUARES, (weak & ring).len() as i32);
        tally.add_danger(feature::DANGER_NO_HEAVY, enemy.groups[Group::Heavy as usize].is_empty().into());
        tally.add_danger(feature::DANGER_DEFENDERS, ((leapers | riders) & ring).len() as i32);
        tally.add_danger(feature::DANGER_NEARBY, (enemy.by_any & ring.grown()).len() as i32);
        tally.add_danger(feature::DANGER_FLIGHTS + flights.len().min(3), 1);
        tally.add_danger(feature::DANGER_TO_MOVE, self.to_move(side) as i32);
        if self.position.rules().has_drops() {
            self.danger_from_drops(side, royal, weak, tally);
        }
        if let Some(left) = self.evaluator.goal_evaluators[(!side).index()].checks_left(self.position) {
            let place = left.clamp(1, 3) - 1;
            tally.add_danger(feature::DANGER_CHECKS_LEFT + place, 1);
            tally.add(feature::CHECK_AT_HAND + 3 * self.to_move(!side) + place, -(checks.len().min(2) as i32));
        }
    }

    #[inline(always)]
    fn danger_from_drops(&self, side: Side, royal: Square, weak: Bits<N>, tally: &mut impl Tally) {
        let (rules, attacks, in_hand) =
            (self.position.rules(), &self.attacks[side.index()], self.armies[(!side).index()].in_hand);
        tally.add_danger(feature::DANGER_HANDS, 1);
        tally.add_danger(feature::DANGER_HANDS + 1, in_hand.min(1500) / 100);
        tally.add_danger(feature::DANGER_HANDS + 2, ((weak & attacks.by_royal) - self.occupied).len() as i32);
        if in_hand == 0 {
            return;
        }
        // A dropped piece leaves no square behind, so one supporter is enough where only the royal defends.
        let safe = (!attacks.all() | (weak - attacks.by_any)) - self.occupied;
        let royal_rays = lines::straight(royal, self.occupied) | lines::diagonal(royal, self.occupied);
        for kind in self.position.droppable(!side) {
            let (profile, sources) =
                (&self.evaluator.profiles(!side)[kind.slot], rules.roles(!side)[kind.slot].tables.sources::<N>(royal));
            let can_check = ((sources.leaps | (sources.slides & royal_rays)) & safe).any().into();
            tally.add_danger(feature::DANGER_DROP_CHECK + profile.group as usize, can_check);
            tally.add_danger(profile.first_weight + feature::KIND_DANGER_DROP_CHECK, can_check);
        }
    }
}

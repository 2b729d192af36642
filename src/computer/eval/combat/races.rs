//! Evaluates how open the path is for pieces that win by reaching a goal.

use super::Evaluation;
use crate::computer::eval::features::{self as feature, APPROACHES, STEPS};
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side};

impl<const N: usize> Evaluation<'_, N> {
    /// Counts how well the enemy guards the last steps of soldiers that win by reaching a goal.
    #[inline(always)]
    pub(super) fn approaches(&self, side: Side, tally: &mut impl Tally) {
        let (attacks, enemy) = (&self.attacks[side.index()], &self.attacks[(!side).index()]);
        let (board, roles) = (self.position.board(), self.position.rules().roles(side));
        let (unguarded, thin) = (!enemy.all(), !enemy.twice());
        let outnumbered = (enemy.all() - attacks.all()) | (enemy.twice() - attacks.twice());
        for slot in self.evaluator.arriving_soldiers[side.index()].slots() {
            let (rings, ours) = (&self.evaluator.profiles(side)[slot].rings, board.of_type(slot, side).resized::<N>());
            let mut front = ours & rings[APPROACHES + 1].resized();
            for steps in (1..=APPROACHES).rev() {
                let (ring, place) = (rings[steps].resized::<N>(), APPROACHES * self.to_move(side) + steps - 1);
                let next = roles[slot].tables.shifts().iter().map(|shift| shift.targets(front, self.occupied).either());
                let ways = (next.fold(Bits::EMPTY, |all, squares| all | squares) & ring & unguarded) - ours;
                let mut add = |first: usize, squares: Bits<N>| tally.add(first + place, (squares & ring).len() as i32);
                add(feature::GATES, unguarded);
                add(feature::THIN_GATES, thin);
                add(feature::ENTRIES, (unguarded & attacks.all()) - ours);
                add(feature::FORCED_ENTRIES, (thin & attacks.twice()) - ours);
                add(feature::OPEN_WAYS, ways);
                add(feature::OVERRUN, ours & outnumbered);
                add(feature::FOOTHOLDS, ours & unguarded);
                front = ways | (ours & ring);
            }
        }
    }

    /// Counts how many safe steps each racing piece can take toward its goal.
    #[inline(always)]
    pub(super) fn goal_paths(&self, side: Side, tally: &mut impl Tally) {
        /// Beyond this many steps, the enemy has time to block any path.
        const LOOKAHEAD: usize = 3;
        let (board, rules) = (self.position.board(), self.position.rules());
        for slot in self.evaluator.goal_evaluators[side.index()].racers.slots() {
            let (profile, tables) = (&self.evaluator.profiles(side)[slot], &rules.roles(side)[slot].tables);
            let open = !(board.of_side(side).resized() | self.attacks[(!side).index()].all());
            for square in board.of_type(slot, side).resized::<N>() {
                let (steps, mut front, mut taken) = (profile.steps[square], Bits::<N>::of(square), 0);
                while taken < steps.min(LOOKAHEAD) {
                    let next =
                        front.into_iter().fold(Bits::EMPTY, |all, at| all | tables.targets(at, self.occupied).quiet);
                    front = next & open & profile.rings[steps - taken - 1].resized();
                    if front.is_empty() {
                        break;
                    }
                    taken += 1;
                }
                let place = STEPS * (2 * usize::from(rules.forbids_checks) + self.to_move(side)) + steps;
                tally.add(feature::ROAD + place, taken as i32);
                tally.add_if(feature::ROAD_CLEAR + place, front.any());
                // Without checks the game is a pure race, which the path features already describe.
                if !rules.forbids_checks {
                    tally.add(feature::OPEN_GOALS + steps, (open & profile.rings[0].resized()).len().min(4) as i32);
                }
            }
        }
    }
}

//! How open the way is for pieces that win by arriving somewhere.

use super::Field;
use crate::computer::eval::features::{self as feature, STEPS};
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side};

impl<const N: usize> Field<'_, N> {
    /// How far the few pieces that can reach a goal have a safe way toward it.
    #[inline(always)]
    pub(super) fn roads(&self, side: Side, tally: &mut impl Tally) {
        /// Beyond so many steps, the enemy has time to bar any way.
        const FORESEEN: usize = 3;
        let (board, rules) = (self.position.board(), self.position.rules());
        for slot in self.evaluator.prospects[side.index()].racers.slots() {
            let (profile, tables) = (&self.evaluator.profiles(side)[slot], &rules.roles(side)[slot].tables);
            let open = !(board.of_side(side).resized() | self.covers[(!side).index()].all());
            for square in board.of_type(slot, side).resized::<N>() {
                let (steps, mut front, mut taken) = (profile.steps[square], Bits::<N>::of(square), 0);
                while taken < steps.min(FORESEEN) {
                    let next =
                        front.into_iter().fold(Bits::EMPTY, |all, at| all | tables.targets(at, self.occupied).quiet);
                    front = next & open & profile.rings[steps - taken - 1].resized();
                    if front.is_empty() {
                        break;
                    }
                    taken += 1;
                }
                let place = STEPS * (2 * usize::from(!rules.terms.checks) + self.to_move(side)) + steps;
                tally.add(feature::ROAD + place, taken as i32);
                tally.add_if(feature::ROAD_CLEAR + place, front.any());
            }
        }
    }
}

//! Static exchange evaluation (SEE), which scores a run of captures on one square without searching it.

use super::Search;
use crate::computer::eval::Style;
use crate::cpu::{accelerated, in_width};
use crate::game::Move;
use crate::grid::Bits;

impl Search<'_> {
    /// Whether a move nets at least `threshold` if both sides go on capturing on its square, cheapest piece first.
    pub(super) fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        match self.position.mover(mv).filter(|_| self.evaluator.style == Style::Combat) {
            None => true,
            // These captures leave nothing on the square to take back.
            Some(_) if self.position.rules().has_blast() || self.position.leaves_nothing_to_recapture(mv) => {
                self.evaluator.gain(&self.position, mv) >= threshold.min(0)
            }
            Some(slot) => accelerated(
                #[inline(always)]
                || in_width!(self.position.shape(), N => self.see_ge_in::<N>(mv, slot, threshold)),
            ),
        }
    }

    #[inline(always)]
    fn see_ge_in<const N: usize>(&self, mv: Move, slot: usize, threshold: i32) -> bool {
        let (position, board) = (&self.position, self.position.board());
        let worth = |slot| if self.evaluator.is_vital(slot) { 100_000 } else { self.evaluator.value(slot) };
        let mut balance = self.evaluator.gain(position, mv) - threshold;
        let mut at_stake = worth(mv.promotion().unwrap_or(slot));
        let mut occupied = board.blockers().resized::<N>() - Bits::of(mv.from) - position.victims(mv).resized();
        let mut side = position.turn();
        // `balance` is how far `side`, which has just captured, is past what it needs.
        loop {
            if balance < 0 || balance >= at_stake {
                return (balance >= 0) == (side == position.turn());
            }
            let attackers = position.attackers(mv.to, !side, occupied).into_iter();
            let Some((value, from)) = attackers.map(|from| (worth(board.slot_at(from)), from)).min() else {
                return side == position.turn();
            };
            (balance, at_stake, side) = (at_stake - balance - 1, value, !side);
            occupied -= Bits::of(from);
        }
    }
}

//! Of the turns that capture, only those that take the most pieces are legal.

use itertools::Itertools;

use super::Hooks;
use crate::game::{Capture, Move, Position};
use crate::text::number_in_words;

pub(super) const HOOKS: Hooks = Hooks {
    filter: |position, moves, first| {
        // Where any move captures, `must_capture` has left no other.
        if moves.len() > first + 1 && position.victims(moves[first]).any() {
            let best = moves.drain(first..).max_set_by_key(|&mv| position.most_taken_by(mv));
            moves.extend(best);
        }
    },
    refusal: |position, mv| {
        let most = position.legal_moves().first().map(|&best| position.most_taken_by(best))?;
        let own = Some(position.most_taken_by(mv)).filter(|own| (1..most).contains(own))?;
        let [most, own] = [most, own].map(number_in_words);
        Some(format!("you must capture the most pieces: that way takes {own}, and another takes {most}"))
    },
    // The sentence on how to capture says it.
    words: |_| None,
};

impl Position {
    /// The most pieces that `mv` and the rest of its turn can take.
    fn most_taken_by(&self, mv: Move) -> usize {
        let victims = self.victims(mv).len();
        victims + if victims > 0 && self.rules.capture() == Capture::Jump { self.most_jumped_after(mv) } else { 0 }
    }
}

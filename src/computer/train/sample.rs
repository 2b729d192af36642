//! A training sample: one position's features, and the expected score to fit them to.

use super::games::SelfPlayGame;
use crate::computer::eval::{Evaluator, Taper};

/// The score at which the odds of winning are e to 1. Every game is fitted to it, so a score means the same in all.
pub(crate) const SCALE: f32 = 170.0;
/// The lambda of TD(lambda): the share of a position's target that comes from later positions. Results alone would be
/// noisy, and searches alone would teach little that the evaluation did not know.
const LAMBDA: f32 = 0.75;
/// The share of the target that is the game's result.
const RESULT_WEIGHT: f32 = 0.03;

/// A feature, and its count in hundredths.
pub(super) type Term = (u16, i16);

pub(crate) struct Sample {
    /// White's counts less Black's, and then the dangers to White's royal and to Black's.
    terms: Box<[Term]>,
    ends: [u16; 2],
    /// The shares of the middlegame and endgame weights.
    pub(super) shares: [f32; 2],
    /// White's expected score, from 0 to 1.
    pub(super) expected_score: f32,
}

pub(crate) fn expected_score(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// Sums the counts of each feature below `features`, leaving out those that cancel.
fn merge(trace: &mut [(usize, i32)], features: usize, terms: &mut Vec<Term>) -> u16 {
    trace.sort_by_key(|note| note.0);
    for run in trace.chunk_by(|one, other| one.0 == other.0).filter(|run| run[0].0 < features) {
        let count = run.iter().map(|note| note.1).sum::<i32>().clamp(-32_000, 32_000);
        terms.extend((count != 0).then_some((run[0].0 as u16, count as i16)));
    }
    terms.len() as u16
}

impl Sample {
    /// Returns the samples of a game, keeping only the features below `features`.
    pub(crate) fn all_of(record: &SelfPlayGame, evaluator: &Evaluator, features: usize) -> Vec<Sample> {
        let result = f32::from(record.half_points) / 2.0;
        let (mut samples, mut td_target) = (Vec::new(), result);
        for (position, score) in record.positions.iter().rev() {
            td_target = LAMBDA * td_target + (1.0 - LAMBDA) * expected_score(*score as f32);
            let ([mut white, mut black], Taper { shares, mop_up }) = evaluator.trace(position);
            // Mop-up and drawn endgames are scored by rule, so they cannot be fitted.
            if mop_up != 0 || shares.0 + shares.1 <= Taper::WHOLE / 4 {
                continue;
            }
            white.score.extend(black.score.iter().map(|&(feature, count)| (feature, -count)));
            let mut terms = Vec::new();
            let [first, second, _] = [&mut white.score, &mut white.danger, &mut black.danger]
                .map(|trace| merge(trace, features, &mut terms));
            samples.push(Sample {
                terms: terms.into(),
                ends: [first, second],
                shares: [shares.0, shares.1].map(|share| share as f32 / Taper::WHOLE as f32),
                expected_score: td_target + RESULT_WEIGHT * (result - td_target),
            });
        }
        samples
    }

    pub(super) fn parts(&self) -> [&[Term]; 3] {
        let [first, second] = self.ends.map(usize::from);
        [&self.terms[..first], &self.terms[first..second], &self.terms[second..]]
    }
}

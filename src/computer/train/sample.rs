//! Training samples: one position's features or inputs, and the expected score to fit them to.

use super::games::SelfPlayGame;
use crate::computer::eval::inputs::Inputs;
use crate::computer::eval::{Evaluator, Taper};
use crate::game::Position;
use crate::grid::Side;

/// The score at which the odds of winning are e to 1. Every game is fitted to it, so a score means the same in all.
pub(crate) const SCALE: f32 = 170.0;
/// The lambda of TD(lambda): the share of a position's target that comes from later positions. Results alone would be
/// noisy, and searches alone would teach little that the evaluation did not know.
const LAMBDA: f32 = 0.75;
/// A network can memorise the luck of single games, so its targets take less from later positions.
const NETWORK_LAMBDA: f32 = 0.55;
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

#[derive(Clone)]
pub(super) struct NetworkSample {
    pub(super) inputs: Box<[u16]>,
    pub(super) turn: Side,
    /// The score by the weighted features. It and `expected_score` are for the side to move.
    pub(super) score: f32,
    /// The share of the network's output that the taper leaves.
    pub(super) share: f32,
    pub(super) expected_score: f32,
}

/// Returns a game's positions from the last to the first, each with White's expected score by TD(`lambda`).
fn targets(record: &SelfPlayGame, lambda: f32) -> impl Iterator<Item = (&Position, f32)> {
    let result = f32::from(record.half_points) / 2.0;
    record.positions.iter().rev().scan(result, move |target, (position, score)| {
        *target = lambda * *target + (1.0 - lambda) * expected_score(*score as f32);
        Some((position, *target + RESULT_WEIGHT * (result - *target)))
    })
}

impl NetworkSample {
    pub(super) fn all_of(record: &SelfPlayGame, evaluator: &Evaluator, inputs: &Inputs) -> Vec<NetworkSample> {
        let sample = |(position, target): (&Position, f32)| {
            let ((score, taper), turn) = (evaluator.without_network(position), position.turn());
            taper.is_fitted().then(|| NetworkSample {
                inputs: inputs.of(position),
                turn,
                score: (score * turn.forward()) as f32,
                share: (taper.shares.0 + taper.shares.1) as f32 / Taper::WHOLE as f32,
                expected_score: if turn == Side::White { target } else { 1.0 - target },
            })
        };
        targets(record, NETWORK_LAMBDA).filter_map(sample).collect()
    }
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
        let mut samples = Vec::new();
        for (position, expected_score) in targets(record, LAMBDA) {
            let ([mut white, mut black], taper) = evaluator.trace(position);
            if !taper.is_fitted() {
                continue;
            }
            white.score.extend(black.score.iter().map(|&(feature, count)| (feature, -count)));
            let mut terms = Vec::new();
            let [first, second, _] = [&mut white.score, &mut white.danger, &mut black.danger]
                .map(|trace| merge(trace, features, &mut terms));
            samples.push(Sample {
                terms: terms.into(),
                ends: [first, second],
                shares: [taper.shares.0, taper.shares.1].map(|share| share as f32 / Taper::WHOLE as f32),
                expected_score,
            });
        }
        samples
    }

    pub(super) fn parts(&self) -> [&[Term]; 3] {
        let [first, second] = self.ends.map(usize::from);
        [&self.terms[..first], &self.terms[first..second], &self.terms[second..]]
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::ops::Range;
    use std::sync::Arc;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::computer::train::games::after_random_moves;
    use crate::game::{Game, Rules};

    pub(in crate::computer::train) fn random_opening(start: &Game, seed: u64) -> Game {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        after_random_moves(start, random.random_range(2..=7), random)
    }

    pub(in crate::computer::train) fn random_position(rules: &Arc<Rules>, seed: u64) -> Position {
        random_opening(&Game::new(rules), seed).position().clone()
    }

    pub(in crate::computer::train) fn random_samples(rules: &Arc<Rules>, seeds: Range<u64>) -> Vec<NetworkSample> {
        let positions = seeds.rev().map(|seed| (random_position(rules, seed), 0)).collect();
        NetworkSample::all_of(&SelfPlayGame { positions, half_points: 1 }, &Evaluator::new(rules), &Inputs::new(rules))
    }
}

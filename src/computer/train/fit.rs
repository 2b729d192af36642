//! Fits the weights to the samples' expected scores, as in Texel tuning, by gradient descent (Adam).

use super::adam::{Moments, Step};
use super::sample::{SCALE, Sample, Term, expected_score};
use crate::computer::eval::features::{GENERAL_WEIGHTS, KIND_WEIGHTS, OF_A_KIND};
use crate::computer::eval::tally::{DANGER_DIVISORS, MAX_DANGER};
use crate::computer::eval::weights::{MAX_WEIGHT, Weights};
use crate::computer::score::Tapered;
use crate::game::splitmix64;

const BATCH: usize = 512;
/// The initial step size in centipawns. It decays to zero.
const LEARNING_RATE: f32 = 1.5;
/// Positions of one game are correlated, so about this many samples count as one independent sample.
const REDUNDANCY: f32 = 5.0;

type Pair = [f32; 2];

/// Returns how far a weight is expected to move. A long row's weights are seldom seen, so they are held closer.
fn prior_deviation(feature: usize, start: f32) -> f32 {
    let own = feature.checked_sub(GENERAL_WEIGHTS).map(|place| place % KIND_WEIGHTS);
    let row = own.and_then(|place| OF_A_KIND.iter().rfind(|feature| feature.first <= place));
    match row.map(|row| row.count) {
        None => 18.0 + start.abs() / 3.0,
        Some(..=2) => 50.0,
        Some(3..=16) => 16.0,
        Some(_) => 9.0,
    }
}

fn sum(terms: &[Term], weights: &[Pair]) -> Pair {
    let add = |sum: Pair, &(feature, count): &Term| {
        let (weight, count) = (weights[usize::from(feature)], f32::from(count));
        [sum[0] + weight[0] * count, sum[1] + weight[1] * count]
    };
    terms.iter().fold([0.0; 2], add).map(|sum| sum / 100.0)
}

/// Returns White's score, and its derivatives by the middlegame and endgame sums of each of the sample's parts.
fn predict(sample: &Sample, weights: &[Pair]) -> (f32, [Pair; 3]) {
    let ([early, late], [own, white, black]) = (sample.shares, sample.parts().map(|terms| sum(terms, weights)));
    let (mut score, mut slopes) = (early * own[0] + late * own[1], [sample.shares; 3]);
    for (slope, (danger, sign)) in slopes[1..].iter_mut().zip([(white, -1.0), (black, 1.0)]) {
        let [square, line] = danger.map(|sum| sum.clamp(0.0, MAX_DANGER as f32));
        let (early, late) = (sign * early / DANGER_DIVISORS.0 as f32, sign * late / DANGER_DIVISORS.1 as f32);
        score += early * square * square + late * line;
        *slope =
            [if square == danger[0] { 2.0 * early * square } else { 0.0 }, if line == danger[1] { late } else { 0.0 }];
    }
    (score, slopes)
}

fn pairs(weights: &Weights, count: usize) -> Vec<Pair> {
    (0..count).map(|feature| [weights[feature].0 as f32, weights[feature].1 as f32]).collect()
}

/// Returns the mean squared error of the first `count` weights on the samples.
#[cfg(any(test, feature = "tuning"))]
pub(crate) fn error(samples: &[Sample], weights: &Weights, count: usize) -> f64 {
    let weights = pairs(weights, count);
    let residual =
        |sample: &Sample| f64::from(expected_score(predict(sample, &weights).0) - sample.expected_score).powi(2);
    samples.iter().map(residual).sum::<f64>() / samples.len().max(1) as f64
}

/// Fits the first `count` weights in `steps` steps, with L2 regularisation toward `prior`.
pub(crate) fn fit(samples: &[Sample], prior: &Weights, count: usize, steps: u64) -> Weights {
    let (start, mut fitted) = (pairs(prior, count), prior.clone());
    if samples.is_empty() {
        return fitted;
    }
    let decay =
        |feature: usize, start: f32| REDUNDANCY / (prior_deviation(feature, start).powi(2) * samples.len() as f32);
    let decays: Vec<Pair> =
        start.iter().enumerate().map(|(feature, pair)| pair.map(|start| decay(feature, start))).collect();
    let (mut weights, mut gradient) = (start.clone(), vec![[0.0_f32; 2]; count]);
    let mut moments = vec![Moments::ZERO; count];
    for step in 0..steps {
        for draw in 0..BATCH as u64 {
            let sample = &samples[(splitmix64(step * BATCH as u64 + draw) % samples.len() as u64) as usize];
            let (score, slopes) = predict(sample, &weights);
            let residual = (expected_score(score) - sample.expected_score) / (SCALE * 100.0 * BATCH as f32);
            for (terms, slope) in sample.parts().into_iter().zip(slopes) {
                for &(feature, count) in terms {
                    let (pair, scale) = (&mut gradient[usize::from(feature)], residual * f32::from(count));
                    *pair = [pair[0] + scale * slope[0], pair[1] + scale * slope[1]];
                }
            }
        }
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32).powi(2);
        let step = Step::new(step as usize, rate, 0.995, 1e-9);
        for (feature, pair) in weights.iter_mut().enumerate() {
            let mut slopes = std::mem::take(&mut gradient[feature]);
            (0..2).for_each(|half| slopes[half] += decays[feature][half] * (pair[half] - start[feature][half]));
            moments[feature].descend(pair, &slopes, step, 0.0);
        }
    }
    for (feature, pair) in weights.into_iter().enumerate() {
        let [early, late] = pair.map(|weight| (weight.round() as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT));
        fitted[feature] = Tapered(early, late);
    }
    fitted
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::catalog::Catalog;
    use crate::computer::eval::{Cache, Evaluator};
    use crate::computer::train::games::SelfPlayGame;
    use crate::computer::train::sample::tests::random_opening;
    use crate::game::Game;

    #[test]
    fn it_finds_its_way_back_to_the_weights_that_gave_the_scores() {
        let rules = Catalog::built_in().rules("losalamos").unwrap();
        let evaluator = Arc::new(Evaluator::new(&rules));
        let sample = |seed: u64| {
            let game = (0..4).fold(Game::new(&rules), |game, part| random_opening(&game, 4 * seed + part));
            let score = evaluator.evaluate(game.position(), &mut Cache::new(1)) * game.turn().forward();
            let record = SelfPlayGame { positions: vec![(game.position().clone(), score)], half_points: 1 };
            let mut sample = Sample::all_of(&record, &evaluator, GENERAL_WEIGHTS).pop()?;
            sample.expected_score = expected_score(predict(&sample, &pairs(&evaluator.weights, GENERAL_WEIGHTS)).0);
            Some(sample)
        };
        let [seen, unseen] = [0..2500, 2500..2700].map(|seeds| seeds.filter_map(sample).collect::<Vec<_>>());
        let mut halved = evaluator.weights.clone();
        halved.iter_mut().for_each(|weight| *weight = Tapered(weight.0 / 2, weight.1 / 2));
        let fitted = fit(&seen, &halved, GENERAL_WEIGHTS, 300);
        let [before, after] = [&halved, &fitted].map(|weights| error(&unseen, weights, GENERAL_WEIGHTS));
        assert!(after < before / 4.0, "{before} {after}");
    }
}

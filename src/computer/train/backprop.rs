//! Fits a network to what the weighted features get wrong, by backpropagation (AdamW).

use std::sync::atomic::{AtomicBool, Ordering};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::adam::{Moments, Step};
use super::model::{Model, Row, add};
use super::sample::NetworkSample;
use super::symmetries::{Frequencies, Views};
use crate::computer::eval::inputs::Inputs;
use crate::computer::eval::network::{Parameters, WIDTH};
use crate::cpu::accelerated;
use crate::game::Rules;

const BATCH: usize = 1_024;
const EPOCHS: usize = 8;
/// The largest step size. It rises to this over `WARM_UP` steps, and decays to zero.
const LEARNING_RATE: f32 = 0.003;
const WARM_UP: f32 = 100.0;
/// Games differ in how much a network can learn from few positions, so one is fitted with each weight decay.
const DECAYS: [f32; 2] = [0.25, 1.5];
/// One game in this many is held out, to choose among the networks.
const HELD_OUT: usize = 16;
/// A network must leave at most this share of the error to be worth the time that it takes in a search.
const MOST_ERROR_LEFT: f32 = 0.95;

/// One row of weights that is being fitted.
#[derive(Clone)]
struct TrainableRow {
    weights: Row,
    moments: Moments<WIDTH>,
}

impl TrainableRow {
    fn new(weight: impl FnMut(usize) -> f32) -> TrainableRow {
        TrainableRow { weights: std::array::from_fn(weight), moments: Moments::ZERO }
    }

    #[inline(always)]
    fn descend(&mut self, gradient: &Row, step: Step, decay: f32) {
        self.moments.descend(&mut self.weights, gradient, step, decay);
    }
}

/// A network whose inputs are factorised while it is fitted. An input's row is the sum of its row in `prior`, a row of
/// its own, and the rows that it shares with its plane, rank and file. Those let a rare input learn from its neighbours.
struct Factorised<'a> {
    inputs: &'a Inputs,
    prior: &'a Model,
    own: Vec<TrainableRow>,
    shared: Vec<TrainableRow>,
    output: [TrainableRow; 2],
}

impl<'a> Factorised<'a> {
    /// `spread` is the largest initial weight. It is 0 if `prior` has been trained.
    fn new(inputs: &'a Inputs, prior: &'a Model, spread: f32, random: &mut Xoshiro256PlusPlus) -> Factorised<'a> {
        let start = if spread > 0.0 { 1.0 } else { 0.0 };
        // The biases begin above zero, so that every unit is active and can learn.
        let is_bias = |input| [input, inputs.of_other_side(input)].contains(&inputs.bias());
        let mut weight = |input| if is_bias(input) { 0.3 * start } else { spread * random.random_range(-1.0..1.0) };
        Factorised {
            inputs,
            prior,
            own: (0..inputs.len()).map(|input| TrainableRow::new(|_| weight(input))).collect(),
            shared: vec![TrainableRow::new(|_| 0.0); inputs.planes() * Factorised::shared_by_a_plane(inputs)],
            output: [0, 1].map(|place| TrainableRow::new(|unit| start * if unit % 2 == place { 0.1 } else { -0.1 })),
        }
    }

    fn shared_by_a_plane(inputs: &Inputs) -> usize {
        (1 + inputs.shape.ranks() + inputs.shape.files()) as usize
    }

    /// Returns the indices in `shared` for an input.
    #[inline(always)]
    fn shared_by(&self, input: usize) -> impl Iterator<Item = usize> + use<> {
        let (each, ranks) = (Factorised::shared_by_a_plane(self.inputs), self.inputs.shape.ranks());
        let square = self.inputs.square(input);
        square
            .into_iter()
            .flat_map(move |(plane, at)| [0, 1 + at.y(), 1 + ranks + at.x()].map(|at| plane * each + at as usize))
    }

    #[inline(always)]
    fn model(&self) -> Model {
        let mut model = self.prior.clone();
        for (input, row) in model.rows.iter_mut().enumerate() {
            add(row, &self.own[input].weights);
            for shared in self.shared_by(input) {
                add(row, &self.shared[shared].weights);
            }
        }
        for (row, fitted) in model.output.iter_mut().zip(&self.output) {
            add(row, &fitted.weights);
        }
        // A stored weight has one byte.
        for weights in [model.rows.as_flattened_mut(), model.output.as_flattened_mut()] {
            for weight in weights {
                *weight = weight.clamp(-1.0, 1.0);
            }
        }
        model
    }

    #[inline(always)]
    fn descend(&mut self, gradient: &Model, step: Step, decay: f32) {
        let mut of_shared = vec![[0.0; WIDTH]; self.shared.len()];
        for (input, row) in gradient.rows.iter().enumerate() {
            for shared in self.shared_by(input) {
                add(&mut of_shared[shared], row);
            }
            self.own[input].descend(row, step, if input < self.inputs.bias() { decay } else { decay / 10.0 });
        }
        // What many inputs share is fitted to many samples, so it needs less decay.
        for (fitted, row) in self.shared.iter_mut().zip(&of_shared).chain(self.output.iter_mut().zip(&gradient.output))
        {
            fitted.descend(row, step, decay / 10.0);
        }
    }

    #[inline(always)]
    fn fit(
        mut self,
        samples: &[&NetworkSample],
        views: &[Views],
        decay: f32,
        stop: &AtomicBool,
        random: &mut Xoshiro256PlusPlus,
    ) -> Model {
        let steps = EPOCHS * samples.len() / BATCH;
        for step in (0..steps).take_while(|_| !stop.load(Ordering::Relaxed)) {
            let (model, mut gradient) = (self.model(), Model::zero(self.inputs.len()));
            // Copying the batch first lets the processor wait for many samples' memory at once.
            let batch: Vec<NetworkSample> =
                samples.choose_iter(random).into_iter().flatten().take(BATCH).map(|&sample| sample.clone()).collect();
            for sample in &batch {
                model.backward(sample, &views[random.random_range(0..views.len())], &mut gradient);
            }
            let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / WARM_UP).min(1.0);
            self.descend(&gradient, Step::new(step, rate, 0.999, 1e-4), decay);
        }
        self.model()
    }
}

/// Fits a network to the samples of some games, starting from `prior`. Returns `None` if it does not improve on that.
pub(super) fn fit_network(
    rules: &Rules,
    games: &[Vec<NetworkSample>],
    prior: Option<&Parameters>,
    stop: &AtomicBool,
) -> Option<Parameters> {
    let part = |is_held| -> Vec<&NetworkSample> {
        games
            .iter()
            .enumerate()
            .filter(|game| game.0.is_multiple_of(HELD_OUT) == is_held)
            .flat_map(|game| game.1)
            .collect()
    };
    let (samples, held_out, inputs) = (part(false), part(true), Inputs::new(rules));
    if samples.len() < BATCH {
        return None;
    }
    let frequencies = Frequencies::new(&inputs, &samples);
    let view = prior.map_or_else(|| frequencies.black_view(), |prior| prior.view);
    let views = frequencies.views(rules, view);
    let (start, spread, most_left) = match prior {
        Some(prior) => (Model::of(prior), 0.0, 1.0),
        None => (Model::zero(inputs.len()), 0.2 * (samples.len() as f32 / frequencies.total()).sqrt(), MOST_ERROR_LEFT),
    };
    let fitted = DECAYS.par_iter().map(|&decay| {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        let network = Factorised::new(&inputs, &start, spread, random);
        let model = accelerated(
            #[inline(always)]
            || network.fit(&samples, &views, decay, stop, random),
        );
        (model.error(&held_out, &views[0]), model)
    });
    let fitted: Vec<_> = fitted.collect();
    let (error, model) = fitted.into_iter().min_by(|one, other| one.0.total_cmp(&other.0))?;
    (error < most_left * start.error(&held_out, &views[0])).then(|| model.quantised(view))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use crate::computer::eval::{Cache, Evaluator};
    use crate::computer::train::sample::expected_score;
    use crate::computer::train::sample::tests::{random_position, random_samples};
    use crate::game::{Position, splitmix64};
    use crate::grid::Square;

    #[test]
    fn the_search_sees_what_the_network_learned_and_nothing_is_learned_from_noise() {
        let rules = Catalog::built_in().rules("tictactoe").unwrap();
        let (evaluator, centre) = (Evaluator::new(&rules), Square::at(1, 1));
        let gain = |position: &Position| match position.board().piece_at(centre) {
            Some(piece) => 120 * piece.side().forward() * position.turn().forward(),
            None => 0,
        };
        let games = |error: &dyn Fn(u64) -> i32| -> Vec<Vec<NetworkSample>> {
            let game = |(sample, seed): (NetworkSample, u64)| {
                vec![NetworkSample { score: 0.0, expected_score: expected_score(error(seed) as f32), ..sample }; 8]
            };
            random_samples(&rules, 0..4_000).into_iter().zip(0..).map(game).collect()
        };
        let noise = games(&|seed| (splitmix64(!seed) % 200) as i32 - 100);
        let stop = &AtomicBool::new(false);
        assert_eq!(fit_network(&rules, &noise, None, stop), None);
        let fitted = fit_network(&rules, &games(&|seed| gain(&random_position(&rules, seed))), None, stop);
        let (learned, cache) = (Evaluator::new(&rules).with_network(fitted), &mut Cache::new(1));
        for position in (4_000..4_050).map(|seed| random_position(&rules, seed)) {
            let seen = learned.evaluate(&position, cache) - evaluator.evaluate(&position, &mut Cache::new(1));
            assert!((seen - gain(&position)).abs() < 30, "{seen} in {}", position.fen());
        }
    }
}

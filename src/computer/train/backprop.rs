//! Fits a network to what the weighted features get wrong, by backpropagation (AdamW).

use std::sync::atomic::{AtomicBool, Ordering};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::sample::{NetworkSample, SCALE, expected_score};
use super::symmetries::{Frequencies, Views};
use crate::computer::eval::inputs::Inputs;
use crate::computer::eval::network::{ONE, OUTPUT_STEP, Parameters, WIDTH};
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
/// The centipawns that an output of 1 stands for.
const OUTPUT_UNIT: f32 = (OUTPUT_STEP * ONE as i32) as f32;

type Row = [f32; WIDTH];

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for (sum, part) in sums.iter_mut().zip(row) {
        *sum += part;
    }
}

/// A network in floating point, or the gradient of one.
#[derive(Clone)]
struct Model {
    rows: Vec<Row>,
    output: [Row; 2],
}

impl Model {
    fn zero(inputs: usize) -> Model {
        Model { rows: vec![[0.0; WIDTH]; inputs], output: [[0.0; WIDTH]; 2] }
    }

    fn of(parameters: &Parameters) -> Model {
        let real = |row: &[i8; WIDTH]| row.map(|weight| f32::from(weight) / f32::from(ONE));
        Model { rows: parameters.rows.iter().map(real).collect(), output: parameters.output.each_ref().map(real) }
    }

    /// Returns the hidden units of the side to move and of the other, and the former's expected score.
    #[inline(always)]
    fn forward(&self, sample: &NetworkSample, views: &Views) -> ([Row; 2], f32) {
        let (mut hidden, mut terms) = ([[0.0; WIDTH]; 2], [0.0; WIDTH]);
        for (place, side) in [sample.turn, !sample.turn].into_iter().enumerate() {
            let mut sums = [0.0; WIDTH];
            for &input in &sample.inputs {
                add(&mut sums, &self.rows[usize::from(views[side.index()][usize::from(input)])]);
            }
            for unit in 0..WIDTH {
                hidden[place][unit] = sums[unit].clamp(0.0, 1.0);
                terms[unit] += hidden[place][unit].powi(2) * self.output[place][unit];
            }
        }
        (hidden, expected_score(sample.score + sample.share * OUTPUT_UNIT * terms.iter().sum::<f32>()))
    }

    /// Adds the gradient of one sample's cross-entropy to `gradient`.
    #[inline(always)]
    fn backward(&self, sample: &NetworkSample, views: &Views, gradient: &mut Model) {
        let (hidden, predicted) = self.forward(sample, views);
        let residual = (predicted - sample.expected_score) * sample.share * OUTPUT_UNIT / SCALE;
        for (place, side) in [sample.turn, !sample.turn].into_iter().enumerate() {
            let mut slopes = [0.0; WIDTH];
            for (unit, &active) in hidden[place].iter().enumerate() {
                gradient.output[place][unit] += residual * active * active;
                slopes[unit] = if active < 1.0 { residual * 2.0 * active * self.output[place][unit] } else { 0.0 };
            }
            for &input in &sample.inputs {
                add(&mut gradient.rows[usize::from(views[side.index()][usize::from(input)])], &slopes);
            }
        }
    }

    fn error(&self, samples: &[&NetworkSample], views: &Views) -> f32 {
        samples.iter().map(|sample| (self.forward(sample, views).1 - sample.expected_score).powi(2)).sum()
    }
}

/// One row of weights, with Adam's running means of its gradient and of that gradient's square.
#[derive(Clone)]
struct Learner {
    weights: Row,
    means: Row,
    squares: Row,
}

#[derive(Clone, Copy)]
struct Step {
    rate: f32,
    bias_correction: f32,
}

impl Learner {
    fn new(weight: impl FnMut(usize) -> f32) -> Learner {
        Learner { weights: std::array::from_fn(weight), means: [0.0; WIDTH], squares: [0.0; WIDTH] }
    }

    #[inline(always)]
    fn descend(&mut self, gradient: &Row, Step { rate, bias_correction }: Step, decay: f32) {
        for (unit, slope) in gradient.iter().enumerate() {
            // The tiny term keeps an unused row from fading into subnormal numbers, which are slow.
            let slope = slope + 1e-15;
            self.means[unit] = 0.9 * self.means[unit] + 0.1 * slope;
            self.squares[unit] = 0.999 * self.squares[unit] + 0.001 * slope * slope;
            let change = self.means[unit] / ((self.squares[unit] * bias_correction).sqrt() + 1e-4);
            self.weights[unit] -= rate * (change + decay * self.weights[unit]);
        }
    }
}

/// One run of gradient descent. An input's row is the sum of its row in `prior`, its own learner, and the learners that
/// it shares with its plane, rank and file. The shared ones let a rare input learn from its neighbours.
struct Descent<'a> {
    inputs: &'a Inputs,
    prior: &'a Model,
    own: Vec<Learner>,
    shared: Vec<Learner>,
    output: [Learner; 2],
}

impl<'a> Descent<'a> {
    /// `spread` is the largest initial weight. It is 0 if `prior` has been trained.
    fn new(inputs: &'a Inputs, prior: &'a Model, spread: f32, random: &mut Xoshiro256PlusPlus) -> Descent<'a> {
        let start = if spread > 0.0 { 1.0 } else { 0.0 };
        // The biases begin above zero, so that every unit is active and can learn.
        let is_bias = |input| [input, inputs.of_other_side(input)].contains(&inputs.bias());
        let mut weight = |input| if is_bias(input) { 0.3 * start } else { spread * random.random_range(-1.0..1.0) };
        Descent {
            inputs,
            prior,
            own: (0..inputs.len()).map(|input| Learner::new(|_| weight(input))).collect(),
            shared: vec![Learner::new(|_| 0.0); inputs.planes() * Descent::shared_by_a_plane(inputs)],
            output: [0, 1].map(|place| Learner::new(|unit| start * if unit % 2 == place { 0.1 } else { -0.1 })),
        }
    }

    fn shared_by_a_plane(inputs: &Inputs) -> usize {
        (1 + inputs.shape.ranks() + inputs.shape.files()) as usize
    }

    /// Returns the indices in `shared` for an input.
    #[inline(always)]
    fn shared_by(&self, input: usize) -> impl Iterator<Item = usize> + use<> {
        let (each, ranks) = (Descent::shared_by_a_plane(self.inputs), self.inputs.shape.ranks());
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
        for (row, learner) in model.output.iter_mut().zip(&self.output) {
            add(row, &learner.weights);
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
        for (learner, row) in self.shared.iter_mut().zip(&of_shared).chain(self.output.iter_mut().zip(&gradient.output))
        {
            learner.descend(row, step, decay / 10.0);
        }
    }

    #[inline(always)]
    fn run(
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
            let bias_correction = 1.0 / (1.0 - 0.999_f32.powi(step as i32 + 1));
            self.descend(&gradient, Step { rate, bias_correction }, decay);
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
        let descent = Descent::new(&inputs, &start, spread, random);
        let model = accelerated(
            #[inline(always)]
            || descent.run(&samples, &views, decay, stop, random),
        );
        (model.error(&held_out, &views[0]), model)
    });
    let fitted: Vec<_> = fitted.collect();
    let (error, model) = fitted.into_iter().min_by(|one, other| one.0.total_cmp(&other.0))?;
    let quantised = |row: &Row| row.map(|weight| (weight * f32::from(ONE)).round() as i8);
    (error < most_left * start.error(&held_out, &views[0])).then(|| Parameters {
        view,
        output: model.output.each_ref().map(quantised),
        rows: model.rows.iter().map(quantised).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use crate::computer::eval::{Cache, Evaluator};
    use crate::computer::train::sample::tests::{random_position, random_samples};
    use crate::game::{Position, splitmix64};
    use crate::grid::Square;

    #[test]
    fn the_search_sees_what_the_network_learned_and_nothing_is_learned_from_noise() {
        let rules = Catalog::built_in().rules("tictactoe").unwrap();
        let (evaluator, centre) = (Evaluator::new(&rules), Square::at(1, 1));
        let gain = |position: &Position| match position.board().piece_at(centre) {
            Some(piece) => {
                if piece.side() == position.turn() {
                    120
                } else {
                    -120
                }
            }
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

//! A network in floating point, with its forward and backward passes.

use super::sample::{NetworkSample, SCALE, expected_score};
use super::symmetries::Views;
use crate::computer::eval::network::{ONE, OUTPUT_STEP, Parameters, WIDTH};
use crate::computer::eval::symmetry::Symmetry;

/// The centipawns that an output of 1 stands for.
const OUTPUT_UNIT: f32 = (OUTPUT_STEP * ONE as i32) as f32;

pub(super) type Row = [f32; WIDTH];

#[inline(always)]
pub(super) fn add(sums: &mut Row, row: &Row) {
    for (sum, part) in sums.iter_mut().zip(row) {
        *sum += part;
    }
}

/// A network in floating point, or the gradient of one.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) rows: Vec<Row>,
    pub(super) output: [Row; 2],
}

impl Model {
    pub(super) fn zero(inputs: usize) -> Model {
        Model { rows: vec![[0.0; WIDTH]; inputs], output: [[0.0; WIDTH]; 2] }
    }

    pub(super) fn of(parameters: &Parameters) -> Model {
        let real = |row: &[i8; WIDTH]| row.map(|weight| f32::from(weight) / f32::from(ONE));
        Model { rows: parameters.rows.iter().map(real).collect(), output: parameters.output.each_ref().map(real) }
    }

    pub(super) fn quantised(&self, view: Symmetry) -> Parameters {
        let bytes = |row: &Row| row.map(|weight| (weight * f32::from(ONE)).round() as i8);
        Parameters { view, output: self.output.each_ref().map(bytes), rows: self.rows.iter().map(bytes).collect() }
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
    pub(super) fn backward(&self, sample: &NetworkSample, views: &Views, gradient: &mut Model) {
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

    pub(super) fn error(&self, samples: &[&NetworkSample], views: &Views) -> f32 {
        samples.iter().map(|sample| (self.forward(sample, views).1 - sample.expected_score).powi(2)).sum()
    }
}

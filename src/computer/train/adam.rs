//! Adam, the kind of gradient descent that fits both the weights and a network.

/// The settings of one step.
#[derive(Clone, Copy)]
pub(super) struct Step {
    rate: f32,
    epsilon: f32,
    /// The share of the running mean of squares that one step keeps.
    beta: f32,
    bias_correction: f32,
}

impl Step {
    /// Returns step `number`, counting from 0.
    pub(super) fn new(number: usize, rate: f32, beta: f32, epsilon: f32) -> Step {
        Step { rate, epsilon, beta, bias_correction: 1.0 / (1.0 - beta.powi(number as i32 + 1)) }
    }
}

/// The running means of some weights' gradient, and of that gradient's square.
#[derive(Clone)]
pub(super) struct Moments<const N: usize> {
    means: [f32; N],
    squares: [f32; N],
}

impl<const N: usize> Moments<N> {
    pub(super) const ZERO: Self = Moments { means: [0.0; N], squares: [0.0; N] };

    /// Moves `weights` against `gradient`, and shrinks them by the weight `decay`, as in AdamW.
    #[inline(always)]
    pub(super) fn descend(&mut self, weights: &mut [f32; N], gradient: &[f32; N], step: Step, decay: f32) {
        for (index, slope) in gradient.iter().enumerate() {
            // The tiny term keeps an unused weight's moments from fading into subnormal numbers, which are slow.
            let slope = slope + 1e-15;
            self.means[index] = 0.9 * self.means[index] + 0.1 * slope;
            self.squares[index] = step.beta * self.squares[index] + (1.0 - step.beta) * slope * slope;
            let change = self.means[index] / ((self.squares[index] * step.bias_correction).sqrt() + step.epsilon);
            weights[index] -= step.rate * (change + decay * weights[index]);
        }
    }
}

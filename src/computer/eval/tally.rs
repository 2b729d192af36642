//! Where features are counted: into a sum for the search, or into notes for training.

use super::weights::Weights;
use crate::computer::score::Phased;

/// A sum of dangers beyond this costs no more.
pub(crate) const GRAVEST: i32 = 1_000;
/// Early, a danger costs its square over the first of these. Late, it costs itself over the second.
pub(crate) const DANGER_DIVISORS: Phased = Phased(640, 8);

/// One side's features.
pub(super) trait Tally {
    /// Whether a sum that was worked out before is of no use to it.
    const NEEDS_PARTS: bool;

    fn add(&mut self, feature: usize, count: i32);
    /// Counts a danger to this side's royal.
    fn endanger(&mut self, feature: usize, count: i32);
    /// Adds the `sum` of `parts`.
    fn add_ready<'a>(&mut self, sum: Phased, parts: impl FnOnce() -> &'a Notes);
    fn add_sum(&mut self, sum: Sum);

    #[inline(always)]
    fn add_if(&mut self, feature: usize, holds: bool) {
        self.add(feature, holds.into());
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub(super) score: Phased,
    pub(super) danger: Phased,
}

impl Sum {
    #[inline(always)]
    pub(super) fn total(self) -> Phased {
        let (early, late) = (self.danger.0.clamp(0, GRAVEST), self.danger.1.clamp(0, GRAVEST));
        self.score - Phased(early * early / DANGER_DIVISORS.0, late / DANGER_DIVISORS.1)
    }
}

pub(super) struct Weighing<'a> {
    pub(super) weights: &'a Weights,
    pub(super) sum: Sum,
}

impl<'a> Weighing<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a Weights) -> Self {
        Weighing { weights, sum: Sum::default() }
    }
}

impl Tally for Weighing<'_> {
    const NEEDS_PARTS: bool = false;

    #[inline(always)]
    fn add(&mut self, feature: usize, count: i32) {
        self.sum.score += self.weights[feature] * count;
    }

    #[inline(always)]
    fn endanger(&mut self, feature: usize, count: i32) {
        self.sum.danger += self.weights[feature] * count;
    }

    #[inline(always)]
    fn add_ready<'a>(&mut self, sum: Phased, _: impl FnOnce() -> &'a Notes) {
        self.sum.score += sum;
    }

    #[inline(always)]
    fn add_sum(&mut self, sum: Sum) {
        self.sum.score += sum.score;
        self.sum.danger += sum.danger;
    }
}

/// Features, each with its count in hundredths.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub(crate) score: Vec<(usize, i32)>,
    pub(crate) danger: Vec<(usize, i32)>,
}

impl Notes {
    #[inline(never)]
    pub(super) fn add_share(&mut self, feature: usize, hundredths: i32) {
        self.score.extend((hundredths != 0).then_some((feature, hundredths)));
    }

    pub(super) fn sum(&self, weights: &Weights) -> Phased {
        let sum = self.score.iter().fold(Phased::default(), |sum, &(feature, count)| sum + weights[feature] * count);
        Phased((sum.0 + 50).div_euclid(100), (sum.1 + 50).div_euclid(100))
    }
}

impl Tally for Notes {
    const NEEDS_PARTS: bool = true;

    #[inline(never)]
    fn add(&mut self, feature: usize, count: i32) {
        self.add_share(feature, 100 * count);
    }

    #[inline(never)]
    fn endanger(&mut self, feature: usize, count: i32) {
        self.danger.extend((count != 0).then_some((feature, 100 * count)));
    }

    fn add_ready<'a>(&mut self, _: Phased, parts: impl FnOnce() -> &'a Notes) {
        self.score.extend(&parts().score);
    }

    fn add_sum(&mut self, _: Sum) {}
}

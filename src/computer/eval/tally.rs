//! Accumulates features: into a weighted sum for the search, or into a trace for training.

use super::weights::{COUNT, Weights};
use crate::computer::score::Tapered;

pub(crate) const MAX_DANGER: i32 = 1_000;
/// These divide the square of the danger in the middlegame, and the danger itself in the endgame.
pub(crate) const DANGER_DIVISORS: Tapered = Tapered(640, 8);

/// Both parts of a [`Tapered`] in one number, so that one instruction adds or multiplies them.
#[derive(Clone, Copy, Default)]
pub(super) struct Packed(i64);

impl Packed {
    pub(super) fn new(Tapered(early, late): Tapered) -> Packed {
        Packed((i64::from(late) << 32) + i64::from(early))
    }

    #[inline(always)]
    pub(super) fn unpacked(self) -> Tapered {
        Tapered(self.0 as i32, (self.0.wrapping_add(1 << 31) >> 32) as i32)
    }

    #[inline(always)]
    fn add(&mut self, weight: Packed, count: i32) {
        self.0 = self.0.wrapping_add(weight.0.wrapping_mul(count.into()));
    }
}

pub(super) type PackedWeights = [Packed; COUNT];

/// Accumulates one side's features.
pub(super) trait Tally: Sized {
    /// Whether it records each feature, and so cannot use a cached sum.
    const IS_TRACE: bool;

    fn add(&mut self, feature: usize, count: i32);
    /// Counts a danger to this side's royal.
    fn add_danger(&mut self, feature: usize, count: i32);
    /// Adds the `sum` of `parts`.
    fn add_precomputed<'a>(&mut self, sum: Packed, parts: impl FnOnce() -> &'a Trace);
    fn add_sum(&mut self, sum: Sum);
    /// Returns an empty tally. Counting into that and merging it afterwards keeps the sum in a register.
    fn empty(&self) -> Self;
    fn merge(&mut self, other: Self);

    #[inline(always)]
    fn add_if(&mut self, feature: usize, holds: bool) {
        self.add(feature, holds.into());
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub(super) score: Packed,
    danger: Packed,
}

impl Sum {
    #[inline(always)]
    pub(super) fn total(self) -> Tapered {
        let Tapered(early, late) = self.danger.unpacked();
        let (early, late) = (early.clamp(0, MAX_DANGER), late.clamp(0, MAX_DANGER));
        self.score.unpacked() - Tapered(early * early / DANGER_DIVISORS.0, late / DANGER_DIVISORS.1)
    }
}

pub(super) struct WeightedSum<'a> {
    weights: &'a PackedWeights,
    pub(super) sum: Sum,
}

impl<'a> WeightedSum<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a PackedWeights) -> Self {
        WeightedSum { weights, sum: Sum::default() }
    }
}

impl Tally for WeightedSum<'_> {
    const IS_TRACE: bool = false;

    #[inline(always)]
    fn add(&mut self, feature: usize, count: i32) {
        self.sum.score.add(self.weights[feature % COUNT], count);
    }

    #[inline(always)]
    fn add_danger(&mut self, feature: usize, count: i32) {
        self.sum.danger.add(self.weights[feature % COUNT], count);
    }

    #[inline(always)]
    fn add_precomputed<'a>(&mut self, sum: Packed, _: impl FnOnce() -> &'a Trace) {
        self.sum.score.add(sum, 1);
    }

    #[inline(always)]
    fn add_sum(&mut self, sum: Sum) {
        self.sum.score.add(sum.score, 1);
        self.sum.danger.add(sum.danger, 1);
    }

    #[inline(always)]
    fn empty(&self) -> Self {
        WeightedSum::new(self.weights)
    }

    #[inline(always)]
    fn merge(&mut self, other: Self) {
        self.add_sum(other.sum);
    }
}

/// Features, each with its count in hundredths.
#[derive(Clone, Default)]
pub(crate) struct Trace {
    pub(crate) score: Vec<(usize, i32)>,
    pub(crate) danger: Vec<(usize, i32)>,
}

impl Trace {
    pub(super) fn add_share(&mut self, feature: usize, hundredths: i32) {
        self.score.extend((hundredths != 0).then_some((feature, hundredths)));
    }

    pub(super) fn sum(&self, weights: &Weights) -> Tapered {
        let sum = self.score.iter().fold(Tapered::default(), |sum, &(feature, count)| sum + weights[feature] * count);
        Tapered((sum.0 + 50).div_euclid(100), (sum.1 + 50).div_euclid(100))
    }
}

impl Tally for Trace {
    const IS_TRACE: bool = true;

    fn add(&mut self, feature: usize, count: i32) {
        self.add_share(feature, 100 * count);
    }

    fn add_danger(&mut self, feature: usize, count: i32) {
        self.danger.extend((count != 0).then_some((feature, 100 * count)));
    }

    fn add_precomputed<'a>(&mut self, _: Packed, parts: impl FnOnce() -> &'a Trace) {
        self.score.extend(&parts().score);
    }

    fn add_sum(&mut self, _: Sum) {}

    fn empty(&self) -> Self {
        Trace::default()
    }

    fn merge(&mut self, other: Self) {
        self.score.extend(other.score);
        self.danger.extend(other.danger);
    }
}

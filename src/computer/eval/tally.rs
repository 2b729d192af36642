//! Where features are counted: into a sum for the search, or into notes for training.

use super::weights::{COUNT, Weights};
use crate::computer::score::Phased;

/// A sum of dangers beyond this costs no more.
pub(crate) const GRAVEST: i32 = 1_000;
/// Early, a danger costs its square over the first of these. Late, it costs itself over the second.
pub(crate) const DANGER_DIVISORS: Phased = Phased(640, 8);

/// Both parts of a [`Phased`] in one number, so that one instruction adds or multiplies them.
#[derive(Clone, Copy, Default)]
pub(super) struct Packed(i64);

impl Packed {
    pub(super) fn new(Phased(early, late): Phased) -> Packed {
        Packed((i64::from(late) << 32) + i64::from(early))
    }

    #[inline(always)]
    pub(super) fn unpacked(self) -> Phased {
        Phased(self.0 as i32, (self.0.wrapping_add(1 << 31) >> 32) as i32)
    }

    #[inline(always)]
    fn add(&mut self, weight: Packed, count: i32) {
        self.0 = self.0.wrapping_add(weight.0.wrapping_mul(count.into()));
    }
}

pub(super) type PackedWeights = [Packed; COUNT];

pub(super) fn packed(weights: &Weights) -> Box<PackedWeights> {
    let mut all = Box::new([Packed::default(); COUNT]);
    all.iter_mut().enumerate().for_each(|(feature, place)| *place = Packed::new(weights[feature]));
    all
}

/// One side's features.
pub(super) trait Tally: Sized {
    /// Whether a sum that was worked out before is of no use to it.
    const NEEDS_PARTS: bool;

    fn add(&mut self, feature: usize, count: i32);
    /// Counts a danger to this side's royal.
    fn endanger(&mut self, feature: usize, count: i32);
    /// Adds the `sum` of `parts`.
    fn add_ready<'a>(&mut self, sum: Packed, parts: impl FnOnce() -> &'a Notes);
    fn add_sum(&mut self, sum: Sum);
    /// An empty one. Counting into that and then absorbing it lets a sum stay in a register.
    fn fresh(&self) -> Self;
    fn absorb(&mut self, other: Self);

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
    pub(super) fn total(self) -> Phased {
        let Phased(early, late) = self.danger.unpacked();
        let (early, late) = (early.clamp(0, GRAVEST), late.clamp(0, GRAVEST));
        self.score.unpacked() - Phased(early * early / DANGER_DIVISORS.0, late / DANGER_DIVISORS.1)
    }
}

pub(super) struct Weighing<'a> {
    weights: &'a PackedWeights,
    pub(super) sum: Sum,
}

impl<'a> Weighing<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a PackedWeights) -> Self {
        Weighing { weights, sum: Sum::default() }
    }
}

impl Tally for Weighing<'_> {
    const NEEDS_PARTS: bool = false;

    #[inline(always)]
    fn add(&mut self, feature: usize, count: i32) {
        self.sum.score.add(self.weights[feature % COUNT], count);
    }

    #[inline(always)]
    fn endanger(&mut self, feature: usize, count: i32) {
        self.sum.danger.add(self.weights[feature % COUNT], count);
    }

    #[inline(always)]
    fn add_ready<'a>(&mut self, sum: Packed, _: impl FnOnce() -> &'a Notes) {
        self.sum.score.add(sum, 1);
    }

    #[inline(always)]
    fn add_sum(&mut self, sum: Sum) {
        self.sum.score.add(sum.score, 1);
        self.sum.danger.add(sum.danger, 1);
    }

    #[inline(always)]
    fn fresh(&self) -> Self {
        Weighing::new(self.weights)
    }

    #[inline(always)]
    fn absorb(&mut self, other: Self) {
        self.add_sum(other.sum);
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

    #[inline(never)]
    fn add_ready<'a>(&mut self, _: Packed, parts: impl FnOnce() -> &'a Notes) {
        self.score.extend(&parts().score);
    }

    fn add_sum(&mut self, _: Sum) {}

    fn fresh(&self) -> Self {
        Notes::default()
    }

    #[inline(never)]
    fn absorb(&mut self, other: Self) {
        self.score.extend(other.score);
        self.danger.extend(other.danger);
    }
}

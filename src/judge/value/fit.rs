//! Fits a value to the results of handicap games.
//!
//! A side's score is modelled as a logistic curve in its material lead. The curve's slope is unknown too, so each value
//! is judged at its best slope (profile likelihood).

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::computer::Results;
use crate::piece::LARGEST_VALUE;

/// Half of the square of 1.96: how far the log-likelihood falls to the ends of a 95% interval.
const LIKELIHOOD_DROP: f64 = 1.92;
/// The resolution of the fit, in centipawns.
const STEP: usize = 5;
/// How far the truth is expected to be from a derived value, in centipawns.
const PRIOR_DEVIATION: f64 = 200.0;
/// The largest slope, in log-odds per pawn. It keeps the fit finite when the results are perfectly separated.
const MAX_SLOPE: f64 = 4.0;

/// The share by which material that is removed from a start may be worth more or less than its known value.
const PRICE_ERROR: f64 = 0.2;

/// A value and its 95% interval, in centipawns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) low: i32,
    pub(crate) value: i32,
    pub(crate) high: i32,
    /// Whether both ends come from the games, and neither from the limit on values.
    pub(crate) is_bounded: bool,
}

impl Interval {
    /// Adds to the margins of chance the error of the material that paid for the difference from `anchor`.
    pub(super) fn widened_from(self, anchor: i32) -> Interval {
        let error = PRICE_ERROR * f64::from(self.value - anchor);
        let margin = |chance: i32| (f64::from(chance).hypot(error) / STEP as f64).round() as i32 * STEP as i32;
        let low = (self.value - margin(self.value - self.low)).max(-LARGEST_VALUE);
        Interval { low, high: (self.value + margin(self.high - self.value)).min(LARGEST_VALUE), ..self }
    }
}

/// The tested side's results, keyed by its extra copies of the kind and the material that it gave for them.
#[derive(Default)]
pub(super) struct Observations(pub(super) BTreeMap<(i32, i32), Results>);

impl Observations {
    /// Each handicap's lead in pawns, if the kind is worth `value`.
    fn leads(&self, value: i32) -> impl Iterator<Item = (f64, &Results)> {
        self.0.iter().map(move |(&(copies, price), results)| (f64::from(copies * value - price) / 100.0, results))
    }

    /// The logarithm of how likely the results are if the kind is worth `value`. A draw is half a win and half
    /// a loss, which overstates chance, and so errs toward a wide interval.
    fn log_likelihood(&self, value: i32) -> f64 {
        let chance = |slope: f64, lead: f64| (1.0 / (1.0 + (-slope * lead).exp())).clamp(1e-12, 1.0 - 1e-12);
        let (mut low, mut high) = (0.0, MAX_SLOPE);
        for _ in 0..20 {
            let slope = f64::midpoint(low, high);
            let gradient = |(lead, results): (f64, &Results)| {
                lead * (results.points() - results.games() as f64 * chance(slope, lead))
            };
            *(if self.leads(value).map(gradient).sum::<f64>() > 0.0 { &mut low } else { &mut high }) = slope;
        }
        let term = |(lead, results): (f64, &Results)| {
            let (chance, points) = (chance(low, lead), results.points());
            points * chance.ln() + (results.games() as f64 - points) * (1.0 - chance).ln()
        };
        self.leads(value).map(term).sum()
    }

    fn curve(&self) -> Vec<(i32, f64)> {
        (-LARGEST_VALUE..=LARGEST_VALUE).step_by(STEP).map(|value| (value, self.log_likelihood(value))).collect()
    }

    /// Returns the likeliest value under a normal prior around `derived`, so that a few games cannot mislead.
    pub(super) fn posterior_mode(&self, derived: i32) -> i32 {
        let penalty = |value: i32| (f64::from(value - derived) / PRIOR_DEVIATION).powi(2) / 2.0;
        peak(self.curve().into_iter().map(|(value, log_likelihood)| (value, log_likelihood - penalty(value)))).0
    }

    /// If the games do not bound the value, the likeliest one may be absurd, so the posterior mode is used.
    pub(super) fn interval(&self, derived: i32) -> Interval {
        let curve = self.curve();
        let (best, log_likelihood) = peak(curve.iter().copied());
        let plausible = curve.iter().filter(|point| point.1 >= log_likelihood - LIKELIHOOD_DROP).map(|point| point.0);
        let (low, high) = plausible.minmax().into_option().unwrap_or((best, best));
        let (low, high) = ((low - STEP as i32).max(-LARGEST_VALUE), (high + STEP as i32).min(LARGEST_VALUE));
        let is_bounded = -LARGEST_VALUE < low && high < LARGEST_VALUE;
        let value = if is_bounded { best } else { self.posterior_mode(derived).clamp(low, high) };
        Interval { low, value, high, is_bounded }
    }
}

fn peak(curve: impl Iterator<Item = (i32, f64)>) -> (i32, f64) {
    curve.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn simulated(value: i32, games: usize, random: &mut Xoshiro256PlusPlus) -> Observations {
        let mut observations = Observations::default();
        for price in [300, 400, 500, 600, 700].into_iter().cycle().take(games) {
            let is_lost = !random.random_bool(1.0 / (1.0 + (-0.5 * f64::from(value - price) / 100.0).exp()));
            observations.0.entry((1, price)).or_default().wins[usize::from(is_lost)] += 1;
        }
        observations
    }

    #[test]
    fn the_interval_holds_the_true_value_about_nineteen_times_in_twenty() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let intervals: Vec<_> = (0..100).map(|_| simulated(540, 1000, random).interval(0)).collect();
        let hits = intervals.iter().filter(|each| (each.low..=each.high).contains(&540)).count();
        assert!(hits >= 90 && intervals.iter().all(|each| each.high - each.low < 100), "{hits}");
    }

    #[test]
    fn an_interval_widens_with_the_distance_from_its_anchor() {
        let interval = Interval { low: 970, value: 1000, high: 1030, is_bounded: true };
        let ends = |anchor| Some(interval.widened_from(anchor)).map(|wider| (wider.low, wider.high));
        assert_eq!([ends(1000), ends(800)], [Some((970, 1030)), Some((950, 1050))]);
    }

    #[test]
    fn a_few_games_bound_nothing_and_hardly_move_the_belief() {
        let observations = simulated(540, 2, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        assert!(!observations.interval(500).is_bounded);
        assert!((observations.posterior_mode(500) - 500).abs() < 250);
    }
}

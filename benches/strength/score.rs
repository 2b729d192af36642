//! The results of a match, and what they show. A pair of games from one opening is one trial.

use std::fmt;
use std::iter::Sum;

/// The log-likelihood ratio at which a sequential test is wrong once in twenty times, either way: ln 19.
const CONVINCING: f64 = 2.944;

#[derive(Clone, Copy, Default)]
pub struct Score {
    /// By the first player's half-points.
    games: [u64; 3],
    pairs: [u64; 5],
}

#[derive(PartialEq, Eq)]
pub enum Verdict {
    Gain,
    NoGain,
    Open,
}

impl Verdict {
    pub fn in_words(&self, gain: f64) -> String {
        match self {
            Verdict::Gain => format!("keep it: a gain of {gain} Elo is likelier than none"),
            Verdict::NoGain => format!("drop it: no gain is likelier than one of {gain} Elo"),
            Verdict::Open => "not yet shown either way".to_owned(),
        }
    }
}

impl Score {
    pub fn add(&mut self, half_points: [usize; 2]) {
        half_points.iter().for_each(|&points| self.games[points] += 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// The mean share of the points, and the variance of that mean.
    fn share(&self) -> (f64, f64) {
        let count = self.pairs.iter().sum::<u64>().max(1) as f64;
        let weighted =
            |power: i32| (0..5).map(|k| self.pairs[k] as f64 * (k as f64 / 4.0).powi(power)).sum::<f64>() / count;
        let mean = weighted(1);
        // One imagined pair at each extreme keeps a few equal results from seeming certain.
        let spread = (count * (weighted(2) - mean * mean) + 0.5) / (count + 2.0);
        (mean, spread / count)
    }

    pub fn elo(&self) -> f64 {
        let share = self.share().0.clamp(0.01, 0.99);
        400.0 * (share / (1.0 - share)).log10()
    }

    /// Wald's log-likelihood ratio of a `gain` in Elo against none, in its normal approximation.
    pub fn evidence(&self, gain: f64) -> f64 {
        let ((mean, variance), hoped) = (self.share(), 1.0 / (1.0 + 10_f64.powf(-gain / 400.0)));
        (hoped - 0.5) * (2.0 * mean - 0.5 - hoped) / (2.0 * variance)
    }

    pub fn verdict(&self, gain: f64) -> Verdict {
        match self.evidence(gain) {
            CONVINCING.. => Verdict::Gain,
            evidence if evidence <= -CONVINCING => Verdict::NoGain,
            _ => Verdict::Open,
        }
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        scores.fold(Score::default(), |all, one| Score {
            games: std::array::from_fn(|k| all.games[k] + one.games[k]),
            pairs: std::array::from_fn(|k| all.pairs[k] + one.pairs[k]),
        })
    }
}

/// With the 95% interval.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([losses, draws, wins], (mean, variance)) = (self.games, self.share());
        write!(f, "+{wins} ={draws} -{losses} | {:.1}% ± {:.1}", 100.0 * mean, 196.0 * variance.sqrt())
    }
}

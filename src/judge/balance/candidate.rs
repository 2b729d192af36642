//! One version of a game, and what is known of it.

use crate::computer::{Results, Tally};
use crate::game::Game;
use crate::judge::idle::Army;
use crate::judge::statistics::Estimate;
use crate::solver::Proof;

/// How far from even a fair game's score may be.
const TOLERANCE: f64 = 0.05;
/// With fewer fresh games, one of several finalists would pass by luck.
const MIN_GAMES: u64 = 300;
/// What is known of the parent counts as this many games.
const INHERITED_GAMES: f64 = 4.0;
/// A game is decisive if at most this share of its games has no winner.
const MOST_UNDECIDED: f64 = 0.15;
/// A game should not be made shorter than this many moves, or than the original if that is shorter.
const FEWEST_MOVES: usize = 16;

/// What every version of a game is held to, besides being fair.
#[derive(Clone, Copy)]
pub(super) struct Standard {
    pub(super) army: Army,
    fewest_moves: usize,
}

impl Standard {
    pub(super) fn set_by(original: &Candidate) -> Standard {
        Standard {
            army: Army::of(original.start.rules()),
            fewest_moves: original.tally.length_at(0.5).min(FEWEST_MOVES),
        }
    }
}

/// What is expected of a version before it has played: White's score, and its [faults](Candidate::faults).
#[derive(Clone, Copy)]
pub(super) struct Prior {
    pub(super) score: f64,
    pub(super) faults: f64,
}

impl Prior {
    pub(super) const NONE: Prior = Prior { score: 0.5, faults: 0.0 };
}

pub(super) struct Candidate {
    pub(super) start: Game,
    /// Pieces removed and added, as `-Ra1` and `+Nc3`, and keys changed, as `line = 4`.
    pub(super) changes: Vec<String>,
    /// A win or a draw, if one is proved.
    pub(super) proof: Option<Proof>,
    pub(super) solver_work: u64,
    prior: Prior,
    /// All its games. Those by which it was selected are biased in its favour.
    pub(super) tally: Tally,
    /// The games played after its selection.
    pub(super) fresh: Tally,
}

impl Candidate {
    pub(super) fn new(start: Game, changes: Vec<String>, prior: Prior) -> Candidate {
        let [tally, fresh] = [(); 2].map(|()| Tally::new(start.rules()));
        Candidate { start, changes, proof: None, solver_work: 0, prior, tally, fresh }
    }

    pub(super) fn games(&self) -> u64 {
        self.tally.results.games()
    }

    /// The likeliest value of a figure, from its `measured` mean and the `prior`.
    fn likeliest(&self, measured: f64, prior: f64) -> f64 {
        (self.games() as f64 * measured + INHERITED_GAMES * prior) / (self.games() as f64 + INHERITED_GAMES)
    }

    /// White's likeliest score.
    pub(super) fn score(&self) -> f64 {
        self.likeliest(Estimate::of_score(&self.tally.results).share, self.prior.score)
    }

    /// Weighs its draws, its idle kinds and its shortness, each as the shift in White's score that would be as bad.
    pub(super) fn faults(&self, standard: Standard) -> f64 {
        let Standard { army, fewest_moves } = standard;
        let draws = (self.tally.results.undecided() as f64 / self.games().max(1) as f64 - MOST_UNDECIDED).max(0.0);
        let idleness: f64 = army.idle(&self.tally).map(|(_, share)| 1.0 - share / army.least_share).sum();
        let shortness = fewest_moves.saturating_sub(self.tally.length_at(0.5)) as f64 / fewest_moves.max(1) as f64;
        self.likeliest(0.4 * draws + 0.1 * idleness + 0.4 * shortness, self.prior.faults)
    }

    /// Returns its distance from even, with penalties for faults, changes and a proved result.
    /// `error_weight` penalises having few games.
    pub(super) fn cost(&self, standard: Standard, error_weight: f64) -> f64 {
        let error = 0.45 / (self.games() as f64 + INHERITED_GAMES).sqrt();
        let imbalance = (self.score() - 0.5).hypot(error_weight * error);
        imbalance + self.faults(standard) + 0.002 * self.changes.len() as f64 + f64::from(self.proof.is_some())
    }

    pub(super) fn is_fair(&self) -> bool {
        self.proof.is_none() && shows_fairness(&self.fresh.results)
    }
}

/// Whether the score is within the tolerance by a standard error, and enough of the games were decisive.
fn shows_fairness(results: &Results) -> bool {
    let Estimate { share, low, high } = Estimate::of_score(results);
    let is_alive = 5 * results.undecided() <= 4 * results.games();
    is_alive && (share - 0.5).abs() + (high - low) / 4.0 <= TOLERANCE && results.games() >= MIN_GAMES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_many_even_games_that_are_often_won_make_a_start_fair() {
        for (wins, draws, is_fair) in [
            ([210, 190], 0, true),
            ([100, 100], 0, false),
            ([218, 182], 0, false),
            ([5, 5], 390, false),
            ([0, 0], 0, false),
        ] {
            assert_eq!(shows_fairness(&Results { wins, draws, unfinished: 0 }), is_fair, "{wins:?}");
        }
    }
}

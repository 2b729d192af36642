//! One start, and what is known of it.

use crate::computer::Results;
use crate::game::Game;
use crate::judge::statistics::Estimate;
use crate::solver::Proof;

/// How far from even a fair start's score may be.
const TOLERANCE: f64 = 0.05;
/// With fewer fresh games, one of several finalists would pass by luck.
const MIN_GAMES: u64 = 300;
/// The parent's score counts as this many games.
const INHERITED_GAMES: f64 = 4.0;

pub(crate) struct Candidate {
    pub(crate) start: Game,
    /// Pieces removed and added, as `-Ra1` and `+Nc3`.
    pub(crate) changes: Vec<String>,
    /// A win or a draw, if one is proved.
    pub(crate) proof: Option<Proof>,
    pub(super) solver_work: u64,
    /// White's expected score before any game is played.
    pub(super) expectation: f64,
    /// The games by which it was selected, which are biased in its favour.
    pub(crate) search: Results,
    /// The games played after its selection.
    pub(crate) fresh: Results,
}

impl Candidate {
    pub(super) fn new(start: Game, changes: Vec<String>, expectation: f64) -> Candidate {
        let (search, fresh) = Default::default();
        Candidate { start, changes, proof: None, solver_work: 0, expectation, search, fresh }
    }

    fn all_games(&self) -> Results {
        let mut all = self.search;
        all += self.fresh;
        all
    }

    /// White's likeliest score.
    pub(super) fn score(&self) -> f64 {
        let all = self.all_games();
        (all.points() + INHERITED_GAMES * self.expectation) / (all.games() as f64 + INHERITED_GAMES)
    }

    pub(crate) fn undecided(&self) -> f64 {
        let all = self.all_games();
        all.undecided() as f64 / (all.games() as f64).max(1.0)
    }

    /// Returns its distance from even, with penalties for draws, changes and a proved result.
    /// `error_weight` penalises having few games.
    pub(super) fn cost(&self, usually_undecided: f64, error_weight: f64) -> f64 {
        let error = 0.45 / (self.all_games().games() as f64 + INHERITED_GAMES).sqrt();
        let drawishness = (self.undecided() - usually_undecided.max(0.3)).max(0.0);
        let imbalance = (self.score() - 0.5).hypot(error_weight * error);
        imbalance + 0.3 * drawishness + 0.002 * self.changes.len() as f64 + f64::from(self.proof.is_some())
    }

    /// Whether its fresh score is within the tolerance by a standard error, and enough of its games were decisive.
    pub(crate) fn is_fair(&self) -> bool {
        let Estimate { share, low, high } = Estimate::of_score(&self.fresh);
        let is_alive = 5 * self.fresh.undecided() <= 4 * self.fresh.games();
        let is_even = (share - 0.5).abs() + (high - low) / 4.0 <= TOLERANCE;
        self.proof.is_none() && is_alive && is_even && self.fresh.games() >= MIN_GAMES
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    #[test]
    fn only_many_even_games_that_are_often_won_make_a_start_fair() {
        let start = Game::new(&Catalog::built_in().rules("chess").unwrap());
        for (wins, draws, is_fair) in [
            ([210, 190], 0, true),
            ([100, 100], 0, false),
            ([218, 182], 0, false),
            ([5, 5], 390, false),
            ([0, 0], 0, false),
        ] {
            let fresh = Results { wins, draws, unfinished: 0 };
            let candidate = Candidate { fresh, ..Candidate::new(start.clone(), Vec::new(), 0.5) };
            assert_eq!(candidate.is_fair(), is_fair, "{wins:?}");
        }
    }
}

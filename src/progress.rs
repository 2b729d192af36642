//! A person's results in each game, and the ratings that follow from them by Glicko-2.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::computer::Rating;
use crate::exercise::Puzzle;

/// A newcomer's rating is low, so that the first game is gentle, and very unsure, so that it can move quickly.
const NEWCOMER: Glicko2Rating = Glicko2Rating { rating: 800.0, deviation: 500.0, volatility: 0.06 };
/// How unsure the computer's rating is.
const COMPUTER_DEVIATION: f64 = 60.0;
/// A puzzle's rating is only an estimate.
const PUZZLE_DEVIATION: f64 = 150.0;
/// A puzzle that was not solved comes back after this many others.
const PUZZLES_BETWEEN: usize = 3;
/// Above this deviation a rating is provisional, as on lichess.
const PROVISIONAL: f64 = 110.0;
/// Glicko-2 alone would take some twenty games to reach a strong newcomer. So each win raises the next opponent by a
/// share of the deviation, and each loss lowers it.
const SHARE_OF_DEVIATION: f64 = 0.4;
/// After each game, the earlier wins and losses keep this share of their weight.
const FORM_DECAY: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Score {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GameResult {
    pub(crate) date: String,
    pub(crate) score: Score,
    /// The computer's rating, if the game was rated.
    pub(crate) opponent: Option<Rating>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PuzzleScore {
    Solved,
    /// The person had a hint, or looked at the answer.
    Helped,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attempt {
    pub(crate) date: String,
    pub(crate) fen: String,
    pub(crate) rating: u16,
    pub(crate) score: PuzzleScore,
}

/// A puzzle that comes back until it is solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unsolved {
    /// The fingerprint of the rules by which it is a puzzle. An inventor's game may change and keep its name.
    pub(crate) rules: String,
    pub(crate) puzzle: Puzzle,
}

/// All that a person has done in one game, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GameProgress {
    pub(crate) name: String,
    #[serde(default, rename = "result", skip_serializing_if = "Vec::is_empty")]
    pub(crate) results: Vec<GameResult>,
    #[serde(default, rename = "attempt", skip_serializing_if = "Vec::is_empty")]
    pub(crate) attempts: Vec<Attempt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) unsolved: Vec<Unsolved>,
}

/// A rating after each of some results, beginning with a newcomer's.
pub(crate) struct RatingHistory {
    ratings: Vec<Glicko2Rating>,
    /// The wins less the losses, where older games count for less.
    form: f64,
}

impl RatingHistory {
    /// `results` has each opponent's rating and deviation, and the score against it.
    fn of(results: impl Iterator<Item = (u16, f64, Score)>) -> RatingHistory {
        let (mut ratings, mut present, mut form) = (vec![NEWCOMER], NEWCOMER, 0.0);
        for (rating, deviation, score) in results {
            let opponent = Glicko2Rating { rating: rating.into(), deviation, ..NEWCOMER };
            let (outcome, sign) = match score {
                Score::Win => (Outcomes::WIN, 1.0),
                Score::Draw => (Outcomes::DRAW, 0.0),
                Score::Loss => (Outcomes::LOSS, -1.0),
            };
            present = glicko2(&present, &opponent, &outcome, &Glicko2Config::new()).0;
            ratings.push(present);
            form = form * FORM_DECAY + sign;
        }
        RatingHistory { ratings, form }
    }

    fn present(&self) -> Glicko2Rating {
        self.ratings.last().copied().unwrap_or(NEWCOMER)
    }

    pub(crate) fn numbers(&self) -> Vec<f64> {
        self.ratings.iter().map(|rating| rating.rating).collect()
    }

    pub(crate) fn has_results(&self) -> bool {
        self.ratings.len() > 1
    }

    pub(crate) fn is_provisional(&self) -> bool {
        self.present().deviation > PROVISIONAL
    }

    pub(crate) fn number(&self) -> i64 {
        self.present().rating.round() as i64
    }

    /// The rating and its last change, as in `1034 (+234)`.
    pub(crate) fn with_change(&self) -> String {
        let before = self.ratings.iter().nth_back(1).unwrap_or(&NEWCOMER).rating.round() as i64;
        format!("{} ({:+})", self.number(), self.number() - before)
    }

    /// The rating of the next opponent, to the nearest ten.
    pub(crate) fn equal_opponent(&self) -> Rating {
        let Glicko2Rating { rating, deviation, .. } = self.present();
        Rating::nearest(((rating + SHARE_OF_DEVIATION * deviation * self.form) / 10.0).round() * 10.0)
    }
}

impl GameProgress {
    pub(crate) fn rating(&self) -> RatingHistory {
        let rated = |result: &GameResult| Some((result.opponent?.number(), COMPUTER_DEVIATION, result.score));
        RatingHistory::of(self.results.iter().filter_map(rated))
    }

    pub(crate) fn first_attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().unique_by(|attempt| &attempt.fen)
    }

    /// Only the first attempt at a puzzle is rated, and only if it had no help.
    pub(crate) fn puzzle_rating(&self) -> RatingHistory {
        RatingHistory::of(self.first_attempts().filter_map(|attempt| match attempt.score {
            PuzzleScore::Solved => Some((attempt.rating, PUZZLE_DEVIATION, Score::Win)),
            PuzzleScore::Failed => Some((attempt.rating, PUZZLE_DEVIATION, Score::Loss)),
            PuzzleScore::Helped => None,
        }))
    }

    pub(crate) fn add_attempt(&mut self, date: String, tried: Unsolved, score: PuzzleScore) {
        let Puzzle { fen, rating, .. } = tried.puzzle.clone();
        self.unsolved.retain(|other| other.puzzle.fen != fen);
        self.unsolved.extend((score != PuzzleScore::Solved).then_some(tried));
        self.attempts.push(Attempt { date, fen, rating, score });
    }

    /// The unsolved puzzles of these `rules`, oldest first, each with whether it is time for it to come back.
    pub(crate) fn unsolved_by<'a>(&'a self, rules: &'a str) -> impl Iterator<Item = (&'a Puzzle, bool)> {
        let is_recent =
            |puzzle: &Puzzle| self.attempts.iter().rev().take(PUZZLES_BETWEEN).any(|one| one.fen == puzzle.fen);
        let puzzles = self.unsolved.iter().filter(move |unsolved| unsolved.rules == rules);
        puzzles.map(move |unsolved| (&unsolved.puzzle, !is_recent(&unsolved.puzzle)))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn result(score: Score, opponent: Option<Rating>) -> GameResult {
        GameResult { date: String::new(), score, opponent }
    }

    #[test]
    fn only_rated_games_move_a_rating() {
        let mut progress = GameProgress { results: vec![result(Score::Win, None)], ..GameProgress::default() };
        assert_eq!(progress.rating().equal_opponent().number(), 800);
        progress.results.push(result(Score::Win, Rating::new(800)));
        assert_eq!(progress.rating().with_change(), "1036 (+236)");
    }

    #[test]
    fn a_player_of_any_strength_scores_about_half_from_the_eighth_game_on() {
        const PLAYERS: usize = 1000;
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(4242);
        for strength in [700.0, 1300.0, 1900.0] {
            let mut wins = [0; 20];
            for _ in 0..PLAYERS {
                let mut progress = GameProgress::default();
                for wins in &mut wins {
                    let opponent = progress.rating().equal_opponent();
                    let odds = 10_f64.powf((f64::from(opponent.number()) - strength) / 400.0);
                    let has_won = random.random_bool(1.0 / (1.0 + odds));
                    progress.results.push(result(if has_won { Score::Win } else { Score::Loss }, Some(opponent)));
                    *wins += usize::from(has_won);
                }
            }
            assert!(wins[7..].iter().all(|wins| (35..=65).contains(&(100 * wins / PLAYERS))), "{strength}: {wins:?}");
        }
    }
}

//! Whether a game against the computer changes the person's rating, and its result for their progress.

use serde::{Deserialize, Serialize};

use super::{Seating, Session};
use crate::game::Game;
use crate::progress::{GameResult, Score};

/// A game that ends sooner was given up rather than played.
const FEWEST_PLIES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scoring {
    /// The game began at its usual start, and the person has had no help.
    Rated,
    Unrated,
    /// The result is in the person's progress, so ending the game again changes nothing.
    Recorded,
}

impl Scoring {
    pub(super) fn of_new(game: &Game) -> Scoring {
        let (rules, pieces) = (game.rules(), |game: &Game| game.board().pieces());
        let usual = Game::new(rules);
        let is_usual = game.fen() == usual.fen() || (rules.is_shuffled() && pieces(game) == pieces(&usual));
        if is_usual && game.played().is_empty() { Scoring::Rated } else { Scoring::Unrated }
    }
}

impl Session {
    /// Records that the person has had help, such as a hint or an undo.
    pub(crate) fn unrate(&mut self) {
        if self.scoring == Scoring::Rated {
            self.scoring = Scoring::Unrated;
        }
    }

    /// Changes the players or the computer's strength. A game that is under way then says nothing of the person's.
    pub(crate) fn reseat(&mut self, seating: Seating) {
        if seating != self.seating && self.game.played().len() >= FEWEST_PLIES {
            self.unrate();
        }
        self.seating = seating;
    }

    /// Whether a person plays a computer that has a rating.
    pub(crate) fn has_rated_opponent(&self) -> bool {
        self.is_against_computer() && self.seating.difficulty.rating().is_some()
    }

    pub(crate) fn is_against_computer(&self) -> bool {
        self.seating.sole_human().is_some() && !self.seating.has_remote()
    }

    /// The result of a finished game against the computer, unless it has been recorded.
    pub(crate) fn result_to_record(&self) -> Option<GameResult> {
        let is_due = self.is_against_computer() && self.scoring != Scoring::Recorded;
        let person = self.seating.sole_human().filter(|_| is_due && self.game.played().len() >= FEWEST_PLIES)?;
        let score = match self.game.outcome()?.winner {
            Some(winner) if winner == person => Score::Win,
            Some(_) => Score::Loss,
            None => Score::Draw,
        };
        let opponent = self.seating.difficulty.rating().filter(|_| self.scoring == Scoring::Rated);
        Some(GameResult { date: super::Tags::today(), score, opponent })
    }
}

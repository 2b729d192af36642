//! How far a game has come toward its goals, as a player would say it.

use super::{Ending, Game, Outcome};
use crate::grid::Side;
use crate::text::number_in_words;

impl Game {
    /// The captures that `side` has made toward its nearest goal of captures, and how many win.
    pub(crate) fn capture_count(&self, side: Side) -> Option<(usize, usize)> {
        let counts = self.rules().terms.goals.iter().filter_map(|goal| {
            let wanted = self.rules().captures_to_meet(goal, side, self.start())?;
            let made = self.position().taken().filter(|piece| piece.side() != side && goal.counts(piece.slot()));
            Some((made.count(), wanted))
        });
        counts.min_by_key(|&(made, wanted)| wanted.saturating_sub(made))
    }

    /// [`Outcome::in_words`], with a win by captures told by their number.
    pub(crate) fn outcome_in_words(&self, outcome: Outcome) -> String {
        match outcome.winner.and_then(|side| Some((side, self.capture_count(side)?))) {
            Some((side, (made, wanted))) if matches!(outcome.ending, Ending::FewerThan(_)) && made >= wanted => {
                format!("{side} wins: {} captured", number_in_words(made))
            }
            _ => outcome.in_words(),
        }
    }
}

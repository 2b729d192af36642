//! How far a game has come toward its goals, as a player would say it.

use super::{Ending, Game, Outcome};
use crate::grid::Side;
use crate::text::number_in_words;

impl Game {
    /// The captures that `side` has made toward its nearest goal of captures, and how many win.
    pub(crate) fn capture_count(&self, side: Side) -> Option<(usize, usize)> {
        let counts = self.rules().goals.iter().filter_map(|goal| {
            let wanted = self.rules().captures_to_meet(goal, side, self.start())?;
            let made = self.position().taken().filter(|piece| piece.side() != side && goal.counts(piece.slot()));
            Some((made.count(), wanted))
        });
        counts.min_by_key(|&(made, wanted)| wanted.saturating_sub(made))
    }

    /// `checkmate`, or `no jarl left`.
    pub(crate) fn reason(&self, outcome: Outcome) -> String {
        outcome.reason(&self.rules().names(outcome.kinds))
    }

    /// `1-0 (checkmate)`.
    pub(crate) fn result(&self, outcome: Outcome) -> String {
        format!("{} ({})", outcome.score(), self.reason(outcome))
    }

    /// `White wins: checkmate`. A win by captures is told by their number.
    pub(crate) fn outcome_in_words(&self, outcome: Outcome) -> String {
        let Some(side) = outcome.winner else { return format!("Draw: {}", self.reason(outcome)) };
        match self.capture_count(side) {
            Some((made, wanted)) if matches!(outcome.ending, Ending::FewerThan(_)) && made >= wanted => {
                format!("{side} wins: {} captured", number_in_words(made))
            }
            _ => format!("{side} wins: {}", self.reason(outcome)),
        }
    }
}

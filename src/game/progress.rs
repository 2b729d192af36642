//! How far a game has come toward its goals, as a player would say it.

use super::{Ending, Game, Outcome};
use crate::grid::Side;
use crate::text::number_in_words;

impl Game {
    /// For the goal of captures that `side` is nearest to: how many captures it has made, and how many it needs.
    pub(crate) fn capture_count(&self, side: Side) -> Option<(usize, usize)> {
        let counts = self.rules().goals.iter().filter_map(|goal| {
            let wanted = self.rules().captures_to_meet(goal, side, self.start())?;
            let made = self.position().taken().filter(|piece| piece.side() != side && goal.counts(piece.slot()));
            Some((made.count(), wanted))
        });
        counts.min_by_key(|&(made, wanted)| wanted.saturating_sub(made))
    }

    /// Why the game ended, as in `checkmate` or `no king left`.
    pub(crate) fn reason(&self, outcome: Outcome) -> String {
        let rules = self.rules();
        match (outcome.ending, rules.royal()) {
            (Ending::NoMoves, _) if outcome.winner.is_none() && self.position().is_full() => {
                "the board is full".to_owned()
            }
            (Ending::FewerThan(2), Some(royal)) if outcome.kinds.is_empty() => {
                format!("bare {}", rules.kind(royal).name())
            }
            _ => outcome.reason(&rules.names(outcome.kinds)),
        }
    }

    /// The score and its reason, as in `1-0 (checkmate)`.
    pub(crate) fn result(&self, outcome: Outcome) -> String {
        format!("{} ({})", outcome.score(), self.reason(outcome))
    }

    /// The outcome as a headline, as in `White wins: checkmate`. A win by captures gives their number.
    pub(crate) fn outcome_in_words(&self, outcome: Outcome) -> String {
        let Some(side) = outcome.winner else { return format!("Draw: {}", self.reason(outcome)) };
        let count = |side| self.board().of_side(side).len();
        match self.capture_count(side) {
            _ if outcome.ending == Ending::Count => format!("{side} wins: {} pieces to {}", count(side), count(!side)),
            Some((made, wanted)) if matches!(outcome.ending, Ending::FewerThan(_)) && made >= wanted => {
                format!("{side} wins: {} captured", number_in_words(made))
            }
            _ => format!("{side} wins: {}", self.reason(outcome)),
        }
    }
}

//! What it means when a position keeps coming back.

use itertools::Itertools;

use crate::game::{Ending, Outcome, Position, Rules};
use crate::grid::Side;

/// What a repetition means for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum RepetitionResult {
    Draw,
    Loss,
    Win,
}

impl RepetitionResult {
    fn winner(self, side: Side) -> Option<Side> {
        [None, Some(!side), Some(side)][self as usize]
    }

    fn verb(self) -> &'static str {
        ["draws", "loses", "wins"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repetition {
    pub(crate) count: u8,
    /// `result` is for the side that repeats, and `perpetual_check` is for a side that has given check throughout.
    pub(crate) result: RepetitionResult,
    pub(crate) perpetual_check: RepetitionResult,
}

/// The side to move in a position, and whether it is in check. It is `None` in the middle of a turn.
pub(crate) type CheckState = Option<(Side, bool)>;

impl Repetition {
    pub(crate) const USUAL: Repetition =
        Repetition { count: 3, result: RepetitionResult::Draw, perpetual_check: RepetitionResult::Draw };

    /// Whether a repetition can win a game, and not only draw it.
    pub(crate) fn is_decisive(self) -> bool {
        (self.result, self.perpetual_check) != (RepetitionResult::Draw, RepetitionResult::Draw)
    }

    /// The outcome of a repetition with `turn` to move. `check_states` cover the positions since its first occurrence.
    pub(crate) fn outcome(self, check_states: &[CheckState], turn: Side) -> Outcome {
        let has_checked = |side: Side| !check_states.contains(&Some((!side, false)));
        let (winner, ending) = match Side::BOTH.map(has_checked) {
            [white, black] if white != black && self.perpetual_check != self.result => {
                (self.perpetual_check.winner(Side::BOTH[usize::from(black)]), Ending::PerpetualCheck)
            }

            _ => (self.result.winner(!turn), Ending::Repetition),
        };
        Outcome { occurrences: self.count, ..Outcome::new(winner, ending) }
    }

    /// The outcome, if the last of `keys` has occurred often enough. `check_states` has an entry for each key.
    pub(crate) fn judge(self, keys: &[u64], check_states: &[CheckState]) -> Option<Outcome> {
        let (key, (turn, _)) = (keys.last()?, (*check_states.last()?)?);
        let first = (0..keys.len()).rev().filter(|&place| keys[place] == *key).nth(usize::from(self.count) - 1)?;
        Some(self.outcome(&check_states[first + 1..], turn))
    }

    fn occasion(self) -> String {
        match self.count {
            2..=5 => format!("a {} time", ["second", "third", "fourth", "fifth"][usize::from(self.count) - 2]),
            count => format!("{count} times"),
        }
    }
}

impl Position {
    pub(crate) fn check_state(&self) -> CheckState {
        (!self.is_mid_turn()).then(|| (self.turn, self.is_in_check(self.turn)))
    }
}

impl Rules {
    /// The rule for repetitions, if one can win a game.
    pub(crate) fn decisive_repetition(&self) -> Option<Repetition> {
        self.repetition().filter(|rule| rule.is_decisive())
    }

    pub(super) fn drawn_repetition_in_words(&self) -> Option<String> {
        let rule = self.repetition().filter(|rule| rule.result == RepetitionResult::Draw)?;
        Some(format!("when a position occurs {}", rule.occasion()))
    }

    pub(super) fn repetition_in_words(&self) -> Option<String> {
        let rule = self.decisive_repetition()?;
        let checker = (self.royal().is_some())
            .then(|| format!("a side that has given check throughout {}", rule.perpetual_check.verb()));
        let repeater =
            (rule.result != RepetitionResult::Draw).then(|| format!("the side that repeats it {}", rule.result.verb()));
        let results = checker.into_iter().chain(repeater).join("; else ");
        Some(format!("When a position occurs {}, {results}.", rule.occasion()))
    }
}

//! What it means when a position keeps coming back.

use itertools::Itertools;

use crate::game::{Ending, Outcome, Position, Rules};
use crate::grid::Side;

/// What a repetition means for one side, or else who wins whichever side it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum RepetitionResult {
    Draw,
    Loss,
    Win,
    #[strum(serialize = "white wins")]
    WhiteWins,
    #[strum(serialize = "black wins")]
    BlackWins,
}

impl RepetitionResult {
    fn winner(self, side: Side) -> Option<Side> {
        [None, Some(!side), Some(side), Some(Side::White), Some(Side::Black)][self as usize]
    }

    /// A clause about `subject`, the side that the result is for.
    fn in_words(self, subject: &str, rules: &Rules) -> String {
        match self {
            Self::Draw => format!("{subject} draws"),
            Self::Loss => format!("{subject} loses"),
            Self::Win => format!("{subject} wins"),
            Self::WhiteWins => format!("{subject} brings a win for {}", rules.side_name(Side::White)),
            Self::BlackWins => format!("{subject} brings a win for {}", rules.side_name(Side::Black)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repetition {
    pub(crate) count: u8,
    /// `result` is for the side that repeats, and `perpetual_check` is for a side that has given check throughout.
    pub(crate) result: RepetitionResult,
    pub(crate) perpetual_check: Option<RepetitionResult>,
}

/// The side to move in a position, and whether it is in check. It is `None` in the middle of a turn.
pub(crate) type CheckState = Option<(Side, bool)>;

impl Repetition {
    pub(crate) const USUAL: Repetition = Repetition { count: 3, result: RepetitionResult::Draw, perpetual_check: None };

    /// Whether a repetition can win a game, and not only draw it.
    pub(crate) fn is_decisive(self) -> bool {
        self.result != RepetitionResult::Draw || self.judges_checks()
    }

    /// Whether perpetual check has a result of its own.
    pub(crate) fn judges_checks(self) -> bool {
        // A loss for the side that checks is not always a loss for the side that repeats, and likewise a win.
        let is_for_one_side = matches!(self.result, RepetitionResult::Loss | RepetitionResult::Win);
        self.perpetual_check.is_some_and(|result| result != self.result || is_for_one_side)
    }

    /// The outcome of a repetition of `position`. `check_states` cover the positions since its first occurrence.
    pub(crate) fn outcome(self, check_states: &[CheckState], position: &Position) -> Outcome {
        let has_checked = |side: Side| self.judges_checks() && !check_states.contains(&Some((!side, false)));
        let (offenders, offence) = match Side::BOTH.map(has_checked) {
            [false, false] => (position.has_chased(check_states.len()), Ending::PerpetualChase),
            checkers => (checkers, Ending::PerpetualCheck),
        };
        let (winner, ending) = match (offenders, self.perpetual_check) {
            ([white, black], Some(result)) if white != black => {
                (result.winner(Side::BOTH[usize::from(black)]), offence)
            }
            _ => (self.result.winner(!position.turn), Ending::Repetition),
        };
        let outcome = winner.map_or_else(|| position.tie(ending), |_| Outcome::new(winner, ending));
        Outcome { occurrences: self.count, ..outcome }
    }

    /// The outcome, if `position` has occurred often enough. Its key is the last, and each key has its check state.
    pub(crate) fn judge(self, keys: &[u64], check_states: &[CheckState], position: &Position) -> Option<Outcome> {
        let key = keys.last().filter(|_| !position.is_mid_turn())?;
        let first = (0..keys.len()).rev().filter(|&place| keys[place] == *key).nth(usize::from(self.count) - 1)?;
        Some(self.outcome(&check_states[first + 1..], position))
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
        self.repetition().filter(|rule| rule.is_decisive() || self.has_tiebreak())
    }

    pub(super) fn drawn_repetition_in_words(&self) -> Option<String> {
        let rule = self.repetition().filter(|rule| rule.result == RepetitionResult::Draw)?;
        Some(format!("when a position occurs {}", rule.occasion()))
    }

    pub(super) fn repetition_in_words(&self) -> Option<String> {
        let rule = self.repetition().filter(|rule| rule.is_decisive())?;
        let checker = rule.perpetual_check.filter(|_| rule.judges_checks() && self.royal().is_some());
        let checker = checker.map(|result| result.in_words("a side that has given check throughout", self));
        let repeater = match rule.result {
            RepetitionResult::Draw => None,
            RepetitionResult::Loss | RepetitionResult::Win => {
                Some(rule.result.in_words("the side that repeats it", self))
            }
            fixed => fixed.winner(Side::White).map(|winner| format!("{} wins", self.side_name(winner))),
        };
        let results = checker.into_iter().chain(repeater).join("; else ");
        Some(format!("When a position occurs {}, {results}.", rule.occasion()))
    }
}

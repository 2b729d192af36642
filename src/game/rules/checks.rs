//! Counting the checks that each side has given.

use crate::game::{Objective, Position, PositionError, Rules};
use crate::grid::Side;

/// The check counts of a FEN, White's first: `3+3` for the checks still to give, or `+0+0` for those given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum CheckCount {
    #[display("{}+{}", _0[0], _0[1])]
    Left([u8; 2]),
    #[display("+{}+{}", _0[0], _0[1])]
    Given([u8; 2]),
}

impl CheckCount {
    pub(crate) fn read(field: &str) -> Option<CheckCount> {
        let number = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
        let pair = |text: &str| text.split_once('+').and_then(|(white, black)| Some([number(white)?, number(black)?]));
        match field.strip_prefix('+') {
            Some(rest) => pair(rest).map(CheckCount::Given),
            None => pair(field).map(CheckCount::Left),
        }
    }
}

impl Rules {
    /// The most checks by `side` that any goal counts.
    pub(crate) fn checks_counted(&self, side: Side) -> u8 {
        let goals = self.goals.iter().chain(&self.losses).filter(|goal| goal.is_for(side));
        goals.map(|goal| if let Objective::Checks(count) = goal.objective { count } else { 0 }).max().unwrap_or(0)
    }

    pub(in crate::game) fn checks_given(&self, count: Option<CheckCount>) -> Result<[u8; 2], PositionError> {
        let Some(count) = count else { return Ok([0; 2]) };
        let (CheckCount::Left(numbers) | CheckCount::Given(numbers)) = count;
        let most = Side::BOTH.map(|side| self.checks_counted(side));
        if most == [0; 2] {
            let cause = format!("`{count}` counts checks, and {} does not", self.name());
            return Err(PositionError::new(cause, "remove it"));
        }
        if numbers[0] > most[0] || numbers[1] > most[1] {
            let cause = format!("`{count}` is more checks than {} counts", self.name());
            return Err(PositionError::new(cause, format!("write up to {} for those left", CheckCount::Left(most))));
        }
        Ok(if matches!(count, CheckCount::Left(_)) { [0, 1].map(|side| most[side] - numbers[side]) } else { numbers })
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn checks_given(&self, side: Side) -> u8 {
        self.state.checks[side.index()]
    }

    pub(in crate::game) fn check_count(&self) -> Option<CheckCount> {
        let left = Side::BOTH.map(|side| self.rules.checks_counted(side) - self.checks_given(side));
        self.rules.counts_checks.then_some(CheckCount::Left(left))
    }

    /// Counts the check that the turn just ended has given, if it gave one and the game counts them.
    #[inline(always)]
    pub(in crate::game) fn count_any_check(&mut self) {
        let mover = !self.turn;
        if self.rules.counts_checks && self.is_in_check(self.turn) {
            self.state.checks[mover.index()] =
                self.checks_given(mover).saturating_add(1).min(self.rules.checks_counted(mover));
        }
    }
}

//! Passing: giving up a turn.

use crate::game::journal::Change;
use crate::game::{NoMoves, Position, Rules};

/// When a side may pass. `no_moves = "pass"` also lets a side pass that has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Never,
    Always,
    /// A side may always pass, and two passes in a row end the game.
    TwoEnd,
    WhenStuck,
}

impl Passing {
    /// Whether a side may pass although it has a move.
    pub(crate) fn is_free(self) -> bool {
        matches!(self, Passing::Always | Passing::TwoEnd)
    }
}

impl Position {
    /// Whether the side to move may pass, given whether it has any other move.
    pub(in crate::game) fn may_pass(&self, has_moves: bool) -> bool {
        let rule_set = &self.rules.rule_set;
        let is_stuck = !has_moves && (rule_set.no_moves() == NoMoves::Pass || rule_set.pass == Passing::WhenStuck);
        let is_allowed = (rule_set.pass.is_free() || is_stuck)
            && !self.is_in_check(self.turn)
            && (!is_stuck || self.other_side_can_move());
        is_allowed || self.is_challenged()
    }

    fn other_side_can_move(&self) -> bool {
        let mut passed = self.clone();
        passed.null_move();
        passed.has_first_parts()
    }

    /// Counts the passes in a row, in a game that two of them end. One that accepts a challenge counts as both.
    pub(in crate::game) fn count_passes(&mut self, is_pass: bool) {
        let passes = if is_pass { (self.passes + 1 + u8::from(self.is_challenged())).min(2) } else { 0 };
        if self.rules.rule_set.pass == Passing::TwoEnd && passes != self.passes {
            self.journal.push(Change::Passes(std::mem::replace(&mut self.passes, passes)));
        }
    }

    pub(in crate::game) fn has_ended_by_passes(&self) -> bool {
        self.passes >= 2
    }

    pub(crate) fn why_no_pass(&self) -> String {
        match self.state.pending {
            Some(_) => "this turn is begun, and must be finished".to_owned(),
            None if !self.rules.has_passes() => format!("{} has no passing", self.rules.name()),
            None if self.is_in_check(self.turn) => "you may not pass while in check".to_owned(),
            None => "you may pass only when you have no move".to_owned(),
        }
    }
}

impl Rules {
    pub(crate) fn has_passes(&self) -> bool {
        self.properties.has_passes
    }

    pub(super) fn pass_in_words(&self) -> Option<String> {
        let unless = if self.royal().is_some() { ", unless you are in check" } else { "" };
        match self.rule_set.pass {
            Passing::Never => None,
            Passing::Always => Some(format!("You may always pass{unless}.")),
            Passing::TwoEnd => {
                Some(format!("You may always pass{unless}. Two passes in a row end the game as a draw."))
            }
            Passing::WhenStuck => Some("A side with no move passes, as long as the other side has one.".to_owned()),
        }
    }
}

use std::fmt;

use super::{Aim, Goal, KindSet, NoMoves, Position, Scope};
use crate::cpu::in_width;
use crate::grid::Side;

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The winner's pieces reached their goal squares.
    Reached,
    /// The winner has this many pieces in a line.
    Line(usize),
    /// The loser has fewer pieces than this.
    FewerThan(usize),
    /// The loser is in check and has no legal move.
    Checkmate,
    /// A side that is not in check has no legal move.
    NoMoves,
    /// A position occurred for the third time.
    Repetition,
    /// Too many moves passed with nothing that cannot be taken back.
    QuietLimit,
    /// The pieces left can never give mate.
    DeadPosition,
    /// The loser resigned.
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    /// The loser's clock ran out.
    Timeout,
    /// An imported game gave a result and no reason.
    Recorded,
}

/// How a game ended. It displays as `1-0 (checkmate)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The reason.
    pub ending: Ending,
    /// The kinds that the goal counted; all, if empty.
    pub(super) kinds: KindSet,
}

impl Outcome {
    pub(crate) fn new(winner: Option<Side>, ending: Ending) -> Outcome {
        Outcome { winner, ending, kinds: KindSet::default() }
    }

    pub(crate) fn score(self) -> &'static str {
        match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// `kinds` names those that a goal counted.
    pub(super) fn reason(self, kinds: &str) -> String {
        match self.ending {
            Ending::Reached => "goal reached".to_owned(),
            Ending::Line(length) => format!("{length} in a line"),
            Ending::FewerThan(1) if !self.kinds.is_empty() => format!("no {kinds} left"),
            Ending::FewerThan(count) if !self.kinds.is_empty() => format!("fewer than {count} {kinds} pieces left"),
            Ending::FewerThan(1) => "no pieces left".to_owned(),
            Ending::FewerThan(count) => format!("fewer than {count} pieces left"),
            Ending::Checkmate => "checkmate".to_owned(),
            Ending::NoMoves if self.winner.is_none() => "stalemate".to_owned(),
            Ending::NoMoves => "no moves left".to_owned(),
            Ending::Repetition => "threefold repetition".to_owned(),
            Ending::QuietLimit => "quiet-move limit".to_owned(),
            Ending::DeadPosition => "dead position".to_owned(),
            Ending::Resignation => "resignation".to_owned(),
            Ending::Agreement => "agreement".to_owned(),
            Ending::Timeout => "out of time".to_owned(),
            Ending::Recorded => "as recorded".to_owned(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({})",
            self.score(),
            self.reason(if self.ending == Ending::FewerThan(1) { "counted pieces" } else { "counted" })
        )
    }
}

impl Position {
    /// A goal that is met, those of the side that has just moved first.
    #[inline(always)]
    pub(crate) fn goal_met(&self) -> Option<(Side, &Goal)> {
        if self.rules.goals.is_empty() { None } else { in_width!(self.shape(), N => self.goal_met_in::<N>()) }
    }

    #[inline(always)]
    pub(super) fn goal_met_in<const N: usize>(&self) -> Option<(Side, &Goal)> {
        for side in [!self.turn, self.turn] {
            for goal in &self.rules.goals {
                if goal.is_met::<N>(&self.board, side) {
                    return Some((side, goal));
                }
            }
        }
        None
    }

    /// The outcome if the side to move turns out to have no legal move.
    pub(crate) fn outcome_without_moves(&self) -> Outcome {
        if self.is_in_check(self.turn) {
            return Outcome::new(Some(!self.turn), Ending::Checkmate);
        }
        let winner = match self.rules.terms.no_moves() {
            NoMoves::Draw => None,
            NoMoves::Loss => Some(!self.turn),
            NoMoves::Win => Some(self.turn),
        };
        Outcome::new(winner, Ending::NoMoves)
    }

    pub(crate) fn is_past_quiet_limit(&self) -> bool {
        let limit = self.rules.terms.quiet_limit;
        limit != 0 && self.state.quiet_plies / 2 >= limit
    }

    /// How the game stands, given how often this position has occurred.
    pub(crate) fn outcome(&self, occurrences: usize) -> Option<Outcome> {
        self.outcome_with(occurrences, Position::is_dead)
    }

    /// The same, with another test of whether nobody can win.
    pub(crate) fn outcome_with(&self, occurrences: usize, is_dead: impl Fn(&Position) -> bool) -> Option<Outcome> {
        if let Some((side, goal)) = self.goal_met() {
            let ending = match goal.aim {
                Aim::Reach { .. } => Ending::Reached,
                Aim::Line { length, .. } => Ending::Line(length),
                Aim::FewerThan(count) => Ending::FewerThan(count),
            };
            return Some(Outcome { winner: Some(side), ending, kinds: goal.kinds });
        }
        if self.count_moves(Scope::All) == 0 {
            return Some(self.outcome_without_moves());
        }
        let ending = if occurrences >= 3 {
            Ending::Repetition
        } else if self.is_past_quiet_limit() {
            Ending::QuietLimit
        } else if is_dead(self) {
            Ending::DeadPosition
        } else {
            return None;
        };
        Some(Outcome::new(None, ending))
    }
}

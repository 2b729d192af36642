//! How a game ends, the order in which its endings are tried, and how they are told.

use std::fmt;

use super::{Arrival, Game, Goal, KindSet, NoMoves, Objective, Position, Scope};
use crate::cpu::in_width;
use crate::grid::{Side, WIDE};
use crate::text::number_in_words;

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
    /// A side is in check and has no legal move. In nearly all games it is the loser.
    Checkmate,
    /// A side that is not in check has no legal move.
    NoMoves,
    /// A position occurred as often as the rules allow, which is mostly three times.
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
    /// The winner has given this many checks.
    Checks(usize),
    /// The loser's royal was blown up.
    RoyalLost,
    /// The loser has met a goal that loses.
    LosingGoal,
    /// A goal was met, and so was one in reply.
    Reply,
    /// Neither side can move, and the pieces were counted.
    Count,
    /// A position was repeated while one side gave check throughout.
    PerpetualCheck,
    /// A position was repeated while one side chased a piece throughout.
    PerpetualChase,
    /// The winner's royal entered the enemy's camp with enough material.
    Impasse,
    /// The moves allowed for winning an endgame ran out.
    Counting,
    /// Both sides passed in a row.
    Passes,
}

/// How a game ended. It displays as `1-0 (checkmate)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that won, or `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game ended.
    pub ending: Ending,
    /// The kinds that the winning goal counted. If it is empty, the goal counted every kind.
    pub(super) kinds: KindSet,
    /// How often the position occurred, if a repetition ended the game.
    pub(super) occurrences: u8,
    /// Whether the ending is a draw, which the game's tiebreak has decided.
    pub(super) is_by_tiebreak: bool,
}

impl Outcome {
    pub(crate) fn new(winner: Option<Side>, ending: Ending) -> Outcome {
        Outcome { winner, ending, kinds: KindSet::default(), occurrences: 0, is_by_tiebreak: false }
    }

    pub(crate) fn score(self) -> &'static str {
        match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// Why the game ended, in words. `kinds` names the kinds that the goal counted.
    fn reason(self, kinds: &str) -> String {
        match self.ending {
            _ if self.is_by_tiebreak => {
                format!("tiebreak after {}", Outcome { winner: None, is_by_tiebreak: false, ..self }.reason(kinds))
            }
            Ending::Reached => "goal reached".to_owned(),
            Ending::Line(length) => format!("{length} in a line"),
            Ending::FewerThan(1) if !self.kinds.is_empty() => format!("no {kinds} left"),
            Ending::FewerThan(count) if !self.kinds.is_empty() => format!("fewer than {count} {kinds} pieces left"),
            Ending::FewerThan(1) => "no pieces left".to_owned(),
            Ending::FewerThan(count) => format!("fewer than {count} pieces left"),
            Ending::Checkmate => "checkmate".to_owned(),
            Ending::NoMoves if self.winner.is_none() => "stalemate".to_owned(),
            Ending::NoMoves => "no moves left".to_owned(),
            Ending::Repetition => format!("{}fold repetition", number_in_words(self.occurrences.into())),
            Ending::Checks(count) => format!("{} check{}", number_in_words(count), if count == 1 { "" } else { "s" }),
            Ending::RoyalLost => format!("{kinds} blown up"),
            Ending::LosingGoal => "the other side met a losing goal".to_owned(),
            Ending::Reply => "both sides met a goal".to_owned(),
            Ending::Count if self.winner.is_none() => "as many pieces each".to_owned(),
            Ending::Count => "more pieces".to_owned(),
            Ending::PerpetualCheck => "perpetual check".to_owned(),
            Ending::PerpetualChase => "perpetual chase".to_owned(),
            Ending::Impasse => "impasse".to_owned(),
            Ending::Counting => "the count ran out".to_owned(),
            Ending::Passes => "both sides passed".to_owned(),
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
        let kinds = match self.ending {
            Ending::FewerThan(1) => "counted pieces",
            Ending::RoyalLost => "royal",
            _ => "counted",
        };
        write!(f, "{} ({})", self.score(), self.reason(kinds))
    }
}

impl Goal {
    fn won_by(&self, side: Side) -> Outcome {
        let ending = match self.objective {
            Objective::Reach { .. } => Ending::Reached,
            Objective::Line { length, .. } => Ending::Line(length),
            Objective::FewerThan(count) => Ending::FewerThan(count),
            Objective::Checks(count) => Ending::Checks(count.into()),
        };
        Outcome { kinds: self.kinds, ..Outcome::new(Some(side), ending) }
    }
}

impl Position {
    /// The outcome, if a goal has ended the game or a royal is gone.
    #[inline(always)]
    pub(crate) fn goal_met(&self) -> Option<Outcome> {
        if self.meets_any_goal() { self.outcome_by_goals() } else { None }
    }

    #[inline(always)]
    pub(super) fn goal_met_in<const N: usize>(&self) -> Option<Outcome> {
        if self.rules.has_immediate_endings && self.meets_any_goal_in::<N>() { self.outcome_by_goals() } else { None }
    }

    /// Whether either side meets a goal, even one that the other side may still answer.
    #[inline(always)]
    pub(super) fn meets_any_goal(&self) -> bool {
        self.rules.has_immediate_endings && in_width!(self.shape(), N => self.meets_any_goal_in::<N>())
    }

    #[inline(always)]
    fn meets_any_goal_in<const N: usize>(&self) -> bool {
        for side in Side::BOTH {
            for goal in &self.rules.goals {
                if goal.is_met::<N>(self, side) {
                    return true;
                }
            }
        }
        self.has_ended_by_passes()
            || ((!self.rules.losses.is_empty() || self.rules.has_blast())
                && Side::BOTH.into_iter().any(|side| self.loss_of(side).is_some()))
    }

    fn first_met<'a>(&self, goals: &'a [Goal], side: Side) -> Option<&'a Goal> {
        goals.iter().find(|goal| goal.is_met::<WIDE>(self, side))
    }

    /// The outcome if `side` has lost its royal or met a goal that loses.
    #[inline(never)]
    fn loss_of(&self, side: Side) -> Option<Outcome> {
        if self.has_lost_its_royal(side) {
            let kinds = KindSet::of(self.rules.royals());
            return Some(Outcome { kinds, ..Outcome::new(Some(!side), Ending::RoyalLost) });
        }
        self.first_met(&self.rules.losses, side).map(|_| Outcome::new(Some(!side), Ending::LosingGoal))
    }

    /// Tries a lost royal first, then the goals of the side that has just moved, then the other's. Wins come before losses.
    #[inline(never)]
    fn outcome_by_goals(&self) -> Option<Outcome> {
        let sides = [!self.turn, self.turn];
        if let Some(side) = sides.into_iter().rev().find(|&side| self.has_lost_its_royal(side)) {
            return self.loss_of(side);
        }
        let [movers, others] = sides.map(|side| self.first_met(&self.rules.goals, side));
        // A piece that has stood on its goal for a whole turn was there first.
        let has_waited =
            |goal: &&Goal| goal.options.arrival == Arrival::AfterATurn && goal.is_met::<WIDE>(self, self.turn);
        if let Some(goal) = self.rules.goals.iter().find(has_waited) {
            return Some(goal.won_by(self.turn));
        }
        let are_safe = |goals: [&Goal; 2]| goals.iter().all(|goal| goal.options.arrival == Arrival::Safe);
        match (movers, others) {
            (Some(one), Some(other))
                if one.reply.is_for(self.turn) || other.reply.is_for(!self.turn) || are_safe([one, other]) =>
            {
                Some(self.tie(Ending::Reply))
            }
            (Some(goal), _) if goal.reply.is_for(self.turn) && self.can_reply() => None,
            (Some(goal), _) => Some(goal.won_by(!self.turn)),
            _ => (self.loss_of(!self.turn))
                .or(others.map(|goal| goal.won_by(self.turn)))
                .or_else(|| self.loss_of(self.turn))
                .or(self.has_ended_by_passes().then(|| self.tie(Ending::Passes))),
        }
    }

    /// Whether the side to move can meet a goal with one move.
    fn can_reply(&self) -> bool {
        let (mut after, mut moves) = (self.clone(), Vec::new());
        self.list_moves(Scope::All, &mut moves);
        moves.into_iter().any(|mv| {
            let undo = after.make(mv);
            let meets = after.first_met(&self.rules.goals, self.turn).is_some();
            after.unmake(undo);
            meets
        })
    }

    /// The outcome if the side to move turns out to have no legal move.
    pub(crate) fn outcome_without_moves(&self) -> Outcome {
        if self.is_in_check(self.turn) {
            let winner = if self.rules.rule_set.mated_side_wins { self.turn } else { !self.turn };
            return Outcome::new(Some(winner), Ending::Checkmate);
        }
        let winner = match self.rules.no_moves() {
            NoMoves::Draw => return self.tie(Ending::NoMoves),
            NoMoves::Loss => Some(!self.turn),
            NoMoves::Win => Some(self.turn),
            NoMoves::Pass => {
                let count = |side: Side| self.board.of_side(side).len();
                let winner = Side::BOTH.into_iter().find(|&side| count(side) > count(!side));
                return winner.map_or_else(|| self.tie(Ending::Count), |_| Outcome::new(winner, Ending::Count));
            }
        };
        Outcome::new(winner, Ending::NoMoves)
    }

    /// The outcome by impasse or by counting. Unlike a goal, these leave the legal moves, so that a record can play on.
    #[inline(always)]
    pub(crate) fn adjudication(&self) -> Option<Outcome> {
        if !self.rules.adjudicates {
            None
        } else if self.wins_by_impasse() {
            Some(Outcome::new(Some(self.turn), Ending::Impasse))
        } else {
            self.state.count.has_run_out().then(|| self.tie(Ending::Counting))
        }
    }

    /// The outcome, if the game is over. The caller has the history, and so passes the outcome of any `repetition`.
    pub(crate) fn outcome(&self, repetition: Option<Outcome>) -> Option<Outcome> {
        self.outcome_with(repetition.or(self.adjudication()), Position::is_dead)
    }

    /// Like [`Position::outcome`], given any repetition or adjudication, and with another test for a dead position.
    pub(crate) fn outcome_with(&self, by_rule: Option<Outcome>, is_dead: fn(&Position) -> bool) -> Option<Outcome> {
        (self.goal_met())
            .or_else(|| (self.count_moves(Scope::All) == 0).then(|| self.outcome_without_moves()))
            .or(by_rule)
            .or_else(|| self.is_past_quiet_limit().then(|| self.tie(Ending::QuietLimit)))
            .or_else(|| is_dead(self).then(|| Outcome::new(None, Ending::DeadPosition)))
    }
}

/// How far a game has come, and how it ended, as a player would say it.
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
        match (outcome.ending, rules.royal_name()) {
            (Ending::NoMoves, _) if outcome.winner.is_none() && self.position().is_full() => {
                "the board is full".to_owned()
            }
            (Ending::FewerThan(2), Some(royal)) if outcome.kinds.is_empty() => format!("bare {royal}"),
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
        let (winner, count) = (self.rules().side_name(side), |side| self.board().of_side(side).len());
        match self.capture_count(side) {
            _ if let Some(points) = self.position().half_points().filter(|_| outcome.is_by_tiebreak) => {
                let [own, other] = [side, !side].map(|side| f64::from(points[side.index()]) / 2.0);
                format!("{winner} wins by {own} to {other}: {}", self.reason(outcome))
            }
            _ if outcome.ending == Ending::Count && !outcome.is_by_tiebreak => {
                format!("{winner} wins: {} pieces to {}", count(side), count(!side))
            }
            Some((made, wanted)) if matches!(outcome.ending, Ending::FewerThan(_)) && made >= wanted => {
                format!("{winner} wins: {} captured", number_in_words(made))
            }
            _ => format!("{winner} wins: {}", self.reason(outcome)),
        }
    }
}

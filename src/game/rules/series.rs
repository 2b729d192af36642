//! Turns of several moves, as in Marseillais chess and Connect6.

use std::sync::Arc;

use itertools::Itertools;

use crate::game::{Pending, Position, Rules};
use crate::text::counted;

/// How many moves each turn has. After the last number, the turns stay that long or else grow by one move each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Series {
    pub(crate) lengths: Arc<[u8]>,
    pub(crate) grows: bool,
}

impl Series {
    pub(crate) const LONGEST: u8 = 99;

    /// The turn with this index from 0, or else an earlier one from which the turns go on alike.
    fn phase(&self, turn: u64) -> usize {
        let growth = if self.grows { Series::LONGEST.into() } else { 0 };
        (self.lengths.len() - 1 + growth).min(turn as usize)
    }

    fn length(&self, turn: u64) -> u8 {
        let (phase, last) = (self.phase(turn), self.lengths.len() - 1);
        (usize::from(self.lengths[phase.min(last)]) + phase.saturating_sub(last)).min(Series::LONGEST.into()) as u8
    }
}

impl Position {
    fn turn_index(&self) -> u64 {
        self.ply.saturating_sub(self.rules.start.turn.index() as u64)
    }

    /// How many moves this turn has, unless a check ends it.
    pub(crate) fn turn_length(&self) -> u8 {
        self.rules.rule_set.series.as_ref().map_or(1, |series| series.length(self.turn_index()))
    }

    /// How many of this turn's moves have been made.
    pub(crate) fn moves_made(&self) -> u8 {
        if let Some(Pending::Moves { made }) = self.state.pending { made } else { 0 }
    }

    /// What tells apart two equal boards whose coming turns differ in length.
    pub(in crate::game) fn series_phase(&self) -> u64 {
        self.rules.rule_set.series.as_ref().map_or(0, |series| series.phase(self.turn_index()) as u64)
    }

    /// The rest of the turn once `made` moves are made. A check ends it, and so does having no further move.
    pub(in crate::game) fn rest_of_series(&mut self, made: u8) -> Option<Pending> {
        if made >= self.turn_length() || self.is_in_check(!self.turn) {
            return None;
        }
        self.state.pending = Some(Pending::Moves { made });
        self.state.pending.filter(|_| self.has_first_parts())
    }
}

impl Rules {
    pub(crate) fn has_series(&self) -> bool {
        self.rule_set.series.is_some()
    }

    pub(super) fn series_in_words(&self) -> Option<String> {
        let Series { lengths, grows } = self.rule_set.series.as_ref()?;
        let moves = |count: &u8| counted((*count).into(), "move");
        let turns = match (&**lengths, grows) {
            ([only], false) => format!("Each turn has {}", moves(only)),
            ([first, later], false) => {
                format!("The first turn has {}, and each later turn {}", moves(first), moves(later))
            }
            ([first], true) => format!("The first turn has {}, and each later turn one more", moves(first)),
            (_, true) => format!("The turns have {} moves, and then each has one more", lengths.iter().format(", ")),
            (_, false) => format!("The turns have {} moves, and the last number repeats", lengths.iter().format(", ")),
        };
        let checks = if self.royal().is_some() {
            " A move that checks ends the turn, and a check must be answered at once."
        } else {
            ""
        };
        Some(format!("{turns}.{checks}"))
    }
}

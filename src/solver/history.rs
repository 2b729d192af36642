//! The positions that led to the current one, in games that a repetition can win.

use crate::game::{CheckState, Game, Outcome, Position, Repetition, splitmix64};

#[derive(Clone)]
pub(super) struct History {
    rule: Repetition,
    /// The fewest plies after which a position can come back.
    shortest_cycle: u16,
    keys: Vec<u64>,
    check_states: Vec<CheckState>,
    /// There is one summary for each key.
    summaries: Vec<Summary>,
}

/// A summary of the history up to one position.
#[derive(Clone, Copy, Default)]
struct Summary {
    hash: u64,
    /// The count of the position that has occurred most often.
    max_occurrences: u16,
    /// Whether the last position has occurred often enough to end the game.
    is_over: bool,
}

impl History {
    /// Returns `None` if no repetition can win.
    pub(super) fn of(game: &Game) -> Option<History> {
        let mut history = History {
            rule: game.rules().decisive_repetition()?,
            shortest_cycle: if game.rules().properties.has_short_cycles { 2 } else { 4 },
            keys: Vec::new(),
            check_states: Vec::new(),
            summaries: Vec::new(),
        };
        game.keys().iter().zip(game.check_states()).for_each(|(&key, &check_state)| history.push(key, check_state));
        Some(history)
    }

    fn summary(&self) -> Summary {
        self.summaries.last().copied().unwrap_or_default()
    }

    pub(super) fn push(&mut self, key: u64, check_state: CheckState) {
        let before = self.summary();
        self.keys.push(key);
        self.check_states.push(check_state);
        let occurrences = check_state.map_or(0, |_| self.keys.iter().filter(|&&other| other == key).count() as u16);
        self.summaries.push(Summary {
            hash: splitmix64(before.hash ^ key),
            max_occurrences: before.max_occurrences.max(occurrences),
            is_over: occurrences >= self.rule.count.into(),
        });
    }

    pub(super) fn pop(&mut self) {
        self.keys.pop();
        self.check_states.pop();
        self.summaries.pop();
    }

    pub(super) fn hash(&self) -> u64 {
        self.summary().hash
    }

    pub(super) fn is_over(&self) -> bool {
        self.summary().is_over
    }

    /// The result, if `position`, which is the last, has occurred often enough to end the game.
    pub(super) fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.is_over().then(|| self.rule.judge(&self.keys, &self.check_states, position)).flatten()
    }

    /// Whether a repetition could end the game within `plies`.
    pub(super) fn may_end_within(&self, plies: u16) -> bool {
        // An earlier position may be one ply away. Each further occurrence takes a whole cycle.
        let further = u16::from(self.rule.count).saturating_sub(self.summary().max_occurrences.max(1) + 1);
        plies > further * self.shortest_cycle
    }
}

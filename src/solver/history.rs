//! The positions that led to the one in hand, in games that a repetition can win.

use crate::game::{Game, Outcome, Plight, Repetition, scrambled};

#[derive(Clone)]
pub(super) struct History {
    rule: Repetition,
    /// The fewest plies after which a position can come back.
    shortest_cycle: u16,
    keys: Vec<u64>,
    plights: Vec<Plight>,
    /// One for each key.
    summaries: Vec<Summary>,
}

/// What matters of the history up to one position.
#[derive(Clone, Copy, Default)]
struct Summary {
    hash: u64,
    /// Of the position that has occurred most often.
    most_occurrences: u16,
    outcome: Option<Outcome>,
}

impl History {
    /// `None` if no repetition can win.
    pub(super) fn of(game: &Game) -> Option<History> {
        let mut history = History {
            rule: game.rules().decisive_repetition()?,
            shortest_cycle: if game.rules().properties.has_short_cycles { 2 } else { 4 },
            keys: Vec::new(),
            plights: Vec::new(),
            summaries: Vec::new(),
        };
        game.keys().iter().zip(game.plights()).for_each(|(&key, &plight)| history.push(key, plight));
        Some(history)
    }

    fn summary(&self) -> Summary {
        self.summaries.last().copied().unwrap_or_default()
    }

    pub(super) fn push(&mut self, key: u64, plight: Plight) {
        let before = self.summary();
        self.keys.push(key);
        self.plights.push(plight);
        let occurrences = plight.map_or(0, |_| self.keys.iter().filter(|&&other| other == key).count() as u16);
        let may_be_over = occurrences >= self.rule.count.into();
        self.summaries.push(Summary {
            hash: scrambled(before.hash ^ key),
            most_occurrences: before.most_occurrences.max(occurrences),
            outcome: may_be_over.then(|| self.rule.judge(&self.keys, &self.plights)).flatten(),
        });
    }

    pub(super) fn pop(&mut self) {
        self.keys.pop();
        self.plights.pop();
        self.summaries.pop();
    }

    pub(super) fn hash(&self) -> u64 {
        self.summary().hash
    }

    /// The result, if the last position has occurred often enough to end the game.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.summary().outcome
    }

    /// Whether a repetition could end the game within `plies`.
    pub(super) fn may_end_within(&self, plies: u16) -> bool {
        // An earlier position may be one ply away. Each further occurrence takes a whole cycle.
        let further = u16::from(self.rule.count).saturating_sub(self.summary().most_occurrences.max(1) + 1);
        plies > further * self.shortest_cycle
    }
}

//! The kinds that a game hardly uses.

use crate::computer::Tally;
use crate::game::{KindSet, Rules};

/// A kind is idle below this share of the moves, or below a quarter of an even share if that is less.
const IDLE_SHARE: f64 = 0.04;

/// The kinds that a game is expected to use: those that it starts with, other than royals.
#[derive(Clone, Copy)]
pub(super) struct Army {
    kinds: KindSet,
    pub(super) least_share: f64,
}

impl Army {
    pub(super) fn of(rules: &Rules) -> Army {
        let letters = rules.start.pieces().map(|piece| piece.1).chain(rules.start.hands.iter().copied());
        let kinds: KindSet = letters.filter_map(|letter| rules.slot_of(letter)).collect();
        let least_share = IDLE_SHARE.min(0.25 / kinds.len().max(1) as f64);
        Army { kinds: kinds.slots().filter(|&slot| !rules.is_royal(slot)).collect(), least_share }
    }

    /// Each kind's slot and its share of the moves.
    pub(super) fn shares(self, tally: &Tally) -> impl Iterator<Item = (usize, f64)> {
        self.kinds.slots().map(|slot| (slot, tally.share_of_moves(slot)))
    }

    pub(super) fn idle(self, tally: &Tally) -> impl Iterator<Item = (usize, f64)> {
        self.shares(tally).filter(move |&(_, share)| tally.results.games() > 0 && share < self.least_share)
    }
}

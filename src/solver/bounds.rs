//! What is proved of positions, in a table of fixed size. Losing an entry costs time, never truth.

use super::history::History;
use super::walk::Walk;
use crate::game::Move;
use crate::grid::Side;

/// More plies than any win takes.
pub(super) const NEVER: u16 = u16::MAX;
/// The deepest that a search by depth goes, in plies.
pub(super) const DEEPEST: u16 = 250;

/// Which of the attacker's moves a search tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    Exhaustive,
    /// Only those that leave a goal within reach. A win found so is proved, but its absence proves nothing.
    Race,
}

/// For one attacker in one position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    key: u64,
    pub(super) best: Option<Move>,
    /// The attacker wins within this many plies.
    pub(super) wins_in: u16,
    /// By [`Breadth`]: no win was found within this many plies.
    holds_for: [u8; 2],
}

impl Entry {
    const UNKNOWN: Entry = Entry { key: 0, best: None, wins_in: NEVER, holds_for: [0; 2] };

    pub(super) fn holds_for(&self, breadth: Breadth) -> u16 {
        match self.holds_for[breadth as usize].max(self.holds_for[Breadth::Exhaustive as usize]) {
            u8::MAX => NEVER,
            plies => plies.into(),
        }
    }

    pub(super) fn hold(&mut self, breadth: Breadth, plies: u16) {
        let plies = if plies == NEVER { u8::MAX } else { plies.min(DEEPEST) as u8 };
        self.holds_for[breadth as usize] = plies.max(self.holds_for[breadth as usize]);
    }

    /// Deep results took the most work, and wins are needed for the winning line.
    fn worth(&self) -> u16 {
        let wins = if self.wins_in == NEVER { 0 } else { 2 + self.wins_in };
        wins.max(self.holds_for(Breadth::Race).min(12))
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

pub(super) struct Bounds {
    buckets: Vec<Bucket>,
    /// The most plies that any entry is about.
    deepest: u16,
}

/// One position has an entry for each attacker.
pub(super) fn keyed_for(attacker: Side, key: u64) -> u64 {
    if attacker == Side::White { key } else { !key }
}

impl Bounds {
    pub(super) fn with_bytes(bytes: usize) -> Bounds {
        Bounds { buckets: vec![Bucket([Entry::UNKNOWN; 4]); (bytes / size_of::<Bucket>()).max(1)], deepest: 0 }
    }

    /// The key for results about the next `plies`. The count of quiet moves and the history are part of it only
    /// where they could matter.
    #[inline(always)]
    fn key(walk: &Walk, attacker: Side, plies: u16) -> u64 {
        Bounds::key_with(walk, attacker, walk.nears_quiet_limit(plies), walk.nears_repetition(plies))
    }

    #[inline(always)]
    fn key_with(walk: &Walk, attacker: Side, with_count: bool, with_history: bool) -> u64 {
        let history = walk.history.as_ref().filter(|_| with_history).map_or(0, History::hash);
        keyed_for(attacker, history ^ if with_count { walk.counted_key() } else { walk.key() })
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    pub(super) fn find(&self, walk: &Walk, attacker: Side, plies: u16) -> Entry {
        self.probe(Bounds::key(walk, attacker, plies))
    }

    fn probe(&self, key: u64) -> Entry {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key).copied().unwrap_or(Entry::UNKNOWN)
    }

    pub(super) fn entry(&mut self, walk: &Walk, attacker: Side, plies: u16) -> &mut Entry {
        let key = Bounds::key(walk, attacker, plies);
        self.deepest = self.deepest.max(plies);
        let index = self.index(key);
        let [first, others @ ..] = &mut self.buckets[index].0;
        let rank = |entry: &Entry| (entry.key != key, entry.worth());
        let entry = others.iter_mut().fold(first, |least, entry| if rank(entry) < rank(least) { entry } else { least });
        if entry.key != key {
            *entry = Entry { key, ..Entry::UNKNOWN };
        }
        entry
    }

    /// Within how many plies `attacker` is known to win from here.
    pub(super) fn known_win(&self, walk: &Walk, attacker: Side) -> Option<u16> {
        let known = |with_count| {
            let wins_in = |with_history| self.probe(Bounds::key_with(walk, attacker, with_count, with_history)).wins_in;
            let plies = if walk.history.is_some() { wins_in(false).min(wins_in(true)) } else { wins_in(false) };
            Some(plies).filter(|&plies| plies != NEVER)
        };
        let counted = walk.nears_quiet_limit(self.deepest).then(|| known(true)).flatten();
        known(false).filter(|&plies| !walk.nears_quiet_limit(plies)).into_iter().chain(counted).min()
    }
}

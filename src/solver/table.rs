//! The solver's transposition table, of fixed size. Losing an entry costs time, but never gives a wrong result.

use super::history::History;
use super::state::SearchState;
use crate::game::Move;
use crate::grid::Side;

/// More plies than any win takes.
pub(super) const NEVER: u16 = u16::MAX;
/// The deepest that a search by depth goes, in plies.
pub(super) const MAX_PLY: u16 = 250;

/// Which of the attacker's moves a search tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    Exhaustive,
    /// Only those that leave a goal within reach. A win found so is proved, but its absence proves nothing.
    Race,
}

/// What is proved for one attacker in one position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    key: u64,
    pub(super) best: Option<Move>,
    /// The attacker wins within this many plies.
    pub(super) wins_in: u16,
    /// For each [`Breadth`], no win was found within this many plies.
    no_win_within: [u8; 2],
}

impl Entry {
    const UNKNOWN: Entry = Entry { key: 0, best: None, wins_in: NEVER, no_win_within: [0; 2] };

    pub(super) fn no_win_within(&self, breadth: Breadth) -> u16 {
        match self.no_win_within[breadth as usize].max(self.no_win_within[Breadth::Exhaustive as usize]) {
            u8::MAX => NEVER,
            plies => plies.into(),
        }
    }

    pub(super) fn rule_out(&mut self, breadth: Breadth, plies: u16) {
        let plies = if plies == NEVER { u8::MAX } else { plies.min(MAX_PLY) as u8 };
        self.no_win_within[breadth as usize] = plies.max(self.no_win_within[breadth as usize]);
    }

    /// Returns the priority for replacement. Deep results took the most work, and wins are needed for the winning line.
    fn priority(&self) -> u16 {
        let wins = if self.wins_in == NEVER { 0 } else { 2 + self.wins_in };
        wins.max(self.no_win_within(Breadth::Race).min(12))
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

pub(super) struct ProofTable {
    buckets: Vec<Bucket>,
    /// The most plies that any entry is about.
    deepest: u16,
}

/// One position has an entry for each attacker.
pub(super) fn keyed_for(attacker: Side, key: u64) -> u64 {
    if attacker == Side::White { key } else { !key }
}

impl ProofTable {
    pub(super) fn with_bytes(bytes: usize) -> ProofTable {
        ProofTable { buckets: vec![Bucket([Entry::UNKNOWN; 4]); (bytes / size_of::<Bucket>()).max(1)], deepest: 0 }
    }

    /// Returns the key for results about the next `plies`, with the counts of moves and the history only if they matter.
    #[inline(always)]
    fn key(state: &SearchState, attacker: Side, plies: u16) -> u64 {
        ProofTable::key_with(state, attacker, state.nears_move_limit(plies), state.nears_repetition(plies))
    }

    #[inline(always)]
    fn key_with(state: &SearchState, attacker: Side, with_count: bool, with_history: bool) -> u64 {
        let history = state.history.as_ref().filter(|_| with_history).map_or(0, History::hash);
        keyed_for(attacker, history ^ if with_count { state.counted_key() } else { state.key })
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    pub(super) fn probe(&self, state: &SearchState, attacker: Side, plies: u16) -> Entry {
        self.probe_key(ProofTable::key(state, attacker, plies))
    }

    fn probe_key(&self, key: u64) -> Entry {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key).copied().unwrap_or(Entry::UNKNOWN)
    }

    pub(super) fn entry(&mut self, state: &SearchState, attacker: Side, plies: u16) -> &mut Entry {
        let key = ProofTable::key(state, attacker, plies);
        self.deepest = self.deepest.max(plies);
        let index = self.index(key);
        let [first, others @ ..] = &mut self.buckets[index].0;
        let rank = |entry: &Entry| (entry.key != key, entry.priority());
        let entry = others.iter_mut().fold(first, |least, entry| if rank(entry) < rank(least) { entry } else { least });
        if entry.key != key {
            *entry = Entry { key, ..Entry::UNKNOWN };
        }
        entry
    }

    /// Returns the plies within which `attacker` is known to win from here.
    pub(super) fn known_win(&self, state: &SearchState, attacker: Side) -> Option<u16> {
        let known = |with_count| {
            let wins_in =
                |with_history| self.probe_key(ProofTable::key_with(state, attacker, with_count, with_history)).wins_in;
            let plies = if state.history.is_some() { wins_in(false).min(wins_in(true)) } else { wins_in(false) };
            Some(plies).filter(|&plies| plies != NEVER)
        };
        let counted = state.nears_move_limit(self.deepest).then(|| known(true)).flatten();
        known(false).filter(|&plies| !state.nears_move_limit(plies)).into_iter().chain(counted).min()
    }
}

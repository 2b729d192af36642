//! A game played against itself many times, and the sums of what happened.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::level::Sight;
use super::{Computer, Limits};
use crate::game::{Game, Rules, scrambled};
use crate::grid::Side;

/// For this many plies a side chooses among a random quarter of its moves, which varies the openings without making them foolish.
const OPENING_PLIES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct KindTally {
    pub(crate) moves: u64,
    pub(crate) captures: u64,
    pub(crate) captured: u64,
}

/// Only sums, so that it does not grow with the games, and their order does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: [u64; 2],
    pub(crate) draws: u64,
    pub(crate) unfinished: u64,
    /// How many games took each number of moves.
    pub(crate) lengths: BTreeMap<usize, u64>,
    pub(crate) endings: BTreeMap<String, u64>,
    pub(crate) kinds: Vec<KindTally>,
    /// How many moves ended on each square.
    pub(crate) arrivals: [u64; 64],
}

impl Tally {
    /// A game still going after this many moves by each side is unfinished.
    pub(crate) const LONGEST: usize = 300;

    pub(crate) fn new(kinds: usize) -> Tally {
        let kinds = vec![KindTally::default(); kinds];
        Tally {
            wins: [0; 2],
            draws: 0,
            unfinished: 0,
            lengths: BTreeMap::new(),
            endings: BTreeMap::new(),
            kinds,
            arrivals: [0; 64],
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.unfinished
    }

    fn add(&mut self, game: &Game) {
        match game.outcome() {
            None => self.unfinished += 1,
            Some(outcome) => {
                *outcome.winner.map_or(&mut self.draws, |side: Side| &mut self.wins[side.index()]) += 1;
                *self.endings.entry(outcome.reason()).or_default() += 1;
            }
        }
        *self.lengths.entry(game.played().len().div_ceil(2)).or_default() += 1;
        for played in game.played() {
            let kind = &mut self.kinds[usize::from(played.undo.slot)];
            kind.moves += 1;
            kind.captures += u64::from(played.undo.captures);
            self.arrivals[played.mv.to.index()] += 1;
        }
        game.position().taken().for_each(|piece| self.kinds[piece.slot()].captured += 1);
    }
}

/// Plays `games` games on all cores, or as many as end before `stop` is set. `finished` is called after each.
pub(crate) fn playtest(
    rules: &Arc<Rules>,
    games: u32,
    seed: u64,
    stop: &Arc<AtomicBool>,
    finished: impl Fn() + Sync,
) -> Tally {
    let tally = Mutex::new(Tally::new(rules.slots().len()));
    let next = AtomicU32::new(0);
    rayon::broadcast(|_| {
        while let Ok(number) =
            next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |number| (number < games).then(|| number + 1))
        {
            let Some(game) = self_play(rules, scrambled(seed) ^ u64::from(number), stop) else { return };
            tally.lock().unwrap_or_else(PoisonError::into_inner).add(&game);
            finished();
        }
    });
    tally.into_inner().unwrap_or_else(PoisonError::into_inner)
}

fn self_play(rules: &Arc<Rules>, seed: u64, stop: &Arc<AtomicBool>) -> Option<Game> {
    // Races for a line are short and sharp, and at the usual effort are decided by oversights.
    let sight = Sight::new(i32::MAX, if rules.has_line_goal() { 20_000 } else { 3_000 }, 5, 0);
    let (mut game, mut computer) = (Game::new(rules), Computer::with_sight(sight, seed));
    while game.outcome().is_none() && game.played().len() < 2 * Tally::LONGEST {
        let mut among = if game.played().len() < OPENING_PLIES { game.legal_moves() } else { Vec::new() };
        among.sort_by_key(|mv| {
            scrambled(seed ^ game.position().key() ^ (mv.from.index() << 40 | mv.to.index() << 48) as u64)
        });
        among.truncate((among.len() / 4).max(3));
        let mv = computer.think(&game, Limits { among, stop: Arc::clone(stop), ..Limits::default() }, |_| {})?;
        game.play(mv).ok().filter(|()| !stop.load(Ordering::Relaxed))?;
    }
    Some(game)
}

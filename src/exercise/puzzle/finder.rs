//! A stream of new puzzles from the user's games and from self-play. The same seed and games give the same stream.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::Puzzle;
use super::miner::Miner;
use crate::computer::SharedEvaluator;
use crate::exercise::after;
use crate::game::{Game, Played, Rules, splitmix64};
use crate::solver::Halt;

/// The search gives up after this many plies of self-play with no new puzzle, which takes some seconds.
const BARREN_PLIES: usize = 6_000;
/// The gap in winning chances that makes a move the only one. In chess, the first is over three pawns. A game in which
/// scores swing less gets the next, each time that `PLIES_AT_A_GAP` have given no puzzle.
const GAPS: [f64; 3] = [0.6, 0.35, 0.22];
const PLIES_AT_A_GAP: usize = 400;
const LONGEST_OWN_GAME: usize = 600;
/// Starting a game takes about as long as this many plies.
const PLIES_TO_START: usize = 5;
/// The games that are searched at once. It is fixed, so that the stream is the same on any machine.
const BATCH: usize = 4;

pub(crate) struct Finder {
    rules: Arc<Rules>,
    seed: u64,
    stop: Arc<AtomicBool>,
    evaluator: SharedEvaluator,
    /// The user's games that are still to be searched.
    own_games: VecDeque<Game>,
    /// The positions that are not wanted, in FEN.
    pub(crate) known: HashSet<String>,
    games_played: u64,
    /// The plies of self-play since the last puzzle of several moves.
    barren_plies: usize,
    /// The same since the last puzzle of any length.
    plies_without_any: usize,
    ready: VecDeque<Puzzle>,
    /// Puzzles of one move are the commonest, so each waits here for a longer one to go before it.
    short: VecDeque<Puzzle>,
}

impl Finder {
    pub(crate) fn new(rules: &Arc<Rules>, seed: u64, stop: Arc<AtomicBool>) -> Finder {
        Finder {
            rules: Arc::clone(rules),
            seed: splitmix64(seed),
            stop,
            evaluator: SharedEvaluator::default(),
            own_games: VecDeque::new(),
            known: HashSet::new(),
            games_played: 0,
            barren_plies: 0,
            plies_without_any: 0,
            ready: VecDeque::new(),
            short: VecDeque::new(),
        }
    }

    /// What to say of a game in which the search finds nothing.
    pub(crate) fn none_in(name: &str) -> String {
        format!("no puzzle was found in {name}: in the computer's games, no move was the only one to win or to save")
    }

    /// Has these games searched first. They are played again by the finder's own rules, to share its evaluator.
    pub(crate) fn add_own_games(&mut self, games: impl Iterator<Item = Game>) {
        let again = |game: Game| {
            let start = Game::from_fen(&self.rules, &game.start().to_string()).ok()?;
            Some(after(
                &start,
                &game.played().iter().flat_map(Played::moves).take(LONGEST_OWN_GAME).collect::<Vec<_>>(),
            ))
        };
        self.own_games.extend(games.filter_map(again));
    }

    fn miner(&self, stop: &Arc<AtomicBool>, barren_plies: usize) -> Miner<'_> {
        let (halt, gap) = (
            Halt { deadline: None, stop: Arc::clone(stop) },
            GAPS[(barren_plies / PLIES_AT_A_GAP).min(GAPS.len() - 1)],
        );
        Miner { evaluator: &self.evaluator, halt, known: &self.known, gap }
    }

    /// The start and the seed of a game of self-play.
    fn game(&self, number: u64) -> (Game, u64) {
        let seed = splitmix64(self.seed ^ number);
        (Game::dealt(&self.rules, seed), seed)
    }

    /// Whichever puzzle any core finds first, for a user who is waiting. Unlike the stream, this does not repeat.
    pub(crate) fn quickest(&mut self) -> Option<Puzzle> {
        let (is_found, plies) = (Arc::<AtomicBool>::default(), AtomicUsize::new(0));
        let goes_on = |_: &u64| plies.load(Ordering::Relaxed) < BARREN_PLIES && !self.stop.load(Ordering::Relaxed);
        // The numbers count down, so that the stream does not play the same games again.
        let puzzle = (0..=u64::MAX).rev().take_while(goes_on).par_bridge().find_map_any(|number| {
            let (miner, (game, seed)) =
                (self.miner(&is_found, plies.fetch_add(PLIES_TO_START, Ordering::Relaxed)), self.game(number));
            let puzzle =
                miner.self_play(game, seed).inspect(|_| _ = plies.fetch_add(1, Ordering::Relaxed)).flatten().next()?;
            is_found.store(true, Ordering::Relaxed);
            Some(puzzle)
        });
        match &puzzle {
            Some(puzzle) => _ = self.known.insert(puzzle.fen.clone()),
            None => self.barren_plies = BARREN_PLIES,
        }
        puzzle
    }

    fn search_own_games(&mut self) {
        let (games, miner) =
            (self.own_games.drain(..BATCH.min(self.own_games.len())).collect_vec(), self.miner(&self.stop, 0));
        let found: Vec<Puzzle> =
            games.par_iter().with_max_len(1).flat_map_iter(|game| miner.puzzles_in(game)).collect();
        let new = found.into_iter().filter(|puzzle| self.known.insert(puzzle.fen.clone()));
        self.ready.extend(new.map(|puzzle| Puzzle { own: true, ..puzzle }));
    }

    fn search_new_games(&mut self) {
        let miner = self.miner(&self.stop, self.plies_without_any);
        let play = |index: usize| {
            let (game, seed) = self.game(self.games_played + index as u64);
            miner.self_play(game, seed).chain(std::iter::repeat_n(None, PLIES_TO_START))
        };
        let plies: Vec<Option<Puzzle>> = (0..BATCH).into_par_iter().with_max_len(1).flat_map_iter(play).collect();
        self.games_played += BATCH as u64;
        self.barren_plies += plies.len();
        self.plies_without_any += plies.len();
        for puzzle in plies.into_iter().flatten().filter(|puzzle| self.known.insert(puzzle.fen.clone())) {
            self.plies_without_any = 0;
            if puzzle.length() == 1 {
                self.short.push_back(puzzle);
            } else {
                self.barren_plies = 0;
                self.ready.push_back(puzzle);
                self.ready.extend(self.short.pop_front());
            }
        }
    }
}

impl Iterator for Finder {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        while self.ready.is_empty() && !self.stop.load(Ordering::Relaxed) {
            if !self.own_games.is_empty() {
                self.search_own_games();
            } else if self.barren_plies >= BARREN_PLIES {
                // The game has no more long puzzles, so the search goes on only if it has had short ones.
                self.barren_plies = if self.short.is_empty() { return None } else { 0 };
                self.ready.append(&mut self.short);
            } else {
                self.search_new_games();
            }
        }
        self.ready.pop_front()
    }
}

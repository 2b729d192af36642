//! The computer player. It knows no kind or game by name: what it values is derived from moves and rules.
//! All arithmetic is on integers, so that a seed gives the same game on any machine.

pub(crate) mod eval;
mod explain;
mod level;
mod limits;
mod playtest;
mod proofs;
mod rating;
mod repetitions;
mod review;
mod score;
mod search;
mod self_play;
mod strength;
mod threads;
pub(crate) mod train;
mod traps;

use std::collections::TryReserveError;
use std::sync::{Arc, OnceLock};

use eval::Evaluator;
pub(crate) use eval::value::{derived_value, value_alone, values_in_game};
pub(crate) use explain::{purpose, threat_to_win};
pub use level::Level;
pub(crate) use limits::{Limits, TimeLeft};
pub(crate) use playtest::{KindTally, Played, Playtest, PlaytestResults, Results, Tally};
pub(crate) use rating::Ladder;
pub use rating::Rating;
pub(crate) use review::{Review, ReviewedMove};
pub(crate) use score::{Advantage, moves_to_win, win_draw_loss};
use search::history::History;
use search::table::TranspositionTable;
pub(crate) use self_play::{ScoredGame, SelfPlay, play_levels};
use strength::Strength;

use crate::game::{Game, Move, Rules};

/// The root noise with which a rated player varies its openings, in centipawns.
const OPENING_VARIETY: u16 = 30;

/// A principal variation and its score.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// The score is in centipawns, for the side to move.
    pub(crate) score: i32,
    pub(crate) moves: Vec<Move>,
}

/// The result of one iteration of a search.
#[derive(Clone, Debug)]
pub(crate) struct Progress {
    pub(crate) depth: i32,
    pub(crate) nodes: u64,
    /// There is at least one line, and the best comes first.
    pub(crate) lines: Vec<Line>,
}

/// A callback that is told the result of each iteration.
type Reporter<'a> = &'a mut dyn FnMut(Progress);

/// One game's evaluator, for all the computers that play it. Making one can take longer than a clock allows for a move.
#[derive(Clone, Default)]
pub(crate) struct SharedEvaluator(Arc<OnceLock<Arc<Evaluator>>>);

/// An opponent for any game. With the same level, seed and calls it makes the same moves.
///
/// ```
/// use fairyboard::{Catalog, Computer, Game, Level};
///
/// let game = Game::from_fen(&Catalog::built_in().rules("chess")?, "7k/8/6K1/8/8/8/8/R7 w")?;
/// let mv = Computer::new(Level::default(), 1).choose(&game);
/// assert_eq!(mv, game.read_move("Ra8#").ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Computer {
    strength: Strength,
    /// If there is one, it sets `strength` anew for each game's rules.
    rating: Option<Rating>,
    seed: u64,
    table: TranspositionTable,
    evaluator: Option<Arc<Evaluator>>,
    /// Each search thread has a history of its own.
    histories: Vec<History>,
    threads: usize,
}

impl Computer {
    /// Creates a player of this level. `seed` varies its choices.
    pub fn new(level: Level, seed: u64) -> Computer {
        Computer::with_strength(level.skill().strength(), seed)
    }

    /// Creates a player of this rating. `seed` varies its choices.
    ///
    /// In a game that is not built in, the first move takes a few seconds more, in which it measures its own strength.
    pub fn rated(rating: Rating, seed: u64) -> Computer {
        Computer { rating: Some(rating), ..Computer::with_strength(Strength::new(1, 0), seed) }
    }

    fn with_strength(strength: Strength, seed: u64) -> Computer {
        let table = TranspositionTable::with_entries(strength.nodes.min(1 << 17) as usize * 2);
        Computer { strength, rating: None, seed, table, evaluator: None, histories: Vec::new(), threads: 1 }
    }

    /// Creates a player with no handicap that searches this many nodes a move.
    pub(crate) fn with_nodes(nodes: u64) -> Computer {
        Computer::with_strength(Strength::new(nodes, 0).with_race_work(nodes), 0)
    }

    /// Creates a player with no handicap and no limit of its own.
    pub(crate) fn unlimited() -> Computer {
        Computer::with_strength(Strength::FULL, 0)
    }

    /// Replaces the transposition table. The old one is kept if the allocation fails.
    pub(crate) fn resize_table(&mut self, mebibytes: usize) -> Result<(), TryReserveError> {
        TranspositionTable::with_mebibytes(mebibytes).map(|table| self.table = table)
    }

    /// Clears the transposition table and the histories.
    pub(crate) fn new_game(&mut self) {
        self.table.clear();
        self.histories.clear();
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Chooses a move. It returns `None` if the position has no legal one.
    pub fn choose(&mut self, game: &Game) -> Option<Move> {
        self.think(game, Limits::default(), |_| {})
    }

    /// Builds the evaluator for a game in advance, so that no clock runs meanwhile.
    pub(crate) fn prepare(&mut self, rules: &Arc<Rules>) {
        if self.evaluator.take_if(|evaluator| !Arc::ptr_eq(&evaluator.rules, rules)).is_some() {
            self.new_game();
        }
        self.evaluator.get_or_insert_with(|| Arc::new(Evaluator::new(rules)));
        let rated = self.rating.map(|rating| Ladder::of(rules).skill(rating).rated_strength());
        if let Some(strength) = rated.filter(|&strength| strength != self.strength) {
            let (rating, evaluator) = (self.rating, self.evaluator.take());
            *self = Computer { rating, evaluator, ..Computer::with_strength(strength, self.seed) };
        }
    }

    /// [`Computer::prepare`] with an evaluator that is made once for all who share it.
    pub(crate) fn prepare_with(&mut self, shared: &SharedEvaluator, rules: &Arc<Rules>) {
        self.evaluator = Some(Arc::clone(shared.0.get_or_init(|| Arc::new(Evaluator::new(rules)))));
        self.prepare(rules);
    }

    pub(crate) fn think(&mut self, game: &Game, mut limits: Limits, mut report: impl FnMut(Progress)) -> Option<Move> {
        self.prepare(game.rules());
        if self.strength.is_rated {
            self.new_game();
            limits.variety = if game.position().ply() < self_play::OPENING_PLIES as u64 { OPENING_VARIETY } else { 0 };
        }
        self.table.new_search();
        if self.strength.misses == 0 && limits.root_moves.is_empty() && limits.lines == 1 {
            limits.root_moves = traps::likeliest_to_win(game.position()).unwrap_or_default();
        }
        if limits.lines == 1
            && let Some(safe) = repetitions::safe_moves(game, &limits.root_moves)
        {
            limits.root_moves = safe;
        }
        if self.strength.race_work > 0 && game.rules().has_line_goal() {
            self.search_with_races(game, limits, &mut report)
        } else {
            Some(self.search(game, limits, &mut report)?.0)
        }
    }

    /// The best line that a search finds, with its score.
    pub(crate) fn best_line(&mut self, game: &Game, limits: Limits) -> Option<Line> {
        let mut best = None;
        let first = self.think(game, limits, |mut progress| best = Some(progress.lines.swap_remove(0)))?;
        best.map(|line| if line.moves.first() == Some(&first) { line } else { Line { moves: vec![first], ..line } })
    }

    /// Completes the turn that starts with `first`. Further parts come from `line`, or else from a quick search.
    pub(crate) fn whole_turn(&mut self, game: &Game, first: Move, line: &[Move], limits: &Limits) -> Vec<Move> {
        const NODES_A_PART: u64 = 2_000;
        let (mut parts, mut game) = (vec![first], game.rules().has_parts().then(|| game.clone()));
        while let Some(game) = &mut game
            && game.play_on(parts[parts.len() - 1]).is_ok()
            && game.position().is_mid_turn()
        {
            let expected = line.strip_prefix(&*parts).and_then(<[Move]>::first).copied();
            let limits = Limits { nodes: NODES_A_PART, deadline: limits.deadline, ..Limits::default() };
            let Some(next) = expected.or_else(|| Some(self.search(game, limits, &mut |_| {})?.0)) else { break };
            parts.push(next);
        }
        parts
    }
}

impl std::fmt::Debug for Computer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Computer").field("strength", &self.strength).field("seed", &self.seed).finish_non_exhaustive()
    }
}

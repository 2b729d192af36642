//! A principal-variation search, making and unmaking moves on the game's own board.

mod exchange;
pub(super) mod history;
mod node;
mod ordering;
mod pruning;
mod quiescence;
mod root;
pub(super) mod table;

use std::sync::atomic::{AtomicU64, Ordering};

use crate::computer::Limits;
use crate::computer::eval::Evaluator;
use crate::computer::score::{MAX_PLY, WIN};
use crate::computer::strength::Strength;
use crate::cpu::{accelerated, in_width};
use crate::game::{CheckState, Game, Move, Outcome, Position, Undo, splitmix64};
use crate::grid::{Square, SquareSet};
use history::{History, HistoryIndex};
use table::{TranspositionTable, TtEntry};

const POLL_INTERVAL: u64 = 256;
/// Marks an entry of the transposition table that has no static evaluation.
const NO_EVAL: i32 = i16::MIN as i32;

/// One entry of the search stack.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The history index of the move being searched, or `None` for a null move.
    history_index: Option<HistoryIndex>,
    /// Whether that move is quiet, and ends its turn.
    is_quiet: bool,
    /// The move that a singular extension search leaves out.
    excluded: Option<Move>,
    static_eval: Option<i32>,
    in_check: bool,
    /// The royal that the side to move could check.
    enemy_royal: Option<Square>,
    pieces_key: u64,
    /// The turns played since the root.
    turn: usize,
}

pub(crate) struct Search<'a> {
    position: Position,
    evaluator: &'a Evaluator,
    table: &'a TranspositionTable,
    history: &'a mut History,
    /// The move lists of all plies, as one stack. `move_scores` has their ordering scores.
    moves: Vec<Move>,
    move_scores: Vec<i32>,
    /// The moves of all plies that were searched without a cutoff, as one stack.
    tried: Vec<Move>,
    /// A copy of the current frame's `enemy_royal`.
    enemy_royal: Option<Square>,
    frames: [Frame; MAX_PLY + 2],
    /// The position keys of the game so far, and then of the path from the root.
    keys: Vec<u64>,
    /// There is one state for each key, in games that a repetition can win.
    check_states: Option<Vec<CheckState>>,
    first_ply: u64,
    limits: Limits,
    strength: Strength,
    seed: u64,
    nodes: u64,
    /// A helper thread adds its nodes to this counter now and then.
    pub(super) shared_nodes: Option<&'a AtomicU64>,
    /// The nodes, weighted by how much slower they are than those of chess. Node limits apply to this.
    work: u64,
    max_work: u64,
    weight: u64,
    next_poll: u64,
    /// The work that a quiescence search may take before it narrows to one line. The current one does at
    /// `captures_end`.
    capture_allowance: u64,
    captures_end: u64,
    stopped: bool,
    best: Option<Move>,
    /// The depth of the present iteration.
    root_depth: usize,
    /// Null-move pruning is off where the rules make zugzwang common, and during its verification search.
    allows_null_move: bool,
}

/// Whether the side to move is in check, and the royal that it could check.
#[inline(always)]
fn checks(position: &Position) -> (bool, Option<Square>) {
    let (rules, side) = (position.rules(), position.turn());
    if rules.royal().is_none() || rules.forbids_checks {
        return (false, None);
    }
    accelerated(
        #[inline(always)]
        || in_width!(position.shape(), N => (position.is_in_check_in::<N>(side), position.royal_in::<N>(!side))),
    )
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        game: &Game,
        evaluator: &'a Evaluator,
        table: &'a TranspositionTable,
        history: &'a mut History,
        limits: Limits,
        strength: Strength,
        seed: u64,
    ) -> Search<'a> {
        let (position, properties) = (game.position().clone(), game.rules().properties);
        let mut frames = [Frame::default(); MAX_PLY + 2];
        frames[0].pieces_key = position.pieces_key();
        (frames[0].in_check, frames[0].enemy_royal) = checks(&position);

        let allows_null_move = !properties.forces_moves && !properties.fills_the_board;
        let (keys, seed) = (game.keys().to_vec(), splitmix64(seed));
        Search {
            check_states: game.rules().decisive_repetition().map(|_| game.check_states().to_vec()),
            first_ply: position.ply(),
            weight: position.weight(),
            max_work: limits.nodes,
            position,
            evaluator,
            table,
            history,
            moves: Vec::new(),
            move_scores: Vec::new(),
            tried: Vec::new(),
            enemy_royal: frames[0].enemy_royal,
            frames,
            keys,
            limits,
            strength,
            seed,
            nodes: 0,
            shared_nodes: None,
            work: 0,
            next_poll: 0,
            capture_allowance: 0,
            captures_end: 0,
            stopped: false,
            best: None,
            root_depth: 0,
            allows_null_move,
        }
    }

    fn key(&self) -> u64 {
        self.keys.last().copied().unwrap_or_default()
    }

    fn make(&mut self, mv: Move, ply: usize) -> Undo {
        self.frames[ply].history_index = Some(self.history_index(mv));
        let undo = self.position.make(mv);
        self.enter(ply + 1, undo.key_change);
        undo
    }

    fn enter(&mut self, ply: usize, key_change: u64) {
        self.frames[ply].turn = self.turns();
        self.frames[ply].pieces_key = self.frames[ply - 1].pieces_key ^ key_change;
        self.keys.push(self.position.key_with(self.frames[ply].pieces_key));
        (self.frames[ply].in_check, self.enemy_royal) = checks(&self.position);
        (self.frames[ply].enemy_royal, self.frames[ply].is_quiet) = (self.enemy_royal, false);
        if let Some(check_states) = &mut self.check_states {
            check_states.push(self.position.check_state());
        }
        self.nodes += 1;
        self.spend(self.weight);
    }

    /// Returns to `ply`.
    #[inline(always)]
    fn leave(&mut self, ply: usize) {
        self.enemy_royal = self.frames[ply].enemy_royal;
        self.keys.pop();
        if let Some(check_states) = &mut self.check_states {
            check_states.pop();
        }
    }

    /// Returns the turns played since the root. Mate distances count turns, while frames count the parts of turns.
    fn turns(&self) -> usize {
        (self.position.ply() - self.first_ply) as usize
    }

    /// Counts work, and stops the search once a limit is met.
    fn spend(&mut self, work: u64) {
        self.work += work;
        self.stopped |= self.work >= self.max_work;
        if self.work >= self.next_poll {
            self.next_poll = self.work + POLL_INTERVAL;
            self.stopped |= self.limits.halt().is_due();
            if let Some(shared) = self.shared_nodes {
                shared.fetch_add(std::mem::take(&mut self.nodes), Ordering::Relaxed);
            }
        }
    }

    fn unmake(&mut self, undo: Undo, ply: usize) {
        self.leave(ply);
        self.position.unmake(undo);
    }

    #[inline(always)]
    fn table_key(&self) -> u64 {
        self.key() ^ self.position.rights_key()
    }

    fn score_of(&self, outcome: Outcome) -> i32 {
        let win = WIN - self.turns() as i32;
        outcome.winner.map_or(0, |winner| if winner == self.position.turn() { win } else { -win })
    }

    /// Returns the score if a goal or a rule has ended the game.
    fn terminal_score(&self, ply: usize) -> Option<i32> {
        let position = &self.position;
        if position.goal_met().is_some() || position.is_past_quiet_limit() || position.adjudication().is_some() {
            return position.outcome(None).map(|outcome| self.score_of(outcome));
        }
        // Only an irreversible move can lead to a dead position.
        let may_have_died = position.halfmove_clock() == 0 || ply == 1;
        self.score_of_repetition(ply).or_else(|| (may_have_died && position.is_dead()).then_some(0))
    }

    /// A repetition inside the search counts at once, since whoever chose it can choose it again.
    fn score_of_repetition(&self, ply: usize) -> Option<i32> {
        /// Some games can repeat across a reset of the halfmove clock, so at least this many plies are checked.
        const LEAST_LOOK_BACK: usize = 24;
        let (position, rules) = (&self.position, self.position.rules());
        let quiet =
            (position.halfmove_clock() as usize).max(if rules.repeats_across_resets() { LEAST_LOOK_BACK } else { 0 });
        let (reach, step) = if rules.has_parts() { (2 * quiet, 1) } else { (quiet, 2) };
        let (reach, key) = (reach.min(self.keys.len() - 1), self.key());
        let repeat_from = |mut back: usize| {
            while back <= reach && self.keys[self.keys.len() - 1 - back] != key {
                back += step;
            }
            (back <= reach).then_some(back)
        };
        let mut back = repeat_from(2).filter(|_| !position.is_mid_turn())?;
        let rule = rules.repetition();
        if back > ply && rule.is_none_or(|rule| rule.count > 2) {
            back = repeat_from(back + step)?;
        }
        let outcome = rule
            .zip(self.check_states.as_ref())
            .map(|(rule, check_states)| rule.outcome(&check_states[check_states.len() - back..], position));
        Some(outcome.map_or(0, |outcome| self.score_of(outcome)))
    }

    fn evaluate(&mut self) -> i32 {
        let eval_noise = self.strength.eval_noise * self.evaluator.scale / 100;
        let score = self.evaluator.evaluate(&self.position, &mut self.history.eval_cache);
        let noise = || (splitmix64(self.key() ^ self.seed) % (2 * eval_noise as u64 + 1)) as i32 - eval_noise;
        if eval_noise == 0 { score } else { score + noise() }
    }

    #[inline(always)]
    fn cached_eval(&mut self, tt_entry: Option<TtEntry>) -> i32 {
        tt_entry.filter(|entry| entry.static_eval != NO_EVAL).map_or_else(|| self.evaluate(), |entry| entry.static_eval)
    }

    #[inline(always)]
    fn misses(&self, mv: Move, ply: usize) -> bool {
        if self.strength.misses == 0 || ply == 0 {
            return false;
        }
        // The same piece's move is missed all through one turn's thinking, as a person would miss it.
        let roll =
            splitmix64(self.keys[self.keys.len() - 1 - ply] ^ self.seed ^ self.history_index(mv).piece_to as u64);
        let (distance, gain) = (mv.from.distance(mv.to) as u64, self.evaluator.gain(&self.position, mv));
        roll % 1000 < self.strength.chance_to_miss(ply, distance, gain)
    }

    /// Returns the squares on which the other side could meet a goal, if it were to move.
    #[inline(always)]
    fn goal_threats(&self) -> SquareSet {
        self.evaluator.winning_squares(&self.position, !self.position.turn())
    }
}

#[cfg(test)]
mod tests;

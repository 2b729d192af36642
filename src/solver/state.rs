//! The position that a proof searches, with its keys and its budget of work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use itertools::Itertools;

use super::history::History;
use crate::game::{Capture, Game, Move, Position, Scope, Undo, splitmix64};
use crate::grid::Side;

/// A deadline and a stop flag, either of which ends a search early.
#[derive(Clone, Debug, Default)]
pub(crate) struct Halt {
    pub(crate) deadline: Option<Instant>,
    pub(crate) stop: Arc<AtomicBool>,
}

impl Halt {
    pub(crate) fn is_due(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The work allowed is spent, or a [`Halt`] is due. What was proved so far is kept.
pub(super) struct Paused;

/// What [`SearchState::unmake`] needs.
#[derive(Clone, Copy)]
pub(super) struct StateUndo {
    undo: Undo,
    pieces_key: u64,
    key: u64,
}

#[derive(Clone)]
pub(super) struct SearchState {
    pub(super) position: Position,
    pieces_key: u64,
    pub(super) key: u64,
    /// The positions that end the game if they occur once more. Without a `history`, that counts as a draw.
    repetition_keys: Vec<u64>,
    /// Only the searches that look for wins by repetition keep a history.
    pub(super) history: Option<History>,
    /// The work done, in positions of chess. Counting work and not time makes results the same on every machine.
    pub(super) work: u64,
    pub(super) work_per_position: u64,
    pause_at: u64,
    next_poll: u64,
    pub(super) halt: Halt,
}

impl SearchState {
    const POLL_INTERVAL: u64 = 1024;

    pub(super) fn new(game: &Game, halt: Halt) -> SearchState {
        let (position, rule) = (game.position().clone(), game.rules().repetition());
        let keys =
            game.keys().iter().zip(game.check_states()).filter_map(|(&key, check_state)| check_state.and(Some(key)));
        let key = position.key();
        // A quickest win never comes back to its start.
        let is_last =
            |&(count, other): &(usize, u64)| other != key && rule.is_some_and(|rule| count + 1 >= rule.count.into());
        SearchState {
            repetition_keys: keys.sorted().dedup_with_count().filter(is_last).map(|run| run.1).collect(),
            history: None,
            pieces_key: position.pieces_key(),
            work_per_position: position.weight(),
            key: key ^ position.rights_key(),
            position,
            work: 0,
            pause_at: 0,
            next_poll: 0,
            halt,
        }
    }

    pub(super) fn set_budget(&mut self, work: u64) {
        (self.pause_at, self.next_poll) = (self.work.saturating_add(work), self.work);
    }

    pub(super) fn check_budget(&mut self) -> Result<(), Paused> {
        if self.work >= self.next_poll {
            if self.work >= self.pause_at || self.halt.is_due() {
                return Err(Paused);
            }
            self.next_poll = self.pause_at.min(self.work + Self::POLL_INTERVAL);
        }
        Ok(())
    }

    /// Returns 1 in the middle of a turn, whose ply is counted with its last part, and 0 otherwise.
    #[inline(always)]
    pub(super) fn pending_ply(&self) -> u16 {
        self.position.is_mid_turn().into()
    }

    /// Returns the key combined with the halfmove clock and any count.
    pub(super) fn counted_key(&self) -> u64 {
        let (position, count) = (&self.position, self.position.count());
        let clock = if position.rules().quiet_limit() == 0 { 0 } else { position.halfmove_clock() };
        let counters = u64::from(clock) | u64::from(count.plies) << 32 | u64::from(count.limit) << 40;
        // A term joined by XOR could equal that of a wall, and so make two positions one.
        splitmix64(self.key.wrapping_add(counters))
    }

    /// Whether the quiet limit or the end of a count could fall within `plies` from here.
    pub(super) fn nears_move_limit(&self, plies: u16) -> bool {
        let limit = 2 * u64::from(self.position.rules().shortest_quiet_limit());
        (limit != 0 && u64::from(self.position.halfmove_clock()) + u64::from(plies) >= limit)
            || self.position.plies_until_count_ends().is_some_and(|left| left <= plies.into())
    }

    /// Whether the [`History`] could decide the game within `plies` from here.
    #[inline(always)]
    pub(super) fn nears_repetition(&self, plies: u16) -> bool {
        self.history.as_ref().is_some_and(|history| history.may_end_within(plies))
    }

    pub(super) fn list_moves(&mut self, scope: Scope, moves: &mut Vec<Move>) {
        let before = moves.len();
        self.position.list_moves(scope, moves);
        let count = moves.len() - before;
        self.work += self.work_per_position + count as u64 / 32 + self.work_to_filter(count);
    }

    pub(super) fn count_moves(&mut self) -> usize {
        let count = self.position.count_moves(Scope::All);
        self.work += self.work_to_filter(count);
        count
    }

    /// Returns the extra work of finding `moves` legal moves, where the rules must test each piece or each move.
    #[inline(always)]
    fn work_to_filter(&self, moves: usize) -> u64 {
        let (rules, board) = (self.position.rules(), self.position.board());
        if !rules.properties.needs_filtering {
            return 0;
        }
        let tries_each_move = rules.royal().is_some() && (rules.properties.needs_trials || rules.wall().is_some());
        let tests = match rules.capture() {
            _ if tries_each_move => 4 * moves,
            Capture::Jump if self.position.is_mid_turn() => 2 * moves,
            Capture::Jump => 2 * board.of_side(self.position.turn()).len() + moves,
            Capture::Surround => board.vacant().len(),
            Capture::None | Capture::Replace | Capture::Touch => 0,
        };
        self.work_per_position * (1 + tests as u64 / 4)
    }

    #[inline(always)]
    pub(super) fn make(&mut self, mv: Move) -> StateUndo {
        let step = StateUndo { undo: self.position.make(mv), pieces_key: self.pieces_key, key: self.key };
        self.pieces_key ^= step.undo.key_change;
        let key = self.position.key_with(self.pieces_key);
        self.key = key ^ self.position.rights_key();
        self.work += self.work_per_position;
        if let Some(history) = &mut self.history {
            history.push(key, self.position.check_state());
            self.work += self.work_per_position;
        }
        step
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self, step: StateUndo) {
        self.position.unmake(step.undo);
        (self.pieces_key, self.key) = (step.pieces_key, step.key);
        if let Some(history) = &mut self.history {
            history.pop();
        }
    }

    /// Returns the winner, or `Some(None)` for a draw, if a repetition ends the game here.
    #[inline(always)]
    fn repetition(&self) -> Option<Option<Side>> {
        match &self.history {
            Some(history) => history.outcome(&self.position).map(|outcome| outcome.winner),
            None => {
                self.repetition_keys.binary_search(&(self.key ^ self.position.rights_key())).is_ok().then_some(None)
            }
        }
    }

    /// Whether a repetition, an impasse or a dead position ends the game here, whatever the counts of moves.
    #[inline(always)]
    pub(super) fn is_over_by_rule(&self) -> bool {
        self.repetition().is_some() || self.position.wins_by_impasse() || self.position.is_dead()
    }

    #[inline(always)]
    pub(super) fn is_past_move_limit(&self) -> bool {
        self.position.is_past_quiet_limit() || self.position.count().has_run_out()
    }

    /// Whether the next move might end the game by repetition or a limit on moves.
    pub(super) fn may_end_by_rule_at_once(&self) -> bool {
        !self.repetition_keys.is_empty() || self.nears_repetition(1) || self.nears_move_limit(1)
    }

    /// Returns the number of legal moves, or `Err` with the winner if the game is over.
    pub(super) fn moves_or_winner(&mut self, applies_move_limits: bool) -> Result<usize, Option<Side>> {
        if let Some(outcome) = self.position.goal_met() {
            return Err(outcome.winner);
        }
        let (count, position) = (self.count_moves(), &self.position);
        match count {
            0 => Err(position.outcome_without_moves().winner),
            _ if self.is_over_by_rule() || (applies_move_limits && self.is_past_move_limit()) => {
                Err(self.repetition().unwrap_or_else(|| {
                    position.wins_by_impasse().then_some(position.turn()).or(position.tiebreak_winner())
                }))
            }
            count => Ok(count),
        }
    }
}

//! Retrograde analysis, which lists every position of a small game and works back from the endings. Whatever stays
//! unsolved is a draw, which no search by depth can show where moves are reversible.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::state::{Paused, SearchState, StateUndo};
use crate::game::{Move, Position, Scope};
use crate::grid::{Side, Square};
use crate::reach::reachable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    Unlisted,
    Open(Side),
    Drawn,
    /// This side wins in this many plies.
    Won(Side, u16),
}

pub(super) enum Solution {
    Won(Side, u16),
    Drawn,
    TooLarge,
}

/// A position on the path from the root, with the moves from it that are still to be followed.
struct Visit {
    arrival: Option<StateUndo>,
    first_edge: u32,
    edges_left: Range<u32>,
}

pub(super) struct Graph {
    /// The graph has a state of its own, since it pauses far from the root.
    pub(super) state: SearchState,
    /// Whether positions differ by their halfmove clock and any count, which multiply them.
    counts_moves: bool,
    max_bytes: usize,
    ids: FxHashMap<u64, u32>,
    values: Vec<Value>,
    /// The [`SearchState::pending_ply`] of each position.
    pending_ply: Vec<u8>,
    /// The position that each move leads to, with the moves of one position stored together.
    edges: Vec<u32>,
    /// The positions not yet settled, with their edges.
    open: Vec<(u32, Range<u32>)>,
    path: Vec<Visit>,
    moves: Vec<Move>,
    /// All wins within this many plies are known.
    plies: u16,
}

impl Graph {
    /// This includes the spare capacity of the vectors.
    const BYTES_PER_POSITION: usize = 100;

    /// The game at `state` must not be over.
    pub(super) fn new(state: SearchState, counts_moves: bool, max_bytes: usize) -> Graph {
        let mut graph = Graph {
            state,
            counts_moves,
            max_bytes,
            ids: FxHashMap::default(),
            values: Vec::new(),
            pending_ply: Vec::new(),
            edges: Vec::new(),
            open: Vec::new(),
            path: Vec::new(),
            moves: Vec::new(),
            plies: 0,
        };
        graph.id_here();
        graph
    }

    /// Whether the pieces have so few places to be that listing them all should come first.
    pub(super) fn looks_small(position: &Position) -> bool {
        let places = |from: Square| {
            let piece = position.board().piece_at(from)?;
            let tables = piece.kind().tables(position.shape(), piece.side());
            Some(reachable(from, |at| tables.stops(at).either()).len())
        };
        let fills = position.rules().has_drops() || position.rules().wall().is_some();
        let fillings = 3_usize.saturating_pow(if fills { position.board().vacant().len() as u32 } else { 0 });
        position.board().pieces().into_iter().filter_map(places).fold(fillings, usize::saturating_mul) <= 1 << 20
    }

    fn key(&self, state: &SearchState) -> u64 {
        if self.counts_moves { state.counted_key() } else { state.key }
    }

    fn id_here(&mut self) -> u32 {
        *self.ids.entry(self.key(&self.state)).or_insert_with(|| {
            self.pending_ply.push(self.state.pending_ply() as u8);
            self.values.push(match self.state.moves_or_winner(self.counts_moves) {
                Ok(_) => Value::Unlisted,
                Err(winner) => winner.map_or(Value::Drawn, |side| Value::Won(side, 0)),
            });
            self.values.len() as u32 - 1
        })
    }

    /// Returns the plies in which `attacker` wins from `state`, once the game is solved.
    pub(super) fn known_win(&self, state: &SearchState, attacker: Side) -> Option<u16> {
        match self.values[*self.ids.get(&self.key(state))? as usize] {
            Value::Won(side, plies) if side == attacker => Some(plies),
            _ => None,
        }
    }

    pub(super) fn solve(&mut self) -> Result<Solution, Paused> {
        if self.values[0] == Value::Unlisted {
            self.list(0, None);
        }
        while !self.path.is_empty() {
            self.state.check_budget()?;
            if self.values.len() * Self::BYTES_PER_POSITION + self.edges.len() * 4 > self.max_bytes {
                return Ok(Solution::TooLarge);
            }
            self.visit_next();
        }
        loop {
            self.state.check_budget()?;
            match (self.settle_one_more_ply(), self.values[0]) {
                // The win may outlast a limit on moves, and then the counts must be part of each position.
                (_, Value::Won(_, plies)) if !self.counts_moves && self.state.nears_move_limit(plies - 1) => {
                    *self = Graph::new(self.state.clone(), true, self.max_bytes);
                    return Err(Paused);
                }
                (_, Value::Won(side, plies)) => return Ok(Solution::Won(side, plies)),
                (false, _) => return Ok(Solution::Drawn),
                _ if self.plies == u16::MAX - 1 => return Ok(Solution::TooLarge),
                _ => {}
            }
        }
    }

    /// Adds the moves of the current position.
    fn list(&mut self, id: u32, arrival: Option<StateUndo>) {
        let first_edge = self.edges.len() as u32;
        self.values[id as usize] = Value::Open(self.state.position.turn());
        self.moves.clear();
        self.state.list_moves(Scope::All, &mut self.moves);
        for index in 0..self.moves.len() {
            let step = self.state.make(self.moves[index]);
            let next = self.id_here();
            self.edges.push(next);
            self.state.unmake(step);
        }
        let edges = first_edge..self.edges.len() as u32;
        self.open.push((id, edges.clone()));
        self.path.push(Visit { arrival, first_edge, edges_left: edges });
    }

    /// Goes to a position that is not listed yet, or back if this one leads to none.
    fn visit_next(&mut self) {
        let Some(visit) = self.path.last_mut() else { return };
        match visit.edges_left.find(|&edge| self.values[self.edges[edge as usize] as usize] == Value::Unlisted) {
            Some(edge) => {
                // The path may be a million positions long, so moves are generated again and not kept.
                self.moves.clear();
                self.state.list_moves(Scope::All, &mut self.moves);
                let step = self.state.make(self.moves[(edge - visit.first_edge) as usize]);
                self.list(self.edges[edge as usize], Some(step));
            }
            None => {
                self.path.pop().and_then(|visit| visit.arrival).into_iter().for_each(|step| self.state.unmake(step))
            }
        }
    }

    /// Solves the wins that are one ply longer, and returns whether there were any.
    fn settle_one_more_ply(&mut self) -> bool {
        let before = self.open.len();
        self.plies += 1;
        // The parts of one turn are settled in the same ply, from the last back.
        while self.settle_within(self.plies - 1) && self.state.position.rules().has_parts() {}
        self.open.len() < before
    }

    /// Settles the positions whose wins take `known` plies after this one, and says whether there were any.
    fn settle_within(&mut self, known: u16) -> bool {
        let before = self.open.len();
        self.state.work += before as u64 / 4 + 1;
        self.open.retain(|(id, edges)| {
            let Value::Open(mover) = self.values[*id as usize] else { return false };
            let children = &self.edges[edges.start as usize..edges.end as usize];
            let nexts = || children.iter().map(|&next| (self.values[next as usize], self.pending_ply[next as usize]));
            let is_won_by = |side| {
                move |(value, pending_ply)| match value {
                    Value::Won(winner, plies) => winner == side && plies - u16::from(pending_ply) <= known,
                    _ => false,
                }
            };
            let winner = if nexts().any(is_won_by(mover)) {
                mover
            } else if nexts().all(is_won_by(!mover)) {
                !mover
            } else {
                return true;
            };
            self.values[*id as usize] = Value::Won(winner, known + 1);
            false
        });
        self.open.len() < before
    }
}

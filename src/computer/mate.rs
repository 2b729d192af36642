//! Looks for a forced win with the solver, which prunes nothing.

use super::{Computer, Limits, Progress};
use crate::game::{Game, Move};
use crate::solver::{Proof, Solver, Task};

/// The nodes for choosing a move when no win is found.
const FALLBACK_NODES: u64 = 20_000;

impl Computer {
    /// Returns the first move of a win within `moves`, or else a quick search's choice.
    pub(crate) fn search_mate(
        &mut self,
        game: &Game,
        moves: u16,
        mebibytes: usize,
        limits: Limits,
        mut report: impl FnMut(Progress),
    ) -> Option<Move> {
        let task = Task { max_moves: Some(moves), only: Some(game.turn()), mebibytes, halt: limits.halt() };
        let (mut solver, mut max_work) = (Solver::new(game, task), limits.nodes);
        while solver.advance() && solver.work() < max_work {
            // Any win in time will do, so a shorter one is worth only so much more work.
            if matches!(solver.proof(), Proof::Win { .. }) {
                max_work = max_work.min(3 * solver.work() + 1_000_000);
            }
        }
        let line = solver.winning_line();
        match (solver.proof(), line.first()) {
            (Proof::Win { moves, .. }, Some(first))
                if limits.root_moves.is_empty() || limits.root_moves.contains(first) =>
            {
                report(Progress::of_win(moves, line.clone(), solver.work()));
                Some(*first)
            }
            _ => self.think(game, Limits { nodes: limits.nodes.min(FALLBACK_NODES), ..limits }, report),
        }
    }
}

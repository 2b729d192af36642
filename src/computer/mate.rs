//! Looks for a forced win with the solver, which prunes nothing.

use super::{Computer, Limits, Progress};
use crate::game::{Game, Move};
use crate::solver::{Proof, Solver, Task};

/// For a move to give where there is no win.
const FALLBACK_NODES: u64 = 20_000;

impl Computer {
    /// The first move of a win within `moves`, or else a quick search's choice.
    pub(crate) fn seek_win(
        &mut self,
        game: &Game,
        moves: u16,
        mebibytes: usize,
        limits: Limits,
        mut report: impl FnMut(Progress),
    ) -> Option<Move> {
        let task = Task { most_moves: Some(moves), only: Some(game.turn()), mebibytes, halt: limits.halt() };
        let (mut solver, mut most_work) = (Solver::new(game, task), limits.nodes);
        while solver.advance() && solver.work() < most_work {
            // Any win in time will do, so a shorter one is worth only so much more work.
            if matches!(solver.proof(), Proof::Win { .. }) {
                most_work = most_work.min(3 * solver.work() + 1_000_000);
            }
        }
        let line = solver.winning_line();
        match (solver.proof(), line.first()) {
            (Proof::Win { moves, .. }, Some(first)) if limits.among.is_empty() || limits.among.contains(first) => {
                report(Progress::of_win(moves, line.clone(), solver.work()));
                Some(*first)
            }
            _ => self.think(game, Limits { nodes: limits.nodes.min(FALLBACK_NODES), ..limits }, report),
        }
    }
}

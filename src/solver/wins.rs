//! Answers many small questions about one position: whether a side wins within so many plies, there or after a move.

use super::history::History;
use super::prover::{Answer, Attack, Prover};
use super::state::Halt;
use super::table::Breadth;
use crate::game::{Game, Move};
use crate::grid::Side;

/// Each answer is a proof, or `None` once the work allowed is spent.
pub(crate) struct Wins {
    prover: Prover,
    attack: Attack,
}

impl Wins {
    /// `work` is the total for all questions about the wins of `side`.
    pub(crate) fn new(game: &Game, side: Side, work: u64, halt: Halt) -> Wins {
        let mut prover = Prover::new(game, work.clamp(1 << 14, 1 << 22) as usize, halt);
        prover.state.history = History::of(game);
        prover.state.set_budget(work);
        Wins { prover, attack: Attack { side, breadth: Breadth::Exhaustive } }
    }

    pub(crate) fn within(&mut self, plies: u16) -> Option<bool> {
        Some(matches!(self.prover.search(self.attack, plies).ok()?, Answer::WinsIn(_)))
    }

    /// `plies` includes the turn that `mv` is a part of.
    pub(crate) fn after(&mut self, mv: Move, plies: u16) -> Option<bool> {
        let Some(rest) = plies.checked_sub(1) else { return Some(false) };
        Some(matches!(self.prover.search_after(mv, self.attack, rest).ok()?, Answer::WinsIn(_)))
    }
}

//! Proves races for a goal for the computer player, since a quiet plan can win by force far beyond its search depth.

use super::prover::{Answer, Attack, Prover};
use super::state::{Halt, Paused};
use super::table::Breadth;
use crate::game::{Game, Move};
use crate::grid::Side;

pub(crate) struct Race(Prover);

impl Race {
    /// `work` is about the total for all later queries, and sizes the table.
    pub(crate) fn new(game: &Game, work: u64, halt: Halt) -> Race {
        Race(Prover::new(game, work.clamp(1 << 16, 1 << 23) as usize, halt))
    }

    pub(crate) fn halt_at(&mut self, halt: Halt) {
        self.0.state.halt = halt;
    }

    pub(crate) fn work(&self) -> u64 {
        self.0.state.work
    }

    /// Returns a move that is proved to win within `max_moves`, and the length of that win.
    pub(crate) fn winning_move(&mut self, among: &[Move], max_moves: u16, work: u64) -> Option<(Move, u16)> {
        let side = self.0.state.position.turn();
        self.0.state.set_budget(work);
        let moves = self.shortest(side, max_moves).ok()??;
        // The table now has the answer for most moves.
        let (attack, plies) = (Attack { side, breadth: Breadth::Race }, self.0.plies_for(side, moves) - 1);
        let known = self.0.table.probe(&self.0.state, side, plies + 1).best;
        self.0.state.set_budget(work);
        let mut candidates = known.filter(|mv| among.contains(mv)).into_iter().chain(among.iter().copied());
        let mv = candidates.find(|&mv| matches!(self.0.search_after(mv, attack, plies), Ok(Answer::WinsIn(_))))?;
        Some((mv, moves))
    }

    /// Returns the length of the other side's proved win after `mv`, if it takes at most `max_moves`.
    pub(crate) fn loss_after(&mut self, mv: Move, max_moves: u16, work: u64) -> Option<u16> {
        self.0.state.set_budget(work);
        let enemy = !self.0.state.position.turn();
        let step = self.0.state.make(mv);
        let moves = self.shortest(enemy, max_moves);
        self.0.state.unmake(step);
        moves.ok().flatten()
    }

    /// Returns the `choices` that stop every plan of `moves` moves, or, if none is proved to, those not proved to fail.
    ///
    /// Proving that a move holds is far cheaper than that it fails, so each move's budget starts small and doubles.
    pub(crate) fn defences(&mut self, mut choices: Vec<Move>, moves: u16, work: u64) -> Vec<Move> {
        let attack = Attack { side: !self.0.state.position.turn(), breadth: Breadth::Race };
        let (end, mut share, mut defences) = (self.work() + work, 64, Vec::new());
        while !choices.is_empty() && self.work() < end && !self.0.state.halt.is_due() {
            share = (2 * share).min((end - self.work()).div_ceil(choices.len() as u64).max(64));
            choices.retain(|&mv| {
                self.0.state.set_budget(share);
                let answer = self.0.search_after(mv, attack, 2 * moves - 1);
                defences.extend(matches!(answer, Ok(Answer::NoWinWithin(_))).then_some(mv));
                answer.is_err()
            });
        }
        if defences.is_empty() { choices } else { defences }
    }

    fn shortest(&mut self, side: Side, max_moves: u16) -> Result<Option<u16>, Paused> {
        for moves in 1..=max_moves {
            let attack = Attack { side, breadth: Breadth::Race };
            if let Answer::WinsIn(_) = self.0.search(attack, self.0.plies_for(side, moves))? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}

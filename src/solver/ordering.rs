//! Which moves a proof tries first. The order changes its speed, never its result.

use super::prover::{Attack, Prover};
use super::state::Paused;
use super::table::Breadth;
use crate::game::Move;

/// Goals further off than this many moves do not tell moves apart.
const HORIZON: usize = 8;

impl Prover {
    /// Moves the TT move and the killers to the front, and returns where the other moves start.
    #[inline(always)]
    pub(super) fn move_killers_first(&mut self, mut first: usize, known: Option<Move>, plies: u16) -> usize {
        let [latest, earlier] = self.killers[usize::from(plies)];
        for killer in [known, latest, earlier].into_iter().flatten() {
            if let Some(place) = self.moves[first..].iter().position(|&mv| mv == killer) {
                self.moves.swap(first, first + place);
                first += 1;
            }
        }
        first
    }

    pub(super) fn store_killer(&mut self, mv: Move, plies: u16) {
        let killers = &mut self.killers[usize::from(plies)];
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
    }

    /// Sorts the moves from `first` on, unless the search below them is too small to repay it.
    pub(super) fn sort_moves(&mut self, first: usize, attack: Attack, plies: u16) -> Result<(), Paused> {
        if plies < 4 {
            return Ok(());
        }
        let mut ranked = Vec::with_capacity(self.moves.len() - first);
        for index in first..self.moves.len() {
            self.state.check_budget()?;
            let step = self.state.make(self.moves[index]);
            ranked.push((self.ordering_score(attack, plies), self.moves[index]));
            self.state.unmake(step);
        }
        ranked.sort_by_key(|entry| entry.0);
        self.moves.splice(first.., ranked.into_iter().map(|entry| entry.1));
        Ok(())
    }

    /// Scores the position for the side to move. Having few moves is bad, and also makes for a small proof.
    fn ordering_score(&mut self, attack: Attack, plies: u16) -> isize {
        let position = &self.state.position;
        let horizon = if attack.breadth == Breadth::Race { usize::from(plies) / 2 + 2 } else { HORIZON };
        let [ours, theirs] = [position.turn(), !position.turn()]
            .map(|side| self.distances[side.index()].to_goal(position, Breadth::Race, horizon) as isize);
        32 * (theirs - ours) + self.state.count_moves() as isize
    }
}

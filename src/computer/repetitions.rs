//! Keeps the computer out of repetitions that lose. The search can prune the quiet reply that completes one.

use itertools::Itertools;

use crate::game::{CheckState, Game, Move, Position, Repetition};
use crate::grid::Side;

/// A game's history, which moves can be added to and taken from.
struct Lookahead {
    rule: Repetition,
    position: Position,
    keys: Vec<u64>,
    check_states: Vec<CheckState>,
}

impl Lookahead {
    /// Whether `side` loses by repetition after `mv`, or, if `looks_at_replies`, after one of the other side's replies.
    fn loses(&mut self, side: Side, mv: Move, looks_at_replies: bool) -> bool {
        let undo = self.position.make(mv);
        self.keys.push(self.position.key());
        self.check_states.push(self.position.check_state());
        let loses = match self.rule.judge(&self.keys, &self.check_states, &self.position) {
            Some(outcome) => outcome.winner == Some(!side),
            None if looks_at_replies && self.position.turn() != side && self.position.outcome(None).is_none() => {
                self.position.legal_moves().into_iter().any(|reply| self.loses(side, reply, false))
            }
            None => false,
        };
        self.keys.pop();
        self.check_states.pop();
        self.position.unmake(undo);
        loses
    }
}

/// The moves that allow no loss by repetition within two plies, if only some do. An empty `among` means all moves.
pub(super) fn safe_moves(game: &Game, among: &[Move]) -> Option<Vec<Move>> {
    let rule = game.rules().decisive_repetition()?;
    if game.keys().iter().counts().into_values().all(|count| count + 1 < rule.count.into()) {
        return None;
    }
    let (keys, check_states) = (game.keys().to_vec(), game.check_states().to_vec());
    let mut lookahead = Lookahead { rule, position: game.position().clone(), keys, check_states };
    let moves = if among.is_empty() { game.legal_moves() } else { among.to_vec() };
    let safe = moves.iter().copied().filter(|&mv| !lookahead.loses(game.turn(), mv, true)).collect_vec();
    (1..moves.len()).contains(&safe.len()).then_some(safe)
}

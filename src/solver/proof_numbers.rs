//! Depth-first proof-number search, which goes where the defender has the fewest choices, however deep.
//!
//! Only its proofs are used. It gives up a line that repeats or runs too long, so its disproofs prove nothing.

use super::prover::Prover;
use super::state::Paused;
use super::table::{MAX_PLY, keyed_for};
use crate::game::{Move, Scope};
use crate::grid::Side;

const INFINITE: u32 = u32::MAX;

/// The proof number and the disproof number.
type Numbers = [u32; 2];
const DISPROVED: Numbers = [INFINITE, 0];

#[derive(Clone, Copy)]
struct NodeValue {
    numbers: Numbers,
    /// The length of the win, once it is proved.
    plies: u16,
}

impl NodeValue {
    const fn open(numbers: Numbers) -> NodeValue {
        NodeValue { numbers, plies: 0 }
    }

    const fn less(self, plies: u16) -> NodeValue {
        NodeValue { plies: self.plies.saturating_sub(plies), ..self }
    }

    const fn proved(plies: u16) -> NodeValue {
        NodeValue { numbers: [0, INFINITE], plies }
    }
}

pub(super) struct ProofNumbers {
    /// The numbers of unproved positions. Proofs go into the prover's table.
    table: Vec<(u64, Numbers)>,
    /// The keys from the root to the current position.
    path: Vec<u64>,
}

impl ProofNumbers {
    pub(super) fn with_bytes(bytes: usize) -> ProofNumbers {
        ProofNumbers { table: vec![(0, [0; 2]); (bytes / 16).max(1)], path: Vec::new() }
    }

    /// Returns the length of the win, or `None` if it gives up. It pauses when the prover's work is spent.
    pub(super) fn attempt(&mut self, prover: &mut Prover, attacker: Side) -> Result<Option<u16>, Paused> {
        match self.descend(prover, attacker, [INFINITE; 2]) {
            NodeValue { numbers: [0, _], plies } => Ok(Some(plies)),
            NodeValue { numbers: DISPROVED, .. } => Ok(None),
            _ => Err(Paused),
        }
    }

    fn slot(&mut self, key: u64) -> &mut (u64, Numbers) {
        let index = (((key >> 32) * self.table.len() as u64) >> 32) as usize;
        &mut self.table[index]
    }

    /// Searches below a position until one of its numbers reaches its threshold.
    fn descend(&mut self, prover: &mut Prover, attacker: Side, limits: Numbers) -> NodeValue {
        // `any` indexes the number that is the minimum over the children. The other is their sum.
        let any = usize::from(prover.state.position.turn() != attacker);
        self.path.push(prover.state.key);
        let mut children = self.children(prover, attacker);
        let value = loop {
            let value = combined(&children, any);
            let Some(best) = (0..children.len()).min_by_key(|&index| children[index].1.numbers[any]) else {
                break value;
            };
            if (0..2).any(|which| value.numbers[which] >= limits[which]) || prover.state.check_budget().is_err() {
                break value;
            }
            let others = children.iter().enumerate().filter(|&(index, _)| index != best);
            let runner_up = others.map(|(_, child)| child.1.numbers[any]).min().unwrap_or(INFINITE);
            let (mut inner, all) = (limits, 1 - any);
            // Going a quarter past the runner-up (the 1+epsilon trick) avoids switching between the two.
            inner[any] = limits[any].min(runner_up.saturating_add(runner_up / 4 + 1));
            inner[all] = (limits[all] - value.numbers[all]).saturating_add(children[best].1.numbers[all]);
            let step = prover.state.make(children[best].0);
            children[best].1 = self.descend(prover, attacker, inner).less(prover.state.pending_ply());
            prover.state.unmake(step);
        };
        self.path.pop();
        if value.numbers[0] == 0 {
            let entry = prover.table.entry(&prover.state, attacker, value.plies);
            entry.wins_in = entry.wins_in.min(value.plies);
        } else {
            let key = keyed_for(attacker, prover.state.key);
            *self.slot(key) = (key, value.numbers);
        }
        value
    }

    fn children(&mut self, prover: &mut Prover, attacker: Side) -> Vec<(Move, NodeValue)> {
        let mut moves = Vec::new();
        prover.state.list_moves(Scope::All, &mut moves);
        let child = |mv| {
            // A move that there was no time to look at is still to be settled.
            if prover.state.check_budget().is_err() {
                return (mv, NodeValue::open([1, 1]));
            }
            let step = prover.state.make(mv);
            let value = self.initial_value(prover, attacker).less(prover.state.pending_ply());
            prover.state.unmake(step);
            (mv, value)
        };
        moves.into_iter().map(child).collect()
    }

    fn initial_value(&mut self, prover: &mut Prover, attacker: Side) -> NodeValue {
        let choices = match prover.state.moves_or_winner(true) {
            Ok(choices) => choices as u32,
            Err(winner) if winner == Some(attacker) => return NodeValue::proved(0),
            Err(_) => return NodeValue::open(DISPROVED),
        };
        let (state, key) = (&prover.state, keyed_for(attacker, prover.state.key));
        if let Some(plies) = prover.table.known_win(state, attacker) {
            return NodeValue::proved(plies);
        }
        let kept = *self.slot(key);
        NodeValue::open(match kept {
            _ if self.path.len() >= MAX_PLY.into() || self.path.contains(&state.key) => DISPROVED,
            (known, numbers) if known == key => numbers,
            _ if state.position.turn() == attacker => [1, choices],
            _ => [choices, 1],
        })
    }
}

/// Combines the children's values. Number `any` is their minimum, and the other is their sum.
fn combined(children: &[(Move, NodeValue)], any: usize) -> NodeValue {
    let each = |which: usize| children.iter().map(move |child| child.1.numbers[which]);
    let mut numbers = [each(any).min().unwrap_or(INFINITE); 2];
    numbers[1 - any] =
        if numbers[any] == 0 { INFINITE } else { each(1 - any).fold(0, u32::saturating_add).min(INFINITE - 1) };
    let lengths = children.iter().filter(|child| child.1.numbers[0] == 0).map(|child| child.1.plies);
    let plies = if any == 0 { lengths.min() } else { lengths.max() };
    NodeValue { numbers, plies: plies.unwrap_or(0).saturating_add(1) }
}

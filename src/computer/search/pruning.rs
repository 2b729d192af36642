//! What the search leaves out or looks at less deeply. Its margins grow with the game's own swing.

use super::ordering::{BAD_CAPTURE, KILLER, PARRY, Picker};
use super::{Node, Search};
use crate::computer::eval::Style;
use crate::computer::score::DECIDED;
use crate::game::Move;

/// Reductions are worked out in such parts of a ply.
pub(super) const PLY: i32 = 1024;
const CRUSHING: i32 = 700;

/// Sixteenths of the binary logarithm of each number, and of the last for any beyond.
const LOGARITHMS: [u8; 128] = {
    let (mut table, mut number) = ([0; 128], 1);
    while number < table.len() {
        table[number] = (number as u128).pow(16).ilog2() as u8;
        number += 1;
    }
    table
};

/// For the move that follows so many others.
#[inline(always)]
fn usual_reduction(depth: i32, tried: i32) -> i32 {
    let log = |number: i32| i32::from(LOGARITHMS[number.clamp(1, 127) as usize]);
    PLY * 3 / 4 + log(depth) * log(tried + 1) * 13 / 16
}

/// A move that is about to be tried.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) rank: i32,
    /// How many were handed out before it.
    pub(super) tried: i32,
    pub(super) is_quiet: bool,
    pub(super) may_check: bool,
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn margin(&self, usual: i32) -> i32 {
        usual * self.evaluator.swing / 100
    }

    /// A score for a position that is so good, or so bad, that its moves need not be tried.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node, outlook: i32, beta: i32) -> Option<i32> {
        let &Node { depth, ply, .. } = node;
        if node.is_principal || node.is_unsettled || beta.abs() > DECIDED || outlook.abs() > DECIDED {
            return None;
        }
        // With the game all but won, a quick mate is worth more than depth, and may need a sacrifice that these would cut off.
        if beta.abs() >= CRUSHING && 4 * ply <= self.horizon {
            return None;
        }
        if depth <= 8 && outlook - self.margin(70 * (depth - i32::from(node.improving)) + 10) >= beta {
            return Some((outlook + beta) / 2);
        }
        if self.evaluator.style == Style::Combat && depth <= 3 && outlook + self.margin(130 + 170 * depth) < beta {
            let score = self.settle(beta - 1, beta, ply);
            return (score < beta).then_some(score);
        }
        let follows_a_move = ply > 0 && self.frames[ply - 1].account.is_some();
        if depth < 3 || outlook < beta || !self.allows_null_move || !follows_a_move {
            return None;
        }
        self.pass(node, outlook, beta)
    }

    /// Null-move pruning: a score for a position that stays good enough even if the other side moves twice.
    fn pass(&mut self, &Node { depth, ply, is_cut, .. }: &Node, outlook: i32, beta: i32) -> Option<i32> {
        // With few pieces to shuffle, having to move is often what loses.
        let (has_officers, has_many) = self.evaluator.has_officers(&self.position);
        if !has_officers && self.position.board().of_side(self.position.turn()).len() < 10 {
            return None;
        }
        let shallower = depth - 4 - depth / 4 - ((outlook - beta) / self.margin(180)).min(3);
        self.frames[ply].account = None;
        let undo = self.position.null_move();
        self.enter(ply + 1, 0);
        let mut score = -self.search(-beta, 1 - beta, shallower, ply + 1, !is_cut);
        self.leave(ply);
        self.position.unmake(undo);
        if score >= beta && (depth > 12 || (depth > 5 && !has_many) || self.evaluator.style != Style::Combat) {
            // They may all be tied down, so a real move must bear the pass out.
            self.allows_null_move = false;
            score = self.search(beta - 1, beta, shallower.max(1), ply, false);
            self.allows_null_move = true;
        }
        (score >= beta).then_some(if score > DECIDED { beta } else { score })
    }

    /// Late-move, futility, history and exchange pruning: whether a move near the leaves is too unpromising to try.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, node: &Node, candidate: &Candidate, picker: &mut Picker, alpha: i32) -> bool {
        let (depth, &Candidate { mv, rank, tried, may_check, .. }) = (node.depth, candidate);
        if rank >= PARRY || depth > 10 || (may_check && self.position.rules().counts_checks) {
            return false;
        }
        if rank == BAD_CAPTURE {
            return !self.survives_exchange(mv, -95 * depth);
        }
        let seen = (depth - usual_reduction(depth, tried) / PLY + rank.min(16_000) / 8000).max(0);
        if !may_check && !node.is_unsettled {
            // Where pieces do not fight, the order of quiet moves is less sure.
            let patience = if self.evaluator.style == Style::Combat { 1 } else { 2 };
            let is_late = tried >= patience * (4 + depth * depth) / (2 - i32::from(node.improving));
            picker.wants_only_checks |= is_late || (seen < 8 && node.estimate + self.margin(95 + 75 * seen) <= alpha);
            if picker.wants_only_checks || (depth < 5 && rank < -4500 * depth) {
                return true;
            }
        }
        !self.survives_exchange(mv, if may_check { -95 * depth } else { -22 * seen * seen })
    }

    /// Late-move reduction: by how many plies a move, already made, is searched less deeply at first.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, candidate: &Candidate, after_a_capture: bool) -> i32 {
        let by_rank = match candidate.rank {
            BAD_CAPTURE => PLY / 2,
            PARRY.. => 3 * PLY / 2,
            KILLER.. => PLY,
            credit => credit / 9,
        };
        let is_check = self.frames[node.ply + 1].in_check;
        let more = PLY * i32::from(node.is_cut)
            + PLY * 2 / 3 * i32::from(!node.improving)
            + PLY * 3 / 4 * i32::from(after_a_capture && candidate.is_quiet);
        let less = PLY * (i32::from(node.was_principal) + i32::from(is_check)) + by_rank;
        (usual_reduction(node.depth, candidate.tried) + more - less) / PLY
    }
}

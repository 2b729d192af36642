//! Forward pruning and reductions. Margins are multiplied by the game's evaluation scale.

use super::Search;
use super::node::{Candidate, Node};
use super::ordering::{BAD_CAPTURE, BLOCKS_GOAL, KILLER, MovePicker};
use crate::computer::eval::Style;
use crate::computer::score::DECISIVE;

/// Reductions are computed in fixed point, with this value for one ply.
pub(super) const PLY: i32 = 1024;
const WINNING_ADVANTAGE: i32 = 700;

/// The binary logarithm of each index, in sixteenths.
const LOGARITHMS: [u8; 128] = {
    let (mut table, mut number) = ([0; 128], 1);
    while number < table.len() {
        table[number] = (number as u128).pow(16).ilog2() as u8;
        number += 1;
    }
    table
};

/// Returns the reduction for a move that follows `tried` others.
#[inline(always)]
fn base_reduction(depth: i32, tried: i32) -> i32 {
    let log = |number: i32| i32::from(LOGARITHMS[number.clamp(1, 127) as usize]);
    PLY * 3 / 4 + log(depth) * log(tried + 1) * 13 / 16
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn margin(&self, usual: i32) -> i32 {
        usual * self.evaluator.scale / 100
    }

    /// Returns a score for a node that is so good, or so bad, that its moves need not be searched.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node, eval: i32, beta: i32) -> Option<i32> {
        let &Node { depth, ply, .. } = node;
        if node.is_pv || node.is_tactical || beta.abs() > DECISIVE || eval.abs() > DECISIVE {
            return None;
        }
        // In a won game a quick mate matters more than depth, and it may need a sacrifice that pruning would hide.
        if beta.abs() >= WINNING_ADVANTAGE && 4 * ply <= self.root_depth {
            return None;
        }
        // Step 7. Reverse futility pruning.
        if depth <= 8 && eval - self.margin(70 * (depth - i32::from(node.improving)) + 10) >= beta {
            return Some((eval + beta) / 2);
        }
        // Step 8. Razoring.
        if self.evaluator.style == Style::Combat && depth <= 3 && eval + self.margin(130 + 170 * depth) < beta {
            let score = self.quiescence_search(beta - 1, beta, ply);
            return (score < beta).then_some(score);
        }
        // Step 9. Null-move pruning.
        let follows_a_move = ply > 0 && self.frames[ply - 1].history_index.is_some();
        if depth < 3 || eval < beta || !self.allows_null_move || !follows_a_move {
            return None;
        }
        self.null_move_search(node, eval, beta)
    }

    /// Returns a score if the position stays good enough even when the other side moves twice.
    fn null_move_search(&mut self, &Node { depth, ply, cut_node, .. }: &Node, eval: i32, beta: i32) -> Option<i32> {
        // With few pieces, zugzwang is likely.
        let (has_officers, has_many) = self.evaluator.has_officers(&self.position);
        if !has_officers && self.position.board().of_side(self.position.turn()).len() < 10 {
            return None;
        }
        let shallower = depth - 4 - depth / 4 - ((eval - beta) / self.margin(180)).min(3);
        self.frames[ply].history_index = None;
        let undo = self.position.null_move();
        self.enter(ply + 1, 0);
        let mut score = -self.search(-beta, 1 - beta, shallower, ply + 1, !cut_node);
        self.leave(ply);
        self.position.unmake(undo);
        if score >= beta && (depth > 12 || (depth > 5 && !has_many) || self.evaluator.style != Style::Combat) {
            // A verification search with real moves guards against zugzwang.
            self.allows_null_move = false;
            score = self.search(beta - 1, beta, shallower.max(1), ply, false);
            self.allows_null_move = true;
        }
        (score >= beta).then_some(if score > DECISIVE { beta } else { score })
    }

    /// Whether late-move, futility, history or SEE pruning skips a move near the leaves.
    #[inline(always)]
    pub(super) fn prune_move(&self, node: &Node, candidate: &Candidate, picker: &mut MovePicker, alpha: i32) -> bool {
        let (depth, &Candidate { mv, move_score, tried, may_check, .. }) = (node.depth, candidate);
        if move_score >= BLOCKS_GOAL || depth > 10 || (may_check && self.position.rules().counts_checks) {
            return false;
        }
        if move_score == BAD_CAPTURE {
            return !self.see_ge(mv, -95 * depth);
        }
        let lmr_depth = (depth - base_reduction(depth, tried) / PLY + move_score.min(16_000) / 8000).max(0);
        if !may_check && !node.is_tactical {
            // Where pieces do not fight, the order of quiet moves is less sure.
            let move_count_factor = if self.evaluator.style == Style::Combat { 1 } else { 2 };
            let is_late = tried >= move_count_factor * (4 + depth * depth) / (2 - i32::from(node.improving));
            picker.wants_only_checks |=
                is_late || (lmr_depth < 8 && node.static_eval + self.margin(95 + 75 * lmr_depth) <= alpha);
            if picker.wants_only_checks || (depth < 5 && move_score < -4500 * depth) {
                return true;
            }
        }
        !self.see_ge(mv, if may_check { -95 * depth } else { -22 * lmr_depth * lmr_depth })
    }

    /// Returns the late move reduction in plies, for a move that has already been made.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, candidate: &Candidate, tt_capture: bool) -> i32 {
        let by_order = match candidate.move_score {
            BAD_CAPTURE => PLY / 2,
            BLOCKS_GOAL.. => 3 * PLY / 2,
            KILLER.. => PLY,
            quiet_history => quiet_history / 9,
        };
        let is_check = self.frames[node.ply + 1].in_check;
        let more = PLY * i32::from(node.cut_node)
            + PLY * 2 / 3 * i32::from(!node.improving)
            + PLY * 3 / 4 * i32::from(tt_capture && candidate.is_quiet);
        let less = PLY * (i32::from(node.tt_pv) + i32::from(is_check)) + by_order;
        (base_reduction(node.depth, candidate.tried) + more - less) / PLY
    }
}

//! What the search leaves out or looks at less deeply.

use super::ordering::{BAD_CAPTURE, KILLER};
use super::{Node, Search};
use crate::computer::eval::Style;
use crate::computer::score::DECIDED;
use crate::game::Move;
use crate::grid::WIDE;

impl Search<'_> {
    /// Reverse futility and null-move pruning: a score for a position that is so good that its moves need not be tried.
    pub(crate) fn prune_node(&mut self, node: &Node, outlook: i32, beta: i32) -> Option<i32> {
        let &Node { depth, ply, .. } = node;
        if node.is_principal
            || node.in_check
            || self.position.is_mid_turn()
            || !self.allows_null_move
            || outlook < beta
            || beta.abs() > DECIDED
            || outlook > DECIDED
        {
            return None;
        }
        // With no officer to shuffle, having to move is often what loses.
        let (has_officers, has_many) = self.evaluator.has_officers(&self.position);
        if !has_officers {
            return None;
        }
        if depth <= 7 && outlook - 75 * (depth - i32::from(node.improving)) >= beta {
            return Some((outlook + beta) / 2);
        }
        if depth < 3 || ply == 0 || self.frames[ply - 1].piece_to.is_none() {
            return None;
        }
        let shallower = depth - 3 - depth / 3 - ((outlook - beta) / 200).min(3);
        self.frames[ply].piece_to = None;
        let undo = self.position.null_move();
        self.enter(ply + 1, 0);
        let mut score = -self.search(-beta, 1 - beta, shallower, ply + 1);
        self.leave();
        self.position.unmake_null_move(undo);
        if score >= beta && (!has_many || self.evaluator.style != Style::Combat) {
            // Few pieces may all be tied down, so a real move must bear the pass out.
            self.allows_null_move = false;
            score = self.search(beta - 1, beta, shallower.max(1), ply);
            self.allows_null_move = true;
        }
        (score >= beta).then_some(score.min(DECIDED))
    }

    /// Late-move, futility and exchange pruning: whether a move near the leaves is too unpromising to try.
    pub(crate) fn is_hopeless(&self, node: &Node, mv: Move, rank: i32, tried: i32, alpha: i32) -> bool {
        let depth = node.depth;
        if rank >= KILLER || depth > 7 || node.in_check || self.position.rules().terms.must_capture {
            return false;
        }
        if rank < BAD_CAPTURE / 2 {
            return !self.survives_exchange(mv, -95 * depth);
        }
        // Where lines win, quiet moves swing the score as much as captures do.
        let patience = if self.evaluator.style == Style::Combat { 1 } else { 3 };
        let is_late = tried >= patience * (4 + depth * depth) / (2 - i32::from(node.improving));
        let is_futile = node.estimate + patience * (70 + 85 * depth) <= alpha;
        if (is_late || is_futile) && !self.may_check(mv) {
            return true;
        }
        !self.survives_exchange(mv, -25 * depth * depth)
    }

    fn may_check(&self, mv: Move) -> bool {
        let (position, side) = (&self.position, self.position.turn());
        let Some(slot) = position.mover(mv) else { return false };
        let tables = &position.rules().roles(side)[slot].tables;
        position.royal(!side).is_some_and(|royal| {
            tables.sources::<WIDE>(royal).any().has(mv.to)
                && tables.targets(mv.to, position.board().blockers() - mv.from.set()).capture.has(royal)
        })
    }

    /// Late-move reduction: by how many plies a move, already made, is searched less deeply at first.
    pub(crate) fn late_move_reduction(&self, node: &Node, rank: i32, tried: i32) -> i32 {
        // Eighths of a binary logarithm.
        let log = |n: i32| (n.min(200) as u64).pow(8).ilog2() as i32;
        let by_credit = if rank >= KILLER {
            1
        } else if rank < BAD_CAPTURE / 2 {
            0
        } else {
            rank / 8000
        };
        (220 + log(node.depth) * log(tried + 1)) / 300 + i32::from(!node.improving)
            - i32::from(node.is_principal)
            - by_credit
    }
}

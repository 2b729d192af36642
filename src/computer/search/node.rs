//! One position of the search: what is known of it, and the trial of its moves.

use super::history::bonus;
use super::pruning::Candidate;
use super::table::{Bound, Finding};
use super::{NO_ESTIMATE, Search};
use crate::computer::score::{DECIDED, MOST_PLIES, WIN, biased};
use crate::game::{Move, Scope};
use crate::grid::SquareSet;

/// From this depth on, a move that is far better than all others is searched more deeply.
const SINGULAR_DEPTH: i32 = 6;

/// What the moves of one position have in common.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) ply: usize,
    pub(super) is_principal: bool,
    pub(super) was_principal: bool,
    /// Whether one of its moves is expected to refute the last.
    pub(super) is_cut: bool,
    /// Whether something must be answered or finished, so that the estimate says little.
    pub(super) is_unsettled: bool,
    pub(super) improving: bool,
    pub(super) estimate: i32,
    /// Where the other side could meet a goal.
    threats: SquareSet,
    known: Option<Finding>,
}

impl Search<'_> {
    pub(super) fn search(&mut self, alpha: i32, beta: i32, mut depth: i32, ply: usize, is_cut: bool) -> i32 {
        let (is_whole, is_mid_turn) = (self.frames[ply].left_out.is_none(), self.position.is_mid_turn());
        // A threat to meet a goal is as urgent as a check, but may be kept up for ever, so it extends only so far.
        let threats = if depth > 0 || ply < 2 * self.horizon { self.goal_threats() } else { SquareSet::EMPTY };
        if threats.any() && (1..2 * self.horizon).contains(&ply) && is_whole && !is_mid_turn {
            depth = depth.max(0) + 1;
        }
        if depth <= 0 || ply >= MOST_PLIES {
            return self.settle(alpha, beta, ply);
        }
        if ply > 0
            && let Some(score) = self.verdict(ply)
        {
            return score;
        }
        let win = WIN - self.turns() as i32;
        let (is_principal, (alpha, beta)) = (beta - alpha > 1, (alpha.max(-win), beta.min(win)));
        if alpha >= beta {
            return alpha;
        }
        let known = self.table.find(self.key(), self.turns());
        let is_enough = |known: &Finding| known.depth >= depth && known.settles(alpha, beta);
        if let Some(known) = known.filter(|known| ply > 0 && !is_principal && is_whole && is_enough(known)) {
            return known.score;
        }
        let is_unsettled =
            self.frames[ply].in_check || threats.any() || is_mid_turn || self.position.must_capture_now();
        let (plain, likenesses) =
            (if is_unsettled { NO_ESTIMATE } else { self.estimate_or(known) }, self.likenesses(ply));
        let estimate = self.corrected(plain, likenesses);
        self.frames[ply].estimate = (!is_unsettled).then_some(estimate);
        self.history.killers[ply + 1] = [None; 2];
        let earlier = |back: usize| self.frames[ply.checked_sub(back)?].estimate;
        let improving = !is_unsettled && earlier(2).or(earlier(4)).is_none_or(|earlier| estimate > earlier);
        let was_principal = is_principal || known.is_some_and(|known| known.was_principal);
        let mut node =
            Node { depth, ply, is_principal, was_principal, is_cut, is_unsettled, improving, estimate, threats, known };
        if is_whole && ply > 0 {
            self.credit_by_estimate(ply);
            let outlook = known.filter(|known| known.settles(estimate, estimate)).map_or(estimate, |known| known.score);
            if let Some(score) = self.prune_node(&node, outlook, beta) {
                return score;
            }
            // With no move to try first, a shallower search is the cheaper way to find one.
            node.depth -=
                i32::from(depth >= 4 && (is_principal || is_cut) && known.is_none_or(|known| known.best == 0));
        }
        let (score, best) = self.try_moves(&node, alpha, beta);
        if is_whole && !self.stopped {
            self.learn(&node, score, best, beta, plain, likenesses);
        }
        score
    }

    /// Keeps what the search of a position has found. `plain` is its estimate before correction.
    #[inline(always)]
    fn learn(&mut self, node: &Node, score: i32, best: Option<Move>, beta: i32, plain: i32, likenesses: [usize; 4]) {
        let &Node { depth, ply, was_principal, estimate, .. } = node;
        let bound = match best {
            _ if score >= beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
            None => Bound::AtMost,
        };
        let finding =
            Finding { best: best.map_or(0, Move::to_bits), score, estimate: plain, depth, bound, was_principal };
        self.table.keep(self.key(), self.turns(), finding);
        if !node.is_unsettled && finding.settles(estimate, estimate) && best.is_none_or(|mv| self.is_quiet(mv)) {
            self.note_error(likenesses, score - estimate, depth);
        }
        // The move before has done better than it was expected to.
        if let Some(earlier) = self.frames[..ply].last().filter(|earlier| earlier.is_quiet)
            && let Some(account) = earlier.account
            && bound == Bound::AtMost
            && (node.is_cut || node.is_principal)
            && !self.position.is_mid_turn()
        {
            self.adjust_credit(account, ply - 1, bonus(depth) / 2);
        }
    }

    /// [`Search::search`] after a move from `ply`, for the side that made it, which may still be to move.
    #[inline(always)]
    fn search_on(&mut self, alpha: i32, beta: i32, depth: i32, ply: usize, is_cut: bool) -> i32 {
        if self.position.is_mid_turn() {
            self.search(alpha, beta, depth, ply + 1, !is_cut && beta - alpha == 1)
        } else {
            -self.search(-beta, -alpha, depth, ply + 1, is_cut)
        }
    }

    /// The best score, and the move that raised `alpha` to it if one did.
    #[inline(always)]
    fn try_moves(&mut self, node: &Node, mut alpha: i32, beta: i32) -> (i32, Option<Move>) {
        let (ply, first, first_tried) = (node.ply, self.moves.len(), self.tried.len());
        if ply == 0 {
            self.moves.extend(&self.limits.among);
        } else {
            self.position.list_moves(Scope::All, &mut self.moves);
        }
        let count = (self.moves.len() - first) as i32;
        if count == 0 {
            return (self.score_of(self.position.outcome_without_moves()), None);
        }
        let known_best = if ply == 0 { self.best.map(Move::to_bits) } else { node.known.map(|known| known.best) };
        let winning = self.evaluator.winning_squares(&self.position, self.position.turn());
        let mut picker = self.picker(first, known_best.unwrap_or(0), winning, node.threats);
        let (mut best_score, mut best, mut tried, mut after_a_capture) = (-WIN, None, -1, false);
        while let Some((mv, rank)) = self.pick(&mut picker, ply) {
            if Some(mv) == self.frames[ply].left_out {
                continue;
            }
            tried += 1;
            let candidate = Candidate { mv, rank, tried, is_quiet: self.is_quiet(mv), may_check: self.may_check(mv) };
            let has_fallback = ply > 0 && best_score > -DECIDED;
            let may_overlook = has_fallback || (!node.is_unsettled && tried < 3 && tried + 1 < count);
            if (has_fallback && self.is_hopeless(node, &candidate, &mut picker, alpha))
                || (may_overlook && self.overlooks(mv, ply))
            {
                continue;
            }
            let is_known_best = known_best == Some(mv.to_bits());
            after_a_capture |= is_known_best && !candidate.is_quiet;
            let extension = match self.extension(node, &candidate, is_known_best, count, beta) {
                Ok(extension) => extension,
                Err(score) => {
                    best_score = score;
                    break;
                }
            };
            let whim = if ply == 0 { self.whim(mv) } else { 0 };
            let (low, high) = (biased(alpha, -whim), biased(beta, -whim));
            let undo = self.make(mv, ply);
            self.frames[ply].is_quiet = candidate.is_quiet && !self.position.is_mid_turn();
            let depth = node.depth - i32::from(!self.position.is_mid_turn()) + extension;
            let score = if best_score == -WIN {
                self.search_on(low, high, depth, ply, !node.is_principal && !node.is_cut)
            } else {
                let is_late = node.depth >= 2 && tried > i32::from(node.is_principal);
                let reduction = if is_late { self.reduction(node, &candidate, after_a_capture) } else { 0 };
                self.try_later_move(node, depth, reduction.min(depth - 1).max(0), best_score, (low, high))
            };
            self.unmake(undo, ply);
            if self.stopped {
                break;
            }
            let score = biased(score, whim);
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
                self.best = if ply == 0 { best } else { self.best };
            }
            if score >= beta {
                self.reward(mv, first_tried, ply, node.depth);
                break;
            }
            self.tried.push(mv);
        }
        self.moves.truncate(first);
        self.tried.truncate(first_tried);
        (best_score, best)
    }

    /// Searches a move that is expected to be no better than an earlier one, and again if it proves to be.
    #[inline(always)]
    fn try_later_move(
        &mut self,
        node: &Node,
        mut depth: i32,
        reduction: i32,
        best: i32,
        (low, high): (i32, i32),
    ) -> i32 {
        let mut score = self.search_on(low, low + 1, depth - reduction, node.ply, reduction > 0 || !node.is_cut);
        if score > low && reduction > 0 {
            let is_striking = score > best + self.margin(45 + 2 * depth) && node.ply < 2 * self.horizon;
            depth += i32::from(is_striking && self.sight.depth == i32::MAX);
            score = self.search_on(low, low + 1, depth, node.ply, !node.is_cut);
        }
        if score > low && score < high {
            score = self.search_on(low, high, depth, node.ply, false);
        }
        score
    }

    /// By how many plies a move is searched more deeply; or a score, if other moves too are good enough to end the node.
    #[inline(always)]
    fn extension(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        is_known_best: bool,
        count: i32,
        beta: i32,
    ) -> Result<i32, i32> {
        let (&Node { depth, ply, .. }, mv) = (node, candidate.mv);
        if count == 1 && self.position.rules().must_capture && !self.position.is_mid_turn() {
            return Ok(1);
        } else if ply >= 2 * self.horizon {
            return Ok(0);
        }
        let is_promising =
            |known: &Finding| known.bound != Bound::AtMost && known.depth >= depth - 3 && known.score.abs() < DECIDED;
        if is_known_best
            && depth >= SINGULAR_DEPTH
            && ply > 0
            && self.frames[ply].left_out.is_none()
            && let Some(known) = node.known.filter(is_promising)
        {
            let bar = known.score - self.margin(3 * depth) / 2;
            self.frames[ply].left_out = Some(mv);
            let rest = self.search(bar - 1, bar, (depth - 1) / 2, ply, node.is_cut);
            self.frames[ply].left_out = None;
            return match rest {
                _ if rest < bar => {
                    Ok(1 + i32::from(!node.is_principal && rest < bar - self.margin(25) && ply < self.horizon))
                }
                _ if bar >= beta => Err(bar),
                _ => Ok(-i32::from(known.score >= beta || node.is_cut)),
            };
        }
        Ok(i32::from(candidate.may_check && self.survives_exchange(mv, 0)))
    }
}

//! The main alpha-beta search of one node.

use super::history::stat_bonus;
use super::table::{Bound, TtEntry};
use super::{NO_EVAL, Search};
use crate::computer::score::{DECISIVE, MAX_PLY, WIN, biased};
use crate::game::{Move, Scope};
use crate::grid::SquareSet;

/// The least depth for singular extensions.
const SINGULAR_DEPTH: i32 = 6;

/// The state that all the moves of a node share.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) ply: usize,
    pub(super) is_pv: bool,
    pub(super) tt_pv: bool,
    /// Whether the node is expected to fail high.
    pub(super) cut_node: bool,
    /// Whether a check, a threat, a forced capture or an unfinished turn makes the static evaluation unreliable.
    pub(super) is_tactical: bool,
    pub(super) improving: bool,
    pub(super) static_eval: i32,
    /// The squares on which the other side could meet a goal.
    threats: SquareSet,
    tt_entry: Option<TtEntry>,
}

/// A move that is about to be tried.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) move_score: i32,
    /// The number of moves picked before it.
    pub(super) tried: i32,
    pub(super) is_quiet: bool,
    pub(super) may_check: bool,
    is_tt_move: bool,
}

impl Search<'_> {
    pub(super) fn search(&mut self, alpha: i32, beta: i32, mut depth: i32, ply: usize, cut_node: bool) -> i32 {
        let (has_all_moves, is_mid_turn) = (self.frames[ply].excluded.is_none(), self.position.is_mid_turn());
        // Step 1. Threat extension. A threat to meet a goal is as urgent as a check, but may be kept up for ever.
        let threats = if depth > 0 || ply < 2 * self.root_depth { self.goal_threats() } else { SquareSet::EMPTY };
        if threats.any() && (1..2 * self.root_depth).contains(&ply) && has_all_moves && !is_mid_turn {
            depth = depth.max(0) + 1;
        }
        // Step 2. Quiescence search at the horizon.
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiescence_search(alpha, beta, ply);
        }
        // Step 3. Terminal positions and repetitions.
        if ply > 0
            && let Some(score) = self.terminal_score(ply)
        {
            return score;
        }
        // Step 4. Mate distance pruning.
        let win = WIN - self.turns() as i32;
        let (is_pv, (alpha, beta)) = (beta - alpha > 1, (alpha.max(-win), beta.min(win)));
        if alpha >= beta {
            return alpha;
        }
        // Step 5. Transposition table lookup.
        let tt_entry = self.table.probe(self.table_key(), self.turns());
        let is_enough = |entry: &TtEntry| entry.depth >= depth && entry.cuts_off(alpha, beta);
        if let Some(tt_entry) = tt_entry.filter(|entry| ply > 0 && !is_pv && has_all_moves && is_enough(entry)) {
            return tt_entry.score;
        }
        // Step 6. Static evaluation, with correction history.
        let is_tactical = self.frames[ply].in_check || threats.any() || is_mid_turn || self.position.must_capture_now();
        let (raw_eval, corrections) =
            (if is_tactical { NO_EVAL } else { self.cached_eval(tt_entry) }, self.correction_indices(ply));
        let static_eval = self.corrected(raw_eval, corrections);
        self.frames[ply].static_eval = (!is_tactical).then_some(static_eval);
        self.history.killers[ply + 1] = [None; 2];
        let earlier = self.earlier_eval(ply);
        let improving = !is_tactical && earlier.is_none_or(|earlier| static_eval > earlier);
        let tt_pv = is_pv || tt_entry.is_some_and(|entry| entry.tt_pv);
        let mut node =
            Node { depth, ply, is_pv, tt_pv, cut_node, is_tactical, improving, static_eval, threats, tt_entry };
        if has_all_moves && ply > 0 {
            self.update_history_from_eval(ply);
            // Steps 7 to 9 may prune the whole node.
            let eval = tt_entry
                .filter(|entry| entry.cuts_off(static_eval, static_eval))
                .map_or(static_eval, |entry| entry.score);
            if let Some(score) = self.prune_node(&node, eval, beta) {
                return score;
            }
            // Step 10. Internal iterative reduction, for a node with no TT move to try first.
            node.depth -= i32::from(depth >= 4 && (is_pv || cut_node) && tt_entry.is_none_or(|entry| entry.best == 0));
        }
        let (score, best) = self.search_moves(&node, alpha, beta);
        // Step 17. Update the transposition table and the correction history.
        if has_all_moves && !self.stopped {
            let entry = self.store_result(&node, score, best, beta, raw_eval);
            if !is_tactical && entry.cuts_off(static_eval, static_eval) && best.is_none_or(|mv| self.is_quiet(mv)) {
                self.update_correction_history(corrections, score - static_eval, node.depth);
            }
        }
        score
    }

    /// Returns the static evaluation of the same side's last turn, or else of the one before. A turn may span several plies.
    #[inline(always)]
    pub(super) fn earlier_eval(&self, ply: usize) -> Option<i32> {
        let turn = self.frames[ply].turn;
        let recent = self.frames[..ply].iter().rev().take_while(|frame| frame.turn + 4 >= turn);
        recent.filter(|frame| frame.turn % 2 == turn % 2).find_map(|frame| frame.static_eval)
    }

    /// Stores and returns the entry for a node. `raw_eval` is its static evaluation before correction.
    #[inline(always)]
    fn store_result(&mut self, node: &Node, score: i32, best: Option<Move>, beta: i32, raw_eval: i32) -> TtEntry {
        let &Node { depth, ply, tt_pv, .. } = node;
        let bound = match best {
            _ if score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        let entry = TtEntry { best: best.map_or(0, Move::to_bits), score, static_eval: raw_eval, depth, bound, tt_pv };
        self.table.store(self.table_key(), self.turns(), entry);
        // A fail low here rewards the previous move, which did better than expected.
        if let Some(earlier) = self.frames[..ply].last().filter(|earlier| earlier.is_quiet)
            && let Some(history_index) = earlier.history_index
            && bound == Bound::Upper
            && (node.cut_node || node.is_pv)
            && !self.position.is_mid_turn()
        {
            self.update_quiet_history(history_index, ply - 1, stat_bonus(depth) / 2);
        }
        entry
    }

    /// Searches the position after a move from `ply`. The score is not negated if the same side is still to move.
    #[inline(always)]
    fn search_child(&mut self, alpha: i32, beta: i32, depth: i32, ply: usize, cut_node: bool) -> i32 {
        if self.position.is_mid_turn() {
            self.search(alpha, beta, depth, ply + 1, !cut_node && beta - alpha == 1)
        } else {
            -self.search(-beta, -alpha, depth, ply + 1, cut_node)
        }
    }

    /// Returns the best score, and the move that raised `alpha` to it if one did.
    #[inline(always)]
    fn search_moves(&mut self, node: &Node, mut alpha: i32, beta: i32) -> (i32, Option<Move>) {
        let (ply, first, first_tried) = (node.ply, self.moves.len(), self.tried.len());
        if ply == 0 {
            self.moves.extend(&self.limits.root_moves);
        } else {
            self.position.list_moves(Scope::All, &mut self.moves);
        }
        let count = (self.moves.len() - first) as i32;
        if count == 0 {
            return (self.score_of(self.position.outcome_without_moves()), None);
        }
        let tt_move = if ply == 0 { self.best.map(Move::to_bits) } else { node.tt_entry.map(|entry| entry.best) };
        let winning = self.evaluator.winning_squares(&self.position, self.position.turn());
        let mut picker = self.picker(first, tt_move.unwrap_or(0), winning, node.threats);
        let (mut best_score, mut best, mut tried, mut tt_capture) = (-WIN, None, -1, false);
        // Step 11. Loop over the moves until a beta cutoff.
        while let Some((mv, move_score)) = self.pick(&mut picker, ply) {
            if Some(mv) == self.frames[ply].excluded {
                continue;
            }
            tried += 1;
            let (is_quiet, is_tt_move) = (self.is_quiet(mv), tt_move == Some(mv.to_bits()));
            let candidate = Candidate { mv, move_score, tried, is_quiet, may_check: self.may_check(mv), is_tt_move };
            let has_fallback = ply > 0 && best_score > -DECISIVE;
            let may_miss = has_fallback || (!node.is_tactical && tried < 3 && tried + 1 < count);
            // Step 12. Pruning at shallow depth. Weak levels also miss some moves on purpose.
            if (has_fallback && self.prune_move(node, &candidate, &mut picker, alpha))
                || (may_miss && self.misses(mv, ply))
            {
                continue;
            }
            tt_capture |= is_tt_move && !is_quiet;
            // Step 13. Extensions.
            let extension = match self.extension(node, &candidate, count, beta) {
                Ok(extension) => extension,
                Err(score) => {
                    best_score = score;
                    break;
                }
            };
            let root_noise = if ply == 0 { self.root_noise(mv) } else { 0 };
            let (low, high) = (biased(alpha, -root_noise), biased(beta, -root_noise));
            // Step 14. Make the move and search it.
            let undo = self.make(mv, ply);
            self.frames[ply].is_quiet = is_quiet && !self.position.is_mid_turn();
            let depth = node.depth - i32::from(!self.position.is_mid_move()) + extension;
            let score = if best_score == -WIN {
                self.search_child(low, high, depth, ply, !node.is_pv && !node.cut_node)
            } else {
                // Step 15. Late move reductions and principal variation search.
                let is_late = node.depth >= 2 && tried > i32::from(node.is_pv);
                let reduction = if is_late { self.reduction(node, &candidate, tt_capture) } else { 0 };
                self.search_late_move(node, depth, reduction.min(depth - 1).max(0), best_score, low, high)
            };
            self.unmake(undo, ply);
            if self.stopped {
                break;
            }
            // Step 16. Check for a new best move.
            let score = biased(score, root_noise);
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
                self.best = if ply == 0 { best } else { self.best };
            }
            if score >= beta {
                self.update_histories(mv, first_tried, ply, node.depth);
                break;
            }
            self.tried.push(mv);
        }
        self.moves.truncate(first);
        self.tried.truncate(first_tried);
        (best_score, best)
    }

    /// Searches a move with a null window at reduced depth, and again in full if it beats `low`.
    #[inline(always)]
    fn search_late_move(&mut self, node: &Node, mut depth: i32, reduction: i32, best: i32, low: i32, high: i32) -> i32 {
        let mut score = self.search_child(low, low + 1, depth - reduction, node.ply, reduction > 0 || !node.cut_node);
        if score > low && reduction > 0 {
            let go_deeper = score > best + self.margin(45 + 2 * depth) && node.ply < 2 * self.root_depth;
            depth += i32::from(go_deeper);
            score = self.search_child(low, low + 1, depth, node.ply, !node.cut_node);
        }
        if score > low && score < high {
            score = self.search_child(low, high, depth, node.ply, false);
        }
        score
    }

    /// Returns the one-reply, singular or check extension in plies. `Err` holds the score of a multi-cut.
    #[inline(always)]
    fn extension(&mut self, node: &Node, candidate: &Candidate, count: i32, beta: i32) -> Result<i32, i32> {
        let (&Node { depth, ply, .. }, &Candidate { mv, is_tt_move, .. }) = (node, candidate);
        if count == 1 && self.position.rules().must_capture && !self.position.is_mid_turn() {
            return Ok(1);
        } else if ply >= 2 * self.root_depth {
            return Ok(0);
        }
        let is_promising =
            |entry: &TtEntry| entry.bound != Bound::Upper && entry.depth >= depth - 3 && entry.score.abs() < DECISIVE;
        if is_tt_move
            && depth >= SINGULAR_DEPTH
            && ply > 0
            && self.frames[ply].excluded.is_none()
            && let Some(tt_entry) = node.tt_entry.filter(is_promising)
        {
            let singular_beta = tt_entry.score - self.margin(3 * depth) / 2;
            self.frames[ply].excluded = Some(mv);
            let rest = self.search(singular_beta - 1, singular_beta, (depth - 1) / 2, ply, node.cut_node);
            self.frames[ply].excluded = None;
            return match rest {
                _ if rest < singular_beta => {
                    Ok(1 + i32::from(!node.is_pv && rest < singular_beta - self.margin(25) && ply < self.root_depth))
                }
                _ if singular_beta >= beta => Err(singular_beta),
                _ => Ok(-i32::from(tt_entry.score >= beta || node.cut_node)),
            };
        }
        Ok(i32::from(candidate.may_check && self.see_ge(mv, 0)))
    }
}

//! Plays out captures, promotions and winning moves, so that a position is judged only once it is calm.

use super::Search;
use super::ordering::{BAD_CAPTURE, PARRY, WINNING};
use super::table::{Bound, Finding};
use crate::computer::score::{DECIDED, MOST_PLIES, WIN};
use crate::game::{CapturedTo, Move, NoMoves, Pending, Scope};
use crate::grid::SquareSet;

/// Boards full of strong pieces have capture sequences beyond counting.
const MOST_CAPTURES: usize = 10;
/// The nodes that a capture search has, beyond its allowance, to finish the exchange in hand.
const OVERRUN: u64 = 24;

impl Search<'_> {
    /// Begins a capture search, with an allowance of its own.
    #[inline(always)]
    pub(super) fn settle(&mut self, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.captures_end = self.work + self.capture_allowance;
        self.quiesce(alpha, beta, ply, 0)
    }

    fn quiesce(&mut self, mut alpha: i32, beta: i32, ply: usize, captures: usize) -> i32 {
        if let Some(score) = self.verdict(ply) {
            return score;
        }
        let known = self.table.find(self.key(), self.turns());
        if let Some(known) = known.filter(|known| known.settles(alpha, beta)) {
            return known.score;
        }
        if self.is_stuck() {
            return self.score_of(self.position.outcome_without_moves());
        }
        if ply >= MOST_PLIES || captures >= MOST_CAPTURES || self.work >= self.captures_end + OVERRUN * self.weight {
            return self.estimate();
        }
        let threats = if captures < 4 { self.goal_threats() } else { SquareSet::EMPTY };
        // Of the walls, as of the quiet answers to a check, one that does not lose is enough.
        let in_check =
            self.frames[ply].in_check || threats.any() || matches!(self.position.pending(), Some(Pending::Wall { .. }));
        let must_move = in_check || self.position.is_mid_turn() || self.position.must_capture_now();
        let (mut plain, mut estimate, mut best_score) = (super::NO_ESTIMATE, 0, self.turns() as i32 - WIN);
        if !must_move {
            plain = self.estimate_or(known);
            estimate = self.corrected(plain, self.likenesses(ply));
            let is_surer = |known: &Finding| known.settles(estimate, estimate) && known.score.abs() < DECIDED;
            best_score = known.filter(is_surer).map_or(estimate, |known| known.score);
        }
        let (first, mut best) = (self.moves.len(), 0);
        if best_score < beta {
            alpha = alpha.max(best_score);
            let winning = self.list_forcing_moves(must_move, captures == 0);
            let (mut picker, mut tried) =
                (self.picker(first, known.map_or(0, |known| known.best), winning, threats), 0);
            while let Some((mv, rank)) = self.pick(&mut picker, ply) {
                let is_quiet = self.is_quiet(mv);
                if best_score > -DECIDED {
                    // With its allowance spent, it follows only the most promising capture.
                    let is_spent = tried > 0 && self.work >= self.captures_end;
                    if is_spent || (!must_move && rank == BAD_CAPTURE) || (in_check && rank < PARRY) {
                        break;
                    }
                    if !must_move && (self.is_idle(mv, rank, estimate, alpha) || self.overlooks(mv, ply)) {
                        continue;
                    }
                }
                tried += 1;
                let undo = self.make(mv, ply);
                // A quiet move that gives no check is here only to see whether it wins on the spot.
                let score = if is_quiet && !must_move && !self.frames[ply + 1].in_check {
                    self.verdict(ply + 1).map_or(-WIN, |score| -score)
                } else if self.position.is_mid_turn() {
                    self.quiesce(alpha, beta, ply + 1, captures)
                } else {
                    -self.quiesce(-beta, -alpha, ply + 1, captures + 1)
                };
                self.unmake(undo, ply);
                best_score = best_score.max(score);
                if score > alpha {
                    (alpha, best) = (score, mv.to_bits());
                }
                if score >= beta || self.stopped {
                    break;
                }
            }
            self.moves.truncate(first);
        }
        if !self.stopped {
            let bound = if best_score >= beta { Bound::AtLeast } else { Bound::AtMost };
            let was_principal = known.is_some_and(|known| known.was_principal);
            let finding = Finding { best, score: best_score, estimate: plain, depth: 0, bound, was_principal };
            self.table.keep(self.key(), self.turns(), finding);
        }
        best_score
    }

    /// Running out of moves decides some games, and is likely in any once few pieces are left. Elsewhere it is not looked for.
    #[inline(always)]
    fn is_stuck(&self) -> bool {
        let position = &self.position;
        let may_be_stuck = position.rules().no_moves() == NoMoves::Win
            || position.board().of_side(position.turn()).is_two_at_most()
            || (position.rules().properties.has_side_effects && position.is_full());
        may_be_stuck && position.count_moves(Scope::All) == 0
    }

    /// Whether a move can hardly raise the score to `alpha`: a small capture, or a check that loses its piece.
    #[inline(always)]
    fn is_idle(&self, mv: Move, rank: i32, estimate: i32, alpha: i32) -> bool {
        if rank == WINNING || self.evaluator.counts_pieces {
            false
        } else if self.is_quiet(mv) {
            rank < WINNING && !self.survives_exchange(mv, 0)
        } else {
            let best_case = estimate + self.margin(130);
            best_case <= alpha
                && !self.may_check(mv)
                && (best_case + self.evaluator.stake(&self.position, mv) <= alpha || !self.survives_exchange(mv, 1))
        }
    }

    /// Says where the side to move would meet a goal.
    #[inline(always)]
    fn list_forcing_moves(&mut self, must_move: bool, is_first: bool) -> SquareSet {
        let (first, rules) = (self.moves.len(), self.position.rules());
        let winning = self.evaluator.winning_squares(&self.position, self.position.turn());
        // Checks decide games in which they are counted, or can come from the hand.
        let checks_matter = rules.counts_checks || (rules.captured_to() == CapturedTo::Hand && rules.royal().is_some());
        let wants_checks = checks_matter && (is_first || self.wins_by_check());
        let all = must_move || winning.any() || wants_checks;
        // Where pieces are flipped there is always more to take, and no calm to wait for.
        if all || rules.captured_to() != CapturedTo::Flipped {
            self.position.list_moves(if all { Scope::All } else { Scope::CapturesAndPromotions }, &mut self.moves);
        }
        if all && !must_move {
            for index in (first..self.moves.len()).rev() {
                let mv = self.moves[index];
                let is_wanted = !self.is_quiet(mv)
                    || (winning.has(mv.to) && self.might_win(mv))
                    || (wants_checks && self.may_check(mv));
                if !is_wanted {
                    self.moves.swap_remove(index);
                }
            }
        }
        winning
    }
}

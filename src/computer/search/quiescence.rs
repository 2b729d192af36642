//! Plays out captures, promotions and winning moves, so that a position is judged only once it is calm.

use super::Search;
use super::ordering::{BAD_CAPTURE, KILLER};
use super::table::{Bound, Finding};
use crate::computer::score::{DECIDED, MOST_PLIES, WIN};
use crate::game::{Fate, Move, NoMoves, Pending, Scope};

/// Boards full of strong pieces have capture sequences beyond counting.
const MOST_CAPTURES: usize = 10;
/// The nodes that a capture search has, beyond its allowance, to finish the exchange in hand.
const OVERRUN: u64 = 24;

impl Search<'_> {
    pub(crate) fn quiesce(&mut self, mut alpha: i32, beta: i32, ply: usize, captures: usize) -> i32 {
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
        let estimate = known.map_or_else(|| self.estimate(), |known| known.estimate);
        if ply >= MOST_PLIES || captures >= MOST_CAPTURES || self.work >= self.captures_end + OVERRUN * self.weight {
            return estimate;
        }
        // Of the walls, as of the quiet answers to a check, one that does not lose is enough.
        let in_check = self.position.is_in_check(self.position.turn())
            || matches!(self.position.pending(), Some(Pending::Wall { .. }))
            || (captures < 4 && self.goal_threats().any());
        let must_move = in_check || self.position.is_mid_turn() || self.position.must_capture_now();
        let mut best_score = if must_move { self.turns() as i32 - WIN } else { estimate };
        let first = self.moves.len();
        if best_score < beta {
            alpha = alpha.max(best_score);
            self.list_forcing_moves(must_move, known.and_then(|known| known.best), ply);
        }
        let mut best = None;
        for index in first..self.moves.len() {
            let (mv, rank) = self.pick(first, index);
            if best_score > -DECIDED {
                // With its allowance spent, it follows only the most promising capture.
                if index > first && self.work >= self.captures_end {
                    break;
                }
                if (!must_move && rank < BAD_CAPTURE / 2) || (in_check && rank <= KILLER + 1) {
                    break;
                }
                if !must_move && (self.is_futile(mv, estimate, alpha) || self.overlooks(mv, ply)) {
                    continue;
                }
            }
            let is_quiet = self.is_quiet(mv);
            let undo = self.make(mv, ply);
            // A quiet move is here only to see whether it wins on the spot.
            let score = if is_quiet && !must_move {
                self.verdict(ply + 1).map_or(-WIN, |score| -score)
            } else if self.position.is_mid_turn() {
                self.quiesce(alpha, beta, ply + 1, captures)
            } else {
                -self.quiesce(-beta, -alpha, ply + 1, captures + 1)
            };
            self.unmake(mv, undo);
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
            }
            if score >= beta || self.stopped {
                break;
            }
        }
        self.moves.truncate(first);
        self.ranks.truncate(first);
        if !self.stopped {
            let bound = if best_score >= beta { Bound::AtLeast } else { Bound::AtMost };
            self.table.keep(self.key(), self.turns(), Finding { best, score: best_score, estimate, depth: 0, bound });
        }
        best_score
    }

    /// Running out of moves decides some games, and is likely in any once few pieces are left. Elsewhere it is not looked for.
    fn is_stuck(&self) -> bool {
        let position = &self.position;
        let may_be_stuck = position.rules().terms.no_moves() == NoMoves::Win
            || position.board().of_side(position.turn()).len() <= 2
            || (!position.rules().is_plain && position.is_full());
        may_be_stuck && position.count_moves(Scope::All) == 0
    }

    fn is_futile(&self, mv: Move, estimate: i32, alpha: i32) -> bool {
        self.position.rules().goals.is_empty() && estimate + self.evaluator.gain(&self.position, mv) + 170 <= alpha
    }

    fn list_forcing_moves(&mut self, must_move: bool, known_best: Option<Move>, ply: usize) {
        let first = self.moves.len();
        let winning = self.evaluator.winning_squares(&self.position, self.position.turn());
        let all = must_move || winning.any();
        // Where pieces are flipped there is always more to take, and no calm to wait for.
        if all || self.position.rules().terms.fate != Fate::Flipped {
            self.position.list_moves(if all { Scope::All } else { Scope::CapturesAndPromotions }, &mut self.moves);
        }
        if all && !must_move {
            for index in (first..self.moves.len()).rev() {
                let mv = self.moves[index];
                if self.is_quiet(mv) && !(winning.has(mv.to) && self.might_win(mv)) {
                    self.moves.swap_remove(index);
                }
            }
        }
        self.rank_moves(first, known_best, winning, ply);
    }
}

//! The quiescence search, which plays out captures, promotions and winning moves before evaluating.

use super::Search;
use super::ordering::{BAD_CAPTURE, BLOCKS_GOAL, WINNING};
use super::table::{Bound, TtEntry};
use crate::computer::score::{DECISIVE, MAX_PLY, WIN};
use crate::game::{CapturedTo, Move, NoMoves, Pending, Scope};
use crate::grid::SquareSet;

/// The depth limit, without which a board full of strong pieces would have endless capture sequences.
const MAX_CAPTURES: usize = 10;
/// The nodes that a quiescence search may use beyond its allowance, to finish the current exchange.
const OVERRUN: u64 = 24;

impl Search<'_> {
    /// Begins a quiescence search with a new allowance of work.
    #[inline(always)]
    pub(super) fn quiescence_search(&mut self, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.captures_end = self.work + self.capture_allowance;
        self.quiesce(alpha, beta, ply, 0)
    }

    fn quiesce(&mut self, mut alpha: i32, beta: i32, ply: usize, captures: usize) -> i32 {
        if let Some(score) = self.terminal_score(ply) {
            return score;
        }
        let tt_entry = self.table.probe(self.table_key(), self.turns());
        if let Some(tt_entry) = tt_entry.filter(|entry| entry.cuts_off(alpha, beta)) {
            return tt_entry.score;
        }
        if self.has_no_moves() {
            return self.score_of(self.position.outcome_without_moves());
        }
        if ply >= MAX_PLY || captures >= MAX_CAPTURES || self.work >= self.captures_end + OVERRUN * self.weight {
            return self.evaluate();
        }
        let threats = if captures < 4 { self.goal_threats() } else { SquareSet::EMPTY };
        // A wall is searched like a check evasion: one that does not lose is enough.
        let in_check =
            self.frames[ply].in_check || threats.any() || matches!(self.position.pending(), Some(Pending::Wall { .. }));
        let must_move = in_check || self.position.is_mid_move() || self.position.must_capture_now();
        let (mut raw_eval, mut static_eval, mut best_score) = (super::NO_EVAL, 0, self.turns() as i32 - WIN);
        // Unless a move is forced, the side to move may stand pat.
        if !must_move {
            raw_eval = self.cached_eval(tt_entry);
            static_eval = self.corrected(raw_eval, self.correction_indices(ply));
            let is_surer = |entry: &TtEntry| entry.cuts_off(static_eval, static_eval) && entry.score.abs() < DECISIVE;
            best_score = tt_entry.filter(is_surer).map_or(static_eval, |entry| entry.score);
        }
        let (first, mut best) = (self.moves.len(), 0);
        if best_score < beta {
            alpha = alpha.max(best_score);
            let winning = self.list_forcing_moves(must_move, captures == 0);
            let (mut picker, mut tried) =
                (self.picker(first, tt_entry.map_or(0, |entry| entry.best), winning, threats), 0);
            while let Some((mv, move_score)) = self.pick(&mut picker, ply) {
                let is_quiet = self.is_quiet(mv);
                if best_score > -DECISIVE {
                    // With its allowance spent, it follows only the most promising capture.
                    let is_spent = tried > 0 && self.work >= self.captures_end;
                    if is_spent || (!must_move && move_score == BAD_CAPTURE) || (in_check && move_score < BLOCKS_GOAL) {
                        break;
                    }
                    if !must_move && (self.is_futile(mv, move_score, static_eval, alpha) || self.misses(mv, ply)) {
                        continue;
                    }
                }
                tried += 1;
                let undo = self.make(mv, ply);
                // A quiet move that gives no check is here only to see whether it wins on the spot.
                let score = if is_quiet && !must_move && !self.frames[ply + 1].in_check {
                    self.terminal_score(ply + 1).map_or(-WIN, |score| -score)
                } else if self.position.is_mid_turn() {
                    self.quiesce(alpha, beta, ply + 1, captures + usize::from(!self.position.is_mid_move()))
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
            let bound = if best_score >= beta { Bound::Lower } else { Bound::Upper };
            let tt_pv = tt_entry.is_some_and(|entry| entry.tt_pv);
            let entry = TtEntry { best, score: best_score, static_eval: raw_eval, depth: 0, bound, tt_pv };
            self.table.store(self.table_key(), self.turns(), entry);
        }
        best_score
    }

    /// Detects having no legal move, but only where that wins the game or is likely, since counting moves is slow.
    #[inline(always)]
    fn has_no_moves(&self) -> bool {
        let position = &self.position;
        let may_be_stuck = position.rules().no_moves() == NoMoves::Win
            || position.rules().rule_set().mated_side_wins
            || position.board().of_side(position.turn()).is_two_at_most()
            || (position.rules().properties.has_side_effects && position.is_full());
        may_be_stuck && position.count_moves(Scope::All) == 0
    }

    /// Futility and SEE pruning: whether a small capture, or a check that loses its piece, can hardly reach `alpha`.
    #[inline(always)]
    fn is_futile(&self, mv: Move, move_score: i32, static_eval: i32, alpha: i32) -> bool {
        if move_score == WINNING || self.evaluator.counts_pieces {
            false
        } else if self.is_quiet(mv) {
            move_score < WINNING && !self.see_ge(mv, 0)
        } else {
            let best_case = static_eval + self.margin(130);
            best_case <= alpha
                && !self.may_check(mv)
                && (best_case + self.evaluator.capture_value(&self.position, mv) <= alpha || !self.see_ge(mv, 1))
        }
    }

    /// Lists the moves to search, and returns the squares on which the side to move would meet a goal.
    #[inline(always)]
    fn list_forcing_moves(&mut self, must_move: bool, is_first: bool) -> SquareSet {
        let (first, rules) = (self.moves.len(), self.position.rules());
        let winning = self.evaluator.winning_squares(&self.position, self.position.turn());
        // Checks decide games in which they are counted, or can come from the hand.
        let checks_matter = rules.counts_checks || (rules.captured_to() == CapturedTo::Hand && rules.royal().is_some());
        let wants_checks = checks_matter && (is_first || self.wins_by_check());
        let all = must_move || winning.any() || wants_checks;
        // Where pieces are flipped there are always more captures, so searching them would never end.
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

//! The root of the search: iterative deepening, MultiPV and aspiration windows.

use std::cmp::Reverse;
use std::time::Instant;

use super::Search;
use crate::computer::score::{DECISIVE, MAX_PLY, WIN};
use crate::computer::{Line, Progress, Reporter};
use crate::game::{Move, NoMoves, Scope, splitmix64};

/// Depth 1 gives each move a score, so it may take this much work (nodes, weighted by their cost) whatever the limit.
const FIRST_DEPTH_WORK: u64 = 20_000;
/// The most work that one quiescence search may take before it narrows to one line.
const CAPTURE_ALLOWANCE: u64 = 400;

impl Search<'_> {
    /// Runs the search, and returns the best move with its score.
    pub(crate) fn run(mut self, report: Reporter<'_>) -> Option<(Move, i32)> {
        let legal = self.position.legal_moves();
        let choices = if self.limits.root_moves.is_empty() { legal.clone() } else { self.limits.root_moves.clone() };
        let mut lines = self.score_root_moves(&choices);
        lines.truncate(self.limits.lines);
        // If every line to be reported wins at once, there is nothing to search.
        if lines.last()?.score > DECISIVE {
            report(Progress { depth: 1, nodes: self.nodes, lines: lines.clone() });
            return Some((lines[0].moves[0], lines[0].score));
        }
        for depth in 1..=self.limits.depth.clamp(1, MAX_PLY as i32 - 10) {
            self.root_depth = depth as usize;
            self.max_work = self.limits.nodes.max(if depth == 1 { FIRST_DEPTH_WORK } else { 0 });
            // At depth 1, cap each quiescence search, so that the budget lasts until every root move is searched.
            let share = self.limits.nodes.min(FIRST_DEPTH_WORK) / choices.len() as u64 / 2;
            self.capture_allowance = CAPTURE_ALLOWANCE.min(if depth == 1 { share } else { u64::MAX });
            let has_changed = self.search_multi_pv(&mut lines, &choices, depth);
            if !self.stopped || has_changed || depth == 1 {
                report(Progress { depth, nodes: self.nodes, lines: lines.clone() });
            }
            let is_proved = lines.iter().all(|line| line.score.abs() > DECISIVE && depth > WIN - line.score.abs() + 4);
            let should_move_now = self.limits.target.is_some_and(|target| legal.len() == 1 || Instant::now() >= target);
            if self.stopped || is_proved || should_move_now || self.work >= self.limits.nodes {
                break;
            }
        }
        Some((lines[0].moves[0], lines[0].score))
    }

    /// Finds the best move, then the best of the rest, and so on. Returns whether the best move changed.
    fn search_multi_pv(&mut self, lines: &mut Vec<Line>, choices: &[Move], depth: i32) -> bool {
        let (count, best_before, mut found) = (lines.len(), lines[0].moves[0], Vec::new());
        self.limits.root_moves = choices.to_vec();
        while found.len() < count && !self.stopped {
            let (previous_best, guess) =
                lines.first().map_or((self.limits.root_moves[0], 0), |line| (line.moves[0], line.score));
            self.best = Some(previous_best);
            let score = self.aspiration_search(guess, depth);
            let best = self.best.unwrap_or(previous_best);
            // An interrupted search counts only if it has found a better move.
            if !self.stopped || best != previous_best {
                found.push(Line { score, moves: self.principal_variation(depth) });
                self.limits.root_moves.retain(|&mv| mv != best);
                lines.retain(|line| line.moves[0] != best);
            }
        }
        if !self.stopped {
            found.sort_by_key(|line| Reverse(line.score));
        }
        lines.splice(..0, found);
        lines.truncate(count);
        lines[0].moves[0] != best_before
    }

    /// Scores each move by its gain or its immediate result, whatever the limits, and returns the best first.
    fn score_root_moves(&mut self, choices: &[Move]) -> Vec<Line> {
        let (static_eval, mut lines) = (self.evaluate(), Vec::new());
        for &mv in choices {
            let gain = self.evaluator.gain(&self.position, mv);
            let undo = self.position.make(mv);
            let position = &self.position;
            let may_be_over = position.goal_met().is_some()
                || position.adjudication().is_some()
                || ((position.rules().no_moves() != NoMoves::Draw || position.is_in_check(position.turn()))
                    && position.count_moves(Scope::All) == 0);
            let outcome = may_be_over.then(|| position.outcome(None)).flatten();
            let score = outcome.map_or(static_eval + gain, |outcome| -self.score_of(outcome));
            self.position.unmake(undo);
            lines.push(Line { score, moves: vec![mv] });
        }
        self.nodes += choices.len() as u64;
        lines.sort_by_key(|line| Reverse(line.score));
        lines
    }

    /// Returns the noise added to a root move's score, so that the choice varies among nearly equal moves.
    pub(super) fn root_noise(&self, mv: Move) -> i32 {
        let name = (mv.from.index() << 8 | mv.to.index()) as u64;
        (splitmix64(self.key() ^ self.seed ^ name) % (u64::from(self.limits.variety) + 1)) as i32
    }

    /// Tries a narrow window first, which is quicker if the score has barely changed.
    fn aspiration_search(&mut self, guess: i32, depth: i32) -> i32 {
        let mut margin = if depth < 4 || guess.abs() > DECISIVE { 2 * WIN } else { self.margin(14) + guess.abs() / 16 };
        let (mut alpha, mut beta) = (guess - margin, guess + margin);
        loop {
            let score = self.search(alpha.max(-WIN), beta.min(WIN), depth, 0, false);
            margin *= 2;
            match score {
                _ if self.stopped => return guess,
                _ if score <= alpha => (alpha, beta) = (score - margin, (alpha.max(-WIN) + beta.min(WIN)) / 2 + 1),
                _ if score >= beta => beta = score + margin,
                _ => return score,
            }
        }
    }

    fn principal_variation(&self, depth: i32) -> Vec<Move> {
        let (mut position, mut line, mut next) = (self.position.clone(), Vec::new(), self.best.map(Move::to_bits));
        let end = position.ply() + depth as u64;
        while position.ply() < end
            && let Some(mv) = position.legal_moves().into_iter().find(|mv| Some(mv.to_bits()) == next)
        {
            position.make(mv);
            line.push(mv);
            next = self.table.probe(position.key() ^ position.rights_key(), 0).map(|entry| entry.best);
        }
        line
    }
}

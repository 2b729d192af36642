//! The legal moves of games whose rules need filtering. The candidate moves are listed first, and then each rule
//! removes those that it forbids.

use std::ops::RangeBounds;

use crate::game::sink::retain_from;
use crate::game::{Capture, Constraint, Move, MoveType, Position, Scope};

impl Position {
    #[inline(never)]
    pub(super) fn filter_legal(&self, scope: Scope, moves: &mut Vec<Move>) {
        let first = moves.len();
        if let Some(pending) = self.state.pending {
            self.add_next_parts(pending, moves);
        } else {
            self.add_first_parts(moves);
            if scope == Scope::All && self.rules.has_passes() && self.may_pass(moves.len() > first) {
                moves.push(Move::PASS);
            }
        }
        if scope != Scope::All {
            let wants_promotions = scope == Scope::CapturesAndPromotions;
            retain_from(moves, first, |mv| self.victims(mv).any() || (wants_promotions && mv.promotion().is_some()));
        }
    }

    /// Adds the moves that can begin a turn, other than a pass.
    pub(in crate::game) fn add_first_parts(&self, moves: &mut Vec<Move>) {
        let (first, rules) = (moves.len(), &self.rules);
        self.add_candidates(moves);
        if !rules.rule_set.conditions.is_empty() {
            self.apply_conditions(moves, first);
        }
        // A drop is compulsory only while it is legal, and the duty to capture concerns the moves that are then left.
        self.apply_constraints(..Constraint::MustCapture, moves, first);
        if rules.has_compulsory_drops() && moves[first..].iter().any(|&mv| self.is_compulsory_drop(mv)) {
            let is_opening = moves[first..].iter().any(|&mv| self.is_opening_drop(mv));
            retain_from(moves, first, |mv| {
                if is_opening { self.is_opening_drop(mv) } else { mv.move_type == MoveType::Drop }
            });
        }
        self.apply_constraints(Constraint::MustCapture.., moves, first);
    }

    /// Whether the side to move has any move but a pass.
    pub(in crate::game) fn has_first_parts(&self) -> bool {
        let mut moves = Vec::with_capacity(64);
        self.add_first_parts(&mut moves);
        !moves.is_empty()
    }

    /// The moves that the pieces can make and the royals allow, before any other rule has had its say.
    pub(in crate::game) fn candidate_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.add_candidates(&mut moves);
        moves
    }

    fn add_candidates(&self, moves: &mut Vec<Move>) {
        let (first, rules) = (moves.len(), &self.rules);
        if rules.capture() == Capture::Jump {
            self.add_moves_and_jumps(moves);
        } else {
            self.generate_in_width(Scope::All, moves);
        }
        if rules.has_hops() {
            self.add_hops(moves);
        }
        if rules.has_effects {
            self.unpromote_shots(moves, first);
        }
        // In this game the generator cannot tell which moves leave the royal in check, so moves are tried.
        if rules.royal().is_some() && rules.lane_checked_royal.is_none() {
            self.add_castling_for_trial(moves);
            self.remove_royal_violations(moves, first);
        }
        if self.gates.any() {
            self.add_gating(moves, first);
        }
    }

    fn add_moves_and_jumps(&self, moves: &mut Vec<Move>) {
        let first = moves.len();
        self.add_jumps(self.board.of_side(self.turn), moves);
        let end = moves.len();
        // A condition may yet forbid every jump.
        let has_conditions = !self.rules.rule_set.conditions.is_empty();
        if end == first || !self.rules.must_capture || self.rules.has_compulsory_drops() || has_conditions {
            self.generate_in_width(Scope::All, moves);
            // A move that could also be a jump is one, and is listed already.
            retain_from(moves, end, |mv| mv.from.distance(mv.to) < 2 || self.victims(mv).is_empty());
        }
    }

    pub(in crate::game) fn apply_constraints(
        &self,
        which: impl RangeBounds<Constraint>,
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        for constraint in self.rules.rule_set.constraints.iter().filter(|constraint| which.contains(constraint)) {
            (constraint.hooks().filter)(self, moves, first);
        }
    }
}

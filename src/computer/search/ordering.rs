//! Move ordering, which makes cutoffs come early.
//!
//! Moves are scored in stages, because the first is often enough: the TT move; wins, good captures and killers; quiet
//! moves; and bad captures.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Search;
use super::history::HistoryIndex;
use crate::computer::eval::{Profile, Style};
use crate::cpu::in_width;
use crate::game::{Capture, Move, MoveType};
use crate::grid::{Bits, SquareSet};

const TT_MOVE: i32 = 4 << 20;
pub(super) const WINNING: i32 = 3 << 20;
const CAPTURE: i32 = 2 << 20;
/// The score of a move onto a square where the enemy would win.
pub(super) const BLOCKS_GOAL: i32 = KILLER + 2;
pub(super) const KILLER: i32 = 1 << 20;
pub(super) const BAD_CAPTURE: i32 = -(1 << 20);
/// The bonus for a drop or a wall that is beside other pieces.
const PROXIMITY_BONUS: i32 = 3000;
const CHECK_BONUS: i32 = 5000;
/// More moves than this are sorted once instead of being picked one by one, and the sort counts as work.
const MANY_MOVES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    Unscored,
    Forcing,
    Quiet,
    Losing,
}

/// Hands out the moves of one position, which lie on the search's stack from `first` to its top.
pub(super) struct MovePicker {
    first: usize,
    stage: Stage,
    /// The moves that remain in this stage are `next..end`.
    next: usize,
    end: usize,
    is_sorted: bool,
    /// Bad captures wait in `first..losing_end`, overwriting moves that were already picked.
    losing_end: usize,
    /// The squares on which the side to move would meet a goal. `threats` has the other side's.
    winning: SquareSet,
    threats: SquareSet,
    /// Whether the rest of the quiet moves are wanted only if they give check.
    pub(super) wants_only_checks: bool,
}

impl Search<'_> {
    /// `tt_move` is encoded as by [`Move::to_bits`], with 0 for none.
    #[inline(always)]
    pub(super) fn picker(&mut self, first: usize, tt_move: u32, winning: SquareSet, threats: SquareSet) -> MovePicker {
        let is_tt_move = |mv: &Move| mv.to.index() == (tt_move >> 8 & 0xff) as usize && mv.to_bits() == tt_move;
        let found = (tt_move != 0).then(|| self.moves[first..].iter().position(is_tt_move));
        let stage = found.flatten().map_or(Stage::Unscored, |place| {
            self.moves.swap(first, first + place);
            Stage::TtMove
        });
        let (next, end, losing_end) = (first, first, first);
        MovePicker { first, stage, next, end, is_sorted: false, losing_end, winning, threats, wants_only_checks: false }
    }

    /// Returns the next move and its ordering score.
    #[inline(always)]
    pub(super) fn pick(&mut self, picker: &mut MovePicker, ply: usize) -> Option<(Move, i32)> {
        if picker.stage == Stage::TtMove {
            (picker.stage, picker.next) = (Stage::Unscored, picker.first + 1);
            return Some((self.moves[picker.first], TT_MOVE));
        }
        loop {
            if picker.next >= picker.end {
                self.begin_stage(picker, ply)?;
                continue;
            }
            if picker.wants_only_checks && picker.stage == Stage::Quiet {
                let check = self.move_scores[picker.next..picker.end].iter().position(|move_score| move_score & 1 == 1);
                (picker.next, picker.is_sorted) = (check.map_or(picker.end, |place| picker.next + place), true);
                if check.is_none() {
                    continue;
                }
            }
            let (mv, move_score) = self.take_best(picker);
            // A capture with a good history may lose more by SEE before it counts as bad.
            let is_losing = (BLOCKS_GOAL + 1..WINNING).contains(&move_score)
                && !self.see_ge(mv, -45 - self.capture_history(mv).max(0) / 128);
            if !is_losing {
                return Some((mv, move_score));
            }
            self.moves[picker.losing_end] = mv;
            picker.losing_end += 1;
        }
    }

    fn begin_stage(&mut self, picker: &mut MovePicker, ply: usize) -> Option<()> {
        if self.move_scores.len() < self.moves.len() {
            self.move_scores.resize(self.moves.len(), 0);
        }
        (picker.stage, picker.end) = match picker.stage {
            Stage::TtMove | Stage::Unscored => (Stage::Forcing, self.score_forcing(picker, ply)),
            Stage::Forcing => (Stage::Quiet, self.score_quiets(picker, ply)),
            Stage::Quiet => {
                picker.next = picker.first;
                self.move_scores[picker.first..picker.losing_end].fill(BAD_CAPTURE);
                (Stage::Losing, picker.losing_end)
            }
            Stage::Losing => return None,
        };
        picker.is_sorted = picker.end - picker.next > MANY_MOVES;
        if picker.is_sorted {
            self.sort(picker.next, picker.end);
        }
        Some(())
    }

    #[cold]
    fn sort(&mut self, first: usize, end: usize) {
        self.spend(self.weight * (end - first - MANY_MOVES) as u64 / 4);
        let scored =
            (first..end).map(|at| (self.move_scores[at], self.moves[at])).sorted_by_key(|entry| Reverse(entry.0));
        (first..end).zip(scored).for_each(|(index, entry)| (self.move_scores[index], self.moves[index]) = entry);
    }

    #[inline(always)]
    fn take_best(&mut self, picker: &mut MovePicker) -> (Move, i32) {
        let (first, mut best) = (picker.next, 0);
        let (move_scores, moves) = (&mut self.move_scores[first..picker.end], &mut self.moves[first..picker.end]);
        if !picker.is_sorted {
            // Packing the score above the index finds the best move without a branch.
            let keyed =
                move_scores.iter().enumerate().map(|(place, &move_score)| move_score << 8 | (255 - place as i32));
            best = 255 - (keyed.fold(i32::MIN, i32::max) & 255) as usize;
        }
        move_scores.swap(0, best);
        moves.swap(0, best);
        picker.next += 1;
        (moves[0], move_scores[0])
    }

    /// Scores the forcing moves, moves them to the front of the rest, and returns where they end.
    fn score_forcing(&mut self, picker: &MovePicker, ply: usize) -> usize {
        let (killers, mut end) = (self.history.killers[ply], picker.next);
        let (urgent, wins_by_check) = ((picker.winning | picker.threats).any(), self.wins_by_check());
        // Most moves are passed over on their destination alone.
        let notable = match self.position.rules().capture() {
            Capture::Replace | Capture::None if !wins_by_check => {
                let squares =
                    killers.into_iter().flatten().fold(picker.winning | picker.threats, |all, mv| all | mv.to.set());
                squares | self.position.board().of_side(!self.position.turn())
            }
            _ => SquareSet::ALL,
        };
        for index in picker.next..self.moves.len() {
            let mv = self.moves[index];
            if !notable.has(mv.to) && (mv.is_plain() || mv.move_type == MoveType::Drop) {
                continue;
            }
            self.move_scores[end] =
                if urgent && picker.winning.has(mv.to) && self.might_win(mv) || wins_by_check && self.may_check(mv) {
                    WINNING
                } else if !self.is_quiet(mv) {
                    CAPTURE
                        + (16 * self.evaluator.gain(&self.position, mv)).clamp(-400_000, 400_000)
                        + self.capture_history(mv) / 4
                        - self.position.mover(mv).map_or(0, |slot| self.evaluator.value(slot).clamp(-2000, 2000)) / 2
                } else if urgent && picker.threats.has(mv.to) {
                    BLOCKS_GOAL
                } else if killers[0] == Some(mv) {
                    KILLER + 1
                } else if killers[1] == Some(mv) {
                    KILLER
                } else {
                    continue;
                };
            self.moves.swap(end, index);
            end += 1;
        }
        end
    }

    /// Scores the wanted quiet moves and returns where they end. A move that gives check gets an odd score.
    fn score_quiets(&mut self, picker: &MovePicker, ply: usize) -> usize {
        let (side, near, mut end) = (self.position.turn(), self.contact_squares(), picker.next);
        let (continuations, profiles) = (self.continuation_rows(ply), self.evaluator.profiles(side));
        // The moves of one piece lie together, and share most of the work.
        let (mut origin, mut history_row, mut piece_square, mut sources, mut start) =
            (usize::MAX, HistoryIndex::default(), &[0; 257], SquareSet::EMPTY, 0);
        for index in picker.next..self.moves.len() {
            let mv = self.moves[index];
            if std::mem::replace(&mut origin, mv.origin()) != origin {
                let profile = self.position.mover(mv).map(|slot| &profiles[slot]);
                (history_row, piece_square) =
                    (self.history_row(mv), profile.map_or(&[0; 257], |profile| &profile.piece_square));
                sources =
                    profile.zip(self.enemy_royal).map_or(SquareSet::EMPTY, |(profile, royal)| profile.sources[royal]);
                start = piece_square[if mv.moves_a_piece() { mv.from.index() } else { Profile::HAND }].into();
            }
            let gives_check = sources.has(mv.to) && self.may_check(mv);
            if gives_check || !picker.wants_only_checks {
                let move_score = self.quiet_history(self.index_in_row(history_row, mv.to), continuations)
                    + (32 * (i32::from(piece_square[mv.to.index()]) - start)).clamp(-4000, 4000)
                    + CHECK_BONUS * i32::from(gives_check)
                    + PROXIMITY_BONUS * i32::from(origin >= Move::FIRST_ORIGIN_OFF_THE_BOARD && near.has(mv.to));
                (self.moves[end], self.move_scores[end]) = (mv, move_score & !1 | i32::from(gives_check));
                end += 1;
            }
        }
        end
    }

    #[inline(always)]
    pub(super) fn is_quiet(&self, mv: Move) -> bool {
        self.evaluator.is_quiet(&self.position, mv)
    }

    pub(super) fn might_win(&self, mv: Move) -> bool {
        let slot = mv.promotion().or(self.position.mover(mv));
        slot.is_some_and(|slot| self.position.rules().goals.iter().any(|goal| goal.counts(slot)))
    }

    #[inline(always)]
    pub(super) fn wins_by_check(&self) -> bool {
        self.evaluator.checks_left(&self.position) == Some(1)
    }

    /// Whether the piece that moves would attack the enemy royal.
    #[inline(always)]
    pub(super) fn may_check(&self, mv: Move) -> bool {
        let (position, side) = (&self.position, self.position.turn());
        let Some(slot) = mv.promotion().or(position.mover(mv)) else { return false };
        let Some(royal) = self.enemy_royal else { return false };
        self.evaluator.profiles(side)[slot].sources[royal].has(mv.to)
            && in_width!(position.shape(), N => {
                let blockers = position.board().blockers().resized::<N>() - Bits::of(mv.from);
                position.rules().roles(side)[slot].tables.targets(mv.to, blockers).capture.has(royal)
            })
    }

    /// Returns where a drop or a wall is likeliest to matter: beside an enemy or, in some styles, beside any piece.
    fn contact_squares(&self) -> SquareSet {
        let (position, board) = (&self.position, self.position.board());
        match self.evaluator.style {
            _ if !position.rules().properties.has_side_effects => SquareSet::EMPTY,
            Style::Other => board.pieces().grown(),
            _ => board.of_side(!position.turn()).grown(),
        }
    }
}

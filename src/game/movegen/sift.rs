//! The legal moves of games that are not [direct](crate::game::Rules::is_direct): candidates are listed, and each rule
//! takes out those that it forbids.

use crate::cpu::{apart, in_width};
use crate::game::{Capture, Move, Position, Scope, Special};
use crate::grid::{Bits, Square, lines};

/// Keeps, of the moves from `first` on, those that are wanted.
#[inline(always)]
fn keep(moves: &mut Vec<Move>, first: usize, mut is_wanted: impl FnMut(Move) -> bool) {
    let mut kept = first;
    for index in first..moves.len() {
        moves[kept] = moves[index];
        kept += usize::from(is_wanted(moves[index]));
    }
    moves.truncate(kept);
}

/// [`keep`], unless none is wanted.
fn prefer(moves: &mut Vec<Move>, first: usize, is_enough: impl Fn(Move) -> bool, is_wanted: impl Fn(Move) -> bool) {
    if moves[first..].iter().any(|&mv| is_enough(mv)) {
        keep(moves, first, is_wanted);
    }
}

impl Position {
    #[inline(never)]
    pub(super) fn sift(&self, scope: Scope, moves: &mut Vec<Move>) {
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
            keep(moves, first, |mv| self.victims(mv).any() || (wants_promotions && mv.promotion().is_some()));
        }
    }

    /// The moves that can begin a turn, but for a pass.
    pub(in crate::game) fn add_first_parts(&self, moves: &mut Vec<Move>) {
        let (first, rules, terms) = (moves.len(), &self.rules, &self.rules.terms);
        self.list_freely(Scope::All, moves);
        if terms.capture == Capture::Jump {
            self.add_jumps(moves);
        }
        if terms.royal.is_some() && rules.guarded.is_none() {
            self.add_castling_for_trial(moves);
            keep(moves, first, |mv| self.respects_royals(mv));
        } else if let Some(royal) = self.royal(!self.turn).filter(|_| !terms.checks) {
            in_width!(self.shape(), N => self.take_out_checks::<N>(royal, moves, first));
        }
        if rules.has_first_drops() {
            prefer(moves, first, |mv| self.comes_first(mv), |mv| mv.special == Special::Drop);
        }
        if terms.must_capture {
            let captures = |mv| self.victims(mv).any();
            prefer(moves, first, captures, captures);
        }
    }

    /// The squares where a piece would check are worked out once for all its moves, and the few that lanes leave in doubt are tried.
    fn take_out_checks<const N: usize>(&self, royal: Square, moves: &mut Vec<Move>, first: usize) {
        apart(
            #[inline(always)]
            || {
                let (theirs, blockers) = (self.safety::<N>(royal, !self.turn), self.board.blockers().resized::<N>());
                let sight = |blockers| lines::straight(royal, blockers) | lines::diagonal(royal, blockers);
                let seen = sight(blockers);
                let (mut origin, mut checking, mut doubtful) = (None, Bits::EMPTY, Bits::EMPTY);
                keep(
                    moves,
                    first,
                    #[inline(always)]
                    |mv| {
                        if !mv.is_plain() {
                            return !self.gives_check(mv);
                        }
                        if origin.replace(mv.from) != Some(mv.from) {
                            let (sources, left) = (self.role_at(mv.from).tables.sources(royal), Bits::of(mv.from));
                            let seen = if seen.has(mv.from) { sight(blockers - left) } else { seen };
                            let shut = if theirs.depends_on(mv.from) {
                                self.allowed_after(&theirs, left)
                            } else {
                                theirs.allowed
                            };
                            (checking, doubtful) = (sources.leaps | (sources.slides & seen) | !shut, sources.others);
                        }
                        if doubtful.has(mv.to) { !self.gives_check(mv) } else { !checking.has(mv.to) }
                    },
                );
            },
        );
    }
}

//! The legal moves of a position, handed over as sets of targets so that counting them is cheap.

mod filter;
mod perft;

use crate::cpu::{accelerated, apart};
use crate::game::check::safety::Safety;
use crate::game::rules::Role;
use crate::game::sink::{Count, MoveSink};
use crate::game::{Capture, Move, Position, Sandwich};
use crate::grid::{Bits, NARROW, Square, SquareSet, WIDE};
use crate::piece::Targets;

/// Which of the moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    Captures,
    CapturesAndPromotions,
}

/// Sends one kind's moves to the sink. A move that promotes is sent once for each choice.
#[inline(always)]
fn emit<const N: usize>(sink: &mut impl MoveSink, role: &Role, targets: Bits<N>, origin: impl Fn(Square) -> Square) {
    if N != NARROW && !role.promotes {
        return sink.several(targets, origin);
    }
    let zone = role.promotion_zone.resized();
    sink.several(targets - zone, &origin);
    for to in targets & zone {
        sink.promotions(Move::new(origin(to), to), role.promotions[to]);
    }
}

impl Position {
    /// The legal moves. There are none once a goal is met.
    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.goal_met().is_none() {
            self.list_moves(Scope::All, &mut moves);
        }
        moves
    }

    /// Appends the moves in `scope`, whether or not a goal is met.
    pub(crate) fn list_moves(&self, scope: Scope, moves: &mut Vec<Move>) {
        if self.rules.properties.needs_filtering {
            return self.filter_legal(scope, moves);
        }
        let first = moves.len();
        if self.rules.must_capture {
            self.generate_in_width(Scope::Captures, moves);
        }
        if moves.len() == first {
            self.generate_in_width(scope, moves);
        }
    }

    #[inline(always)]
    fn generate_in_width(&self, scope: Scope, sink: &mut impl MoveSink) {
        if self.shape().is_narrow() {
            self.generate_apart::<NARROW>(scope, sink)
        } else {
            self.generate_apart::<WIDE>(scope, sink)
        }
    }

    /// How many moves [`Position::list_moves`] would append.
    #[inline(never)]
    pub(crate) fn count_moves(&self, scope: Scope) -> usize {
        if self.rules.properties.needs_filtering {
            let mut moves = Vec::with_capacity(64);
            self.filter_legal(scope, &mut moves);
            return moves.len();
        }
        let count_unfiltered = |scope| {
            let mut count = Count::default();
            self.generate_in_width(scope, &mut count);
            count.total()
        };
        match if self.rules.must_capture { count_unfiltered(Scope::Captures) } else { 0 } {
            0 => count_unfiltered(scope),
            captures => captures,
        }
    }

    #[inline(never)]
    fn generate_apart<const N: usize>(&self, scope: Scope, sink: &mut impl MoveSink) {
        accelerated(
            #[inline(always)]
            || self.generate_unfiltered::<N>(scope, sink),
        );
    }

    /// Generates the moves in `scope`. It ignores compulsory capture, and keeps the royal safe only if lanes can do that.
    #[inline(always)]
    fn generate_unfiltered<const N: usize>(&self, scope: Scope, sink: &mut impl MoveSink) {
        let (ours, blockers) = (self.board.of_side(self.turn).resized::<N>(), self.board.blockers().resized());
        let royal = self.lane_checked_royal::<N>(self.turn);
        let safety = match royal {
            Some(royal) => self.safety(royal, self.turn),
            None => Safety::NO_ROYAL,
        };
        let surrounding = scope != Scope::All && self.rules.capture() == Capture::Surround;
        let capturers = self.en_passant_capturers();
        let commoners = ours - royal.map_or(Bits::EMPTY, Bits::of);
        let is_any_in_origins = (self.rules.promotion_origins[self.turn.index()].resized() & ours).any();
        let promoting = if is_any_in_origins { self.in_promotion_origins::<N>() } else { Bits::EMPTY };
        let special = commoners & (safety.pinned | capturers | promoting | Bits::ALL.when(surrounding));

        for (role, &of_kind) in self.rules.roles(self.turn).iter().zip(self.board.by_type()) {
            let pieces = of_kind.resized() & (commoners - special);
            if pieces.is_empty() {
                continue;
            }
            let open = self.open_squares(scope, role).within(safety.allowed);
            let shifts = role.tables.shifts_for(pieces);
            if shifts.is_empty() {
                for from in pieces {
                    emit(sink, role, role.tables.targets_inlined(from, blockers).landings(open), |_| from);
                }
            }
            for shift in shifts {
                emit(sink, role, shift.targets(pieces, blockers).landings(open), |to| shift.origin::<N>(to));
            }
        }
        for from in special {
            let role = self.role_at(from);
            let mut open = self.open_squares(scope, role);
            if surrounding {
                let enemies = self.board.of_side(!self.turn).resized();
                open.quiet |= Sandwich::usual_closing_squares(ours - Bits::of(from), enemies) - blockers;
            }
            if let Some(target) = self.state.en_passant.filter(|_| capturers.has(from)) {
                open.quiet -= Bits::of(target.crossed);
                self.emit_en_passant(sink, &safety, from);
            }
            let allowed = self.allowed_after(&safety, Bits::of(from));
            let targets = role.tables.targets(from, blockers).landings(open) & allowed;
            if promoting.has(from) {
                targets.into_iter().map(|to| Move::new(from, to)).for_each(|mv| sink.promotions(mv, role.choices(mv)));
            } else {
                emit(sink, role, targets, |_| from);
            }
        }
        if let Some(royal) = royal {
            self.emit_royal::<N>(sink, scope, royal, &safety);
        }
        if scope == Scope::All && self.may_yet_castle() {
            self.emit_castling::<N>(sink, safety.in_check);
        }
        if scope == Scope::All && self.rules.has_drops() {
            let allowed = safety.allowed;
            apart(
                #[inline(always)]
                || self.emit_drops(sink, allowed),
            );
        }
    }

    #[inline(always)]
    fn in_promotion_origins<const N: usize>(&self) -> Bits<N> {
        let kinds = self.rules.roles(self.turn).iter().zip(self.board.by_type());
        kinds.fold(Bits::EMPTY, |all, (role, &pieces)| all | (role.promotion_origins & pieces).resized())
    }

    #[inline(always)]
    pub(in crate::game) fn role_at(&self, square: Square) -> &Role {
        &self.rules.roles(self.turn)[self.board.slot_at(square)]
    }

    #[inline(always)]
    pub(super) fn open_squares<const N: usize>(&self, scope: Scope, role: &Role) -> Targets<N> {
        let wanted = match scope {
            Scope::All => SquareSet::ALL,
            Scope::Captures => SquareSet::EMPTY,
            Scope::CapturesAndPromotions => role.promotion_zone,
        };
        let enemies = self.board.of_side(!self.turn).when(self.rules.capture() == Capture::Replace);
        Targets { quiet: wanted - self.board.blockers(), capture: enemies }.resized()
    }
}

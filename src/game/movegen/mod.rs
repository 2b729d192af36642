//! The legal moves of a position, handed over as sets of targets so that counting them is cheap.

pub(super) mod perft;
pub(super) mod safety;

use crate::cpu::accelerated;
use crate::game::rules::Role;
use crate::game::rules::surround;
use crate::game::{Capture, KindSet, Move, Position, Special};
use crate::grid::{Square, SquareSet, lines};
use crate::piece::Targets;
use safety::Safety;

/// Which of the moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    Captures,
    CapturesAndPromotions,
}

/// Takes the moves as they are found.
trait Sink {
    /// One move to each of `targets`, from the square that `origin` gives for it.
    fn several(&mut self, targets: SquareSet, origin: impl Fn(Square) -> Square);
    fn one(&mut self, mv: Move);
    /// `mv` once for each kind that it may promote to.
    fn promotions(&mut self, mv: Move, kinds: KindSet);
    fn count(&self) -> usize;
}

impl Sink for usize {
    #[inline(always)]
    fn several(&mut self, targets: SquareSet, _: impl Fn(Square) -> Square) {
        *self += targets.len();
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        *self += 1;
    }

    #[inline(always)]
    fn promotions(&mut self, _: Move, kinds: KindSet) {
        *self += kinds.len();
    }

    fn count(&self) -> usize {
        *self
    }
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn several(&mut self, targets: SquareSet, origin: impl Fn(Square) -> Square) {
        for to in targets {
            self.push(Move::new(origin(to), to));
        }
    }

    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }

    #[inline(always)]
    fn promotions(&mut self, mv: Move, kinds: KindSet) {
        self.extend(kinds.slots().map(|slot| mv.promoting(slot)));
    }

    fn count(&self) -> usize {
        self.len()
    }
}

/// Hands over one kind's moves, with one for each choice where they promote.
#[inline(always)]
fn emit(sink: &mut impl Sink, role: &Role, targets: SquareSet, origin: impl Fn(Square) -> Square) {
    sink.several(targets - role.promotion_zone, &origin);
    for to in targets & role.promotion_zone {
        sink.promotions(Move::new(origin(to), to), role.promotions[to.index()]);
    }
}

/// Of the squares that a piece arrives on, those that are `open` to it.
#[inline(always)]
fn landings(targets: Targets, open: Targets) -> SquareSet {
    (targets.quiet & open.quiet) | (targets.capture & open.capture)
}

impl Position {
    /// The legal moves; none once a goal is met.
    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.goal_met().is_none() {
            self.list_moves(Scope::All, &mut moves);
        }
        moves
    }

    /// Appends the moves in `scope`, whether or not a goal is met.
    pub(crate) fn list_moves(&self, scope: Scope, moves: &mut Vec<Move>) {
        accelerated(
            #[inline(always)]
            || self.generate(scope, moves),
        );
    }

    /// How many moves [`Position::list_moves`] would append.
    #[inline(always)]
    pub(crate) fn count_moves(&self, scope: Scope) -> usize {
        let mut count = 0;
        self.generate(scope, &mut count);
        count
    }

    #[inline(always)]
    fn generate(&self, scope: Scope, sink: &mut impl Sink) {
        if self.rules.terms.must_capture {
            let before = sink.count();
            self.generate_captures(sink);
            if sink.count() > before {
                return;
            }
        }
        self.generate_freely(scope, sink);
    }

    #[inline(never)]
    fn generate_captures(&self, sink: &mut impl Sink) {
        accelerated(
            #[inline(always)]
            || self.generate_freely(Scope::Captures, sink),
        );
    }

    /// The moves in `scope` as if no capture were compulsory.
    #[inline(always)]
    fn generate_freely(&self, scope: Scope, sink: &mut impl Sink) {
        let (ours, occupied) = (self.board.of_side(self.turn), self.board.occupied());
        let royal = self.royal(self.turn);
        let safety = match royal {
            Some(royal) => self.safety(royal),
            None => Safety::NO_ROYAL,
        };
        let surrounding = scope != Scope::All && self.rules.terms.capture == Capture::Surround;
        let passers = self.passers();
        let commoners = ours - royal.map_or(SquareSet::EMPTY, Square::set);
        let special = commoners & (safety.guards | passers | SquareSet::ALL.when(surrounding));

        for (role, &of_kind) in self.rules.roles(self.turn).iter().zip(self.board.by_type()) {
            let pieces = of_kind & (commoners - special);
            if pieces.is_empty() {
                continue;
            }
            let open = self.open_squares(scope, role).within(safety.allowed);
            if role.tables.shifts().is_empty() {
                for from in pieces {
                    emit(sink, role, landings(role.tables.targets(from, occupied), open), |_| from);
                }
            }
            for shift in role.tables.shifts() {
                let origin = |to: Square| Square::from_index(to.index().wrapping_add_signed(-shift.places as isize));
                emit(sink, role, landings(shift.targets(pieces, occupied), open), origin);
            }
        }
        for from in special {
            let role = self.role_at(from);
            let mut open = self.open_squares(scope, role);
            if surrounding {
                open.quiet |= surround::closing_squares(ours - from.set(), occupied - ours);
            }
            if let Some(passage) = self.state.passage.filter(|_| passers.has(from)) {
                open.quiet -= passage.crossed.set();
                self.emit_en_passant(sink, &safety, from);
            }
            let allowed = self.allowed_after(&safety, from.set());
            emit(sink, role, landings(role.tables.targets(from, occupied), open) & allowed, |_| from);
        }
        if let Some(royal) = royal {
            self.emit_royal(sink, scope, royal, safety.in_check);
        }
    }

    #[inline(always)]
    fn role_at(&self, square: Square) -> &Role {
        &self.rules.roles(self.turn)[self.board.slot_at(square)]
    }

    #[inline(always)]
    fn open_squares(&self, scope: Scope, role: &Role) -> Targets {
        let wanted = match scope {
            Scope::All => SquareSet::ALL,
            Scope::Captures => SquareSet::EMPTY,
            Scope::CapturesAndPromotions => role.promotion_zone,
        };
        let enemies = self.board.of_side(!self.turn).when(self.rules.terms.capture == Capture::Replace);
        Targets { quiet: wanted - self.board.occupied(), capture: enemies }
    }

    /// The pieces that arrive on the square just crossed by a move that may capture.
    #[inline(always)]
    pub(crate) fn passers(&self) -> SquareSet {
        let Some(passage) = self.state.passage else { return SquareSet::EMPTY };
        let mut passers = SquareSet::EMPTY;
        for slot in self.rules.passers.slots() {
            let tables = &self.rules.roles(self.turn)[slot].tables;
            for from in tables.sources(passage.crossed).any() & self.board.of_type(slot, self.turn) {
                passers |= from.set().when(tables.targets(from, self.board.occupied()).capture.has(passage.crossed));
            }
        }
        passers
    }

    #[inline(always)]
    fn emit_en_passant(&self, sink: &mut impl Sink, safety: &Safety, from: Square) {
        let Some(passage) = self.state.passage else { return };
        // Two squares are emptied at once, which can uncover a check that no pin foresees.
        if self.allowed_after(safety, from.set() | passage.piece.set()).has(passage.crossed) {
            let (role, mv) = (self.role_at(from), Move::new(from, passage.crossed).with(Special::EnPassant));
            if role.promotion_zone.has(mv.to) {
                sink.promotions(mv, role.promotions[mv.to.index()])
            } else {
                sink.one(mv)
            }
        }
    }

    /// Whether a capture en passant is legal.
    pub(crate) fn can_take_en_passant(&self) -> bool {
        let mut count = 0;
        for from in self.passers() {
            let safety = self.royal(self.turn).map_or(Safety::NO_ROYAL, |royal| self.safety(royal));
            self.emit_en_passant(&mut count, &safety, from);
        }
        count > 0
    }

    #[inline(always)]
    fn emit_royal(&self, sink: &mut impl Sink, scope: Scope, royal: Square, in_check: bool) {
        let (role, them) = (self.role_at(royal), !self.turn);
        let others = self.board.occupied() - royal.set();
        let mut targets = landings(role.tables.targets(royal, others), self.open_squares(scope, role));
        for to in targets {
            targets -= to.set().when(self.attackers(to, them, others).any());
        }
        sink.several(targets, |_| royal);

        let corners = self.state.castling & self.board.of_side(self.turn);
        for corner in corners.when(scope == Scope::All && !in_check) {
            if (lines::between(royal, corner) & others).any() {
                continue;
            }
            let to = Square::at(if corner > royal { 6 } else { 2 }, royal.y());
            let crossed = royal.halfway_to(to);
            let afterwards = (others - corner.set()) | crossed.set();
            if self.attackers(crossed, them, others).is_empty() && self.attackers(to, them, afterwards).is_empty() {
                sink.one(Move::new(royal, to).with(Special::Castle));
            }
        }
    }

    /// The squares on which the side not to move could capture, or with `surround` the pieces that it could take.
    pub(crate) fn threatened(&self) -> SquareSet {
        let them = !self.turn;
        match self.rules.terms.capture {
            Capture::None => SquareSet::EMPTY,
            Capture::Replace => {
                Square::all()
                    .filter(|&square| self.attackers(square, them, self.board.occupied()).any())
                    .collect::<SquareSet>()
                    - self.board.of_side(them)
            }
            Capture::Surround => {
                let (mut passed, mut captures) = (self.clone(), Vec::new());
                passed.null_move();
                passed.list_moves(Scope::Captures, &mut captures);
                captures.into_iter().flat_map(|mv| passed.victims(mv)).collect()
            }
        }
    }
}

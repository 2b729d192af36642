//! A piece that has just gone two ranks forward can be captured on the square that it crossed.

use std::fmt;

use crate::cpu::in_width;
use crate::game::check::safety::Safety;
use crate::game::sink::{Count, MoveSink};
use crate::game::{Kinds, Move, MoveType, Position, Rules, Scope};
use crate::grid::{Bits, Region, Shape, Side, Square, WIDE};
use crate::text::with_article;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct EnPassant<Kind = usize> {
    /// The kinds that capture en passant and can be captured so.
    pub(crate) kinds: Kinds<Kind>,
    /// The squares on which the capture can happen, as seen by the side that crosses them.
    pub(crate) on: Region,
}

/// A square just crossed, and the piece that crossed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EnPassantTarget {
    pub(crate) crossed: Square,
    pub(crate) piece: Square,
}

impl EnPassantTarget {
    /// Reads the en passant field of a FEN in which `turn` is to move. It names the crossed square, and may add the
    /// piece's square, as in `d3e4` after a diagonal double step.
    pub(crate) fn read(field: &str, shape: Shape, turn: Side) -> Option<EnPassantTarget> {
        let (crossed, piece) = shape.split_square(field)?;
        let beyond = shape.offset(crossed, 0, -turn.forward()).unwrap_or(crossed);
        let piece = if piece.is_empty() { beyond } else { shape.read_square(piece).ok()? };
        // Some programs sort the two squares, so the piece is taken to be on the one further along its move.
        let is_reversed = (piece.y() - crossed.y()) * turn.forward() > 0;
        let (crossed, piece) = if is_reversed { (piece, crossed) } else { (crossed, piece) };
        Some(EnPassantTarget { crossed, piece })
    }
}

impl fmt::Display for EnPassantTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let EnPassantTarget { crossed, piece } = self;
        if crossed.x() == piece.x() { write!(f, "{crossed}") } else { write!(f, "{crossed}{piece}") }
    }
}

impl Rules {
    pub(super) fn en_passant_in_words(&self) -> Option<String> {
        let kinds = (!self.en_passant_kinds.is_empty()).then(|| with_article(&self.names(self.en_passant_kinds)))?;
        let zone = self.en_passant_zone;
        let place = if zone.is_everywhere() {
            String::new()
        } else {
            format!(", if that is on {}", self.zone_name(zone, None))
        };
        Some(format!(
            "{kinds} that has just gone two ranks forward can be captured by {kinds} on the square it crossed{place}."
        ))
    }
}

impl Position {
    /// The en passant target that `mv` creates. It is called after the piece has arrived and before the turn changes.
    /// `is_quiet` says that the move is not a capture, a promotion or castling.
    #[inline(always)]
    pub(crate) fn en_passant_after(&self, mv: Move, slot: usize, is_quiet: bool) -> Option<EnPassantTarget> {
        let is_double_step =
            self.rules.en_passant_kinds.has(slot) & (mv.to.y() - mv.from.y() == 2 * self.turn.forward());
        if !is_double_step || !is_quiet {
            return None;
        }
        let crossed = mv.from.halfway_to(mv.to);
        // Only a straight or diagonal double step has a square halfway.
        let open = matches!(mv.to.x() - mv.from.x(), -2 | 0 | 2)
            && !self.board.blockers().has(crossed)
            && self.rules.en_passant_zone.of(self.turn).has(crossed);
        open.then_some(EnPassantTarget { crossed, piece: mv.to })
    }

    /// Keeps the target of an earlier move of this turn, unless `mv` has made a new one or disturbed that.
    pub(in crate::game) fn keep_en_passant(&mut self, earlier: Option<EnPassantTarget>, mv: Move) {
        let stands = |target: &EnPassantTarget| {
            mv.from != target.piece
                && self.board.pieces().has(target.piece)
                && !self.board.blockers().has(target.crossed)
        };
        self.state.en_passant = self.state.en_passant.or(earlier.filter(stands));
    }

    /// The capture en passant between these squares, whether or not it leaves the royal safe.
    pub(crate) fn en_passant_between(&self, from: Square, to: Square) -> Option<Move> {
        let arrives = self.en_passant_capturers::<WIDE>().has(from) && self.state.en_passant?.crossed == to;
        arrives.then_some(Move::new(from, to).with(MoveType::EnPassant))
    }

    /// The pieces of the side to move that attack the en passant target and may capture so.
    #[inline(always)]
    pub(crate) fn en_passant_capturers<const N: usize>(&self) -> Bits<N> {
        let Some(EnPassantTarget { crossed, .. }) = self.state.en_passant else { return Bits::EMPTY };
        // In the middle of a turn, the target is the mover's own.
        if self.is_mid_turn() {
            return Bits::EMPTY;
        }
        let (mut capturers, blockers) = (Bits::EMPTY, self.board.blockers().resized::<N>());
        for slot in self.rules.en_passant_kinds.slots() {
            let tables = &self.rules.roles(self.turn)[slot].tables;
            for from in tables.sources::<N>(crossed).any() & self.board.of_type(slot, self.turn).resized() {
                capturers |= Bits::of(from).when(tables.targets(from, blockers).capture.has(crossed));
            }
        }
        capturers
    }

    #[inline(always)]
    pub(in crate::game) fn emit_en_passant<const N: usize>(
        &self,
        sink: &mut impl MoveSink,
        safety: &Safety<N>,
        from: Square,
    ) {
        let Some(target) = self.state.en_passant else { return };
        // Two squares are emptied at once, which can uncover a check although neither piece is pinned.
        if self.allowed_after(safety, Bits::of(from) | Bits::of(target.piece)).has(target.crossed) {
            let (role, mv) = (self.role_at(from), Move::new(from, target.crossed).with(MoveType::EnPassant));
            if role.choices(mv).is_empty() { sink.one(mv) } else { sink.promotions(mv, role.choices(mv)) }
        }
    }

    /// The en passant target, but only if a capture there is legal or the turn that created it is not over.
    #[inline(always)]
    pub(crate) fn legal_en_passant(&self) -> Option<EnPassantTarget> {
        self.state.en_passant.filter(|_| in_width!(self.shape(), N => self.can_take_en_passant::<N>()))
    }

    fn can_take_en_passant<const N: usize>(&self) -> bool {
        if self.rules.properties.needs_filtering {
            let mut moves = Vec::new();
            if !self.is_mid_turn() && self.en_passant_capturers::<N>().any() {
                self.list_moves(Scope::All, &mut moves);
            }
            return self.is_mid_turn() || moves.iter().any(|mv| mv.move_type == MoveType::EnPassant);
        }
        let mut count = Count::default();
        for from in self.en_passant_capturers::<N>() {
            let safety = self.royal(self.turn).map_or(Safety::<N>::NO_ROYAL, |royal| self.safety(royal, self.turn));
            self.emit_en_passant(&mut count, &safety, from);
        }
        count.total() > 0
    }

    /// The target that a FEN means, if the last move could have created it. A FEN that gives just the crossed square
    /// may mean a diagonal double step, which is accepted if no straight one fits and exactly one diagonal does.
    pub(crate) fn possible_en_passant(&self, named: EnPassantTarget) -> Option<EnPassantTarget> {
        let aside = [-1, 1].into_iter().filter(|_| named.piece.x() == named.crossed.x());
        let others =
            aside.filter_map(|dx| Some(EnPassantTarget { piece: self.shape().offset(named.piece, dx, 0)?, ..named }));
        match *others.filter(|&other| self.was_possible(other)).collect::<Vec<_>>() {
            _ if self.was_possible(named) => Some(named),
            [only] => Some(only),
            _ => None,
        }
    }

    /// Whether the last move could have been a double step across this target.
    fn was_possible(&self, EnPassantTarget { crossed, piece }: EnPassantTarget) -> bool {
        let mover = if self.is_mid_turn() { self.turn } else { !self.turn };
        // A wall may have been placed after the step, so walls are ignored except on the crossed square.
        let occupied = self.board.blockers() - (self.board.walls() - crossed.set()).when(self.rules.wall().is_some());
        let (dx, dy) = (piece.x() - crossed.x(), piece.y() - crossed.y());
        let is_forward = dx.abs() <= 1 && dy == mover.forward();
        let Some(origin) = self.shape().offset(crossed, -dx, -dy).filter(|_| is_forward) else { return false };
        let arrives = |slot: usize| {
            self.board.of_type(slot, mover).has(piece)
                && self.rules.roles(mover)[slot].tables.targets(origin, occupied - piece.set()).quiet.has(piece)
        };
        self.rules.en_passant_zone.of(mover).has(crossed)
            && !occupied.has(crossed)
            && (!occupied.has(origin) || self.rules.has_series() || self.rules.has_gates())
            && self.rules.en_passant_kinds.slots().any(arrives)
    }
}

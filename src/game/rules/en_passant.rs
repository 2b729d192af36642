//! A piece that has just gone two ranks forward can be captured on the square that it crossed.

use std::fmt;
use std::hash::Hash;

use crate::cpu::in_width;
use crate::game::movegen::Sink;
use crate::game::movegen::safety::Safety;
use crate::game::rule_set::Mapping;
use crate::game::{Kinds, Move, MoveType, Position, Rules, Scope};
use crate::grid::{Bits, Region, Shape, Side, Square, WIDE};
use crate::text::with_article;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EnPassant<Kind = usize> {
    /// Those that give and take it.
    pub(crate) kinds: Kinds<Kind>,
    /// The squares that open, for the side that crosses them.
    pub(crate) on: Region,
}

impl<Kind> Default for EnPassant<Kind> {
    fn default() -> Self {
        EnPassant { kinds: Kinds::default(), on: Region::Anywhere }
    }
}

impl<Kind: Eq + Hash> EnPassant<Kind> {
    pub(crate) fn map<New: Clone + Eq + Hash>(&self, mapping: &mut Mapping<'_, Kind, New>) -> EnPassant<New> {
        EnPassant { kinds: mapping.kinds(&self.kinds), on: mapping.region(self.on) }
    }
}

/// A square just crossed, and the piece that crossed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub(crate) crossed: Square,
    pub(crate) piece: Square,
}

impl Passage {
    /// Its field of a FEN in which `turn` is to move.
    pub(crate) fn read(field: &str, shape: Shape, turn: Side) -> Option<Passage> {
        let (crossed, piece) = shape.split_square(field)?;
        let beyond = shape.offset(crossed, 0, -turn.forward()).unwrap_or(crossed);
        let piece = if piece.is_empty() { beyond } else { shape.read_square(piece).ok()? };
        // Some programs write the two in board order; the piece is the one further on.
        let is_reversed = (piece.y() - crossed.y()) * turn.forward() > 0;
        Some(if is_reversed { Passage { crossed: piece, piece: crossed } } else { Passage { crossed, piece } })
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Passage { crossed, piece } = self;
        if crossed.x() == piece.x() { write!(f, "{crossed}") } else { write!(f, "{crossed}{piece}") }
    }
}

impl Rules {
    pub(super) fn en_passant_in_words(&self) -> Option<String> {
        let kinds = (!self.passers.is_empty()).then(|| with_article(&self.names(self.passers)))?;
        let place = if self.crossings.is_everywhere() {
            String::new()
        } else {
            format!(", if that is on {}", self.crossings.in_words())
        };
        Some(format!(
            "{kinds} that has just gone two ranks forward can be captured by {kinds} on the square it crossed{place}."
        ))
    }
}

impl Position {
    /// What `mv` opens, once its piece has arrived and before the turn changes.
    #[inline(always)]
    pub(crate) fn passage_after(&self, mv: Move, slot: usize, is_only_a_step: bool) -> Option<Passage> {
        let is_long = self.rules.passers.has(slot) & (mv.to.y() - mv.from.y() == 2 * self.turn.forward());
        if !is_long || !is_only_a_step {
            return None;
        }
        let crossed = mv.from.halfway_to(mv.to);
        let open = matches!(mv.to.x() - mv.from.x(), -2 | 0 | 2)
            && !self.board.blockers().has(crossed)
            && self.rules.crossings.of(self.turn).has(crossed);
        open.then_some(Passage { crossed, piece: mv.to })
    }

    /// The capture en passant between these squares, whatever it exposes.
    pub(crate) fn en_passant_between(&self, from: Square, to: Square) -> Option<Move> {
        let arrives = self.passers::<WIDE>().has(from) && self.state.passage?.crossed == to;
        arrives.then_some(Move::new(from, to).with(MoveType::EnPassant))
    }

    /// The pieces that arrive on the square just crossed by a move that may capture.
    #[inline(always)]
    pub(crate) fn passers<const N: usize>(&self) -> Bits<N> {
        let Some(Passage { crossed, .. }) = self.state.passage else { return Bits::EMPTY };
        let (mut passers, blockers) = (Bits::EMPTY, self.board.blockers().resized::<N>());
        for slot in self.rules.passers.slots() {
            let tables = &self.rules.roles(self.turn)[slot].tables;
            for from in tables.sources::<N>(crossed).any() & self.board.of_type(slot, self.turn).resized() {
                passers |= Bits::of(from).when(tables.targets(from, blockers).capture.has(crossed));
            }
        }
        passers
    }

    #[inline(always)]
    pub(in crate::game) fn emit_en_passant<const N: usize>(
        &self,
        sink: &mut impl Sink,
        safety: &Safety<N>,
        from: Square,
    ) {
        let Some(passage) = self.state.passage else { return };
        // Two squares are emptied at once, which can uncover a check that no pin foresees.
        if self.allowed_after(safety, Bits::of(from) | Bits::of(passage.piece)).has(passage.crossed) {
            let (role, mv) = (self.role_at(from), Move::new(from, passage.crossed).with(MoveType::EnPassant));
            if role.choices(mv).is_empty() { sink.one(mv) } else { sink.promotions(mv, role.choices(mv)) }
        }
    }

    /// The passage, if a capture en passant is legal, or the turn that opened it is not over.
    #[inline(always)]
    pub(crate) fn open_passage(&self) -> Option<Passage> {
        self.state.passage.filter(|_| in_width!(self.shape(), N => self.can_take_en_passant::<N>()))
    }

    fn can_take_en_passant<const N: usize>(&self) -> bool {
        if self.rules.properties.needs_filtering {
            let mut moves = Vec::new();
            if !self.is_mid_turn() && self.passers::<N>().any() {
                self.list_moves(Scope::All, &mut moves);
            }
            return self.is_mid_turn() || moves.iter().any(|mv| mv.move_type == MoveType::EnPassant);
        }
        let mut count = 0;
        for from in self.passers::<N>() {
            let safety = self.royal(self.turn).map_or(Safety::<N>::NO_ROYAL, |royal| self.safety(royal, self.turn));
            self.emit_en_passant(&mut count, &safety, from);
        }
        count > 0
    }

    /// A FEN may name only the square crossed, though the piece went on diagonally.
    pub(crate) fn possible_passage(&self, named: Passage) -> Option<Passage> {
        let aside = [-1, 1].into_iter().filter(|_| named.piece.x() == named.crossed.x());
        let others = aside.filter_map(|dx| Some(Passage { piece: self.shape().offset(named.piece, dx, 0)?, ..named }));
        match *others.filter(|&other| self.was_possible(other)).collect::<Vec<_>>() {
            _ if self.was_possible(named) => Some(named),
            [only] => Some(only),
            _ => None,
        }
    }

    /// Whether the last move can have been made by a listed kind, across that square.
    fn was_possible(&self, Passage { crossed, piece }: Passage) -> bool {
        let mover = if self.is_mid_turn() { self.turn } else { !self.turn };
        // A wall may have gone up since.
        let occupied =
            self.board.blockers() - (self.board.walls() - crossed.set()).when(self.rules.rule_set.wall.is_some());
        let (dx, dy) = (piece.x() - crossed.x(), piece.y() - crossed.y());
        let Some(origin) = self.shape().offset(crossed, -dx, -dy).filter(|_| dx.abs() <= 1 && dy == mover.forward())
        else {
            return false;
        };
        let arrives = |slot: usize| {
            self.board.of_type(slot, mover).has(piece)
                && self.rules.roles(mover)[slot].tables.targets(origin, occupied - piece.set()).quiet.has(piece)
        };
        self.rules.crossings.of(mover).has(crossed)
            && !occupied.has(crossed)
            && !occupied.has(origin)
            && self.rules.passers.slots().any(arrives)
    }
}

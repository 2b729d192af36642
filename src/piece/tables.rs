//! The one move rule: a kind's movements as lookups, for one side of one board.

use super::lookups::Lookups;
use super::{Lane, Movement, Shift, Sources, Targets};
use crate::cpu::apart_if_wide;
use crate::grid::{Bits, NARROW, Shape, Side, Square, SquareSet, WIDE};

/// A kind's move tables. They answer in wide sets on any board, and in narrow ones on a board of up to 8x8.
pub(crate) struct Tables {
    /// These are empty if the board needs the wide lookups.
    narrow: Lookups<NARROW, 64>,
    wide: Option<Box<Lookups<WIDE, 256>>>,
    shifts: Vec<Shift>,
    mean_detours: usize,
}

/// Evaluates `$answer` with whichever `$lookups` are filled. For a narrow `$width`, that is known when compiling.
macro_rules! with_lookups {
    ($tables:expr, $width:expr, |$lookups:ident| $answer:expr) => {
        match &$tables.wide {
            Some($lookups) if $width != NARROW => $answer,
            _ => {
                let $lookups = &$tables.narrow;
                $answer
            }
        }
    };
}

/// This stays out of line, so that a narrow board does not pay for its large stack frame.
#[inline(never)]
fn wide_lookups(movements: &[Movement], shape: Shape, side: Side) -> Box<Lookups<WIDE, 256>> {
    Box::new(Lookups::new(movements, shape, side))
}

impl Tables {
    pub(super) fn new(movements: &[Movement], shape: Shape, side: Side) -> Tables {
        let mut tables = Tables {
            narrow: Lookups::new(if shape.is_narrow() { movements } else { &[] }, shape, side),
            wide: (!shape.is_narrow()).then(|| wide_lookups(movements, shape, side)),
            shifts: Vec::new(),
            mean_detours: 0,
        };
        (tables.shifts, tables.mean_detours) = with_lookups!(tables, WIDE, |lookups| {
            (lookups.as_shifts(shape).unwrap_or_default(), lookups.detour_count() / shape.area())
        });
        tables
    }

    /// Where a piece on `from` arrives, given the squares that block.
    #[inline(always)]
    pub(crate) fn targets<const N: usize>(&self, from: Square, blockers: Bits<N>) -> Targets<N> {
        match &self.wide {
            Some(lookups) if N != NARROW && lookups.only_leaps() => lookups.leaps(from).resized(),
            _ => apart_if_wide::<N, _>(
                #[inline(always)]
                || self.targets_inlined(from, blockers),
            ),
        }
    }

    /// [`Tables::targets`] for the hottest loops, where a call would move the wide sets out of their registers.
    #[inline(always)]
    pub(crate) fn targets_inlined<const N: usize>(&self, from: Square, blockers: Bits<N>) -> Targets<N> {
        with_lookups!(self, N, |lookups| lookups.targets(from, blockers.resized()).resized())
    }

    /// Every stop from `from` that some arrangement of pieces allows.
    pub(crate) fn stops(&self, from: Square) -> Targets {
        with_lookups!(self, WIDE, |lookups| lookups.stops(from).resized())
    }

    /// The stops from `from` that nothing can block.
    #[inline(always)]
    pub(crate) fn leaps(&self, from: Square) -> Targets {
        with_lookups!(self, WIDE, |lookups| lookups.leaps(from).resized())
    }

    /// Every square whose occupancy can affect a move from `from` to `to`.
    pub(crate) fn lane_squares(&self, from: Square, to: Square) -> SquareSet {
        with_lookups!(self, WIDE, |lookups| lookups.lane_squares(from, to).resized())
    }

    /// The pieces that a capturing hop from `from` to `to` passes, given the squares that block.
    /// With `screens`, a capturing screen move counts as a hop.
    pub(crate) fn hurdles(&self, from: Square, to: Square, blockers: SquareSet, screens: bool) -> SquareSet {
        with_lookups!(self, WIDE, |lookups| lookups.hurdles(from, to, blockers.resized(), screens).resized())
    }

    /// How many lanes [`Tables::targets`] goes through for a piece, on average.
    pub(crate) fn mean_detours(&self) -> usize {
        self.mean_detours
    }

    /// The shifts, or none if moving `pieces` one by one is quicker. A wide shift costs as much as two leapers.
    #[inline(always)]
    pub(crate) fn shifts_for<const N: usize>(&self, pieces: Bits<N>) -> &[Shift] {
        match &self.wide {
            Some(lookups) if N != NARROW && lookups.only_leaps() && pieces.len() <= 2 * self.shifts.len() => &[],
            _ => &self.shifts,
        }
    }

    /// The shifts that move all pieces of the kind at once, or none if its moves are not that simple.
    #[inline(always)]
    pub(crate) fn shifts(&self) -> &[Shift] {
        &self.shifts
    }

    /// The squares from which the kind might capture on `to` or beside it. A narrow board answers with all squares.
    #[inline(always)]
    pub(crate) fn sources_around(&self, to: Square) -> SquareSet {
        self.wide.as_ref().map_or(SquareSet::ALL, |lookups| lookups.sources_around(to))
    }

    #[inline(always)]
    pub(crate) fn sources<const N: usize>(&self, to: Square) -> Sources<N> {
        with_lookups!(self, N, |lookups| lookups.sources(to).resized())
    }

    /// Visits the lanes of the captures that [`Sources::others`] stands for.
    #[inline(always)]
    pub(crate) fn lanes<const N: usize>(&self, from: Square, to: Square, mut visit: impl FnMut(Lane<N>)) {
        with_lookups!(self, N, |lookups| lookups.lanes(
            from,
            to,
            #[inline(always)]
            |lane| visit(lane.resized())
        ))
    }
}

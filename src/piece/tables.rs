//! The one move rule: a kind's movements compiled, for one side, into lookups.
//!
//! A stop is filed by its properties. With nothing to block it, it is a *leap*. If the squares that
//! decide it are just those on the straight line to it, the shared line lookup finds it. Any other
//! stop is a *detour*, which carries its own lane.

use std::ops::{BitOr, Range};

use super::{Lane, Movement, Path};
use crate::grid::{Side, Square, SquareSet, lines};

/// Where a piece may arrive without capturing, and where capturing. What stands there is not considered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Targets {
    pub(crate) quiet: SquareSet,
    pub(crate) capture: SquareSet,
}

impl Targets {
    pub(crate) fn either(self) -> SquareSet {
        self.quiet | self.capture
    }

    #[inline(always)]
    pub(crate) fn within(self, squares: SquareSet) -> Targets {
        Targets { quiet: self.quiet & squares, capture: self.capture & squares }
    }
}

impl BitOr for Targets {
    type Output = Targets;

    #[inline(always)]
    fn bitor(self, other: Targets) -> Targets {
        Targets { quiet: self.quiet | other.quiet, capture: self.capture | other.capture }
    }
}

/// The stops of a piece on one square.
#[derive(Clone, Copy, Default)]
struct Origin {
    leaps: Targets,
    slides: Targets,
    screens: Targets,
    hops: Targets,
}

#[derive(Clone, Copy)]
struct Detour {
    target: Targets,
    lane: Lane,
}

/// The squares from which a kind could capture on one square.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sources {
    /// Whatever stands between.
    pub(crate) leaps: SquareSet,
    /// If the line between is empty.
    pub(crate) slides: SquareSet,
    /// If one of [`Tables::lanes`] is open.
    pub(crate) others: SquareSet,
}

impl Sources {
    #[inline(always)]
    pub(crate) fn any(&self) -> SquareSet {
        self.leaps | self.slides | self.others
    }
}

/// One step that all pieces of a kind can take at once, as a rotation of their set.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub(crate) places: i32,
    origins: Targets,
    /// The origins for which the square halfway must be empty.
    gated: SquareSet,
}

impl Shift {
    #[inline(always)]
    pub(crate) fn targets(&self, pieces: SquareSet, occupied: SquareSet) -> Targets {
        let free = self.origins.within(pieces - (occupied.rotated(-(self.places >> 1)) & self.gated));
        Targets { quiet: free.quiet.rotated(self.places), capture: free.capture.rotated(self.places) }
    }
}

/// See the [module](self).
pub(crate) struct Tables {
    origins: [Origin; 64],
    sources: [Sources; 64],
    detours: Vec<Detour>,
    detours_of: [Range<u32>; 64],
    shifts: Vec<Shift>,
    straight: bool,
    diagonal: bool,
    vaults: bool,
}

impl Tables {
    /// Beyond this many, going piece by piece is quicker.
    const MOST_SHIFTS: usize = 6;

    pub(super) fn new(movements: &[Movement], side: Side) -> Tables {
        let mut tables = Tables {
            origins: [Origin::default(); 64],
            sources: [Sources::default(); 64],
            detours: Vec::new(),
            detours_of: [const { 0..0 }; 64],
            shifts: Vec::new(),
            straight: false,
            diagonal: false,
            vaults: false,
        };
        let spelled: Vec<_> = movements.iter().map(|movement| (movement, movement.vectors())).collect();
        for from in Square::all() {
            let first = tables.detours.len() as u32;
            for (movement, vectors) in spelled.iter().filter(|(movement, _)| movement.from.of(side).has(from)) {
                for (dx, dy) in vectors {
                    tables.add_stops(from, movement, dx * side.forward(), dy * side.forward());
                }
            }
            tables.detours_of[from.index()] = first..tables.detours.len() as u32;
        }
        tables.shifts = tables.as_shifts().unwrap_or_default();
        tables
    }

    fn add_stops(&mut self, from: Square, movement: &Movement, dx: i32, dy: i32) {
        let mut passed = SquareSet::EMPTY;
        let mut previous = from;
        for _ in 0..movement.range {
            let Some(to) = previous.offset(dx, dy) else { return };
            if movement.path == Path::Lame {
                passed |= inside_leap(previous, to);
            }
            let lane = match movement.path {
                Path::Over => Lane::clear(SquareSet::EMPTY),
                Path::Clear | Path::Lame => Lane::clear(passed),
                Path::Screen => Lane { squares: passed, hurdles: passed },
                Path::Hop => Lane { squares: passed, hurdles: previous.set() },
            };
            if passed.any() || !movement.path.needs_hurdle() {
                self.add_stop(from, to, movement, lane);
            }
            passed |= to.set();
            previous = to;
        }
    }

    fn add_stop(&mut self, from: Square, to: Square, movement: &Movement, lane: Lane) {
        let target =
            Targets { quiet: to.set().when(movement.may_move()), capture: to.set().when(movement.may_capture()) };
        let source = from.set().when(movement.may_capture());
        let (origin, sources) = (&mut self.origins[from.index()], &mut self.sources[to.index()]);
        if lane.squares.is_empty() {
            origin.leaps = origin.leaps | target;
            sources.leaps |= source;
        } else if lane.squares != lines::between(from, to) {
            self.detours.push(Detour { target, lane });
            sources.others |= source;
        } else {
            let (stops, sources) = match movement.path {
                Path::Screen => (&mut origin.screens, &mut sources.others),
                Path::Hop => (&mut origin.hops, &mut sources.others),
                _ => (&mut origin.slides, &mut sources.slides),
            };
            *stops = *stops | target;
            *sources |= source;
            self.vaults |= movement.path.needs_hurdle();
            *(if from.x() == to.x() || from.y() == to.y() { &mut self.straight } else { &mut self.diagonal }) = true;
        }
    }

    /// The same rule as a few whole-board steps, if it is that simple.
    fn as_shifts(&self) -> Option<Vec<Shift>> {
        if self.vaults || !self.detours.is_empty() {
            return None;
        }
        let mut shifts: Vec<Shift> = Vec::new();
        for from in Square::all() {
            let Origin { leaps, slides, .. } = self.origins[from.index()];
            for to in leaps.either() | slides.either() {
                let gated = slides.either().has(to);
                if gated && (leaps.either().has(to) || from.distance(to) > 2) {
                    return None;
                }
                let places = to.index() as i32 - from.index() as i32;
                let index = shifts.iter().position(|shift| shift.places == places).unwrap_or_else(|| {
                    shifts.push(Shift { places, origins: Targets::default(), gated: SquareSet::EMPTY });
                    shifts.len() - 1
                });
                let (shift, stops) = (&mut shifts[index], leaps | slides);
                shift.origins.quiet |= from.set().when(stops.quiet.has(to));
                shift.origins.capture |= from.set().when(stops.capture.has(to));
                shift.gated |= from.set().when(gated);
            }
        }
        (shifts.len() <= Self::MOST_SHIFTS).then_some(shifts)
    }

    /// Where a piece on `from` arrives, given the occupied squares.
    #[inline(always)]
    pub(crate) fn targets(&self, from: Square, occupied: SquareSet) -> Targets {
        let origin = &self.origins[from.index()];
        let mut targets = origin.leaps;
        if self.straight | self.diagonal {
            let seen = self.sight(from, occupied);
            targets = targets | origin.slides.within(seen);
            if self.vaults {
                if origin.screens.either().any() {
                    targets = targets | origin.screens.within(self.sight(from, occupied - seen) - seen);
                }
                if origin.hops.either().any() {
                    // With everything out of sight counted as a blocker, the look ends just past each hurdle.
                    targets = targets | origin.hops.within(self.sight(from, !seen) - seen);
                }
            }
        }
        if !self.detours.is_empty() {
            for detour in self.detours(from) {
                targets = targets | detour.target.within(SquareSet::ALL.when(detour.lane.is_open(occupied)));
            }
        }
        targets
    }

    #[inline(always)]
    fn sight(&self, from: Square, occupied: SquareSet) -> SquareSet {
        let mut seen = SquareSet::EMPTY;
        if self.straight {
            seen |= lines::straight(from, occupied);
        }
        if self.diagonal {
            seen |= lines::diagonal(from, occupied);
        }
        seen
    }

    #[inline(always)]
    fn detours(&self, from: Square) -> &[Detour] {
        let Range { start, end } = self.detours_of[from.index()];
        &self.detours[start as usize..end as usize]
    }

    /// Every stop from `from` that some arrangement of pieces allows.
    pub(crate) fn stops(&self, from: Square) -> Targets {
        let Origin { leaps, slides, screens, hops } = self.origins[from.index()];
        self.detours(from).iter().fold(leaps | slides | screens | hops, |stops, detour| stops | detour.target)
    }

    /// The stops from `from` that nothing can block.
    #[inline(always)]
    pub(crate) fn leaps(&self, from: Square) -> Targets {
        self.origins[from.index()].leaps
    }

    /// Every square that has a say in a move from `from` to `to`.
    pub(crate) fn lane_squares(&self, from: Square, to: Square) -> SquareSet {
        let detours = self.detours(from).iter().filter(|detour| detour.target.either().has(to));
        detours.fold(lines::between(from, to), |squares, detour| squares | detour.lane.squares)
    }

    /// How many lanes [`Tables::targets`] goes through for a piece, on average.
    pub(crate) fn mean_detours(&self) -> usize {
        self.detours.len() / 64
    }

    /// Empty unless the kind is better moved all at once.
    #[inline(always)]
    pub(crate) fn shifts(&self) -> &[Shift] {
        &self.shifts
    }

    #[inline(always)]
    pub(crate) fn sources(&self, to: Square) -> &Sources {
        &self.sources[to.index()]
    }

    /// Visits the lanes of the captures that [`Sources::others`] stands for.
    #[inline(always)]
    pub(crate) fn lanes(&self, from: Square, to: Square, mut visit: impl FnMut(Lane)) {
        let origin = &self.origins[from.index()];
        let squares = lines::between(from, to);
        if origin.screens.capture.has(to) {
            visit(Lane { squares, hurdles: squares });
        }
        if origin.hops.capture.has(to) {
            visit(Lane { squares, hurdles: squares & to.set().grown() });
        }
        for detour in self.detours(from) {
            if detour.target.capture.has(to) {
                visit(detour.lane);
            }
        }
    }
}

/// The squares that a lame leap walks over: along its longer axis, then diagonally.
fn inside_leap(from: Square, to: Square) -> SquareSet {
    let step = |at: &Square| {
        let (dx, dy) = (to.x() - at.x(), to.y() - at.y());
        at.offset(
            if dx.abs() >= dy.abs() { dx.signum() } else { 0 },
            if dy.abs() >= dx.abs() { dy.signum() } else { 0 },
        )
    };
    std::iter::successors(step(&from), step).take_while(|&at| at != to).collect()
}

//! A kind's movements compiled for one side of one board, in one width of sets.
//!
//! A stop is a square on which a move can end. With nothing to block it, it is a *leap*. If the squares that
//! decide it are just those on the straight line to it, the shared line lookup finds it. Any other
//! stop is a *detour*, which carries its own lane.

use std::ops::Range;

use super::{Heading, Lane, Leg, Movement, Only, Path, Shift, Sources, Targets};
use crate::grid::{Bits, NARROW, Shape, Side, Square, SquareSet, lines};

/// The stops of a piece on one square.
#[derive(Clone, Copy, Default)]
struct Origin<const N: usize> {
    leaps: Targets<N>,
    slides: Targets<N>,
    screens: Targets<N>,
    hops: Targets<N>,
}

#[derive(Clone, Copy)]
struct Detour<const N: usize> {
    target: Targets<N>,
    lane: Lane<N>,
    is_hop: bool,
}

/// The tables for sets of `N` words. `SQUARES` is 64 times `N`.
pub(super) struct Lookups<const N: usize, const SQUARES: usize> {
    origins: [Origin<N>; SQUARES],
    sources: [Sources<N>; SQUARES],
    /// For each square, the sources of that square and of its neighbours.
    sources_around: [Bits<N>; SQUARES],
    detours: Vec<Detour<N>>,
    detours_of: [Range<u32>; SQUARES],
    straight: bool,
    diagonal: bool,
    has_hurdles: bool,
}

/// One movement from one square.
#[derive(Clone, Copy)]
struct Start<'a> {
    shape: Shape,
    from: Square,
    movement: &'a Movement,
    /// The squares on which the movement may end.
    ends: SquareSet,
}

impl<const N: usize, const SQUARES: usize> Lookups<N, SQUARES> {
    /// With more shifts than this, generating moves piece by piece is quicker.
    const MOST_SHIFTS: usize = 6;

    pub(super) fn new(movements: &[Movement], shape: Shape, side: Side) -> Self {
        let mut lookups = Lookups {
            origins: [Origin::default(); SQUARES],
            sources: [Sources::default(); SQUARES],
            sources_around: [Bits::EMPTY; SQUARES],
            detours: Vec::new(),
            detours_of: [const { 0..0 }; SQUARES],
            straight: false,
            diagonal: false,
            has_hurdles: false,
        };
        let spell = |movement: &Movement| {
            (movement.headings(), [movement.from, movement.to].map(|region| region.on(shape).of(side)))
        };
        let spelled: Vec<_> = movements.iter().map(spell).collect();
        for from in shape.squares().filter(|_| !movements.is_empty()) {
            let first = lookups.detours.len() as u32;
            for (movement, &(ref headings, [starts, ends])) in movements.iter().zip(&spelled) {
                for heading in headings.iter().filter(|_| starts.has(from)) {
                    lookups.add_heading(Start { shape, from, movement, ends }, heading.times(side.forward()));
                }
            }
            lookups.detours_of[from.index()] = first..lookups.detours.len() as u32;
        }
        for to in shape.squares().filter(|_| N != NARROW) {
            let around = Bits::<N>::of(to).grown().into_iter();
            lookups.sources_around[to.index()] = around.fold(Bits::EMPTY, |all, at| all | lookups.sources(at).any());
        }
        lookups
    }

    fn add_heading(&mut self, start: Start<'_>, Heading { first: (dx, dy), then }: Heading) {
        let Start { shape, from, movement, .. } = start;
        let (mut passed, mut previous) = (Bits::EMPTY, from);
        for step in 0..movement.range {
            let Some(to) = shape.offset(previous, dx, dy) else { return };
            if movement.path == Path::Lame {
                passed |= inside_leap(previous, to);
            }
            let lane = match movement.path {
                Path::Over => Lane::clear(Bits::EMPTY),
                Path::Clear | Path::Lame => Lane::clear(passed),
                Path::Screen => Lane { squares: passed, hurdles: passed },
                Path::Hop => Lane { squares: passed, hurdles: Bits::of(previous) },
            };
            if passed.any() || !movement.path.needs_hurdle() {
                self.add_stop(start, to, lane);
            }
            (passed, previous) = (passed | Bits::of(to), to);
            if let (0, Some((dx, dy)), Some(leg)) = (step, then, movement.then) {
                self.add_second_leg(start, to, passed, Leg { dx, dy, ..leg });
            }
        }
    }

    /// Adds the stops of a second leg. The piece's own square blocks it, as any other piece would.
    fn add_second_leg(&mut self, start: Start<'_>, mut at: Square, mut passed: Bits<N>, leg: Leg) {
        for _ in 0..leg.range {
            let Some(to) = start.shape.offset(at, leg.dx, leg.dy).filter(|&to| to != start.from) else { return };
            // What a lame leap has walked over is empty, and so holds nothing to capture.
            let only = if passed.has(to) { Some(Only::Move) } else { start.movement.only };
            let movement = &Movement { only, ..*start.movement };
            if !passed.has(to) || start.movement.may_move() {
                self.add_stop(Start { movement, ..start }, to, Lane::clear(passed));
            }
            (passed, at) = (passed | Bits::of(to), to);
        }
    }

    fn add_stop(&mut self, Start { from, movement, ends, .. }: Start<'_>, to: Square, lane: Lane<N>) {
        if !ends.has(to) {
            return;
        }
        let stop = Bits::of(to);
        let target = Targets { quiet: stop.when(movement.may_move()), capture: stop.when(movement.may_capture()) };
        let source = Bits::of(from).when(movement.may_capture());
        let (origin, sources) = (&mut self.origins[from.index()], &mut self.sources[to.index()]);
        if lane.squares.is_empty() {
            origin.leaps = origin.leaps | target;
            sources.leaps |= source;
        } else if lane.squares != lines::between(from, to) {
            self.detours.push(Detour { target, lane, is_hop: movement.path == Path::Hop });
            sources.others |= source;
        } else {
            let (stops, sources) = match movement.path {
                Path::Screen => (&mut origin.screens, &mut sources.others),
                Path::Hop => (&mut origin.hops, &mut sources.others),
                _ => (&mut origin.slides, &mut sources.slides),
            };
            *stops = *stops | target;
            *sources |= source;
            self.has_hurdles |= movement.path.needs_hurdle();
            *(if from.x() == to.x() || from.y() == to.y() { &mut self.straight } else { &mut self.diagonal }) = true;
        }
    }

    /// Expresses the moves as a few shifts of a whole bitboard, if they are that simple.
    pub(super) fn as_shifts(&self, shape: Shape) -> Option<Vec<Shift>> {
        if self.has_hurdles || !self.detours.is_empty() {
            return None;
        }
        let mut shifts: Vec<Shift> = Vec::new();
        for from in shape.squares() {
            let Origin { leaps, slides, .. } = self.origins[from.index()];
            for to in leaps.either() | slides.either() {
                let (gated, step) = (slides.either().has(to), (to.x() - from.x(), to.y() - from.y()));
                if from.distance(to) > if gated { 2 } else { 7 } || (gated && leaps.either().has(to)) {
                    return None;
                }
                let index = shifts.iter().position(|shift| shift.step == step).unwrap_or_else(|| {
                    shifts.push(Shift::new(step));
                    shifts.len() - 1
                });
                let (shift, stops) = (shifts.get_mut(index).filter(|_| index < Self::MOST_SHIFTS)?, leaps | slides);
                shift.origins.quiet |= from.set().when(stops.quiet.has(to));
                shift.origins.capture |= from.set().when(stops.capture.has(to));
                shift.gated |= from.set().when(gated);
            }
        }
        Some(shifts)
    }

    /// The remainder spares every lookup its bounds check.
    #[inline(always)]
    fn place(square: Square) -> usize {
        square.index() % SQUARES
    }

    #[inline(always)]
    pub(super) fn targets(&self, from: Square, occupied: Bits<N>) -> Targets<N> {
        let origin = &self.origins[Self::place(from)];
        let mut targets = origin.leaps;
        if self.straight | self.diagonal {
            let seen = self.line_attacks(from, occupied);
            targets = targets | origin.slides.within(seen);
            if self.has_hurdles {
                if origin.screens.either().any() {
                    targets = targets | origin.screens.within(self.line_attacks(from, occupied - seen) - seen);
                }
                if origin.hops.either().any() {
                    // With every square beyond the hurdles counted as a blocker, each ray ends just past its hurdle.
                    targets = targets | origin.hops.within(self.line_attacks(from, !seen) - seen);
                }
            }
        }
        if !self.detours.is_empty() {
            for detour in self.detours(from) {
                targets = targets | detour.target.within(Bits::ALL.when(detour.lane.is_open(occupied)));
            }
        }
        targets
    }

    #[inline(always)]
    fn line_attacks(&self, from: Square, occupied: Bits<N>) -> Bits<N> {
        let mut seen = Bits::EMPTY;
        if self.straight {
            seen |= lines::straight(from, occupied);
        }
        if self.diagonal {
            seen |= lines::diagonal(from, occupied);
        }
        seen
    }

    #[inline(always)]
    fn detours(&self, from: Square) -> &[Detour<N>] {
        let Range { start, end } = self.detours_of[Self::place(from)];
        &self.detours[start as usize..end as usize]
    }

    pub(super) fn stops(&self, from: Square) -> Targets<N> {
        let Origin { leaps, slides, screens, hops } = self.origins[Self::place(from)];
        self.detours(from).iter().fold(leaps | slides | screens | hops, |stops, detour| stops | detour.target)
    }

    #[inline(always)]
    pub(super) fn leaps(&self, from: Square) -> Targets<N> {
        self.origins[Self::place(from)].leaps
    }

    pub(super) fn lane_squares(&self, from: Square, to: Square) -> Bits<N> {
        let detours = self.detours(from).iter().filter(|detour| detour.target.either().has(to));
        detours.fold(lines::between(from, to), |squares, detour| squares | detour.lane.squares)
    }

    /// The pieces that capturing hops from `from` to `to` pass. With `screens`, those of capturing screen moves too.
    pub(super) fn hurdles(&self, from: Square, to: Square, occupied: Bits<N>, screens: bool) -> Bits<N> {
        let (origin, squares) = (&self.origins[Self::place(from)], lines::between(from, to));
        let hurdles = (squares & Bits::of(to).grown()).when(origin.hops.capture.has(to))
            | squares.when(screens && origin.screens.capture.has(to));
        let counts = |detour: &&Detour<N>| (detour.is_hop || screens) && detour.target.capture.has(to);
        let lanes = self.detours(from).iter().filter(counts).map(|detour| detour.lane);
        let open = lanes.chain([Lane { squares, hurdles }]).filter(|lane| lane.is_open(occupied));
        open.fold(Bits::EMPTY, |hurdles, lane| hurdles | lane.hurdles) & occupied
    }

    #[inline(always)]
    pub(super) fn only_leaps(&self) -> bool {
        !(self.straight | self.diagonal) && self.detours.is_empty()
    }

    pub(super) fn detour_count(&self) -> usize {
        self.detours.len()
    }

    #[inline(always)]
    pub(super) fn sources(&self, to: Square) -> &Sources<N> {
        &self.sources[Self::place(to)]
    }

    #[inline(always)]
    pub(super) fn sources_around(&self, to: Square) -> Bits<N> {
        self.sources_around[Self::place(to)]
    }

    #[inline(always)]
    pub(super) fn lanes(&self, from: Square, to: Square, mut visit: impl FnMut(Lane<N>)) {
        let origin = &self.origins[Self::place(from)];
        let squares = lines::between(from, to);
        if origin.screens.capture.has(to) {
            visit(Lane { squares, hurdles: squares });
        }
        if origin.hops.capture.has(to) {
            visit(Lane { squares, hurdles: squares & Bits::of(to).grown() });
        }
        for detour in self.detours(from) {
            if detour.target.capture.has(to) {
                visit(detour.lane);
            }
        }
    }
}

/// The squares that a lame leap walks over: along its longer axis, then diagonally.
fn inside_leap<const N: usize>(from: Square, to: Square) -> Bits<N> {
    let step = |at: &Square| {
        let (dx, dy) = (to.x() - at.x(), to.y() - at.y());
        let unit = |along: i32, across: i32| if along.abs() >= across.abs() { along.signum() } else { 0 };
        Shape::LARGEST.offset(*at, unit(dx, dy), unit(dy, dx))
    };
    std::iter::successors(step(&from), step).take_while(|&at| at != to).collect()
}

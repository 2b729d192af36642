use super::Targets;
use crate::grid::{Bits, NARROW, Square, SquareSet};

/// One step that all pieces of a kind can take at once, by moving their whole set.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub(super) step: (i32, i32),
    /// The step as a difference of indices in one quadrant.
    places: i32,
    pub(super) origins: Targets,
    /// The origins for which the square halfway must be empty.
    pub(super) gated: SquareSet,
}

impl Shift {
    pub(super) fn new((dx, dy): (i32, i32)) -> Shift {
        Shift { step: (dx, dy), places: 8 * dy + dx, origins: Targets::default(), gated: SquareSet::EMPTY }
    }

    /// No origin's step leaves the board, so one word may simply be rotated.
    #[inline(always)]
    fn moved<const N: usize>(set: Bits<N>, (dx, dy): (i32, i32), places: i32) -> Bits<N> {
        if N == NARROW {
            Bits([set.0[0].rotate_left(places as u32 & 63); N])
        } else if set.any() {
            set.stepped(dx, dy)
        } else {
            set
        }
    }

    #[inline(always)]
    pub(crate) fn targets<const N: usize>(&self, mut pieces: Bits<N>, occupied: Bits<N>) -> Targets<N> {
        let (gated, origins) = (self.gated.resized() & pieces, self.origins.resized::<N>());
        if N == NARROW || gated.any() {
            pieces -= gated & Shift::moved(occupied, (-self.step.0 / 2, -self.step.1 / 2), -(self.places >> 1));
        }
        Targets {
            quiet: Shift::moved(origins.quiet & pieces, self.step, self.places),
            capture: Shift::moved(origins.capture & pieces, self.step, self.places),
        }
    }

    /// Where the piece that arrives on `to` comes from.
    #[inline(always)]
    pub(crate) fn origin<const N: usize>(&self, to: Square) -> Square {
        if N == NARROW {
            Square::from_index(to.index().wrapping_add_signed(-self.places as isize))
        } else {
            Square::at(to.x() - self.step.0, to.y() - self.step.1)
        }
    }
}

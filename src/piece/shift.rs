//! Moves all pieces of a kind at once by shifting their bitboard, as engines do for pawns.

use super::Targets;
use crate::grid::{Bits, NARROW, Square, SquareSet};

/// One step that all pieces of a kind can take at once, by moving their whole set.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub(super) step: (i32, i32),
    whole: Rotation,
    half_back: Rotation,
    pub(super) origins: Targets,
    /// The origins from which the square halfway must be empty, as for a pawn's double step.
    pub(super) gated: SquareSet,
}

/// A step of up to 7 each way, for squares that it keeps on the board.
#[derive(Clone, Copy)]
struct Rotation {
    /// The change of bit index for squares that stay in their quadrant, and for those that leave it sideways.
    places: [i32; 2],
    /// The squares of a quadrant that go to the one beside it, and to the one above or below.
    leaving: [u64; 2],
}

impl Rotation {
    fn new(dx: i32, dy: i32) -> Rotation {
        let leaving = |dx: i32, dy: i32| !Bits::<NARROW>::ALL.stepped(-dx, -dy).0[0];
        Rotation { places: [8 * dy + dx, 8 * dy + dx - 8 * dx.signum()], leaving: [leaving(dx, 0), leaving(0, dy)] }
    }

    #[inline(always)]
    fn apply<const N: usize>(&self, Bits(words): Bits<N>) -> Bits<N> {
        let ([within, across], [sideways, lengthways]) = (self.places.map(|places| places as u32 & 63), self.leaving);
        if N == NARROW {
            return Bits([words[0].rotate_left(within); N]);
        }
        let Bits(words) = Bits::<N>::by_word(|at| words[at] & !lengthways | words[at ^ 2] & lengthways);
        Bits::by_word(|at| (words[at] & !sideways).rotate_left(within) | (words[at ^ 1] & sideways).rotate_left(across))
    }
}

impl Shift {
    pub(super) fn new(step @ (dx, dy): (i32, i32)) -> Shift {
        let (whole, half_back) = (Rotation::new(dx, dy), Rotation::new(-dx / 2, -dy / 2));
        Shift { step, whole, half_back, origins: Targets::default(), gated: SquareSet::EMPTY }
    }

    #[inline(always)]
    pub(crate) fn targets<const N: usize>(&self, mut pieces: Bits<N>, blockers: Bits<N>) -> Targets<N> {
        let (gated, origins) = (self.gated.resized() & pieces, self.origins.resized::<N>());
        if N == NARROW || gated.any() {
            pieces -= gated & self.half_back.apply(blockers);
        }
        let Targets { mut quiet, mut capture } = origins.within(pieces);
        if N == NARROW || quiet.any() {
            quiet = self.whole.apply(quiet);
        }
        if N == NARROW || capture.any() {
            capture = self.whole.apply(capture);
        }
        Targets { quiet, capture }
    }

    /// Where the piece that arrives on `to` comes from.
    #[inline(always)]
    pub(crate) fn origin<const N: usize>(&self, to: Square) -> Square {
        if N == NARROW {
            Square::from_index(to.index().wrapping_add_signed(-self.whole.places[0] as isize))
        } else {
            Square::at(to.x() - self.step.0, to.y() - self.step.1)
        }
    }
}

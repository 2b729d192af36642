//! The one test of whether a slide, a lame leap or a hop is blocked.

use crate::grid::Bits;

/// The squares that decide whether one move arrives, and what must stand on them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane<const N: usize> {
    pub(crate) squares: Bits<N>,
    /// Exactly one piece must stand in the lane, on one of these squares. If there are none, the lane must be empty.
    pub(crate) hurdles: Bits<N>,
}

impl<const N: usize> Lane<N> {
    pub(crate) const fn clear(squares: Bits<N>) -> Self {
        Lane { squares, hurdles: Bits::EMPTY }
    }

    #[inline(always)]
    pub(super) fn resized<const M: usize>(self) -> Lane<M> {
        Lane { squares: self.squares.resized(), hurdles: self.hurdles.resized() }
    }

    #[inline(always)]
    pub(crate) fn is_open(self, occupied: Bits<N>) -> bool {
        let standing = self.squares & occupied;
        if self.hurdles.is_empty() {
            standing.is_empty()
        } else {
            (standing & self.hurdles).any() && !standing.has_several()
        }
    }

    /// The squares where one more piece may arrive, capturing or not, and leave the lane blocked.
    #[inline(always)]
    pub(crate) fn blocking_squares(self, occupied: Bits<N>) -> Bits<N> {
        if self.is_open(occupied) {
            self.squares - occupied
        } else {
            // Entering an empty lane can give a cannon its screen.
            !self.hurdles.when((self.squares & occupied).is_empty())
        }
    }

    /// The pieces whose leaving could change what [`Lane::blocking_squares`] answers.
    #[inline(always)]
    pub(crate) fn guards(self, occupied: Bits<N>) -> Bits<N> {
        let standing = self.squares & occupied;
        standing.when(standing.len() <= 1 + usize::from(self.hurdles.any()))
    }
}

//! What the tables answer: where a piece arrives, and from where it could capture.

use std::ops::BitOr;

use crate::grid::{Bits, WIDE};

/// Where a piece may arrive without capturing, and where capturing. What stands there is not considered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Targets<const N: usize = WIDE> {
    pub(crate) quiet: Bits<N>,
    pub(crate) capture: Bits<N>,
}

impl<const N: usize> Targets<N> {
    #[inline(always)]
    pub(crate) fn either(self) -> Bits<N> {
        self.quiet | self.capture
    }

    #[inline(always)]
    pub(crate) fn within(self, squares: Bits<N>) -> Self {
        Targets { quiet: self.quiet & squares, capture: self.capture & squares }
    }

    /// The targets that `open` also has, matching quiet moves with quiet moves and captures with captures.
    #[inline(always)]
    pub(crate) fn landings(self, open: Self) -> Bits<N> {
        (self.quiet & open.quiet) | (self.capture & open.capture)
    }

    #[inline(always)]
    pub(crate) fn resized<const M: usize>(self) -> Targets<M> {
        Targets { quiet: self.quiet.resized(), capture: self.capture.resized() }
    }
}

impl<const N: usize> BitOr for Targets<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Targets { quiet: self.quiet | other.quiet, capture: self.capture | other.capture }
    }
}

/// The squares from which a kind could capture on one square.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sources<const N: usize> {
    /// From these squares it captures whatever stands between.
    pub(crate) leaps: Bits<N>,
    /// From these squares it captures if the line between is empty.
    pub(crate) slides: Bits<N>,
    /// From these squares it captures if one of [`Tables::lanes`](super::Tables::lanes) is open.
    pub(crate) others: Bits<N>,
}

impl<const N: usize> Sources<N> {
    #[inline(always)]
    pub(crate) fn any(&self) -> Bits<N> {
        self.leaps | self.slides | self.others
    }

    #[inline(always)]
    pub(crate) fn within(self, squares: Bits<N>) -> Self {
        Sources { leaps: self.leaps & squares, slides: self.slides & squares, others: self.others & squares }
    }

    #[inline(always)]
    pub(super) fn resized<const M: usize>(self) -> Sources<M> {
        Sources { leaps: self.leaps.resized(), slides: self.slides.resized(), others: self.others.resized() }
    }
}

impl<const N: usize> BitOr for Sources<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, Sources { leaps, slides, others }: Self) -> Self {
        Sources { leaps: self.leaps | leaps, slides: self.slides | slides, others: self.others | others }
    }
}

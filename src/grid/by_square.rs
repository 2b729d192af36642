//! A table that is indexed by square.

use std::ops::{Index, IndexMut};

use super::{Shape, Square};

/// A value for each square of one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BySquare<T>(Box<[T]>);

impl<T: Clone + Default> BySquare<T> {
    pub(crate) fn blank(shape: Shape) -> Self {
        BySquare(vec![T::default(); shape.last().index() + 1].into())
    }

    pub(crate) fn new(shape: Shape, mut value: impl FnMut(Square) -> T) -> Self {
        let mut all = Self::blank(shape);
        shape.squares().for_each(|square| all[square] = value(square));
        all
    }
}

impl<T> Index<Square> for BySquare<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T> IndexMut<Square> for BySquare<T> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}

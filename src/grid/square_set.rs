//! Bitboards. Stored sets are four words wide; hot functions are generic, and use one word up to 8x8.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use super::Square;

/// The number of words that a board of up to 8x8 needs, and the number that any board needs.
pub(crate) const NARROW: usize = 1;
pub(crate) const WIDE: usize = 4;

pub(super) const A_FILE: u64 = 0x0101_0101_0101_0101;

/// A set of squares, one word a quadrant. A complement also holds squares that are off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const N: usize>(pub(crate) [u64; N]);

pub(crate) type SquareSet = Bits<WIDE>;

/// The set of each single square. A lookup is faster than choosing the word.
static SINGLES: [SquareSet; 256] = {
    let (mut singles, mut index) = ([Bits::EMPTY; 256], 0);
    while index < 256 {
        singles[index].0[index / 64] = 1 << (index % 64);
        index += 1;
    }
    singles
};

impl<const N: usize> Bits<N> {
    pub(crate) const EMPTY: Self = Bits([0; N]);
    pub(crate) const ALL: Self = Bits([u64::MAX; N]);
    pub(crate) const LIGHT: Self = Bits([0x55aa_55aa_55aa_55aa; N]);

    #[inline(always)]
    pub(crate) fn by_word(word: impl Fn(usize) -> u64) -> Self {
        let (mut words, mut index) = ([0; N], 0);
        // A build with little optimisation would not unroll an iterator here.
        while index < N {
            words[index] = word(index);
            index += 1;
        }
        Bits(words)
    }

    #[inline(always)]
    fn fold<T>(self, mut sum: T, add: impl Fn(T, u64) -> T) -> T {
        let mut index = 0;
        while index < N {
            sum = add(sum, self.0[index]);
            index += 1;
        }
        sum
    }

    /// The same squares in another width, which must hold the board.
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(self) -> Bits<M> {
        Bits::by_word(|index| if index < N { self.0[index] } else { 0 })
    }

    /// Adds or removes `squares`, and touches no word beyond theirs.
    #[inline(always)]
    pub(crate) fn flip<const M: usize>(&mut self, squares: Bits<M>) {
        let flipped = self.resized() ^ squares;
        self.0[..M].copy_from_slice(&flipped.0);
    }

    #[inline(always)]
    pub(crate) fn of(square: Square) -> Self {
        if N == NARROW { Bits([1 << square.in_quadrant(); N]) } else { SINGLES[square.index()].resized() }
    }

    #[inline(always)]
    pub(crate) fn file(x: i32) -> Self {
        Self::by_word(|index| if N == NARROW || index as i32 & 1 == x >> 3 { A_FILE << (x & 7) } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn rank(y: i32) -> Self {
        Self::by_word(|index| if index as i32 >> 1 == y >> 3 { 0xff << (8 * (y & 7)) } else { 0 })
    }

    pub(crate) fn rectangle(corner: Square, opposite: Square) -> Self {
        let span =
            |a: i32, b: i32, line: fn(i32) -> Self| (a.min(b)..=a.max(b)).fold(Self::EMPTY, |set, at| set | line(at));
        span(corner.x(), opposite.x(), Self::file) & span(corner.y(), opposite.y(), Self::rank)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.fold(0, u64::bitor) == 0
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    pub(crate) fn has_several(self) -> bool {
        if N == NARROW { self.0[0] & self.0[0].wrapping_sub(1) != 0 } else { self.len() > 1 }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.fold(0, |count, word| count + word.count_ones() as usize)
    }

    #[inline(always)]
    pub(crate) fn has(&self, square: Square) -> bool {
        self.0[square.quadrant() % N] >> square.in_quadrant() & 1 != 0
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub(crate) fn first(self) -> Option<Square> {
        self.into_iter().next()
    }

    /// This set if `condition` holds, else the empty one.
    #[inline(always)]
    pub(crate) fn when(self, condition: bool) -> Self {
        let mask = if condition { u64::MAX } else { 0 };
        Self::by_word(|index| self.0[index] & mask)
    }

    /// Shifts every square by up to 7 each way. Squares that leave the set's quadrants are lost.
    #[inline(always)]
    pub(crate) fn stepped(self, dx: i32, dy: i32) -> Self {
        let word = |set: Self, index: usize, exists: bool| if exists && index < N { set.0[index] } else { 0 };
        let (files, ranks) = (dx.unsigned_abs(), 8 * dy.unsigned_abs());
        let low_files = |count: u32| A_FILE * ((1 << count) - 1);
        let right = |word: u64, by: u32| (word & low_files(8 - by)) << by;
        let left = |word: u64, by: u32| (word >> by) & low_files(8 - by);
        let across = match dx {
            0 => self,
            1.. => Self::by_word(|at| right(self.0[at], files) | left(word(self, at ^ 1, at & 1 == 1), 8 - files)),
            _ => Self::by_word(|at| left(self.0[at], files) | right(word(self, at ^ 1, at & 1 == 0), 8 - files)),
        };
        match dy {
            0 => across,
            1.. => Self::by_word(|at| across.0[at] << ranks | word(across, at ^ 2, at >= 2) >> (64 - ranks)),
            _ => Self::by_word(|at| across.0[at] >> ranks | word(across, at ^ 2, at < 2) << (64 - ranks)),
        }
    }

    /// The whole of each file that has one of these squares.
    #[inline(always)]
    pub(crate) fn files(self) -> Self {
        Self::by_word(|at| {
            let word = self.0[at] | self.0[(at ^ 2) % N];
            let word = word | word >> 32;
            let word = word | word >> 16;
            ((word | word >> 8) & 0xff) * A_FILE
        })
    }

    /// Whether the set has at most two squares. This is quicker than counting on a processor without `popcnt`.
    #[inline(always)]
    pub(crate) fn is_two_at_most(self) -> bool {
        let less_one = |word: u64| word & word.wrapping_sub(1);
        self.0.iter().all(|&word| less_one(less_one(word)) == 0) && self.len() <= 2
    }

    /// Hashes these squares together with `key`.
    #[inline(always)]
    pub(crate) fn mixed_into(self, key: u64) -> u64 {
        self.0.iter().fold(key, |key, word| {
            let product = u128::from(key ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    /// These squares and all that touch them.
    #[inline(always)]
    pub(crate) fn grown(self) -> Self {
        let row = self | self.stepped(1, 0) | self.stepped(-1, 0);
        row | row.stepped(0, 1) | row.stepped(0, -1)
    }
}

impl<const N: usize> Default for Bits<N> {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The squares of a set, by index.
pub(crate) struct Squares<const N: usize> {
    set: Bits<N>,
    quadrant: usize,
    /// The squares of that quadrant that are still to come.
    left: u64,
}

impl<const N: usize> Iterator for Squares<N> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        while self.left == 0 {
            if N == NARROW || self.quadrant + 1 >= N {
                return None;
            }
            self.quadrant += 1;
            self.left = self.set.0[self.quadrant];
        }
        let square = Square::from_index(self.quadrant % N * 64 + self.left.trailing_zeros() as usize);
        self.left &= self.left - 1;
        Some(square)
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Square;
    type IntoIter = Squares<N>;

    #[inline(always)]
    fn into_iter(self) -> Squares<N> {
        Squares { set: self, quadrant: 0, left: self.0[0] }
    }
}

impl<const N: usize> FromIterator<Square> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::by_word(|index| !self.0[index])
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $bits:expr) => {
        impl<const N: usize> $Op for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self::by_word(|index| $bits(self.0[index], other.0[index]))
            }
        }

        impl<const N: usize> $Assign for Bits<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
set_operator!(Sub sub, SubAssign sub_assign, |ours: u64, theirs: u64| ours & !theirs);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Shape;

    proptest! {
        #![proptest_config(crate::seeded_cases(500))]

        #[test]
        fn a_set_steps_as_its_squares_do(words: [u64; 4], dx in -7..=7, dy in -7..=7) {
            let moved = |set: SquareSet, shape: Shape| set.into_iter().filter_map(|at| shape.offset(at, dx, dy)).collect::<SquareSet>();
            let (wide, narrow) = (Bits(words), Bits([words[0]]));
            prop_assert_eq!(wide.stepped(dx, dy), moved(wide, Shape::LARGEST));
            prop_assert_eq!(narrow.stepped(dx, dy).resized(), moved(narrow.resized(), Shape::STANDARD));
        }
    }
}

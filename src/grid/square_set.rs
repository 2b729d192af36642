use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use super::Square;

/// A set of squares, one bit each, a1 lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SquareSet(pub(crate) u64);

impl SquareSet {
    pub(crate) const EMPTY: SquareSet = SquareSet(0);
    pub(crate) const ALL: SquareSet = SquareSet(u64::MAX);

    pub(crate) const fn file(x: i32) -> SquareSet {
        SquareSet(0x0101_0101_0101_0101 << x)
    }

    pub(crate) const fn rank(y: i32) -> SquareSet {
        SquareSet(0xff << (8 * y))
    }

    pub(crate) fn rectangle(corner: Square, opposite: Square) -> SquareSet {
        let spans = |a: i32, b: i32, at: i32| (a.min(b)..=a.max(b)).contains(&at);
        let inside = |s: &Square| spans(corner.x(), opposite.x(), s.x()) && spans(corner.y(), opposite.y(), s.y());
        Square::all().filter(inside).collect()
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) const fn has(self, square: Square) -> bool {
        self.0 & square.set().0 != 0
    }

    pub(crate) const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_index(self.0.trailing_zeros() as usize)) }
    }

    /// This set if `condition` holds, else the empty one.
    pub(crate) const fn when(self, condition: bool) -> SquareSet {
        if condition { self } else { SquareSet::EMPTY }
    }

    /// The same squares seen from the other seat.
    pub(crate) const fn turned(self) -> SquareSet {
        SquareSet(self.0.reverse_bits())
    }

    /// Every index raised by `places`, around the end of the board too.
    pub(crate) const fn rotated(self, places: i32) -> SquareSet {
        SquareSet(self.0.rotate_left(places as u32 & 63))
    }

    /// Every square moved one step; those that leave the board are lost.
    #[inline(always)]
    pub(crate) const fn stepped(self, dx: i32, dy: i32) -> SquareSet {
        let sideways = match dx {
            0 => self.0,
            1.. => (self.0 & !SquareSet::file(7).0) << 1,
            _ => (self.0 & !SquareSet::file(0).0) >> 1,
        };
        SquareSet(match dy {
            0 => sideways,
            1.. => sideways << 8,
            _ => sideways >> 8,
        })
    }

    /// These squares and all that touch them.
    pub(crate) fn grown(self) -> SquareSet {
        let row = self | self.stepped(1, 0) | self.stepped(-1, 0);
        row | row.stepped(0, 1) | row.stepped(0, -1)
    }
}

/// The squares of a set, lowest first.
pub(crate) struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> SquareSet {
        squares.into_iter().fold(SquareSet::EMPTY, |set, square| set | square.set())
    }
}

impl Not for SquareSet {
    type Output = SquareSet;

    fn not(self) -> SquareSet {
        SquareSet(!self.0)
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $bits:expr) => {
        impl $Op for SquareSet {
            type Output = SquareSet;

            #[inline(always)]
            fn $op(self, other: SquareSet) -> SquareSet {
                SquareSet($bits(self.0, other.0))
            }
        }

        impl $Assign for SquareSet {
            #[inline(always)]
            fn $assign(&mut self, other: SquareSet) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
set_operator!(Sub sub, SubAssign sub_assign, |ours: u64, theirs: u64| ours & !theirs);

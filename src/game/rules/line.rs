//! Lines of pieces side by side.

use crate::grid::Bits;

const LINE_STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The directions in which a line can run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Directions {
    #[default]
    All,
    Straight,
    Diagonal,
    Ranks,
    Files,
}

impl Directions {
    #[inline(always)]
    fn has(self, (dx, dy): (i32, i32)) -> bool {
        [true, dx * dy == 0, dx * dy != 0, dy == 0, dx == 0][self as usize]
    }

    pub(super) fn steps(self) -> impl Iterator<Item = (i32, i32)> {
        LINE_STEPS.into_iter().filter(move |&step| self.has(step))
    }

    pub(crate) fn in_words(self) -> &'static str {
        ["a row, column or diagonal", "a row or column", "a diagonal", "a row", "a column"][self as usize]
    }
}

/// The pieces that stand in a line of at least `length`, or with `is_exact` of just that length.
#[inline(always)]
pub(crate) fn lines_among<const N: usize>(
    pieces: Bits<N>,
    length: usize,
    directions: Directions,
    is_exact: bool,
) -> Bits<N> {
    let mut lined = Bits::EMPTY;
    if pieces.len() >= length {
        for (dx, dy) in LINE_STEPS {
            let mut ends = (1..length).fold(pieces, |ends, _| ends.stepped(dx, dy) & pieces);
            if ends.any() && directions.has((dx, dy)) {
                // A longer line has several ends side by side.
                ends -= (ends.stepped(dx, dy) | ends.stepped(-dx, -dy)).when(is_exact);
                lined |= (1..length).fold(ends, |line, _| line | line.stepped(-dx, -dy));
            }
        }
    }
    lined
}

/// The places where a line could yet be made by filling gaps.
pub(crate) struct OpenLines<const N: usize> {
    /// `within[n]` counts the places with at most `n` gaps, and `count` counts them all.
    pub(crate) within: [usize; 5],
    pub(crate) count: usize,
    /// The squares that would each complete a line.
    pub(crate) last_gaps: Bits<N>,
}

impl<const N: usize> OpenLines<N> {
    /// Finds all places at once, as sets of their last squares. `free` are the squares that could still be filled.
    #[inline(always)]
    pub(crate) fn new(pieces: Bits<N>, free: Bits<N>, length: usize, directions: Directions) -> Self {
        let mut lines = OpenLines { within: [0; 5], count: 0, last_gaps: Bits::EMPTY };
        for (dx, dy) in LINE_STEPS {
            if !directions.has((dx, dy)) {
                continue;
            }
            let (mut own, mut open, mut within, mut all) = (pieces, free | pieces, [Bits::ALL; 5], Bits::ALL);
            for _ in 0..length {
                within =
                    [0, 1, 2, 3, 4].map(|gaps: usize| (within[gaps] & own) | within[gaps.max(1) - 1].when(gaps > 0));
                (all, own, open) = (all & open, own.stepped(dx, dy), open.stepped(dx, dy));
            }
            lines.count += all.len();
            lines.within.iter_mut().zip(within).for_each(|(count, ends)| *count += (ends & all).len());
            if (within[1] & all).any() {
                lines.last_gaps |= (1..length).fold(within[1] & all, |line, _| line | line.stepped(-dx, -dy)) - pieces;
            }
        }
        lines
    }
}

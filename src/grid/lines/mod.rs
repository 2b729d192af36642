//! Sliding attacks along ranks, files and diagonals. They go on past the edge of a smaller board.

mod narrow;
mod wide;

use super::{Bits, NARROW, Square};

/// A rook's attacks from `from`, blockers included.
#[inline(always)]
pub(crate) fn straight<const N: usize>(from: Square, occupied: Bits<N>) -> Bits<N> {
    if N == NARROW {
        Bits([narrow::straight(from, occupied.0[0]); N])
    } else {
        wide::straight(from, occupied.resized()).resized()
    }
}

/// A bishop's attacks from `from`, blockers included.
#[inline(always)]
pub(crate) fn diagonal<const N: usize>(from: Square, occupied: Bits<N>) -> Bits<N> {
    if N == NARROW {
        Bits([narrow::diagonal(from, occupied.0[0]); N])
    } else {
        wide::diagonal(from, occupied.resized()).resized()
    }
}

/// The squares strictly between two on one line; none if they share no line.
#[inline(always)]
pub(crate) fn between<const N: usize>(from: Square, to: Square) -> Bits<N> {
    if N == NARROW { Bits([narrow::between(from, to); N]) } else { wide::between(from, to).resized() }
}

/// [`Square::distance`], which on a narrow board is looked up.
#[inline(always)]
pub(crate) fn distance<const N: usize>(from: Square, to: Square) -> i32 {
    if N == NARROW { narrow::distance(from, to) } else { from.distance(to) }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::grid::{Shape, WIDE};

    fn agrees_with_walking<const N: usize>(shape: Shape) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (from, rarity) in shape.squares().flat_map(|from| (0..500).map(move |sample| (from, 1 + sample % 4))) {
            let occupied = Bits([(); N].map(|()| (0..rarity).fold(u64::MAX, |word, _| word & random.random::<u64>())));
            let walk = |&(dx, dy): &(i32, i32)| {
                let next = |&at: &Square| shape.offset(at, dx, dy).filter(|_| !occupied.has(at));
                let seen: Vec<Square> = std::iter::successors(shape.offset(from, dx, dy), next).collect();
                if let Some((&last, before)) = seen.split_last() {
                    assert_eq!(between::<N>(from, last), before.iter().copied().collect());
                }
                seen
            };
            assert_eq!(straight(from, occupied), [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().flat_map(walk).collect());
            assert_eq!(diagonal(from, occupied), [(1, 1), (-1, 1), (1, -1), (-1, -1)].iter().flat_map(walk).collect());
        }
    }

    #[test]
    fn lookups_agree_with_walking() {
        agrees_with_walking::<NARROW>(Shape::STANDARD);
        agrees_with_walking::<WIDE>(Shape::LARGEST);
    }
}

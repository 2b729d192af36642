//! Distance maps: the least number of moves from one square to each of the others.

use std::fmt;

use crate::board::Board;
use crate::grid::{Side, Square, SquareSet};
use crate::piece::{ConcretePieceType, Directions, Movement};

/// How many moves each square is from a start.
///
/// It displays with rank 8 first and `--` where the piece cannot go:
///
/// ```
/// let map = fairyboard::DistanceMap::of_leaper(2, 1, "a8".parse()?);
/// assert!(map.to_string().starts_with(" 0  3  2  3  2  3  4  5\n 3  4  1  2"));
/// assert_eq!(map.distance("h1".parse()?), Some(6));
/// # Ok::<(), fairyboard::SquareError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap([Option<u8>; 64]);

impl DistanceMap {
    /// For a White piece of `kind` on an empty board.
    pub fn of_kind(kind: &ConcretePieceType, from: Square) -> Self {
        let tables = kind.tables(Side::White);
        Self::spread(from, |at| tables.targets(at, SquareSet::EMPTY).quiet)
    }

    /// For a piece that leaps `a` by `b` in all eight directions.
    pub fn of_leaper(a: i64, b: i64, from: Square) -> Self {
        let leaper = i32::try_from(a).ok().zip(i32::try_from(b).ok()).and_then(|(dx, dy)| {
            let leap = Movement { directions: Directions::All, ..Movement::plain(dx, dy, 1) };
            ConcretePieceType::new("leaper", 'L', vec![leap]).ok()
        });
        // The leaps that make no kind are those that go nowhere or off the board.
        leaper.map_or_else(|| Self::spread(from, |_| SquareSet::EMPTY), |kind| Self::of_kind(&kind, from))
    }

    /// For the piece on `from`, which the other pieces block as they would block its moves.
    pub fn on_board(board: &Board, from: Square) -> Option<Self> {
        let piece = board.piece_at(from)?;
        let (tables, others) = (piece.kind().tables(piece.side()), board.occupied() - from.set());
        Some(Self::spread(from, |at| tables.targets(at, others).quiet - others))
    }

    /// The least number of moves to `square`, if it can be reached.
    pub fn distance(&self, square: Square) -> Option<usize> {
        self.0[square.index()].map(usize::from)
    }

    pub(crate) fn reached(&self) -> SquareSet {
        Square::all().filter(|&square| self.distance(square).is_some()).collect()
    }

    pub(crate) fn spread(from: Square, targets: impl Fn(Square) -> SquareSet) -> Self {
        let mut distances = [None; 64];
        let (mut frontier, mut seen, mut distance) = (from.set(), from.set(), 0);
        while frontier.any() {
            let mut next = SquareSet::EMPTY;
            for square in frontier {
                distances[square.index()] = Some(distance);
                next |= targets(square);
            }
            frontier = next - seen;
            seen |= next;
            distance += 1;
        }
        Self(distances)
    }
}

impl fmt::Display for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..8).rev() {
            for x in 0..8 {
                match self.distance(Square::at(x, y)) {
                    Some(distance) => write!(f, "{distance:2}")?,
                    None => f.write_str("--")?,
                }
                f.write_str(if x == 7 { "\n" } else { " " })?;
            }
        }
        Ok(())
    }
}

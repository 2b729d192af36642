//! Distance maps: the least number of moves from one square to each of the others.

use std::fmt;

use itertools::Itertools;

use crate::board::Board;
use crate::grid::{BySquare, Shape, Side, Square, SquareSet};
use crate::piece::{ConcretePieceType, Directions, Movement};

/// How many moves each square is from a start.
///
/// It displays with the top rank first and `--` where the piece cannot go:
///
/// ```
/// let map = fairyboard::DistanceMap::of_leaper(2, 1, "a8".parse()?);
/// assert!(map.to_string().starts_with(" 0  3  2  3  2  3  4  5\n 3  4  1  2"));
/// assert_eq!(map.distance("h1".parse()?), Some(6));
/// # Ok::<(), fairyboard::SquareError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap {
    shape: Shape,
    distances: BySquare<Option<u8>>,
}

impl DistanceMap {
    /// The distances for a White piece of `kind` on an empty 8x8 board.
    pub fn of_kind(kind: &ConcretePieceType, from: Square) -> Self {
        Self::of_kind_on(Shape::STANDARD, kind, from)
    }

    /// The distances for a piece that leaps `a` by `b` in all eight directions, on an 8x8 board.
    pub fn of_leaper(a: i64, b: i64, from: Square) -> Self {
        Self::of_leaper_on(Shape::STANDARD, a, b, from)
    }

    pub(crate) fn of_kind_on(shape: Shape, kind: &ConcretePieceType, from: Square) -> Self {
        let tables = kind.tables(shape, Side::White);
        Self::spread(shape, from, |at| tables.targets(at, SquareSet::EMPTY).quiet)
    }

    pub(crate) fn of_leaper_on(shape: Shape, a: i64, b: i64, from: Square) -> Self {
        let is_on_board = (1..=shape.longest_slide() as u64).contains(&a.unsigned_abs().max(b.unsigned_abs()));
        let leap = Movement { directions: Directions::All, ..Movement::plain(a as i32, b as i32, 1) };
        let leaper = is_on_board.then(|| ConcretePieceType::new("leaper", 'L', vec![leap]).ok()).flatten();
        match leaper {
            Some(kind) => Self::of_kind_on(shape, &kind, from),
            None => Self::spread(shape, from, |_| SquareSet::EMPTY),
        }
    }

    /// The distances for the piece on `from`, which the other pieces block as they would block its moves.
    pub fn on_board(board: &Board, from: Square) -> Option<Self> {
        let piece = board.piece_at(from)?;
        let (tables, others) = (piece.kind().tables(board.shape(), piece.side()), board.blockers() - from.set());
        Some(Self::spread(board.shape(), from, |at| tables.targets(at, others).quiet - others))
    }

    /// The least number of moves to `square`, if it can be reached.
    pub fn distance(&self, square: Square) -> Option<usize> {
        self.distances[self.shape.offset(square, 0, 0)?].map(usize::from)
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn spread(shape: Shape, from: Square, targets: impl Fn(Square) -> SquareSet) -> Self {
        let mut distances = BySquare::blank(shape);
        for (frontier, distance) in frontiers(from.set() & shape.all(), targets).zip(0..=u8::MAX) {
            frontier.into_iter().for_each(|square| distances[square] = Some(distance));
        }
        Self { shape, distances }
    }
}

/// A breadth-first search: the squares that are first reached after no move, after one, and so on.
fn frontiers(start: SquareSet, targets: impl Fn(Square) -> SquareSet) -> impl Iterator<Item = SquareSet> {
    let mut seen = start;
    std::iter::successors(Some(start), move |frontier| {
        let next = frontier.into_iter().fold(SquareSet::EMPTY, |next, square| next | targets(square)) - seen;
        seen |= next;
        next.any().then_some(next)
    })
}

/// The squares that any number of moves lead to, including `from`.
pub(crate) fn reachable(from: Square, targets: impl Fn(Square) -> SquareSet) -> SquareSet {
    frontiers(from.set(), targets).fold(SquareSet::EMPTY, |all, frontier| all | frontier)
}

impl fmt::Display for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let furthest = self.shape.squares().filter_map(|square| self.distance(square)).max();
        let width = if furthest > Some(99) { 3 } else { 2 };
        for y in (0..self.shape.ranks()).rev() {
            let cell = |x| self.distance(Square::at(x, y)).map_or("--".to_owned(), |distance| distance.to_string());
            writeln!(f, "{:>width$}", (0..self.shape.files()).map(cell).format(" "))?;
        }
        Ok(())
    }
}

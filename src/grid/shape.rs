//! The size of a board, and the geometry that depends on it.

use super::{Side, Square, SquareError, SquareSet};
use crate::text::quoted;

/// How many files and ranks a board has, each 1 to 16. It displays as `10x8`.
///
/// ```
/// let game = fairyboard::Game::new(&fairyboard::Catalog::built_in().rules("capablanca")?);
/// let corner = game.board().shape().square(9, 0).ok_or("off the board")?;
/// assert_eq!(corner.to_string(), "j1");
/// assert!(game.board().index_at(corner).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{files}x{ranks}")]
pub struct Shape {
    files: u8,
    ranks: u8,
}

impl Shape {
    pub(crate) const STANDARD: Shape = Shape { files: 8, ranks: 8 };
    pub(crate) const LARGEST: Shape = Shape { files: 16, ranks: 16 };

    pub(crate) fn new(files: usize, ranks: usize) -> Option<Shape> {
        matches!((files, ranks), (1..=16, 1..=16)).then_some(Shape { files: files as u8, ranks: ranks as u8 })
    }

    /// Reads a size such as `10x8`. An error is a cause and a remedy.
    pub(crate) fn read(text: &str) -> Result<Shape, (String, &'static str)> {
        let sides = text.split_once(['x', 'X', '×']);
        let Some([Ok(files), Ok(ranks)]) = sides.map(|(files, ranks)| [files, ranks].map(|side| side.trim().parse()))
        else {
            let cause = format!("{} is not the size of a board", quoted(text));
            return Err((cause, "write files by ranks, each 1 to 16, as in \"10x8\""));
        };
        let remedy = "give it 1 to 16 files and 1 to 16 ranks";
        Shape::new(files, ranks).ok_or_else(|| (format!("a board cannot be {files}x{ranks}"), remedy))
    }

    /// How many squares a rank has.
    pub const fn files(self) -> i32 {
        self.files as i32
    }

    /// How many squares a file has.
    pub const fn ranks(self) -> i32 {
        self.ranks as i32
    }

    /// The square on file `x` (0 is a) and rank `y` (0 is 1), if it is on the board.
    pub const fn square(self, x: i32, y: i32) -> Option<Square> {
        if 0 <= x && x < self.files() && 0 <= y && y < self.ranks() { Some(Square::at(x, y)) } else { None }
    }

    pub(crate) const fn offset(self, from: Square, dx: i32, dy: i32) -> Option<Square> {
        self.square(from.x().saturating_add(dx), from.y().saturating_add(dy))
    }

    /// Whether the first word of a set holds all its squares.
    #[inline(always)]
    pub(crate) const fn is_narrow(self) -> bool {
        self.files <= 8 && self.ranks <= 8
    }

    /// The most steps that a piece can take in a line.
    pub(crate) fn longest_slide(self) -> i32 {
        self.files().max(self.ranks()) - 1
    }

    /// The corner opposite a1.
    pub(crate) const fn last(self) -> Square {
        Square::at(self.files() - 1, self.ranks() - 1)
    }

    /// One of the squares in the middle.
    pub(crate) const fn centre(self) -> Square {
        Square::at(0, 0).halfway_to(self.last())
    }

    pub(crate) const fn area(self) -> usize {
        self.files as usize * self.ranks as usize
    }

    pub(crate) fn all(self) -> SquareSet {
        SquareSet::rectangle(Square::at(0, 0), self.last())
    }

    /// Every square, ordered by rank and then by file.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.ranks()).flat_map(move |y| (0..self.files()).map(move |x| Square::at(x, y)))
    }

    pub(crate) const fn home_rank(self, side: Side) -> i32 {
        (self.ranks() - 1) * side as i32
    }

    /// The rank of `square` as `side` counts them, from 0.
    pub(crate) const fn own_rank(self, square: Square, side: Side) -> i32 {
        (square.y() - self.home_rank(side)).abs()
    }

    /// Rotates the square by half a turn, as the other side sees it.
    pub(crate) const fn turned(self, square: Square) -> Square {
        Square::at(self.files() - 1 - square.x(), self.ranks() - 1 - square.y())
    }

    /// Mirrors the square along its file.
    pub(crate) const fn opposite(self, square: Square) -> Square {
        Square::at(square.x(), self.ranks() - 1 - square.y())
    }

    pub(crate) fn read_file(self, letter: char) -> Option<i32> {
        ('a'..).take(self.files.into()).position(|known| known == letter.to_ascii_lowercase()).map(|x| x as i32)
    }

    pub(crate) fn read_rank(self, number: &str) -> Option<i32> {
        let rank = number.parse::<i32>().ok().filter(|_| !number.starts_with(['0', '+']))?;
        (1..=self.ranks()).contains(&rank).then(|| rank - 1)
    }

    pub(crate) fn read_square(self, text: &str) -> Result<Square, SquareError> {
        let mut chars = text.trim().chars();
        let place = chars.next().and_then(|file| self.read_file(file)).zip(self.read_rank(chars.as_str()));
        place.map(|(x, y)| Square::at(x, y)).ok_or_else(|| SquareError(text.to_owned(), self.last()))
    }

    /// The square that `text` starts with, and the rest of it.
    pub(crate) fn split_square(self, text: &str) -> Option<(Square, &str)> {
        let rest = text.get(1..)?.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((self.read_square(&text[..text.len() - rest.len()]).ok()?, rest))
    }
}

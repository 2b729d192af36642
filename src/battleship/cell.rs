//! Coordinates: a single square, and the squares that a ship covers.

use std::str::FromStr;

use crate::text::quoted;

/// A square of a match's grid, written `B7`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("{}{}", self.row_letter(), col + 1)]
pub(crate) struct Cell {
    pub(crate) row: usize,
    pub(crate) col: usize,
}

impl Cell {
    pub(crate) fn all(size: usize) -> impl Iterator<Item = Cell> {
        (0..size * size).map(move |index| Cell::from_index(index, size))
    }

    pub(crate) fn within(row: i32, col: i32, size: usize) -> Option<Cell> {
        let inside = |at: i32| usize::try_from(at).ok().filter(|&at| at < size);
        Some(Cell { row: inside(row)?, col: inside(col)? })
    }

    pub(super) fn from_index(index: usize, size: usize) -> Cell {
        Cell { row: index / size, col: index % size }
    }

    pub(crate) fn index(self, size: usize) -> usize {
        self.row * size + self.col
    }

    pub(crate) fn row_letter(self) -> char {
        (b'A' + (self.row % 26) as u8) as char
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Cell, String> {
        let read = || {
            let (letter, number) = text.trim().split_at_checked(1)?;
            let row = letter.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_uppercase() - b'A';
            let col = number.trim_start_matches([' ', '-']).parse::<u8>().ok()?.checked_sub(1)?;
            Some(Cell { row: row.into(), col: col.into() })
        };
        read().ok_or_else(|| format!("{} is not a square; write a letter and a number, such as B7", quoted(text)))
    }
}

/// A ship's placement: its top left square and its direction. It is written `B7 across` or `B7 down`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{bow} {}", if *horizontal { "across" } else { "down" })]
pub(crate) struct Berth {
    pub(crate) bow: Cell,
    pub(crate) horizontal: bool,
}

impl FromStr for Berth {
    type Err = String;

    fn from_str(text: &str) -> Result<Berth, String> {
        match text.split_once(' ') {
            Some((bow, way @ ("across" | "down"))) => Ok(Berth { bow: bow.parse()?, horizontal: way == "across" }),
            _ => Err(format!("{} is not a berth", quoted(text))),
        }
    }
}

impl Berth {
    pub(super) fn new(row: usize, col: usize, horizontal: bool) -> Berth {
        Berth { bow: Cell { row, col }, horizontal }
    }

    pub(crate) fn cells(self, length: usize) -> impl Iterator<Item = Cell> {
        let Cell { row, col } = self.bow;
        (0..length).map(move |k| if self.horizontal { Cell { row, col: col + k } } else { Cell { row: row + k, col } })
    }

    pub(super) fn is_inside(self, length: usize, size: usize) -> bool {
        let (along, across) = if self.horizontal { (self.bow.col, self.bow.row) } else { (self.bow.row, self.bow.col) };
        across < size && along.saturating_add(length) <= size
    }

    /// Lists every distinct placement of a ship on an empty grid.
    pub(super) fn all(length: usize, size: usize) -> impl Iterator<Item = Berth> {
        let berths = Cell::all(size).flat_map(|bow| [true, false].map(|horizontal| Berth { bow, horizontal }));
        berths.filter(move |berth| berth.is_inside(length, size) && (berth.horizontal || length > 1))
    }
}

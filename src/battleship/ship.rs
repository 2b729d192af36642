//! Ships, before and after they are placed.

use super::Berth;

/// A name and a length.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ship {
    name: String,
    size: usize,
}

impl Ship {
    /// A ship that covers `size` squares.
    pub fn new(name: &str, size: usize) -> Self {
        Self { name: name.to_owned(), size }
    }

    /// Returns the ship's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the number of squares that the ship covers.
    pub fn size(&self) -> usize {
        self.size
    }
}

/// A ship on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedShip {
    pub(super) ship: Ship,
    pub(super) berth: Berth,
    pub(super) hits: usize,
}

impl PlacedShip {
    /// Returns the ship's name and size.
    pub fn ship(&self) -> &Ship {
        &self.ship
    }

    /// The row and column of its top left square.
    pub fn origin(&self) -> (i32, i32) {
        (self.berth.bow.row as i32, self.berth.bow.col as i32)
    }

    /// Whether it runs to higher columns, rather than to higher rows.
    pub fn is_horizontal(&self) -> bool {
        self.berth.horizontal
    }

    /// Whether all of its squares have been hit.
    pub fn is_sunk(&self) -> bool {
        self.hits == self.ship.size
    }
}

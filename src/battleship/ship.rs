//! Ships, before and after they are placed, and the fleet of a match.

use std::str::FromStr;

use super::Berth;
use crate::text::{is_valid_name, quoted};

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

/// The ships that each player has. It is written `Patrol:2,Barge:4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fleet(pub(crate) Vec<Ship>);

impl Default for Fleet {
    fn default() -> Fleet {
        let ships = [("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2)];
        Fleet(ships.map(|(name, size)| Ship::new(name, size)).into())
    }
}

impl FromStr for Fleet {
    type Err = String;

    fn from_str(text: &str) -> Result<Fleet, String> {
        let ship = |entry: &str| {
            let (name, size) = entry.rsplit_once(':')?;
            let (name, size) = (name.trim(), size.trim().parse().ok()?);
            (is_valid_name(name) && size > 0).then(|| Ship::new(name, size))
        };
        let remedy = "write a name of up to 32 characters and a length, as in \"Patrol:2,Barge:4\"";
        let refusal = |entry: &str| format!("{} is not a ship; {remedy}", quoted(entry));
        let entries = text.trim().trim_end_matches(',').split(',');
        entries.map(|entry| ship(entry).ok_or_else(|| refusal(entry))).collect::<Result<_, _>>().map(Fleet)
    }
}

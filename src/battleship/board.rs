//! One player's grid, with its ships and the shots that it has received.

use super::{Berth, Cell, Error, MAX_SIZE, PlacedShip, Ship};

/// What a shot did. It displays as `HIT`, `MISS` or `SUNK`.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Shot {
    /// The shot fell in the water.
    Miss,
    /// The shot hit a ship that is still afloat.
    Hit,
    /// The shot hit the last square of this ship.
    Sunk(Ship),
}

impl Shot {
    /// Returns the ship that the shot sank, if any.
    pub fn sunk(&self) -> Option<&Ship> {
        if let Shot::Sunk(ship) = self { Some(ship) } else { None }
    }

    /// The answer with the name of any ship that sank, such as `SUNK Cruiser`.
    pub(crate) fn in_words(&self) -> String {
        self.sunk().map_or_else(|| self.to_string(), |ship| format!("{self} {}", ship.name()))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Square {
    ship: Option<u32>,
    attacked: bool,
}

/// One player's grid and the ships on it.
#[derive(Clone, Debug)]
pub struct Board {
    size: usize,
    squares: Vec<Square>,
    ships: Vec<PlacedShip>,
    afloat: usize,
}

impl Board {
    /// An empty grid of `size` by `size`, from 1 to 1,000.
    pub fn new(size: usize) -> Result<Self, Error> {
        if (1..=MAX_SIZE).contains(&size) { Ok(Self::of_valid_size(size)) } else { Err(Error::Size(size)) }
    }

    pub(super) fn of_valid_size(size: usize) -> Self {
        Self { size, squares: vec![Square::default(); size * size], ships: Vec::new(), afloat: 0 }
    }

    /// The length of a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The ships, in the order in which they were placed.
    pub fn ships(&self) -> &[PlacedShip] {
        &self.ships
    }

    /// Places a ship inside the grid. It may touch others, but not lie on one or on a square that has been fired at.
    pub fn place_ship(&mut self, ship: &Ship, row: i32, col: i32, horizontal: bool) -> Result<(), Error> {
        self.place(ship, Berth { bow: self.cell(row, col)?, horizontal })
    }

    pub(super) fn check_berth(&self, ship: &Ship, berth: Berth) -> Result<(), Error> {
        if ship.size() == 0 {
            return Err(Error::EmptyShip);
        }
        if !berth.is_inside(ship.size(), self.size) {
            return Err(Error::OffGrid);
        }
        berth.cells(ship.size()).try_for_each(|cell| match self.squares[cell.index(self.size)] {
            Square { ship: Some(other), .. } => Err(Error::Overlap(self.ships[other as usize].ship.name().to_owned())),
            Square { attacked: true, .. } => Err(Error::AlreadyAttacked),
            _ => Ok(()),
        })
    }

    pub(super) fn place(&mut self, ship: &Ship, berth: Berth) -> Result<(), Error> {
        self.check_berth(ship, berth)?;
        for cell in berth.cells(ship.size()) {
            self.squares[cell.index(self.size)].ship = Some(self.ships.len() as u32);
        }
        self.ships.push(PlacedShip { ship: ship.clone(), berth, hits: 0 });
        self.afloat += 1;
        Ok(())
    }

    fn cell(&self, row: i32, col: i32) -> Result<Cell, Error> {
        Cell::within(row, col, self.size).ok_or(Error::OffGrid)
    }

    pub(super) fn receive(&mut self, row: i32, col: i32) -> Result<Shot, Error> {
        let index = self.cell(row, col)?.index(self.size);
        if std::mem::replace(&mut self.squares[index].attacked, true) {
            return Err(Error::AlreadyAttacked);
        }
        let Some(placed) = self.squares[index].ship.map(|ship| &mut self.ships[ship as usize]) else {
            return Ok(Shot::Miss);
        };
        placed.hits += 1;
        self.afloat -= usize::from(placed.is_sunk());
        Ok(if placed.is_sunk() { Shot::Sunk(placed.ship.clone()) } else { Shot::Hit })
    }

    pub(super) fn has_lost(&self) -> bool {
        self.afloat == 0 && !self.ships.is_empty()
    }
}

//! A match as one player knows it.

use itertools::Itertools;

use super::evidence::Evidence;
use super::{Berth, Board, Cell, Error, Ship, Shot};

/// The stage of a match, with the player (0 or 1) who is placing, is firing or has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Placing(usize),
    Firing { player: usize, shots_left: usize },
    Won(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Report {
    pub(crate) cell: Cell,
    pub(crate) shot: Shot,
}

/// All that one player may know, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) player: usize,
    pub(crate) size: usize,
    pub(crate) ships: Vec<Ship>,
    pub(crate) salvo: bool,
    pub(crate) names: [String; 2],
    pub(crate) phase: Phase,
    pub(crate) resigner: Option<usize>,
    pub(crate) own: Vec<Option<Berth>>,
    /// The enemy's berths are all `None` until the match is over.
    pub(crate) enemy: Vec<Option<Berth>>,
    pub(crate) fired: Vec<Report>,
    pub(crate) received: Vec<Report>,
    /// How many of `received` came in the other player's last turn.
    pub(crate) last_received: usize,
}

impl View {
    /// Builds a board with the player's own ships, except the `excluded` one.
    pub(super) fn as_board(&self, excluded: Option<usize>) -> Board {
        let mut board = Board::of_valid_size(self.size);
        for (index, (ship, berth)) in self.ships.iter().zip(&self.own).enumerate() {
            // Each berth was checked when it was taken.
            let _ = berth.filter(|_| Some(index) != excluded).map(|berth| board.place(ship, berth));
        }
        board
    }

    pub(crate) fn check_berth(&self, ship: usize, berth: Berth) -> Result<(), Error> {
        self.as_board(Some(ship)).check_berth(self.ships.get(ship).ok_or(Error::EmptyShip)?, berth)
    }

    /// Returns the ship that covers each square, by the square's index.
    pub(crate) fn chart(&self, berths: &[Option<Berth>]) -> Vec<Option<usize>> {
        let mut chart = vec![None; self.size * self.size];
        for (index, (ship, berth)) in self.ships.iter().zip(berths).enumerate() {
            for cell in berth.iter().flat_map(|berth| berth.cells(ship.size())) {
                chart[cell.index(self.size)] = Some(index);
            }
        }
        chart
    }

    pub(crate) fn own_ship_at(&self, cell: Cell) -> Option<usize> {
        self.chart(&self.own)[cell.index(self.size)]
    }

    pub(super) fn evidence(&self) -> Evidence {
        let mut evidence = Evidence::new(self.size, &self.ships);
        self.fired.iter().for_each(|report| evidence.add(report.cell, &report.shot));
        evidence
    }

    /// The squares, by index, that the player's shots prove to be of sunken ships.
    pub(crate) fn certain_wrecks(&self) -> Vec<bool> {
        self.evidence().certain_wrecks()
    }

    /// Which of the enemy's ships have been reported sunk.
    pub(crate) fn enemy_sunk(&self) -> Vec<bool> {
        let mut reported = self.fired.iter().filter_map(|report| report.shot.sunk()).collect_vec();
        let mut take = |ship| reported.iter().position(|&other| other == ship).map(|at| reported.swap_remove(at));
        self.ships.iter().map(|ship| take(ship).is_some()).collect()
    }
}

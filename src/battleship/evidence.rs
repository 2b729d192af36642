//! What a player can know from their own shots.

use itertools::Itertools;

use super::{Berth, Cell, Ship, Shot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Unknown,
    Miss,
    /// The square was hit by the shot with this number.
    Hit(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SunkShip {
    pub(super) length: usize,
    last_hit: usize,
}

/// What shots have shown. A sinking names the ship, but not its other squares.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub(super) size: usize,
    pub(super) marks: Vec<Mark>,
    pub(super) shots: usize,
    pub(super) sunk: Vec<SunkShip>,
    /// The number of ships afloat, indexed by length.
    pub(super) afloat: Vec<usize>,
}

/// A ship's squares, by index.
pub(super) type Placement = std::iter::StepBy<std::ops::Range<usize>>;

impl Evidence {
    pub(super) fn new(size: usize, fleet: &[Ship]) -> Evidence {
        let mut afloat = vec![0; size + 1];
        fleet.iter().for_each(|ship| afloat[ship.size()] += 1);
        Evidence { size, marks: vec![Mark::Unknown; size * size], shots: 0, sunk: Vec::new(), afloat }
    }

    pub(super) fn add(&mut self, cell: Cell, shot: &Shot) {
        let index = cell.index(self.size);
        self.marks[index] = if *shot == Shot::Miss { Mark::Miss } else { Mark::Hit(self.shots) };
        self.shots += 1;
        let is_afloat = |&length: &usize| self.afloat.get(length).is_some_and(|&count| count > 0);
        if let Some(length) = shot.sunk().map(Ship::size).filter(is_afloat) {
            self.afloat[length] -= 1;
            self.sunk.push(SunkShip { length, last_hit: index });
        }
    }

    pub(super) fn placements_through(&self, index: usize, length: usize) -> impl Iterator<Item = Placement> + use<> {
        let (size, Cell { row, col }) = (self.size, Cell::from_index(index, self.size));
        let across = (0..length.min(col + 1)).map(move |back| Berth::new(row, col - back, true));
        let down = (0..length.min(row + 1)).map(move |back| Berth::new(row - back, col, false));
        let berths = across.chain(down.filter(move |_| length > 1)).filter(move |berth| berth.is_inside(length, size));
        berths.map(move |berth| {
            let (bow, step) = (berth.bow.index(size), if berth.horizontal { 1 } else { size });
            (bow..bow + length * step).step_by(step)
        })
    }

    /// Lists the possible placements of a sunk ship, which must lie on hits made no later than its sinking.
    pub(super) fn placements_of(&self, wreck: SunkShip) -> impl Iterator<Item = Placement> {
        let in_time = move |index: usize| match (self.marks[index], self.marks[wreck.last_hit]) {
            (Mark::Hit(hit), Mark::Hit(sinking)) => hit <= sinking,
            _ => false,
        };
        self.placements_through(wreck.last_hit, wreck.length).filter(move |placement| placement.clone().all(in_time))
    }

    /// Marks the squares that must belong to sunken ships.
    pub(super) fn certain_wrecks(&self) -> Vec<bool> {
        let mut certain = vec![false; self.marks.len()];
        for &wreck in &self.sunk {
            let placements: Vec<Placement> =
                self.placements_of(wreck).filter(|placement| placement.clone().all(|index| !certain[index])).collect();
            for index in placements.first().cloned().into_iter().flatten() {
                certain[index] |= placements.iter().all(|placement| placement.clone().contains(&index));
            }
        }
        certain
    }
}

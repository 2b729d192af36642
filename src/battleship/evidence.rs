//! What a player can know from their own shots.

use super::{Berth, Cell, Ship, Shot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sea {
    Unknown,
    Miss,
    /// By the shot with this number.
    Hit(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wreck {
    pub(super) length: usize,
    last_hit: usize,
}

/// What shots have shown. A sinking names the ship, but not its other squares.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub(super) size: usize,
    pub(super) sea: Vec<Sea>,
    pub(super) shots: usize,
    pub(super) sunk: Vec<Wreck>,
    /// How many ships of each length are afloat.
    pub(super) afloat: Vec<usize>,
}

/// A ship's squares, by index.
pub(super) type Hull = std::iter::StepBy<std::ops::Range<usize>>;

impl Evidence {
    pub(super) fn new(size: usize, fleet: &[Ship]) -> Evidence {
        let mut afloat = vec![0; size + 1];
        fleet.iter().for_each(|ship| afloat[ship.size()] += 1);
        Evidence { size, sea: vec![Sea::Unknown; size * size], shots: 0, sunk: Vec::new(), afloat }
    }

    pub(super) fn add(&mut self, cell: Cell, shot: &Shot) {
        let index = cell.index(self.size);
        self.sea[index] = if *shot == Shot::Miss { Sea::Miss } else { Sea::Hit(self.shots) };
        self.shots += 1;
        if let Some(length) =
            shot.sunk().map(Ship::size).filter(|&length| self.afloat.get(length).is_some_and(|&count| count > 0))
        {
            self.afloat[length] -= 1;
            self.sunk.push(Wreck { length, last_hit: index });
        }
    }

    pub(super) fn hulls_through(&self, index: usize, length: usize) -> impl Iterator<Item = Hull> + use<> {
        let (size, Cell { row, col }) = (self.size, Cell::from_index(index, self.size));
        let across =
            (0..length.min(col + 1)).map(move |back| Berth { bow: Cell { row, col: col - back }, horizontal: true });
        let down =
            (0..length.min(row + 1)).map(move |back| Berth { bow: Cell { row: row - back, col }, horizontal: false });
        across.chain(down.filter(move |_| length > 1)).filter(move |berth| berth.is_inside(length, size)).map(
            move |berth| {
                let (bow, step) = (berth.bow.index(size), if berth.horizontal { 1 } else { size });
                (bow..bow + length * step).step_by(step)
            },
        )
    }

    /// A wreck lies on hits that came no later than its sinking.
    pub(super) fn hulls_of(&self, wreck: Wreck) -> impl Iterator<Item = Hull> {
        let in_time = move |index: usize| matches!((self.sea[index], self.sea[wreck.last_hit]), (Sea::Hit(hit), Sea::Hit(sinking)) if hit <= sinking);
        self.hulls_through(wreck.last_hit, wreck.length).filter(move |hull| hull.clone().all(in_time))
    }

    /// The squares that must belong to sunken ships.
    pub(super) fn certain_wrecks(&self) -> Vec<bool> {
        let mut certain = vec![false; self.sea.len()];
        for &wreck in &self.sunk {
            let hulls: Vec<Hull> =
                self.hulls_of(wreck).filter(|hull| hull.clone().all(|index| !certain[index])).collect();
            let shared = hulls
                .first()
                .into_iter()
                .flat_map(Clone::clone)
                .filter(|&index| hulls.iter().all(|hull| hull.clone().any(|other| other == index)));
            shared.for_each(|index| certain[index] = true);
        }
        certain
    }
}

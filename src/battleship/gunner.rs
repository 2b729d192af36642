//! The computer player. It is told the fleet and what its own shots did, and so cannot cheat.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::evidence::{Evidence, Mark};
use super::{Berth, Board, Cell, Error, Ship, Shot, View, odds};

/// How a [`Gunner`] aims.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Level 1 fires at random.
    Random,
    /// Level 2 fires on a chequered pattern, and then beside its hits.
    Hunter,
    /// Level 3 fires where a ship most probably lies.
    #[default]
    Reckoner,
}

impl Skill {
    pub(crate) const ALL: [Skill; 3] = [Skill::Random, Skill::Hunter, Skill::Reckoner];

    pub(crate) fn of_level(level: u8) -> Option<Skill> {
        Skill::ALL.into_iter().find(|skill| skill.level() == level)
    }

    pub(crate) fn level(self) -> u8 {
        self as u8 + 1
    }
}

/// Chooses shots from the results of earlier ones. The same seed and results give the same shots.
#[derive(Clone, Debug)]
pub struct Gunner {
    evidence: Evidence,
    skill: Skill,
    seed: u64,
}

impl Gunner {
    /// A gunner that faces `fleet` on a grid of `size` by `size`.
    pub fn new(size: usize, fleet: &[Ship], skill: Skill, seed: u64) -> Result<Gunner, Error> {
        let board = Board::new(size)?;
        fleet.iter().try_for_each(|ship| board.check_berth(ship, Berth::new(0, 0, true)))?;
        Ok(Gunner { evidence: Evidence::new(size, fleet), skill, seed })
    }

    pub(super) fn from_view(view: &View, skill: Skill, seed: u64) -> Gunner {
        Gunner { evidence: view.evidence(), skill, seed }
    }

    /// Records the result of a shot.
    pub fn observe(&mut self, row: i32, col: i32, shot: &Shot) -> Result<(), Error> {
        let size = self.evidence.size;
        let cell = Cell::within(row, col, size).ok_or(Error::OffGrid)?;
        if self.evidence.marks[cell.index(size)] != Mark::Unknown {
            return Err(Error::AlreadyAttacked);
        }
        self.evidence.add(cell, shot);
        Ok(())
    }

    /// The row and column to fire at next, unless every square has been fired at.
    pub fn aim(&self) -> Option<(i32, i32)> {
        self.target().map(|cell| (cell.row as i32, cell.col as i32))
    }

    pub(super) fn target(&self) -> Option<Cell> {
        let Evidence { size, ref marks, shots, .. } = self.evidence;
        let priority = match self.skill {
            Skill::Random => vec![0.0; marks.len()],
            Skill::Hunter => self.hunt(),
            Skill::Reckoner => odds::priority(&self.evidence).unwrap_or_else(|| self.hunt()),
        };
        let open = || (0..marks.len()).filter(|&index| marks[index] == Mark::Unknown);
        let best = open().map(|index| priority[index]).fold(0.0, f64::max);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!self.seed ^ ((shots as u64) << 40));
        let targets = open().filter(|&index| priority[index] >= best * (1.0 - 1e-9));
        targets.choose(&mut random).map(|index| Cell::from_index(index, size))
    }

    /// Hunt-and-target priorities: highest at the end of a run of hits, then beside a hit, then on a chequered pattern.
    fn hunt(&self) -> Vec<f64> {
        let Evidence { size, ref marks, .. } = self.evidence;
        let is_wounded = marks.iter().filter(|mark| matches!(mark, Mark::Hit(_))).count()
            > self.evidence.sunk.iter().map(|wreck| wreck.length).sum();
        let wrecks = self.evidence.certain_wrecks();
        let is_fresh_hit =
            |cell: &Cell| is_wounded && matches!(marks[cell.index(size)], Mark::Hit(_)) && !wrecks[cell.index(size)];
        let priority = |cell: Cell| {
            let run = |(down, right): (i32, i32)| {
                let neighbour = |k: i32| Cell::within(cell.row as i32 + k * down, cell.col as i32 + k * right, size);
                (1..=2).map_while(neighbour).take_while(is_fresh_hit).count()
            };
            2 * [(0, 1), (1, 0), (0, -1), (-1, 0)].map(run).into_iter().max().unwrap_or(0) + (cell.row + cell.col) % 2
        };
        Cell::all(size).map(|cell| priority(cell) as f64).collect()
    }
}

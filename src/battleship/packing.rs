//! Finds whether a fleet fits on a grid, and arranges it at random. Both take bounded time.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::{Berth, Cell, Ship};
use crate::text::quoted;

/// Packing is hard in general, so the exact search stops after about a twentieth of a second.
const MAX_STEPS: u32 = 3_000_000;

struct Occupancy {
    size: usize,
    taken: Vec<bool>,
}

impl Occupancy {
    fn new(size: usize) -> Occupancy {
        Occupancy { size, taken: vec![false; size * size] }
    }

    fn has_room(&self, berth: Berth, length: usize) -> bool {
        berth.is_inside(length, self.size) && berth.cells(length).all(|cell| !self.taken[cell.index(self.size)])
    }

    fn mark(&mut self, berth: Berth, length: usize, taken: bool) {
        berth.cells(length).for_each(|cell| self.taken[cell.index(self.size)] = taken);
    }
}

/// Returns a berth for each ship, or the reason that the fleet does not fit.
pub(super) fn pack(ships: &[Ship], size: usize) -> Result<Vec<Berth>, String> {
    const REMEDY: &str = "use a larger --size or a smaller --fleet";
    if let Some(ship) = ships.iter().find(|ship| ship.size() > size) {
        let (name, length) = (quoted(ship.name()), ship.size());
        return Err(format!("{name} is {length} squares long, and the grid only {size}; {REMEDY}"));
    }
    let needed: usize = ships.iter().map(Ship::size).sum();
    let spare = (size * size)
        .checked_sub(needed)
        .ok_or_else(|| format!("the fleet covers {needed} squares, and the grid has {}; {REMEDY}", size * size))?;
    if let Some(berths) = in_rows(ships, size) {
        return Ok(berths);
    }
    let (occupancy, waiting) = (Occupancy::new(size), vec![0; size + 1]);
    let mut packer = Packer { occupancy, waiting, placed: Vec::new(), left: ships.len(), steps: 0 };
    ships.iter().for_each(|ship| packer.waiting[ship.size()] += 1);
    if packer.fill_from(0, spare) {
        let placed = &mut packer.placed;
        let take = |ship: &Ship| Some(placed.swap_remove(placed.iter().position(|entry| entry.0 == ship.size())?).1);
        Ok(ships.iter().filter_map(take).collect())
    } else if packer.steps > MAX_STEPS {
        Err(format!("the fleet is too tight for a grid of {size}: no way to place it was found; {REMEDY}"))
    } else {
        Err(format!("the fleet cannot be arranged on a grid of {size} without ships overlapping; {REMEDY}"))
    }
}

/// Packs by first-fit decreasing, row by row, which works for all but tight fleets.
fn in_rows(ships: &[Ship], size: usize) -> Option<Vec<Berth>> {
    let (mut filled, mut berths) = (vec![0; size], vec![Berth::new(0, 0, true); ships.len()]);
    for index in (0..ships.len()).sorted_by_key(|&index| Reverse(ships[index].size())) {
        let row = filled.iter().position(|used| used + ships[index].size() <= size)?;
        berths[index].bow = Cell { row, col: filled[row] };
        filled[row] += ships[index].size();
    }
    Some(berths)
}

struct Packer {
    occupancy: Occupancy,
    /// How many ships of each length are still to be placed.
    waiting: Vec<usize>,
    placed: Vec<(usize, Berth)>,
    left: usize,
    steps: u32,
}

impl Packer {
    /// Backtracks: the first free square from `index` is either some ship's bow or one of the `spare` that stay empty.
    fn fill_from(&mut self, index: usize, spare: usize) -> bool {
        let size = self.occupancy.size;
        let free = (index..size * size).find(|&index| !self.occupancy.taken[index]);
        self.steps += 1;
        let Some(index) = free.filter(|_| self.left > 0 && self.steps <= MAX_STEPS) else { return self.left == 0 };
        for length in (1..=size).rev() {
            for horizontal in [true, false] {
                let berth = Berth { bow: Cell::from_index(index, size), horizontal };
                if self.waiting[length] == 0 || !self.occupancy.has_room(berth, length) {
                    continue;
                }
                self.occupancy.mark(berth, length, true);
                self.placed.push((length, berth));
                (self.waiting[length], self.left) = (self.waiting[length] - 1, self.left - 1);
                if self.fill_from(index + 1, spare) {
                    return true;
                }
                (self.waiting[length], self.left) = (self.waiting[length] + 1, self.left + 1);
                self.placed.pop();
                self.occupancy.mark(berth, length, false);
            }
        }
        spare > 0 && self.fill_from(index + 1, spare - 1)
    }
}

/// Picks a uniformly random arrangement by rejection sampling. If that fails, it perturbs the `known` one.
pub(super) fn scatter(ships: &[Ship], size: usize, known: &[Berth], random: &mut impl Rng) -> Vec<Berth> {
    let attempt = |_| {
        let mut occupancy = Occupancy::new(size);
        let mut drop_ship = |length: usize| {
            let (along, across) = (random.random_range(0..=size - length), random.random_range(0..size));
            let berth =
                if random.random() { Berth::new(across, along, true) } else { Berth::new(along, across, false) };
            occupancy.has_room(berth, length).then(|| occupancy.mark(berth, length, true)).map(|()| berth)
        };
        ships.iter().map(|ship| drop_ship(ship.size())).collect::<Option<Vec<Berth>>>()
    };
    (0..2000).find_map(attempt).unwrap_or_else(|| perturb(ships, size, known, random))
}

fn perturb(ships: &[Ship], size: usize, known: &[Berth], random: &mut impl Rng) -> Vec<Berth> {
    let (mut occupancy, mut berths) = (Occupancy::new(size), known.to_vec());
    let [transposed, mirrored]: [bool; 2] = random.random();
    for (berth, ship) in berths.iter_mut().zip(ships) {
        if mirrored {
            berth.bow.row = size - berth.bow.row - if berth.horizontal { 1 } else { ship.size() };
        }
        if transposed {
            *berth = Berth::new(berth.bow.col, berth.bow.row, !berth.horizontal);
        }
        occupancy.mark(*berth, ship.size(), true);
    }
    for _ in 0..8 {
        for (berth, ship) in berths.iter_mut().zip(ships) {
            occupancy.mark(*berth, ship.size(), false);
            let free = Berth::all(ship.size(), size).filter(|&other| occupancy.has_room(other, ship.size()));
            *berth = free.choose(random).unwrap_or(*berth);
            occupancy.mark(*berth, ship.size(), true);
        }
    }
    berths
}

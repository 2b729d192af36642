//! Estimates where the ships lie. Every placement that explains the hits is enumerated exactly, and the ships that have
//! not been hit are then counted as if they could overlap each other.

use super::evidence::{Evidence, Mark, Placement};

/// The most squares to examine for one shot. It stops the enumeration of many touching ships after a few milliseconds.
const MAX_WORK: usize = 3_000_000;

struct Enumeration<'a> {
    evidence: &'a Evidence,
    /// Marks the misses and the ships of the arrangement being tried.
    blocked: Vec<bool>,
    /// The squares of those ships that have not been fired at.
    covered: Vec<usize>,
    untouched: Vec<usize>,
    /// By square, the weight of the arrangements with a damaged ship there. `hidden` has intact ships, by length.
    wounded: Vec<f64>,
    hidden: Vec<Vec<f64>>,
    total: f64,
    work: usize,
}

/// Returns each square's priority as a target, or `None` if no arrangement fits the shots.
pub(super) fn priority(evidence: &Evidence) -> Option<Vec<f64>> {
    let squares = evidence.marks.len();
    let mut enumeration = Enumeration {
        evidence,
        blocked: evidence.marks.iter().map(|&mark| mark == Mark::Miss).collect(),
        covered: Vec::new(),
        untouched: evidence.afloat.clone(),
        wounded: vec![0.0; squares],
        hidden: evidence.afloat.iter().map(|&count| vec![0.0; if count > 0 { squares } else { 0 }]).collect(),
        total: 0.0,
        work: 0,
    };
    enumeration.enumerate(0, 1.0);
    (enumeration.total > 0.0).then(|| enumeration.priority())
}

impl Enumeration<'_> {
    /// Places the sunk ships from `next_wreck` on, and then a ship that is afloat on each remaining hit.
    fn enumerate(&mut self, next_wreck: usize, weight: f64) {
        let evidence = self.evidence;
        self.work += evidence.marks.len();
        if self.work > MAX_WORK {
            return;
        }
        if let Some(&wreck) = evidence.sunk.get(next_wreck) {
            let placements = evidence.placements_of(wreck);
            return placements.for_each(|placement| self.try_placement(placement, next_wreck + 1, weight));
        }
        let is_unknown = |index: usize| evidence.marks[index] == Mark::Unknown;
        let hit = (0..evidence.marks.len()).find(|&index| !is_unknown(index) && !self.blocked[index]);
        let Some(hit) = hit else { return self.count(weight) };
        for length in 1..self.untouched.len() {
            let ships = self.untouched[length];
            if ships > 0 {
                self.untouched[length] -= 1;
                for placement in evidence.placements_through(hit, length).filter(|ship| ship.clone().any(is_unknown)) {
                    self.try_placement(placement, next_wreck, weight * ships as f64 / evidence.marks.len() as f64);
                }
                self.untouched[length] += 1;
            }
        }
    }

    fn try_placement(&mut self, placement: Placement, next_wreck: usize, weight: f64) {
        if placement.clone().all(|index| !self.blocked[index]) {
            let before = self.covered.len();
            self.covered.extend(placement.clone().filter(|&index| self.evidence.marks[index] == Mark::Unknown));
            placement.clone().for_each(|index| self.blocked[index] = true);
            self.enumerate(next_wreck, weight);
            placement.for_each(|index| self.blocked[index] = false);
            self.covered.truncate(before);
        }
    }

    /// Adds one complete arrangement. Weights are divided by the grid's area so that large fleets do not overflow.
    fn count(&mut self, mut weight: f64) {
        let (size, squares) = (self.evidence.size, self.blocked.len());
        let mut runs: Vec<(usize, usize, usize)> = Vec::new();
        for (start, step) in (0..size).flat_map(|line| [(line * size, 1), (line, size)]) {
            let mut length = 0;
            for k in 0..=size {
                if k < size && !self.blocked[start + k * step] {
                    length += 1;
                } else if length > 0 {
                    runs.push((start + (k - length) * step, step, std::mem::take(&mut length)));
                }
            }
        }
        let berths = |length: usize| runs.iter().map(|run| (run.2 + 1).saturating_sub(length)).sum::<usize>() as f64;
        let fleet = || self.untouched.iter().copied().enumerate().filter(|&(_, ships)| ships > 0);
        for (length, ships) in fleet() {
            let share = berths(length) / squares as f64;
            weight = (0..ships).fold(weight, |weight, _| weight * share);
        }
        for (length, ships) in fleet().filter(|_| weight > 0.0) {
            let each = weight * ships as f64 / berths(length);
            for &(start, step, run) in runs.iter().filter(|run| run.2 >= length) {
                for k in 0..run {
                    let placements = (k + 1).min(run - k).min(length).min(run + 1 - length);
                    self.hidden[length][start + k * step] += each * placements as f64;
                }
            }
            self.work += 2 * squares;
        }
        self.covered.iter().for_each(|&index| self.wounded[index] += weight);
        self.total += weight;
    }

    /// Returns the odds of a hit, biased toward short ships, which are hardest to find, and a pattern that finds them.
    fn priority(&self) -> Vec<f64> {
        let mut priority = self.wounded.clone();
        let mut lengths = self.hidden.iter().enumerate().filter(|(_, odds)| !odds.is_empty()).peekable();
        let waste = lengths.peek().map(|&(shortest, odds)| self.waste(shortest, odds)).unwrap_or_default();
        for (length, odds) in lengths {
            for ((priority, odds), waste) in priority.iter_mut().zip(odds).zip(&waste) {
                // These constants were fitted on seeds other than the benchmark's. Nearby values do as well.
                *priority += odds * 3.0 / length as f64 * (1.0 - 0.3 * waste / (waste + 4.0));
            }
        }
        priority
    }

    /// Every `length`-th diagonal crosses any ship of that length. Returns for each square how many more shots
    /// the best such pattern through it needs than the best pattern of all.
    fn waste(&self, length: usize, odds: &[f64]) -> Vec<f64> {
        let size = self.evidence.size;
        let patterns = |index: usize| {
            [(index / size + index % size) % length, length + (index / size + size - index % size) % length]
        };
        let mut shots = vec![0_i32; 2 * length];
        for index in (0..odds.len()).filter(|&index| odds[index] > 0.0) {
            patterns(index).into_iter().for_each(|pattern| shots[pattern] += 1);
        }
        let fewest = shots.iter().copied().min().unwrap_or(0);
        let waste = |[rising, falling]: [usize; 2]| f64::from(shots[rising].min(shots[falling]) - fewest);
        (0..odds.len()).map(patterns).map(waste).collect()
    }
}

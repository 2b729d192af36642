//! The transposition table: what earlier searches found out about positions.

use std::collections::TryReserveError;

use crate::computer::score::DECIDED;
use crate::game::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    AtMost,
    Exact,
    AtLeast,
}

#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) best: Option<Move>,
    pub(crate) score: i32,
    pub(crate) estimate: i32,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

impl Finding {
    /// Whether its score settles a search in this window.
    pub(crate) fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    check: u32,
    best: Option<Move>,
    score: i16,
    estimate: i16,
    depth: u8,
    bound: Bound,
    age: u8,
}

pub(crate) struct Table {
    entries: Vec<Option<Entry>>,
    age: u8,
}

/// Wins are stored as distances from the position, and used as distances from the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + plies * score.signum() } else { score }
}

impl Table {
    pub(crate) fn with_entries(count: usize) -> Table {
        Table { entries: vec![None; count.max(1)], age: 0 }
    }

    pub(crate) fn with_mebibytes(size: usize) -> Result<Table, TryReserveError> {
        // A fixed size of entry keeps the count, and so the play, the same on every machine.
        let (count, mut entries) = (size << 16, Vec::new());
        entries.try_reserve_exact(count)?;
        entries.resize(count, None);
        Ok(Table { entries, age: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.entries.fill(None);
    }

    pub(crate) fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.entries.len() as u64) >> 32) as usize
    }

    pub(crate) fn find(&self, key: u64, ply: usize) -> Option<Finding> {
        let Entry { best, score, estimate, depth, bound, .. } =
            self.entries[self.index(key)].filter(|entry| entry.check == key as u32)?;
        Some(Finding {
            best,
            score: shifted(score.into(), -(ply as i32)),
            estimate: estimate.into(),
            depth: depth.into(),
            bound,
        })
    }

    pub(crate) fn keep(&mut self, key: u64, ply: usize, Finding { best, score, estimate, depth, bound }: Finding) {
        let index = self.index(key);
        let old = self.entries[index];
        if old.is_some_and(|old| old.age == self.age && bound != Bound::Exact && i32::from(old.depth) > depth + 3) {
            return;
        }
        let best = best.or_else(|| old.filter(|old| old.check == key as u32)?.best);
        let score = shifted(score, ply as i32) as i16;
        self.entries[index] = Some(Entry {
            check: key as u32,
            best,
            score,
            estimate: estimate as i16,
            depth: depth as u8,
            bound,
            age: self.age,
        });
    }
}

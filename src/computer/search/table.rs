//! The transposition table: what earlier searches found out about positions. Threads share it without locks.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::computer::score::DECIDED;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub(crate) struct Finding {
    /// The best move as a number, or 0. Keys can collide, so it counts only if a legal move has that number.
    pub(crate) best: u32,
    pub(crate) score: i32,
    pub(crate) estimate: i32,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
    /// Whether the position has been on the line of best play.
    pub(crate) was_principal: bool,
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

/// The seal has 48 bits of the key mixed with the data, so an entry that two threads wrote at once matches no key.
/// Its other bits are the age (5), `was_principal`, the bound (2, and 0 if unused) and the depth (8).
#[derive(Default)]
struct Entry {
    data: AtomicU64,
    seal: AtomicU64,
}

const AGES: u64 = 32;

impl Entry {
    #[inline(always)]
    fn load(&self) -> (u64, u64) {
        (self.data.load(Ordering::Relaxed), self.seal.load(Ordering::Relaxed))
    }
}

#[inline(always)]
fn check(key: u64, data: u64) -> u64 {
    (key ^ data ^ (data >> 48)) << 16
}

#[inline(always)]
fn is_of(key: u64, (data, seal): (u64, u64)) -> bool {
    seal >> 16 << 16 == check(key, data) && seal & 0x300 != 0
}

/// One line of the processor's cache.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

pub(crate) struct Table {
    buckets: Vec<Bucket>,
    age: u64,
}

/// Wins are stored as distances from the position, and used as distances from the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + plies * score.signum() } else { score }
}

impl Table {
    pub(crate) fn with_entries(count: usize) -> Table {
        Table { buckets: (0..=count / 4).map(|_| Bucket::default()).collect(), age: 0 }
    }

    pub(crate) fn with_mebibytes(size: usize) -> Result<Table, TryReserveError> {
        let (count, mut buckets) = (size << 14, Vec::new());
        buckets.try_reserve_exact(count)?;
        buckets.resize_with(count, Bucket::default);
        Ok(Table { buckets, age: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub(crate) fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Entry; 4] {
        &self.buckets[(((key >> 32) * self.buckets.len() as u64) >> 32) as usize].0
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: u64, ply: usize) -> Option<Finding> {
        let (data, seal) = self.bucket(key).iter().map(Entry::load).find(|&entry| is_of(key, entry))?;
        Some(Finding {
            best: data as u32,
            score: shifted(((data >> 32) as i16).into(), -(ply as i32)),
            estimate: ((data >> 48) as i16).into(),
            depth: (seal as u8).into(),
            bound: match seal >> 8 & 3 {
                1 => Bound::AtMost,
                2 => Bound::AtLeast,
                _ => Bound::Exact,
            },
            was_principal: seal >> 10 & 1 == 1,
        })
    }

    pub(crate) fn keep(&self, key: u64, ply: usize, mut finding: Finding) {
        let (bucket, mut place, mut least) = (self.bucket(key), 0, i32::MAX);
        for (index, (data, seal)) in bucket.iter().map(Entry::load).enumerate() {
            let searches_since = (AGES + self.age - (seal >> 11) % AGES) % AGES;
            let worth = i32::from(seal as u8) - 4 * searches_since as i32 - 200 * i32::from(seal == 0);
            if is_of(key, (data, seal)) {
                if finding.bound != Bound::Exact && searches_since == 0 && worth > finding.depth + 3 {
                    return;
                }
                finding.best = if finding.best == 0 { data as u32 } else { finding.best };
                place = index;
                break;
            } else if worth < least {
                (place, least) = (index, worth);
            }
        }
        let Finding { best, score, estimate, depth, bound, was_principal } = finding;
        let score = shifted(score, ply as i32);
        let data = u64::from(best) | u64::from(score as u16) << 32 | u64::from(estimate as u16) << 48;
        let marks = self.age << 11 | u64::from(was_principal) << 10 | (bound as u64) << 8 | u64::from(depth as u8);
        bucket[place].data.store(data, Ordering::Relaxed);
        bucket[place].seal.store(check(key, data) | marks, Ordering::Relaxed);
    }
}

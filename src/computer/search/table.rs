//! The transposition table: what earlier searches found out about positions. Threads share it without locks.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::computer::score::DECISIVE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub(crate) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TtEntry {
    /// The encoded best move, or 0. Keys can collide, so it is used only if it matches a legal move.
    pub(crate) best: u32,
    pub(crate) score: i32,
    pub(crate) static_eval: i32,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
    /// Whether the position has been on the principal variation.
    pub(crate) tt_pv: bool,
}

impl TtEntry {
    /// Whether the stored bound decides a search with this window.
    pub(crate) fn cuts_off(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }
}

/// The header has 48 bits of the key XORed with the data, so an entry torn by two threads matches no key. Its other
/// bits are the generation (5), `tt_pv` (1), the bound (2, and 0 if unused) and the depth (8).
#[derive(Default)]
struct PackedEntry {
    data: AtomicU64,
    header: AtomicU64,
}

const GENERATIONS: u64 = 32;

impl PackedEntry {
    #[inline(always)]
    fn load(&self) -> (u64, u64) {
        (self.data.load(Ordering::Relaxed), self.header.load(Ordering::Relaxed))
    }
}

#[inline(always)]
fn checksum(key: u64, data: u64) -> u64 {
    (key ^ data ^ (data >> 48)) << 16
}

#[inline(always)]
fn matches_key(key: u64, (data, header): (u64, u64)) -> bool {
    header >> 16 << 16 == checksum(key, data) && header & 0x300 != 0
}

/// A bucket fills one cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([PackedEntry; 4]);

pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    generation: u64,
}

/// Wins are stored as distances from the position, and used as distances from the root.
fn adjust_mate_score(score: i32, plies: i32) -> i32 {
    if score.abs() > DECISIVE { score + plies * score.signum() } else { score }
}

impl TranspositionTable {
    pub(crate) fn with_entries(count: usize) -> TranspositionTable {
        TranspositionTable { buckets: (0..=count / 4).map(|_| Bucket::default()).collect(), generation: 0 }
    }

    pub(crate) fn with_mebibytes(size: usize) -> Result<TranspositionTable, TryReserveError> {
        let (count, mut buckets) = (size << 14, Vec::new());
        buckets.try_reserve_exact(count)?;
        buckets.resize_with(count, Bucket::default);
        Ok(TranspositionTable { buckets, generation: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.generation = 0;
    }

    pub(crate) fn new_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[PackedEntry; 4] {
        &self.buckets[(((key >> 32) * self.buckets.len() as u64) >> 32) as usize].0
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let (data, header) = self.bucket(key).iter().map(PackedEntry::load).find(|&entry| matches_key(key, entry))?;
        Some(TtEntry {
            best: data as u32,
            score: adjust_mate_score(((data >> 32) as i16).into(), -(ply as i32)),
            static_eval: ((data >> 48) as i16).into(),
            depth: (header as u8).into(),
            bound: Bound::from_repr((header >> 8 & 3) as usize)?,
            tt_pv: header >> 10 & 1 == 1,
        })
    }

    pub(crate) fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let (bucket, mut place, mut least) = (self.bucket(key), 0, i32::MAX);
        for (index, (data, header)) in bucket.iter().map(PackedEntry::load).enumerate() {
            let age = (GENERATIONS + self.generation - (header >> 11) % GENERATIONS) % GENERATIONS;
            let worth = i32::from(header as u8) - 4 * age as i32 - 200 * i32::from(header == 0);
            if matches_key(key, (data, header)) {
                if entry.bound != Bound::Exact && age == 0 && worth > entry.depth + 3 {
                    return;
                }
                entry.best = if entry.best == 0 { data as u32 } else { entry.best };
                place = index;
                break;
            } else if worth < least {
                (place, least) = (index, worth);
            }
        }
        let TtEntry { best, score, static_eval, depth, bound, tt_pv } = entry;
        let score = adjust_mate_score(score, ply as i32);
        let data = u64::from(best) | u64::from(score as u16) << 32 | u64::from(static_eval as u16) << 48;
        let flags = self.generation << 11 | u64::from(tt_pv) << 10 | (bound as u64) << 8 | u64::from(depth as u8);
        bucket[place].data.store(data, Ordering::Relaxed);
        bucket[place].header.store(checksum(key, data) | flags, Ordering::Relaxed);
    }
}

//! Evaluates the features that depend only on soldiers and royals, and caches their sums in a pawn hash table.

use super::{Evaluation, inner};
use crate::computer::eval::features as feature;
use crate::computer::eval::profile::Class;
use crate::computer::eval::tally::{Sum, Tally, WeightedSum};
use crate::cpu::apart;
use crate::game::splitmix64;
use crate::grid::{Bits, Side, Square, SquareSet};

#[derive(Clone, Copy, Default)]
struct PawnEntry {
    key: u64,
    sums: [Sum; 2],
    passed: SquareSet,
}

/// The pawn hash table, which is valid for one evaluator only.
pub(crate) struct PawnTable(Vec<PawnEntry>);

impl PawnTable {
    /// `count` is rounded up to a power of two.
    pub(crate) fn new(count: usize) -> PawnTable {
        PawnTable(vec![PawnEntry::default(); count.next_power_of_two()])
    }

    /// Creates a table with a single entry, for callers that evaluate few positions.
    pub(crate) fn none() -> PawnTable {
        PawnTable::new(1)
    }
}

impl<const N: usize> Evaluation<'_, N> {
    /// Counts both sides' soldier structure and royal shelter, and returns the passed soldiers.
    #[inline(always)]
    pub(super) fn cached_structure<T: Tally>(&self, table: &mut PawnTable, tallies: &mut [T; 2]) -> Bits<N> {
        if T::IS_TRACE {
            return self.count_structure(tallies);
        }
        let (key, last) = (self.pawn_key(), table.0.len() - 1);
        let entry = &mut table.0[key as usize & last];
        if entry.key != key {
            *entry = apart(
                #[inline(always)]
                || {
                    let mut empty = [(); 2].map(|()| WeightedSum::new(&self.evaluator.packed));
                    let passed = self.count_structure(&mut empty).resized();
                    PawnEntry { key, sums: empty.map(|tally| tally.sum), passed }
                },
            );
        }
        tallies[0].add_sum(entry.sums[0]);
        tallies[1].add_sum(entry.sums[1]);
        entry.passed.resized()
    }

    #[inline(always)]
    fn pawn_key(&self) -> u64 {
        let royal = |side: Side| self.royals[side.index()].map_or(0, |royal| 1 + royal.index() as u64);
        let start = self.position.castling_key() | royal(Side::White) << 20 | royal(Side::Black) << 10;
        let kinds = self.evaluator.soldiers.slots().map(|slot| self.position.board().by_type()[slot].resized::<N>());
        kinds.fold(self.armies[0].soldiers.mixed_into(splitmix64(start)), |key, pieces| pieces.mixed_into(key))
    }

    #[inline(always)]
    fn count_structure(&self, tallies: &mut [impl Tally; 2]) -> Bits<N> {
        let mut passed = Bits::EMPTY;
        for side in Side::BOTH {
            let tally = &mut tallies[side.index()];
            let mut own = tally.empty();
            passed |= self.soldiers(side, &mut own);
            tally.merge(own);
            let Some(royal) = self.royals[side.index()] else { continue };
            let profile = &self.evaluator.profiles(side)[self.position.board().slot_at(royal)];
            if profile.class == Class::Royal {
                profile.on_square[royal].add_to(tally);
            }
            if self.checkable_royal(side).is_some() {
                self.best_shelter(side, royal, tally);
            }
        }
        passed
    }

    /// Counts the best shelter that the royal has or can castle into.
    #[inline(always)]
    fn best_shelter(&self, side: Side, royal: Square, tally: &mut impl Tally) {
        let (mut best, mut rights) = ((i32::MIN, royal), 0);
        for square in self.position.castles_of(side).map(|castle| castle.king_to).chain([royal]) {
            rights += usize::from(square != royal);
            if rights > 0 {
                let mut trial = WeightedSum::new(&self.evaluator.packed);
                self.shelter(side, square, &mut trial);
                best = best.max((trial.sum.score.unpacked().0, square));
            }
        }
        self.shelter(side, best.1, tally);
        tally.add_if(feature::CASTLING_RIGHTS + usize::from(rights > 1), rights > 0);
        let (soldiers, mut near, mut steps) =
            (self.armies[0].soldiers | self.armies[1].soldiers, Bits::of(royal).grown(), 0);
        while soldiers.any() && (near & soldiers).is_empty() && steps < 5 {
            (near, steps) = (near.grown(), steps + 1);
        }
        tally.add(feature::FROM_SOLDIERS, steps);
    }

    fn shelter(&self, side: Side, royal: Square, tally: &mut impl Tally) {
        let (ours, theirs) = (self.armies[side.index()].soldiers, self.armies[(!side).index()].soldiers);
        let (files, middle) = (self.shape.files(), inner(royal.x(), self.shape.files()));
        let inward = if 2 * royal.x() < files { 1 } else { -1 };
        for (row, x) in [middle - inward, middle, middle + inward].into_iter().enumerate() {
            if !(0..files).contains(&x) {
                continue;
            }
            let nearest = |soldiers: Bits<N>| {
                let mut nearest = i32::MAX;
                for at in soldiers & Bits::file(x) {
                    let ranks = (at.y() - royal.y()) * side.forward();
                    nearest = if ranks >= 0 { nearest.min(ranks) } else { nearest };
                }
                if nearest == i32::MAX { 0 } else { nearest.clamp(1, 5) as usize }
            };
            let (own, enemy) = (nearest(ours), nearest(theirs));
            tally.add(feature::SHELTER + 5 * row + own.min(4), 1);
            tally.add_if(feature::STORM + 5 * usize::from(own > 0 && enemy == own + 1) + enemy % 5, enemy < 5);
            tally.add_danger(feature::DANGER_OPEN_FILES, [3, 0, 1, 2, 2, 2][own]);
        }
    }
}

//! Where generated moves go: into a list, or only into a count.

use super::{KindSet, Move};
use crate::grid::{Bits, Square, WIDE};

/// Receives moves as they are generated.
pub(super) trait MoveSink {
    /// Receives one move to each of `targets`, from the square that `origin` gives for that target.
    fn several<const N: usize>(&mut self, targets: Bits<N>, origin: impl Fn(Square) -> Square);
    fn one(&mut self, mv: Move);
    /// Receives `mv` once for each kind that it may promote to.
    fn promotions(&mut self, mv: Move, kinds: KindSet);
    fn drops<const N: usize>(&mut self, slot: usize, targets: Bits<N>);
}

/// A count of moves. Each word of a set has its own sum, since adding across a vector is slow.
#[derive(Default)]
pub(super) struct Count([usize; WIDE]);

impl Count {
    #[inline(always)]
    pub(super) fn total(&self) -> usize {
        self.0.iter().sum()
    }

    #[inline(always)]
    fn add<const N: usize>(&mut self, targets: Bits<N>) {
        for word in 0..N {
            self.0[word] += targets.0[word].count_ones() as usize;
        }
    }
}

impl MoveSink for Count {
    #[inline(always)]
    fn several<const N: usize>(&mut self, targets: Bits<N>, _: impl Fn(Square) -> Square) {
        self.add(targets);
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0[0] += 1;
    }

    #[inline(always)]
    fn promotions(&mut self, _: Move, kinds: KindSet) {
        self.0[0] += kinds.len();
    }

    #[inline(always)]
    fn drops<const N: usize>(&mut self, _: usize, targets: Bits<N>) {
        self.add(targets);
    }
}

impl MoveSink for Vec<Move> {
    #[inline(always)]
    fn several<const N: usize>(&mut self, targets: Bits<N>, origin: impl Fn(Square) -> Square) {
        for to in targets {
            self.push(Move::new(origin(to), to));
        }
    }

    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }

    #[inline(always)]
    fn promotions(&mut self, mv: Move, kinds: KindSet) {
        self.extend(kinds.slots().map(|slot| mv.promoting(slot)));
    }

    #[inline(always)]
    fn drops<const N: usize>(&mut self, slot: usize, targets: Bits<N>) {
        for to in targets {
            self.push(Move::drop(slot, to));
        }
    }
}

/// Like `Vec::retain`, but only for the moves from index `first` on.
#[inline(always)]
pub(super) fn retain_from(moves: &mut Vec<Move>, first: usize, mut is_wanted: impl FnMut(Move) -> bool) {
    let mut kept = first;
    for index in first..moves.len() {
        moves[kept] = moves[index];
        kept += usize::from(is_wanted(moves[index]));
    }
    moves.truncate(kept);
}

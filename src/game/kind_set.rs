//! Sets of the kinds in one game.

/// A set of kinds, as one bit for each slot, which is a kind's index in its game. A game has at most 26 kinds, since
/// each needs a letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(u32);

impl KindSet {
    pub(crate) const NONE: KindSet = KindSet(0);

    pub(crate) fn of(slots: &[usize]) -> KindSet {
        slots.iter().copied().collect()
    }

    pub(crate) fn with(self, others: KindSet) -> KindSet {
        KindSet(self.0 | others.0)
    }

    #[inline(always)]
    pub(crate) fn with_if(self, slot: usize, condition: bool) -> KindSet {
        KindSet(self.0 | u32::from(condition) << slot)
    }

    pub(crate) fn has(self, slot: usize) -> bool {
        self.0 >> slot & 1 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn slots(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let slot = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(slot)
        })
    }
}

impl FromIterator<usize> for KindSet {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> KindSet {
        KindSet(slots.into_iter().fold(0, |set, slot| set | 1 << slot))
    }
}

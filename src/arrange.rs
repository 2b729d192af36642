//! A stable sort that is compiled once. Each use of the standard one adds about 7 kB to the program, so that is kept for hot loops.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// `key` is called once for each item.
    fn arrange_by_key<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = order(self.len(), &|one, other| compare(&self[one], &self[other]));
        permute(sources, &mut |one, other| self.swap(one, other));
    }

    fn arrange_by_key<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key) {
        let keys: Vec<Key> = self.iter().map(key).collect();
        let sources = order(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
        permute(sources, &mut |one, other| self.swap(one, other));
    }
}

/// For each place, that of the item which belongs there.
#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    sources
}

#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        // Each place on the cycle is marked as settled, so that a later start passes over it.
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Arrange;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn it_sorts_as_the_standard_stable_sort_does(items: Vec<(u8, u8)>) {
            let (mut expected, mut by_key, mut by_comparison) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0 % 8);
            by_key.arrange_by_key(|item| item.0 % 8);
            by_comparison.arrange_by(|one, other| (one.0 % 8).cmp(&(other.0 % 8)));
            prop_assert_eq!((&by_key, &by_comparison), (&expected, &expected));
        }
    }
}

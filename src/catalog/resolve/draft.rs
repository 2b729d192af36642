//! A game with everything inherited, not yet checked.

use std::sync::Arc;

use itertools::Itertools;

use crate::game::{Presentation, RuleSet, Setup};
use crate::grid::{Side, Square};
use crate::piece::Letter;

/// A kind's index in the catalog.
pub(crate) type Kind = usize;

/// A start position by kind, so that it follows swaps and new letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    pub(crate) fields: Setup,
    /// The pieces, each with its square, or with `None` if it is in hand.
    pub(crate) pieces: Vec<(Option<Square>, Kind, Side)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Draft {
    pub(crate) pieces: Vec<Kind>,
    pub(crate) letters: Vec<(Kind, Letter)>,
    pub(crate) start: Option<Start>,
    pub(crate) rule_set: RuleSet<Kind>,
    pub(crate) presentation: Arc<Presentation>,
    pub(crate) invalid_keys: Vec<&'static str>,
}

impl Draft {
    pub(crate) fn letter_of(&self, kind: Kind) -> Option<Letter> {
        self.letters.iter().find(|entry| entry.0 == kind).map(|entry| entry.1)
    }

    pub(crate) fn are_valid(&self, keys: &[&str]) -> bool {
        !self.invalid_keys.iter().any(|key| ["base", "swap"].contains(key) || keys.contains(key))
    }

    pub(crate) fn mark_invalid(&mut self, key: &'static str) {
        if !self.invalid_keys.contains(&key) {
            self.invalid_keys.push(key);
        }
    }

    /// Makes all `swaps` at once. An old kind that one side keeps stays in every list, beside the new one.
    pub(crate) fn swap(&mut self, swaps: &[(Option<Side>, Kind, Kind)]) {
        let becomes = |old: Kind, side: Side| {
            let swap_for = |wanted| swaps.iter().find(|swap| (swap.0, swap.1) == (wanted, old));
            swap_for(Some(side)).or(swap_for(None)).map_or(old, |swap| swap.2)
        };
        let replacements = |old: Kind| {
            let kept = swaps.iter().find(|swap| (swap.0, swap.1) == (None, old)).map_or(old, |swap| swap.2);
            [kept, becomes(old, Side::White), becomes(old, Side::Black)].into_iter().unique().collect_vec()
        };
        self.pieces = self.pieces.iter().flat_map(|&old| replacements(old)).unique().collect();
        self.rule_set = self.rule_set.map_kinds(|_, &old| replacements(old)).sharing(&self.rule_set);
        for (_, kind, side) in self.start.iter_mut().flat_map(|start| &mut start.pieces) {
            *kind = becomes(*kind, *side);
        }
    }
}

//! A game with everything inherited, not yet checked.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::catalog::read::game::{GoalRule, PromotionRule};
use crate::game::{Capture, NoMoves, Setup};
use crate::grid::{Side, Square};

/// A kind's place in the catalog.
pub(crate) type Kind = usize;

/// A start position by kind, so that it follows swaps and new letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    pub(crate) fields: Setup,
    pub(crate) pieces: Vec<(Square, Kind, Side)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub(crate) pieces: Vec<Kind>,
    pub(crate) letters: Vec<(Kind, char)>,
    pub(crate) start: Option<Start>,
    pub(crate) capture: Capture,
    pub(crate) must_capture: bool,
    /// At most one; a list, so that swaps treat it like the others.
    pub(crate) royal: Vec<Kind>,
    pub(crate) castling: Vec<Kind>,
    pub(crate) en_passant: Vec<Kind>,
    /// Shared with the base until they differ, since a thousand games may inherit a thousand of each.
    pub(crate) promotions: Arc<[PromotionRule<Kind>]>,
    pub(crate) goals: Arc<[GoalRule<Kind>]>,
    pub(crate) no_moves: Option<NoMoves>,
    pub(crate) quiet_limit: u32,
    pub(crate) unsure: Vec<&'static str>,
}

impl Draft {
    pub(crate) fn blank() -> Draft {
        Draft {
            pieces: Vec::new(),
            letters: Vec::new(),
            start: None,
            capture: Capture::None,
            must_capture: false,
            royal: Vec::new(),
            castling: Vec::new(),
            en_passant: Vec::new(),
            promotions: Arc::default(),
            goals: Arc::default(),
            no_moves: None,
            quiet_limit: 50,
            unsure: Vec::new(),
        }
    }

    pub(crate) fn letter_of(&self, kind: Kind) -> Option<char> {
        self.letters.iter().find(|entry| entry.0 == kind).map(|entry| entry.1)
    }

    pub(crate) fn is_sure_of(&self, keys: &[&str]) -> bool {
        !self.unsure.iter().any(|key| ["base", "swap"].contains(key) || keys.contains(key))
    }

    pub(crate) fn doubt(&mut self, key: &'static str) {
        if !self.unsure.contains(&key) {
            self.unsure.push(key);
        }
    }

    /// Makes all `swaps` at once. An old kind that one side keeps stays in every list, beside the new one.
    pub(crate) fn swap(&mut self, swaps: &[(Option<Side>, Kind, Kind)]) {
        let becomes = |old: Kind, side: Side| {
            let swap_for = |wanted| swaps.iter().find(|swap| (swap.0, swap.1) == (wanted, old));
            swap_for(Some(side)).or(swap_for(None)).map_or(old, |swap| swap.2)
        };
        let heirs = |old: Kind| {
            let kept = swaps.iter().find(|swap| (swap.0, swap.1) == (None, old)).map_or(old, |swap| swap.2);
            distinct([kept, becomes(old, Side::White), becomes(old, Side::Black)])
        };
        let renew = |list: &mut Vec<Kind>| *list = distinct(list.iter().flat_map(|&old| heirs(old)));
        [&mut self.pieces, &mut self.royal, &mut self.castling, &mut self.en_passant].into_iter().for_each(renew);
        let mut known: HashMap<Arc<[Kind]>, Arc<[Kind]>> = HashMap::new();
        let mut renewed = |list: &Arc<[Kind]>| {
            let new = || shared(list, distinct(list.iter().flat_map(|&old| heirs(old))));
            Arc::clone(known.entry(Arc::clone(list)).or_insert_with(new))
        };
        let goals = self.goals.iter().map(|goal| GoalRule { kinds: renewed(&goal.kinds), ..*goal });
        self.goals = shared(&self.goals, goals.collect());
        let (mut promotions, mut seen) = (Vec::new(), HashSet::new());
        for rule in self.promotions.iter() {
            let to = renewed(&rule.to);
            let pieces = heirs(rule.piece).into_iter().filter(|&piece| seen.insert((piece, rule.on, Arc::clone(&to))));
            promotions.extend(pieces.map(|piece| PromotionRule { piece, on: rule.on, to: Arc::clone(&to) }));
        }
        self.promotions = shared(&self.promotions, promotions);
        for (_, kind, side) in self.start.iter_mut().flat_map(|start| &mut start.pieces) {
            *kind = becomes(*kind, *side);
        }
    }
}

/// `new`, which is `old` itself if nothing has changed.
fn shared<T: PartialEq>(old: &Arc<[T]>, new: Vec<T>) -> Arc<[T]> {
    if **old == *new { Arc::clone(old) } else { new.into() }
}

pub(crate) fn distinct(kinds: impl IntoIterator<Item = Kind>) -> Vec<Kind> {
    let mut list = Vec::new();
    for kind in kinds {
        if !list.contains(&kind) {
            list.push(kind);
        }
    }
    list
}

//! A game with everything inherited, not yet checked.

use std::collections::HashSet;

use super::game::{GoalRule, PromotionRule};
use crate::game::{Capture, NoMoves, Setup};
use crate::grid::{Side, Square};

/// A kind's place in the catalog.
pub(super) type Kind = usize;

/// A start position by kind, so that it follows swaps and new letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Start {
    pub(super) fields: Setup,
    pub(super) pieces: Vec<(Square, Kind, Side)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Draft {
    pub(super) pieces: Vec<Kind>,
    pub(super) letters: Vec<(Kind, char)>,
    pub(super) start: Option<Start>,
    pub(super) capture: Capture,
    pub(super) must_capture: bool,
    /// At most one; a list, so that swaps treat it like the others.
    pub(super) royal: Vec<Kind>,
    pub(super) castling: Vec<Kind>,
    pub(super) en_passant: Vec<Kind>,
    pub(super) promotions: Vec<PromotionRule<Kind>>,
    pub(super) goals: Vec<GoalRule<Kind>>,
    pub(super) no_moves: Option<NoMoves>,
    pub(super) quiet_limit: u32,
    pub(super) unsure: Vec<&'static str>,
}

impl Draft {
    pub(super) const BLANK: Draft = Draft {
        pieces: Vec::new(),
        letters: Vec::new(),
        start: None,
        capture: Capture::None,
        must_capture: false,
        royal: Vec::new(),
        castling: Vec::new(),
        en_passant: Vec::new(),
        promotions: Vec::new(),
        goals: Vec::new(),
        no_moves: None,
        quiet_limit: 50,
        unsure: Vec::new(),
    };

    pub(super) fn letter_of(&self, kind: Kind) -> Option<char> {
        self.letters.iter().find(|entry| entry.0 == kind).map(|entry| entry.1)
    }

    pub(super) fn is_sure_of(&self, keys: &[&str]) -> bool {
        !self.unsure.iter().any(|key| ["base", "swap"].contains(key) || keys.contains(key))
    }

    pub(super) fn doubt(&mut self, key: &'static str) {
        if !self.unsure.contains(&key) {
            self.unsure.push(key);
        }
    }

    /// Makes all `swaps` at once. An old kind that one side keeps stays in every list, beside the new one.
    pub(super) fn swap(&mut self, swaps: &[(Option<Side>, Kind, Kind)]) {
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
        self.goals.iter_mut().for_each(|goal| renew(&mut goal.kinds));
        let mut promotions = Vec::new();
        for mut rule in self.promotions.drain(..) {
            renew(&mut rule.to);
            promotions.extend(heirs(rule.piece).into_iter().map(|piece| PromotionRule { piece, ..rule.clone() }));
        }
        let mut seen = HashSet::new();
        promotions.retain(|rule| seen.insert((rule.piece, rule.on, rule.to.clone())));
        self.promotions = promotions;
        for (_, kind, side) in self.start.iter_mut().flat_map(|start| &mut start.pieces) {
            *kind = becomes(*kind, *side);
        }
    }
}

pub(super) fn distinct(kinds: impl IntoIterator<Item = Kind>) -> Vec<Kind> {
    let mut list = Vec::new();
    for kind in kinds {
        if !list.contains(&kind) {
            list.push(kind);
        }
    }
    list
}

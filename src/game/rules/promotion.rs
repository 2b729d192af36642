//! A piece that arrives on certain squares becomes another kind.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use crate::game::terms::Mapping;
use crate::game::{KindSet, Rules, Terms};
use crate::grid::{BySquare, Region, Side};
use crate::text::{capitalised, listed, with_article};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Promotion<Kind = usize> {
    pub(crate) piece: Kind,
    pub(crate) on: Region,
    /// In the order written, which is the order offered.
    pub(crate) to: Arc<[Kind]>,
    pub(crate) side: Option<Side>,
}

impl<Kind: Eq + Hash> Promotion<Kind> {
    pub(crate) fn is_for(&self, side: Side) -> bool {
        self.side.is_none_or(|only| only == side)
    }

    /// One rule for each heir of a rule's piece, and none twice.
    pub(crate) fn map_all<New: Clone + Eq + Hash>(
        rules: &[Self],
        mapping: &mut Mapping<'_, Kind, New>,
    ) -> Arc<[Promotion<New>]> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for rule in rules {
            let (to, on) = (mapping.list(&rule.to), mapping.region(rule.on));
            let heirs = mapping.heirs(&rule.piece).into_iter().map(|piece| Promotion {
                piece,
                on,
                to: Arc::clone(&to),
                side: rule.side,
            });
            all.extend(heirs.filter(|rule| seen.insert(rule.clone())));
        }
        all.into()
    }
}

/// By square, what a piece that arrives there may become.
pub(super) fn choices(terms: &Terms, slot: usize, side: Side) -> BySquare<KindSet> {
    let mut choices = BySquare::<KindSet>::blank(terms.shape);
    for rule in terms.promotions.iter().filter(|rule| rule.piece == slot && rule.is_for(side)) {
        let kinds = KindSet::of(&rule.to);
        rule.on.on(terms.shape).of(side).into_iter().for_each(|square| choices[square] = choices[square].with(kinds));
    }
    choices
}

impl Rules {
    pub(super) fn promotion_in_words(&self, rule: &Promotion) -> String {
        let choices = with_article(&listed(rule.to.iter().map(|&slot| self.kind(slot).name()), "or"));
        let (name, zone) = (self.kind(rule.piece).name(), rule.on.on(self.shape()));
        let (piece, place) = match rule.side {
            Some(side) => (format!("{side}'s {name}"), zone.words_for(side)),
            None => (capitalised(&with_article(name)), zone.in_words()),
        };
        format!("{piece} that arrives on {place} becomes {choices}.")
    }
}

//! A piece that arrives on certain squares becomes another kind.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use crate::game::rule_set::Mapping;
use crate::game::{KindSet, RuleSet, Rules};
use crate::grid::{BySquare, Region, Side};
use crate::text::{capitalised, listed, with_article};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Promotion<Kind = usize> {
    pub(crate) piece: Kind,
    pub(crate) on: Region,
    /// A move that starts in this region promotes too.
    pub(crate) from: Option<Region>,
    /// The kinds to choose from, in the order in which they are offered.
    pub(crate) to: Arc<[Kind]>,
    pub(crate) side: Option<Side>,
}

impl<Kind: Eq + Hash> Promotion<Kind> {
    pub(crate) fn is_for(&self, side: Side) -> bool {
        self.side.is_none_or(|only| only == side)
    }

    /// Maps every rule. A rule whose piece is replaced by several kinds becomes one rule for each.
    pub(crate) fn map_all<New: Clone + Eq + Hash>(
        rules: &[Self],
        mapping: &mut Mapping<'_, Kind, New>,
    ) -> Arc<[Promotion<New>]> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for rule in rules {
            let (to, on) = (mapping.list(&rule.to), mapping.region(rule.on));
            let from = rule.from.map(|region| mapping.region(region));
            let replacements = mapping.replacements(&rule.piece).into_iter().map(|piece| Promotion {
                piece,
                on,
                from,
                to: Arc::clone(&to),
                side: rule.side,
            });
            all.extend(replacements.filter(|rule| seen.insert(rule.clone())));
        }
        all.into()
    }
}

/// For each square, the kinds that the piece may become there. `region` picks `on` or `from` out of each rule.
pub(super) fn choices(
    rule_set: &RuleSet,
    slot: usize,
    side: Side,
    region: fn(&Promotion) -> Option<Region>,
) -> BySquare<KindSet> {
    let mut choices = BySquare::<KindSet>::blank(rule_set.shape);
    for rule in rule_set.promotions.iter().filter(|rule| rule.piece == slot && rule.is_for(side)) {
        let kinds = KindSet::of(&rule.to);
        region(rule)
            .into_iter()
            .flat_map(|region| region.on(rule_set.shape).of(side))
            .for_each(|square| choices[square] = choices[square].with(kinds));
    }
    choices
}

impl Rules {
    pub(super) fn promotion_in_words(&self, rule: &Promotion) -> String {
        let choices = with_article(&listed(rule.to.iter().map(|&slot| self.kind(slot).name()), "or"));
        let name = self.kind(rule.piece).name();
        let piece = rule.side.map_or_else(|| capitalised(&with_article(name)), |side| format!("{side}'s {name}"));
        let place = |region: Region| {
            let zone = region.on(self.shape());
            rule.side.map_or_else(|| zone.in_words(), |side| zone.words_for(side))
        };
        let leaving = rule.from.map_or(String::new(), |from| {
            format!(", or moves from {},", if from == rule.on { "there".to_owned() } else { place(from) })
        });
        format!("{piece} that arrives on {}{leaving} becomes {choices}.", place(rule.on))
    }
}

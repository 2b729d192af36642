//! A piece that arrives on certain squares becomes another kind.

use std::sync::Arc;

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

impl<Kind> Promotion<Kind> {
    pub(crate) fn is_for(&self, side: Side) -> bool {
        self.side.is_none_or(|only| only == side)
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
        for square in region(rule).into_iter().flat_map(|region| region.on(rule_set.shape).of(side)) {
            choices[square] = choices[square].with(kinds);
        }
    }
    choices
}

impl Rules {
    pub(crate) fn promotion_in_words(&self, rule: &Promotion) -> String {
        let choices = with_article(&listed(rule.to.iter().map(|&slot| self.kind_name(slot)), "or"));
        let name = self.kind_name(rule.piece);
        let piece = rule
            .side
            .map_or_else(|| capitalised(&with_article(name)), |side| format!("{}'s {name}", self.side_name(side)));
        let place = |region: Region| self.zone_name(region.on(self.shape()), rule.side);
        let leaving = rule.from.map_or(String::new(), |from| {
            format!(", or moves from {},", if from == rule.on { "there".to_owned() } else { place(from) })
        });
        format!("{piece} that arrives on {}{leaving} becomes {choices}.", place(rule.on))
    }
}

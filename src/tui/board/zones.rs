//! The parts of a board that its rules set apart: a palace, the banks of a river, a zone of promotion.

use crate::game::Rules;
use crate::grid::{Region, Side, Square, SquareSet};

#[derive(Clone, Copy, Default)]
pub(crate) struct Zones {
    /// The squares of the zones that are small enough to stand out.
    pub(crate) squares: SquareSet,
    /// The squares just above where a zone of whole ranks begins or ends.
    pub(crate) above_borders: SquareSet,
}

impl Zones {
    /// Finds the regions that moves must end in, and the promotion zones other than the usual far rank.
    pub(crate) fn of(rules: &Rules) -> Zones {
        let shape = rules.shape();
        let limits = rules.slots().flat_map(|slot| rules.kind(slot).movements()).map(|movement| movement.to);
        let unusual = rules
            .promotions()
            .iter()
            .filter(|rule| rule.from.is_some() || rule.on.on(shape) != Region::LAST_RANK.on(shape));
        let promoting = |side: Side| {
            let kinds = unusual.clone().map(|rule| &rules.roles(side)[rule.piece]);
            kinds.fold(SquareSet::EMPTY, |all, role| all | role.promotion_zone | role.promotion_origins)
        };
        let mut zones = Zones::default();
        let limits = limits
            .filter(|&region| region != Region::Anywhere)
            .flat_map(|region| Side::BOTH.map(|side| region.on(shape).of(side)));
        for zone in limits.chain(Side::BOTH.map(promoting)) {
            zones.squares |= zone.when(5 * zone.len() <= 2 * shape.area());
            let ranks =
                zone.into_iter().fold(SquareSet::EMPTY, |ranks, square: Square| ranks | SquareSet::rank(square.y()));
            zones.above_borders |=
                ((zone ^ zone.stepped(0, 1)) - SquareSet::rank(0)).when(ranks & shape.all() == zone) & shape.all();
        }
        zones
    }
}

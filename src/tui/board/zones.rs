//! The parts of a board that its rules set apart: a palace, the banks of a river, a zone of promotion.

use std::cmp::min_by_key;

use itertools::Itertools;

use crate::game::{BoardStyle, Rules};
use crate::grid::{Region, Shape, Side, Square, SquareSet};

#[derive(Clone, Copy, Default)]
pub(crate) struct Zones {
    /// The squares of the zones that are small enough to stand out.
    pub(crate) squares: SquareSet,
    /// The squares just above where a zone of whole ranks begins or ends.
    pub(crate) above_borders: SquareSet,
    /// The points from which a diagonal line goes up to the right, and those from which one goes up to the left.
    diagonals: [SquareSet; 2],
    /// The points that have a star, or on a ruled board the squares that have one at their first corner.
    pub(crate) stars: SquareSet,
}

impl Zones {
    /// Finds the regions that moves must or may not end in, the hostile squares, and the promotion zones other than
    /// the usual far rank.
    pub(crate) fn of(rules: &Rules) -> Zones {
        let (shape, look) = (rules.shape(), &rules.presentation.look);
        let limits = rules.slots().flat_map(|slot| rules.kind(slot).movements()).map(|movement| movement.to);
        let unusual = rules
            .promotions()
            .iter()
            .filter(|rule| rule.from.is_some() || rule.on.on(shape) != Region::LAST_RANK.on(shape));
        let promoting = |side: Side| {
            let kinds = unusual.clone().map(|rule| &rules.roles(side)[rule.piece]);
            kinds.fold(SquareSet::EMPTY, |all, role| all | role.promotion_zone | role.promotion_origins)
        };
        let mut zones = Zones { stars: stars(shape, look.board).when(look.has_star_points), ..Zones::default() };
        let of_both_sides = |region: Region| Side::BOTH.map(|side| region.on(shape).of(side));
        let limits = limits.filter(|&region| region != Region::Anywhere).flat_map(of_both_sides);
        let forbidden = rules.rule_set().conditions.iter().map(|condition| condition.pattern.to);
        // A condition may name a zone or all that lies outside it.
        let special = (forbidden.chain(rules.rule_set().capture_options.hostile).flat_map(of_both_sides))
            .map(|zone| min_by_key(zone, shape.all() - zone, |squares| squares.len()));
        let mut crossed = SquareSet::EMPTY;
        let promotions = Side::BOTH.map(promoting).map(|zone| (zone, true));
        for (zone, is_for_promotion) in limits.chain(special).map(|zone| (zone, false)).chain(promotions) {
            let ranks =
                zone.into_iter().fold(SquareSet::EMPTY, |ranks, square: Square| ranks | SquareSet::rank(square.y()));
            let is_whole_ranks = ranks & shape.all() == zone;
            let is_drawn_in_lines = is_whole_ranks && look.board != BoardStyle::Chequered;
            crossed |= zone.when(look.board == BoardStyle::Points && !is_whole_ranks && zones.cross(zone));
            zones.squares |= zone.when(5 * zone.len() <= 2 * shape.area() && !is_drawn_in_lines);
            // Only a chequered board has borders where promotion begins.
            let has_border = is_whole_ranks && (look.board == BoardStyle::Chequered || !is_for_promotion);
            zones.above_borders |= ((zone ^ zone.stepped(0, 1)) - SquareSet::rank(0)).when(has_border) & shape.all();
        }
        Zones { squares: zones.squares - crossed, ..zones }
    }

    /// Adds the diagonals of a zone, if it is a square of several points, and says whether it is.
    fn cross(&mut self, zone: SquareSet) -> bool {
        let Some((low, high)) = zone.into_iter().minmax_by_key(|at| at.x() + at.y()).into_option() else {
            return false;
        };
        let steps = high.x() - low.x();
        let is_square = steps > 0 && steps == high.y() - low.y() && SquareSet::rectangle(low, high) == zone;
        for step in (0..steps).filter(|_| is_square) {
            self.diagonals[0] |= Square::at(low.x() + step, low.y() + step).set();
            self.diagonals[1] |= Square::at(high.x() - step, low.y() + step).set();
        }
        is_square
    }

    /// The pairs of neighbouring points that a diagonal line joins.
    pub(crate) fn diagonals(&self) -> impl Iterator<Item = (Square, Square)> {
        let steps = |(starts, dx): (SquareSet, i32)| {
            starts.into_iter().map(move |at| (at, Square::at(at.x() + dx, at.y() + 1)))
        };
        self.diagonals.into_iter().zip([1, -1]).flat_map(steps)
    }
}

/// Points have stars near the corners and in the centre, as in go. Squares have them at the thirds, as in shogi.
fn stars(shape: Shape, board: BoardStyle) -> SquareSet {
    let lines = |length: i32| match (board, length) {
        (BoardStyle::Points, 13..) => vec![3, length - 4],
        (BoardStyle::Points, 7..) => vec![2, length - 3],
        (BoardStyle::Ruled, 8..) => vec![length / 3, length - length / 3],
        _ => Vec::new(),
    };
    let corners = lines(shape.files()).into_iter().cartesian_product(lines(shape.ranks()));
    let has_centre = board == BoardStyle::Points && shape.area() % 2 == 1;
    let centre = has_centre.then(|| (shape.files() / 2, shape.ranks() / 2));
    corners.chain(centre).map(|(x, y)| Square::at(x, y)).collect()
}

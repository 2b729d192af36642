//! Small changes to the numbers and regions of a game's goals, and their spelling in pieces.toml.

use itertools::{Itertools, chain};

use crate::game::{Objective, RuleSet};
use crate::grid::{Area, Region, Shape, Side, SquareSet};

/// A line of two is made by accident.
const SHORTEST_LINE: usize = 3;

/// The objective with its number one step easier or harder to meet, if there is such a number.
pub(super) fn stepped(objective: Objective, is_easier: bool) -> Option<Objective> {
    let fewer =
        |number: usize, least| Some(if is_easier { number - 1 } else { number + 1 }).filter(|&new| new >= least);
    Some(match objective {
        Objective::Reach { region, count } => Objective::Reach { region, count: fewer(count, 1)? },
        Objective::Line { length, on } => Objective::Line { length: fewer(length, SHORTEST_LINE)?, on },
        Objective::Checks(count) => Objective::Checks(fewer(count.into(), 1).filter(|&new| new < 100)? as u8),
        Objective::FewerThan(count) if is_easier => Objective::FewerThan(count + 1),
        Objective::FewerThan(count) => Objective::FewerThan(Some(count - 1).filter(|&new| new > 0)?),
    })
}

/// The region grown or shrunk by a square at both ends, along the ranks, the files or both.
fn resized(region: Region, shape: Shape) -> impl Iterator<Item = Region> {
    const STEPS: [&[(i32, i32)]; 3] = [&[(1, 0)], &[(0, 1)], &[(1, 0), (0, 1)]];
    let old = Side::BOTH.map(|side| region.on(shape).of(side));
    STEPS.into_iter().cartesian_product([true, false]).filter_map(move |(steps, grows)| {
        let along = |set: SquareSet, &(dx, dy): &(i32, i32)| {
            let (forth, back) = (set.stepped(dx, dy), set.stepped(-dx, -dy));
            shape.all() & if grows { set | forth | back } else { set & forth & back }
        };
        let new = old.map(|set| steps.iter().fold(set, along));
        (new != old && new.iter().all(|set| set.any())).then(|| match region {
            Region::Sided(_) => Region::Sided(new.map(Area::of)),
            _ if new[0] == shape.all() => Region::Anywhere,
            _ => Region::Facing(Area::of(new[0])),
        })
    })
}

/// Every objective that is one step from this one. The numbers come first.
pub(super) fn neighbours(objective: Objective, shape: Shape) -> [Vec<Objective>; 2] {
    let regions = match objective {
        Objective::Reach { region, count } => {
            resized(region, shape).map(|region| Objective::Reach { region, count }).collect()
        }
        Objective::Line { length, on } => resized(on, shape).map(|on| Objective::Line { length, on }).collect(),
        Objective::FewerThan(_) | Objective::Checks(_) => Vec::new(),
    };
    [[true, false].into_iter().filter_map(|is_easier| stepped(objective, is_easier)).collect(), regions]
}

/// The keys in which `new` differs from `old`, as in `line = 4`. A region is given as White's squares.
pub(super) fn changed_keys(old: Objective, new: Objective, shape: Shape) -> Vec<String> {
    let squares = |region: Region| Area::of(region.on(shape).of(Side::White));
    let keys = |objective| match objective {
        Objective::Reach { region, count } => {
            vec![format!("reach = \"{}\"", squares(region)), format!("count = {count}")]
        }
        Objective::Line { length, on } => vec![format!("line = {length}"), format!("on = \"{}\"", squares(on))],
        Objective::FewerThan(count) => vec![format!("fewer_than = {count}")],
        Objective::Checks(count) => vec![format!("checks = {count}")],
    };
    keys(new).into_iter().zip(keys(old)).filter(|(new, old)| new != old).map(|pair| pair.0).collect()
}

/// The objectives of `win`, and then those of `lose`.
pub(super) fn objectives(rule_set: &RuleSet) -> impl Iterator<Item = Objective> {
    chain!(&*rule_set.goals, &*rule_set.losses).map(|goal| goal.objective)
}

/// Replaces the objective with this index among [`objectives`].
pub(super) fn replace(rule_set: &mut RuleSet, index: usize, objective: Objective) {
    let wins = rule_set.goals.len();
    let (list, index) = if index < wins { (&mut rule_set.goals, index) } else { (&mut rule_set.losses, index - wins) };
    std::sync::Arc::make_mut(list)[index].objective = objective;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    fn neighbours_in(name: &str) -> String {
        let rules = Catalog::built_in().rules(name).unwrap();
        let of_one = |old| neighbours(old, rules.shape()).concat().into_iter().map(move |new| (old, new));
        let all = objectives(rules.rule_set()).flat_map(of_one);
        all.flat_map(|(old, new)| changed_keys(old, new, rules.shape())).join("; ").replace('"', "")
    }

    #[test]
    fn numbers_step_by_one_and_regions_grow_and_shrink_evenly() {
        assert_eq!(
            neighbours_in("quintet"),
            "line = 4; line = 6; on = a2-h7; on = c2-f7; on = b1-g8; on = b3-g6; on = a1-h8; on = c3-f6; \
             fewer_than = 9; fewer_than = 7"
        );
        assert_eq!(neighbours_in("kingofthehill"), "count = 2; reach = c4-f5; reach = d3-e6; reach = c3-f6");
        assert_eq!(neighbours_in("3check"), "checks = 2; checks = 4");
    }
}

//! The fewest moves in which one side could meet a goal, even with the other's help.

use super::bounds::Breadth;
use crate::game::{Aim, Capture, Goal, Position, Rules};
use crate::grid::{Side, Square, SquareSet};
use crate::reach::DistanceMap;

/// More moves than any search looks at.
pub(super) const FAR: usize = 255;

/// Where a piece on one square could be after one move, and after any number.
#[derive(Clone, Copy)]
struct Range {
    next: SquareSet,
    ever: SquareSet,
}

enum Target {
    /// By slot and square: the moves to the region. Then how many pieces must get there.
    Region(Vec<[u8; 64]>, usize),
    Windows(Vec<SquareSet>),
    FewerThan(usize),
}

pub(super) struct Distance {
    side: Side,
    /// By slot and square.
    ranges: Vec<[Range; 64]>,
    goals: Vec<(Goal, Target)>,
}

impl Distance {
    pub(super) fn new(rules: &Rules, side: Side) -> Distance {
        let goals = || rules.goals.iter().filter(|goal| goal.is_for(side));
        let roles = if goals().next().is_some() { rules.roles(side) } else { &[] };
        let maps: Vec<[DistanceMap; 64]> = roles
            .iter()
            .map(|role| {
                std::array::from_fn(|from| {
                    DistanceMap::spread(Square::from_index(from), |at| role.tables.stops(at).either())
                })
            })
            .collect();
        let range = |slot: usize, from: usize| {
            let (role, reached) = (&roles[slot], maps[slot][from].reached());
            let ever = if role.promotion_zone.any() { SquareSet::ALL } else { reached };
            Range { next: role.tables.stops(Square::from_index(from)).either(), ever }
        };
        // A piece that promotes may get anywhere afterwards, so its way counts only that far.
        let steps = |goal: &Goal, region: SquareSet, slot: usize| {
            let ends = region.when(goal.counts(slot)) | roles[slot].promotion_zone;
            maps[slot]
                .each_ref()
                .map(|map| ends.into_iter().filter_map(|end| map.distance(end)).min().unwrap_or(FAR) as u8)
        };
        let target = |goal: &Goal| match goal.aim {
            Aim::Reach { region, count } => {
                Target::Region(rules.slots().map(|slot| steps(goal, region.of(side), slot)).collect(), count)
            }
            Aim::Line { .. } => Target::Windows(goal.windows(side)),
            Aim::FewerThan(count) => Target::FewerThan(count),
        };
        Distance {
            side,
            ranges: (0..roles.len()).map(|slot| std::array::from_fn(|from| range(slot, from))).collect(),
            goals: goals().map(|goal| (*goal, target(goal))).collect(),
        }
    }

    pub(super) fn has_goals(&self) -> bool {
        !self.goals.is_empty()
    }

    /// The moves to any goal, or `most` if that is less. Castling is not allowed for.
    #[inline(always)]
    pub(super) fn to_goal(&self, position: &Position, breadth: Breadth, most: usize) -> usize {
        self.to_squares(position, breadth, most.min(self.to_captures(position, breadth)))
    }

    /// The same, for the goals that are met by standing somewhere.
    #[inline(always)]
    pub(super) fn to_squares(&self, position: &Position, breadth: Breadth, mut most: usize) -> usize {
        let board = position.board();
        for (goal, target) in &self.goals {
            match target {
                Target::Region(steps, count) => {
                    let each = board.of_side(self.side).into_iter().map(|at| steps[board.slot_at(at)][at.index()]);
                    most = most.min(sum_of_least(each, *count));
                }
                Target::Windows(windows) => {
                    let counted = goal.pieces(board, self.side);
                    for &window in windows {
                        if (window - counted).len() < most {
                            most = most.min(self.to_fill(position, window, window - counted, breadth));
                        }
                    }
                }
                Target::FewerThan(_) => {}
            }
        }
        most
    }

    /// Each gap takes a piece of its own, and two moves unless a piece from outside steps straight in.
    #[inline(always)]
    fn to_fill(&self, position: &Position, window: SquareSet, gaps: SquareSet, breadth: Breadth) -> usize {
        let board = position.board();
        let (mut near, mut ever, mut steppers, mut helpers) = (SquareSet::EMPTY, SquareSet::EMPTY, 0, 0);
        for from in board.of_side(self.side) {
            let range = self.ranges[board.slot_at(from)][from.index()];
            let steps = (range.next & gaps).when(!(window - gaps).has(from));
            (near, ever) = (near | steps, ever | range.ever);
            steppers += usize::from(steps.any());
            helpers += usize::from((range.ever & window).any());
        }
        if helpers < window.len() || (gaps - ever).any() {
            return FAR;
        }
        // An enemy may have to leave a gap, but a race does not count on it.
        let must_be_cleared = breadth == Breadth::Race && position.rules().terms.capture != Capture::Replace;
        2 * gaps.len() - near.len().min(steppers) + (gaps & board.of_side(!self.side)).when(must_be_cleared).len()
    }

    #[inline(always)]
    fn to_captures(&self, position: &Position, breadth: Breadth) -> usize {
        let terms = &position.rules().terms;
        let moves = |(goal, target): &(Goal, Target)| {
            let Target::FewerThan(count) = target else { return FAR };
            let captures = (goal.pieces(position.board(), !self.side).len() + 1).saturating_sub(*count);
            match terms.capture {
                _ if goal.can_be_met_by_enemy_promotion(terms) => 0,
                Capture::None => FAR,
                Capture::Surround if breadth == Breadth::Exhaustive => captures.min(1),
                _ => captures,
            }
        };
        self.goals.iter().map(moves).min().unwrap_or(FAR)
    }
}

#[inline(always)]
fn sum_of_least(numbers: impl Iterator<Item = u8>, count: usize) -> usize {
    if count == 1 {
        return numbers.min().map_or(FAR, usize::from);
    }
    let mut numbers: Vec<usize> = numbers.map(usize::from).collect();
    numbers.sort_unstable();
    numbers.get(..count).map_or(FAR, |least| least.iter().sum())
}

//! Lower bounds on the moves that one side needs to meet a goal, even with the other's help.

use itertools::Itertools;

use super::table::Breadth;
use crate::cpu::{apart, in_width};
use crate::game::{Capture, Goal, GoalKind, Objective, OpenLines, Position, Rule, Rules};
use crate::grid::{Bits, BySquare, Side, Square, SquareSet};
use crate::reach::{DistanceMap, reachable};

/// More moves than any search looks at.
pub(super) const FAR: usize = 255;

/// Where a piece on one square could be after one move, and after any number.
#[derive(Clone, Copy, Default)]
struct Range {
    next: SquareSet,
    ever: SquareSet,
}

enum Target {
    /// The moves to the region by slot and square, and the number of pieces that must get there.
    Region(Vec<BySquare<u8>>, usize),
    Windows(Vec<SquareSet>),
    FewerThan(usize),
    /// With no better bound, a line gains at most one piece a turn.
    Line,
    /// No bound is known for this goal.
    Any,
}

pub(super) struct Distance {
    side: Side,
    /// The ranges are indexed by slot and square.
    ranges: Vec<BySquare<Range>>,
    goals: Vec<(Goal, Target)>,
    wins_by_enemy_promotion: bool,
    /// Whether no piece or wall ever leaves its square.
    blockers_stay: bool,
}

impl Distance {
    pub(super) fn new(rules: &Rules, side: Side) -> Distance {
        let goals = || rules.goals.iter().filter(|goal| goal.is_for(side));
        let roles = if goals().next().is_some() { rules.roles(side) } else { &[] };
        let shape = rules.shape();
        let stops: Vec<_> =
            roles.iter().map(|role| BySquare::new(shape, |at| role.tables.stops(at).either())).collect();
        let range = |slot: usize, from: Square| {
            let ever = if roles[slot].promotes { SquareSet::ALL } else { reachable(from, |at| stops[slot][at]) };
            Range { next: stops[slot][from], ever }
        };
        // A piece that promotes may get anywhere afterwards, so only its path to the promotion counts.
        let steps = |goal: &Goal, region: SquareSet, slot: usize| {
            let ends = region.when(goal.counts(slot)) | roles[slot].promotion_zone;
            BySquare::new(shape, |from| {
                let map = DistanceMap::spread(shape, from, |at| stops[slot][at]);
                ends.into_iter().filter_map(|end| map.distance(end)).min().map_or(FAR, |steps| steps.min(FAR - 1)) as u8
            })
        };
        let blockers_stay =
            !rules.properties.frees_squares && rules.slots().all(|slot| rules.kind(slot).movements().is_empty());
        let target = |goal: &Goal| match goal.objective {
            Objective::Line { .. } if rules.properties.breaks_shortcuts && !rules.properties.converts_pieces => {
                Target::Line
            }
            _ if rules.properties.breaks_shortcuts => Target::Any,
            Objective::Checks(_) => Target::Any,
            Objective::Reach { region, count } => {
                Target::Region(rules.slots().map(|slot| steps(goal, region.of(side), slot)).collect(), count)
            }
            Objective::Line { .. } => Target::Windows(goal.windows(side)),
            Objective::FewerThan(count) => Target::FewerThan(count),
        };
        Distance {
            side,
            ranges: (0..roles.len()).map(|slot| BySquare::new(shape, |from| range(slot, from))).collect(),
            wins_by_enemy_promotion: rules.has(Rule::Goal(GoalKind::WinByEnemyPromotion)),
            blockers_stay,
            goals: goals().map(|goal| (*goal, target(goal))).collect(),
        }
    }

    pub(super) fn has_goals(&self) -> bool {
        !self.goals.is_empty()
    }

    /// Returns the moves to any goal, capped at `most`. Castling is ignored.
    #[inline(always)]
    pub(super) fn to_goal(&self, position: &Position, breadth: Breadth, most: usize) -> usize {
        in_width!(position.shape(), N => self.to_squares_in::<N>(position, breadth, most.min(self.to_captures::<N>(position, breadth))))
    }

    /// Like `to_goal`, but only for goals that are met by occupying squares.
    #[inline(always)]
    pub(super) fn to_squares(&self, position: &Position, breadth: Breadth, most: usize) -> usize {
        in_width!(position.shape(), N => self.to_squares_in::<N>(position, breadth, most))
    }

    #[inline(always)]
    fn to_squares_in<const N: usize>(&self, position: &Position, breadth: Breadth, mut most: usize) -> usize {
        let board = position.board();
        for (goal, target) in &self.goals {
            match target {
                Target::Region(steps, count) => {
                    let each =
                        board.of_side(self.side).resized::<N>().into_iter().map(|at| steps[board.slot_at(at)][at]);
                    most = most.min(sum_of_least(each, *count));
                }
                Target::Windows(windows) => {
                    let counted = goal.pieces::<N>(board, self.side);
                    for window in windows.iter().map(|window| window.resized()) {
                        if (window - counted).len() < most {
                            most = most.min(self.to_fill(position, window, window - counted, breadth));
                        }
                    }
                }
                Target::Line => most = most.min(self.to_line::<N>(position, goal)),
                Target::Any => return 0,
                Target::FewerThan(_) => {}
            }
        }
        most
    }

    fn to_line<const N: usize>(&self, position: &Position, goal: &Goal) -> usize {
        let (Objective::Line { length, on }, board) = (&goal.objective, position.board()) else { return 0 };
        let (on, blockers) = (on.of(self.side), board.blockers().when(self.blockers_stay));
        let lines = apart(
            #[inline(always)]
            || {
                OpenLines::<N>::new(
                    goal.pieces(board, self.side) & on.resized(),
                    (on - blockers).resized(),
                    *length,
                    goal.options.directions,
                )
            },
        );
        if lines.count == 0 { FAR } else { lines.within.iter().take_while(|&&count| count == 0).count() }
    }

    /// Each gap takes a piece of its own, and two moves unless a piece from outside steps straight in.
    #[inline(always)]
    fn to_fill<const N: usize>(&self, position: &Position, window: Bits<N>, gaps: Bits<N>, breadth: Breadth) -> usize {
        let board = position.board();
        let (mut near, mut ever, mut steppers, mut helpers) = (Bits::EMPTY, Bits::EMPTY, 0, 0);
        for from in board.of_side(self.side).resized::<N>() {
            let range = &self.ranges[board.slot_at(from)][from];
            let steps = (range.next.resized() & gaps).when(!(window - gaps).has(from));
            (near, ever) = (near | steps, ever | range.ever.resized());
            steppers += usize::from(steps.any());
            helpers += usize::from((range.ever.resized() & window).any());
        }
        if helpers < window.len() || (gaps - ever).any() {
            return FAR;
        }
        // An enemy may have to leave a gap, but a race does not count on it.
        let must_be_cleared = breadth == Breadth::Race && position.rules().capture() != Capture::Replace;
        2 * gaps.len() - near.len().min(steppers)
            + (gaps & board.of_side(!self.side).resized()).when(must_be_cleared).len()
    }

    #[inline(always)]
    fn to_captures<const N: usize>(&self, position: &Position, breadth: Breadth) -> usize {
        let moves = |(goal, target): &(Goal, Target)| {
            let Target::FewerThan(count) = target else { return FAR };
            let captures = (goal.pieces::<N>(position.board(), !self.side).len() + 1).saturating_sub(*count);
            match position.rules().capture() {
                _ if self.wins_by_enemy_promotion => 0,
                Capture::None => FAR,
                Capture::Replace => captures,
                Capture::Surround if breadth == Breadth::Race => captures,
                Capture::Surround | Capture::Touch | Capture::Jump => captures.min(1),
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
    let numbers = numbers.map(usize::from).sorted_unstable().collect_vec();
    numbers.get(..count).map_or(FAR, |least| least.iter().sum())
}

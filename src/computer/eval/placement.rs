//! Precomputes the features that depend on one piece alone, as piece-square and mobility tables.

use super::Style;
use super::features::{self as feature, KNOTS, STEPS};
use super::profile::{Class, FAR, Precomputed, Profile, steps_to};
use super::tally::{Tally, Trace};
use super::value::Reach;
use super::weights::Weights;
use crate::game::{CapturedTo, Goal, Objective, Position, Rules};
use crate::grid::{BySquare, Shape, Side, Square, SquareSet, WIDE};

pub(super) const MAX_MOBILITY: usize = 31;

/// Maps a square to its counterpart on an 8x8 board, for which the general weights are made.
pub(super) fn scaled(square: Square, shape: Shape) -> Square {
    let line = |at: i32, count: i32| if count == 1 { 3 } else { (14 * at + count - 1) / (2 * count - 2) };
    Square::at(line(square.x(), shape.files()), line(square.y(), shape.ranks()))
}

/// Returns 0 for a [`scaled`] square in a corner, up to 6 for one in the centre.
pub(super) fn centrality(square: Square) -> i32 {
    square.x().min(7 - square.x()) + square.y().min(7 - square.y())
}

/// Returns the squares that, once [`scaled`], are at least this many files and ranks from the edge.
pub(super) fn within(shape: Shape, files: i32, ranks: i32) -> SquareSet {
    let is_within =
        |standard: Square| (files..8 - files).contains(&standard.x()) && (ranks..8 - ranks).contains(&standard.y());
    shape.squares().filter(|&square| is_within(scaled(square, shape))).collect()
}

/// Whether `side` starts with at most twice as many racers (pieces that count for `goal`) as must reach it.
pub(super) fn has_few_racers(goal: &Goal, start: &Position, side: Side) -> bool {
    matches!(goal.objective, Objective::Reach { count, .. } if goal.pieces::<WIDE>(start.board(), side).len() <= 2 * count)
}

/// Counts the lines along which a piece on `square` can be sandwiched.
pub(super) fn sandwich_lines(rules: &Rules, square: Square) -> usize {
    let beside = |dx, dy| rules.shape().offset(square, dx, dy).filter(|&at| !rules.start.walls.has(at));
    rules.sandwich().steps().filter(|&(dx, dy)| beside(dx, dy).and(beside(-dx, -dy)).is_some()).count() / 2
}

/// The side from whose edge `side` counts ranks: itself, or White if both race to the same end of the board.
fn perspective(rules: &Rules, side: Side) -> Side {
    let is_same_end_for_both = |goal: &Goal| {
        let squares = goal.squares(Side::White);
        squares == goal.squares(Side::Black) && squares.into_iter().any(|at| !squares.has(rules.shape().turned(at)))
    };
    if rules.goals.iter().any(is_same_end_for_both) { Side::White } else { side }
}

impl Profile {
    pub(super) fn precompute(&mut self, start: &Position, slot: usize, side: Side, reach: &Reach, weights: &Weights) {
        let (rules, shape) = (start.rules(), start.shape());
        let (style, perspective, usual_reach) = (Style::of(rules), perspective(rules, side), reach.overall().max(100));
        let mut goals = Vec::new();
        for goal in rules.goals.iter().filter(|goal| goal.counts(slot) && goal.is_for(side)) {
            if let Objective::Reach { region, .. } = goal.objective {
                // The rows of GOAL_STEPS are 0 for many racers, 1 for few, and 2 for games that forbid checks.
                let row = if !rules.forbids_checks { usize::from(has_few_racers(goal, start, side)) } else { 2 };
                goals.push((row * STEPS, steps_to(shape, &rules.roles(side)[slot].tables, region.of(side))));
            }
        }
        self.on_square = BySquare::new(shape, |square| {
            Precomputed::new(weights, |trace| {
                self.count_material(rules, trace);
                if style == Style::Combat {
                    // How many more squares the kind reaches from here than on average, in percent.
                    let scope = (100 * (reach.mean(square.set(), true) - usual_reach) / usual_reach).clamp(-120, 80);
                    self.count_combat_square(rules, square, perspective, scope, trace);
                } else {
                    self.count_non_combat_square(rules, square, trace);
                }
                goals.iter().for_each(|(row, steps)| trace.add(feature::GOAL_STEPS + row + steps[square], 1));
                let rank = shape.own_rank(square, perspective);
                let file = square.x().min(shape.files() - 1 - square.x());
                let place = rank * ((shape.files() + 1) / 2) + file;
                trace.add(self.first_weight + feature::KIND_RANK + rank as usize, 1);
                trace.add(self.first_weight + feature::KIND_FILE + file as usize, 1);
                trace.add(self.first_weight + feature::KIND_SQUARE + place as usize, 1);
            })
        });
        self.mobility = (0..=MAX_MOBILITY as i32)
            .map(|count| Precomputed::new(weights, |trace| self.count_mobility(10_000 * count / usual_reach, trace)))
            .collect();
        self.in_hand = Precomputed::new(weights, |trace| {
            self.count_material(rules, trace);
            trace.add_share(feature::IN_HAND, self.value);
            trace.add(feature::IN_HAND + 1, 1);
            trace.add(self.first_weight + feature::KIND_IN_HAND, 1);
        });
        let average =
            |precomputed: &Precomputed| ((precomputed.sum().0 + precomputed.sum().1) / 2).clamp(-30_000, 30_000) as i16;
        self.piece_square[Profile::HAND] = average(&self.in_hand);
        shape.squares().for_each(|square| self.piece_square[square.index()] = average(&self.on_square[square]));
    }

    fn count_material(&self, rules: &Rules, trace: &mut Trace) {
        let style = Style::of(rules);
        if self.class == Class::Royal {
            return;
        } else if style == Style::Combat {
            trace.add_share(feature::WORTH + self.group as usize, self.value);
            if rules.captured_to() == CapturedTo::Hand {
                trace.add_share(feature::WORTH_WITH_HANDS, self.value);
                trace.add(feature::WORTH_WITH_HANDS + 1, 1);
            }
        } else {
            trace.add_share(feature::CALM_WORTH + style as usize, self.value);
            trace.add(feature::CALM_PIECE + style as usize, 1);
        }
        trace.add(self.first_weight + feature::KIND_VALUE, 1);
    }

    fn count_combat_square(&self, rules: &Rules, square: Square, perspective: Side, scope: i32, trace: &mut Trace) {
        let (standard, group) = (scaled(square, rules.shape()), self.group as usize);
        let (rank, file) =
            (Shape::STANDARD.own_rank(standard, perspective) as usize, standard.x().min(7 - standard.x()) as usize);
        match self.class {
            // A royal needs no shelter where it cannot be checked.
            Class::Royal => trace.add_if(feature::ROYAL_SQUARE + 4 * rank + file, !rules.forbids_checks),
            Class::Soldier => {
                trace.add(feature::SOLDIER_SQUARE + 4 * rank + file, 1);
                trace.add(feature::SOLDIER_ADVANCE + self.row + self.steps[square], 1);
            }
            Class::Officer => {
                trace.add_share(feature::SCOPE + group, scope);
                trace.add(feature::OWN_RANK + 8 * group + rank, 1);
                trace.add(feature::FILE + 4 * group + file, 1);
            }
        }
    }

    /// Counts the features named `CALM_`, which apply only to games whose style is not `Combat`.
    fn count_non_combat_square(&self, rules: &Rules, square: Square, trace: &mut Trace) {
        let style = Style::of(rules);
        trace.add(feature::CALM_CENTRE + style as usize, centrality(scaled(square, rules.shape())) - 3);
        trace.add(feature::CALM_ADVANCE + style as usize, (FAR - self.steps[square]) as i32);
        trace.add_if(feature::STEADINESS + sandwich_lines(rules, square).min(2), style == Style::Flipping);
    }

    /// Interpolates between two knots. `mobility` is in percent of the kind's usual one.
    fn count_mobility(&self, mobility: i32, trace: &mut Trace) {
        let above = KNOTS.iter().position(|&knot| knot > mobility).unwrap_or(KNOTS.len() - 1);
        let share = (100 * (mobility - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1])).min(100);
        for row in [feature::MOBILITY + self.group as usize * KNOTS.len(), self.first_weight + feature::KIND_MOBILITY] {
            trace.add_share(row + above - 1, 100 - share);
            trace.add_share(row + above, share);
        }
    }
}

//! The features that depend on one piece alone, so that their sums can be looked up.

use super::Style;
use super::features as feature;
use super::features::{KNOTS, STEPS};
use super::profile::{Class, FAR, Profile, Ready, steps_to};
use super::tally::{Notes, Tally};
use super::value::Reach;
use super::weights::Weights;
use crate::game::{CapturedTo, Goal, Objective, Position, Rules};
use crate::grid::{BySquare, Shape, Side, Square, SquareSet, WIDE};

/// More freedom than this counts as no more.
pub(super) const MOST_FREEDOM: usize = 31;

/// The square that lies on an 8x8 board as this one does on its own, since the general weights are made for that.
pub(super) fn scaled(square: Square, shape: Shape) -> Square {
    let line = |at: i32, count: i32| if count == 1 { 3 } else { (14 * at + count - 1) / (2 * count - 2) };
    Square::at(line(square.x(), shape.files()), line(square.y(), shape.ranks()))
}

/// For a [`scaled`] square: 0 in a corner to 6 in the middle.
pub(super) fn centrality(square: Square) -> i32 {
    square.x().min(7 - square.x()) + square.y().min(7 - square.y())
}

/// The squares that lie, [`scaled`], at least so many files and ranks from the edge.
pub(super) fn within(shape: Shape, files: i32, ranks: i32) -> SquareSet {
    let is_within = |like: Square| (files..8 - files).contains(&like.x()) && (ranks..8 - ranks).contains(&like.y());
    shape.squares().filter(|&square| is_within(scaled(square, shape))).collect()
}

/// Whether so few pieces of `side` can meet a goal that each one's progress matters.
pub(super) fn is_for_few(goal: &Goal, start: &Position, side: Side) -> bool {
    matches!(goal.objective, Objective::Reach { count, .. } if goal.pieces::<WIDE>(start.board(), side).len() <= 2 * count)
}

/// Along how many lines a piece on `square` can be sandwiched.
pub(super) fn open_lines(rules: &Rules, square: Square) -> usize {
    let beside = |dx, dy| rules.shape().offset(square, dx, dy).filter(|&at| !rules.start.walls.has(at));
    rules.sandwich().steps().filter(|&(dx, dy)| beside(dx, dy).and(beside(-dx, -dy)).is_some()).count() / 2
}

/// The side whose ranks `side` counts by: its own, unless both race the same way.
fn seat(rules: &Rules, side: Side) -> Side {
    let lies_alike = |goal: &Goal| {
        let squares = goal.squares(Side::White);
        squares == goal.squares(Side::Black) && squares.into_iter().any(|at| !squares.has(rules.shape().turned(at)))
    };
    if rules.goals.iter().any(lies_alike) { Side::White } else { side }
}

impl Profile {
    pub(super) fn weigh(&mut self, start: &Position, slot: usize, side: Side, reach: &Reach, weights: &Weights) {
        let (rules, shape) = (start.rules(), start.shape());
        let (style, seat, usual) = (Style::of(rules), seat(rules, side), reach.overall().max(100));
        let mut goals = Vec::new();
        for goal in rules.goals.iter().filter(|goal| goal.counts(slot) && goal.is_for(side)) {
            if let Objective::Reach { region, .. } = goal.objective {
                let row = if !rules.forbids_checks { usize::from(is_for_few(goal, start, side)) } else { 2 };
                goals.push((row * STEPS, steps_to(shape, &rules.roles(side)[slot].tables, region.of(side))));
            }
        }
        self.on_square = BySquare::new(shape, |square| {
            Ready::new(weights, &mut |notes| {
                self.count_worth(rules, notes);
                if style == Style::Combat {
                    let scope = (100 * (reach.mean(square.set(), true) - usual) / usual).clamp(-120, 80);
                    self.count_fighting_place(rules, square, seat, scope, notes);
                } else {
                    self.count_calm_place(rules, square, notes);
                }
                goals.iter().for_each(|(row, steps)| notes.add(feature::GOAL_STEPS + row + steps[square], 1));
                let (rank, file) = (shape.own_rank(square, seat), square.x().min(shape.files() - 1 - square.x()));
                notes.add(self.own + feature::KIND_RANK + rank as usize, 1);
                notes.add(self.own + feature::KIND_FILE + file as usize, 1);
                notes.add(self.own + feature::KIND_SQUARE + (rank * ((shape.files() + 1) / 2) + file) as usize, 1);
            })
        });
        self.mobility = (0..=MOST_FREEDOM as i32)
            .map(|count| Ready::new(weights, &mut |notes| self.count_freedom(10_000 * count / usual, notes)))
            .collect();
        self.in_hand = Ready::new(weights, &mut |notes| {
            self.count_worth(rules, notes);
            notes.add_share(feature::IN_HAND, self.value);
            notes.add(feature::IN_HAND + 1, 1);
            notes.add(self.own + feature::KIND_IN_HAND, 1);
        });
        let liking = |ready: &Ready| ((ready.sum().0 + ready.sum().1) / 2).clamp(-30_000, 30_000) as i16;
        self.likings[Profile::HAND] = liking(&self.in_hand);
        shape.squares().for_each(|square| self.likings[square.index()] = liking(&self.on_square[square]));
    }

    fn count_worth(&self, rules: &Rules, notes: &mut Notes) {
        let style = Style::of(rules);
        if self.class == Class::Royal {
            return;
        } else if style == Style::Combat {
            notes.add_share(feature::WORTH + self.group as usize, self.value);
            if rules.captured_to() == CapturedTo::Hand {
                notes.add_share(feature::WORTH_WITH_HANDS, self.value);
                notes.add(feature::WORTH_WITH_HANDS + 1, 1);
            }
        } else {
            notes.add_share(feature::CALM_WORTH + style as usize, self.value);
            notes.add(feature::CALM_PIECE + style as usize, 1);
        }
        notes.add(self.own + feature::KIND_VALUE, 1);
    }

    fn count_fighting_place(&self, rules: &Rules, square: Square, seat: Side, scope: i32, notes: &mut Notes) {
        let (like, group) = (scaled(square, rules.shape()), self.group as usize);
        let (rank, file) = (Shape::STANDARD.own_rank(like, seat) as usize, like.x().min(7 - like.x()) as usize);
        match self.class {
            // It needs no shelter where it cannot be checked.
            Class::Royal => notes.add_if(feature::ROYAL_SQUARE + 4 * rank + file, !rules.forbids_checks),
            Class::Soldier => {
                notes.add(feature::SOLDIER_SQUARE + 4 * rank + file, 1);
                notes.add(feature::SOLDIER_ADVANCE + self.row + self.steps[square], 1);
            }
            Class::Officer => {
                notes.add_share(feature::SCOPE + group, scope);
                notes.add(feature::OWN_RANK + 8 * group + rank, 1);
                notes.add(feature::FILE + 4 * group + file, 1);
            }
        }
    }

    fn count_calm_place(&self, rules: &Rules, square: Square, notes: &mut Notes) {
        let style = Style::of(rules);
        notes.add(feature::CALM_CENTRE + style as usize, centrality(scaled(square, rules.shape())) - 3);
        notes.add(feature::CALM_ADVANCE + style as usize, (FAR - self.steps[square]) as i32);
        notes.add_if(feature::STEADINESS + open_lines(rules, square).min(2), style == Style::Flipping);
    }

    /// `freedom` is in hundredths of the usual.
    fn count_freedom(&self, freedom: i32, notes: &mut Notes) {
        let above = KNOTS.iter().position(|&knot| knot > freedom).unwrap_or(KNOTS.len() - 1);
        let share = (100 * (freedom - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1])).min(100);
        for row in [feature::MOBILITY + self.group as usize * KNOTS.len(), self.own + feature::KIND_MOBILITY] {
            notes.add_share(row + above - 1, 100 - share);
            notes.add_share(row + above, share);
        }
    }
}

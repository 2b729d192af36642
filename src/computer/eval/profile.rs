//! What the evaluation knows of one kind for one side, worked out once from its moves.

use super::value::{Reach, captures_are_routine, value_in_game};
use crate::computer::score::Phased;
use crate::game::{Aim, Capture, Position, Rules};
use crate::grid::{BySquare, Shape, Side, Square, SquareSet, WIDE};
use crate::piece::Tables;
use crate::reach::reachable;

/// More steps than any bonus cares for.
const FAR: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Royal,
    /// A slow piece that only goes forward, as a pawn does.
    Soldier,
    Officer,
}

pub(crate) struct Profile {
    pub(crate) class: Class,
    pub(crate) value: i32,
    /// Its value and its liking for each square.
    pub(crate) on_square: BySquare<Phased>,
    /// By the number of squares that it can safely go to.
    pub(crate) mobility: [Phased; 32],
    /// Moves to a promotion or goal square.
    pub(crate) steps: BySquare<usize>,
    /// For a soldier: the squares that it could pass over, and those from which enemy soldiers would stop it.
    pub(crate) road: BySquare<SquareSet>,
    pub(crate) stoppers: BySquare<SquareSet>,
    pub(crate) keeps_colour: bool,
    pub(crate) rides_files: bool,
}

impl Class {
    fn of(rules: &Rules, slot: usize, reach: &Reach) -> Class {
        if rules.terms.royal == Some(slot) && !rules.terms.spare_royals {
            Class::Royal
        } else if rules.kind(slot).only_goes_forward() && reach.overall() < 300 {
            Class::Soldier
        } else {
            Class::Officer
        }
    }
}

/// The square that lies on an 8x8 board as this one does on its own, since likings for squares are made for that.
pub(crate) fn scaled(square: Square, shape: Shape) -> Square {
    let line = |at: i32, count: i32| if count == 1 { 3 } else { (14 * at + count - 1) / (2 * count - 2) };
    Square::at(line(square.x(), shape.files()), line(square.y(), shape.ranks()))
}

/// For a [`scaled`] square: 0 in a corner to 6 in the middle.
pub(crate) fn centrality(square: Square) -> i32 {
    square.x().min(7 - square.x()) + square.y().min(7 - square.y())
}

fn steps_to(shape: Shape, tables: &Tables, goal: SquareSet) -> BySquare<usize> {
    let mut steps = BySquare::new(shape, |_| FAR);
    let mut near = goal;
    for count in 0..FAR {
        near.into_iter().for_each(|square| steps[square] = steps[square].min(count));
        near |= shape.squares().filter(|&from| (tables.stops(from).quiet & near).any()).collect();
    }
    steps
}

impl Profile {
    pub(crate) fn of_side(start: &Position, side: Side, reaches: &[Vec<Reach>; 2]) -> Vec<Profile> {
        let (shape, rules, whites, reaches) = (start.shape(), start.rules(), &reaches[0], &reaches[side.index()]);
        let classes: Vec<Class> = rules.slots().map(|slot| Class::of(rules, slot, &whites[slot])).collect();
        let enemy_soldiers = || {
            rules.slots().filter(|&slot| classes[slot] == Class::Soldier).map(|slot| &rules.roles(!side)[slot].tables)
        };
        let guards = |square: Square| {
            enemy_soldiers().fold(square.set(), |guards, tables| guards | tables.sources(square).any())
        };
        let profile = |slot: usize| {
            let role = &rules.roles(side)[slot];
            let road = BySquare::new(shape, |from| {
                if classes[slot] == Class::Soldier {
                    reachable(from, |at| role.tables.stops(at).quiet) - from.set()
                } else {
                    SquareSet::EMPTY
                }
            });
            let (centre, stops) = (shape.centre(), role.tables.stops(shape.centre()));
            let has = |squares: SquareSet, dx, dy| shape.offset(centre, dx, dy).is_some_and(|at| squares.has(at));
            let goals = rules.goals.iter().filter(|goal| goal.counts(slot) && matches!(goal.aim, Aim::Reach { .. }));
            let mut profile = Profile {
                class: classes[slot],
                value: value_in_game(rules, whites, slot),
                on_square: BySquare::blank(shape),
                mobility: mobility_curve(reaches[slot].overall()),
                steps: steps_to(
                    shape,
                    &role.tables,
                    goals.fold(role.promotion_zone, |squares, goal| squares | goal.squares(side)),
                ),
                stoppers: BySquare::new(shape, |from| {
                    road[from].into_iter().fold(SquareSet::EMPTY, |all, at| all | guards(at))
                }),
                road,
                keeps_colour: rules.kind(slot).keeps_colour(),
                rides_files: has(stops.capture, 0, 3 * side.forward()) && !has(stops.either(), 2, 2),
            };
            profile.place(rules, &reaches[slot], side);
            profile.aim_at_goals(start, slot, side);
            profile
        };
        rules.slots().map(profile).collect()
    }

    fn place(&mut self, rules: &Rules, reach: &Reach, side: Side) {
        let mean = reach.overall().max(100);
        for square in rules.shape().squares() {
            let like = scaled(square, rules.shape());
            let (centre, rank, file) =
                (centrality(like), Shape::STANDARD.own_rank(like, side), like.x().min(7 - like.x()));
            let liking = match self.class {
                _ if self.value < 0 => Phased::default(),
                _ if captures_are_routine(rules) => Phased::both(steadiness(rules, square)),
                _ if rules.terms.capture != Capture::Replace => {
                    let advance = (FAR - self.steps[square]) as i32;
                    Phased::both(2 * centre + if rules.terms.capture == Capture::Jump { 3 * advance } else { 0 })
                }
                // It needs no shelter where it cannot be checked.
                Class::Royal if !rules.terms.checks => Phased::default(),
                Class::Royal => Phased(
                    [20, 35, 5, -20][file as usize] - [0, 20, 50, 75, 95, 110, 120, 120][rank as usize],
                    11 * centre + 3 * rank.min(5) - 45,
                ),
                Class::Soldier => {
                    let advance = (FAR - self.steps[square]) as i32;
                    Phased(
                        [-6, -2, 0, 2][file as usize]
                            + [0, 1, 3, 8][file as usize] * (rank - 1).clamp(0, 2)
                            + advance * advance / 3
                            - 12,
                        8 + advance * advance * 2 / 3,
                    )
                }
                Class::Officer => {
                    // Short-range pieces lose the most at the edge; the strongest are wasted by coming out early.
                    let scope = (32 * (reach.mean(square.set(), true) - mean) / mean).clamp(-40, 25);
                    let light = self.value < 420;
                    let opening = if light {
                        scope + [-12, 0, 2, 6, 12, 12, 4, -10][rank as usize]
                    } else {
                        scope / 3 + 2 * file - 3
                    };
                    Phased(opening, scope + if light { 0 } else { 2 * rank + self.value / 16 })
                }
            };
            self.on_square[square] = Phased::both(if self.class == Class::Royal { 0 } else { self.value }) + liking;
        }
    }

    fn aim_at_goals(&mut self, start: &Position, slot: usize, side: Side) {
        for goal in start.rules().goals.iter().filter(|goal| goal.counts(slot) && goal.is_for(side)) {
            let Aim::Reach { region, count } = goal.aim else { continue };
            // Where few pieces can do it, each one's progress matters more.
            let share = if goal.pieces::<WIDE>(start.board(), side).len() <= 2 * count { 4 } else { 1 };
            let pace = if start.rules().terms.checks { 0 } else { 15 * share };
            let steps = steps_to(start.shape(), &start.rules().roles(side)[slot].tables, region.of(side));
            for square in start.shape().squares() {
                self.on_square[square] += Phased::both(
                    share * [110, 70, 32, 14, 6, 2, 0, 0][steps[square]] + pace * (FAR - steps[square]) as i32,
                );
            }
        }
    }
}

/// The worth of a square by how hard a piece on it is to sandwich. One that never can be is opened up by its neighbours.
fn steadiness(rules: &Rules, square: Square) -> i32 {
    let is_open = |at: Square| Some(at).filter(|&at| !rules.start.walls.has(at));
    let beside = |at: Square, dx, dy| rules.shape().offset(at, dx, dy).and_then(is_open);
    let steps = || rules.terms.manner.sandwich.steps();
    let open_lines =
        |at: Square| steps().filter(|&(dx, dy)| beside(at, dx, dy).and(beside(at, -dx, -dy)).is_some()).count() / 2;
    let opens_a_safe_one = steps().filter_map(|(dx, dy)| beside(square, dx, dy)).any(|at| open_lines(at) == 0);
    match open_lines(square) {
        0 => 400,
        lines if opens_a_safe_one => -20 - 20 * lines as i32,
        1 => 20,
        _ => 0,
    }
}

/// Zero at a kind's usual freedom, steep below it and flat above.
fn mobility_curve(mean_reach: i32) -> [Phased; 32] {
    let usual = (mean_reach * 7 / 10).max(100);
    std::array::from_fn(|count| {
        let count = 100 * count as i32;
        let curve = 200 * count / (count + usual) - 100;
        Phased(curve * 42 / 100, curve * 60 / 100)
    })
}

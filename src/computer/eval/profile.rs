//! What the evaluation knows of one kind for one side, worked out once from its moves.

use super::features::STEPS;
use super::tally::{Notes, Packed, Tally};
use super::value::{Reach, value_in_game};
use super::weights::{self, Weights};
use crate::computer::score::Phased;
use crate::game::{Objective, Position, Rules};
use crate::grid::{BySquare, Shape, Side, Square, SquareSet};
use crate::piece::Tables;
use crate::reach::reachable;

/// More steps than any feature cares for.
pub(super) const FAR: usize = STEPS - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Royal,
    /// A slow piece that only goes forward, as a pawn does.
    Soldier,
    Officer,
}

/// Kinds that share general weights.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Group {
    Soldier,
    /// Officers worth less than a rook, of short reach and of long.
    Leaper,
    Rider,
    Middling,
    /// It can attack a royal almost alone.
    Heavy,
}

/// Some features, with their sum.
#[derive(Clone, Default)]
pub(super) struct Ready {
    sum: Packed,
    parts: Box<Notes>,
}

impl Ready {
    pub(super) fn new(weights: &Weights, count: &mut dyn FnMut(&mut Notes)) -> Ready {
        let mut parts = Box::<Notes>::default();
        count(&mut parts);
        Ready { sum: Packed::new(parts.sum(weights)), parts }
    }

    #[inline(always)]
    pub(super) fn sum(&self) -> Phased {
        self.sum.unpacked()
    }

    #[inline(always)]
    pub(super) fn add_to(&self, tally: &mut impl Tally) {
        tally.add_ready(self.sum, || &self.parts);
    }
}

pub(crate) struct Profile {
    pub(crate) class: Class,
    pub(super) group: Group,
    /// As estimated from its moves, or given by its inventor.
    pub(crate) value: i32,
    /// Where the weights of its own features begin.
    pub(super) own: usize,
    /// Its worth on each square; by the number of squares that it can safely go to; and for each one in hand.
    pub(super) on_square: BySquare<Ready>,
    pub(super) mobility: Vec<Ready>,
    pub(super) in_hand: Ready,
    /// Its liking for each square, early and late alike, and for the hand.
    pub(crate) likings: [i16; 257],
    /// Moves to a promotion or goal square, and the squares at each such distance.
    pub(super) steps: BySquare<usize>,
    pub(super) rings: [SquareSet; STEPS],
    pub(super) wins_by_arriving: bool,
    /// Where its row of the features of soldiers begins.
    pub(super) row: usize,
    /// For a soldier: the squares that it could pass over, and those from which enemy soldiers would stop it.
    pub(super) road: BySquare<SquareSet>,
    pub(super) stoppers: BySquare<SquareSet>,
    /// By target: the squares from which it could capture there, if the way were as it needs it.
    pub(crate) sources: BySquare<SquareSet>,
    pub(super) keeps_colour: bool,
    pub(super) rides_files: bool,
}

impl Class {
    fn of(rules: &Rules, slot: usize, reach: &Reach) -> Class {
        if rules.sole_royal() == Some(slot) {
            Class::Royal
        } else if rules.kind(slot).only_goes_forward() && reach.overall() < 300 {
            Class::Soldier
        } else {
            Class::Officer
        }
    }
}

impl Group {
    fn of(class: Class, value: i32, tables: &Tables, centre: Square) -> Group {
        let rides = tables.stops(centre).either() - tables.leaps(centre).either();
        match value {
            _ if class == Class::Soldier => Group::Soldier,
            720.. => Group::Heavy,
            420.. => Group::Middling,
            _ if rides.into_iter().any(|to| to.distance(centre) > 2) => Group::Rider,
            _ => Group::Leaper,
        }
    }
}

pub(super) fn steps_to(shape: Shape, tables: &Tables, goal: SquareSet) -> BySquare<usize> {
    let mut steps = BySquare::new(shape, |_| FAR);
    let mut near = goal;
    for count in 0..FAR {
        near.into_iter().for_each(|square| steps[square] = steps[square].min(count));
        near |= shape.squares().filter(|&from| (tables.stops(from).quiet & near).any()).collect();
    }
    steps
}

impl Profile {
    /// The place of the hand in `likings`.
    pub(crate) const HAND: usize = 256;

    pub(super) fn of_side(start: &Position, side: Side, reaches: &[Vec<Reach>; 2], weights: &Weights) -> Vec<Profile> {
        let (shape, rules, whites, reaches) = (start.shape(), start.rules(), &reaches[0], &reaches[side.index()]);
        let classes: Vec<Class> = rules.slots().map(|slot| Class::of(rules, slot, &whites[slot])).collect();
        let enemy_soldiers = || {
            rules.slots().filter(|&slot| classes[slot] == Class::Soldier).map(|slot| &rules.roles(!side)[slot].tables)
        };
        let guards = BySquare::new(shape, |square| {
            enemy_soldiers().fold(square.set(), |guards, tables| guards | tables.sources(square).any())
        });
        let profile = |slot: usize| {
            let (role, class, value) = (&rules.roles(side)[slot], classes[slot], value_in_game(rules, whites, slot));
            let road = BySquare::new(shape, |from| {
                if class == Class::Soldier {
                    reachable(from, |at| role.tables.stops(at).quiet) - from.set()
                } else {
                    SquareSet::EMPTY
                }
            });
            let (centre, stops) = (shape.centre(), role.tables.stops(shape.centre()));
            let has = |squares: SquareSet, dx, dy| shape.offset(centre, dx, dy).is_some_and(|at| squares.has(at));
            let goals = rules
                .goals
                .iter()
                .filter(|goal| goal.counts(slot) && matches!(goal.objective, Objective::Reach { .. }));
            let goal = goals.fold(SquareSet::EMPTY, |squares, goal| squares | goal.squares(side));
            let steps = steps_to(shape, &role.tables, role.promotion_zone | goal);
            let mut rings = [SquareSet::EMPTY; STEPS];
            shape.squares().for_each(|square| rings[steps[square]] |= square.set());
            let mut profile = Profile {
                class,
                group: Group::of(class, value, &role.tables, centre),
                value,
                own: weights::of_slot(slot),
                on_square: BySquare::blank(shape),
                mobility: Vec::new(),
                in_hand: Ready::default(),
                likings: [0; 257],
                steps,
                rings,
                wins_by_arriving: goal.any(),
                row: STEPS * if goal.any() { 1 } else { 2 * usize::from(rules.has_drops()) },
                stoppers: BySquare::new(shape, |from| {
                    road[from].into_iter().fold(SquareSet::EMPTY, |all, at| all | guards[at])
                }),
                road,
                sources: BySquare::new(shape, |target| role.tables.sources(target).any()),
                keeps_colour: rules.kind(slot).is_colourbound(),
                rides_files: has(stops.capture, 0, 3 * side.forward()) && !has(stops.either(), 2, 2),
            };
            profile.weigh(start, slot, side, &reaches[slot], weights);
            profile
        };
        rules.slots().map(profile).collect()
    }
}

/// For each square, those from which a soldier of `side` could come to attack it.
pub(super) fn menaces(rules: &Rules, profiles: &[Profile], side: Side) -> BySquare<SquareSet> {
    let mut menaces = BySquare::<SquareSet>::blank(rules.shape());
    for (profile, role) in profiles.iter().zip(rules.roles(side)).filter(|kind| kind.0.class == Class::Soldier) {
        for from in rules.shape().squares() {
            let stands = (profile.road[from] | from.set()).into_iter();
            for target in stands.fold(SquareSet::EMPTY, |all, at| all | role.tables.stops(at).capture) {
                menaces[target] |= from.set();
            }
        }
    }
    menaces
}

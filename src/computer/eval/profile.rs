//! The evaluation's tables for one kind and side, which are derived once from the kind's moves.

use super::features::STEPS;
use super::tally::{Packed, Tally, Trace};
use super::value::{Reach, value_in_game};
use super::weights::{self, Weights};
use crate::computer::score::Tapered;
use crate::game::{Goal, Objective, Position, Rules};
use crate::grid::{BySquare, Shape, Side, Square, SquareSet};
use crate::piece::Tables;
use crate::reach::reachable;

/// The largest distance in moves that any feature tells apart.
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
    /// A minor piece of short range. A `Rider` is one of long range.
    Leaper,
    Rider,
    Medium,
    /// A queen-like piece, which can attack a royal almost alone.
    Heavy,
}

/// A list of features with their weighted sum.
#[derive(Clone, Default)]
pub(super) struct Precomputed {
    sum: Packed,
    parts: Box<Trace>,
}

impl Precomputed {
    pub(super) fn new(weights: &Weights, count: impl FnOnce(&mut Trace)) -> Precomputed {
        let mut parts = Box::<Trace>::default();
        count(&mut parts);
        Precomputed { sum: Packed::new(parts.sum(weights)), parts }
    }

    #[inline(always)]
    pub(super) fn sum(&self) -> Tapered {
        self.sum.unpacked()
    }

    #[inline(always)]
    pub(super) fn add_to(&self, tally: &mut impl Tally) {
        tally.add_precomputed(self.sum, || &self.parts);
    }
}

pub(crate) struct Profile {
    pub(crate) class: Class,
    pub(super) group: Group,
    /// The value that is estimated from its moves, or given by its inventor.
    pub(crate) value: i32,
    /// The index of the first weight of this kind's own features.
    pub(super) first_weight: usize,
    /// The score by square, then by the number of safe moves, and then for each piece in hand.
    pub(super) on_square: BySquare<Precomputed>,
    pub(super) mobility: Vec<Precomputed>,
    pub(super) in_hand: Precomputed,
    /// The mean of the middlegame and endgame scores by square, and for the hand. It is used to order moves.
    pub(crate) piece_square: [i16; 257],
    /// The distance to a promotion or goal square. `rings` has the squares at each distance.
    pub(super) steps: BySquare<usize>,
    pub(super) rings: [SquareSet; STEPS],
    pub(super) wins_by_arriving: bool,
    /// The offset of this kind's row in the soldier features.
    pub(super) row: usize,
    /// The squares ahead of a soldier. `stoppers` has those from which enemy soldiers would stop it.
    pub(super) front_span: BySquare<SquareSet>,
    pub(super) stoppers: BySquare<SquareSet>,
    /// By target square, the squares from which this kind could capture there if unobstructed.
    pub(crate) sources: BySquare<SquareSet>,
    pub(super) keeps_colour: bool,
    pub(super) rides_files: bool,
}

impl Class {
    fn of(rules: &Rules, slot: usize, reach: &Reach) -> Class {
        if rules.uncapturable_kinds().contains(&slot) {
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
            420.. => Group::Medium,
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
    /// The index of the hand in `piece_square`.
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
            let ahead = |from: Square| reachable(from, |at| role.tables.stops(at).quiet) - from.set();
            let front_span = if class == Class::Soldier { BySquare::new(shape, ahead) } else { BySquare::blank(shape) };
            let (centre, stops) = (shape.centre(), role.tables.stops(shape.centre()));
            let has = |squares: SquareSet, dx, dy| shape.offset(centre, dx, dy).is_some_and(|at| squares.has(at));
            let is_reach = |goal: &&Goal| goal.counts(slot) && matches!(goal.objective, Objective::Reach { .. });
            let goal = rules.goals.iter().filter(is_reach).fold(SquareSet::EMPTY, |all, goal| all | goal.squares(side));
            let steps = steps_to(shape, &role.tables, role.promotion_zone | goal);
            let mut rings = [SquareSet::EMPTY; STEPS];
            shape.squares().for_each(|square| rings[steps[square]] |= square.set());
            let mut profile = Profile {
                class,
                group: Group::of(class, value, &role.tables, centre),
                value,
                first_weight: weights::of_slot(slot),
                on_square: BySquare::blank(shape),
                mobility: Vec::new(),
                in_hand: Precomputed::default(),
                piece_square: [0; 257],
                steps,
                rings,
                wins_by_arriving: goal.any(),
                row: STEPS * if goal.any() { 1 } else { 2 * usize::from(rules.has_drops()) },
                stoppers: BySquare::new(shape, |from| front_span[from].into_iter().flat_map(|at| guards[at]).collect()),
                front_span,
                sources: BySquare::new(shape, |target| role.tables.sources(target).any()),
                keeps_colour: rules.kind(slot).is_colourbound(),
                rides_files: has(stops.capture, 0, 3 * side.forward()) && !has(stops.either(), 2, 2),
            };
            profile.precompute(start, slot, side, &reaches[slot], weights);
            profile
        };
        rules.slots().map(profile).collect()
    }
}

/// Finds for each square those from which a soldier of `side` could advance to attack it.
pub(super) fn attack_spans(rules: &Rules, profiles: &[Profile], side: Side) -> BySquare<SquareSet> {
    let mut attack_spans = BySquare::<SquareSet>::blank(rules.shape());
    for (profile, role) in profiles.iter().zip(rules.roles(side)).filter(|kind| kind.0.class == Class::Soldier) {
        for from in rules.shape().squares() {
            let stands = (profile.front_span[from] | from.set()).into_iter();
            for target in stands.fold(SquareSet::EMPTY, |all, at| all | role.tables.stops(at).capture) {
                attack_spans[target] |= from.set();
            }
        }
    }
    attack_spans
}

//! Tells games apart by how they are played, so that weights follow the rules and not a name or a spelling.

use std::fmt::Debug;

use itertools::{Itertools, chain};

use crate::game::{Goal, GoalKind, KindSet, Objective, Position, Rule, RuleSet, Rules, Turn, splitmix64};
use crate::grid::{Bits, Side, SquareSet};

pub(crate) struct RulesFingerprint {
    /// The hash of the rules. It names stored weights, so its value must never change.
    pub(crate) of_rules: u64,
    /// The kinds in an order that depends only on their moves. `labels` has their letters.
    pub(crate) slots: Vec<usize>,
    pub(crate) labels: Vec<String>,
    of_kinds: Vec<u64>,
}

fn hash_ordered(parts: &[u64]) -> u64 {
    parts.iter().fold(0, |all, &part| splitmix64(all ^ part))
}

fn of_squares(squares: SquareSet) -> u64 {
    hash_ordered(&squares.0)
}

/// Hashes parts whose order does not matter.
fn hash_unordered(parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(0, |all, part| all.wrapping_add(splitmix64(part)))
}

/// Hashes a kind's moves from every square, both unobstructed and on a partly filled board.
fn of_kind(rules: &Rules, slot: usize) -> u64 {
    let (tables, all) = (&rules.roles(Side::White)[slot].tables, rules.shape().all());
    let moves = hash_unordered(rules.shape().squares().map(|from| {
        let taken = |word: usize| splitmix64((from.index() * 8 + word) as u64);
        let (stops, targets) =
            (tables.stops(from), tables.targets(from, Bits::by_word(|at| taken(at) & taken(4 + at))));
        let sets = [from.set(), stops.quiet, stops.capture, targets.quiet, targets.capture];
        hash_ordered(&sets.map(|squares| of_squares(squares & all)))
    }));
    let value = rules.kind(slot).value.map_or(0, |value| value as u64);
    hash_ordered(&[moves, value, u64::from(rules.is_royal(slot))])
}

/// Whether a rule hardly affects good play. Any rule that is not named here gives a game weights of its own.
fn is_minor(rule: &Rule) -> bool {
    matches!(
        rule,
        Rule::Turn(Turn::Castling | Turn::EnPassant)
            | Rule::Goal(GoalKind::Repetition | GoalKind::QuietLimit | GoalKind::ZeroingKinds)
            | Rule::Goal(GoalKind::Chase | GoalKind::Impasse | GoalKind::Counting)
    )
}

/// Hashes the `Debug` text, which is the same on every machine. Renaming a rule therefore orphans its weights.
fn of_text(rule: impl Debug) -> u64 {
    hash_ordered(&format!("{rule:?}").bytes().map(u64::from).collect_vec())
}

/// Hashes the keys whose contents a [`Rule`] does not hold. A game without them has no such hashes.
fn of_details(rules: &Rules, of_kinds: &[u64]) -> Vec<u64> {
    let fixed = rules.rule_set().map_regions(|_, region| region.fixed_on(rules.shape()));
    let RuleSet { conditions, effects, series, tiebreak, .. } = fixed.map_kinds(|_, &slot| vec![of_kinds[slot]]);
    chain!(conditions.iter().map(of_text), effects.iter().map(of_text), series.map(of_text), tiebreak.map(of_text))
        .collect()
}

impl RulesFingerprint {
    pub(crate) fn of(rules: &Rules) -> RulesFingerprint {
        let of_kinds: Vec<u64> = rules.slots().map(|slot| of_kind(rules, slot)).collect();
        let of_set = |kinds: KindSet| hash_unordered(kinds.slots().map(|slot| of_kinds[slot]));
        let of_goal = |goal: &Goal, side: Side| {
            let aim = match goal.objective {
                Objective::Reach { region, count } => [0, count as u64, of_squares(region.of(side))],
                Objective::Line { length, on } => [1, length as u64, of_squares(on.of(side))],
                Objective::FewerThan(count) => [2, count as u64, 0],
                Objective::Checks(count) => [3, count.into(), 0],
            };
            let (is_for_side, allows_reply) = (goal.is_for(side), goal.reply.is_for(side));
            hash_ordered(&[hash_ordered(&aim), of_set(goal.kinds), is_for_side.into(), allows_reply.into()])
        };
        let of_side = |side: Side| {
            let roles = hash_unordered(rules.roles(side).iter().zip(&of_kinds).map(|(role, &kind)| {
                let (zone, origins) = (role.promotion_zone, role.promotion_origins);
                let choices = zone.into_iter().fold(KindSet::NONE, |all, at| all.with(role.promotions[at]));
                hash_ordered(&[kind, of_squares(zone), of_squares(origins), of_set(choices)])
            }));
            let drops = rules.drop_tables(side).iter().map(|kind| of_kinds[kind.slot] ^ u64::from(kind.is_endless));
            let [goals, losses] =
                [&rules.goals, &rules.losses].map(|goals| hash_unordered(goals.iter().map(|goal| of_goal(goal, side))));
            hash_ordered(&[roles, hash_unordered(drops), goals, losses])
        };
        let major_rules = rules.in_force.iter().filter(|rule| !is_minor(rule));
        let of_rules = hash_ordered(&[
            hash_ordered(&Side::BOTH.map(of_side)),
            hash_unordered(major_rules.map(of_text).chain(of_details(rules, &of_kinds))),
            of_squares(rules.shape().all() - rules.start.walls),
        ]);
        let slots = rules.slots().sorted_by_key(|&slot| of_kinds[slot]).collect_vec();
        let labels = slots.iter().map(|&slot| rules.letter(slot).to_string()).collect();
        RulesFingerprint { of_rules, slots, labels, of_kinds }
    }

    /// Hashes the rules together with their start.
    pub(crate) fn with_start(&self, start: &Position) -> u64 {
        let armies = self.slots.iter().flat_map(|&slot| {
            Side::BOTH.map(|side| {
                let (squares, held) = (start.board().of_type(slot, side), start.board().held(slot, side));
                hash_ordered(&[self.of_kinds[slot], side.index() as u64, of_squares(squares), held as u64])
            })
        });
        hash_ordered(&[self.of_rules, hash_unordered(armies)])
    }
}

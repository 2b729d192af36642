//! The keys of a game's [`RuleSet`]. Each says how it is read, inherited, written and checked.

mod board;
mod capture;
mod castling;
mod constraints;
mod drops;
mod en_passant;
mod endings;
mod goal;
mod promotion;
mod royal;
#[cfg(test)]
mod tests;
mod turn;

use super::reader::{Name, Reader, Value};
use crate::game::RuleSet;

/// Every key, in the order in which they are written.
pub(super) const KEYS: &[Key] = &[
    board::BOARD,
    board::SHUFFLE,
    capture::CAPTURE,
    capture::CAPTURED,
    constraints::MUST_CAPTURE,
    drops::DROPS,
    turn::WALL,
    turn::PASS,
    royal::ROYAL,
    royal::SPARE_ROYALS,
    constraints::CHECKS,
    constraints::FACING,
    castling::CASTLING,
    en_passant::EN_PASSANT,
    promotion::PROMOTION,
    goal::WIN,
    goal::LOSE,
    endings::NO_MOVES,
    endings::REPETITION,
    endings::QUIET_LIMIT,
];

pub(super) struct Key {
    pub(super) name: &'static str,
    /// Reads any value but `false` into the key's field.
    pub(super) read: fn(&mut Reader<'_>, Value<'_>, &mut RuleSet<Name>) -> Option<()>,
    /// Copies the key's field from a child's rule set (the second argument) into its base's.
    pub(super) replace: fn(&mut RuleSet, &RuleSet),
    /// Returns the key's value, or `None` to leave the key out.
    pub(super) write: fn(&RuleSet<&str>) -> Option<toml_edit::Value>,
    pub(super) requirements: &'static [Requirement],
}

/// A condition on several keys that are each valid alone.
pub(super) struct Requirement {
    pub(super) is_broken: fn(&RuleSet) -> bool,
    pub(super) keys: &'static [&'static str],
    pub(super) message: &'static str,
    pub(super) help: &'static str,
}

pub(super) fn broken_requirements(rule_set: &RuleSet) -> impl Iterator<Item = &'static Requirement> {
    KEYS.iter().flat_map(|key| key.requirements).filter(|requirement| (requirement.is_broken)(rule_set))
}

/// The message of the first requirement that `rule_set` breaks.
pub(crate) fn first_conflict(rule_set: &RuleSet) -> Option<&'static str> {
    broken_requirements(rule_set).next().map(|broken| broken.message)
}

fn has_royal(rule_set: &RuleSet, kinds: &[usize]) -> bool {
    rule_set.royal.is_some_and(|royal| kinds.contains(&royal))
}

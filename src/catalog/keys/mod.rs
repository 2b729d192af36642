//! The keys of a game's [`RuleSet`]. Each says how it is read, inherited, written and checked.

mod board;
mod capture;
mod castling;
mod chase;
mod constraints;
mod counting;
mod drops;
mod effects;
mod en_passant;
mod endings;
mod forbid;
mod goal;
mod impasse;
mod promotion;
mod royal;
#[cfg(test)]
mod tests;
mod tiebreak;
mod turn;

use super::reader::{Name, Reader, Value};
use crate::game::RuleSet;

/// Every key, in the order in which they are written.
pub(super) const KEYS: &[Key] = &[
    board::BOARD,
    board::SHUFFLE,
    capture::CAPTURE,
    capture::CAPTURED,
    effects::DEMOTE,
    constraints::MUST_CAPTURE,
    drops::DROPS,
    turn::WALL,
    turn::MOVES_PER_TURN,
    turn::PASS,
    royal::ROYAL,
    royal::SPARE_ROYALS,
    constraints::CHECKS,
    constraints::FACING,
    castling::CASTLING,
    en_passant::EN_PASSANT,
    promotion::PROMOTION,
    effects::EFFECTS,
    forbid::FORBID,
    goal::WIN,
    goal::LOSE,
    endings::CHECKMATE,
    endings::NO_MOVES,
    endings::REPETITION,
    chase::CHASE,
    impasse::IMPASSE,
    counting::COUNTING,
    endings::QUIET_LIMIT,
    tiebreak::TIEBREAK,
];

/// The keys that a game inherits only as far as they fit it, since they suit one army and one board.
const ADAPTABLE_KEYS: [Key; 3] = [chase::CHASE, impasse::IMPASSE, counting::COUNTING];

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

/// Cuts the adaptable keys that a game does not give itself down to its `pieces` and its board.
/// One that still conflicts with another key is turned off.
pub(super) fn adapt_inherited(rule_set: &mut RuleSet, pieces: &[usize], gives: impl Fn(&str) -> bool) {
    let shape = rule_set.shape;
    for key in ADAPTABLE_KEYS.iter().filter(|key| !gives(key.name)) {
        let mut alone = RuleSet::none();
        (key.replace)(&mut alone, rule_set);
        let mut adapted = alone
            .map_kinds(|_, kind| Vec::from_iter(pieces.contains(kind).then_some(*kind)))
            .map_regions(|_, region| if region.beyond(shape).is_some() { region.fixed_on(shape) } else { region });
        // With none of the kinds that hold it back, a count would run from the first move.
        let waits = |rule_set: &RuleSet| rule_set.counting.as_ref().is_some_and(|rule| !rule.without.is_empty());
        if waits(&alone) && !waits(&adapted) {
            adapted.counting = None;
        }
        if adapted != alone {
            (key.replace)(rule_set, &adapted);
        }
        if key.requirements.iter().any(|requirement| (requirement.is_broken)(rule_set)) {
            (key.replace)(rule_set, &RuleSet::none());
        }
    }
}

fn has_royal(rule_set: &RuleSet, kinds: &[usize]) -> bool {
    rule_set.royals.iter().any(|royal| kinds.contains(royal))
}

//! The two royals may not see each other along a file, and in some games not along a rank either.

use super::{Constraint, Hooks};
use crate::game::Rules;
use crate::game::check::trial::RoyalViolation;

pub(super) const HOOKS: Hooks = Hooks {
    // The generator treats a royal that is faced as one that is attacked, so no such move is listed.
    filter: |_, _, _| {},
    refusal: |position, mv| {
        let rules = &position.rules;
        let name = rules.royal_name().filter(|_| position.royal_violation(mv) == Some(RoyalViolation::Facing))?;
        Some(format!("your {name} and the enemy's would face each other on an open {}", line(rules)))
    },
    words: |rules| {
        let name = rules.royal_name()?;
        Some(("Check", format!("Your {name} and the enemy's may not see each other along a {}.", line(rules))))
    },
};

/// The hooks above speak for this rule too.
pub(super) const ON_RANKS: Hooks = Hooks { filter: |_, _, _| {}, refusal: |_, _| None, words: |_| None };

fn line(rules: &Rules) -> &'static str {
    if rules.rule_set.has(Constraint::NoFacingOnRanks) { "file or rank" } else { "file" }
}

//! The two royals may not see each other along a file.

use super::Hooks;
use crate::game::check::trial::RoyalViolation;

pub(super) const HOOKS: Hooks = Hooks {
    // The generator treats a royal that is faced as one that is attacked, so no such move is listed.
    filter: |_, _, _| {},
    refusal: |position, mv| {
        let name =
            position.rules.royal_name().filter(|_| position.royal_violation(mv) == Some(RoyalViolation::Facing))?;
        Some(format!("your {name} and the enemy's would face each other on an open file"))
    },
    words: |rules| {
        let name = rules.royal_name()?;
        Some(("Check", format!("Your {name} and the enemy's may not see each other along a file.")))
    },
};

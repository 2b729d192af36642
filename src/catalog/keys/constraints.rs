//! The keys that turn a [`Constraint`] on or off.

use super::{Key, Requirement};
use crate::game::Constraint;

/// A key that is true or false, and turns its constraint on when it is `$on`.
macro_rules! constraint_key {
    ($name:literal = $on:literal => $constraint:expr, $requirements:expr) => {
        Key {
            name: $name,
            read: |reader, value, rule_set| {
                reader.boolean($name, value).map(|given| rule_set.set($constraint, given == $on))
            },
            replace: |base, child| base.set($constraint, child.has($constraint)),
            write: |rule_set| rule_set.has($constraint).then(|| $on.into()),
            requirements: $requirements,
        }
    };
}

pub(super) const MUST_CAPTURE: Key = constraint_key!("must_capture" = true => Constraint::MustCapture, &[]);

pub(super) const CHECKS: Key = constraint_key!("checks" = false => Constraint::NoChecks, &[Requirement {
    is_broken: |rule_set| rule_set.has(Constraint::NoChecks) && rule_set.royal.is_none(),
    keys: &["checks", "royal"],
    message: "`checks = false` needs a `royal`",
    help: "name one, or write `checks = true`",
}]);

pub(super) const FACING: Key = constraint_key!("facing" = false => Constraint::NoFacing, &[Requirement {
    is_broken: |rule_set| rule_set.has(Constraint::NoFacing) && rule_set.royal.is_none(),
    keys: &["facing", "royal"],
    message: "`facing = false` needs a `royal`",
    help: "name one, or write `facing = true`",
}]);

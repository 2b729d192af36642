//! The keys that turn a [`Constraint`] on or off.

use super::{Key, Requirement};
use crate::catalog::values::flag;
use crate::game::Constraint::{MostCaptures, MustCapture};
use crate::game::{Chain, Constraint};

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

pub(super) const MUST_CAPTURE: Key = Key {
    name: "must_capture",
    read: |reader, value, rule_set| {
        let constraints: [&[_]; 3] = [&[], &[MustCapture], &[MustCapture, MostCaptures]];
        reader.flag_or("must_capture", value, &["most"]).map(|choice| rule_set.constraints.extend(constraints[choice]))
    },
    replace: |base, child| [MustCapture, MostCaptures].into_iter().for_each(|rule| base.set(rule, child.has(rule))),
    write: |rule_set| if rule_set.has(MostCaptures) { Some("most".into()) } else { flag(rule_set.has(MustCapture)) },
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.has(MostCaptures) && rule_set.capture_options.jumps.chain == Chain::Optional,
        keys: &["must_capture", "capture"],
        message: "a side that must capture the most cannot stop a chain early",
        help: "write `chain = true`, or `must_capture = true`",
    }],
};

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

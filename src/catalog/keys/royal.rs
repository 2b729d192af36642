//! The keys `royal` and `spare_royals`.

use super::{Key, Requirement};
use crate::catalog::values::{flag, string};
use crate::game::Capture;

pub(super) const ROYAL: Key = Key {
    name: "royal",
    read: |reader, value, rule_set| reader.name(value).map(|royal| rule_set.royal = Some(royal)),
    replace: |base, child| base.royal = child.royal,
    write: |rule_set| rule_set.royal.map(string),
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.royal.is_some() && rule_set.capture != Capture::Replace,
        keys: &["royal", "capture"],
        message: "a `royal` needs `capture = \"replace\"`",
        help: "set that, or write `royal = false`",
    }],
};

pub(super) const SPARE_ROYALS: Key = Key {
    name: "spare_royals",
    read: |reader, value, rule_set| reader.boolean("spare_royals", value).map(|is_set| rule_set.spare_royals = is_set),
    replace: |base, child| base.spare_royals = child.spare_royals,
    write: |rule_set| flag(rule_set.spare_royals),
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.spare_royals && rule_set.royal.is_none(),
        keys: &["spare_royals", "royal"],
        message: "`spare_royals = true` needs a `royal`",
        help: "name one, or write `spare_royals = false`",
    }],
};

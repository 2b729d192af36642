use super::{Key, Requirement};
use crate::catalog::write::{said, string};
use crate::game::Capture;

pub(super) const ROYAL: Key = Key {
    name: "royal",
    read: |reader, value, terms| reader.name(value).map(|royal| terms.royal = Some(royal)),
    replace: |base, child| base.royal = child.royal,
    write: |terms| terms.royal.map(string),
    requirements: &[Requirement {
        is_broken: |terms| terms.royal.is_some() && terms.capture != Capture::Replace,
        keys: &["royal", "capture"],
        message: "a `royal` needs `capture = \"replace\"`",
        help: "set that, or write `royal = false`",
    }],
};

pub(super) const SPARE_ROYALS: Key = Key {
    name: "spare_royals",
    read: |reader, value, terms| reader.boolean("spare_royals", value).map(|is_so| terms.spare_royals = is_so),
    replace: |base, child| base.spare_royals = child.spare_royals,
    write: |terms| said(terms.spare_royals),
    requirements: &[Requirement {
        is_broken: |terms| terms.spare_royals && terms.royal.is_none(),
        keys: &["spare_royals", "royal"],
        message: "`spare_royals = true` needs a `royal`",
        help: "name one, or write `spare_royals = false`",
    }],
};

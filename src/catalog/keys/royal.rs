use super::{Key, Requirement};
use crate::catalog::write::string;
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

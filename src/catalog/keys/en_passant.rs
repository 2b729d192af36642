use super::{Key, Requirement, has_royal};
use crate::catalog::write::some_names;
use crate::game::Capture;

pub(super) const EN_PASSANT: Key = Key {
    name: "en_passant",
    read: |reader, value, terms| reader.names(value).map(|kinds| terms.en_passant = kinds.into()),
    replace: |base, child| base.en_passant.clone_from(&child.en_passant),
    write: |terms| some_names(&terms.en_passant),
    requirements: &[
        Requirement {
            is_broken: |terms| !terms.en_passant.is_empty() && terms.capture != Capture::Replace,
            keys: &["en_passant", "capture"],
            message: "`en_passant` needs `capture = \"replace\"`",
            help: "set that, or write `en_passant = false`",
        },
        Requirement {
            is_broken: |terms| has_royal(terms, &terms.en_passant),
            keys: &["en_passant", "royal"],
            message: "the royal cannot give or take en passant",
            help: "take it out of `en_passant`",
        },
    ],
};

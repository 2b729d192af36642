use super::{Key, Requirement, has_royal};
use crate::catalog::write::some_names;

pub(super) const CASTLING: Key = Key {
    name: "castling",
    read: |reader, value, terms| reader.names(value).map(|partners| terms.castling = partners.into()),
    replace: |base, child| base.castling.clone_from(&child.castling),
    write: |terms| some_names(&terms.castling),
    requirements: &[
        Requirement {
            is_broken: |terms| !terms.castling.is_empty() && terms.royal.is_none(),
            keys: &["castling", "royal"],
            message: "`castling` needs a `royal`",
            help: "name one, or write `castling = false`",
        },
        Requirement {
            is_broken: |terms| has_royal(terms, &terms.castling),
            keys: &["castling", "royal"],
            message: "the royal cannot castle with its own kind",
            help: "name its partner in `castling`, or write `castling = false`",
        },
    ],
};

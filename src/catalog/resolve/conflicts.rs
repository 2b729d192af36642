//! Keys of a game that are each valid alone, but not together.

use std::collections::BTreeSet;

use super::draft::Draft;
use crate::catalog::read::game::GameDefinition;
use crate::catalog::{Catalog, Diagnostic};
use crate::game::Capture;
use crate::text::listed;

struct Requirement {
    is_broken: fn(&Draft) -> bool,
    keys: &'static [&'static str],
    message: &'static str,
    help: &'static str,
}

const REQUIREMENTS: [Requirement; 8] = [
    Requirement {
        is_broken: |draft| draft.pieces.is_empty(),
        keys: &["pieces"],
        message: "`pieces` is missing or empty",
        help: "list the kinds in play, as in `pieces = [\"runner\"]`, or add a `base`",
    },
    Requirement {
        is_broken: |draft| draft.start.is_none(),
        keys: &["start"],
        message: "`start` is missing",
        help: "add a position, as in `start = \"r7/8/8/8/8/8/8/R7\"`, or add a `base`",
    },
    Requirement {
        is_broken: |draft| !draft.royal.is_empty() && draft.capture != Capture::Replace,
        keys: &["royal", "capture"],
        message: "a `royal` needs `capture = \"replace\"`",
        help: "set that, or write `royal = false`",
    },
    Requirement {
        is_broken: |draft| !draft.en_passant.is_empty() && draft.capture != Capture::Replace,
        keys: &["en_passant", "capture"],
        message: "`en_passant` needs `capture = \"replace\"`",
        help: "set that, or write `en_passant = false`",
    },
    Requirement {
        is_broken: |draft| !draft.castling.is_empty() && draft.royal.is_empty(),
        keys: &["castling", "royal"],
        message: "`castling` needs a `royal`",
        help: "name one, or write `castling = false`",
    },
    Requirement {
        is_broken: |draft| has_royal(draft, &draft.castling),
        keys: &["castling", "royal"],
        message: "the royal cannot castle with its own kind",
        help: "name its partner in `castling`, or write `castling = false`",
    },
    Requirement {
        is_broken: |draft| has_royal(draft, &draft.en_passant),
        keys: &["en_passant", "royal"],
        message: "the royal cannot give or take en passant",
        help: "take it out of `en_passant`",
    },
    Requirement {
        is_broken: |draft| has_royal(draft, &in_promotions(draft)),
        keys: &["promotion", "royal"],
        message: "the royal cannot be promoted to or from",
        help: "give the game a `promotion` without it",
    },
];

fn has_royal(draft: &Draft, kinds: &[usize]) -> bool {
    draft.royal.first().is_some_and(|royal| kinds.contains(royal))
}

fn in_promotions(draft: &Draft) -> Vec<usize> {
    draft.promotions.iter().flat_map(|rule| rule.to.iter().copied().chain([rule.piece])).collect()
}

/// Each key that names kinds, with those kinds.
fn kinds_by_key(draft: &Draft) -> [(&'static str, Vec<usize>); 6] {
    [
        ("royal", draft.royal.clone()),
        ("castling", draft.castling.clone()),
        ("en_passant", draft.en_passant.clone()),
        ("promotion", in_promotions(draft)),
        ("win", draft.goals.iter().flat_map(|goal| goal.kinds.iter().copied()).collect()),
        ("start", draft.start.iter().flat_map(|start| &start.pieces).map(|piece| piece.1).collect()),
    ]
}

impl Catalog {
    pub(crate) fn conflicts(&self, draft: &Draft, definition: &GameDefinition) -> Vec<Diagnostic> {
        let mut mistakes = Vec::new();
        let mut refuse = |keys: &[&str], message: &str, help: &str| {
            if draft.is_sure_of(keys) {
                mistakes.push(Diagnostic::error(definition.span_of(&[keys, &["swap"]].concat()), message, help));
            }
        };
        for broken in REQUIREMENTS.iter().filter(|requirement| (requirement.is_broken)(draft)) {
            refuse(broken.keys, broken.message, broken.help);
        }
        for (key, kinds) in kinds_by_key(draft) {
            let absent: BTreeSet<usize> = kinds.into_iter().filter(|kind| !draft.pieces.contains(kind)).collect();
            if !absent.is_empty() && !draft.pieces.is_empty() {
                let names = listed(absent.iter().map(|&kind| self.kinds[kind].kind.name()), "and");
                refuse(
                    &[key, "pieces"],
                    &format!("`{key}` uses kinds that are not among the game's `pieces`: {names}"),
                    &format!("add them to `pieces`, or give the game a `{key}` without them"),
                );
            }
        }
        mistakes
    }
}

//! Finds keys of a game that are each valid alone, but not together.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, Kind};
use crate::catalog::keys::broken_requirements;
use crate::catalog::read::game::GameDefinition;
use crate::catalog::{Catalog, Diagnostic};
use crate::text::listed;

/// The kinds that are not in play, by the key that names them.
fn kinds_not_in_play(draft: &Draft) -> BTreeMap<&'static str, BTreeSet<Kind>> {
    let mut kinds_not_in_play = BTreeMap::<_, BTreeSet<_>>::new();
    let mut note = |key, &kind: &Kind| {
        if !draft.pieces.contains(&kind) {
            kinds_not_in_play.entry(key).or_default().insert(kind);
        }
        Vec::<Kind>::new()
    };
    draft.rule_set.map_kinds(&mut note);
    draft.start.iter().flat_map(|start| &start.pieces).for_each(|piece| drop(note("start", &piece.1)));
    kinds_not_in_play
}

impl Catalog {
    pub(crate) fn conflicts(&self, draft: &Draft, definition: &GameDefinition) -> Vec<Diagnostic> {
        let mut mistakes = Vec::new();
        let mut refuse = |keys: &[&str], message: &str, help: &str| {
            if draft.are_valid(keys) {
                mistakes.push(Diagnostic::error(definition.span_of(&[keys, &["swap"]].concat()), message, help));
            }
        };
        if draft.pieces.is_empty() {
            let help = "list the kinds in play, as in `pieces = [\"runner\"]`, or add a `base`";
            refuse(&["pieces"], "`pieces` is missing or empty", help);
        }
        if draft.start.is_none() {
            let help = "add a position, as in `start = \"r7/8/8/8/8/8/8/R7\"`, or add a `base`";
            refuse(&["start"], "`start` is missing", help);
        }
        if let Some(start) = draft.start.as_ref().filter(|start| start.fields.shape != draft.rule_set.shape) {
            let message =
                format!("the board is {}, but the base's start is {}", draft.rule_set.shape, start.fields.shape);
            refuse(&["board", "start"], &message, "give this game a `start` of its own");
        }
        for (key, mistake) in draft.rule_set.regions_off_board() {
            let whose = if definition.gives(key) { "" } else { "the base's " };
            refuse(&[key, "board"], &format!("{whose}{}", mistake.cause), &mistake.remedy);
        }
        for broken in broken_requirements(&draft.rule_set) {
            refuse(broken.keys, broken.message, broken.help);
        }
        for (key, absent) in kinds_not_in_play(draft) {
            if !draft.pieces.is_empty() {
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

//! Checks a [`Draft`] as a whole and makes [`Rules`] of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::draft::Draft;
use super::game::{GameDefinition, RULE_KEYS};
use super::{Catalog, Diagnostic};
use crate::game::{Capture, Goal, NoMoves, Position, PositionError, Promotion, Rules, Terms};
use crate::text::listed;

impl Catalog {
    /// Checks the games of the file. What a game merely inherits from a broken one is reported once, there.
    pub(super) fn check_games(&self, problems: &mut Vec<Diagnostic>) {
        let mistakes = |game: &super::GameEntry| match &game.draft {
            Ok(draft) if !game.built_in => self.compile(draft, &game.definition).err().unwrap_or_default(),
            _ => Vec::new(),
        };
        let all: Vec<Vec<Diagnostic>> = self.games.iter().map(mistakes).collect();
        for (index, found) in all.iter().enumerate() {
            let inherited = self.base_of(index).map_or(&[][..], |base| &all[base]);
            problems.extend(
                found.iter().filter(|mistake| inherited.iter().all(|other| other.message != mistake.message)).cloned(),
            );
        }
    }

    /// An empty list of mistakes means that they were reported when the draft was made.
    pub(super) fn compile(&self, draft: &Draft, definition: &GameDefinition) -> Result<Arc<Rules>, Vec<Diagnostic>> {
        let mistakes = self.conflicts(draft, definition);
        let sound = draft.pieces.iter().all(|&kind| self.kinds[kind].definition.is_sound);
        if !mistakes.is_empty() || !sound || !draft.is_sure_of(RULE_KEYS) {
            return Err(mistakes);
        }
        let terms = self.terms(draft, definition).ok_or(mistakes)?;
        playable(terms).map_err(|error| {
            vec![Diagnostic::error(definition.span_of(&["start", "swap", "win"]), error.cause, error.remedy)]
        })
    }

    fn conflicts(&self, draft: &Draft, definition: &GameDefinition) -> Vec<Diagnostic> {
        let mut mistakes = Vec::new();
        let mut refuse_if = |wrong: bool, keys: &[&str], message: &str, help: &str| {
            if wrong && draft.is_sure_of(keys) {
                mistakes.push(Diagnostic::error(definition.span_of(&[keys, &["swap"]].concat()), message, help));
            }
        };
        let (replaces, royal) = (draft.capture == Capture::Replace, draft.royal.first());
        let promoted: Vec<usize> =
            draft.promotions.iter().flat_map(|rule| rule.to.iter().copied().chain([rule.piece])).collect();
        let has_royal = |kinds: &[usize]| royal.is_some_and(|royal| kinds.contains(royal));
        refuse_if(
            draft.pieces.is_empty(),
            &["pieces"],
            "`pieces` is missing or empty",
            "list the kinds in play, as in `pieces = [\"runner\"]`, or add a `base`",
        );
        refuse_if(
            draft.start.is_none(),
            &["start"],
            "`start` is missing",
            "add a position, as in `start = \"r7/8/8/8/8/8/8/R7\"`, or add a `base`",
        );
        refuse_if(
            royal.is_some() && !replaces,
            &["royal", "capture"],
            "a `royal` needs `capture = \"replace\"`",
            "set that, or write `royal = false`",
        );
        refuse_if(
            !draft.en_passant.is_empty() && !replaces,
            &["en_passant", "capture"],
            "`en_passant` needs `capture = \"replace\"`",
            "set that, or write `en_passant = false`",
        );
        refuse_if(
            !draft.castling.is_empty() && royal.is_none(),
            &["castling", "royal"],
            "`castling` needs a `royal`",
            "name one, or write `castling = false`",
        );
        refuse_if(
            has_royal(&draft.castling),
            &["castling", "royal"],
            "the royal cannot castle with its own kind",
            "name its partner in `castling`, or write `castling = false`",
        );
        refuse_if(
            has_royal(&draft.en_passant),
            &["en_passant", "royal"],
            "the royal cannot give or take en passant",
            "take it out of `en_passant`",
        );
        refuse_if(
            has_royal(&promoted),
            &["promotion", "royal"],
            "the royal cannot be promoted to or from",
            "give the game a `promotion` without it",
        );

        let in_goals: Vec<usize> = draft.goals.iter().flat_map(|goal| goal.kinds.clone()).collect();
        let at_start: Vec<usize> = draft.start.iter().flat_map(|start| &start.pieces).map(|piece| piece.1).collect();
        for (key, kinds) in [
            ("royal", &draft.royal),
            ("castling", &draft.castling),
            ("en_passant", &draft.en_passant),
            ("promotion", &promoted),
            ("win", &in_goals),
            ("start", &at_start),
        ] {
            let absent: BTreeSet<usize> =
                kinds.iter().copied().filter(|kind| !draft.pieces.is_empty() && !draft.pieces.contains(kind)).collect();
            if !absent.is_empty() {
                let message = format!(
                    "`{key}` uses kinds that are not among the game's `pieces`: {}",
                    listed(absent.iter().map(|&kind| self.kinds[kind].kind.name()), "and")
                );
                refuse_if(
                    true,
                    &[key, "pieces"],
                    &message,
                    &format!("add them to `pieces`, or give the game a `{key}` without them"),
                );
            }
        }
        mistakes
    }

    fn terms(&self, draft: &Draft, definition: &GameDefinition) -> Option<Terms> {
        let slot = |kind: &usize| draft.pieces.iter().position(|other| other == kind);
        let start = draft.start.as_ref()?;
        let mut setup = start.fields.clone();
        for &(square, kind, side) in &start.pieces {
            setup.put(square, draft.letter_of(kind)?, side);
        }
        let royal = draft.royal.first().and_then(slot);
        Some(Terms {
            name: definition.name.value.clone(),
            about: definition.about.clone(),
            kinds: draft
                .pieces
                .iter()
                .map(|&kind| Some((Arc::clone(&self.kinds[kind].kind), draft.letter_of(kind)?)))
                .collect::<Option<_>>()?,
            start: setup,
            capture: draft.capture,
            must_capture: draft.must_capture,
            royal,
            castling: draft.castling.iter().filter_map(slot).collect(),
            en_passant: draft.en_passant.iter().filter_map(slot).collect(),
            promotions: draft
                .promotions
                .iter()
                .map(|rule| {
                    Some(Promotion {
                        piece: slot(&rule.piece)?,
                        on: rule.on,
                        to: rule.to.iter().filter_map(slot).collect(),
                    })
                })
                .collect::<Option<_>>()?,
            goals: draft
                .goals
                .iter()
                .map(|goal| Goal {
                    aim: goal.aim,
                    kinds: goal.kinds.iter().filter_map(slot).collect(),
                    side: goal.side,
                })
                .collect(),
            no_moves: draft.no_moves.unwrap_or(if royal.is_some() { NoMoves::Draw } else { NoMoves::Loss }),
            quiet_limit: draft.quiet_limit,
        })
    }
}

/// Rules whose start position is valid and not yet decided.
pub(super) fn playable(terms: Terms) -> Result<Arc<Rules>, PositionError> {
    let rules = Rules::new(terms);
    match Position::new(&rules, &rules.terms.start)?.outcome(1) {
        None => Ok(rules),
        Some(outcome) => Err(PositionError {
            cause: format!("the start position is already over ({})", outcome.in_words()),
            remedy: "change the position or the goals".to_owned(),
        }),
    }
}

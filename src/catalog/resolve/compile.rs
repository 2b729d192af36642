//! Checks a [`Draft`], and makes [`Rules`] of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::draft::{Draft, Kind};
use crate::catalog::keys::broken_requirements;
use crate::catalog::read::game::{GameDefinition, rule_keys};
use crate::catalog::{Catalog, Diagnostic};
use crate::game::{Definition, Game, Position, PositionError, Rules, Setup};
use crate::grid::{Side, WIDE};
use crate::text::listed;

impl Catalog {
    /// Checks the games of the last file. An error that a game inherits is reported only for its base.
    pub(crate) fn check_games(&self, problems: &mut Vec<Diagnostic>) {
        let mistakes = |game: &crate::catalog::GameEntry| match &game.draft {
            Ok(draft) if self.is_in_last_file(game) => self.compile(draft, &game.definition).err().unwrap_or_default(),
            _ => Vec::new(),
        };
        let all: Vec<Vec<Diagnostic>> = self.games.iter().map(mistakes).collect();
        for (index, found) in all.iter().enumerate() {
            let inherited = self.base_of(index).map_or(&[][..], |base| &all[base]);
            let is_own = |mistake: &&Diagnostic| inherited.iter().all(|other| other.message != mistake.message);
            problems.extend(found.iter().filter(is_own).cloned());
        }
    }

    /// An empty list of mistakes means that they were reported when the draft was made.
    pub(crate) fn compile(&self, draft: &Draft, definition: &GameDefinition) -> Result<Arc<Rules>, Vec<Diagnostic>> {
        let mistakes = self.conflicts(draft, definition);
        let sound = draft.pieces.iter().all(|&kind| self.kinds[kind].definition.is_valid);
        if !mistakes.is_empty() || !sound || !draft.are_valid(rule_keys()) {
            return Err(mistakes);
        }
        let rules = Rules::new(self.by_slot(draft, definition).ok_or(mistakes)?);
        let at = |keys: &[&str], error: PositionError| {
            vec![Diagnostic::error(definition.span_of(keys), error.cause, error.remedy)]
        };
        rules.check_plus_letters().map_err(|error| at(&["letters", "pieces", "captured"], error))?;
        check_start(&rules).map_err(|error| at(&["start", "win", "swap"], error))?;
        rules.check_shuffle().map_err(|error| at(&["shuffle", "start", "swap"], error))?;
        Ok(rules)
    }

    /// Finds keys that are each valid alone, but not together.
    fn conflicts(&self, draft: &Draft, definition: &GameDefinition) -> Vec<Diagnostic> {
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
            let help = "add a position, as in `start = \"r7/8/8/8/8/8/8/R7\"`, or add a `base` or `drops`";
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
        for (key, absent) in kinds_not_in_play(draft).into_iter().filter(|_| !draft.pieces.is_empty()) {
            let names = listed(absent.iter().map(|&kind| self.kinds[kind].kind.name()), "and");
            let message = format!("`{key}` uses kinds that are not among the game's `pieces`: {names}");
            let help = format!("add them to `pieces`, or give the game a `{key}` without them");
            refuse(&[key, "pieces"], &message, &help);
        }
        mistakes
    }

    fn by_slot(&self, draft: &Draft, definition: &GameDefinition) -> Option<Definition> {
        let slot = |kind: &usize| draft.pieces.iter().position(|other| other == kind);
        let start = draft.start.as_ref()?;
        let mut setup = Setup { hands: Vec::new(), ..start.fields.clone() };
        for &(square, kind, side) in &start.pieces {
            let letter = draft.letter_of(kind)?;
            match square {
                Some(square) => setup.put(square, letter, side),
                None => setup.hands.push(letter.of(side)),
            }
        }
        let lettered = |&kind: &Kind| Some((Arc::clone(&self.kinds[kind].kind), draft.letter_of(kind)?));
        Some(Definition {
            name: definition.name.value.clone(),
            about: definition.about.clone(),
            kinds: draft.pieces.iter().map(lettered).collect::<Option<_>>()?,
            start: setup,
            rule_set: draft.rule_set.map_kinds(|_, kind| slot(kind).into_iter().collect()),
            presentation: Arc::clone(&draft.presentation),
        })
    }
}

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

/// Makes rules, and checks that their start position is valid and not yet decided.
pub(crate) fn playable(definition: Definition) -> Result<Arc<Rules>, PositionError> {
    let rules = Rules::new(definition);
    rules.check_plus_letters()?;
    check_start(&rules).and_then(|()| rules.check_shuffle()).map(|()| rules)
}

fn check_start(rules: &Arc<Rules>) -> Result<(), PositionError> {
    let start = Position::new(rules, &rules.start)?;
    // Other dead starts only get a warning, since users' files hold such games.
    let Some(outcome) = start.outcome_with(None, Position::is_dead_by_placements) else { return Ok(()) };
    let met = outcome.winner.and_then(|side| {
        let goal = rules.goals.iter().find(|goal| goal.is_met::<WIDE>(&start, side))?;
        let is_turned = goal.squares(side).any() && side == Side::Black;
        let note =
            if is_turned { "; a goal's squares are written from White's seat, and turned for Black" } else { "" };
        let objective = rules.goal_in_words(goal, Some(side), "", &rules.start);
        Some(format!("change the position, or {side}'s goal to {objective}{note}"))
    });
    let cause = format!("the start position is already over ({})", Game::at(start).outcome_in_words(outcome));
    Err(PositionError::new(cause, met.as_deref().unwrap_or("change the position or the goals")))
}

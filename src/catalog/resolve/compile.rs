//! Makes [`Rules`] of a [`Draft`] that has no mistakes.

use std::sync::Arc;

use super::draft::Draft;
use crate::catalog::read::game::{GameDefinition, rule_keys};
use crate::catalog::{Catalog, Diagnostic};
use crate::game::{Definition, Game, Position, PositionError, Rules, Setup};
use crate::grid::{Side, WIDE};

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
            problems.extend(
                found.iter().filter(|mistake| inherited.iter().all(|other| other.message != mistake.message)).cloned(),
            );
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
        Some(Definition {
            name: definition.name.value.clone(),
            about: definition.about.clone(),
            kinds: draft
                .pieces
                .iter()
                .map(|&kind| Some((Arc::clone(&self.kinds[kind].kind), draft.letter_of(kind)?)))
                .collect::<Option<_>>()?,
            start: setup,
            rule_set: draft.rule_set.map_kinds(|_, kind| slot(kind).into_iter().collect()),
        })
    }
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
    Err(PositionError {
        cause: format!("the start position is already over ({})", Game::at(start).outcome_in_words(outcome)),
        remedy: met.unwrap_or_else(|| "change the position or the goals".to_owned()),
    })
}

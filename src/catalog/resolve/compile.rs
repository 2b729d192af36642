//! Makes [`Rules`] of a [`Draft`] that has no mistakes.

use std::sync::Arc;

use super::draft::Draft;
use crate::catalog::read::game::{GameDefinition, RULE_KEYS};
use crate::catalog::{Catalog, Diagnostic};
use crate::game::{Game, Goal, NoMoves, Position, PositionError, Promotion, Rules, Terms};
use crate::grid::Side;

impl Catalog {
    /// Checks the games of the file. What a game merely inherits from a broken one is reported once, there.
    pub(crate) fn check_games(&self, problems: &mut Vec<Diagnostic>) {
        let mistakes = |game: &crate::catalog::GameEntry| match &game.draft {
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
    pub(crate) fn compile(&self, draft: &Draft, definition: &GameDefinition) -> Result<Arc<Rules>, Vec<Diagnostic>> {
        let mistakes = self.conflicts(draft, definition);
        let sound = draft.pieces.iter().all(|&kind| self.kinds[kind].definition.is_sound);
        if !mistakes.is_empty() || !sound || !draft.is_sure_of(RULE_KEYS) {
            return Err(mistakes);
        }
        let terms = self.terms(draft, definition).ok_or(mistakes)?;
        playable(terms).map_err(|error| {
            vec![Diagnostic::error(definition.span_of(&["start", "win", "swap"]), error.cause, error.remedy)]
        })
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
pub(crate) fn playable(terms: Terms) -> Result<Arc<Rules>, PositionError> {
    let rules = Rules::new(terms);
    let start = Position::new(&rules, &rules.terms.start)?;
    // A start with more pieces that can never win is only warned of, since users' files hold such games.
    let Some(outcome) = start.outcome_with(1, Position::is_dead_by_placements) else { return Ok(rules) };
    let met = outcome.winner.and_then(|side| {
        let goal = rules.terms.goals.iter().find(|goal| goal.is_met(start.board(), side))?;
        let is_turned = goal.squares(side).any() && side == Side::Black;
        let note =
            if is_turned { "; a goal's squares are written from White's seat, and turned for Black" } else { "" };
        let aim = rules.goal_in_words(goal, Some(side), "", &rules.terms.start);
        Some(format!("change the position, or {side}'s goal to {aim}{note}"))
    });
    Err(PositionError {
        cause: format!("the start position is already over ({})", Game::at(start).outcome_in_words(outcome)),
        remedy: met.unwrap_or_else(|| "change the position or the goals".to_owned()),
    })
}

//! A position that is being set up, in a save.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::catalog::rules_document;
use crate::game::Game;
use crate::session::SetupDraft;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    name: String,
    swaps: Vec<String>,
    position: String,
    definitions: String,
}

impl Record {
    pub(super) fn of(SetupDraft { rules, choice, setup, .. }: &SetupDraft) -> Record {
        let swaps = choice.swaps.iter().map(ToString::to_string).collect();
        Record { name: rules.name().to_owned(), swaps, position: setup.to_string(), definitions: rules_document(rules) }
    }

    pub(super) fn restore(self) -> Result<SetupDraft> {
        let rules = super::definitions(&self.definitions)?.rules(&self.name)?;
        let mut draft = SetupDraft::of(&Game::new(&rules), super::choice(rules.name().to_owned(), &self.swaps)?);
        draft.read(&self.position).context("its position")?;
        Ok(draft)
    }
}

//! A piece from the editor in a save. Each design is stored as its `[[piece]]` block.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::catalog::Design;
use crate::session::{DraftHistory, PieceDraft};

/// How many steps of undo, and of redo, are kept. The save is written again after each change.
const MOST_STEPS: usize = 100;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    original: String,
    in_file: Vec<String>,
    present: Step,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Step>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undone: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    definition: String,
    selected: usize,
    named: bool,
    own_symbol: bool,
}

fn design(block: &str) -> Result<Design> {
    Ok(super::definitions(block)?.kinds().first().context("a definition has no kind")?.design())
}

impl Step {
    fn of(draft: &PieceDraft) -> Step {
        let (definition, selected) = (draft.design.block(), draft.selected);
        Step { definition, selected, named: draft.is_named, own_symbol: draft.has_own_symbol }
    }

    fn restore(&self) -> Result<PieceDraft> {
        let mut draft = PieceDraft::of(design(&self.definition)?);
        draft.selected = self.selected.min(draft.movements().len().saturating_sub(1));
        (draft.is_named, draft.has_own_symbol) = (self.named, self.own_symbol);
        Ok(draft)
    }
}

impl Record {
    pub(super) fn of(history: &DraftHistory) -> Record {
        let [earlier, undone] = [&history.earlier, &history.undone]
            .map(|steps| steps[steps.len().saturating_sub(MOST_STEPS)..].iter().map(Step::of).collect());
        let in_file = history.known.iter().map(Design::block).collect();
        Record { original: history.clean.block(), in_file, present: Step::of(&history.present), earlier, undone }
    }

    pub(super) fn restore(self) -> Result<DraftHistory> {
        Ok(DraftHistory {
            present: self.present.restore()?,
            earlier: self.earlier.iter().map(Step::restore).collect::<Result<_>>()?,
            undone: self.undone.iter().map(Step::restore).collect::<Result<_>>()?,
            known: self.in_file.iter().map(|block| design(block)).collect::<Result<_>>()?,
            clean: design(&self.original)?,
        })
    }
}

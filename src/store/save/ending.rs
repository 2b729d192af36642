//! An ending that cannot be derived from the moves, in a save.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::game::{Ending, Outcome};
use crate::grid::Side;
use crate::text::quoted;

const NAMES: [(&str, Ending); 4] = [
    ("resignation", Ending::Resignation),
    ("agreement", Ending::Agreement),
    ("timeout", Ending::Timeout),
    ("recorded", Ending::Recorded),
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Declared {
    by: String,
    winner: Option<String>,
    /// If the ending was undone, the number of plies after which redo restores it.
    pub(super) undone_at: Option<usize>,
}

impl Declared {
    pub(super) fn of(outcome: Outcome, undone_at: Option<usize>) -> Option<Declared> {
        let by = NAMES.iter().find(|entry| entry.1 == outcome.ending)?.0.to_owned();
        Some(Declared { by, winner: outcome.winner.map(|side| side.owner().to_owned()), undone_at })
    }

    pub(super) fn outcome(&self) -> Result<Outcome> {
        let ending = NAMES.iter().find(|entry| entry.0 == self.by);
        let ending = ending.with_context(|| format!("{} is no ending", quoted(&self.by)))?.1;
        let side = |name| Side::named(name).with_context(|| format!("{} is no side", quoted(name)));
        Ok(Outcome::new(self.winner.as_deref().map(side).transpose()?, ending))
    }
}

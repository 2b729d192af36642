//! Finds the games that read a record which cannot be opened as it stands.

use std::fmt;

use anyhow::Error;
use itertools::Itertools;

use super::{RecordFile, SAMPLE, whole_lines};
use crate::store::error_message;
use crate::text::{counted, listed};

const MOST_GAMES_NAMED: usize = 8;

/// The refusal of a file whose game the user has to name.
#[derive(Debug, thiserror::Error)]
pub(crate) struct UnnamedGame {
    /// Why the file cannot be opened as it stands.
    pub(crate) cause: String,
    /// The games that read the record whole.
    pub(crate) games: Vec<String>,
}

impl UnnamedGame {
    pub(in crate::store) fn at(line: u64) -> UnnamedGame {
        UnnamedGame { cause: format!("line {line}: it does not say which game it is"), games: Vec::new() }
    }
}

impl fmt::Display for UnnamedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (named, others) = self.games.split_at(self.games.len().min(MOST_GAMES_NAMED));
        let others = (!others.is_empty()).then(|| counted(others.len(), "other game"));
        match named {
            [] => write!(f, "{}, and no game was found that reads it", self.cause),
            _ => write!(f, "{}; it can be read as {}", self.cause, listed(named.iter().chain(&others), "or")),
        }
    }
}

impl RecordFile<'_> {
    /// Adds the games that read record `wanted` to its refusal. Only the sample is tried, so that this stays quick.
    pub(super) fn with_fitting_games(&self, error: Error, wanted: usize) -> Error {
        if self.named.is_some() {
            return error;
        }
        let fitting = self.catalog.game_names().into_iter().filter_map(|name| {
            let mut file = RecordFile::open(whole_lines(&self.sample), Some(name), self.catalog).ok()?;
            let is_whole = file.replay(wanted).ok()?.has_more || self.sample.len() <= SAMPLE;
            is_whole.then_some((file.format, name))
        });
        // A game that takes the file for the format that it seems to have is the likelier one.
        let games = fitting.sorted_by_key(|fit| fit.0 != self.format).map(|fit| fit.1.to_owned()).collect_vec();
        if games.is_empty() {
            return error;
        }
        let cause = error.downcast::<UnnamedGame>().map_or_else(|error| error_message(&error), |own| own.cause);
        UnnamedGame { cause, games }.into()
    }
}

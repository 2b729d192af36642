//! The puzzles that were found and not yet tried: a file for each game, in the user's cache folder.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use super::Folders;
use super::disk::write_with_folders;
use crate::catalog::{read_limited, rules_document};
use crate::exercise::Puzzle;
use crate::game::Rules;

const MOST_PUZZLES: usize = 300;
const LARGEST: usize = 4 << 20;

/// Puzzles can be found again, so a cache that cannot be read or written is only an empty one.
pub(crate) struct PuzzleCache(Option<PathBuf>);

impl PuzzleCache {
    /// Any change to the game's definition gives another file.
    pub(crate) fn of(folders: &Folders, rules: &Arc<Rules>) -> PuzzleCache {
        let name = format!("{}.json", &blake3::hash(rules_document(rules).as_bytes()).to_hex()[..16]);
        PuzzleCache(folders.cache.as_ref().map(|cache| cache.join("puzzles").join(name)))
    }

    pub(crate) fn read(&self) -> Vec<Puzzle> {
        let file = self.0.as_ref().filter(|path| path.is_file()).and_then(|path| File::open(path).ok());
        file.and_then(|file| serde_json::from_slice(&read_limited(file, LARGEST).ok()?).ok()).unwrap_or_default()
    }

    /// Keeps the last of `puzzles`, which are the newest.
    pub(crate) fn write(&self, puzzles: &[Puzzle]) {
        let newest = &puzzles[puzzles.len().saturating_sub(MOST_PUZZLES)..];
        if let (Some(path), Ok(text)) = (&self.0, serde_json::to_string(newest)) {
            let _ = write_with_folders(path, text);
        }
    }
}

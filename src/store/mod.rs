//! What is kept in files: saves, settings, progress, game records and the user's pieces.toml. No terminal.

mod disk;
mod existing;
mod input;
mod lock;
pub(crate) mod pgn;
mod pieces_edit;
mod pieces_file;
mod playtest_file;
mod progress_file;
mod puzzle_cache;
mod puzzle_file;
mod records;
mod save;
mod save_folder;
mod settings;
mod source;
mod trained;

use std::path::PathBuf;

use etcetera::BaseStrategy;
use itertools::Itertools;

pub(crate) use disk::{check_writable, write_atomically, write_privately};
pub(crate) use existing::{Contents, append_game};
pub(crate) use input::{Input, has_read_standard_input, is_dash};
pub(crate) use pieces_edit::PiecesEdit;
pub(crate) use pieces_file::{PiecesFile, Watch};
pub(crate) use playtest_file::PlaytestFile;
pub(crate) use progress_file::ProgressFile;
pub(crate) use puzzle_cache::PuzzleCache;
pub(crate) use puzzle_file::PuzzleFile;
pub(crate) use records::{EXTENSIONS, ExportFormat, Exported, RecordFile, UnnamedGame, pass_if_forced, pasted_moves};
pub(crate) use save::Saved;
pub(crate) use save_folder::{OpenElsewhere, SaveFolder, SaveSlot};
pub(crate) use settings::{Settings, ThemeName};
pub(crate) use source::{has_changes_for_file, write_back};
pub(crate) use trained::TrainedWeights;

use crate::catalog::CatalogError;
use crate::text::printable;

/// The user's folders for this program; `None` where there is no home folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    pub(crate) config: Option<PathBuf>,
    pub(crate) state: Option<PathBuf>,
    pub(crate) cache: Option<PathBuf>,
}

impl Folders {
    pub(crate) fn of_user() -> Folders {
        let Ok(base) = etcetera::choose_base_strategy() else { return Folders::default() };
        let state = base.state_dir().unwrap_or_else(|| base.data_dir());
        let [config, state, cache] =
            [base.config_dir(), state, base.cache_dir()].map(|base| Some(base.join("fairyboard")));
        Folders { config, state, cache }
    }
}

/// Formats an error and its causes as one line that is safe to print.
pub(crate) fn error_message(error: &anyhow::Error) -> String {
    let part = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<CatalogError>().map_or_else(|| cause.to_string(), |error| error.0.summary())
    };
    printable(&error.chain().map(part).join(": "))
}

//! What is kept in files: saves, settings, PGN and the user's pieces.toml. No terminal.

mod disk;
mod error;
mod existing;
mod folders;
mod input;
mod lock;
pub(crate) mod pgn;
mod pieces_edit;
mod pieces_file;
mod playtest_file;
mod save;
mod save_folder;
mod settings;
mod trained;

pub(crate) use disk::{check_writable, write_atomically};
pub(crate) use error::error_message;
pub(crate) use existing::{Contents, append_game};
pub(crate) use folders::Folders;
pub(crate) use input::{Input, has_read_standard_input, is_dash};
pub(crate) use pieces_edit::PiecesEdit;
pub(crate) use pieces_file::{PiecesFile, Watch};
pub(crate) use playtest_file::PlaytestFile;
pub(crate) use save::Saved;
pub(crate) use save_folder::{SaveFolder, Slot};
pub(crate) use settings::{Settings, ThemeName};
pub(crate) use trained::TrainedWeights;

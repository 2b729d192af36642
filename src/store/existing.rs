//! Describes a file before it is overwritten, and appends a game to a PGN file.

use std::fmt;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::records::Format;
use super::{PiecesFile, RecordFile, Saved, pgn, write_atomically};
use crate::catalog::Catalog;
use crate::encoding::{decode, encode};
use crate::import::joined;
use crate::text::counted;

/// Counting stops here, so that a large database does not delay the confirmation.
const MOST_GAMES_COUNTED: usize = 20_000;

pub(crate) enum Contents {
    /// Games in PGN, to which another can be added.
    Games(usize),
    /// A record in another format.
    Record(Format),
    /// A save, with its title.
    Save(String),
    Definitions {
        kinds: usize,
        games: usize,
    },
    Other {
        bytes: u64,
    },
}

impl Contents {
    /// Returns `None` if the file is missing or empty, so that writing it loses nothing.
    pub(crate) fn of(path: &Path) -> Option<Contents> {
        let bytes = path.metadata().ok().map(|metadata| metadata.len()).filter(|&bytes| bytes > 0)?;
        let save = || Some(Contents::Save(Saved::peek(path).ok()?.title));
        let definitions = || {
            let (kinds, games) = joined(Catalog::built_in(), PiecesFile::read(path).ok()?).ok()?.defined_by_file();
            (kinds + games > 0).then_some(Contents::Definitions { kinds, games })
        };
        let games = || {
            let input = Saved::input_at(path).ok().filter(|input| !input.is_save)?;
            let catalog = Catalog::built_in();
            match RecordFile::open(input.bytes, None, &catalog).ok()? {
                file if file.format != Format::Pgn => Some(Contents::Record(file.format)),
                file => Some(file.list(MOST_GAMES_COUNTED + 1).len()).filter(|&count| count > 0).map(Contents::Games),
            }
        };
        Some(save().or_else(definitions).or_else(games).unwrap_or(Contents::Other { bytes }))
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Contents::Games(count) if count > MOST_GAMES_COUNTED => write!(f, "over {MOST_GAMES_COUNTED} games"),
            Contents::Games(count) => f.write_str(&counted(count, "game")),
            Contents::Record(format) => write!(f, "a record ({format})"),
            Contents::Save(ref title) => write!(f, "a save ({title})"),
            Contents::Definitions { kinds, games } => {
                write!(f, "the definitions of {} and {}", counted(kinds, "kind"), counted(games, "game"))
            }
            Contents::Other { bytes } => write!(f, "{} of something else", counted(bytes as usize, "byte")),
        }
    }
}

/// A game's text in the encoding and the line ends of a PGN file. The error is the text that could not be encoded.
pub(super) fn encoded_like(text: &str, file: &[u8]) -> Result<Vec<u8>, String> {
    let (old, encoding, _) = decode(file);
    let text = if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() };
    encode(&text, encoding).ok_or(text)
}

/// Adds `game` to a PGN file, and returns its number there.
pub(crate) fn append_game(path: &Path, game: &str) -> Result<usize> {
    let mut bytes = fs::read(path)?;
    let (number, old) = (pgn::count(&*bytes) + 1, decode(&bytes).0);
    let line_ends = old[old.trim_end_matches(['\r', '\n']).len()..].matches('\n').count();
    let text = "\n".repeat(2_usize.saturating_sub(line_ends)) + game;
    // A game that the encoding cannot hold goes in as UTF-8, which the reader accepts anywhere in such a file.
    bytes.extend(encoded_like(&text, &bytes).unwrap_or_else(String::into_bytes));
    ensure!(
        pgn::count(&*bytes) == number,
        "a game added to it could not be read back, since it is damaged or cut off; mend it, or name another file"
    );
    write_atomically(path, bytes)?;
    Ok(number)
}

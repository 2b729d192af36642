//! A file that a command is given. It may be a pipe, so it is opened once and read once.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::encoding::decode;

static HAS_READ_STANDARD_INPUT: AtomicBool = AtomicBool::new(false);

/// Whether standard input has been taken as a file, so that keys must come from the terminal itself.
pub(crate) fn has_read_standard_input() -> bool {
    HAS_READ_STANDARD_INPUT.load(Ordering::Relaxed)
}

/// `-` is standard input, or for writing, standard output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn is_standard_input(path: &Path) -> bool {
    is_dash(path) || ["/dev/stdin", "/dev/fd/0"].map(Path::new).contains(&path)
}

pub(crate) struct Input {
    /// The file's name in messages.
    pub(crate) name: String,
    /// Whether it is meant as a save rather than as a game record.
    pub(crate) is_save: bool,
    pub(crate) bytes: Box<dyn Read>,
}

impl Input {
    pub(crate) fn name_of(path: &Path) -> String {
        if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
    }

    pub(crate) fn open(path: &Path) -> io::Result<Input> {
        let is_standard = is_standard_input(path);
        if is_standard && HAS_READ_STANDARD_INPUT.swap(true, Ordering::Relaxed) {
            return Err(io::Error::other("it can be read only once, so name a file for one of the two"));
        }
        let mut rest: Box<dyn Read> = if is_standard { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut start = Vec::new();
        rest.by_ref().take(4096).read_to_end(&mut start)?;
        let is_save =
            path.extension().is_some_and(|extension| extension == "toml") || starts_as_a_save(&decode(&start).0);
        Ok(Input { name: Input::name_of(path), is_save, bytes: Box::new(io::Cursor::new(start).chain(rest)) })
    }
}

/// Whether `format` is among the keys that `text` starts with. A comment in PGN may hold such a line too.
fn starts_as_a_save(text: &str) -> bool {
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let keys = lines.map_while(|line| Some(line.split_once('=')?.0.trim()));
    keys.take_while(|key| key.chars().all(|c| c.is_ascii_lowercase())).any(|key| key == "format")
}

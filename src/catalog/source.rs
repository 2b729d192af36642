//! The text of a definitions file, and the line that each of its bytes is on.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::{CatalogError, Diagnostic, Report, Span};
use crate::encoding::decode;
use crate::text::printable;

/// The text of one file, with `\n` for every line end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    name: String,
    text: String,
    line_ends: Vec<usize>,
    pub(crate) is_user_defined: bool,
    /// The offset of this file's spans. A catalog's files follow each other, so a span also identifies its file.
    pub(crate) start: usize,
}

/// Reads at most `limit + 1` bytes, so that the caller can tell that a file is too long.
pub(crate) fn read_limited(input: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a definitions file, up to just beyond its limit.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_limited(File::open(path)?, Source::LARGEST)
}

impl Source {
    pub(crate) const LARGEST: usize = 1 << 20;
    /// The limit for definitions that the program wrote out in full, which are longer than the user's.
    pub(crate) const LARGEST_WRITTEN: usize = 32 << 20;

    pub(crate) fn new(name: &str, text: &str) -> Source {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Source { name: printable(name), text, line_ends, is_user_defined: false, start: 0 }
    }

    /// Makes a source of the result of reading the file `name`.
    pub(crate) fn of_file(name: &str, bytes: io::Result<Vec<u8>>) -> Result<Source, CatalogError> {
        let bytes = bytes.map_err(|error| {
            let help = if error.kind() == io::ErrorKind::NotFound {
                "check the path, or write a starter file with `fairyboard init`"
            } else {
                "name a file that you may read"
            };
            Source::default().refusal(None, format!("cannot read {name}: {error}"), help)
        })?;
        Source::checked(name, &bytes)
    }

    pub(crate) fn checked(name: &str, bytes: &[u8]) -> Result<Source, CatalogError> {
        if bytes.len() > Self::LARGEST {
            let message = format!("{name} is over the limit of 1 MiB a file");
            return Err(Source::default().refusal(None, message, "move some of it to another file"));
        }
        let (text, _, malformed) = decode(bytes);
        let mut source = Source::new(name, &text);
        source.is_user_defined = true;
        // UTF-32 comes out with a NUL at the start.
        if malformed || text.chars().take(2).any(|c| c == '\0') {
            let at = source.text().find('\u{fffd}').unwrap_or(0);
            let message = "this text is not all in one encoding, such as UTF-8, Latin-1 or UTF-16";
            return Err(source.refusal(Some(at..at), message, "save the file as UTF-8"));
        }
        Ok(source)
    }

    fn refusal(self, span: Span, message: impl Into<String>, help: &str) -> CatalogError {
        CatalogError(Report::new(vec![Arc::new(self)], vec![Diagnostic::error(span, message, help)]))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The number, start and text of the line that holds a byte.
    pub(crate) fn line_at(&self, at: usize) -> (usize, usize, &str) {
        let index = self.line_ends.partition_point(|&end| end < at);
        let start = index.checked_sub(1).map_or(0, |previous| self.line_ends[previous] + 1);
        let end = self.line_ends.get(index).copied().unwrap_or(self.text.len());
        (index + 1, start, &self.text[start..end])
    }
}

//! From bytes to text, as editors save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use crate::catalog::{CatalogError, Diagnostic, Report};
use crate::encoding::Encoding;
use crate::text::printable;

/// The text of one file, with plain line ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    name: String,
    text: String,
    line_ends: Vec<usize>,
    pub(crate) is_users: bool,
    /// What its spans count from. The files of one catalog follow each other, so a span also tells its file.
    pub(crate) start: usize,
}

/// A file's bytes, or one more than `limit` of them if it is longer.
pub(crate) fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text without its byte-order mark, the encoding it was read in, and whether it was malformed.
pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding, bool) {
    // Text starts with an ASCII character, which gives away UTF-16 that has no mark.
    let unmarked = match bytes {
        [1..=127, 0, ..] => Encoding::Utf16Little,
        [0, 1..=127, ..] => Encoding::Utf16Big,
        _ => Encoding::Utf8,
    };
    let encoding = Encoding::of_mark(bytes).map_or(unmarked, |marked| marked.0);
    let (text, malformed) = encoding.decode(bytes);
    (text.trim_start_matches('\u{feff}').to_owned(), encoding, malformed)
}

impl Source {
    pub(crate) const LARGEST: usize = 1 << 20;
    /// For definitions that the program wrote out in full, which a file of [`Source::LARGEST`] can grow to.
    pub(crate) const LARGEST_WRITTEN: usize = 32 << 20;

    pub(crate) fn new(name: &str, text: &str) -> Source {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Source { name: printable(name), text, line_ends, is_users: false, start: 0 }
    }

    /// From what reading the file `name` gave.
    pub(crate) fn of_file(name: &str, bytes: io::Result<Vec<u8>>) -> Result<Source, CatalogError> {
        let bytes = bytes.map_err(|error| {
            let help = if error.kind() == io::ErrorKind::NotFound {
                "check the path, or write a starter file with `fairyboard init`"
            } else {
                "name a file that you may read"
            };
            Source::default().refusal(Diagnostic::error(None, format!("cannot read {name}: {error}"), help))
        })?;
        Source::checked(name, &bytes)
    }

    pub(crate) fn checked(name: &str, bytes: &[u8]) -> Result<Source, CatalogError> {
        if bytes.len() > Self::LARGEST {
            return Err(Source::default().refusal(Diagnostic::error(
                None,
                format!("{name} is over the limit of 1 MiB a file"),
                "move some of it to another file",
            )));
        }
        let (text, _, malformed) = decode(bytes);
        let source = Source { is_users: true, ..Source::new(name, &text) };
        let is_utf_32 = bytes.starts_with(&[0xff, 0xfe, 0, 0]) || bytes.starts_with(&[0, 0, 0xfe, 0xff]);
        if malformed || is_utf_32 {
            let at = source.text.find('\u{fffd}').unwrap_or(0);
            return Err(source.refusal(Diagnostic::error(
                at..at,
                "the text encoding is neither UTF-8 nor UTF-16",
                "save the file as UTF-8",
            )));
        }
        Ok(source)
    }

    fn refusal(self, diagnostic: Diagnostic) -> CatalogError {
        Report::new(vec![Arc::new(self)], vec![diagnostic]).into()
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

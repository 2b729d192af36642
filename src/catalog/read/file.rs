//! Makes a [`Source`] of a file's bytes, or says why they are not text that can be read.

use std::io;
use std::sync::Arc;

use crate::catalog::{CatalogError, Diagnostic, Report, Source, decode};

impl Source {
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
        let mut source = Source::new(name, &text);
        source.is_users = true;
        let is_utf_32 = bytes.starts_with(&[0xff, 0xfe, 0, 0]) || bytes.starts_with(&[0, 0, 0xfe, 0xff]);
        if malformed || is_utf_32 {
            let at = source.text().find('\u{fffd}').unwrap_or(0);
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
}

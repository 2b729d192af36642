//! Makes a [`Source`] of a file's bytes, or says why they are not text that can be read.

use std::io;
use std::sync::Arc;

use crate::catalog::{CatalogError, Diagnostic, Report, Source};
use crate::encoding::decode;

impl Source {
    /// Makes a source of the result of reading the file `name`.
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
        source.is_user_defined = true;
        // UTF-32 comes out with a NUL at the start.
        if malformed || text.chars().take(2).any(|c| c == '\0') {
            let at = source.text().find('\u{fffd}').unwrap_or(0);
            return Err(source.refusal(Diagnostic::error(
                at..at,
                "this text is not all in one encoding, such as UTF-8, Latin-1 or UTF-16",
                "save the file as UTF-8",
            )));
        }
        Ok(source)
    }

    fn refusal(self, diagnostic: Diagnostic) -> CatalogError {
        Report::new(vec![Arc::new(self)], vec![diagnostic]).into()
    }
}

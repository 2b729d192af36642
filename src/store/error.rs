//! Errors at the edge of the program, in a line.

use crate::catalog::CatalogError;
use crate::text::printable;

/// An error with its causes and its remedy, safe to show.
pub(crate) fn error_message(error: &anyhow::Error) -> String {
    let part = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<CatalogError>().map_or_else(|| cause.to_string(), |error| error.0.summary())
    };
    printable(&error.chain().map(part).collect::<Vec<_>>().join(": "))
}

//! Formats errors for the user.

use itertools::Itertools;

use crate::catalog::CatalogError;
use crate::text::printable;

/// Formats an error and its causes as one line that is safe to print.
pub(crate) fn error_message(error: &anyhow::Error) -> String {
    let part = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<CatalogError>().map_or_else(|| cause.to_string(), |error| error.0.summary())
    };
    printable(&error.chain().map(part).join(": "))
}

//! PGN, so that games travel. Files are streamed and side lines only counted, so neither size nor depth matters.

mod read;
mod tokens;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

/// The game that PGN means when it names none.
const STANDARD: &str = "chess";

//! PGN, so that games travel. Files are streamed and side lines only counted, so neither size nor depth matters.

mod read;
mod tokens;
mod write;

pub(crate) use read::{read, unnumbered};
pub(crate) use write::write;

/// Starts each line of a game's own definitions. PGN leaves lines that start with `%` to the program that wrote them.
const DEFINITION: &str = "%fairyboard ";

/// The game that PGN means when it names none.
const STANDARD: &str = "chess";

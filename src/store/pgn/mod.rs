//! Reads and writes PGN and PDN. Files are streamed and nothing recurses, so neither size nor depth matters.

mod commentary;
mod decoding;
pub(crate) mod names;
mod pdn;
mod read;
mod readings;
mod record;
mod replay;
mod start;
mod tag;
#[cfg(test)]
mod tests;
mod tokens;
#[cfg(test)]
mod variation_tests;
mod words;
mod write;

pub(super) use commentary::{Commentary, Place};
pub(crate) use pdn::write_pdn;
pub(crate) use read::{count, list, read};
pub(super) use record::Record;
pub(crate) use replay::Imported;
pub(super) use tokens::Token;
pub(crate) use words::unnumbered;
pub(crate) use write::{why_not_reopened, write};

/// The prefix of each line of a game's own definitions. PGN leaves lines that start with `%` to their writer.
const DEFINITION: &str = "%fairyboard ";

/// The game that PGN means when it names none.
const STANDARD: &str = "chess";

/// The tags that say who played, when and where, each with PGN's way of saying that it is not known.
const TAG_ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// The tags that follow from the game itself, and so are not kept as text.
const DERIVED: [&str; 5] = ["Result", "Variant", "Swap", "SetUp", "FEN"];

/// The tags by which records that have no `Variant` tag name their game.
const OTHER_GAME_TAGS: [&str; 4] = ["Game", "GameType", "Rules", "VariantName"];

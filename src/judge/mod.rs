//! What self-play says of a game or a kind. No files and no terminal.

mod report;
mod statistics;

pub(crate) use report::{Medium, Report, line_in_words, session_of};

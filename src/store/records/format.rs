//! Recognises a record's format and encoding by its content, since a pipe has no name.

use encoding_rs::SHIFT_JIS;

use super::lines::lines;
use super::{csa, kif, sgf, transcript, usi};
use crate::encoding::{decode, decode_preferring};
use crate::game::Game;

/// The endings that records' file names usually have.
pub(crate) const EXTENSIONS: [&str; 11] =
    ["pgn", "pdn", "kif", "kifu", "csa", "sgf", "usi", "sfen", "fen", "epd", "txt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Format {
    /// PGN, PDN, a numbered list of moves, and any text that is not recognised.
    #[display("PGN")]
    Pgn,
    #[display("KIF")]
    Kif,
    #[display("CSA")]
    Csa,
    #[display("SGF")]
    Sgf,
    /// A position on each line, which may have moves after it.
    #[display("FEN, SFEN or USI")]
    Usi,
    /// One position, with a line for each rank.
    #[display("a diagram")]
    Diagram,
    #[display("a transcript")]
    Transcript,
}

fn is_tag(line: &str) -> bool {
    let name = line.strip_prefix('[').and_then(|rest| rest.split_once('"')).map(|parts| parts.0.trim());
    name.is_some_and(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

fn is_numbered(line: &str) -> bool {
    line.split_once(['.', '…']).is_some_and(|(number, _)| number.len() < 4 && number.parse::<u16>().is_ok())
}

impl Format {
    /// The format of a file that starts with `sample`. `named` is the start of the game that the user named.
    pub(super) fn of(sample: &[u8], named: Option<&Game>) -> Format {
        let text = Format::Pgn.decode(sample).0;
        let marked = |text: &str| {
            lines(text).find_map(|(line, _)| match line {
                _ if kif::is_marker(line) => Some(Format::Kif),
                _ if csa::is_marker(line) => Some(Format::Csa),
                _ if usi::has_keyword(line) => Some(Format::Usi),
                _ => None,
            })
        };
        let has_tags = |text: &str| lines(text).any(|line| is_tag(line.0));
        if sgf::start_in(&text).is_some_and(|start| !has_tags(&text[..start]) && marked(&text[..start]).is_none()) {
            return Format::Sgf;
        }
        if has_tags(&text) {
            return Format::Pgn;
        }
        if let Some(format) = marked(&text).or_else(|| marked(&Format::Kif.decode(sample).0)) {
            return format;
        }
        // The other formats have no marks of their own, so any sign of PGN comes before them.
        if lines(&text).any(|line| is_numbered(line.0)) || text.contains('{') {
            return Format::Pgn;
        }
        if named.is_none() && transcript::is_in_bare_digits(&text) {
            return Format::Transcript;
        }
        let is_diagram = named.is_some_and(|start| Game::from_fen(start.rules(), &text).is_ok());
        let unmarked = lines(&text).find_map(|(line, _)| match usi::ranks_in(line) {
            // A line of FEN that has eight ranks is chess, which the PGN reader knows.
            Some(8) if named.is_none() => Some(Format::Pgn),
            _ if usi::is_position(line) => Some(Format::Usi),
            _ if is_diagram => Some(Format::Diagram),
            _ => transcript::is_marker(line, named).then_some(Format::Transcript),
        });
        unmarked.unwrap_or(Format::Pgn)
    }

    /// The text with plain line ends, and whether some of it could not be decoded.
    pub(super) fn decode(self, bytes: &[u8]) -> (String, bool) {
        let legacy = match self {
            Format::Kif | Format::Csa => Some(SHIFT_JIS),
            Format::Sgf => sgf::declared_encoding(bytes),
            Format::Pgn | Format::Usi | Format::Diagram | Format::Transcript => None,
        };
        let (text, _, is_malformed) = legacy.map_or_else(|| decode(bytes), |legacy| decode_preferring(bytes, legacy));
        (text.replace("\r\n", "\n").replace('\r', "\n"), is_malformed)
    }
}

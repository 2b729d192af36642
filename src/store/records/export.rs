//! The formats in which a game is exported.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{SHIFT_JIS, UTF_8};

use super::{RecordFile, kif};
use crate::catalog::Catalog;
use crate::encoding::encode;
use crate::game::{Game, Rules};
use crate::session::Session;
use crate::store::pgn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum ExportFormat {
    Pgn,
    Kif,
    Pdn,
}

pub(crate) struct Exported {
    pub(crate) bytes: Vec<u8>,
    /// Why the export could not be read back.
    pub(crate) warning: Option<String>,
}

impl ExportFormat {
    /// The format that this game's own programs read, unless that is PGN.
    pub(crate) fn native_to(rules: &Rules) -> Option<ExportFormat> {
        let pdn = rules.notation().is_of_draughts().then_some(ExportFormat::Pdn);
        kif::fits(rules).then_some(ExportFormat::Kif).or(pdn)
    }

    /// Exports are UTF-8, except that other programs expect Shift_JIS in a file whose name ends in `.kif`.
    pub(crate) fn write(self, session: &Session, path: Option<&Path>) -> Result<Exported> {
        let text = match self {
            ExportFormat::Pgn => pgn::write(session),
            ExportFormat::Pdn => pgn::write_pdn(session)?,
            ExportFormat::Kif => {
                let is_kif = path.and_then(Path::extension).is_some_and(|end| end.eq_ignore_ascii_case("kif"));
                let encoding = if is_kif { SHIFT_JIS } else { UTF_8 };
                let bytes = encode(&kif::write(session, encoding.name())?, encoding).context(
                    "a .kif file is in Shift_JIS, which lacks a character of this game; end the name in .kifu",
                )?;
                ensure!(reads_back(&bytes, &session.game), "KIF cannot hold this game's start; export it as PGN");
                return Ok(Exported { bytes, warning: None });
            }
        };
        Ok(Exported { warning: pgn::why_not_reopened(&text, &session.game), bytes: text.into_bytes() })
    }
}

/// Whether `bytes` give the last position of `game`, apart from the counters that KIF does not have.
fn reads_back(bytes: &[u8], game: &Game) -> bool {
    let catalog = Catalog::built_in();
    let read = RecordFile::open(bytes, None, &catalog).and_then(|mut file| file.replay(1));
    read.is_ok_and(|read| read.session.game.fen().split(' ').take(2).eq(game.fen().split(' ').take(2)))
}

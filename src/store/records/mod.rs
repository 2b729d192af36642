//! Reads a game record in any format, which is recognised by its content, and exports one. PGN and PDN are in `pgn`.

mod codes;
mod csa;
mod export;
mod format;
mod kif;
mod lines;
mod parsed;
mod sgf;
mod shogi;
mod transcript;
mod unnamed;
mod usi;

use std::io::{Cursor, Read};

use anyhow::{Result, bail, ensure};
pub(crate) use export::{ExportFormat, Exported};
pub(crate) use format::{EXTENSIONS, Format};
use parsed::Parsed;
pub(crate) use transcript::{pass_if_forced, pasted_moves};
pub(crate) use unnamed::UnnamedGame;

use super::pgn::{self, Imported};
use crate::catalog::{Catalog, read_limited};
use crate::game::Game;
use crate::session::Tags;
use crate::text::counted;

/// PGN and PDN are streamed. A file in another format is read whole, up to this size.
const LARGEST: usize = 16 << 20;
/// A format is recognised within this many bytes.
const SAMPLE: usize = 16 << 10;

/// A file whose format is known, and of which nothing has been used up.
pub(crate) struct RecordFile<'a> {
    pub(crate) format: Format,
    sample: Vec<u8>,
    rest: Box<dyn Read + 'a>,
    /// The start of the game that the user named.
    named: Option<Game>,
    catalog: &'a Catalog,
}

/// A sample without any line that its limit has cut. A character that is cut in two would hide the encoding.
fn whole_lines(sample: &[u8]) -> &[u8] {
    let last_line_end = sample.iter().rposition(|byte| b"\r\n".contains(byte)).filter(|_| sample.len() > SAMPLE);
    &sample[..last_line_end.unwrap_or(sample.len())]
}

impl<'a> RecordFile<'a> {
    /// `game` names the game that is played, for a file that does not.
    pub(crate) fn open(mut input: impl Read + 'a, game: Option<&str>, catalog: &'a Catalog) -> Result<RecordFile<'a>> {
        let named = game.map(|name| codes::start_of(name, catalog)).transpose()?;
        let sample = read_limited(&mut input, SAMPLE)?;
        let format = Format::of(whole_lines(&sample), named.as_ref());
        Ok(RecordFile { format, sample, rest: Box::new(input), named, catalog })
    }

    fn bytes(&mut self) -> impl Read {
        Cursor::new(&self.sample).chain(&mut self.rest)
    }

    /// The whole text, and whether some of it could not be decoded.
    fn text(&mut self) -> Result<(String, bool)> {
        let bytes = read_limited(self.bytes(), LARGEST)?;
        ensure!(
            bytes.len() <= LARGEST,
            "it is over the limit of 16 MiB for {}; split it into smaller files",
            self.format
        );
        Ok(self.format.decode(&bytes))
    }

    fn games<'t>(&'t self, text: &'t str) -> Box<dyn Iterator<Item = Result<Parsed>> + 't> {
        match (self.format, &self.named) {
            (Format::Pgn, _) => Box::new(std::iter::empty()),
            (Format::Kif, _) => Box::new(kif::games(text)),
            (Format::Csa, _) => Box::new(csa::games(text)),
            (Format::Sgf, named) => Box::new(sgf::games(text, named.as_ref())),
            (Format::Usi, _) => Box::new(usi::games(text)),
            (Format::Diagram, _) => {
                Box::new([Ok(Parsed { start: Some((text.to_owned(), 1)), ..Parsed::at(1) })].into_iter())
            }
            (Format::Transcript, Some(start)) => Box::new(transcript::games(text, start)),
            (Format::Transcript, None) => Box::new([Ok(Parsed::at(1))].into_iter()),
        }
    }

    /// Reads game `wanted`, from 1. The error is an [`UnnamedGame`] if naming a game may help.
    pub(crate) fn read(mut self, wanted: usize) -> Result<Imported> {
        self.replay(wanted).map_err(|error| self.with_fitting_games(error, wanted))
    }

    /// The same, without trying every game after a refusal.
    pub(crate) fn replay(&mut self, wanted: usize) -> Result<Imported> {
        if self.format == Format::Pgn {
            let (game, catalog) = (self.named.as_ref().map(|game| game.rules().name().to_owned()), self.catalog);
            return pgn::read(self.bytes(), wanted, game.as_deref(), catalog);
        }
        let (text, is_malformed) = self.text()?;
        let (mut games, mut count) = (self.games(&text), 0);
        let Some(parsed) = games.by_ref().inspect(|_| count += 1).nth(wanted - 1) else {
            ensure!(count > 0, "it holds no game; name a save or a game record");
            bail!("it holds {}; choose --game 1 to {count}", counted(count, "game"));
        };
        let mut parsed = parsed?;
        if let (Format::Transcript, Some(start)) = (self.format, &self.named) {
            transcript::add_passes(&mut parsed, start)?;
        }
        let mut imported = parsed.replay(self.named.as_ref(), self.catalog)?;
        imported.has_more = games.next().is_some();
        imported
            .warnings
            .extend(is_malformed.then(|| "some characters could not be read; save it as UTF-8".to_owned()));
        Ok(imported)
    }

    /// The tags and the number of plies of up to `most` games, without playing them.
    pub(crate) fn list(mut self, most: usize) -> Vec<(Tags, usize)> {
        if self.format == Format::Pgn {
            return pgn::list(self.bytes(), most);
        }
        let text = self.text().unwrap_or_default().0;
        self.games(&text).take(most).map(|parsed| parsed.map(Parsed::summary).unwrap_or_default()).collect()
    }
}

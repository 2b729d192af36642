//! How `resume`, `study`, `replay` and `analyse` open a file, and how they export a game.

use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, Result, anyhow, bail, ensure};

use super::arguments::GameNumber;
use super::{Context, print_message};
use crate::catalog::Catalog;
use crate::session::Session;
use crate::store::{ExportFormat, Input, RecordFile, Saved, UnnamedGame, pgn};

/// A file on the command line, with the game that was named before it and the number that was chosen in it.
pub(super) struct GivenFile<'a> {
    /// The command's name, for the remedy in a refusal.
    pub(super) command: &'static str,
    pub(super) game: Option<String>,
    pub(super) path: &'a Path,
    pub(super) number: &'a GameNumber,
}

impl<'a> GivenFile<'a> {
    /// Takes `FILE` or `GAME FILE`.
    pub(super) fn new(
        command: &'static str,
        first: &'a Path,
        second: Option<&'a Path>,
        number: &'a GameNumber,
    ) -> Self {
        let game = second.map(|_| first.to_string_lossy().into_owned());
        GivenFile { command, game, path: second.unwrap_or(first), number }
    }

    pub(super) fn open(&self) -> Result<Input> {
        let input = Input::open(self.path).with_context(|| format!("cannot open {}", Input::name_of(self.path)))?;
        if input.is_save {
            self.number.refuse_without_record()?;
            ensure!(self.game.is_none(), "{} is a save, which names its own game; leave out the game", input.name);
        }
        Ok(input)
    }

    /// Reads a record, with any warnings for the user.
    pub(super) fn read_record(&self, input: Input, catalog: &Catalog) -> Result<(pgn::Imported, Vec<String>)> {
        let (wanted, name) = (self.number.wanted, input.name);
        let with_remedy = |error: anyhow::Error| match error.downcast::<UnnamedGame>() {
            Ok(cause) => {
                anyhow!("{cause}; name its game, as in `fairyboard {} GAME {}`", self.command, self.path.display())
            }
            Err(error) => error,
        };
        let file = RecordFile::open(input.bytes, self.game.as_deref(), catalog);
        let imported = file.and_then(|file| file.read(wanted.unwrap_or(1) as usize).map_err(with_remedy));
        let imported = imported.with_context(|| format!("cannot open {name}"))?;
        let notes = imported.warnings.iter().map(|warning| format!("warning: {name}: {warning}.")).collect();
        Ok((imported, notes))
    }

    /// Reads the game in a save or a record.
    pub(super) fn read_game(&self, context: &Context) -> Result<Session> {
        let input = self.open()?;
        if !input.is_save {
            let (imported, notes) = self.read_record(input, &context.catalog()?)?;
            notes.iter().for_each(|note| print_message(note));
            if imported.has_more && self.number.wanted.is_none() {
                print_message("This is the first of several games in the file; --game N chooses another.");
            }
            return Ok(imported.session);
        }
        let name = input.name.clone();
        match Saved::read(input)? {
            Saved::Game(session) => Ok(*session),
            Saved::Network(game) if let Some(session) = game.session() => Ok(session),
            other => bail!("{name} ({}) has no moves to replay; open it with `fairyboard resume`", other.title()),
        }
    }
}

pub(super) fn export(session: &Session, format: ExportFormat, out: &mut impl Write) -> Result<()> {
    let exported = format.write(session, None)?;
    exported.warning.iter().for_each(|cause| print_message(&format!("warning: {cause}")));
    Ok(out.write_all(&exported.bytes)?)
}

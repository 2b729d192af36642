//! Ties a study to the file that it came from, and writes it back there.

use std::fs;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::existing::encoded_like;
use super::pgn::{self, Imported};
use super::{ExportFormat, RecordFile, SaveFolder, Saved, write_atomically};
use crate::catalog::Catalog;
use crate::encoding::encode;
use crate::session::{NodeId, Session, Source};

/// Only this many saves are searched for an earlier study, so that a file opens quickly.
const RECENT_SAVES: usize = 100;

fn digest(session: &Session) -> String {
    blake3::hash(pgn::write(session).as_bytes()).to_hex()[..32].to_owned()
}

/// Whether a study differs from its game in a file that it can be written back to.
pub(crate) fn has_changes_for_file(session: &Session) -> bool {
    session.is_edited && session.source.iter().flat_map(|source| &source.digest).any(|known| *known != digest(session))
}

impl SaveFolder {
    /// A recent save that has the user's changes to the game that `session` has just read from its file.
    pub(crate) fn changes_to(&self, session: &Session) -> Option<PathBuf> {
        let source = session.source.as_ref().filter(|_| !session.is_edited)?;
        let is_same_game = |other: Source| (&other.path, other.number) == (&source.path, source.number);
        let mut recent = self.saves().into_iter().take(RECENT_SAVES).map(|save| save.0);
        let path =
            recent.find(|path| Saved::peek(path).is_ok_and(|save| save.edited_source.is_some_and(is_same_game)))?;
        let Ok(Saved::Game(study)) = Saved::load(&path) else { return None };
        (pgn::write(&study) != pgn::write(session) && (source.digest.is_none() || has_changes_for_file(&study)))
            .then_some(path)
    }
}

impl Imported {
    /// The session, which remembers that it is game `number` of `path`, unless that is a pipe.
    pub(crate) fn into_session_of(self, path: &Path, game: Option<&str>, number: usize) -> Session {
        let path = std::path::absolute(path).ok().filter(|path| path.to_str().is_some() && !path.starts_with("/dev"));
        let source = path.filter(|path| path.is_file()).map(|path| Source {
            path,
            game: game.map(str::to_owned),
            number,
            has_more: self.has_more,
            digest: self.lines.is_some().then(|| digest(&self.session)),
        });
        Session { source, ..self.session }
    }
}

/// The bytes of some lines, which count from 1, with the last one's end but without a byte-order mark.
fn bytes_of(lines: &RangeInclusive<u64>, bytes: &[u8]) -> Range<usize> {
    let (encoding, start) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let [feed, carriage] = ["\n", "\r"].map(|text| encode(text, encoding).unwrap_or_default());
    let ends_line = |&end: &usize| {
        bytes[..end].ends_with(&feed) || (bytes[..end].ends_with(&carriage) && !bytes[end..].starts_with(&feed))
    };
    let ends = (start + feed.len()..=bytes.len()).step_by(feed.len()).filter(ends_line);
    let mut starts = std::iter::once(start).chain(ends).skip(*lines.start() as usize - 1);
    let first = starts.next().unwrap_or(bytes.len());
    first..starts.nth((lines.end() - lines.start()) as usize).unwrap_or(bytes.len())
}

/// Replaces a study's game in its file, and leaves every other byte as it is.
pub(crate) fn write_back(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let source = session.source.clone().context("this game is from no file")?;
    // This refuses a path that has become a pipe, which could block forever.
    Saved::input_at(&source.path)?;
    let read = |bytes: &[u8]| RecordFile::open(bytes, source.game.as_deref(), catalog)?.replay(source.number);
    let mut bytes = fs::read(&source.path)?;
    let old = read(&bytes).ok().filter(|old| Some(digest(&old.session)) == source.digest);
    let Some(Imported { lines: Some(lines), is_pdn, outer_comments, session: old, .. }) = old else {
        bail!("game {} of the file has changed since you opened it; export this one instead", source.number);
    };
    // The comments outside the game's lines stay where they are, so they must not be written again.
    let (mut own, [before, after]) = (session.clone(), outer_comments);
    own.tree.note_mut(NodeId::ROOT).comments.retain(|comment| !before.contains(comment));
    let last = own.tree.main_at(old.game.turns().count());
    own.tree.note_mut(last).comments.retain(|comment| !after.contains(comment));
    let exported = if is_pdn { ExportFormat::Pdn } else { ExportFormat::Pgn }.write(&own, None)?;
    let (text, games) = (String::from_utf8_lossy(&exported.bytes), pgn::count(&*bytes));
    let Ok(new) = encoded_like(&format!("{}\n", text.trim_end()), &bytes) else {
        bail!("its encoding cannot hold every character of this game; export the game instead");
    };
    bytes.splice(bytes_of(&lines, &bytes), new);
    let new = read(&bytes).ok().filter(|new| new.session.game.fen() == session.game.fen());
    ensure!(new.is_some() && pgn::count(&*bytes) == games, "the file would not read back; export this game instead");
    write_atomically(&source.path, bytes)?;
    session.source = Some(Source { digest: new.map(|new| digest(&new.session)), ..source });
    Ok(())
}

//! What the menu does with files.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Error, Result, ensure};

use super::App;
use crate::session::NodeId;
use crate::store::{
    Contents, ExportFormat, Exported, RecordFile, SaveFolder, Saved, append_game, check_writable, pgn, write_atomically,
};
use crate::text::quoted;
use crate::tui::command::{Command, Export, FileChoice, Question, Topic};
use crate::tui::dialog::{Dialog, Item, Menu};

/// Expands a leading `~`, since no shell has seen this name.
pub(super) fn typed_path(name: &str) -> PathBuf {
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| PathBuf::from(name))
}

impl App {
    /// Opens a save or a record. It first asks for whatever is still to be chosen: the game, or one of several records.
    pub(super) fn open_file(&mut self, choice: &FileChoice) -> Result<()> {
        let (input, path) = (Saved::input_at(&choice.path)?, &choice.path);
        if input.is_save {
            return self.resume(path);
        }
        let file = RecordFile::open(input.bytes, choice.game.as_deref(), &self.context.catalog);
        let imported = file.and_then(|file| file.read(choice.number.unwrap_or(1)));
        let chooser = match &imported {
            Err(error) if let Some(chooser) = self.games_for(choice, error) => Some(chooser),
            Ok(pgn::Imported { has_more: false, .. }) => None,
            _ if choice.number.is_none() => self.games_in(choice, Command::Open(Topic::Files))?,
            _ => None,
        };
        if let Some(chooser) = chooser {
            self.context.open(Dialog::Chooser(chooser.into()));
            return Ok(());
        }
        let imported = imported.with_context(|| format!("cannot open {}", path.display()))?;
        let warnings = imported.warnings.join("; ");
        let mut session = imported.into_session_of(path, choice.game.as_deref(), choice.number.unwrap_or(1));
        session.bookmark = choice.opens_at_start.then_some(NodeId::ROOT);
        self.start(session, false);
        if self.destination.is_none() {
            self.offer_earlier_changes();
        }
        if !warnings.is_empty() {
            self.context.warn(warnings);
        }
        Ok(())
    }

    pub(super) fn delete(&mut self, path: PathBuf, is_confirmed: bool) -> Result<()> {
        ensure!(!self.slot.holds(&path), "That game is open now; start another before you delete it.");
        if is_confirmed {
            SaveFolder::new(&self.folders).delete(&path)?;
            self.context.open(self.dialog(Topic::Saves));
            return Ok(());
        }
        let (note, back) =
            (Saved::peek(&path).map(|summary| summary.title).unwrap_or_default(), Command::Open(Topic::Saves));
        let (no, yes) = (("No, keep it", back.clone()), ("Yes, delete it", "for good", Command::Delete(path, true)));
        self.context.offer(Menu { note, back, ..Menu::question("Delete this save?", no, yes) });
        Ok(())
    }

    pub(super) fn resume(&mut self, path: &Path) -> Result<()> {
        if !self.slot.holds(path) {
            let (saved, slot) = SaveFolder::new(&self.folders).reopen(path)?;
            self.switch_to(saved, slot);
        }
        Ok(())
    }

    pub(super) fn write_or_ask(&mut self, export: Export, name: &str) -> Result<()> {
        let path = typed_path(name);
        ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
        check_writable(&path).with_context(|| format!("cannot write {}", path.display()))?;
        let Some(contents) = Contents::of(&path) else { return self.write(export, &path) };
        let no = ("No, choose another name", Command::Ask(Question::File(export)));
        let yes = ("Yes, replace it", "what it holds is lost", Command::Write(export, path.clone()));
        let mut menu = Menu::question(format!("Replace {}?", quoted(name)), no, yes);
        menu.note = format!("It holds {contents}.");
        if let (Export::Record(ExportFormat::Pgn), Contents::Games(_)) = (export, contents) {
            let add = Item::new('a', "Add this game to it", "at the end", Command::Write(Export::AddedPgn, path));
            menu.title = format!("Add to {}, or replace it?", quoted(name));
            menu.items.insert(0, add);
            (menu.items[1].label, menu.items[2].label) = ("Choose another name".to_owned(), "Replace it".to_owned());
            // With both adding and replacing on offer, `y` would be ambiguous.
            menu.items[2].key = Some('r');
        }
        self.context.offer(menu);
        Ok(())
    }

    /// The screen's state without the path of any file that it came from, which would tell others the user's folders.
    pub(super) fn copy_to_send(&self) -> Option<Saved> {
        let mut saved = self.screen.activity().saved()?;
        if let Saved::Game(session) = &mut saved {
            session.source = None;
        }
        Some(saved)
    }

    pub(super) fn write(&mut self, export: Export, path: &Path) -> Result<()> {
        let saved = self.copy_to_send().context("there is no game to write")?;
        let Exported { bytes, warning } = match (saved, export) {
            (Saved::Game(session), Export::Record(format)) => format.write(&session, Some(path))?,
            (Saved::Game(session), Export::AddedPgn) => ExportFormat::Pgn.write(&session, None)?,
            (Saved::Game(session), Export::Definitions) => {
                let catalog = &self.context.catalog;
                Exported {
                    bytes: catalog.export(&catalog.for_others(session.game.rules(), &session.choice)).into_bytes(),
                    warning: None,
                }
            }
            (saved, _) => Exported { bytes: saved.to_text()?.into_bytes(), warning: None },
        };
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let written = match export {
            Export::AddedPgn => append_game(path, &text).map(|number| format!("Added as game {number} of")),
            Export::Record(_) | Export::Save | Export::Definitions => {
                write_atomically(path, &bytes).map(|()| "Saved as".to_owned()).map_err(Error::new)
            }
        };
        let news = written.with_context(|| format!("cannot write {}", path.display()))?;
        match warning {
            Some(warning) => self.context.warn(format!("Written to {}, but {warning}", path.display())),
            None => self.context.say(format!("{news} {}", path.display())),
        }
        if export == Export::Save {
            self.copy = Some(text);
            self.finish_leaving();
        }
        Ok(())
    }
}

#[cfg(test)]
impl App {
    pub(crate) fn is_asking_for_a_file(&self) -> bool {
        matches!(&self.context.dialog, Some(Dialog::Prompt(prompt)) if matches!(prompt.question, Question::File(_) | Question::Open))
    }
}

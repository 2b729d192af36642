//! What the menu does with files.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Error, Result, ensure};

use super::App;
use crate::store::{Contents, SaveFolder, Saved, append_game, check_writable, pgn, write_atomically};
use crate::text::quoted;
use crate::tui::command::{Command, Export, Question, Topic};
use crate::tui::dialog::{Dialog, Item, Menu};

/// Expands a leading `~`, since no shell has seen this name.
pub(super) fn typed_path(name: &str) -> PathBuf {
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| PathBuf::from(name))
}

impl App {
    /// Opens a save, or game `number` of a PGN file. With no number, a file of several games is offered as a list.
    pub(super) fn open_file(&mut self, path: &Path, number: Option<usize>) -> Result<()> {
        let (input, cannot_open) = (Saved::input_at(path)?, || format!("cannot open {}", path.display()));
        if input.is_save {
            return self.resume(path);
        }
        let imported = pgn::read(input.bytes, number.unwrap_or(1), None, &self.context.catalog);
        if number.is_none()
            && !matches!(imported, Ok(pgn::Imported { has_more: false, .. }))
            && let Some(chooser) = self.games_in(path)?
        {
            self.context.open(Dialog::Chooser(chooser.into()));
            return Ok(());
        }
        let imported = imported.with_context(cannot_open)?;
        imported.omission().into_iter().for_each(|omission| self.context.say(omission));
        self.start(imported.session, false);
        if !imported.warnings.is_empty() {
            self.context.warn(imported.warnings.join("; "));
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
        if let (Export::Pgn, Contents::Games(_)) = (export, contents) {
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

    pub(super) fn write(&mut self, export: Export, path: &Path) -> Result<()> {
        let (text, warning) = match self.screen.activity().saved().context("there is no game to write")? {
            Saved::Game(session) if export != Export::Save => {
                let text = pgn::write(&session);
                let warning = pgn::why_not_reopened(&text, &session.game);
                (text, warning)
            }
            saved => (saved.to_text()?, None),
        };
        let written = match export {
            Export::AddedPgn => append_game(path, &text).map(|number| format!("Added as game {number} of")),
            Export::Pgn | Export::Save => {
                write_atomically(path, &text).map(|()| "Saved as".to_owned()).map_err(Error::new)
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

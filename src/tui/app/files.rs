//! What the menu does with files.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};

use super::App;
use crate::catalog::{game_block, kind_block};
use crate::store::{SaveFolder, Saved, pgn, write_atomically};
use crate::text::{is_valid_name, quoted};
use crate::tui::command::{Command, Export, Question};
use crate::tui::dialog::{Item, Menu};

impl App {
    pub(super) fn resume(&mut self, path: &Path) -> Result<()> {
        if !self.slot.holds(path) {
            let (saved, slot) = SaveFolder::new(&self.folders).reopen(path)?;
            self.switch_to(saved, slot);
        }
        Ok(())
    }

    pub(super) fn write_or_ask(&mut self, export: Export, name: &str) -> Result<()> {
        // No shell has seen this name, so `~` is still to be expanded.
        let path = name
            .strip_prefix("~/")
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
            .unwrap_or_else(|| PathBuf::from(name));
        ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
        if path.symlink_metadata().is_err() {
            return self.write(export, &path);
        }
        let choices = vec![
            Item::new('n', "No, choose another name", "", Command::Ask(Question::File(export))),
            Item::new('y', "Yes, replace it", "", Command::Write(export, path)),
        ];
        self.context.offer(Menu::new(format!("Replace {}?", quoted(name)), choices));
        Ok(())
    }

    pub(super) fn write(&mut self, export: Export, path: &Path) -> Result<()> {
        let (text, warning) = match self.screen.activity().saved() {
            Saved::Game(session) if export == Export::Pgn => {
                let text = pgn::write(&session);
                let warning = pgn::why_not_reopened(&text, &session.game);
                (text, warning)
            }
            saved => (saved.to_text()?, None),
        };
        write_atomically(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
        match warning {
            Some(warning) => self.context.refuse(format!("Written to {}, but {warning}", path.display())),
            None => self.context.say(format!("Saved as {}", path.display())),
        }
        if export == Export::Save {
            self.copy = Some(text);
            self.depart();
        }
        Ok(())
    }

    pub(super) fn keep_as_game(&mut self, name: &str, base: &str) -> Result<()> {
        ensure!(is_valid_name(name), "a name has 1 to 32 visible characters");
        ensure!(
            !self.context.catalog.has_game(name),
            "there is already a game named {}; choose another name",
            quoted(name)
        );
        let (base, rules) = self.rules_from_sandbox(base)?;
        // A resumed sandbox may hold kinds that the file no longer defines.
        let lost = rules.slots().filter(|&slot| self.context.catalog.kind_entry(rules.kind(slot).name()).is_none());
        let blocks: Vec<String> = lost
            .map(|slot| kind_block(rules.kind(slot), rules.letter(slot)))
            .chain([game_block(name, &base, &rules)])
            .collect();
        let (catalog, path) = self.pieces.append(&blocks.join("\n"))?;
        self.context.catalog = catalog;
        self.context.say(format!("Kept as {} in {}; it is now among the menu's games.", quoted(name), path.display()));
        Ok(())
    }
}

#[cfg(test)]
impl App {
    pub(crate) fn is_asking_for_a_file(&self) -> bool {
        matches!(&self.context.dialog, Some(crate::tui::dialog::Dialog::Prompt(prompt)) if matches!(prompt.question, Question::File(_)))
    }
}

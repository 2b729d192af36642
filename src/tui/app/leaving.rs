//! Saves automatically, and asks before leaving a game or a piece that is not saved.

use super::{App, Screen};
use crate::store::{SaveFolder, SaveSlot, error_message};
use crate::tui::command::{Command, DesignStep, Export, Question};
use crate::tui::dialog::{Item, Menu};
use crate::tui::{Action, AfterSave};

/// Where the user is going.
pub(super) enum Destination {
    To(Screen, SaveSlot),
    Quit,
}

impl App {
    pub(super) fn save(&mut self) {
        let keep = |saved| SaveFolder::new(&self.folders).save(&saved, &mut self.slot).err();
        self.save_failure = self.screen.activity().saved().and_then(keep).map(|error| error_message(&error));
    }

    fn is_written_elsewhere(&self) -> bool {
        self.copy.is_some() && self.copy == self.screen.activity().saved().and_then(|saved| saved.to_text().ok())
    }

    pub(super) fn leave(&mut self, destination: Destination) {
        self.save();
        // A second request to quit counts as the confirmation.
        let is_repeated_quit =
            matches!((&self.destination, &destination), (Some(Destination::Quit), Destination::Quit));
        let verb = if matches!(destination, Destination::Quit) { "Quit" } else { "Go on" };
        self.destination = Some(destination);
        match self.question_before_leaving(verb).filter(|_| !is_repeated_quit) {
            Some(question) => self.context.offer(question),
            None => self.finish_leaving(),
        }
    }

    fn question_before_leaving(&self, verb: &str) -> Option<Menu> {
        let (what, remedies, without) = match (&self.screen, &self.save_failure) {
            (Screen::Design(editor), failure) if editor.has_unsaved_changes() => {
                let save =
                    Item::new('s', "Save it", "in your pieces.toml", Command::Act(Action::Save(AfterSave::Leave)));
                let later = Item::new('l', "Finish it later", "it stays under Saved games", Command::Leave);
                let remedies = if failure.is_none() { vec![save, later] } else { vec![save] };
                ("piece", remedies, Command::Design(DesignStep::Discard))
            }
            (Screen::Design(_), _) => return None,
            (_, Some(_)) if !self.is_written_elsewhere() => {
                let elsewhere = Command::Ask(Question::File(Export::Save));
                let write = Item::new('w', "Write it elsewhere", "to a file that you name", elsewhere);
                ("game", vec![write], Command::Leave)
            }
            _ => return None,
        };
        let others = [
            Item::new('b', format!("Back to the {what}"), "", Command::Close),
            Item::new('d', format!("{verb} without it"), "what is not saved is lost", without),
        ];
        let (note, choices) = (self.save_failure.clone().unwrap_or_default(), remedies.into_iter().chain(others));
        Some(Menu { note, ..Menu::new(format!("This {what} is not saved"), choices.collect()) })
    }

    /// Switches to the pending destination, if there is one.
    pub(super) fn finish_leaving(&mut self) {
        if let (Screen::Design(editor), Some(_)) = (&self.screen, &self.destination)
            && (editor.is_discarded || !editor.has_unsaved_changes())
        {
            SaveFolder::new(&self.folders).discard(&mut self.slot);
        }
        match self.destination.take() {
            Some(Destination::To(screen, slot)) => {
                (self.save_failure, self.copy) = (None, None);
                let old_slot = std::mem::replace(&mut self.slot, slot);
                match std::mem::replace(&mut self.screen, screen) {
                    Screen::Design(editor) if !editor.has_unsaved_changes() => self.editor = Some(editor),
                    Screen::Play(play) => {
                        self.last_choice.clone_from(&play.session.choice.game);
                        if let Some(key) = &mut self.file_key {
                            key.left = Some((play, old_slot));
                        }
                    }
                    _ => {}
                }
            }
            Some(Destination::Quit) => self.is_quitting = true,
            None => {}
        }
    }

    /// Saves once more to record the clocks, and returns the message to print on exit.
    pub(crate) fn close(&mut self) -> Option<String> {
        self.save();
        if let Screen::Design(editor) = &self.screen
            && editor.has_unsaved_changes()
        {
            let block = editor.design().block();
            return Some(if editor.is_discarded || self.save_failure.is_some() {
                format!("This piece was not saved. To keep it, add it to your pieces.toml:\n\n{block}")
            } else {
                "This piece is not in your pieces.toml yet. `fairyboard resume` goes on with it.".to_owned()
            });
        }
        let saved = self.screen.activity().saved()?;
        match &self.save_failure {
            Some(_) if self.is_written_elsewhere() => {
                Some("Saved in the file that you named. `fairyboard resume FILE` goes on from there.".to_owned())
            }
            Some(cause) => Some(format!("warning: the game was not saved: {cause}")),
            None => (self.is_quitting && self.slot.has_file() && !saved.is_finished())
                .then(|| "Saved. `fairyboard resume` goes on from here.".to_owned()),
        }
    }
}

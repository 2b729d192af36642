//! Saves automatically, and asks before leaving a game or a piece that is not saved.

use super::{App, Screen};
use crate::network::NetworkGame;
use crate::store::{SaveFolder, SaveSlot, Saved, error_message};
use crate::text::printable;
use crate::tui::command::{Command, DesignStep, Export, Question};
use crate::tui::dialog::{Item, Menu};
use crate::tui::network::{Lobby, Network};
use crate::tui::{Action, AfterSave};

/// Where the user is going.
pub(super) enum Destination {
    To(Screen, SaveSlot),
    Network(Box<NetworkGame>, SaveSlot),
    Quit,
}

impl App {
    /// What is saved automatically. A screen's own state, which "Save as" writes, has no keys.
    fn saved(&self) -> Option<Saved> {
        let network = self.context.network.as_ref().map(|network| Saved::Network(network.game.clone().into()));
        network.or_else(|| self.screen.activity().saved())
    }

    pub(super) fn save(&mut self) {
        let saved = self.saved();
        let keep = |saved| SaveFolder::new(&self.folders).save(&saved, &mut self.slot).err();
        self.save_failure = saved.and_then(keep).map(|error| error_message(&error));
        self.send();
    }

    /// Tells the other player of a network game what has been saved.
    pub(super) fn send(&mut self) {
        if let Some(warning) = self.context.network.as_mut().and_then(Network::flush) {
            self.context.warn(warning);
        }
    }

    fn is_written_elsewhere(&self) -> bool {
        self.copy.is_some() && self.copy == self.copy_to_send().and_then(|saved| saved.to_text().ok())
    }

    pub(super) fn leave(&mut self, destination: Destination) {
        // Looking through the games of a file leaves no save of each.
        let is_only_read = !self.slot.has_file() && self.source().is_some() && !self.context.unsaved;
        if !is_only_read || self.save_failure.is_some() || matches!(destination, Destination::Quit) {
            self.save();
        }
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
                let is_local = self.context.network.is_none();
                let detail = if is_local { "to a file that you name" } else { "as a copy, which cannot reconnect" };
                let write =
                    self.screen.activity().saved().map(|_| Item::new('w', "Write it elsewhere", detail, elsewhere));
                ("game", Vec::from_iter(write), Command::Leave)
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
            Some(Destination::To(screen, slot)) => self.show(screen, slot),
            Some(Destination::Network(game, slot)) => {
                self.show(Screen::Lobby(Lobby), slot);
                self.context.network = Some(Network::open(*game, &self.context.events));
            }
            Some(Destination::Quit) => self.is_quitting = true,
            None => {}
        }
    }

    fn show(&mut self, screen: Screen, slot: SaveSlot) {
        (self.save_failure, self.copy) = (None, None);
        if self.context.network.take().is_some() {
            self.file_key = None;
        }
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
        let trouble = self.context.network.as_ref().and_then(|network| network.trouble.as_ref());
        if let (Some((cause, _)), None) = (trouble, &self.save_failure) {
            return Some(printable(cause));
        }
        let saved = self.saved()?;
        match &self.save_failure {
            Some(_) if self.is_written_elsewhere() && self.context.network.is_none() => {
                Some("Saved in the file that you named. `fairyboard resume FILE` goes on from there.".to_owned())
            }
            Some(cause) => Some(format!("warning: the game was not saved: {cause}")),
            None => (self.is_quitting && self.slot.has_file() && !saved.is_finished())
                .then(|| "Saved. `fairyboard resume` goes on from here.".to_owned()),
        }
    }
}

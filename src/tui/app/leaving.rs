//! Saving, and leaving a game: never without a question while it could not be saved.

use super::App;
use super::screen::Screen;
use crate::failure::message_of;
use crate::store::{SaveFolder, Slot};
use crate::tui::command::{Command, Export, Question};
use crate::tui::dialog::{Item, Menu};

/// Where the user is going.
pub(super) enum Departure {
    To(Screen, Slot),
    Quit,
}

impl App {
    pub(super) fn save(&mut self) {
        let kept = SaveFolder::new(&self.folders).keep(&self.screen.activity().saved(), &mut self.slot);
        self.save_failure = kept.err().map(|error| message_of(&error));
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        self.save();
        // Asked to quit again, it takes that as the answer.
        let insists = matches!((&self.departure, &departure), (Some(Departure::Quit), Departure::Quit));
        let is_written_elsewhere = || self.copy.is_some() && self.copy == self.screen.activity().saved().to_text().ok();
        let cause = self.save_failure.clone().filter(|_| !insists && !is_written_elsewhere());
        let verb = if matches!(departure, Departure::Quit) { "Quit" } else { "Go on" };
        self.departure = Some(departure);
        let Some(cause) = cause else { return self.depart() };
        let choices = vec![
            Item::new('w', "Write it elsewhere", "to a file that you name", Command::Ask(Question::File(Export::Save))),
            Item::new('b', "Back to the game", "", Command::Close),
            Item::new('d', format!("{verb} without it"), "the game is lost", Command::Depart),
        ];
        self.context.offer(Menu { note: cause, ..Menu::new("This game is not saved", choices) });
    }

    /// Goes where the user was going, if anywhere.
    pub(super) fn depart(&mut self) {
        match self.departure.take() {
            Some(Departure::To(screen, slot)) => {
                (self.screen, self.slot, self.save_failure, self.copy) = (screen, slot, None, None)
            }
            Some(Departure::Quit) => self.is_quitting = true,
            None => {}
        }
    }

    /// Saves the clocks too, and returns what there is to say of the save.
    pub(crate) fn close(&mut self) -> Option<String> {
        self.save();
        let saved = self.screen.activity().saved();
        match &self.save_failure {
            Some(_) if self.copy.is_some() && self.copy == saved.to_text().ok() => {
                Some("Saved in the file that you named. `fairyboard resume FILE` goes on from there.".to_owned())
            }
            Some(cause) => Some(format!("warning: the game was not saved: {cause}")),
            None => (self.is_quitting && self.slot.has_file() && !saved.is_finished())
                .then(|| "Saved. `fairyboard resume` goes on from here.".to_owned()),
        }
    }
}

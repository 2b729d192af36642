//! The state that the application passes to each of its screens.

use std::fmt::Display;
use std::sync::mpsc::Sender;
use std::time::Instant;

use ratatui::prelude::Rect;

use super::command::Question;
use super::dialog::{Dialog, Menu, Prompt};
use super::network::Network;
use super::{Event, Notice, Theme};
use crate::catalog::Catalog;
use crate::store::Settings;

/// The state that all screens share, and where they put their notices and dialogs.
pub(crate) struct Context {
    pub(crate) catalog: Catalog,
    pub(crate) settings: Settings,
    pub(crate) theme: Theme,
    pub(crate) area: Rect,
    /// When the event being handled arrived. Screens never read the clock, so that tests can set it.
    pub(crate) now: Instant,
    pub(crate) events: Sender<Event>,
    pub(crate) notice: Option<Notice>,
    pub(crate) dialog: Option<Dialog>,
    /// The connection and its game, while the screen shows a network game.
    pub(crate) network: Option<Network>,
    /// Whether there is something new to save.
    pub(crate) unsaved: bool,
}

impl Context {
    pub(crate) fn say(&mut self, text: impl ToString) {
        self.notice = Some(Notice::news(text));
    }

    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.notice = Some(Notice::warning(text));
    }

    pub(crate) fn refuse(&mut self, reason: impl Display) {
        self.notice = Some(Notice::refusal("Not possible", reason));
    }

    pub(crate) fn refuse_move(&mut self, reason: impl Display) {
        self.notice = Some(Notice::refusal("Illegal move", reason));
    }

    /// Records that there is something to save if an edit `changed` anything, or else shows `reason` as a refusal.
    pub(crate) fn mark_unsaved_or_refuse(&mut self, changed: bool, reason: impl Display) {
        self.unsaved |= changed;
        if !changed {
            self.refuse(reason);
        }
    }

    pub(crate) fn open(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub(crate) fn offer(&mut self, menu: Menu) {
        self.open(Dialog::Menu(menu));
    }

    pub(crate) fn ask(&mut self, question: Question) {
        self.propose(question, "");
    }

    pub(crate) fn ask_for_fen(&mut self, present: &str) {
        let mut prompt = Prompt::new(Question::Fen, "", "");
        prompt.note = format!("This position is {present}");
        self.open(Dialog::Prompt(prompt));
    }

    /// Opens a prompt whose default answer is `proposal`.
    pub(crate) fn propose(&mut self, question: Question, proposal: &str) {
        self.open(Dialog::Prompt(Prompt::new(question, "", proposal)));
    }
}

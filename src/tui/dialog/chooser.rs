//! A list to search, with a preview of the chosen entry.

use crossterm::event::KeyCode;
use ratatui::prelude::Rect;

use super::Frame;
use super::list::{Entry, List};
use crate::tui::command::Command;
use crate::tui::lines::{at_most, wrapped};
use crate::tui::{Canvas, Event, Preview};

pub(crate) struct Chooser {
    title: String,
    list: List,
    make_preview: Box<dyn Fn(&Entry) -> Preview>,
    preview: Preview,
    /// Maps an entry's command to the one that Delete runs, if entries can be deleted.
    pub(crate) delete: Option<fn(&Command) -> Option<Command>>,
    pub(crate) note: String,
    /// What Esc does.
    back: Command,
}

impl Chooser {
    pub(crate) fn new(
        title: impl ToString,
        entries: Vec<Entry>,
        back: Command,
        make_preview: impl Fn(&Entry) -> Preview + 'static,
    ) -> Chooser {
        let has_details = entries.iter().any(|entry| !entry.detail.is_empty());
        let list = List::new(entries, has_details);
        let (title, preview) = (title.to_string(), list.chosen().map(&make_preview).unwrap_or_default());
        Chooser { title, list, make_preview: Box::new(make_preview), preview, delete: None, note: String::new(), back }
    }

    /// Puts the cursor on the entry that has this command.
    pub(crate) fn at(mut self, command: &Command) -> Chooser {
        self.list.choose(command);
        self.preview = self.list.chosen().map(&self.make_preview).unwrap_or_default();
        self
    }

    pub(super) fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let (frame, list) = self.arrange(area);
        let command = |chooser: &Chooser| chooser.list.chosen().map(|entry| entry.command.clone());
        let before = command(self);
        match event {
            Event::Key(key) if key.code == KeyCode::Enter => return before,
            Event::Key(key) if key.code == KeyCode::Esc => return Some(self.back.clone()),
            Event::Key(key) if let (KeyCode::Delete, Some(delete)) = (key.code, self.delete) => {
                return delete(&before?);
            }
            Event::Click(at) if !frame.outer.contains(*at) => return Some(Command::Close),
            _ if self.list.handle(event, list) => return before,
            _ => {}
        }
        if command(self) != before {
            self.preview = self.list.chosen().map(&self.make_preview).unwrap_or_default();
            self.note.clear();
        }
        None
    }

    fn arrange(&self, area: Rect) -> (Frame, Rect) {
        let frame = Frame::new(area, 92, 19);
        let beside = if frame.inner.width >= 60 { Preview::WIDTH + 2 } else { 0 };
        let height = frame.inner.height.saturating_sub(if self.note.is_empty() { 0 } else { 2 });
        let list = Rect { width: frame.inner.width - beside, height, ..frame.inner };
        (frame, list)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (frame, list) = self.arrange(canvas.area());
        let (choose, back) = ((KeyCode::Enter, "choose"), (KeyCode::Esc, "back"));
        let delete = self.delete.map(|_| (KeyCode::Delete, "delete"));
        frame.draw(canvas, &self.title, [choose].into_iter().chain(delete).chain([back]));
        self.list.draw(canvas, list, true);
        self.preview.draw(canvas, frame.beside(list, 2));
        let below = Rect { y: list.bottom(), height: frame.inner.height - list.height, ..frame.inner };
        canvas.lines(below, at_most(wrapped(&self.note, below.width, canvas.theme.warning()), 2));
    }
}

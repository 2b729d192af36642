//! One setting of a form.

use crossterm::event::KeyCode;

use super::text_input::TextInput;
use crate::text::LONGEST_NAME;
use crate::tui::Event;

/// A choice among fixed values, and text that is typed to find one or to stand in its place.
pub(super) struct Field {
    values: Vec<String>,
    pub(super) chosen: usize,
    pub(super) typed: TextInput,
}

impl Field {
    pub(super) fn new(values: impl IntoIterator<Item = impl ToString>, chosen: usize) -> Field {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Field { values, chosen, typed: TextInput::new("", LONGEST_NAME) }
    }

    pub(super) fn step(&mut self, step: isize) {
        self.chosen = (self.chosen + self.values.len()).wrapping_add_signed(step) % self.values.len().max(1);
        self.typed = TextInput::new("", LONGEST_NAME);
    }

    /// Left and Right change the value, until something has been typed. Then they move the cursor.
    pub(super) fn handle(&mut self, event: &Event) {
        let step = match event {
            Event::Key(key) if matches!(key.code, KeyCode::Right | KeyCode::Char(' ')) => Some(1),
            Event::Key(key) if key.code == KeyCode::Left => Some(-1),
            _ => None,
        };
        match step.filter(|_| self.typed.text().is_empty()) {
            Some(step) => self.step(step),
            None if self.typed.handle(event) => self.chosen = self.found().unwrap_or(self.chosen),
            None => {}
        }
    }

    /// The first value that starts with what was typed.
    pub(super) fn found(&self) -> Option<usize> {
        let start = Some(self.typed.text().to_lowercase()).filter(|start| !start.is_empty())?;
        self.values.iter().position(|value| value.to_lowercase().starts_with(&start))
    }

    pub(super) fn choose(&mut self, wanted: &str) {
        self.chosen = self.values.iter().position(|value| value == wanted).unwrap_or(self.chosen);
    }

    pub(super) fn value(&self) -> &str {
        self.values.get(self.chosen).map_or("", String::as_str)
    }
}

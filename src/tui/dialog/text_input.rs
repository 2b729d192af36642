//! A line of text that is being typed. `tui-input` does the editing.

use ratatui::prelude::{Line, Span, Style};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::is_hidden;
use crate::tui::{Event, Theme};

pub(super) struct TextInput {
    input: Input,
    most_chars: usize,
}

impl TextInput {
    pub(super) fn new(text: &str, most_chars: usize) -> TextInput {
        TextInput { input: text.into(), most_chars }
    }

    pub(super) fn text(&self) -> &str {
        self.input.value()
    }

    /// Handles an editing key or a paste, and returns whether the text changed.
    pub(super) fn handle(&mut self, event: &Event) -> bool {
        let length = self.text().len();
        match event {
            Event::Paste(text) => text.trim().chars().for_each(|c| self.insert(c)),
            Event::Key(key) => match to_input_request(&crossterm::event::Event::Key(*key)) {
                Some(InputRequest::InsertChar(c)) => self.insert(c),
                Some(InputRequest::Yank) if self.is_full() => {}
                Some(request) => _ = self.input.handle(request),
                None => {}
            },
            _ => {}
        }
        self.text().len() != length
    }

    fn is_full(&self) -> bool {
        self.text().chars().count() >= self.most_chars
    }

    fn insert(&mut self, c: char) {
        let c = if c.is_whitespace() { ' ' } else { c };
        if !is_hidden(c) && !self.is_full() {
            self.input.handle(InputRequest::InsertChar(c));
        }
    }

    /// The text around the cursor, in at most `width` columns. At the end of the text, the cursor is an underscore.
    pub(super) fn line(&self, width: usize, style: Style, theme: &Theme) -> Line<'static> {
        let text = self.text();
        let mut starts = text.char_indices().skip(self.input.cursor());
        let start = starts.next().map_or(text.len(), |(at, _)| at);
        // Combining marks stay with the character under the cursor.
        let end = starts.find(|(_, c)| c.width() != Some(0)).map_or(text.len(), |(at, _)| at);
        let cursor = match &text[start..end] {
            "" => Span::styled("_", theme.accent()),
            under => Span::styled(under.to_owned(), theme.chosen()),
        };
        let room = width.saturating_sub(cursor.width());
        let (before, used) = text[..start].unicode_truncate_start(room - text[end..].width().min(room / 3));
        let (after, _) = text[end..].unicode_truncate(room - used);
        Line::from(vec![Span::styled(before.to_owned(), style), cursor, Span::styled(after.to_owned(), style)])
    }
}

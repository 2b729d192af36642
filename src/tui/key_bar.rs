//! A row of keys, each with a word for what it does now. A click on one presses it.

use crossterm::event::KeyCode;
use ratatui::prelude::{Rect, Span};
use unicode_width::UnicodeWidthStr;

use super::{Action, Canvas, Hotspot, KeyMap};

/// In ASCII the separator is a bar, since a dot would read as the key `.`.
const SEPARATOR: &str = " · ";

/// Each entry's key as it is written, the key itself, and its word.
pub(crate) struct KeyBar(Vec<(String, KeyCode, String)>);

pub(crate) fn key_label(key: KeyCode) -> String {
    match key {
        KeyCode::Enter => "Enter".to_owned(),
        KeyCode::Delete => "Del".to_owned(),
        KeyCode::PageDown => "PgDn".to_owned(),
        KeyCode::PageUp => "PgUp".to_owned(),
        KeyCode::Up => "↑".to_owned(),
        KeyCode::Down => "↓".to_owned(),
        KeyCode::Right => "←→".to_owned(),
        KeyCode::Char(']') => "[ ]".to_owned(),
        KeyCode::Char('>') => "< >".to_owned(),
        key => key.to_string(),
    }
}

impl KeyBar {
    pub(crate) fn of<'a>(entries: impl IntoIterator<Item = (KeyCode, &'a str)>) -> KeyBar {
        KeyBar(entries.into_iter().map(|(code, word)| (key_label(code), code, word.to_owned())).collect())
    }

    /// A bar of `entries`, menu and help. Entries are dropped from the end until it fits.
    pub(crate) fn fitting(keys: KeyMap, entries: &[(Action, &str)], width: u16) -> KeyBar {
        let bar = |count: usize| {
            let shown = entries[..count].iter().chain(&[(Action::Menu, "menu"), (Action::Help, "help")]);
            KeyBar::of(shown.filter_map(|&(action, word)| Some((keys.key_of(action)?, word))))
        };
        (0..=entries.len()).rev().map(bar).find(|bar| bar.width() <= width).unwrap_or_else(|| bar(0))
    }

    pub(crate) fn width(&self) -> u16 {
        let each = self.0.iter().map(|(key, _, word)| key.width() + 1 + word.width() + SEPARATOR.width());
        each.sum::<usize>().saturating_sub(SEPARATOR.width()) as u16
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, row: Rect) {
        let (theme, mut spans, mut x) = (canvas.theme, Vec::new(), row.x);
        for (key, code, word) in &self.0 {
            let width = (key.width() + 1 + word.width()) as u16;
            let area = Rect { x, width, height: 1, ..row }.intersection(row);
            canvas.hotspots.push((area, Hotspot::Key(*code)));
            spans.extend([
                Span::styled(if theme.ascii { " | " } else { SEPARATOR }, theme.faint()),
                Span::styled(key, theme.accent()),
                Span::raw(format!(" {word}")),
            ]);
            x = x.saturating_add(width + SEPARATOR.width() as u16);
        }
        canvas.line(row, spans.split_off(spans.len().min(1)));
    }
}

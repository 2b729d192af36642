//! A menu whose items are chosen by key, cursor or click.

use crossterm::event::KeyCode;
use ratatui::prelude::{Line, Rect, Span, Style};
use unicode_width::UnicodeWidthStr;

use super::{Frame, navigate};
use crate::text::fitted;
use crate::tui::command::Command;
use crate::tui::lines::{rows_from, window_start, wrapped};
use crate::tui::{Canvas, Event, is_chord};

pub(crate) struct Item {
    pub(crate) key: Option<char>,
    pub(crate) label: String,
    pub(crate) detail: String,
    pub(crate) command: Command,
}

impl Item {
    pub(crate) fn new(
        key: impl Into<Option<char>>,
        label: impl ToString,
        detail: impl ToString,
        command: Command,
    ) -> Item {
        Item { key: key.into(), label: label.to_string(), detail: detail.to_string(), command }
    }
}

pub(crate) struct Menu {
    pub(crate) title: String,
    pub(crate) items: Vec<Item>,
    pub(crate) chosen: usize,
    /// Text that is shown below the items.
    pub(crate) note: String,
    /// What Esc does.
    pub(crate) back: Command,
}

impl Menu {
    /// A yes-or-no question. No comes first, so that a hasty Enter does no harm.
    pub(crate) fn question(title: impl ToString, no: (&str, Command), yes: (&str, &str, Command)) -> Menu {
        Menu::new(title, vec![Item::new('n', no.0, "", no.1), Item::new('y', yes.0, yes.1, yes.2)])
    }

    pub(crate) fn new(title: impl ToString, items: Vec<Item>) -> Menu {
        Menu { title: title.to_string(), items, chosen: 0, note: String::new(), back: Command::Close }
    }

    pub(super) fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let (chosen, last) = (self.chosen, self.items.len().saturating_sub(1));
        let moved = |event: &Event| navigate(event, chosen, last, 10).unwrap_or(chosen);
        let item_of = |c: char| self.items.iter().position(|item| item.key == Some(c.to_ascii_lowercase()));
        self.chosen = match *event {
            Event::Click(at) => {
                let (frame, list, first) = self.arrange(area);
                if list.contains(at) {
                    return self.choose(first + usize::from(at.y - list.y));
                }
                return (!frame.outer.contains(at)).then_some(Command::Close);
            }
            Event::Key(key) if !is_chord(key) => match key.code {
                KeyCode::Char(c) if let Some(index) = item_of(c) => return self.choose(index),
                KeyCode::Enter | KeyCode::Char(' ') => return self.choose(self.chosen),
                KeyCode::Esc => return Some(self.back.clone()),
                KeyCode::Char('m' | 'q') => return Some(Command::Close),
                KeyCode::Right | KeyCode::Tab | KeyCode::Char('j') => moved(&Event::Key(KeyCode::Down.into())),
                KeyCode::Left | KeyCode::BackTab | KeyCode::Char('k') => moved(&Event::Key(KeyCode::Up.into())),
                _ => moved(event),
            },
            _ => moved(event),
        };
        None
    }

    fn choose(&mut self, index: usize) -> Option<Command> {
        let command = self.items.get(index)?.command.clone();
        self.chosen = index;
        Some(command)
    }

    fn label_width(&self) -> usize {
        self.items.iter().map(|item| item.label.width()).max().unwrap_or(0).min(34)
    }

    /// Returns the box, the area of the list, and the index of the first visible item.
    fn arrange(&self, area: Rect) -> (Frame, Rect, usize) {
        let details = self.items.iter().map(|item| item.detail.width()).max().unwrap_or(0);
        let widest = (self.label_width() + details + 7).max(self.title.width()).max(self.note.width().min(76));
        let width = widest.clamp(28, 100) as u16;
        let note = wrapped(&self.note, Frame::new(area, width, 1).inner.width, Style::new());
        let note_rows = if self.note.is_empty() { 0 } else { 1 + note.len() };
        let frame = Frame::new(area, width, self.items.len() + note_rows);
        let room = usize::from(frame.inner.height);
        let rows = room.saturating_sub(note_rows).max(8).min(self.items.len()).min(room);
        let list = Rect { height: rows as u16, ..frame.inner };
        (frame, list, window_start(self.chosen, self.items.len(), rows))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (theme, (frame, list, first)) = (canvas.theme, self.arrange(canvas.area()));
        let scrolls = self.items.len() > list.height.into();
        let numbered = format!("{} ({} of {})", self.title, self.chosen + 1, self.items.len());
        let title = if scrolls { &numbered } else { &self.title };
        frame.draw(canvas, title, [(KeyCode::Enter, "choose"), (KeyCode::Esc, "back")]);
        let (label_width, keyed) = (self.label_width(), self.items.iter().any(|item| item.key.is_some()));
        let rows = self.items.iter().enumerate().skip(first).map(|(index, item)| {
            let chosen = index == self.chosen;
            let key = if keyed { format!(" {} ", item.key.unwrap_or(' ')) } else { String::new() };
            let label = format!(" {} ", fitted(&item.label, label_width));
            Line::from(vec![
                Span::styled(format!("{}{key}", if chosen { '▸' } else { ' ' }), theme.accent()),
                Span::styled(label, if chosen { theme.chosen() } else { Style::new() }),
                Span::styled(format!(" {}", item.detail), if chosen { Style::new() } else { theme.faint() }),
            ])
        });
        canvas.lines(list, rows);
        canvas.lines(rows_from(list.bottom() + 1, frame.inner), wrapped(&self.note, list.width, Style::new()));
    }
}

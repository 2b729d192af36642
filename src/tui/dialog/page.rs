//! A dialog of text to read, such as the help.

use crossterm::event::KeyCode;
use ratatui::prelude::{Line, Rect, Span, Style};
use unicode_width::UnicodeWidthStr;

use super::Frame;
use crate::store::Settings;
use crate::text::fitted;
use crate::tui::command::Command;
use crate::tui::lines::{heading, labelled, wrapped};
use crate::tui::{Canvas, Capabilities, Event, Palette, Theme};

const WIDEST: u16 = 96;
const WIDEST_TERM: usize = 20;

pub(crate) enum Paragraph {
    Heading(String),
    Text(String),
    /// A term and what it means.
    Entry(String, String),
    /// The rows of a diagram, and the text beside it.
    Figure(Vec<String>, String),
    /// A line of a diagnostic, whose columns must hold.
    Verbatim(String),
    /// A row that is styled already, and is cut rather than wrapped.
    Row(Line<'static>),
}

impl Paragraph {
    pub(crate) fn entry(term: impl ToString, meaning: impl ToString) -> Paragraph {
        Paragraph::Entry(term.to_string(), meaning.to_string())
    }

    fn term_width(&self) -> usize {
        if let Paragraph::Entry(term, _) = self { term.width() } else { 0 }
    }

    fn lines(&self, width: u16, term_width: usize, theme: &Theme) -> Vec<Line<'static>> {
        match self {
            Paragraph::Heading(text) => vec![heading(text, width, theme)],
            Paragraph::Entry(term, meaning) => {
                labelled(Span::styled(fitted(term, term_width) + "  ", theme.strong()), meaning, width)
            }
            Paragraph::Figure(rows, text) => {
                let indent = rows.iter().map(|row| row.width()).max().unwrap_or(0).max(14) + 2;
                let words = wrapped(text, width.saturating_sub(indent as u16), Style::new());
                let row = |y: usize| {
                    let cell =
                        |c: char| Span::styled(c.to_string(), if c == '·' { theme.faint() } else { theme.strong() });
                    let figure = fitted(rows.get(y).map_or("", String::as_str), indent);
                    let beside = words.get(y).into_iter().flat_map(|line| line.spans.clone());
                    figure.chars().map(cell).chain(beside).collect()
                };
                (0..rows.len().max(words.len())).map(row).collect()
            }
            Paragraph::Row(line) => vec![line.clone()],
            Paragraph::Verbatim(text) if text.starts_with("error") => wrapped(text, width, theme.warning()),
            Paragraph::Verbatim(text) if text.trim_start().starts_with('=') => wrapped(text, width, theme.accent()),
            Paragraph::Text(text) | Paragraph::Verbatim(text) => wrapped(text, width, Style::new()),
        }
    }
}

/// Scrollable text, in tabs that the Tab key cycles through.
pub(crate) struct Page {
    pub(crate) tabs: Vec<(String, Vec<Paragraph>)>,
    tab: usize,
    scroll: usize,
    pub(crate) subject: PageKind,
    /// Extra keys, each with its label and its command.
    pub(crate) shortcuts: Vec<(char, &'static str, Command)>,
}

/// Identifies the pages that must be refreshed when their subject changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PageKind {
    Other,
    Mistakes,
    Progress,
    Balancing,
}

impl Page {
    pub(crate) fn new(title: impl ToString, paragraphs: Vec<Paragraph>) -> Page {
        let tabs = vec![(title.to_string(), paragraphs)];
        Page { tabs, tab: 0, scroll: 0, subject: PageKind::Other, shortcuts: Vec::new() }
    }

    pub(crate) fn text_width(area: Rect) -> u16 {
        Frame::new(area, WIDEST, 1).inner.width
    }

    pub(super) fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let (frame, lines) = self.arrange(area, &Theme::new(&Settings::default(), Capabilities::with(Palette::None)));
        let room = frame.inner.height as isize;
        let rows = match event {
            Event::Scroll(rows) => 3 * rows,
            Event::Click(_) => return Some(Command::Close),
            Event::Key(key) => match key.code {
                KeyCode::Char(c) if let Some(shortcut) = self.shortcuts.iter().find(|shortcut| shortcut.0 == c) => {
                    return Some(shortcut.2.clone());
                }
                KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?') => return Some(Command::Close),
                KeyCode::Tab | KeyCode::Right | KeyCode::Char('l') => return self.turn(1),
                KeyCode::BackTab | KeyCode::Left | KeyCode::Char('h') => return self.turn(self.tabs.len() - 1),
                KeyCode::Down | KeyCode::Char('j') => 1,
                KeyCode::Up | KeyCode::Char('k') => -1,
                KeyCode::PageDown | KeyCode::Char(' ') => room,
                KeyCode::PageUp => -room,
                _ => 0,
            },
            _ => 0,
        };
        self.scroll =
            self.scroll.saturating_add_signed(rows).min(lines.len().saturating_sub(frame.inner.height.into()));
        None
    }

    fn turn(&mut self, tabs: usize) -> Option<Command> {
        (self.tab, self.scroll) = ((self.tab + tabs) % self.tabs.len(), 0);
        None
    }

    fn arrange(&self, area: Rect, theme: &Theme) -> (Frame, Vec<Line<'static>>) {
        let (width, paragraphs) = (Page::text_width(area), &self.tabs[self.tab].1);
        let term_width = paragraphs.iter().map(Paragraph::term_width).max().unwrap_or(0).min(WIDEST_TERM);
        let mut lines = Vec::new();
        for paragraph in paragraphs {
            if matches!(paragraph, Paragraph::Heading(_) | Paragraph::Text(_)) && !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.extend(paragraph.lines(width, term_width, theme));
        }
        (Frame::new(area, WIDEST, lines.len()), lines)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (frame, lines) = self.arrange(canvas.area(), &canvas.theme);
        let hidden = lines.len().saturating_sub(frame.inner.height.into());
        let next = self.tabs[(self.tab + 1) % self.tabs.len()].0.to_lowercase();
        let more =
            (hidden > 0).then_some(if self.scroll < hidden { (KeyCode::Down, "more") } else { (KeyCode::Up, "back") });
        let usual = [(self.tabs.len() > 1).then_some((KeyCode::Tab, &*next)), more, Some((KeyCode::Esc, "close"))];
        let shortcuts = self.shortcuts.iter().map(|shortcut| (KeyCode::Char(shortcut.0), shortcut.1));

        frame.draw(canvas, &self.tabs[self.tab].0, shortcuts.chain(usual.into_iter().flatten()));
        canvas.lines(frame.inner, lines.into_iter().skip(self.scroll.min(hidden)));
    }
}

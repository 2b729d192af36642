//! The main menu: groups of commands side by side, and a search of all commands.

use std::cmp::Reverse;

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::prelude::{Line, Rect, Span, Style};
use unicode_width::UnicodeWidthStr;

use super::text_input::TextInput;
use super::{Frame, Item, navigate};
use crate::tui::command::Command;
use crate::tui::lines::{at_most, window_start, wrapped};
use crate::tui::{Canvas, Event, KeyMap, Theme, key_label};

const MOST_COLUMNS: usize = 3;
const NARROWEST_COLUMN: usize = 18;
const NARROWEST_BOX: u16 = 72;
/// During a search, each item is described from this column on.
const DETAIL_COLUMN: usize = 28;
const LONGEST_SEARCH: usize = 40;
/// The search line and the gap below it, and then a gap and two rows about the chosen item.
const ROWS_ABOVE: u16 = 2;
const ROWS_BELOW: u16 = 3;

/// Items under one heading. Those of a group with no heading are found only by searching.
pub(crate) struct Group(pub(crate) &'static str, pub(crate) Vec<Item>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Blank,
    Heading(&'static str),
    Item(usize),
}

pub(crate) struct MainMenu {
    /// Every item, after the heading of its group.
    items: Vec<(&'static str, Item)>,
    /// The keys of the screen behind the menu, which it shows beside the items that have one.
    keys: KeyMap,
    search: TextInput,
    /// The items on show, in order.
    found: Vec<usize>,
    chosen: usize,
    pub(crate) note: String,
}

/// How well an item with this key fits a search in lower case, or `None` if it does not. A lower rank is better.
fn rank(item: &Item, key: &str, search: &str) -> Option<usize> {
    let (label, detail) = (item.label.to_lowercase(), item.detail.to_lowercase());
    let starts_a_word = |text: &str, start: &str| text.split([' ', '(']).any(|word| word.starts_with(start));
    let words = || search.split_whitespace();
    let fits = [
        label == search || key.trim() == search,
        label.starts_with(search),
        words().all(|word| starts_a_word(&label, word)),
        label.contains(search),
        words().all(|word| starts_a_word(&label, word) || starts_a_word(&detail, word)),
    ];
    fits.into_iter().position(|fits| fits)
}

impl MainMenu {
    pub(crate) fn new(groups: Vec<Group>, keys: KeyMap) -> MainMenu {
        let items = groups.into_iter().flat_map(|Group(name, items)| items.into_iter().map(move |item| (name, item)));
        let (items, search) = (items.collect(), TextInput::new("", LONGEST_SEARCH));
        let mut menu = MainMenu { items, keys, search, found: Vec::new(), chosen: 0, note: String::new() };
        menu.narrow();
        menu
    }

    fn is_searching(&self) -> bool {
        !self.search.text().trim().is_empty()
    }

    fn listed(&self) -> impl Iterator<Item = usize> {
        self.items.iter().positions(|item| !item.0.is_empty())
    }

    fn narrow(&mut self) {
        let search = self.search.text().trim().to_lowercase();
        let ranked = self
            .items
            .iter()
            .enumerate()
            .filter_map(|(index, item)| Some((rank(&item.1, &self.key_of(&item.1), &search)?, index)));
        let found = if search.is_empty() { self.listed().collect() } else { ranked.sorted().map(|it| it.1).collect() };
        (self.found, self.chosen) = (found, 0);
    }

    /// The groups in order, in `count` columns that are as short as they can be.
    fn columns(&self, count: usize) -> Vec<Vec<Cell>> {
        let groups = self.listed().chunk_by(|&index| self.items[index].0);
        let cells = |(name, items)| [Cell::Heading(name)].into_iter().chain(Iterator::map(items, Cell::Item)).collect();
        let groups: Vec<Vec<Cell>> = groups.into_iter().map(cells).collect();
        let within = |height: usize| {
            let mut columns: Vec<Vec<Cell>> = Vec::new();
            for group in &groups {
                match columns.last_mut().filter(|column| column.len() + group.len() < height) {
                    Some(column) => column.extend([Cell::Blank].iter().chain(group)),
                    None => columns.push(group.clone()),
                }
            }
            columns
        };
        (1..).map(within).find(|columns| columns.len() <= count).unwrap_or_default()
    }

    fn key_of(&self, item: &Item) -> String {
        let key = if let Command::Act(action) = item.command { self.keys.key_of(action) } else { None };
        key.map_or(String::new(), |key| format!(" {}", key_label(key)))
    }

    fn width_of(&self, column: &[Cell]) -> u16 {
        let width = |cell: &Cell| match *cell {
            Cell::Item(index) => self.items[index].1.label.width() + self.key_of(&self.items[index].1).width() + 4,
            Cell::Blank | Cell::Heading(_) => 0,
        };
        column.iter().map(width).fold(NARROWEST_COLUMN, usize::max) as u16
    }

    /// The box, and each cell in it. The box keeps its size during a search.
    fn arrange(&self, area: Rect) -> (Frame, Vec<(Rect, Cell)>) {
        let total = |columns: &[Vec<Cell>]| columns.iter().map(|column| self.width_of(column)).sum::<u16>();
        let mut choices = (2..=MOST_COLUMNS).rev().map(|count| self.columns(count));
        let mut columns = choices.find(|columns| total(columns) + 4 <= area.width).unwrap_or_else(|| self.columns(1));
        let longest = |columns: &[Vec<Cell>]| columns.iter().map(Vec::len).max().unwrap_or(0);
        let rows = longest(&columns) + usize::from(ROWS_ABOVE + ROWS_BELOW);
        let frame = Frame::new(area, total(&columns).max(NARROWEST_BOX), rows);
        let inner = frame.inner;
        if self.is_searching() {
            columns = vec![self.found.iter().copied().map(Cell::Item).collect()];
        }
        let spare = inner.width.saturating_sub(total(&columns)) / columns.len().max(1) as u16;
        let height = usize::from(inner.height.saturating_sub(ROWS_ABOVE + ROWS_BELOW));
        let chosen = self.found.get(self.chosen).copied().map(Cell::Item);
        let row = columns.iter().find_map(|column| column.iter().position(|&cell| Some(cell) == chosen));
        let first = window_start(row.unwrap_or(0), longest(&columns), height);
        let (mut cells, mut x) = (Vec::new(), inner.x);
        for column in columns {
            let width = (self.width_of(&column) + spare).min(inner.width);
            let rows = column.into_iter().skip(first).take(height).zip(inner.y + ROWS_ABOVE..);
            cells.extend(rows.map(|(cell, y)| (Rect::new(x, y, width, 1), cell)));
            x += width;
        }
        (frame, cells)
    }

    /// The item in the next column to the right or the left that is nearest to the chosen one.
    fn beside(&self, step: i32, area: Rect) -> Option<usize> {
        let cells = self.arrange(area).1.into_iter();
        let places =
            cells.filter_map(|(at, cell)| Some((at, self.found.iter().position(|&it| Cell::Item(it) == cell)?)));
        let places = places.collect_vec();
        let from = places.iter().find(|place| place.1 == self.chosen)?.0;
        let onward = places.iter().filter(|(at, _)| (i32::from(at.x) - i32::from(from.x)).signum() == step);
        onward.min_by_key(|(at, _)| (at.x.abs_diff(from.x), at.y.abs_diff(from.y), Reverse(at.y))).map(|place| place.1)
    }

    pub(super) fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let (last, is_searching) = (self.found.len().saturating_sub(1), self.is_searching());
        let code = if let Event::Key(key) = event { Some(key.code) } else { None };
        self.note.retain(|_| code.is_none());
        match (event, code) {
            (&Event::Click(at), _) => {
                let (frame, cells) = self.arrange(area);
                return match cells.into_iter().find(|cell| cell.0.contains(at)) {
                    Some((_, Cell::Item(index))) => Some(self.items[index].1.command.clone()),
                    _ => (!frame.outer.contains(at)).then_some(Command::Close),
                };
            }
            (_, Some(KeyCode::Enter)) => return Some(self.items[*self.found.get(self.chosen)?].1.command.clone()),
            (_, Some(KeyCode::Esc)) => return Some(Command::Close),
            (_, Some(KeyCode::Right | KeyCode::Tab)) if !is_searching => self.chosen = self.beside(1, area)?,
            (_, Some(KeyCode::Left | KeyCode::BackTab)) if !is_searching => self.chosen = self.beside(-1, area)?,
            (_, Some(KeyCode::Home | KeyCode::End)) if is_searching => _ = self.search.handle(event),
            // The search line starts with this sign, which people take for its key.
            (_, Some(KeyCode::Char('/'))) if !is_searching => {}
            _ if let Some(moved) = navigate(event, self.chosen, last, 10) => self.chosen = moved,
            _ if self.search.handle(event) => self.narrow(),
            _ => {}
        }
        None
    }

    fn row(&self, index: usize, theme: &Theme) -> Line<'static> {
        let (item, is_chosen) = (&self.items[index].1, self.found.get(self.chosen) == Some(&index));
        let mut line = Line::from(vec![
            Span::styled(if is_chosen { "▸ " } else { "  " }, theme.accent()),
            Span::styled(item.label.clone(), if is_chosen { theme.chosen() } else { Style::new() }),
            Span::styled(self.key_of(item), theme.faint()),
        ]);
        if self.is_searching() {
            let gap = " ".repeat(DETAIL_COLUMN.saturating_sub(line.width()));
            line.push_span(Span::styled(format!("{gap}  {}", item.detail), theme.faint()));
        }
        line
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (theme, (frame, cells)) = (canvas.theme, self.arrange(canvas.area()));
        let inner = frame.inner;
        frame.draw(canvas, "Menu", [(KeyCode::Enter, "choose"), (KeyCode::Esc, "close")]);
        let mut search = match self.search.text() {
            "" => Line::from(Span::styled("type to search every command", theme.faint())),
            _ => self.search.line(usize::from(inner.width).saturating_sub(2), theme.strong(), &theme),
        };
        search.spans.insert(0, Span::styled("/ ", theme.accent()));
        let nothing = self.found.is_empty().then(|| Line::raw("  No command fits that here."));
        canvas.lines(inner, [search, Line::default()].into_iter().chain(nothing));
        for (area, cell) in cells {
            match cell {
                Cell::Blank => {}
                Cell::Heading(name) => canvas.line(area, Line::styled(name, theme.accent())),
                Cell::Item(index) => canvas.line(area, self.row(index, &theme)),
            }
        }
        let chosen = self.found.get(self.chosen).filter(|_| !self.is_searching()).map(|&index| &self.items[index].1);
        let (text, style) = match chosen {
            Some(item) if self.note.is_empty() => (&item.detail, theme.faint()),
            _ => (&self.note, theme.warning()),
        };
        let height = (ROWS_BELOW - 1).min(inner.height.saturating_sub(ROWS_ABOVE));
        let lines = at_most(wrapped(text, inner.width, style), height.into());
        let height = lines.len() as u16;
        canvas.lines(Rect { y: inner.bottom() - height, height, ..inner }, lines);
    }
}

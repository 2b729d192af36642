//! A list in groups, which typing narrows.

use crossterm::event::KeyCode;
use ratatui::prelude::{Line, Position, Rect, Span, Style};

use super::navigate;
use super::text_input::TextInput;
use crate::catalog::squeezed;
use crate::text::fitted;
use crate::tui::command::Command;
use crate::tui::lines::window_start;
use crate::tui::{Canvas, Event};

const LONGEST_SEARCH: usize = 60;

pub(crate) struct Entry {
    /// Neighbours with the same group stand under one heading.
    pub(crate) group: String,
    pub(crate) label: String,
    /// The detail is searched too, and is shown on a second row if the list `shows_details`.
    pub(crate) detail: String,
    pub(crate) command: Command,
    /// Other names that the search finds it by, squeezed.
    pub(crate) aliases: Vec<String>,
}

impl Entry {
    pub(crate) fn new(group: &str, label: impl Into<String>, detail: impl Into<String>, command: Command) -> Entry {
        Entry { group: group.to_owned(), label: label.into(), detail: detail.into(), command, aliases: Vec::new() }
    }
}

pub(super) struct List {
    entries: Vec<Entry>,
    search: TextInput,
    /// The entries that fit the search.
    found: Vec<usize>,
    chosen: usize,
    shows_details: bool,
}

enum Row {
    Heading(usize),
    /// An index into `found`.
    Label(usize),
    Detail(usize),
}

impl List {
    pub(super) fn new(entries: Vec<Entry>, shows_details: bool) -> List {
        let search = TextInput::new("", LONGEST_SEARCH);
        List { found: (0..entries.len()).collect(), entries, search, chosen: 0, shows_details }
    }

    pub(super) fn chosen(&self) -> Option<&Entry> {
        self.found.get(self.chosen).map(|&index| &self.entries[index])
    }

    pub(super) fn choose(&mut self, command: &Command) {
        self.chosen = self.found.iter().position(|&index| self.entries[index].command == *command).unwrap_or(0);
    }

    /// Keeps the entries that contain every search word or have an alias that starts with the search.
    /// It chooses the first whose label starts with the search, or else whose alias does.
    fn narrow(&mut self) {
        let (search, name) = (self.search.text().to_lowercase(), squeezed(self.search.text()));
        let is_called = |entry: &Entry| !name.is_empty() && entry.aliases.iter().any(|alias| alias.starts_with(&name));
        let fits = |entry: &Entry| {
            let text = format!("{} {}", entry.label, entry.detail).to_lowercase();
            // People type `muller` for `Müller`.
            let plain = deunicode::deunicode(&text);
            is_called(entry) || search.split_whitespace().all(|word| text.contains(word) || plain.contains(word))
        };
        self.found = (0..self.entries.len()).filter(|&index| fits(&self.entries[index])).collect();
        let starts_so = |&index: &usize| self.entries[index].label.to_lowercase().starts_with(search.trim());
        let by_alias = || self.found.iter().position(|&index| is_called(&self.entries[index]));
        self.chosen = self.found.iter().position(starts_so).or_else(by_alias).unwrap_or(0);
    }

    /// Returns whether the already chosen entry was clicked, which accepts it.
    pub(super) fn handle(&mut self, event: &Event, area: Rect) -> bool {
        let (before, last) = (self.chosen, self.found.len().saturating_sub(1));
        match *event {
            Event::Click(at) => {
                let Some(place) = self.place_at(at, area) else { return false };
                self.chosen = place;
                return place == before;
            }
            _ if let Some(moved) = navigate(event, before, last, 8) => self.chosen = moved,
            // The search line starts with this sign, which people take for its key.
            Event::Key(key) if key.code == KeyCode::Char('/') && self.search.text().is_empty() => {}
            _ if self.search.handle(event) => self.narrow(),
            _ => {}
        }
        false
    }

    /// The visible rows below the search line.
    fn rows(&self, area: Rect) -> impl Iterator<Item = Row> {
        let (mut rows, mut group, mut chosen_row) = (Vec::new(), "", 0);
        for (place, &index) in self.found.iter().enumerate() {
            let entry = &self.entries[index];
            rows.extend((std::mem::replace(&mut group, &entry.group) != entry.group).then_some(Row::Heading(index)));
            chosen_row = if place == self.chosen { rows.len() } else { chosen_row };
            rows.push(Row::Label(place));
            rows.extend(self.shows_details.then_some(Row::Detail(place)));
        }
        let room = usize::from(area.height.saturating_sub(1));
        let first = window_start(chosen_row, rows.len(), room);
        rows.into_iter().skip(first).take(room)
    }

    fn place_at(&self, at: Position, area: Rect) -> Option<usize> {
        let row = area.contains(at).then(|| at.y.checked_sub(area.y + 1)).flatten()?;
        match self.rows(area).nth(row.into())? {
            Row::Label(place) | Row::Detail(place) => Some(place),
            Row::Heading(_) => None,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, has_keys: bool) {
        let (theme, width) = (canvas.theme, usize::from(area.width).saturating_sub(2));
        let count = format!("{} of {}", (self.chosen + 1).min(self.found.len()), self.found.len());
        let room = width.saturating_sub(count.len());
        let mut search = match self.search.text() {
            "" => Span::styled(fitted("type to search", room), theme.faint()).into(),
            _ => self.search.line(room, theme.strong(), &theme),
        };
        search.push_span(Span::styled(" ".repeat(room.saturating_sub(search.width())) + &count, theme.faint()));
        search.spans.insert(0, Span::styled("/ ", theme.accent()));
        let line = |row: Row| match row {
            Row::Heading(index) => Line::styled(self.entries[index].group.clone(), theme.accent()),
            Row::Detail(place) => Line::styled(format!("  {}", self.entries[self.found[place]].detail), theme.faint()),
            Row::Label(place) => {
                let style = match (place == self.chosen, has_keys) {
                    (true, true) => theme.chosen(),
                    (true, false) => theme.strong(),
                    _ => Style::new(),
                };
                let pointer = Span::styled(if place == self.chosen { "▸ " } else { "  " }, theme.accent());
                Line::from(vec![pointer, Span::styled(fitted(&self.entries[self.found[place]].label, width), style)])
            }
        };
        let why_empty = if self.entries.is_empty() { "  None yet." } else { "  Nothing fits." };
        let nothing = self.found.is_empty().then(|| Line::raw(why_empty));
        canvas.lines(area, [search].into_iter().chain(self.rows(area).map(line)).chain(nothing));
    }
}

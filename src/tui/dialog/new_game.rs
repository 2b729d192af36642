//! The form for a new game: which one, who plays it, how well, with how much time, and with what piece swapped.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Frame;
use super::list::{Entry, List};
use crate::catalog::{Catalog, GameChoice, Swap};
use crate::computer::Level;
use crate::game::Game;
use crate::session::{Player, Seating, TimeControl};
use crate::text::fitted;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Command, Topic};
use crate::tui::events::Event;
use crate::tui::lines::{at_most, wrapped};
use crate::tui::preview::Preview;
use crate::tui::theme::Theme;

const SEATS: [([Player; 2], &str); 4] = [
    ([Player::Human, Player::Human], "two people"),
    ([Player::Human, Player::Computer], "you as White, against the computer"),
    ([Player::Computer, Player::Human], "you as Black, against the computer"),
    ([Player::Computer, Player::Computer], "the computer against itself"),
];
const LABELS: [&str; 5] = ["Sides", "Level", "Clock", "Swap", "for"];
const CLOCK: usize = 2;
const NONE: &str = "none";

/// One of a row of values. Typing finds one, or for the clock makes one.
#[derive(Default)]
struct Field {
    values: Vec<String>,
    chosen: usize,
    typed: String,
}

impl Field {
    fn new(values: impl IntoIterator<Item = impl ToString>, chosen: usize) -> Field {
        Field { values: values.into_iter().map(|value| value.to_string()).collect(), chosen, typed: String::new() }
    }

    fn step(&mut self, step: isize) {
        self.chosen = (self.chosen + self.values.len()).wrapping_add_signed(step) % self.values.len().max(1);
        self.typed.clear();
    }

    fn find(&mut self, c: char) {
        let place =
            |start: &str| self.values.iter().position(|value| value.to_lowercase().starts_with(&start.to_lowercase()));
        // A letter that fits nothing begins a new search.
        let found =
            [format!("{}{c}", self.typed), c.to_string()].into_iter().find_map(|start| Some((place(&start)?, start)));
        (self.chosen, self.typed) = found.unwrap_or((self.chosen, String::new()));
    }

    fn value(&self) -> &str {
        self.values.get(self.chosen).map_or("", String::as_str)
    }
}

pub(crate) struct NewGame {
    games: List,
    /// In the order of [`LABELS`].
    fields: [Field; 5],
    /// The field that has the keys, or else the list.
    focus: Option<usize>,
    preview: Preview,
    pub(crate) note: String,
    catalog: Catalog,
    theme: Theme,
}

impl NewGame {
    /// It opens on the game, players and clock of the game in hand.
    pub(crate) fn new(
        games: Vec<Entry>,
        (game, seating, control): (&str, Seating, Option<TimeControl>),
        catalog: &Catalog,
        theme: Theme,
    ) -> NewGame {
        let mut clocks = [NONE, "1+0", "3+2", "5+3", "10+5", "15+10", "30+20"].map(str::to_owned).to_vec();
        let clock = control.map_or(NONE.to_owned(), |control| control.to_string());
        clocks.extend((!clocks.contains(&clock)).then(|| clock.clone()));
        let fields = [
            Field::new(SEATS.map(|seat| seat.1), SEATS.iter().position(|seat| seat.0 == seating.players).unwrap_or(0)),
            Field::new(
                Level::all().map(|level| format!("{}, {}", level.number(), level.in_words())),
                usize::from(seating.level.number() - 1),
            ),
            Field::new(&clocks, clocks.iter().position(|other| *other == clock).unwrap_or(0)),
            Field::default(),
            Field::new(catalog.kind_names(), 0),
        ];
        let mut games = List::new(games, false);
        games.choose(&Command::Start(game.to_owned()));
        let mut form = NewGame {
            games,
            fields,
            focus: None,
            preview: Preview::default(),
            note: String::new(),
            catalog: catalog.clone(),
            theme,
        };
        form.game_changed();
        form
    }

    fn choice(&self) -> Option<GameChoice> {
        let [.., old, new] = &self.fields;
        let swap =
            (old.chosen > 0).then(|| Swap { side: None, old: old.value().to_owned(), new: new.value().to_owned() });
        Some(GameChoice { game: self.games.chosen()?.label.clone(), swaps: swap.into_iter().collect() })
    }

    fn game_changed(&mut self) {
        let rules = self.games.chosen().and_then(|entry| self.catalog.rules(&entry.label).ok());
        let kinds = rules.iter().flat_map(|rules| rules.slots().map(|slot| rules.kind(slot).name()));
        self.fields[3] = Field::new([NONE].into_iter().chain(kinds), 0);
        self.look();
    }

    fn look(&mut self) {
        self.preview = match self.choice().map(|choice| self.catalog.follow(&choice)) {
            Some(Ok(rules)) => Preview::of_game(&Game::new(&rules), &self.catalog, &self.theme, rules.about()),
            Some(Err(error)) => Preview::of_text(error.0.summary()),
            None => Preview::default(),
        };
    }

    fn clock(&self) -> &str {
        let field = &self.fields[CLOCK];
        if field.typed.is_empty() { field.value() } else { &field.typed }
    }

    fn submit(&mut self) -> Option<Command> {
        let control = (self.clock() != NONE).then(|| self.clock().parse()).transpose();
        let control = control
            .inspect_err(|_| self.note = "That is no clock; write minutes+seconds, such as 7+2.".to_owned())
            .ok()?;
        let (players, level) = (SEATS[self.fields[0].chosen].0, Level::all().nth(self.fields[1].chosen)?);
        Some(Command::Begin { choice: self.choice()?, players, level, control })
    }

    /// Whether a field bears on the game, as the others stand.
    fn applies(&self, field: usize) -> bool {
        !matches!((field, self.fields[0].chosen, self.fields[3].chosen), (1, 0, _) | (4, _, 0))
    }

    fn move_focus(&mut self, step: isize) {
        let stops: Vec<Option<usize>> =
            [None].into_iter().chain((0..LABELS.len()).filter(|&field| self.applies(field)).map(Some)).collect();
        let place = stops.iter().position(|&stop| stop == self.focus).unwrap_or(0);
        self.focus = stops[(place + stops.len()).wrapping_add_signed(step) % stops.len()];
    }

    pub(super) fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let ((frame, list, rows), before) = (arrange(area), self.choice());
        self.note.retain(|_| !matches!(event, Event::Key(_) | Event::Click(_)));
        match (event, self.focus) {
            (Event::Key(key), _) if key.code == KeyCode::Enter => return self.submit(),
            (Event::Key(key), _) if key.code == KeyCode::Esc => return Some(Command::Open(Topic::Main)),
            (Event::Key(key), _) if key.code == KeyCode::Tab => self.move_focus(1),
            (Event::Key(key), _) if key.code == KeyCode::BackTab => self.move_focus(-1),
            (Event::Key(key), Some(field)) => self.edit(field, key.code),
            (Event::Click(at), _) if !frame.outer.contains(*at) => return Some(Command::Close),
            (Event::Click(at), _) if rows.contains(*at) => {
                let field = usize::from(at.y - rows.y);
                if self.applies(field) {
                    self.focus = Some(field);
                    self.fields[field].step(if at.x < rows.x + 10 { -1 } else { 1 });
                }
            }
            (Event::Drag { .. }, _) => {}
            _ => {
                self.focus = None;
                if self.games.handle(event, list) {
                    return self.submit();
                }
            }
        }
        match (before, self.choice()) {
            (before, now) if before.as_ref().map(|choice| &choice.game) != now.as_ref().map(|choice| &choice.game) => {
                self.game_changed()
            }
            (before, now) if before != now => self.look(),
            _ => {}
        }
        None
    }

    fn edit(&mut self, index: usize, key: KeyCode) {
        let field = &mut self.fields[index];
        match key {
            KeyCode::Down => self.move_focus(1),
            KeyCode::Up => self.move_focus(-1),
            KeyCode::Right | KeyCode::Char(' ') => field.step(1),
            KeyCode::Left => field.step(-1),
            KeyCode::Backspace => drop(field.typed.pop()),
            KeyCode::Char(c @ ('0'..='9' | '+' | '.')) if index == CLOCK && field.typed.len() < 12 => {
                field.typed.push(c)
            }
            KeyCode::Char(c) if index != CLOCK => field.find(c),
            _ => {}
        }
    }

    fn row(&self, index: usize, theme: &Theme) -> Line<'static> {
        let label = Span::styled(
            format!("{} {}", if self.focus == Some(index) { '▸' } else { ' ' }, fitted(LABELS[index], 6)),
            theme.accent(),
        );
        if !self.applies(index) {
            return Line::from(vec![label.style(theme.faint()), Span::styled("  -", theme.faint())]);
        }
        let value = if index == CLOCK { self.clock() } else { self.fields[index].value() };
        let advice = [
            "",
            "",
            "minutes+seconds a move; or type your own",
            "a piece of this game, to play with another",
            "type to find a kind",
        ][index];
        Line::from(vec![
            label,
            Span::styled("‹", theme.faint()),
            Span::styled(format!(" {value} "), if self.focus == Some(index) { theme.chosen() } else { Style::new() }),
            Span::styled(format!("›  {}", if self.focus == Some(index) { advice } else { "" }), theme.faint()),
        ])
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (theme, (frame, list, rows)) = (canvas.theme, arrange(canvas.area()));
        let change = self.focus.map(|_| (KeyCode::Right, "change"));
        let keys =
            [Some((KeyCode::Enter, "start")), Some((KeyCode::Tab, "next field")), change, Some((KeyCode::Esc, "back"))];
        frame.draw(canvas, "New game", &keys.into_iter().flatten().collect::<Vec<_>>());
        self.games.draw(canvas, list, self.focus.is_none());
        self.preview.draw(
            canvas,
            Rect { x: list.right() + 3, width: (frame.inner.width - list.width).saturating_sub(3), ..list },
        );
        let gap = Rect { y: list.bottom(), height: rows.y - list.bottom(), ..frame.inner };
        canvas.lines(gap, at_most(wrapped(&self.note, gap.width, theme.warning()), 1));
        canvas.lines(rows, (0..LABELS.len()).map(|index| self.row(index, &theme)));
    }
}

/// The box, the list, and the rows of the fields.
fn arrange(area: Rect) -> (Frame, Rect, Rect) {
    let frame = Frame::new(area, 72, 26);
    let height = (LABELS.len() as u16).min(frame.inner.height);
    let rows = Rect { y: frame.inner.bottom() - height, height, ..frame.inner };
    let list = Rect {
        width: frame.inner.width.min(32),
        height: (frame.inner.height - height).saturating_sub(1),
        ..frame.inner
    };
    (frame, list, rows)
}

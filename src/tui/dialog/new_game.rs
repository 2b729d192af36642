//! The form for a new game or a playtest: which game, who plays it, how well and how long, and with what piece swapped.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::prelude::{Line, Rect, Span, Style};

use super::Frame;
use super::field::Field;
use super::list::{Entry, List};
use crate::catalog::{Catalog, GameChoice, Swap};
use crate::computer::{Level, Rating, value_alone};
use crate::game::{Game, Rules};
use crate::grid::Side;
use crate::session::{Difficulty, Player, Seating, TimeControl};
use crate::text::fitted;
use crate::tui::command::{Command, Hosted, PlaytestStep, Topic};
use crate::tui::{Canvas, Event, Preview, Theme};

const SEATS: [[Player; 2]; 4] = [
    [Player::Human, Player::Human],
    [Player::Human, Player::Computer],
    [Player::Computer, Player::Human],
    [Player::Computer, Player::Computer],
];
/// Each field's label, and the advice that shows while it has the focus.
const LABELS: [(&str, &str); 7] = [
    ("Sides", ""),
    ("Level", "or a rating; type to find one"),
    ("Clock", "minutes+seconds a move; or type your own"),
    ("Games", "more tell more, and take longer"),
    ("Swap", "a piece of this game, to play with another"),
    ("for", "type to find a kind"),
    ("as", "who gets it"),
];
const SIDES: usize = 0;
const LEVEL: usize = 1;
const CLOCK: usize = 2;
const GAMES: usize = 3;
const OLD: usize = 4;
const NEW: usize = 5;
const OWNER: usize = 6;
const GAME_COUNTS: [u64; 4] = [200, 1000, 20, 60];
const OWNERS: [Option<Side>; 3] = [None, Some(Side::White), Some(Side::Black)];
const HOST_SIDES: [Option<Side>; 3] = [Some(Side::White), Some(Side::Black), None];
const TYPED_WIDTH: usize = 20;
const NONE: &str = "none";
const USUAL_THINKING: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    Host,
    Playtest,
}

pub(crate) struct NewGame {
    games: List,
    /// The fields, in the order of [`LABELS`].
    fields: [Field; 7],
    /// The real names of the game's kinds, which the field `Swap` shows as the game calls them.
    kinds: Vec<String>,
    purpose: Purpose,
    /// The choices of the field `Level`.
    difficulties: Vec<Difficulty>,
    /// Whether the form is for trying the kind in the field `for`, so that every game starts with a swap.
    is_trying_a_kind: bool,
    /// The field that has the keyboard focus, or `None` for the list.
    focus: Option<usize>,
    preview: Preview,
    pub(crate) note: String,
    /// The last notice, which the form would otherwise hide.
    pub(crate) news: String,
    catalog: Catalog,
    theme: Theme,
}

fn side_names(rules: Option<&Rules>) -> [&str; 2] {
    Side::BOTH.map(|side| rules.map_or(side.into(), |rules| rules.side_name(side)))
}

/// The choices are in the order of [`SEATS`], or for a host of [`HOST_SIDES`].
fn seats_field(purpose: Purpose, rules: Option<&Rules>, chosen: usize) -> Field {
    if purpose == Purpose::Host {
        let [white, black] = side_names(rules).map(|side| format!("you as {side}"));
        return Field::new([&white, &black, "at random"], chosen);
    }
    let [white, black] = side_names(rules).map(|side| format!("you as {side}, against the computer"));
    Field::new(["two people", &white, &black, "the computer against itself"], chosen)
}

/// The choices are in the order of [`OWNERS`].
fn owners_field(rules: Option<&Rules>, chosen: usize) -> Field {
    let [white, black] = side_names(rules).map(|side| format!("{side} alone"));
    Field::new(["both sides", &white, &black], chosen)
}

/// Every difficulty on offer, with the `present` one among them.
fn difficulties(present: Difficulty) -> Vec<Difficulty> {
    let think = if let Difficulty::Think(_) = present { present } else { Difficulty::Think(USUAL_THINKING) };
    let ratings = Rating::round_ones_and(present.rating()).map(Difficulty::Rating);
    [Difficulty::MATCH_ME]
        .into_iter()
        .chain(Level::all().map(Difficulty::Level))
        .chain(ratings)
        .chain([think])
        .collect()
}

/// A number comes first, so that typing it finds its entry.
fn in_words(difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::Matched(_) => "match me".to_owned(),
        Difficulty::Rating(rating) => format!("{rating} rating"),
        Difficulty::Level(level) => format!("{}, {}", level.number(), level.in_words()),
        Difficulty::Think(_) => format!("full strength, {difficulty}"),
    }
}

impl NewGame {
    /// The form opens on the given game, players and clock.
    pub(crate) fn new(
        purpose: Purpose,
        games: Vec<Entry>,
        (game, seating, control): (&str, Seating, Option<TimeControl>),
        catalog: &Catalog,
        theme: Theme,
    ) -> NewGame {
        let mut clocks = [NONE, "1+0", "3+2", "5+3", "10+5", "15+10", "30+20"].map(str::to_owned).to_vec();
        let clock = control.map_or(NONE.to_owned(), |control| control.to_string());
        clocks.extend((!clocks.contains(&clock)).then(|| clock.clone()));
        let difficulties = difficulties(seating.difficulty);
        let fields = [
            seats_field(
                purpose,
                None,
                SEATS.iter().position(|&seats| seats == seating.players && purpose != Purpose::Host).unwrap_or(0),
            ),
            Field::new(
                difficulties.iter().copied().map(in_words),
                difficulties.iter().position(|&other| other == seating.difficulty).unwrap_or(0),
            ),
            Field::new(&clocks, clocks.iter().position(|other| *other == clock).unwrap_or(0)),
            Field::new(GAME_COUNTS, 0),
            Field::new([NONE], 0),
            Field::new(catalog.kind_names(), 0),
            owners_field(None, 0),
        ];
        let mut games = List::new(games, false);
        games.choose(&Command::Start(game.to_owned()));
        let mut form = NewGame {
            games,
            fields,
            kinds: Vec::new(),
            purpose,
            difficulties,
            is_trying_a_kind: false,
            focus: None,
            preview: Preview::default(),
            note: String::new(),
            news: String::new(),
            catalog: catalog.clone(),
            theme,
        };
        form.game_changed();
        form
    }

    /// Makes the form swap `kind` in for a piece of whichever game is chosen.
    pub(crate) fn trying(mut self, kind: &str) -> NewGame {
        self.fields[NEW].choose(kind);
        self.is_trying_a_kind = true;
        self.game_changed();
        self
    }

    fn choice(&self) -> Option<GameChoice> {
        let [.., old, new, owner] = &self.fields;
        let side = OWNERS[owner.chosen];
        let swap = old.chosen.checked_sub(1).map(|slot| Swap {
            side,
            old: self.kinds[slot].clone(),
            new: new.value().to_owned(),
        });
        Some(GameChoice { game: self.games.chosen()?.label.clone(), swaps: swap.into_iter().collect() })
    }

    fn game_changed(&mut self) {
        let rules = self.games.chosen().and_then(|entry| self.catalog.rules(&entry.label).ok());
        let slots = || rules.iter().flat_map(|rules| rules.slots().map(move |slot| (rules, slot)));
        self.kinds = slots().map(|(rules, slot)| rules.kind(slot).name().to_owned()).collect();
        let kinds = slots().map(|(rules, slot)| rules.kind_name(slot));
        let replaced = rules.as_ref().filter(|_| self.is_trying_a_kind).and_then(|rules| self.likeliest_swap(rules));
        self.fields[OLD] = Field::new([NONE].into_iter().chain(kinds), replaced.map_or(0, |slot| slot + 1));
        self.fields[SIDES] = seats_field(self.purpose, rules.as_deref(), self.fields[SIDES].chosen);
        self.fields[OWNER] = owners_field(rules.as_deref(), self.fields[OWNER].chosen);
        self.update_preview();
    }

    /// The slot of the kind that is most like the new one; none if the game has that already.
    fn likeliest_swap(&self, rules: &Rules) -> Option<usize> {
        let is_absent = |new: &_| rules.slots().all(|slot| rules.kind(slot) != new);
        let new = self.catalog.kind(self.fields[NEW].value()).ok().filter(is_absent)?;
        let worth = value_alone(&new);
        rules.slots().min_by_key(|&slot| {
            let kind = rules.kind(slot);
            let is_unlike = kind.only_goes_forward() != new.only_goes_forward();
            (rules.is_royal(slot), is_unlike, (value_alone(kind) - worth).abs())
        })
    }

    /// The fields that it shows.
    fn rows(&self) -> &'static [usize] {
        match self.purpose {
            Purpose::Play => &[SIDES, LEVEL, CLOCK, OLD, NEW, OWNER],
            Purpose::Host => &[SIDES, CLOCK, OLD, NEW, OWNER],
            Purpose::Playtest => &[GAMES, OLD, NEW, OWNER],
        }
    }

    fn update_preview(&mut self) {
        self.preview = match self.choice().map(|choice| self.catalog.rules_for(&choice)) {
            Some(Ok(rules)) => Preview::of_game(&Game::new(&rules), &self.catalog, &self.theme, rules.about()),
            Some(Err(error)) => Preview::of_text(error.0.summary()),
            None => Preview::default(),
        };
    }

    fn clock(&self) -> &str {
        let field = &self.fields[CLOCK];
        if field.typed.text().is_empty() { field.value() } else { field.typed.text() }
    }

    fn submit(&mut self) -> Option<Command> {
        if self.purpose == Purpose::Playtest {
            let games = GAME_COUNTS[self.fields[GAMES].chosen];
            return Some(Command::Playtest(PlaytestStep::Begin(Some(self.choice()?), games)));
        }
        let Ok(control) = (self.clock() != NONE).then(|| self.clock().parse()).transpose() else {
            self.note = "That is no clock; write minutes+seconds, such as 7+2.".to_owned();
            return None;
        };
        if self.purpose == Purpose::Host {
            return Some(Command::Host(
                Hosted::NewGame(self.choice()?, control),
                HOST_SIDES[self.fields[SIDES].chosen],
            ));
        }
        let (players, difficulty) = (SEATS[self.fields[SIDES].chosen], self.difficulties[self.fields[LEVEL].chosen]);
        Some(Command::Begin { choice: self.choice()?, players, difficulty, control })
    }

    /// Whether a field has any effect, given the values of the others.
    fn applies(&self, field: usize) -> bool {
        !matches!((field, self.fields[SIDES].chosen, self.fields[OLD].chosen), (LEVEL, 0, _) | (NEW | OWNER, _, 0))
    }

    fn move_focus(&mut self, step: isize) {
        let fields = self.rows().iter().copied().filter(|&field| self.applies(field));
        let stops: Vec<Option<usize>> = [None].into_iter().chain(fields.map(Some)).collect();
        let place = stops.iter().position(|&stop| stop == self.focus).unwrap_or(0);
        self.focus = stops[(place + stops.len()).wrapping_add_signed(step) % stops.len()];
    }

    pub(super) fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let ((frame, list, rows), before) = (arrange(area, self.rows().len()), self.choice());
        self.note.retain(|_| !matches!(event, Event::Key(_) | Event::Click(_)));
        match (event, self.focus) {
            (Event::Key(key), _) if key.code == KeyCode::Enter => return self.submit(),
            (Event::Key(key), _) if key.code == KeyCode::Esc => {
                return Some(if self.is_trying_a_kind { Command::Close } else { Command::Open(Topic::Main) });
            }
            (Event::Key(key), _) if key.code == KeyCode::Tab => self.move_focus(1),
            (Event::Key(key), _) if key.code == KeyCode::BackTab => self.move_focus(-1),
            (Event::Key(key), Some(_)) if key.code == KeyCode::Down => self.move_focus(1),
            (Event::Key(key), Some(_)) if key.code == KeyCode::Up => self.move_focus(-1),
            (Event::Key(_) | Event::Paste(_), Some(field)) => self.fields[field].handle(event),
            (Event::Click(at), _) if !frame.outer.contains(*at) => return Some(Command::Close),
            (Event::Click(at), _) if rows.contains(*at) => {
                let field = self.rows()[usize::from(at.y - rows.y)];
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
        // A search is over once its field loses the focus, but a typed clock is that field's value.
        let others = (0..LABELS.len()).filter(|&field| field != CLOCK && Some(field) != self.focus);
        others.for_each(|field| self.fields[field].step(0));
        let now = self.choice();
        if before.as_ref().map(|choice| &choice.game) != now.as_ref().map(|choice| &choice.game) {
            self.game_changed();
        } else if before != now {
            self.update_preview();
        }
        None
    }

    fn row(&self, index: usize, theme: &Theme) -> Line<'static> {
        let ((label, advice), has_focus) = (LABELS[index], self.focus == Some(index));
        let label = Span::styled(format!("{} {}", if has_focus { '▸' } else { ' ' }, fitted(label, 6)), theme.accent());
        if !self.applies(index) {
            return Line::from(vec![label.style(theme.faint()), Span::styled("  -", theme.faint())]);
        }
        let field = &self.fields[index];
        let (value, is_typing) =
            (if index == CLOCK { self.clock() } else { field.value() }, !field.typed.text().is_empty());
        let mut spans = vec![label, Span::styled("‹", theme.faint())];
        let typed = field.typed.line(TYPED_WIDTH, theme.strong(), theme).spans;
        match (has_focus && is_typing, index) {
            (true, CLOCK) => {
                spans.extend([vec![Span::raw(" ")], typed, vec![Span::styled(" ›", theme.faint())]].concat())
            }
            (is_searching, _) => {
                spans.push(Span::styled(format!(" {value} "), if has_focus { theme.chosen() } else { Style::new() }));
                spans.push(Span::styled("›  ", theme.faint()));
                if is_searching {
                    spans.extend(typed);
                    spans.extend(field.found().is_none().then(|| Span::styled("  nothing fits", theme.warning())));
                } else if has_focus {
                    spans.push(Span::styled(advice, theme.faint()));
                }
            }
        }
        Line::from(spans)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (theme, (frame, list, rows)) = (canvas.theme, arrange(canvas.area(), self.rows().len()));
        let change = self.focus.map(|_| (KeyCode::Right, "change"));
        let keys =
            [Some((KeyCode::Enter, "start")), Some((KeyCode::Tab, "next field")), change, Some((KeyCode::Esc, "back"))];
        let title = match self.purpose {
            Purpose::Play => "New game",
            Purpose::Host => "Host a game",
            Purpose::Playtest => "Playtest",
        };
        frame.draw(canvas, title, keys.into_iter().flatten());
        self.games.draw(canvas, list, self.focus.is_none());
        self.preview.draw(canvas, frame.beside(list, 3));
        let gap = Rect { y: list.bottom(), height: rows.y - list.bottom(), ..frame.inner };
        let (text, style) =
            if self.note.is_empty() { (&self.news, theme.accent()) } else { (&self.note, theme.warning()) };
        canvas.line(gap, Line::styled(text.clone(), style));
        canvas.lines(rows, self.rows().iter().map(|&index| self.row(index, &theme)));
    }
}

/// The box, the list, and the rows of the fields.
fn arrange(area: Rect, fields: usize) -> (Frame, Rect, Rect) {
    let frame = Frame::new(area, 72, 26);
    let height = (fields as u16).min(frame.inner.height);
    let rows = Rect { y: frame.inner.bottom() - height, height, ..frame.inner };
    let above = (frame.inner.height - height).saturating_sub(1);
    let list = Rect { width: frame.inner.width.min(32), height: above, ..frame.inner };
    (frame, list, rows)
}

//! The Battleship screens. All drawing is from a [`View`], so it cannot show what the player may not know.

mod chart;
mod grid;
mod hull;
mod layout;
mod news;
mod remote;
mod view;

use std::time::{Duration, Instant};

use layout::Layout;
use ratatui::prelude::{Position, Rect};

use super::command::{Command, Question};
use super::dialog::{Menu, Paragraph};
use super::{Action, Activity, Canvas, Context, Help, KeyMap, Notice};
use crate::battleship::{Berth, Cell, Duel, Phase, View};
use crate::store::Saved;

/// Terminals do not say when a key is let go. An Enter this soon after the last is taken for a held key.
const REPEAT_GAP: Duration = Duration::from_millis(250);
/// A held key's first repeat comes late and looks like a press, so the hand-over waits to see whether a second follows.
const SECOND_REPEAT: Duration = Duration::from_millis(150);

/// The Enter that ended the hand-over may still be down, and its first repeat can come this late.
const FIRST_REPEAT: Duration = Duration::from_millis(800);

const OWN: usize = 0;
const TARGET: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Acting,
    HandOver { ends_at: Option<Instant> },
}

/// What the player at the keyboard is pointing at.
#[derive(Clone, Copy, Debug, Default)]
struct Pointer {
    /// The cursors on the player's own grid and on the target grid.
    cursors: [Cell; 2],
    /// The grid that has the keyboard focus.
    grid: usize,
    /// The ship being placed.
    in_hand: Option<usize>,
    horizontal: bool,
    /// Whether the cursor is on the button that ends the placing.
    on_ready: bool,
}

pub(crate) struct BattleshipScreen {
    pub(crate) duel: Duel,
    stage: Stage,
    viewer: usize,
    pointer: Pointer,
    last_enter: Option<Instant>,
    /// Whether the Enter that ended the hand-over may still be held down.
    may_be_held: bool,
    /// Whether a ship has been put somewhere by hand, which a random fleet would undo.
    has_placed: bool,
    /// Whether the other player is on another machine. The match is then a copy of the network game's.
    is_remote: bool,
    /// Whether a remote match is over with every answer true, so that it can be saved like any other.
    is_checked: bool,
}

impl BattleshipScreen {
    pub(crate) fn new(mut duel: Duel) -> BattleshipScreen {
        duel.let_computer_play();

        let mut screen = BattleshipScreen {
            duel,
            stage: Stage::Acting,
            viewer: 0,
            pointer: Pointer::default(),
            last_enter: None,
            may_be_held: false,
            has_placed: false,
            is_remote: false,
            is_checked: false,
        };
        screen.begin_turn();
        // Whoever resumes a match may be either player.
        if screen.has_secrets() && !screen.saved().is_some_and(|saved| saved.is_untouched()) {
            screen.stage = Stage::HandOver { ends_at: None };
        }
        screen
    }

    /// The name of the player who could resign now.
    pub(crate) fn resigner(&self) -> Option<String> {
        matches!(self.duel.phase(), Phase::Firing { .. }).then(|| format!("Player {}", self.duel.player() + 1))
    }

    fn has_secrets(&self) -> bool {
        self.duel.format().computer.is_none() && !self.is_remote && !matches!(self.duel.phase(), Phase::Won(_))
    }

    fn view(&self) -> View {
        self.duel.view(self.viewer)
    }

    fn is_placing(&self) -> bool {
        matches!(self.duel.phase(), Phase::Placing(player) if player == self.viewer || !self.is_remote)
    }

    /// Whether this player is ready, and a remote one is not.
    fn is_waiting(&self) -> bool {
        matches!(self.duel.phase(), Phase::Placing(_)) && !self.is_placing()
    }

    /// Resets the pointer from the view alone, so that it reveals nothing about the other player.
    fn begin_turn(&mut self) {
        if !self.is_remote {
            self.viewer = if self.duel.format().computer.is_some() { 0 } else { self.duel.player() };
        }
        let view = self.view();
        let cursors =
            [&view.received, &view.fired].map(|shots| shots.last().map(|report| report.cell).unwrap_or_default());
        let grid = if matches!(view.phase, Phase::Placing(_)) { OWN } else { TARGET };
        self.pointer = Pointer { cursors, grid, horizontal: true, ..Pointer::default() };
        (self.stage, self.has_placed) = (Stage::Acting, view.own.iter().any(Option::is_some));
        self.take_next_ship(0);
    }

    /// Selects the first unplaced ship from `start` on, or else points at the Ready button.
    fn take_next_ship(&mut self, start: usize) {
        let own = self.view().own;
        self.pointer.in_hand =
            (0..own.len()).map(|offset| (start + offset) % own.len()).find(|&ship| own[ship].is_none());
        self.pointer.on_ready = self.pointer.in_hand.is_none() && self.is_placing();
    }

    /// Moves the cursor off the ship just placed, where Enter would pick that ship up again.
    fn move_to_open_water(&mut self) {
        let (view, Pointer { cursors: [at, _], in_hand, horizontal, .. }) = (self.view(), self.pointer);
        let Some(ship) = in_hand else { return };
        let fitting = Cell::all(view.size).filter(|&bow| view.check_berth(ship, Berth { bow, horizontal }).is_ok());
        let nearest = fitting.min_by_key(|cell| {
            (cell.row.abs_diff(at.row) + cell.col.abs_diff(at.col), cell.index(view.size) < at.index(view.size))
        });
        self.pointer.cursors[OWN] = nearest.unwrap_or(at);
    }

    fn place(&mut self, context: &mut Context) {
        let (view, at) = (self.view(), self.pointer.cursors[OWN]);
        let under = view.own_ship_at(at).filter(|_| !self.pointer.on_ready);
        match (under, self.pointer.in_hand) {
            (Some(ship), _) => {
                let Some(Berth { bow, horizontal }) = self.duel.pick_up(ship) else { return };
                self.pointer = Pointer { cursors: [bow; 2], in_hand: Some(ship), horizontal, ..self.pointer };
            }
            (None, Some(ship)) => match self.duel.place(ship, Berth { bow: at, horizontal: self.pointer.horizontal }) {
                Ok(()) => {
                    self.has_placed = true;
                    self.take_next_ship(ship);
                    self.move_to_open_water();
                }
                Err(error) => {
                    return context.refuse(format!("the {} does not fit at {at}: {error}", view.ships[ship].name()));
                }
            },
            (None, None) if self.is_remote => self.commit_remotely(context),
            (None, None) => {
                self.duel.commit_fleet();
                self.duel.let_computer_play();
                if self.has_secrets() { self.stage = Stage::HandOver { ends_at: None } } else { self.begin_turn() }
            }
        }
        context.unsaved = true;
    }

    fn fire(&mut self, context: &mut Context) {
        if self.pointer.grid == OWN {
            return context.refuse("these are your own waters; Tab goes back to the target grid");
        }
        if self.is_remote {
            return self.fire_remotely(context);
        }
        if let Err(reason) = self.duel.fire(self.pointer.cursors[TARGET]) {
            return context.refuse(reason);
        }
        self.duel.let_computer_play();
        self.pointer.cursors[OWN] = self.view().received.last().map(|report| report.cell).unwrap_or_default();
        if self.has_secrets() && self.duel.player() != self.viewer {
            self.stage = Stage::HandOver { ends_at: None };
        }
        context.unsaved = true;
    }

    fn confirm(&mut self, context: &mut Context) {
        let gap = if self.may_be_held { FIRST_REPEAT } else { REPEAT_GAP };
        let is_held = self.last_enter.replace(context.now).is_some_and(|last| context.now.duration_since(last) < gap);
        self.may_be_held &= is_held;
        match (self.stage, self.duel.phase()) {
            (Stage::HandOver { .. }, _) => {
                self.stage = Stage::HandOver { ends_at: (!is_held).then(|| context.now + SECOND_REPEAT) }
            }
            _ if self.may_be_held => {}
            _ if self.is_waiting() => context.refuse("the other fleet is not placed yet"),
            (Stage::Acting, Phase::Placing(_)) => self.place(context),
            (Stage::Acting, Phase::Firing { .. }) => self.fire(context),
            (Stage::Acting, Phase::Won(_)) => context.refuse("the match is over: n starts a rematch"),
        }
    }

    /// Any other input shows that Enter is not held, so a pending hand-over ends at once.
    fn note_release(&mut self) {
        if matches!(self.stage, Stage::HandOver { ends_at: Some(_) }) {
            self.begin_turn();
        }
        self.may_be_held = false;
    }

    fn point_and_confirm(&mut self, grid: usize, cell: Cell, context: &mut Context) {
        (self.pointer.grid, self.pointer.cursors[grid], self.pointer.on_ready) = (grid, cell, false);
        let view = self.view();
        let is_idle_water = self.pointer.in_hand.is_none() && view.own_ship_at(cell).is_none();
        let has_effect = if self.is_placing() { !is_idle_water } else { grid == TARGET };
        if has_effect {
            self.confirm(context);
        }
    }
}

fn question(title: &str, yes: &str, action: Action) -> Menu {
    Menu::question(title, ("No", Command::Close), (yes, "", Command::Act(action)))
}

impl Activity for BattleshipScreen {
    fn keys(&self) -> KeyMap {
        KeyMap::Battleship
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action != Action::Confirm {
            self.note_release();
        }
        let is_waiting = self.is_waiting();
        let (placing, pointer, size) = (self.is_placing(), &mut self.pointer, self.duel.format().size);
        match action {
            Action::Confirm => self.confirm(context),
            Action::Resign => context.offer(question("Resign this match?", "Yes, resign", Action::ResignConfirmed)),
            Action::ResignConfirmed => {
                context.unsaved |=
                    self.duel.resign(if self.duel.format().computer.is_some() { 0 } else { self.duel.player() });
                self.begin_turn();
            }
            _ if self.stage != Stage::Acting => {}
            Action::Step(..) if pointer.on_ready => pointer.on_ready = false,
            Action::Step(right, down) => {
                let at = &mut pointer.cursors[pointer.grid];
                *at = Cell::within(at.row as i32 + down, at.col as i32 + right, size).unwrap_or(*at);
            }
            Action::Type => context.ask(Question::Move),
            Action::Cycle(_) | Action::Cancel if placing => {
                let next = pointer.in_hand.map_or(0, |ship| ship + usize::from(action != Action::Cancel));
                self.take_next_ship(next);
            }
            Action::Cycle(_) if is_waiting => {}
            Action::Cycle(_) => pointer.grid = 1 - pointer.grid,
            Action::Turn if placing => pointer.horizontal = !pointer.horizontal,
            Action::RandomFleet if placing && self.has_placed => {
                let title = "Replace the ships that you placed?";
                context.offer(question(title, "Yes, place all at random", Action::RandomFleetConfirmed));
            }
            Action::RandomFleet | Action::RandomFleetConfirmed if placing => {
                self.has_placed = false;
                self.duel.scatter();
                self.take_next_ship(0);
                context.unsaved = true;
            }
            _ => {}
        }
    }

    fn click(&mut self, at: Position, context: &mut Context) {
        self.note_release();
        let Some(layout) = Layout::new(context.area, &self.view(), &self.pointer) else { return };
        let square = layout.grids.iter().find_map(|viewport| Some((viewport.grid, viewport.cell_at(at)?)));
        match (self.stage, square) {
            (Stage::HandOver { .. }, _) => {}
            _ if self.is_placing() && self.pointer.in_hand.is_none() && layout.ready.contains(at) => {
                self.pointer.on_ready = true;
                self.confirm(context);
            }
            (_, Some((grid, cell))) => self.point_and_confirm(grid, cell, context),
            (_, None) => {}
        }
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        let size = self.duel.format().size;
        match text.parse::<Cell>() {
            _ if self.stage != Stage::Acting => {}
            _ if self.is_waiting() => context.refuse("the other fleet is not placed yet"),
            Ok(cell) if cell.row < size && cell.col < size => {
                self.point_and_confirm(if self.is_placing() { OWN } else { TARGET }, cell, context)
            }
            Ok(cell) => context
                .refuse(format!("{cell} is off the grid, which ends at {}", Cell { row: size - 1, col: size - 1 })),
            Err(reason) => context.refuse(reason),
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context, notices: &[Notice]) -> Rect {
        match self.stage {
            Stage::HandOver { .. } => {
                let view = self.duel.view(self.duel.player());
                // The last shots are known to both players.
                let last_shots = &view.received[view.received.len() - view.last_received..];
                view::draw_hand_over(canvas, view.player, last_shots, notices)
            }
            Stage::Acting => view::draw(canvas, &self.view(), &self.pointer, self.is_remote, notices),
        }
    }

    fn help(&self, _: &Context) -> Help {
        let shots = if self.duel.format().salvo {
            "On your turn, fire one shot for each of your ships still afloat."
        } else {
            "On your turn, fire one shot."
        };
        let secrecy = if self.is_remote {
            (
                "Fair play",
                "Neither program knows the other's fleet until the end. Every answer is checked then, and a liar loses.",
            )
        } else {
            (
                "Hand-over",
                "Between two people's turns a screen gives the last shot's result and hides both fleets, until the next player presses Enter.",
            )
        };
        let rules = [
            ("To win", "Sink every enemy ship."),
            ("Placing", "Each player hides a fleet. Ships lie across or down, and may touch but not overlap."),
            ("Firing", shots),
            ("Answers", "Each shot is a HIT, a MISS, or the last hit on a ship, which is then SUNK and named."),
            secrecy,
        ];
        let marks = grid::MARKS.map(|(mark, meaning)| (mark.to_owned(), meaning)).into();
        Help { title: "Rules", paragraphs: rules.map(|(topic, text)| Paragraph::entry(topic, text)).into(), marks }
    }

    fn saved(&self) -> Option<Saved> {
        (!self.is_remote || self.is_checked).then(|| Saved::Battleship(self.duel.clone().into()))
    }

    fn follow(&mut self, context: &mut Context) {
        self.follow_remote(context);
    }

    fn update(&mut self, context: &mut Context) {
        if self.timeout(context) == Some(Duration::ZERO) {
            self.begin_turn();
            self.may_be_held = true;
        }
    }

    fn timeout(&self, context: &Context) -> Option<Duration> {
        let Stage::HandOver { ends_at } = self.stage else { return None };
        Some(ends_at?.saturating_duration_since(context.now))
    }
}

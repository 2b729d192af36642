//! The playing screen.

mod highlights;
mod scoresheet;
mod thought;
mod view;

use std::time::Duration;

use ratatui::layout::{Position, Rect};
use thought::Thought;

use super::action::{Action, Keys};
use super::activity::Activity;
use super::board::{Face, Hand, MARKS};
use super::canvas::Canvas;
use super::command::{Change, Command, Question};
use super::desk::Desk;
use super::dialog::{Dialog, Item, Menu, Paragraph};
use super::layout::Layout;
use super::notice::Notice;
use crate::catalog::Catalog;
use crate::computer::{Computer, Level, Limits};
use crate::game::{Game, Move};
use crate::grid::{Side, Square, SquareSet};
use crate::sandbox::Sandbox;
use crate::sitting::{Player, Sitting};
use crate::store::Saved;

pub(crate) struct Play {
    pub(crate) sitting: Sitting,
    hand: Hand,
    shows_threats: bool,
    thought: Option<Thought>,
    /// After an undo the computer waits, or it would make the move again at once.
    computer_waits: bool,
    /// Whether its rules were joined with the kinds of a sandbox.
    pub(crate) is_from_sandbox: bool,
    /// The same start under the rules that pieces.toml has come to give.
    pub(crate) renewed: Option<Game>,
}

impl Play {
    pub(crate) fn new(sitting: Sitting, desk: &Desk) -> Play {
        let first = sitting.game.legal_moves().first().map_or(Square::at(0, 0), |mv| mv.from);
        let mut play = Play {
            sitting,
            hand: Hand::at(first),
            shows_threats: false,
            thought: None,
            computer_waits: false,
            is_from_sandbox: false,
            renewed: None,
        };
        play.face_mover(desk);
        play
    }

    /// The moves that a person may make now.
    fn open_moves(&self) -> Vec<Move> {
        let game = &self.sitting.game;
        if game.outcome().is_some() || self.sitting.is_computers_turn() { Vec::new() } else { game.legal_moves() }
    }

    fn moves_between(&self, from: Square, to: Square) -> Vec<Move> {
        self.open_moves()
            .into_iter()
            .filter(|&mv| mv.from == from && self.sitting.game.position().written_target(mv) == to)
            .collect()
    }

    fn targets(&self, from: Square) -> SquareSet {
        self.open_moves()
            .into_iter()
            .filter(|mv| mv.from == from)
            .map(|mv| self.sitting.game.position().written_target(mv))
            .collect()
    }

    /// Why no person may move now, if none may.
    fn obstacle(&self) -> Option<&'static str> {
        match self.sitting.game.outcome() {
            Some(_) => Some("the game is over: n starts a rematch, and u takes a move back"),
            None => self.sitting.is_computers_turn().then_some("it is the computer's turn"),
        }
    }

    fn confirm(&mut self, desk: &mut Desk) {
        if std::mem::take(&mut self.computer_waits) {
            return;
        }
        if let Some(reason) = self.obstacle() {
            return desk.refuse(reason);
        }
        let (position, at) = (self.sitting.game.position(), self.hand.cursor);
        let moves = self.hand.selected.map(|from| self.moves_between(from, at)).unwrap_or_default();
        let is_own = position.board().of_side(position.turn()).has(at);
        match (self.hand.selected, &*moves) {
            (_, &[only]) => self.play(only, desk),
            (_, [_, ..]) => desk.offer(self.promotion_menu(&moves, desk)),
            (Some(from), _) if from == at => self.hand.selected = None,
            _ if is_own && self.targets(at).is_empty() => desk.refuse(position.why_stuck(at)),
            _ if is_own => self.hand.selected = Some(at),
            (from, _) => desk.refuse(position.why_not(from.unwrap_or(at), at)),
        }
    }

    fn promotion_menu(&self, moves: &[Move], desk: &Desk) -> Menu {
        let (rules, side) = (self.sitting.game.rules(), self.sitting.game.turn());
        let faces = Face::in_game(rules, &desk.theme);
        let item = |&mv: &Move| {
            let slot = mv.promotion()?;
            Some(Item::new(
                rules.letter(slot).to_ascii_lowercase(),
                format!("{} {}", faces[slot].symbol(side), rules.kind(slot).name()),
                "",
                Command::Game(Change::Move(mv)),
            ))
        };
        Menu::new("Promote to", moves.iter().filter_map(item).collect())
    }

    fn play(&mut self, mv: Move, desk: &mut Desk) {
        match self.sitting.play(mv) {
            Ok(()) => self.position_changed(desk),
            Err(error) => desk.refuse(error),
        }
    }

    fn position_changed(&mut self, desk: &mut Desk) {
        (self.hand.selected, self.thought, self.computer_waits, desk.unsaved) = (None, None, false, true);
        self.face_mover(desk);
    }

    pub(crate) fn face_mover(&mut self, desk: &Desk) {
        if desk.settings.auto_flip && self.sitting.player(self.sitting.game.turn()) == Player::Human {
            self.hand.flipped = self.sitting.game.turn() == Side::Black;
        }
    }

    fn retrace(&mut self, step: fn(&mut Sitting) -> bool, otherwise: &str, desk: &mut Desk) {
        if step(&mut self.sitting) {
            self.position_changed(desk);
            self.computer_waits = self.sitting.is_computers_turn();
        } else {
            desk.refuse(otherwise);
        }
    }

    pub(crate) fn change(&mut self, change: Change, desk: &mut Desk) {
        match change {
            Change::Move(mv) => return self.play(mv, desk),
            Change::Draw => return self.offer_draw(desk),
            Change::Seat(players) => self.sitting.seating.players = players,
            Change::Level(level) => self.sitting.seating.level = level,
            Change::Clock(control) => {
                self.sitting.set_clock(control);
                desk.say(control.map_or("The clocks are off.".to_owned(), |control| {
                    format!("Both clocks start afresh, at {control}.")
                }));
            }
            Change::Resign => self.sitting.game.resign(self.resigner()),
        }
        self.position_changed(desk);
    }

    /// The person against the computer, and otherwise the side to move.
    pub(crate) fn resigner(&self) -> Side {
        self.sitting.seating.lone_person().unwrap_or(self.sitting.game.turn())
    }

    /// The computer agrees unless it thinks itself ahead.
    fn offer_draw(&mut self, desk: &mut Desk) {
        let (game, mut score) = (&self.sitting.game, 0);
        if self.sitting.seating.lone_person().is_some() {
            Computer::new(Level::default(), 0)
                .think(game, Limits::default(), |progress| score = progress.lines[0].score);
        }
        if score * if self.sitting.is_computers_turn() { 1 } else { -1 } > 60 {
            return desk.refuse("the computer declines: it thinks that it is ahead");
        }
        self.sitting.game.agree_draw();
        self.position_changed(desk);
    }

    fn start_under(&self, catalog: &Catalog) -> Option<Game> {
        let (rules, start) = (catalog.follow(&self.sitting.recipe).ok()?, self.sitting.game.restarted());
        if self.is_from_sandbox {
            let mut sandbox = Sandbox::copying(start.board());
            sandbox.follow(catalog);
            return Some(Game::new(&catalog.starting_from(&rules, sandbox.board(), start.turn()).ok()?));
        }
        let is_set_up = start.fen() != Game::new(start.rules()).fen();
        Some(
            is_set_up.then(|| Game::from_fen(&rules, &start.fen()).ok()).flatten().unwrap_or_else(|| Game::new(&rules)),
        )
    }

    fn show_hint(&mut self, mv: Move, desk: &mut Desk) {
        let (mut game, target) = (self.sitting.game.clone(), self.sitting.game.position().written_target(mv));
        (self.hand.selected, self.hand.cursor) = (Some(mv.from), target);
        if game.play(mv).is_ok() {
            desk.say(format!(
                "Hint: {}, from {} to {target}. Enter plays it.",
                game.history().last().unwrap_or_default(),
                mv.from
            ));
        }
    }
}

impl Activity for Play {
    fn keys(&self) -> Keys {
        Keys::Play
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        match action {
            Action::Confirm => self.confirm(desk),
            Action::Type => desk.ask(Question::Move),
            Action::Undo => self.retrace(Sitting::undo, "there is no move to undo", desk),
            Action::Redo => self.retrace(Sitting::redo, "there is no move to redo", desk),
            Action::Threats => self.shows_threats = !self.shows_threats,
            Action::Hint => match self.obstacle() {
                Some(reason) => desk.refuse(reason),
                None => self.thought = Some(Thought::start(&self.sitting, true, desk.events.clone())),
            },
            _ => {
                self.shows_threats &= action != Action::Cancel || self.hand.selected.is_some();
                let stops = self
                    .hand
                    .selected
                    .map_or_else(|| self.open_moves().iter().map(|mv| mv.from).collect(), |from| self.targets(from));
                self.hand.act(action, stops);
            }
        }
    }

    fn click(&mut self, at: Position, desk: &mut Desk) {
        if let Some(square) =
            Layout::new(desk.area, &desk.theme, self.hand.flipped).and_then(|layout| layout.board.square_at(at))
        {
            self.hand.cursor = square;
            self.confirm(desk);
        }
    }

    fn typed(&mut self, text: &str, desk: &mut Desk) {
        match self.obstacle().map_or_else(
            || self.sitting.game.read_move(text).map_err(|error| error.to_string()),
            |reason| Err(reason.to_owned()),
        ) {
            Ok(mv) => {
                self.hand.cursor = mv.to;
                self.play(mv, desk);
            }
            Err(reason) => desk.refuse(reason),
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Desk, notices: &[Notice]) -> Rect {
        Layout::draw(canvas, self.hand.flipped, notices, |canvas, layout| view::draw(self, canvas, layout, notices))
    }

    fn help(&self) -> (Vec<Paragraph>, &'static [(&'static str, &'static str)]) {
        (view::rules_sheet(&self.sitting.game), &MARKS)
    }

    fn saved(&self) -> Saved {
        Saved::Game(self.sitting.clone().into())
    }

    fn tick(&mut self, elapsed: Duration, desk: &mut Desk) {
        if !self.computer_waits && self.sitting.pass_time(elapsed) {
            desk.dialog.take_if(|dialog| matches!(dialog, Dialog::Menu(_)));
            self.position_changed(desk);
        }
        match self.thought.as_ref().and_then(|thought| Some((thought.answer()?, thought.is_hint))) {
            Some((mv, true)) => {
                self.thought = None;
                self.show_hint(mv, desk);
            }
            Some((mv, false)) => self.play(mv, desk),
            None => {}
        }
    }

    fn settle(&mut self, desk: &mut Desk) {
        if self.thought.is_none() && !self.computer_waits && self.sitting.is_computers_turn() {
            self.thought = Some(Thought::start(&self.sitting, false, desk.events.clone()));
        }
    }

    /// Until the clock's next second.
    fn patience(&self, _: &Desk) -> Option<Duration> {
        let left = self
            .sitting
            .time_left(self.sitting.game.turn())
            .filter(|_| self.sitting.is_clock_running() && !self.computer_waits)?;
        Some(Duration::from_millis(u64::from(left.subsec_millis()) + 1))
    }

    fn reloaded(&mut self, desk: &mut Desk) {
        self.renewed =
            self.start_under(&desk.catalog).filter(|game| !game.rules().plays_like(self.sitting.game.rules()));
    }
}

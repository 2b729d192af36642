//! The playing screen.

mod highlights;
mod scoresheet;
mod search_task;
mod view;

use std::time::Duration;

use ratatui::layout::{Position, Rect};
use search_task::SearchTask;

use super::action::{Action, Keys};
use super::activity::{Activity, Help};
use super::board::{Cursor, Face, legend};
use super::canvas::Canvas;
use super::command::{Change, Command, Question};
use super::context::Context;
use super::dialog::{Dialog, Item, Menu, Paragraph};
use super::layout::Layout;
use super::notice::Notice;
use crate::catalog::Catalog;
use crate::computer::{Computer, Level, Limits};
use crate::game::{Game, Move};
use crate::grid::{Side, Square, SquareSet};
use crate::session::Sandbox;
use crate::session::{Player, Session};
use crate::store::Saved;

pub(crate) struct Play {
    pub(crate) session: Session,
    cursor: Cursor,
    shows_threats: bool,
    search_task: Option<SearchTask>,
    /// After an undo the computer waits, or it would make the move again at once.
    computer_waits: bool,
    /// Whether its rules were joined with the kinds of a sandbox.
    pub(crate) is_from_sandbox: bool,
    /// The same start under the rules that pieces.toml has come to give.
    pub(crate) renewed: Option<Game>,
}

impl Play {
    pub(crate) fn new(session: Session, context: &Context) -> Play {
        let first = session.game.legal_moves().first().map_or(Square::at(0, 0), |mv| mv.from);
        let mut play = Play {
            session,
            cursor: Cursor::at(first),
            shows_threats: false,
            search_task: None,
            computer_waits: false,
            is_from_sandbox: false,
            renewed: None,
        };
        play.face_mover(context);
        play
    }

    /// The moves that a person may make now.
    fn open_moves(&self) -> Vec<Move> {
        let game = &self.session.game;
        if game.outcome().is_some() || self.session.is_computers_turn() { Vec::new() } else { game.legal_moves() }
    }

    fn moves_between(&self, from: Square, to: Square) -> Vec<Move> {
        self.open_moves()
            .into_iter()
            .filter(|&mv| mv.from == from && self.session.game.position().written_target(mv) == to)
            .collect()
    }

    fn targets(&self, from: Square) -> SquareSet {
        self.open_moves()
            .into_iter()
            .filter(|mv| mv.from == from)
            .map(|mv| self.session.game.position().written_target(mv))
            .collect()
    }

    /// Why no person may move now, if none may.
    fn obstacle(&self) -> Option<&'static str> {
        match self.session.game.outcome() {
            Some(_) => Some("the game is over: n starts a rematch, and u takes a move back"),
            None => self.session.is_computers_turn().then_some("it is the computer's turn"),
        }
    }

    fn confirm(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.computer_waits) {
            return;
        }
        if let Some(reason) = self.obstacle() {
            return context.refuse(reason);
        }
        let (position, at) = (self.session.game.position(), self.cursor.square);
        let moves = self.cursor.selected.map(|from| self.moves_between(from, at)).unwrap_or_default();
        let is_own = position.board().of_side(position.turn()).has(at);
        match (self.cursor.selected, &*moves) {
            (_, &[only]) => self.play(only, context),
            (_, [_, ..]) => context.offer(self.promotion_menu(&moves, context)),
            (Some(from), _) if from == at => self.cursor.selected = None,
            _ if is_own && self.targets(at).is_empty() => context.refuse(position.why_stuck(at)),
            _ if is_own => self.cursor.selected = Some(at),
            (from, _) => context.refuse(position.why_not(from.unwrap_or(at), at)),
        }
    }

    fn promotion_menu(&self, moves: &[Move], context: &Context) -> Menu {
        let (rules, side) = (self.session.game.rules(), self.session.game.turn());
        let faces = Face::in_game(rules, &context.catalog, &context.theme);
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

    fn play(&mut self, mv: Move, context: &mut Context) {
        match self.session.play(mv) {
            Ok(()) => self.position_changed(context),
            Err(error) => context.refuse(error),
        }
    }

    fn position_changed(&mut self, context: &mut Context) {
        (self.cursor.selected, self.search_task, self.computer_waits, context.unsaved) = (None, None, false, true);
        self.face_mover(context);
    }

    pub(crate) fn face_mover(&mut self, context: &Context) {
        if context.settings.auto_flip && self.session.player(self.session.game.turn()) == Player::Human {
            self.cursor.flipped = self.session.game.turn() == Side::Black;
        }
    }

    fn retrace(&mut self, step: fn(&mut Session) -> bool, otherwise: &str, context: &mut Context) {
        if step(&mut self.session) {
            self.position_changed(context);
            self.computer_waits = self.session.is_computers_turn();
        } else {
            context.refuse(otherwise);
        }
    }

    pub(crate) fn change(&mut self, change: Change, context: &mut Context) {
        match change {
            Change::Move(mv) => return self.play(mv, context),
            Change::Draw => return self.offer_draw(context),
            Change::Seat(players) => self.session.seating.players = players,
            Change::Level(level) => self.session.seating.level = level,
            Change::Clock(control) => {
                self.session.set_clock(control);
                context.say(control.map_or("The clocks are off.".to_owned(), |control| {
                    format!("Both clocks start afresh, at {control}.")
                }));
            }
            Change::Resign => self.session.game.resign(self.resigner()),
        }
        self.position_changed(context);
    }

    /// The person against the computer, and otherwise the side to move.
    pub(crate) fn resigner(&self) -> Side {
        self.session.seating.lone_person().unwrap_or(self.session.game.turn())
    }

    /// The computer agrees unless it thinks itself ahead.
    fn offer_draw(&mut self, context: &mut Context) {
        let (game, mut score) = (&self.session.game, 0);
        if self.session.seating.lone_person().is_some() {
            Computer::new(Level::default(), 0)
                .think(game, Limits::default(), |progress| score = progress.lines[0].score);
        }
        if score * if self.session.is_computers_turn() { 1 } else { -1 } > 60 {
            return context.refuse("the computer declines: it thinks that it is ahead");
        }
        self.session.game.agree_draw();
        self.position_changed(context);
    }

    fn start_under(&self, catalog: &Catalog) -> Option<Game> {
        let (rules, start) = (catalog.follow(&self.session.choice).ok()?, self.session.game.restarted());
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

    fn show_hint(&mut self, mv: Move, context: &mut Context) {
        let (mut game, target) = (self.session.game.clone(), self.session.game.position().written_target(mv));
        (self.cursor.selected, self.cursor.square) = (Some(mv.from), target);
        if game.play(mv).is_ok() {
            context.say(format!(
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

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Confirm => self.confirm(context),
            Action::Type => context.ask(Question::Move),
            Action::Undo => self.retrace(Session::undo, "there is no move to undo", context),
            Action::Redo => self.retrace(Session::redo, "there is no move to redo", context),
            Action::Threats => self.shows_threats = !self.shows_threats,
            Action::Hint => match self.obstacle() {
                Some(reason) => context.refuse(reason),
                None => self.search_task = Some(SearchTask::start(&self.session, true, context.events.clone())),
            },
            _ => {
                self.shows_threats &= action != Action::Cancel || self.cursor.selected.is_some();
                let stops = self
                    .cursor
                    .selected
                    .map_or_else(|| self.open_moves().iter().map(|mv| mv.from).collect(), |from| self.targets(from));
                self.cursor.act(action, stops);
            }
        }
    }

    fn click(&mut self, at: Position, context: &mut Context) {
        if let Some(square) =
            Layout::new(context.area, &context.theme, self.cursor.flipped).and_then(|layout| layout.board.square_at(at))
        {
            self.cursor.square = square;
            self.confirm(context);
        }
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        match self.obstacle().map_or_else(
            || self.session.game.read_move(text).map_err(|error| error.to_string()),
            |reason| Err(reason.to_owned()),
        ) {
            Ok(mv) => {
                self.cursor.square = mv.to;
                self.play(mv, context);
            }
            Err(reason) => context.refuse(reason),
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect {
        Layout::draw(canvas, self.cursor.flipped, notices, |canvas, layout| {
            view::draw(self, &context.catalog, canvas, layout, notices)
        })
    }

    fn help(&self, context: &Context) -> Help {
        Help { sheets: vec![("Rules", view::rules_sheet(&self.session.game))], marks: legend(&context.theme) }
    }

    fn saved(&self) -> Saved {
        Saved::Game(self.session.clone().into())
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        if !self.computer_waits && self.session.pass_time(elapsed) {
            context.dialog.take_if(|dialog| matches!(dialog, Dialog::Menu(_)));
            self.position_changed(context);
        }
        match self.search_task.as_ref().and_then(|search_task| Some((search_task.answer()?, search_task.is_hint))) {
            Some((mv, true)) => {
                self.search_task = None;
                self.show_hint(mv, context);
            }
            Some((mv, false)) => self.play(mv, context),
            None => {}
        }
    }

    fn settle(&mut self, context: &mut Context) {
        if self.search_task.is_none() && !self.computer_waits && self.session.is_computers_turn() {
            self.search_task = Some(SearchTask::start(&self.session, false, context.events.clone()));
        }
    }

    /// Until the clock's next second.
    fn patience(&self, _: &Context) -> Option<Duration> {
        let left = self
            .session
            .time_left(self.session.game.turn())
            .filter(|_| self.session.is_clock_running() && !self.computer_waits)?;
        Some(Duration::from_millis(u64::from(left.subsec_millis()) + 1))
    }

    fn reloaded(&mut self, context: &mut Context) {
        self.renewed =
            self.start_under(&context.catalog).filter(|game| !game.rules().plays_like(self.session.game.rules()));
    }
}

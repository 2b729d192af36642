//! The playing screen.

mod browser;
mod coach;
mod dropping;
pub(super) mod exercise;
mod moving;
mod practice;
mod remote;
mod study;
mod thinking;
mod view;

use std::cell::OnceCell;
use std::time::Duration;

use coach::Coach;
use crossterm::event::KeyCode;
use moving::Premove;
use practice::Practice;
use ratatui::prelude::{Position, Rect};

use super::board::{BoardView, Cursor};
use super::command::{Change, Command, Question, Topic};
use super::dialog::Dialog;
use super::{Action, Activity, Canvas, Context, Help, KeyMap, Layout, Notice, Task, Theme};
use crate::catalog::Catalog;
use crate::computer::{Line, SharedEvaluator, values_in_game};
use crate::game::{BoardStyle, Game, Move, MoveError};
use crate::grid::{Shape, Side, Square};
use crate::network::Revision;
use crate::session::{
    ActionError, EditHistory, NodeId, Player, PlayerAction, Sandbox, Scoring, Seating, Session, TreeCursor,
    until_next_second,
};
use crate::store::Saved;

/// The shortcut to a game's lessons, on the welcome card and in the help.
pub(crate) const LEARN_KEY: (char, &str, Command) = ('z', "learn it", Command::Learn(None));

/// The shortcuts on the welcome card.
const WELCOME_KEYS: [(char, &str, Command); 4] = [
    LEARN_KEY,
    ('g', "other games", Command::Open(Topic::Games)),
    ('o', "your own piece", Command::MakePiece),
    ('b', "Battleship", Command::Open(Topic::Battleship)),
];

const OPENING_PLIES: usize = 4;

pub(crate) struct Play {
    pub(crate) session: Session,
    pub(crate) cursor: Cursor,
    /// Where the cursor was when the position last changed, until it moves from there.
    idle_square: Option<Square>,
    /// This is set while the screen shows a position other than the game's last.
    browser: Option<TreeCursor>,
    /// The move that a step forward takes at a fork, if it is one of that fork's.
    choice: Option<NodeId>,
    history: EditHistory,
    practice: Option<Practice>,
    coach: Coach,
    evaluator: SharedEvaluator,
    reply: Option<Task<(Side, Move)>>,
    /// Measures the ratings of a game that is not built in. The computer and its clock wait for that.
    calibration: Option<Task<()>>,
    hint: Option<Task<Line>>,
    /// The revision of the network game that the screen shows.
    revision: Option<Revision>,
    premove: Option<Premove>,
    /// The slot of the kind that is selected in the hand, to be dropped.
    pub(crate) in_hand: Option<usize>,
    is_dragging_from_hand: bool,
    /// After an undo the computer waits, or it would make the move again at once.
    computer_waits: bool,
    shows_threats: bool,
    /// Whether the table of types is folded, or `None` to fold it after the opening.
    folds_types: Option<bool>,
    /// Each kind's value, by slot. It is computed when the material first becomes uneven.
    values: OnceCell<Vec<i32>>,
    pub(crate) shows_welcome: bool,
    /// Whether the game began from a sandbox's position, so that its rules include the sandbox's kinds.
    pub(crate) is_from_sandbox: bool,
    /// The same start under the rules in the reloaded pieces.toml, if those differ.
    pub(crate) reloaded_game: Option<Game>,
    pub(crate) has_failed_to_record: bool,
}

impl Play {
    pub(crate) fn new(session: Session, context: &Context) -> Play {
        let (legal, centre) = (session.game.legal_moves(), session.game.rules().shape().centre());
        // If the game begins with a drop, the cursor starts near the centre.
        let first = legal.iter().min_by_key(|mv| mv.dropped().map(|_| mv.to.distance(centre)));
        let first = first.map_or(Square::at(0, 0), |mv| mv.from);
        let first = if session.game.rules().has_falling_stones() { centre } else { first };
        let mut play = Play {
            cursor: Cursor::at(first),
            idle_square: None,
            session,
            browser: None,
            choice: None,
            history: EditHistory::default(),
            practice: None,
            coach: Coach::default(),
            evaluator: SharedEvaluator::default(),
            reply: None,
            calibration: None,
            hint: None,
            revision: None,
            premove: None,
            in_hand: None,
            is_dragging_from_hand: false,
            computer_waits: false,
            shows_threats: false,
            folds_types: None,
            values: OnceCell::new(),
            shows_welcome: false,
            is_from_sandbox: false,
            reloaded_game: None,
            has_failed_to_record: false,
        };
        if play.is_remote_turn() {
            let nearest = play.movers().into_iter().min_by_key(|square| square.distance(centre));
            play.cursor.square = nearest.unwrap_or(first);
        }
        play.turn_to(play.session.seating.sole_human());
        play.apply_auto_flip(context);
        play.session.bookmark.take().into_iter().for_each(|node| play.go_to(node));
        play.select_pending_piece();
        play.settle_cursor();
        play.idle_square = Some(play.cursor.square).filter(|_| play.ply() > 0 || play.session.is_study);
        play
    }

    /// Whether the cursor only happens to be on its square, so that the piece there is not being asked about.
    fn is_cursor_idle(&self) -> bool {
        self.idle_square == Some(self.cursor.square)
    }

    /// Whether a game has only just begun, so that the pane still introduces its rules and kinds.
    fn is_opening(&self) -> bool {
        !self.is_study_or_over() && self.session.game.played().len() < OPENING_PLIES
    }

    fn values(&self) -> &[i32] {
        self.values.get_or_init(|| values_in_game(self.session.game.rules()))
    }

    /// What a key does while the welcome card is up.
    pub(crate) fn shortcut(&self, key: KeyCode) -> Option<Command> {
        let shortcut = WELCOME_KEYS.into_iter().find(|shortcut| key == KeyCode::Char(shortcut.0))?;
        self.shows_welcome.then_some(shortcut.2)
    }

    /// A rematch if the game was played to its end here, or else a restart.
    pub(crate) fn next_session(&self) -> Session {
        let (session, start) =
            (&self.session, self.reloaded_game.clone().unwrap_or_else(|| self.session.game.restarted()));
        if session.game.outcome().is_some() && !session.is_study {
            return session.rematch(start);
        }
        let fresh = Session::begin(start, session.choice.clone(), session.seating.for_next_game(), session.control());
        Session { series: session.series, ..fresh }
    }

    pub(crate) fn deselect(&mut self) {
        (self.cursor.selected, self.cursor.dragged, self.hint, self.in_hand) = (None, None, None, None);
    }

    fn game_changed(&mut self, context: &mut Context) {
        self.deselect();
        (self.premove, self.reply, self.practice) = (None, None, None);
        if !self.is_study_or_over() {
            self.history = EditHistory::default();
        }
        (self.computer_waits, self.shows_welcome, context.unsaved) = (false, false, true);
        self.apply_auto_flip(context);
        self.select_pending_piece();
        self.settle_cursor();
        self.idle_square = Some(self.cursor.square).filter(|_| self.ply() > 0);
    }

    pub(crate) fn apply_auto_flip(&mut self, context: &Context) {
        if context.settings.auto_flip && self.session.player(self.session.game.turn()) == Player::Human {
            self.turn_to(Some(self.session.game.turn()));
        }
    }

    /// Turns the board to a side, unless it is a board for placing stones, which has no side's end.
    fn turn_to(&mut self, side: Option<Side>) {
        let rules = self.session.game.rules();
        let is_placed = rules.presentation.look.board != BoardStyle::Chequered && !rules.has_moving_kinds();
        if let Some(side) = side.filter(|_| !is_placed && !rules.has_falling_stones()) {
            self.cursor.flipped = side == Side::Black;
        }
    }

    fn view(&self, theme: &Theme) -> BoardView {
        BoardView::of(self.session.game.rules(), theme, self.cursor.flipped)
    }

    /// Calls `draw` with the game's look and layout, and returns the row of the key bar.
    fn draw_with(&self, canvas: &mut Canvas, notices: &[Notice], draw: impl FnOnce(&mut Canvas, &Layout)) -> Rect {
        let theme = canvas.theme;
        canvas.theme = theme.with_look(&self.session.game.rules().presentation.look);
        let keys = Layout::draw(canvas, self.view(&theme), notices, draw);
        canvas.theme = theme;
        keys
    }

    /// Passes the action of `side` to the session, and updates the screen if the game has changed.
    fn apply(&mut self, side: Side, action: PlayerAction<'_>, context: &mut Context) -> Result<(), ActionError> {
        if self.session.seating.has_remote() {
            return self.apply_remotely(action, context);
        }
        self.session.apply(side, action)?;
        self.game_changed(context);
        self.coach.forget_review();
        self.computer_waits =
            matches!(action, PlayerAction::Undo | PlayerAction::Redo) && self.session.is_computers_turn();
        Ok(())
    }

    /// Applies the user's action, and shows the reason if it is refused.
    fn apply_for_user(&mut self, action: PlayerAction<'_>, context: &mut Context) {
        match self.apply(self.user_side(), action, context) {
            Ok(()) => {}
            Err(ActionError::Move(error @ MoveError::Illegal(_))) => context.refuse_move(error),
            Err(error) => context.refuse(error),
        }
    }

    pub(crate) fn change(&mut self, change: Change, context: &mut Context) {
        self.browser.take_if(|_| !matches!(change, Change::Move(_)));
        match change {
            Change::Move(mv) => return self.play(mv, context),
            Change::Draw => return self.apply_for_user(PlayerAction::OfferDraw, context),
            Change::Resign => return self.apply_for_user(PlayerAction::Resign, context),
            Change::Seat(players) => {
                self.session.reseat(Seating { players, ..self.session.seating });
                self.turn_to(self.session.seating.sole_human());
            }
            Change::Difficulty(difficulty) if difficulty == self.session.seating.difficulty.as_chosen() => {}
            Change::Difficulty(difficulty) => self.session.reseat(Seating { difficulty, ..self.session.seating }),
            Change::Clock(control) => {
                self.session.set_clock(control);
                context.say(control.map_or("The clocks are off.".to_owned(), |control| {
                    format!("Both clocks start afresh, at {control}.")
                }));
            }
        }
        self.game_changed(context);
    }

    /// Makes a running game unrated, since the person has been shown what the computer sees.
    pub(crate) fn count_as_help(&mut self, context: &mut Context) {
        if self.session.scoring == Scoring::Rated && !self.is_study_or_over() {
            self.session.unrate();
            context.unsaved = true;
        }
    }

    fn shape(&self) -> Shape {
        self.session.game.rules().shape()
    }

    /// The side that the user acts for: their own against the computer, or else the side to move.
    pub(crate) fn user_side(&self) -> Side {
        self.session.seating.sole_human().unwrap_or(self.session.game.turn())
    }

    /// This game's starting position under the rules that `catalog` now gives it, or `None` if that fails.
    fn start_rebuilt_from(&self, catalog: &Catalog) -> Option<Game> {
        let (rules, start) = (catalog.rules_for(&self.session.choice).ok()?, self.session.game.restarted());
        if self.is_from_sandbox {
            let mut sandbox = Sandbox::copying(start.board());
            sandbox.follow(catalog);
            return Some(Game::new(&catalog.starting_from(&rules, sandbox.board(), start.turn()).ok()?));
        }
        let is_set_up = start.fen() != Game::new(start.rules()).fen();
        let set_up = is_set_up.then(|| Game::from_fen(&rules, &start.fen()).ok()).flatten();
        Some(set_up.unwrap_or_else(|| Game::new(&rules)))
    }

    /// Esc cancels one thing at a time.
    fn cancel(&mut self) {
        let can_deselect = self.cursor.selected.is_some() && !self.shown().position().is_mid_move();
        if self.in_hand.take().is_some() || can_deselect || self.cursor.shows_distances || self.premove.is_some() {
            (self.cursor.selected, self.cursor.shows_distances, self.premove) = (None, false, None);
        } else if self.shows_threats || self.shows_welcome {
            (self.shows_threats, self.shows_welcome) = (false, false);
        } else {
            self.leave_line();
        }
    }

    fn take_reply(&mut self, (computer, mv): (Side, Move), context: &mut Context) {
        let (premove, cursor) = (self.premove.take(), self.cursor.clone());
        if self.apply(computer, PlayerAction::Move(mv), context).is_ok() {
            self.answer_reply(premove, cursor, context);
        }
    }

    /// Plays any premove after the opponent's move. A piece that was selected for a premove stays selected.
    fn answer_reply(&mut self, premove: Option<Premove>, cursor: Cursor, context: &mut Context) {
        if self.browser.is_none() {
            let own = self.session.game.board().of_side(self.user_side());
            let is_still_own = |square: &Square| own.has(*square);
            (self.cursor.selected, self.cursor.dragged) =
                (cursor.selected.filter(is_still_own), cursor.dragged.filter(is_still_own));
            match premove {
                _ if self.session.game.position().is_mid_turn() => self.premove = premove,
                Some(premove) => self.play_premove(premove, context),
                None => {}
            }
        }
    }
}

impl Activity for Play {
    fn keys(&self) -> KeyMap {
        KeyMap::Play
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            _ if self.act_in_practice(action, context) => {}
            Action::Confirm => self.confirm(context),
            Action::Cancel => self.cancel(),
            Action::HoldNext => self.hold_next(context),
            Action::Hold(slot) => {
                self.hold(slot, context);
                self.is_dragging_from_hand = true;
            }
            Action::Pass => self.pass(context),
            Action::Type => context.ask(Question::Move),
            Action::Undo | Action::Redo if self.revert_edit(action, context) => {}
            // In a study or an earlier position these keys then only browse, so that they cannot take back moves unseen.
            Action::Undo | Action::Redo if self.browser.is_some() || self.session.is_study => {
                self.browse(if action == Action::Undo { -1 } else { 1 })
            }
            Action::Undo => {
                if self.is_study_or_over() {
                    context.say("Taken back; U restores it. To look back and change nothing, use , and .");
                }
                self.apply_for_user(PlayerAction::Undo, context)
            }
            Action::Redo => self.apply_for_user(PlayerAction::Redo, context),
            Action::Browse(step) => self.browse(step),
            Action::GoTo(node) => self.go_to(node),
            Action::ChooseLine(step) => self.choose_line(step, context),
            Action::Comment | Action::Mark | Action::Promote | Action::Delete | Action::KeepLine => {
                self.annotate(action, context)
            }
            Action::BetterLine | Action::NextMark(_) if self.coach.positions_judged().is_some() => {
                context.refuse("the review is still running")
            }
            Action::BetterLine => match self.better_line() {
                Some(node) => self.go_to(node),
                None => context.refuse("a review (v) gives a better line for each move that it marks"),
            },
            Action::Practise => self.begin_practice(context),
            Action::NextMark(step) => self.go_to_mark(step, context),
            Action::Analyse => self.toggle_analysis(context),
            Action::Review => self.toggle_review(context),
            Action::Fold => self.folds_types = Some(!view::is_folded(self, context)),
            Action::Threats | Action::Hint if self.is_against_remote() => {
                context.refuse("hints and threats are off until this game is over")
            }
            Action::Threats => self.shows_threats = !self.shows_threats,
            Action::Hint => match self.why_cannot_move() {
                Some(reason) => context.refuse(reason),
                None => self.hint = Some(thinking::hint(&self.session, self.shown().clone(), &context.events)),
            },
            Action::Cycle(step) if self.session.game.rules().has_falling_stones() => {
                self.act(Action::Step(step.signum() as i32, 0), context)
            }
            _ => self.cursor.act(action, self.view(&context.theme), self.stops()),
        }
        if self.hint.is_some() || self.shows_threats || self.coach.is_analysing {
            self.count_as_help(context);
        }
        self.settle_cursor();
    }

    fn click(&mut self, at: Position, context: &mut Context) {
        if let Some(square) = Layout::square_at(context, self.view(&context.theme), at) {
            (self.cursor.square, self.cursor.dragged) = (square, self.movers().has(square).then_some(square));
            self.confirm(context);
        }
    }

    fn drag(&mut self, at: Position, is_dropped: bool, context: &mut Context) {
        let square = Layout::square_at(context, self.view(&context.theme), at);
        if let Some(square) = square.filter(|_| self.in_hand.is_some() && self.is_dragging_from_hand) {
            self.cursor.square = square;
            if is_dropped {
                self.confirm(context);
            }
        }
        self.is_dragging_from_hand &= !is_dropped;
        if self.cursor.drag(square, is_dropped) {
            self.confirm(context);
            self.cursor.selected = None;
        }
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        self.play_typed(text, context);
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect {
        self.draw_with(canvas, notices, |canvas, layout| view::draw(self, &context.catalog, canvas, layout, notices))
    }

    fn help(&self, context: &Context) -> Help {
        view::help(&self.session.game, context)
    }

    fn saved(&self) -> Option<Saved> {
        let is_kept = self.session.is_study || self.session.is_edited;
        let bookmark = self.browser.as_ref().map(|browser| browser.node).filter(|_| is_kept);
        Some(Saved::Game(Session { bookmark, ..self.session.clone() }.into()))
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        let is_paused = self.computer_waits || self.waits_for_calibration();
        self.calibration.take_if(|task| task.latest().is_some());
        if !is_paused && !self.session.seating.has_remote() && self.session.pass_time(elapsed) {
            context.dialog.take_if(|dialog| matches!(dialog, Dialog::Menu(_) | Dialog::MainMenu(_)));
            self.browser = None;
            self.game_changed(context);
        }
        if let Some(reply) = self.reply.as_ref().and_then(Task::latest) {
            self.take_reply(reply, context);
        }
        self.poll_coach(context);
        self.poll_practice();
    }

    fn update(&mut self, context: &mut Context) {
        self.start_thinking(context);
        self.select_pending_piece();
        self.settle_cursor();
        self.idle_square.take_if(|square| *square != self.cursor.square);
        self.follow_with_analysis(context);
    }

    /// A running clock needs a redraw at its next whole second.
    fn timeout(&self, _: &Context) -> Option<Duration> {
        let is_running = self.session.is_clock_running() && !self.computer_waits;
        let left = self.session.time_left(self.session.game.turn()).filter(|_| is_running)?;
        Some(until_next_second(left))
    }

    fn follow(&mut self, context: &mut Context) {
        self.follow_remote(context);
    }

    fn reloaded(&mut self, context: &mut Context) {
        self.reloaded_game = self
            .start_rebuilt_from(&context.catalog)
            .filter(|game| !game.rules().plays_like(self.session.game.rules()) && !self.session.seating.has_remote());
    }
}

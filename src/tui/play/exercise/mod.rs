//! The screen for lessons and puzzles. It takes moves as the playing screen does, and has each turn judged.

mod lessons;
mod puzzles;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use lessons::Lessons;
pub(crate) use puzzles::Puzzles;
use ratatui::prelude::{Position, Rect};

use super::{Play, view};
use crate::catalog::GameChoice;
use crate::exercise::{Exercise, Judgement, Verdict};
use crate::game::{Game, Move, Rules};
use crate::grid::SquareSet;
use crate::progress::PuzzleScore;
use crate::session::{Player, PlayerAction, Scoring, Seating, Session};
use crate::solver::Halt;
use crate::store::Saved;
use crate::tui::{Action, Activity, Canvas, Context, Help, KeyMap, Notice, Task};

/// An instant reply would come before the eye had followed the learner's own move.
const REPLY_PAUSE: Duration = Duration::from_millis(350);

/// The words beside the board.
#[derive(Default)]
pub(crate) struct Card {
    /// What follows the game's name in the title.
    pub(super) place: String,
    pub(super) heading: String,
    pub(super) text: String,
    pub(super) task: String,
    /// What to say after the verdict.
    pub(super) footnote: String,
}

pub(crate) enum Offer {
    Ready(Box<Exercise>),
    NotYet,
    /// There is no further exercise, and the card says why.
    End,
}

/// A series of exercises.
pub(crate) trait Course {
    /// Takes in what other threads have found.
    fn poll(&mut self);

    /// Moves on by one exercise, or back.
    fn step(&mut self, step: isize, context: &mut Context);

    fn offer(&mut self, context: &mut Context) -> Offer;

    /// Is told how the present exercise went, once for each.
    fn record(&mut self, _score: PuzzleScore, _context: &mut Context) {}

    fn card(&self) -> Card;

    /// Whether its positions follow the game's real rules, and are meant to be hard.
    fn is_puzzles(&self) -> bool;
}

pub(super) enum Stage {
    /// The course has no exercise ready.
    Waiting,
    Asking,
    Judging(Task<Judgement>),
    /// The other side's reply is played at this time.
    Replying(Judgement, Instant),
    Wrong,
    Solved,
    Ended,
}

pub(crate) struct ExerciseScreen {
    pub(crate) rules: Arc<Rules>,
    pub(crate) board: Play,
    pub(super) course: Box<dyn Course>,
    pub(super) exercise: Option<Arc<Exercise>>,
    pub(super) stage: Stage,
    /// The game before the learner's last turn, which a wrong move goes back to.
    checkpoint: Game,
    pub(super) remark: String,
    is_recorded: bool,
}

/// The learner plays the side to move. The session's scoring tells whether they have had a hint.
fn board_for(game: Game, choice: GameChoice, context: &Context) -> Play {
    let mut players = [Player::Computer; 2];
    players[game.turn().index()] = Player::Human;
    let session = Session::new(game, choice, Seating { players, ..Seating::hot_seat() }, None);
    Play::new(Session { scoring: Scoring::Rated, ..session }, context)
}

impl ExerciseScreen {
    pub(crate) fn new(rules: &Arc<Rules>, choice: GameChoice, course: Box<dyn Course>, context: &Context) -> Self {
        ExerciseScreen {
            rules: Arc::clone(rules),
            board: board_for(Game::new(rules), choice, context),
            course,
            exercise: None,
            stage: Stage::Waiting,
            checkpoint: Game::new(rules),
            remark: String::new(),
            is_recorded: false,
        }
    }

    fn begin(&mut self, exercise: Exercise, context: &mut Context) {
        self.board = board_for(exercise.start.clone(), self.board.session.choice.clone(), context);
        (self.exercise, self.is_recorded) = (Some(exercise.into()), false);
        self.ask(String::new());
    }

    fn ask(&mut self, remark: String) {
        (self.stage, self.remark, self.checkpoint) = (Stage::Asking, remark, self.board.session.game.clone());
        let focus = self.exercise.as_ref().and_then(|exercise| exercise.focus());
        self.board.cursor.square = focus.unwrap_or(self.board.cursor.square);
        // A piece that collects stars stays in hand, so that its moves always show.
        let own = self.checkpoint.board().of_side(self.checkpoint.turn()).first();
        if let Some(own) = own.filter(|_| self.stars().any()) {
            (self.board.cursor.square, self.board.cursor.selected) = (own, Some(own));
        }
    }

    pub(super) fn stars(&self) -> SquareSet {
        self.exercise.as_ref().map(|exercise| exercise.stars(&self.board.session.game)).unwrap_or_default()
    }

    fn go_back_to(&mut self, game: Game, context: &mut Context) {
        self.board.session.game = game;
        self.board.session.follow_game();
        self.board.game_changed(context);
        self.ask(String::new());
    }

    fn record(&mut self, score: PuzzleScore, context: &mut Context) {
        if !std::mem::replace(&mut self.is_recorded, true) {
            let has_had_help = self.board.session.scoring != Scoring::Rated;
            self.course.record(
                if has_had_help && score == PuzzleScore::Solved { PuzzleScore::Helped } else { score },
                context,
            );
        }
    }

    /// Carries on from the present stage, as far as it can without the learner. `is_hurried` skips any pause.
    fn advance(&mut self, is_hurried: bool, context: &mut Context) {
        self.course.poll();
        if let Stage::Waiting = self.stage {
            match self.course.offer(context) {
                Offer::Ready(exercise) => self.begin(*exercise, context),
                Offer::NotYet => {}
                Offer::End => self.stage = Stage::Ended,
            }
        }
        let (Some(exercise), game) = (&self.exercise, &self.board.session.game) else { return };
        let judgement = match &self.stage {
            Stage::Asking if game.played().len() > self.checkpoint.played().len() => {
                exercise.judge_at_once(game).or_else(|| {
                    let (exercise, game) = (Arc::clone(exercise), game.clone());
                    self.stage = Stage::Judging(Task::start(&context.events, move |stop, answer| {
                        answer(exercise.judge(&game, &Halt { deadline: None, stop }))
                    }));
                    None
                })
            }
            Stage::Judging(task) => task.latest(),
            _ => None,
        };
        if let Some(judgement) = judgement {
            match judgement.verdict {
                Verdict::Wrong => self.record(PuzzleScore::Failed, context),
                Verdict::Solved => self.record(PuzzleScore::Solved, context),
                Verdict::GoOn => {}
            }
            let is_seen = judgement.reply.iter().any(|&mv| mv != Move::PASS);
            self.stage = Stage::Replying(judgement, context.now + if is_seen { REPLY_PAUSE } else { Duration::ZERO });
        }
        if let Stage::Replying(judgement, due) = &self.stage
            && (is_hurried || context.now >= *due)
        {
            self.reply(judgement.clone(), context);
        }
    }

    fn reply(&mut self, Judgement { verdict, reply, remark }: Judgement, context: &mut Context) {
        for mv in reply {
            let _ = self.board.apply(!self.checkpoint.turn(), PlayerAction::Move(mv), context);
        }
        match verdict {
            Verdict::GoOn => self.ask(remark),
            Verdict::Wrong => (self.stage, self.remark) = (Stage::Wrong, remark),
            Verdict::Solved => (self.stage, self.remark) = (Stage::Solved, remark),
        }
    }

    /// The first hint picks up the piece, and the second points at its square.
    fn hint(&mut self, context: &mut Context) {
        let (board, game) = (&mut self.board, &self.checkpoint);
        let Some(mv) = self.exercise.as_ref().and_then(|exercise| exercise.hint(board.shown())) else { return };
        let position = board.shown().position();
        let (text, target) = (position.written_line(&[mv]).concat(), position.written_target(mv));
        let (selected, in_hand) = (Some(mv.from).filter(|_| mv.dropped().is_none()), board.held_for(mv));
        let is_in_hand = (board.cursor.selected, board.in_hand) == (selected, in_hand)
            || position.stone() == in_hand && in_hand.is_some();
        let piece = position.mover(mv).map_or("piece", |slot| game.rules().kind_name(slot));
        let choices = if mv.moves_a_piece() { board.moves_between(mv.from, target) } else { board.drops_at(target) };
        let how = match mv.promotion().or(mv.gate()).or(mv.dropped()) {
            _ if choices.len() < 2 => "Enter plays it".to_owned(),
            Some(slot) => format!("Press Enter, and choose the {}", game.rules().kind_name(slot)),
            None => "Press Enter, and choose nothing".to_owned(),
        };
        board.session.unrate();
        if mv == Move::PASS {
            return context.say("Hint: pass, which p does.");
        }
        (board.cursor.selected, board.in_hand) = (selected, in_hand);
        board.cursor.square = if is_in_hand { target } else { selected.unwrap_or(board.cursor.square) };
        context.say(match is_in_hand {
            true => format!("Hint: {text}. {how}."),
            false => format!("Hint: use this {piece}. i again shows where it goes."),
        });
    }

    fn step(&mut self, step: isize, context: &mut Context) {
        if self.board.session.scoring != Scoring::Rated {
            self.record(PuzzleScore::Helped, context);
        }
        self.course.step(step, context);
        (self.stage, self.exercise, self.remark) = (Stage::Waiting, None, String::new());
        self.board.deselect();
        self.advance(false, context);
    }

    /// The puzzle with its solution, to study. Seeing that counts as help.
    pub(crate) fn study(&mut self, context: &mut Context) -> Option<Session> {
        let exercise = self.exercise.clone().filter(|_| self.course.is_puzzles())?;
        self.record(PuzzleScore::Helped, context);
        let mut session = Session::study(exercise.solved(), self.board.session.choice.clone());
        session.bookmark = Some(session.tree.main_at(exercise.start.played().len()));
        Some(session)
    }
}

impl Activity for ExerciseScreen {
    fn keys(&self) -> KeyMap {
        KeyMap::Exercise
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.advance(true, context);
        match (action, &self.stage, &self.exercise) {
            (Action::Browse(..0), ..) if self.course.is_puzzles() => {
                context.refuse("s opens the puzzle to step through")
            }
            (Action::Browse(step), Stage::Ended, _) if step > 0 => {}
            (Action::Browse(step), _, Some(_)) | (Action::Browse(step), Stage::Ended, _) => self.step(step, context),
            (Action::Confirm, Stage::Solved, _) => self.step(1, context),
            (Action::Confirm, Stage::Ended, _) => self.step(0, context),
            (Action::Type, Stage::Wrong, _) => self.board.act(action, context),
            (Action::Confirm | Action::Undo, Stage::Wrong, _) => self.go_back_to(self.checkpoint.clone(), context),
            (Action::Undo, Stage::Asking | Stage::Solved, Some(exercise)) => {
                self.go_back_to(exercise.start.clone(), context)
            }
            (Action::Hint, Stage::Asking | Stage::Wrong, _) => {
                if let Stage::Wrong = self.stage {
                    self.go_back_to(self.checkpoint.clone(), context);
                }
                self.hint(context)
            }
            (Action::Undo | Action::Hint | Action::Browse(_), ..) => {}
            (_, Stage::Asking, _) | (Action::Step(..) | Action::Flip | Action::Distances, ..) => {
                self.board.act(action, context)
            }
            _ => {}
        }
    }

    fn click(&mut self, at: Position, context: &mut Context) {
        self.advance(true, context);
        match self.stage {
            Stage::Asking => self.board.click(at, context),
            Stage::Wrong => self.act(Action::Confirm, context),
            _ => {}
        }
    }

    fn drag(&mut self, at: Position, is_dropped: bool, context: &mut Context) {
        if let Stage::Asking = self.stage {
            self.board.drag(at, is_dropped, context);
        }
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        self.advance(true, context);
        if let Stage::Wrong = self.stage {
            self.go_back_to(self.checkpoint.clone(), context);
        }
        match self.stage {
            Stage::Asking => self.board.typed(text, context),
            _ => context.refuse("no move is asked for now"),
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect {
        self.board
            .draw_with(canvas, notices, |canvas, layout| view::draw_exercise(self, context, canvas, layout, notices))
    }

    fn help(&self, context: &Context) -> Help {
        view::help(&Game::new(&self.rules), context)
    }

    fn saved(&self) -> Option<Saved> {
        None
    }

    fn tick(&mut self, _: Duration, context: &mut Context) {
        self.advance(false, context);
    }

    fn update(&mut self, context: &mut Context) {
        self.advance(false, context);
        let board = &mut self.board;
        board.idle_square.take_if(|square| *square != board.cursor.square);
    }

    fn timeout(&self, context: &Context) -> Option<Duration> {
        if let Stage::Replying(_, due) = self.stage { Some(due.saturating_duration_since(context.now)) } else { None }
    }
}

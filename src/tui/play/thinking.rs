//! The computer's moves and hints, each on a thread of its own.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use super::Play;
use crate::computer::{Computer, Ladder, Level, Limits, Line, SharedEvaluator, TimeLeft};
use crate::game::{Game, Move};
use crate::grid::Side;
use crate::session::{Difficulty, Player, Session};
use crate::tui::{Context, Event, Task};

/// An instant reply would come before the eye had followed the previous move.
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
/// Threads and a large table take too long to set up for a search that is shorter than this.
const SHORTEST_LONG_THINK: Duration = Duration::from_millis(100);

fn time_left(session: &Session) -> Option<TimeLeft> {
    let game = &session.game;
    Some(TimeLeft {
        left: session.time_left(game.turn()).filter(|_| game.outcome().is_none())?,
        increment: session.control()?.increment,
        moves_to_go: None,
        overhead: TimeLeft::USUAL_OVERHEAD,
        is_mid_turn: game.position().is_mid_turn(),
    })
}

fn limits_of(session: &Session) -> Limits {
    time_left(session).map_or_else(Limits::default, |time| Limits::default().on_clock(time))
}

impl Play {
    /// Starts the search for the computer's move if that is due, or first the measuring of this game's ratings.
    pub(super) fn start_thinking(&mut self, context: &Context) {
        let (session, rules) = (&self.session, Arc::clone(self.session.game.rules()));
        if self.reply.is_some() || self.calibration.is_some() || !session.seating.players.contains(&Player::Computer) {
            return;
        }
        if session.seating.difficulty.rating().is_some() && !self.is_study_or_over() && Ladder::known(&rules).is_none()
        {
            self.calibration = Some(Task::start(&context.events, move |_, answer| {
                Ladder::of(&rules);
                answer(());
            }));
        } else if !self.computer_waits && session.is_computers_turn() {
            self.reply = Some(reply(session, &self.evaluator, &context.events));
        }
    }

    pub(super) fn waits_for_calibration(&self) -> bool {
        self.calibration.is_some() && self.session.is_computers_turn()
    }
}

/// Starts the search for the computer's move. The answer also names the side that it is for.
fn reply(session: &Session, evaluator: &SharedEvaluator, events: &Sender<Event>) -> Task<(Side, Move)> {
    let (game, seating, limits) = (session.game.clone(), session.seating, limits_of(session));
    let (evaluator, target) = (evaluator.clone(), time_left(session).map_or(Duration::MAX, |time| time.budget().0));
    let ready = Instant::now() + SHORTEST_PAUSE.min(target / 3);
    Task::start(events, move |stop, answer| {
        // Each move gets a new computer, so that a seeded game repeats across undo and resume too.
        let (mut computer, limits) = match seating.difficulty {
            Difficulty::Think(time) if target < SHORTEST_LONG_THINK => (Computer::unlimited(), limits.within(time)),
            Difficulty::Think(time) => (Computer::multithreaded(), limits.within(time)),
            Difficulty::Rating(rating) | Difficulty::Matched(Some(rating)) => {
                (Computer::rated(rating, seating.seed), limits)
            }
            Difficulty::Level(level) => (Computer::new(level, seating.seed), limits),
            Difficulty::Matched(None) => (Computer::new(Level::default(), seating.seed), limits),
        };
        computer.prepare_with(&evaluator, game.rules());
        let best = computer.think(&game, Limits { stop, ..limits }, |_| {});
        thread::sleep(ready.saturating_duration_since(Instant::now()));
        best.into_iter().for_each(|mv| answer((game.turn(), mv)));
    })
}

/// Starts the search for a hint in `game`, which is a position of `session`.
pub(super) fn hint(session: &Session, game: Game, events: &Sender<Event>) -> Task<Line> {
    let (seed, limits) = (session.seating.seed, limits_of(session));
    Task::start(events, move |stop, answer| {
        let mut score = 0;
        let best = Computer::new(Level::HINT, seed)
            .think(&game, Limits { stop, ..limits }, |progress| score = progress.lines[0].score);
        best.into_iter().for_each(|mv| answer(Line { score, moves: vec![mv] }));
    })
}

//! The computer's moves and hints, each on a thread of its own.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use crate::computer::{Computer, Level, Limits, Line};
use crate::game::{Game, Move};
use crate::session::Session;
use crate::tui::events::Event;
use crate::tui::task::Task;

/// An answer that came at once would be over before the eye had followed the move before it.
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);

fn limits_of(session: &Session) -> Limits {
    let clock =
        session.time_left(session.game.turn()).zip(session.control()).filter(|_| session.game.outcome().is_none());
    clock.map_or_else(Limits::default, |(left, control)| Limits::default().on_clock(left, control.increment, None))
}

/// The computer's move.
pub(super) fn reply(session: &Session, events: &Sender<Event>) -> Task<Move> {
    let (game, seating, limits) = (session.game.clone(), session.seating, limits_of(session));
    let ready =
        Instant::now() + session.time_left(game.turn()).map_or(SHORTEST_PAUSE, |left| SHORTEST_PAUSE.min(left / 100));
    Task::start(events, move |stop, answer| {
        // A new computer for each move, so that a game repeats across undo and resume too.
        let (mut computer, limits) = match seating.think {
            Some(time) => (Computer::for_a_long_think(), limits.within(time)),
            None => (Computer::new(seating.level, seating.seed), limits),
        };
        let best = computer.think(&game, Limits { stop, ..limits }, |_| {});
        thread::sleep(ready.saturating_duration_since(Instant::now()));
        best.into_iter().for_each(answer);
    })
}

/// A good move in `game`, which is a position of `session`.
pub(super) fn hint(session: &Session, game: Game, events: &Sender<Event>) -> Task<Line> {
    let (seed, limits) = (session.seating.seed, limits_of(session));
    Task::start(events, move |stop, answer| {
        let mut score = 0;
        let best = Computer::new(Level::HINT, seed)
            .think(&game, Limits { stop, ..limits }, |progress| score = progress.lines[0].score);
        best.into_iter().for_each(|mv| answer(Line { score, moves: vec![mv] }));
    })
}

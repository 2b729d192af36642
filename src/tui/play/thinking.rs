//! The computer's moves and hints, each on a thread of its own.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use crate::computer::{Computer, Level, Limits, Line, SharedEvaluator, TimeLeft};
use crate::game::{Game, Move};
use crate::grid::Side;
use crate::session::Session;
use crate::tui::{Event, Task};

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

/// Starts the search for the computer's move. The answer also names the side that it is for.
pub(super) fn reply(session: &Session, evaluator: &SharedEvaluator, events: &Sender<Event>) -> Task<(Side, Move)> {
    let (game, seating, limits) = (session.game.clone(), session.seating, limits_of(session));
    let (evaluator, target) = (evaluator.clone(), time_left(session).map_or(Duration::MAX, |time| time.budget().0));
    let ready = Instant::now() + SHORTEST_PAUSE.min(target / 3);
    Task::start(events, move |stop, answer| {
        // Each move gets a new computer, so that a seeded game repeats across undo and resume too.
        let (mut computer, limits) = match seating.think {
            Some(time) if target < SHORTEST_LONG_THINK => (Computer::unlimited(), limits.within(time)),
            Some(time) => (Computer::multithreaded(), limits.within(time)),
            None => (Computer::new(seating.level, seating.seed), limits),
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

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::computer::{Computer, Level, Limits};
use crate::game::Move;
use crate::session::Session;
use crate::tui::events::Event;

/// An answer that came at once would be over before the eye had followed the move before it.
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);

/// A search on another thread. Dropping it stops the search and discards its answer.
pub(super) struct SearchTask {
    pub(super) is_hint: bool,
    answer: Receiver<Move>,
    stop: Arc<AtomicBool>,
}

impl SearchTask {
    pub(super) fn start(session: &Session, is_hint: bool, events: Sender<Event>) -> SearchTask {
        let (game, seed, level) =
            (session.game.clone(), session.seating.seed, if is_hint { Level::HINT } else { session.seating.level });
        let clock = session.time_left(game.turn()).zip(session.control());
        let limits = clock
            .map_or_else(Limits::default, |(left, control)| Limits::default().on_clock(left, control.increment, None));
        let ready = Instant::now()
            + if is_hint {
                Duration::ZERO
            } else {
                clock.map_or(SHORTEST_PAUSE, |(left, _)| SHORTEST_PAUSE.min(left / 100))
            };
        let (stop, (sender, answer)) = (Arc::clone(&limits.stop), mpsc::channel());
        thread::spawn(move || {
            // A new computer for each move, so that a game repeats across undo and resume too.
            let best = Computer::new(level, seed).think(&game, limits, |_| {});
            thread::sleep(ready.saturating_duration_since(Instant::now()));
            if best.is_some_and(|mv| sender.send(mv).is_ok()) {
                let _ = events.send(Event::Wake);
            }
        });
        SearchTask { is_hint, answer, stop }
    }

    pub(super) fn answer(&self) -> Option<Move> {
        self.answer.try_recv().ok()
    }
}

impl Drop for SearchTask {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

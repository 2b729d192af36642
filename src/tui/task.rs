//! Work on another thread. Dropping a task stops it and discards its answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::Event;

pub(super) struct Task<Answer> {
    answers: Receiver<Answer>,
    stop: Arc<AtomicBool>,
}

impl<Answer: Send + 'static> Task<Answer> {
    /// Runs `work` on a new thread, with a stop flag and a callback that it may send any number of answers to.
    pub(super) fn start(
        events: &Sender<Event>,
        work: impl FnOnce(Arc<AtomicBool>, &(dyn Fn(Answer) + Sync)) + Send + 'static,
    ) -> Self {
        let (stop, (sender, answers), events) = (Arc::<AtomicBool>::default(), mpsc::channel(), events.clone());
        let flag = Arc::clone(&stop);
        thread::spawn(move || {
            work(flag, &|answer| {
                if sender.send(answer).is_ok() {
                    let _ = events.send(Event::Wake);
                }
            })
        });
        Task { answers, stop }
    }

    /// Asks the task to finish with its results so far.
    pub(super) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Every answer since the last call.
    pub(super) fn all(&self) -> impl Iterator<Item = Answer> {
        self.answers.try_iter()
    }

    /// The newest answer since the last call.
    pub(super) fn latest(&self) -> Option<Answer> {
        self.all().last()
    }
}

impl<Answer> Drop for Task<Answer> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

//! Lazy SMP: all threads search the same position, and help each other through the transposition table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use super::search::Search;
use super::search::history::History;
use super::{Computer, Limits, Progress, Reporter};
use crate::game::{Game, Move};

impl Computer {
    pub(crate) const MAX_THREADS: usize = 256;

    /// Sets the number of threads. With more than one, searches are not reproducible.
    pub(crate) fn use_threads(&mut self, count: usize) {
        self.threads = count.clamp(1, Computer::MAX_THREADS);
        self.histories.truncate(self.threads);
    }

    /// Creates a player at full strength, on all cores and with a larger table.
    pub(crate) fn multithreaded() -> Computer {
        const MEBIBYTES: usize = 32;
        let mut computer = Computer::unlimited();
        computer.use_threads(thread::available_parallelism().map_or(1, usize::from));
        // If the allocation fails, the player keeps its default table.
        let _ = computer.resize_table(MEBIBYTES);
        computer
    }

    pub(super) fn search(&mut self, game: &Game, limits: Limits, report: Reporter<'_>) -> Option<(Move, i32)> {
        let Computer { strength, seed, ref table, ref evaluator, ref mut histories, threads, .. } = *self;
        let (evaluator, nodes) = (evaluator.as_deref()?, limits.nodes.min(strength.nodes) / threads as u64);
        let limits = Limits { nodes, ..limits };
        histories.resize_with(threads, || History::new(game.rules(), strength.nodes));
        let (own, others) = histories.split_first_mut()?;
        let (done, helper_nodes) = (Arc::<AtomicBool>::default(), AtomicU64::new(0));
        thread::scope(|scope| {
            for history in others {
                // Helpers only fill the table, so they drop the soft time limit and MultiPV. They stop on `done`.
                let limits = Limits { stop: Arc::clone(&done), target: None, lines: 1, ..limits.clone() };
                let mut helper = Search::new(game, evaluator, table, history, limits, strength, seed);
                helper.shared_nodes = Some(&helper_nodes);
                // If the system refuses a thread, the search goes on without it.
                let _ = thread::Builder::new().spawn_scoped(scope, || helper.run(&mut |_| {}));
            }
            let best = Search::new(game, evaluator, table, own, limits, strength, seed).run(&mut |progress| {
                report(Progress { nodes: progress.nodes + helper_nodes.load(Ordering::Relaxed), ..progress });
            });
            done.store(true, Ordering::Relaxed);
            best
        })
    }
}

//! What a search may spend.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::game::Move;
use crate::solver::Halt;

/// When a search ends. It ends at the first limit that it meets.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub(crate) depth: i32,
    pub(crate) nodes: u64,
    /// No deeper search is begun after this.
    pub(crate) target: Option<Instant>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) stop: Arc<AtomicBool>,
    /// The moves to choose among; all, if empty.
    pub(crate) among: Vec<Move>,
    /// How many of the best moves get a score and a line.
    pub(crate) lines: usize,
    /// By how much, in hundredths of a pawn, the move chosen may fall short of the best. A forced result is never traded.
    pub(crate) variety: u16,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            depth: i32::MAX,
            nodes: u64::MAX,
            target: None,
            deadline: None,
            stop: Arc::default(),
            among: Vec::new(),
            lines: 1,
            variety: 0,
        }
    }
}

impl Limits {
    pub(crate) fn halt(&self) -> Halt {
        Halt { deadline: self.deadline, stop: Arc::clone(&self.stop) }
    }

    /// Ends a search after `time` at the latest, and at once if there is only one move.
    pub(crate) fn within(self, time: Duration) -> Limits {
        let end = Instant::now().checked_add(time);
        let sooner = |other: Option<Instant>| other.into_iter().chain(end).min();
        Limits { target: sooner(self.target), deadline: sooner(self.deadline), ..self }
    }

    /// Keeps a search within a fair share of the time left.
    pub(crate) fn on_clock(self, left: Duration, increment: Duration, moves_to_go: Option<u32>) -> Limits {
        let usable = left.saturating_sub(Duration::from_millis(20));
        let share = usable / moves_to_go.unwrap_or(25).clamp(1, 25) + increment * 3 / 4;
        let (now, most) = (Instant::now(), (share * 3).min(usable * 3 / 4));
        Limits { target: now.checked_add((share * 2 / 3).min(most)), deadline: now.checked_add(most), ..self }
    }
}

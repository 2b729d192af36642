//! Search limits and time management.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::game::Move;
use crate::solver::Halt;

/// A search ends at the first of these limits that it meets.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub(crate) depth: i32,
    pub(crate) nodes: u64,
    /// The soft time limit, after which no new iteration is begun.
    pub(crate) target: Option<Instant>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) stop: Arc<AtomicBool>,
    /// The moves to choose from. An empty list means all legal moves.
    pub(crate) root_moves: Vec<Move>,
    /// The number of best moves that get a score and a line (MultiPV).
    pub(crate) lines: usize,
    /// The most root noise, in centipawns. A forced result is never given up for it.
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
            root_moves: Vec::new(),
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
    pub(crate) fn on_clock(self, time: TimeLeft) -> Limits {
        let (now, (target, most)) = (Instant::now(), time.budget());
        Limits { target: now.checked_add(target), deadline: now.checked_add(most), ..self }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLeft {
    pub(crate) left: Duration,
    pub(crate) increment: Duration,
    /// The moves until the next time control, if there is one.
    pub(crate) moves_to_go: Option<u32>,
    /// The time that each move costs outside its search.
    pub(crate) overhead: Duration,
    /// Whether an earlier part of this turn has had its search.
    pub(crate) is_mid_turn: bool,
}

impl TimeLeft {
    pub(crate) const USUAL_OVERHEAD: Duration = Duration::from_millis(10);
    /// The time is shared out as if this many moves were left.
    const MOVES_PLANNED: u32 = 25;
    /// The overhead of this many more moves is kept back, since no search is short enough to make up for it.
    const MOVES_RESERVED: u32 = 200;

    /// Returns the soft and the hard time limit.
    pub(crate) fn budget(self) -> (Duration, Duration) {
        let moves = self.moves_to_go.unwrap_or(u32::MAX).max(1);
        let usable = self.left.saturating_sub(Duration::from_millis(20) + self.overhead);
        let reserve = self.overhead.saturating_sub(self.increment) * (moves - 1).min(Self::MOVES_RESERVED);
        // The overhead is only an estimate, so even the reserve gives a little to each search.
        let share =
            (usable.saturating_sub(reserve) / moves.min(Self::MOVES_PLANNED)).max(usable / Self::MOVES_RESERVED);
        // The increment comes once a turn, and the first part's search has looked at the others.
        let share = if self.is_mid_turn { share / 4 } else { share + self.increment * 3 / 4 };
        let most = (share * 3).min(usable * 3 / 4);
        ((share * 2 / 3).min(most), most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(left: u64, increment: u64) -> TimeLeft {
        let [left, increment] = [left, increment].map(Duration::from_millis);
        TimeLeft { left, increment, moves_to_go: None, overhead: TimeLeft::USUAL_OVERHEAD, is_mid_turn: false }
    }

    /// Counts the turns of `parts` parts, up to 1,000, that a player lasts by always going 3 ms over the limit.
    fn turns_survived(mut time: TimeLeft, parts: u32) -> usize {
        let mut plays_a_turn = |_: &u32| {
            for part in 0..parts {
                let spent = TimeLeft { is_mid_turn: part > 0, ..time }.budget().1 + Duration::from_millis(3);
                let Some(left) = time.left.checked_sub(spent) else { return false };
                time.left = left;
            }
            time.left += time.increment;
            true
        };
        (0..1000).take_while(&mut plays_a_turn).count()
    }

    #[test]
    fn a_clock_lasts_for_a_long_game_even_if_every_search_runs_to_its_deadline() {
        assert!(turns_survived(clock(30_000, 0), 1) > 180);
        assert!(turns_survived(clock(30_000, 0), 2) > 120);
        assert_eq!(turns_survived(clock(1_000, 100), 1), 1000);
        assert_eq!(turns_survived(clock(5_000, 2_000), 12), 1000);
    }

    #[test]
    fn a_full_clock_is_used_and_an_empty_one_is_not() {
        assert!((7..9).contains(&clock(300_000, 0).budget().0.as_secs()));
        assert!(clock(200, 0).budget().1 < Duration::from_millis(3));
        assert_eq!(clock(25, 5_000).budget(), (Duration::ZERO, Duration::ZERO));
        let last_move = TimeLeft { moves_to_go: Some(1), ..clock(1_000, 0) };
        assert!((700..750).contains(&last_move.budget().1.as_millis()));
    }
}

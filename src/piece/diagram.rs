//! A kind's moves as a picture around the piece.

use super::{ConcretePieceType, LONGEST_LEG, Movement};
use crate::text::fitted;

/// What a piece can do on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Nothing,
    Move,
    Capture,
    Both,
}

impl Mark {
    pub(crate) const LEGEND: &str = "o moves  x captures  * both";

    pub(crate) fn symbol(self) -> char {
        ['·', 'o', 'x', '*'][self as usize]
    }
}

impl ConcretePieceType {
    /// What White's piece can do at this offset, if its path and regions allow it.
    pub(crate) fn mark_at(&self, dx: i32, dy: i32) -> Mark {
        let arriving = || self.movements().iter().filter(|movement| movement.arrives(dx.into(), dy.into()));
        let (moves, captures) = (arriving().any(Movement::may_move), arriving().any(Movement::may_capture));
        [Mark::Nothing, Mark::Move, Mark::Capture, Mark::Both][usize::from(moves) + 2 * usize::from(captures)]
    }

    /// The rows of the diagram, from the furthest forward, with two columns a square.
    pub(crate) fn diagram(&self, symbol: char, radius: i32) -> Vec<String> {
        let cell =
            |dx, dy| fitted(&if (dx, dy) == (0, 0) { symbol } else { self.mark_at(dx, dy).symbol() }.to_string(), 2);
        (-radius..=radius).rev().map(|dy| (-radius..=radius).map(|dx| cell(dx, dy)).collect()).collect()
    }

    /// The radius that shows every stop. An unlimited move is shown as far as on an 8x8 board.
    pub(crate) fn diagram_radius(&self) -> i32 {
        let furthest = |long: i32, range: i32, before: i32| {
            let room = if range > LONGEST_LEG || range == 7 { 7 } else { LONGEST_LEG } - before;
            (before + long * range.min(room / long).max(1)).min(LONGEST_LEG)
        };
        let of_movement = |movement: &Movement| {
            let long = movement.legs().0;
            let second = movement.then.map_or(0, |leg| furthest(leg.dx.abs().max(leg.dy.abs()), leg.range, long));
            furthest(long, movement.range, 0).max(second)
        };
        self.movements().iter().map(of_movement).max().unwrap_or(1)
    }
}

//! A kind's moves as a picture around the piece.

use super::ConcretePieceType;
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
    /// What White can do at this offset, from some square and with the way as it needs it.
    pub(crate) fn mark_at(&self, dx: i32, dy: i32) -> Mark {
        let (mut moves, mut captures) = (false, false);
        for movement in self.movements() {
            if movement.steps_to(dx, dy).is_some_and(|steps| steps > i32::from(movement.path.needs_hurdle())) {
                moves |= movement.may_move();
                captures |= movement.may_capture();
            }
        }
        [Mark::Nothing, Mark::Move, Mark::Capture, Mark::Both][usize::from(moves) + 2 * usize::from(captures)]
    }

    /// Its rows, from the furthest forward, two columns a square.
    pub(crate) fn diagram(&self, symbol: char, radius: i32) -> Vec<String> {
        let cell =
            |dx, dy| fitted(&if (dx, dy) == (0, 0) { symbol } else { self.mark_at(dx, dy).symbol() }.to_string(), 2);
        (-radius..=radius).rev().map(|dy| (-radius..=radius).map(|dx| cell(dx, dy)).collect()).collect()
    }

    /// How far from the piece a diagram must extend to show every stop.
    pub(crate) fn diagram_radius(&self) -> i32 {
        let furthest = |long: i32, range: i32| long * range.min(7 / long);
        self.movements().iter().map(|movement| furthest(movement.legs().0, movement.range)).max().unwrap_or(1)
    }
}

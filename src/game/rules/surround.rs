//! Capture by sandwiching enemies in a line.

use crate::grid::{Bits, Square, SquareSet};

const STRAIGHT: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [(i32, i32); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

/// Which runs of enemies can be sandwiched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sandwich {
    pub(crate) has_diagonals: bool,
    pub(crate) longest: Option<u8>,
}

impl Sandwich {
    pub(crate) const USUAL: Sandwich = Sandwich { has_diagonals: false, longest: None };

    /// The unbroken runs of enemies that start next to `anchors` and lead in one direction, cut to the longest allowed.
    #[inline(always)]
    fn runs<const N: usize>(self, anchors: Bits<N>, enemies: Bits<N>, (dx, dy): (i32, i32)) -> Bits<N> {
        let (mut runs, mut length) = (Bits::EMPTY, 0);
        let mut front = anchors.stepped(dx, dy) & enemies;
        while front.any() && Some(length) != self.longest {
            runs |= front;
            (front, length) = (front.stepped(dx, dy) & enemies, length + 1);
        }
        runs
    }

    #[inline(always)]
    fn closed_run<const N: usize>(self, to: Square, friends: Bits<N>, enemies: Bits<N>, step: (i32, i32)) -> Bits<N> {
        let run = self.runs(Bits::of(to), enemies, step);
        run.when((run.stepped(step.0, step.1) & friends).any())
    }

    #[inline(always)]
    fn run_ends<const N: usize>(self, friends: Bits<N>, enemies: Bits<N>, step: (i32, i32)) -> Bits<N> {
        self.runs(friends, enemies, step).stepped(step.0, step.1) - enemies
    }

    pub(crate) fn steps(self) -> impl Iterator<Item = (i32, i32)> {
        STRAIGHT.into_iter().chain(DIAGONAL.into_iter().filter(move |_| self.has_diagonals))
    }

    /// The enemies that a piece arriving on `to` takes.
    pub(crate) fn victims(self, to: Square, friends: SquareSet, enemies: SquareSet) -> SquareSet {
        self.steps().fold(Bits::EMPTY, |victims, step| victims | self.closed_run(to, friends, enemies, step))
    }

    /// The squares with no enemy on which one more friend would take something.
    pub(crate) fn closing_squares(self, friends: SquareSet, enemies: SquareSet) -> SquareSet {
        self.steps().fold(Bits::EMPTY, |ends, step| ends | self.run_ends(friends, enemies, step))
    }

    /// A faster [`Sandwich::victims`] for the usual rule, whose directions are known when compiling.
    pub(crate) fn usual_victims<const N: usize>(to: Square, friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
        STRAIGHT.into_iter().fold(Bits::EMPTY, |all, step| all | Sandwich::USUAL.closed_run(to, friends, enemies, step))
    }

    /// A faster [`Sandwich::closing_squares`] for the usual rule.
    pub(crate) fn usual_closing_squares<const N: usize>(friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
        STRAIGHT.into_iter().fold(Bits::EMPTY, |ends, step| ends | Sandwich::USUAL.run_ends(friends, enemies, step))
    }
}

//! Capture by sandwiching enemies in a line.

use crate::grid::{Bits, Square};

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

    /// Joins what `find` gives in each direction. The loops have fixed lengths, so that they are unrolled.
    #[inline(always)]
    fn in_all_directions<const N: usize>(self, find: impl Fn((i32, i32)) -> Bits<N>) -> Bits<N> {
        let mut all = Bits::EMPTY;
        for step in STRAIGHT {
            all |= find(step);
        }
        if self.has_diagonals {
            for step in DIAGONAL {
                all |= find(step);
            }
        }
        all
    }

    /// The enemies that a piece arriving on `to` takes.
    #[inline(always)]
    pub(crate) fn victims<const N: usize>(self, to: Square, friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
        self.in_all_directions(
            #[inline(always)]
            |step| self.closed_run(to, friends, enemies, step),
        )
    }

    /// The squares with no enemy on which one more friend would take something.
    #[inline(always)]
    pub(crate) fn closing_squares<const N: usize>(self, friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
        self.in_all_directions(
            #[inline(always)]
            |step| self.run_ends(friends, enemies, step),
        )
    }

    /// A faster [`Sandwich::victims`] for the usual rule, whose directions are known when compiling.
    pub(crate) fn usual_victims<const N: usize>(to: Square, friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
        Sandwich::USUAL.victims(to, friends, enemies)
    }

    /// A faster [`Sandwich::closing_squares`] for the usual rule.
    pub(crate) fn usual_closing_squares<const N: usize>(friends: Bits<N>, enemies: Bits<N>) -> Bits<N> {
        Sandwich::USUAL.closing_squares(friends, enemies)
    }
}

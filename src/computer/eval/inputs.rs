//! The inputs of a network: one for each kind, side and square, one for each wall, and some for what is counted.

use super::fingerprint::RulesFingerprint;
use super::symmetry::Symmetry;
use crate::game::{Position, Rules};
use crate::grid::{Bits, Shape, Side, Square, SquareSet, WIDE};

/// A count switches on one input for each unit, up to this many.
const MAX_COUNT: usize = 8;
/// The counts of each side that come before those of its hand: whether it is White, and the checks that it has given.
const BEFORE_HANDS: usize = 2;

/// How a game's inputs are numbered. A *plane* has an input for each square. The planes come first, and then the counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inputs {
    pub(crate) shape: Shape,
    /// The kinds, in an order that does not depend on how the game is written.
    slots: Vec<usize>,
    has_walls: bool,
    has_hands: bool,
}

/// The inputs that are on.
#[derive(Clone, Default)]
pub(super) struct Active {
    planes: Vec<SquareSet>,
    counts: Vec<usize>,
}

impl Inputs {
    pub(crate) fn new(rules: &Rules) -> Inputs {
        let has_hands = Side::BOTH.iter().flat_map(|&side| rules.drop_tables(side)).any(|kind| !kind.is_endless);
        let slots = RulesFingerprint::of(rules).slots;
        Inputs { shape: rules.shape(), slots, has_walls: rules.wall().is_some(), has_hands }
    }

    pub(crate) fn planes(&self) -> usize {
        2 * self.slots.len() + usize::from(self.has_walls)
    }

    fn counts(&self) -> usize {
        2 * (BEFORE_HANDS + if self.has_hands { self.slots.len() } else { 0 })
    }

    /// The first count, which is always on. To Black it is the other side's, so each view has a bias of its own.
    #[inline(always)]
    pub(crate) fn bias(&self) -> usize {
        self.planes() * self.shape.area()
    }

    pub(crate) fn len(&self) -> usize {
        self.bias() + self.counts() * MAX_COUNT
    }

    #[inline(always)]
    fn of_square(&self, plane: usize, square: Square) -> usize {
        plane * self.shape.area() + (square.y() * self.shape.files() + square.x()) as usize
    }

    /// Returns the plane and the square of an input, unless it is a count.
    pub(crate) fn square(&self, input: usize) -> Option<(usize, Square)> {
        let (plane, place) = (input / self.shape.area(), (input % self.shape.area()) as i32);
        (plane < self.planes()).then(|| (plane, Square::at(place % self.shape.files(), place / self.shape.files())))
    }

    /// Returns the input that stands for the same thing once the board has been turned or mirrored.
    pub(crate) fn moved(&self, input: usize, symmetry: Symmetry) -> usize {
        self.square(input).map_or(input, |(plane, square)| self.of_square(plane, symmetry.of(square, self.shape)))
    }

    /// Returns what an input is in Black's view.
    pub(crate) fn seen_by_black(&self, input: usize, view: Symmetry) -> usize {
        self.moved(self.of_other_side(input), view)
    }

    /// Returns the input that stands for the same thing of the other side.
    pub(crate) fn of_other_side(&self, input: usize) -> usize {
        match self.square(input) {
            Some((plane, _)) if plane == 2 * self.slots.len() => input,
            Some((plane, square)) => self.of_square(plane ^ 1, square),
            None => self.bias() + ((input - self.bias()) ^ MAX_COUNT),
        }
    }

    /// Lists the inputs that are on in `position`.
    pub(crate) fn of(&self, position: &Position) -> Box<[u16]> {
        let mut inputs = Vec::new();
        self.update::<WIDE>(&mut Active::default(), position, |input, _| inputs.push(input as u16));
        inputs.into()
    }

    /// Brings `active` up to date, and calls `switch` with each input that changes and whether it goes on. Comparing
    /// sets of squares costs less than following every move, since a search does not evaluate most of its positions.
    #[inline(always)]
    pub(super) fn update<const N: usize>(
        &self,
        active: &mut Active,
        position: &Position,
        mut switch: impl FnMut(usize, bool),
    ) {
        let board = position.board();
        if active.planes.is_empty() {
            *active = Active { planes: vec![Bits::EMPTY; self.planes()], counts: vec![0; self.counts()] };
            switch(self.bias(), true);
        }
        let sides = Side::BOTH.map(|side| board.of_side(side).resized::<N>());
        for (plane, before) in active.planes.iter_mut().enumerate() {
            let now = match self.slots.get(plane / 2) {
                Some(&slot) => board.by_type()[slot].resized() & sides[plane % 2],
                None => board.walls().resized(),
            };
            let changed = now ^ before.resized();
            if changed.any() {
                before.flip(changed);
                for square in changed {
                    switch(self.of_square(plane, square), now.has(square));
                }
            }
        }
        if !self.has_hands && !position.rules().counts_checks {
            return;
        }
        for (count, before) in active.counts.iter_mut().enumerate().skip(2) {
            let side = Side::BOTH[count % 2];
            let now = match (count / 2).checked_sub(BEFORE_HANDS) {
                Some(kind) => board.held(self.slots[kind], side),
                None => position.checks_given(side).into(),
            };
            let (now, first) = (now.min(MAX_COUNT), self.bias() + count * MAX_COUNT);
            for unit in now.min(*before)..now.max(*before) {
                switch(first + unit, now > *before);
            }
            *before = now;
        }
    }
}

//! Goals: reaching squares, making a line, capturing enough pieces or giving enough checks.

use super::line::{LINE_STEPS, lines_among};
use crate::board::Board;
use crate::game::{KindSet, Kinds, Position};
use crate::grid::{Bits, Region, Shape, Side, Square, SquareSet, WIDE, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective<Place = Region> {
    Reach { region: Place, count: usize },
    Line { length: usize, on: Place },
    FewerThan(usize),
    Checks(u8),
}

/// Which side gets one more move after a goal is met. If it meets a goal too, the game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    None,
    Both,
    Only(Side),
}

impl Reply {
    pub(crate) fn is_for(self, side: Side) -> bool {
        self == Reply::Both || self == Reply::Only(side)
    }
}

/// One way to win or to lose, as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GoalRule<Kind = usize> {
    pub(crate) objective: Objective,
    pub(crate) kinds: Kinds<Kind>,
    pub(crate) side: Option<Side>,
    pub(crate) reply: Reply,
}

impl Objective {
    pub(in crate::game) fn map<Place>(self, mut change: impl FnMut(Region) -> Place) -> Objective<Place> {
        match self {
            Objective::Reach { region, count } => Objective::Reach { region: change(region), count },
            Objective::Line { length, on } => Objective::Line { length, on: change(on) },
            Objective::FewerThan(count) => Objective::FewerThan(count),
            Objective::Checks(count) => Objective::Checks(count),
        }
    }
}

/// A [`GoalRule`] with its regions turned into sets of squares, so that it is quick to test after every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) objective: Objective<Zone>,
    /// The kinds that count toward the goal. If it is empty, every kind does.
    pub(crate) kinds: KindSet,
    pub(crate) side: Option<Side>,
    pub(crate) reply: Reply,
}

impl Goal {
    pub(super) fn new(rule: &GoalRule, shape: Shape) -> Goal {
        Goal {
            objective: rule.objective.map(|region| region.on(shape)),
            kinds: KindSet::of(&rule.kinds),
            side: rule.side,
            reply: rule.reply,
        }
    }

    pub(crate) fn is_for(&self, side: Side) -> bool {
        self.side.is_none_or(|only| only == side)
    }

    pub(crate) fn counts(&self, slot: usize) -> bool {
        self.kinds.is_empty() || self.kinds.has(slot)
    }

    /// The pieces of `side` that count for this goal.
    #[inline(always)]
    pub(crate) fn pieces<const N: usize>(&self, board: &Board, side: Side) -> Bits<N> {
        if self.kinds.is_empty() {
            board.of_side(side).resized()
        } else {
            self.kinds.slots().fold(Bits::EMPTY, |pieces, slot| pieces | board.of_type(slot, side).resized())
        }
    }

    /// How many pieces of `side` count for this goal, including those in hand.
    #[inline(always)]
    pub(crate) fn piece_count<const N: usize>(&self, position: &Position, side: Side) -> usize {
        let (board, rules) = (position.board(), position.rules());
        let held = || rules.slots().filter(|&slot| self.counts(slot)).map(|slot| board.held(slot, side)).sum();
        self.pieces::<N>(board, side).len() + if rules.rule_set.drops.is_empty() { 0 } else { held() }
    }

    #[inline(always)]
    pub(crate) fn is_met<const N: usize>(&self, position: &Position, side: Side) -> bool {
        self.is_for(side)
            && match self.objective {
                Objective::FewerThan(count) => self.piece_count::<N>(position, !side) < count,
                Objective::Checks(count) => position.checks_given(side) >= count,
                _ => self.is_met_by(self.pieces::<N>(position.board(), side), side),
            }
    }

    /// Whether the goal would be met if the pieces that count stood on `squares`.
    #[inline(always)]
    pub(crate) fn is_met_by<const N: usize>(&self, squares: Bits<N>, side: Side) -> bool {
        match &self.objective {
            Objective::Reach { region, count } => (squares & region.of(side).resized()).len() >= *count,
            Objective::Line { length, on } => lines_among(squares & on.of(side).resized(), *length).any(),
            Objective::FewerThan(_) | Objective::Checks(_) => false,
        }
    }

    /// The goal's squares for `side`. It is empty for a goal that names none.
    pub(crate) fn squares(&self, side: Side) -> SquareSet {
        match self.objective {
            Objective::Reach { region, .. } | Objective::Line { on: region, .. } if !region.is_everywhere() => {
                region.of(side).when(self.is_for(side))
            }
            _ => SquareSet::EMPTY,
        }
    }

    /// Every set of squares on which `side` could make this goal's line. It is empty for any other objective.
    pub(crate) fn windows(&self, side: Side) -> Vec<SquareSet> {
        let Objective::Line { length, on } = self.objective else { return Vec::new() };
        let window = |(from, (dx, dy)): (Square, (i32, i32))| {
            (0..length as i32).map(|k| Shape::LARGEST.offset(from, k * dx, k * dy)).collect::<Option<SquareSet>>()
        };
        let all = on.of(side).into_iter().flat_map(|from| LINE_STEPS.map(|step| (from, step))).filter_map(window);
        all.filter(|&window| (window - on.of(side)).is_empty()).collect()
    }

    /// The pieces with which `side` has met this goal, for the screen to mark.
    pub(crate) fn winners(&self, position: &Position, side: Side) -> SquareSet {
        let pieces = self.pieces(position.board(), side).when(self.is_met::<WIDE>(position, side));
        match self.objective {
            Objective::Reach { region, .. } => pieces & region.of(side),
            Objective::Line { length, on } => lines_among(pieces & on.of(side), length),
            Objective::FewerThan(_) | Objective::Checks(_) => SquareSet::EMPTY,
        }
    }
}

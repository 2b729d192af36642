//! Goals: reaching squares, making a line, capturing enough pieces or giving enough checks.

use super::line::{Directions, lines_among};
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

/// When pieces that have reached their goal count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Arrival {
    #[default]
    AtOnce,
    /// They count once no single capture could undo the goal.
    Safe,
    /// They count if they are still there after the enemy's turn.
    AfterATurn,
}

/// What refines an objective. The first two fields belong to a line, and the others to reaching squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GoalOptions {
    pub(crate) directions: Directions,
    pub(crate) is_exact: bool,
    pub(crate) arrival: Arrival,
    /// Whether one piece is enough if its side's turn ends with the other squares taken, so that an enemy cannot bar the goal.
    pub(crate) counts_blocked: bool,
}

/// One way to win or to lose, as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GoalRule<Kind = usize> {
    pub(crate) objective: Objective,
    pub(crate) kinds: Kinds<Kind>,
    pub(crate) side: Option<Side>,
    pub(crate) reply: Reply,
    pub(crate) options: GoalOptions,
}

impl<Kind: Default> GoalRule<Kind> {
    /// The goal for both sides and every kind.
    pub(crate) fn plain(objective: Objective) -> Self {
        GoalRule { objective, kinds: Kinds::default(), side: None, reply: Reply::None, options: GoalOptions::default() }
    }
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
    pub(crate) options: GoalOptions,
}

impl Goal {
    pub(super) fn new(rule: &GoalRule, shape: Shape) -> Goal {
        Goal {
            objective: rule.objective.map(|region| region.on(shape)),
            kinds: KindSet::of(&rule.kinds),
            side: rule.side,
            reply: rule.reply,
            options: rule.options,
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
                Objective::Reach { ref region, count }
                    if self.options.arrival != Arrival::AtOnce || self.options.counts_blocked =>
                {
                    self.has_arrived(position, side, region.of(side), count)
                }
                _ => self.is_met_by(self.pieces::<N>(position.board(), side), side),
            }
    }

    #[inline(never)]
    fn has_arrived(&self, position: &Position, side: Side, region: SquareSet, count: usize) -> bool {
        let arrived = self.pieces(position.board(), side) & region;
        let next = (!position.is_mid_turn()).then_some(position.turn());
        let is_blocked =
            self.options.counts_blocked && next == Some(!side) && (region - position.board().blockers()).is_empty();
        let needed = if is_blocked { 1 } else { count };
        let is_attacked = |square| position.captors_in(&position.trial_board(), square, !side).any();
        arrived.len() >= needed
            && match self.options.arrival {
                Arrival::AtOnce => true,
                Arrival::Safe => arrived.len() > needed || !arrived.into_iter().any(is_attacked),
                Arrival::AfterATurn => next == Some(side),
            }
    }

    /// Whether the goal would be met if the pieces that count stood on `squares`, leaving aside when they count.
    #[inline(always)]
    pub(crate) fn is_met_by<const N: usize>(&self, squares: Bits<N>, side: Side) -> bool {
        match &self.objective {
            Objective::Reach { region, count } => (squares & region.of(side).resized()).len() >= *count,
            Objective::Line { length, on } => self.lines(squares & on.of(side).resized(), *length).any(),
            Objective::FewerThan(_) | Objective::Checks(_) => false,
        }
    }

    #[inline(always)]
    fn lines<const N: usize>(&self, pieces: Bits<N>, length: usize) -> Bits<N> {
        lines_among(pieces, length, self.options.directions, self.options.is_exact)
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
        let all = on
            .of(side)
            .into_iter()
            .flat_map(|from| self.options.directions.steps().map(move |step| (from, step)))
            .filter_map(window);
        all.filter(|&window| (window - on.of(side)).is_empty()).collect()
    }

    /// The pieces with which `side` has met this goal, for the screen to mark.
    pub(crate) fn winners(&self, position: &Position, side: Side) -> SquareSet {
        let pieces = self.pieces(position.board(), side).when(self.is_met::<WIDE>(position, side));
        match self.objective {
            Objective::Reach { region, .. } => pieces & region.of(side),
            Objective::Line { length, on } => self.lines(pieces & on.of(side), length),
            Objective::FewerThan(_) | Objective::Checks(_) => SquareSet::EMPTY,
        }
    }
}

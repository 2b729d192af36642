//! How near each side is to a line, to its last check, or to leaving the other too few pieces.

use super::features as feature;
use super::placement::has_few_racers;
use super::tally::Tally;
use crate::cpu::apart;
use crate::game::{Goal, KindSet, Objective, OpenLines, Position};
use crate::grid::{Bits, Side, SquareSet, Zone};

/// Evaluates one side's progress toward its goals.
pub(super) struct GoalEvaluator {
    side: Side,
    /// With drops any free square may be filled, so there are too many possible lines to list.
    has_drops: bool,
    /// Whether any goal is met by occupying squares.
    pub(super) has_places: bool,
    /// The kinds with so few pieces able to reach a goal that each one's path matters.
    pub(super) racers: KindSet,
    checks: Option<u8>,
    goals: Vec<(Goal, Vec<SquareSet>)>,
}

impl GoalEvaluator {
    pub(super) fn new(start: &Position, side: Side) -> GoalEvaluator {
        let rules = start.rules();
        let goals = || rules.goals.iter().filter(|goal| goal.is_for(side));
        let has_drops = !rules.drop_tables(side).is_empty();
        let windows = |goal: &Goal| if has_drops { Vec::new() } else { goal.windows(side) };
        let races = |slot| goals().any(|goal| goal.counts(slot) && has_few_racers(goal, start, side));
        GoalEvaluator {
            side,
            has_drops,
            has_places: goals().any(|goal| matches!(goal.objective, Objective::Reach { .. } | Objective::Line { .. })),
            racers: rules.slots().filter(|&slot| races(slot)).collect(),
            checks: goals()
                .filter_map(|goal| if let Objective::Checks(count) = goal.objective { Some(count) } else { None })
                .min(),
            goals: goals().map(|goal| (*goal, windows(goal))).collect(),
        }
    }

    /// Returns how many more checks win, in games that count them.
    #[inline(always)]
    pub(super) fn checks_left(&self, position: &Position) -> Option<usize> {
        self.checks.map(|count| count.saturating_sub(position.checks_given(self.side)).into())
    }

    fn open_lines<const N: usize>(&self, position: &Position, goal: &Goal, length: usize, on: &Zone) -> OpenLines<N> {
        let (board, on) = (position.board(), on.of(self.side));
        apart(
            #[inline(always)]
            || {
                OpenLines::new(
                    goal.pieces(board, self.side) & on.resized(),
                    (on - board.blockers()).resized(),
                    length,
                    goal.options.directions,
                )
            },
        )
    }

    #[inline(always)]
    pub(super) fn count<const N: usize>(&self, position: &Position, tally: &mut impl Tally) {
        let (board, to_move) = (position.board(), usize::from(position.turn() == self.side));
        for (goal, windows) in &self.goals {
            match goal.objective {
                Objective::Line { length, on } if self.has_drops => {
                    let lines = self.open_lines::<N>(position, goal, length, &on);
                    for (gaps, count) in lines.within.into_iter().enumerate().take(length.min(5)).skip(1) {
                        tally.add(feature::LINE_GAPS + 5 * to_move + gaps, count as i32);
                    }
                }
                Objective::Line { length, .. } => {
                    let counts = apart(
                        #[inline(always)]
                        || self.lines(position, goal.pieces::<N>(board, self.side), length, windows),
                    );
                    for (effort, count) in counts.into_iter().enumerate() {
                        tally.add(feature::LINE_EFFORT + 8 * to_move + effort, count);
                    }
                }
                Objective::FewerThan(count) => {
                    let spare = goal.pieces::<N>(board, !self.side).len().saturating_sub(count);
                    tally.add(feature::CAPTURES_LEFT + spare.min(7), 1);
                }
                Objective::Checks(_) | Objective::Reach { .. } => {}
            }
        }
        if let Some(left @ ..4) = self.checks_left(position) {
            tally.add(feature::CHECKS_LEFT + left, 1);
        }
    }

    /// Counts the possible lines by the moves to fill them. A gap that no piece can step into costs extra.
    #[inline(always)]
    fn lines<const N: usize>(
        &self,
        position: &Position,
        ours: Bits<N>,
        length: usize,
        windows: &[SquareSet],
    ) -> [i32; 8] {
        let (mut steps, others) = ([[Bits::EMPTY; 64]; N], position.board().blockers().resized() - ours);
        ours.into_iter()
            .for_each(|from| steps[from.quadrant() % N][from.in_quadrant()] = position.landings(from, self.side));
        let mut counts = [0; 8];
        for window in windows.iter().map(|window| window.resized()) {
            let gaps = window - ours;
            if gaps.len() < length.min(5) {
                let near = (ours - window)
                    .into_iter()
                    .fold(Bits::EMPTY, |near, from| near | steps[from.quadrant() % N][from.in_quadrant()]);
                let effort = gaps.len() + (gaps - near).len() + (gaps & others).len();
                counts.get_mut(effort).into_iter().for_each(|count| *count += 1);
            }
        }
        counts
    }

    /// Returns the squares on which a legal move meets a goal at once. Moves to them are never pruned.
    #[inline(always)]
    pub(super) fn winning_squares<const N: usize>(&self, position: &Position) -> Bits<N> {
        let mut squares = Bits::EMPTY;
        let reached_by = |pieces: Bits<N>| {
            pieces.into_iter().fold(Bits::EMPTY, |reached, from| reached | position.landings(from, self.side))
        };
        for (goal, windows) in &self.goals {
            let ours = goal.pieces::<N>(position.board(), self.side);
            let drops = if self.has_drops {
                position.drop_squares(self.side, |slot| goal.counts(slot)).resized()
            } else {
                Bits::EMPTY
            };
            if let (Objective::Line { length, on }, true) = (&goal.objective, self.has_drops) {
                let gaps = self.open_lines::<N>(position, goal, *length, on).last_gaps;
                squares |= if (gaps - drops).any() { gaps & (drops | reached_by(ours)) } else { gaps };
            }
            if let Objective::Reach { ref region, count } = goal.objective
                && (ours & region.of(self.side).resized()).len() + 1 >= count
            {
                // A royal often waits beside a guarded goal, which is no threat and should not extend the search.
                let region = region.of(self.side).resized();
                let arrivals = (ours - region).into_iter().map(|from| position.safe_landings(from, self.side, region));
                squares |= arrivals.fold(drops & region, |all, squares| all | squares);
            }
            for window in windows.iter().map(|window| window.resized()).filter(|&window| !(window - ours).has_several())
            {
                squares |= reached_by(ours - window) & window;
            }
        }
        squares
    }
}

//! How near each side is to a line, or to leaving the other too few pieces.

use crate::board::Board;
use crate::game::{Aim, Goal, LINE_STEPS, Rules};
use crate::grid::{Side, Square, SquareSet};

/// One side's goals, each with the places where its line could lie.
pub(super) struct Prospects {
    side: Side,
    goals: Vec<(Goal, Vec<SquareSet>)>,
}

impl Prospects {
    pub(super) fn new(rules: &Rules, side: Side) -> Prospects {
        let windows = |goal: &Goal| {
            let Aim::Line { length, on } = goal.aim else { return Vec::new() };
            let window = |(from, (dx, dy)): (Square, (i32, i32))| {
                (0..length as i32).map(|k| from.offset(k * dx, k * dy)).collect::<Option<SquareSet>>()
            };
            let all = Square::all().flat_map(|from| LINE_STEPS.map(|step| (from, step))).filter_map(window);
            all.filter(|&window| (window - on.of(side)).is_empty()).collect()
        };
        Prospects {
            side,
            goals: rules
                .terms
                .goals
                .iter()
                .filter(|goal| goal.is_for(side))
                .map(|goal| (*goal, windows(goal)))
                .collect(),
        }
    }

    #[inline(always)]
    pub(super) fn score(&self, board: &Board) -> i32 {
        let mut score = 0;
        for (goal, windows) in &self.goals {
            match goal.aim {
                Aim::Line { length, .. } => {
                    let ours = goal.pieces(board, self.side);
                    for &window in windows {
                        let missing = length - (window & ours).len();
                        let promise = if missing == length { 0 } else { [0, 110, 32, 8, 2, 1, 1, 1][missing] };
                        score += promise >> (2 * (window & board.of_side(!self.side)).len());
                    }
                }
                Aim::FewerThan(count) => {
                    let spare = goal.pieces(board, !self.side).len().saturating_sub(count) as i32;
                    score += 400 / (spare + 1);
                }
                Aim::Reach { .. } => {}
            }
        }
        score
    }

    /// The squares on which arriving might meet a goal at once. Moves there are never pruned.
    #[inline(always)]
    pub(super) fn winning_squares(&self, board: &Board) -> SquareSet {
        let mut squares = SquareSet::EMPTY;
        for (goal, windows) in &self.goals {
            let ours = goal.pieces(board, self.side);
            if let Aim::Reach { region, count } = goal.aim {
                squares |= region.of(self.side).when((ours & region.of(self.side)).len() + 1 >= count);
            }
            for &window in windows {
                squares |= (window - ours).when(!(window - ours).has_several());
            }
        }
        squares
    }
}

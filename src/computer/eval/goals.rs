//! How near each side is to a line, or to leaving the other too few pieces.

use crate::game::{Aim, Goal, Position, Rules};
use crate::grid::{Bits, Side, SquareSet};

/// One side's goals, each with the places where its line could lie.
pub(crate) struct Prospects {
    side: Side,
    goals: Vec<(Goal, Vec<SquareSet>)>,
}

impl Prospects {
    pub(crate) fn new(rules: &Rules, side: Side) -> Prospects {
        let goals = rules.goals.iter().filter(|goal| goal.is_for(side));
        Prospects { side, goals: goals.map(|goal| (*goal, goal.windows(side))).collect() }
    }

    #[inline(always)]
    pub(crate) fn score<const N: usize>(&self, position: &Position) -> i32 {
        let board = position.board();
        let mut score = 0;
        for (goal, windows) in &self.goals {
            match goal.aim {
                Aim::Line { length, .. } => {
                    score += self.lines(position, goal.pieces::<N>(board, self.side), length, windows)
                }
                Aim::FewerThan(count) => {
                    score += 400 / (1 + goal.pieces::<N>(board, !self.side).len().saturating_sub(count) as i32)
                }
                Aim::Reach { .. } => {}
            }
        }
        score
    }

    /// Each place for a line counts by the effort to fill it: a gap that a piece from outside can step into is one move, any other more.
    #[inline(always)]
    fn lines<const N: usize>(&self, position: &Position, ours: Bits<N>, length: usize, windows: &[SquareSet]) -> i32 {
        let (mut steps, others) = ([[Bits::EMPTY; 64]; N], position.board().blockers().resized() - ours);
        ours.into_iter()
            .for_each(|from| steps[from.quadrant() % N][from.in_quadrant()] = position.landings(from, self.side));
        let mut score = 0;
        for window in windows.iter().map(|window| window.resized()) {
            let gaps = window - ours;
            if gaps.len() < length.min(5) {
                let near = (ours - window)
                    .into_iter()
                    .fold(Bits::EMPTY, |near, from| near | steps[from.quadrant() % N][from.in_quadrant()]);
                let effort = gaps.len() + (gaps - near).len() + (gaps & others).len();
                score += [0, 260, 110, 45, 18, 7, 3, 1].get(effort).unwrap_or(&0);
            }
        }
        score
    }

    /// The squares on which a move, if legal, meets a goal at once. Moves there are never pruned.
    #[inline(always)]
    pub(crate) fn winning_squares<const N: usize>(&self, position: &Position) -> Bits<N> {
        let mut squares = Bits::EMPTY;
        let reached_by = |pieces: Bits<N>| {
            pieces.into_iter().fold(Bits::EMPTY, |reached, from| reached | position.landings(from, self.side))
        };
        for (goal, windows) in &self.goals {
            let ours = goal.pieces::<N>(position.board(), self.side);
            if let Aim::Reach { ref region, count } = goal.aim
                && (ours & region.of(self.side).resized()).len() + 1 >= count
            {
                squares |= reached_by(ours - region.of(self.side).resized()) & region.of(self.side).resized();
            }
            for window in windows.iter().map(|window| window.resized()).filter(|&window| !(window - ours).has_several())
            {
                squares |= reached_by(ours - window) & window;
            }
        }
        squares
    }
}

//! How near each side is to a line, to its last check, or to leaving the other too few pieces.

use crate::cpu::apart;
use crate::game::{Aim, Goal, OpenLines, Position, Rules};
use crate::grid::{Bits, Side, SquareSet, Zone};

/// One side's goals, each with the places where its line could lie.
pub(crate) struct Prospects {
    side: Side,
    /// Then any free square may be filled, and the places for a line are too many to go through one by one.
    has_drops: bool,
    goals: Vec<(Goal, Vec<SquareSet>)>,
}

impl Prospects {
    pub(crate) fn new(rules: &Rules, side: Side) -> Prospects {
        let goals = rules.goals.iter().filter(|goal| goal.is_for(side));
        let has_drops = !rules.droppings(side).is_empty();
        let windows = |goal: &Goal| if has_drops { Vec::new() } else { goal.windows(side) };
        Prospects { side, has_drops, goals: goals.map(|goal| (*goal, windows(goal))).collect() }
    }

    fn open_lines<const N: usize>(&self, position: &Position, goal: &Goal, length: usize, on: &Zone) -> OpenLines<N> {
        let (board, on) = (position.board(), on.of(self.side));
        apart(
            #[inline(always)]
            || OpenLines::new(goal.pieces(board, self.side) & on.resized(), (on - board.blockers()).resized(), length),
        )
    }

    #[inline(always)]
    pub(crate) fn score<const N: usize>(&self, position: &Position) -> i32 {
        let board = position.board();
        let mut score = 0;
        for (goal, windows) in &self.goals {
            match goal.aim {
                Aim::Line { length, on } if self.has_drops => {
                    let lines = self.open_lines::<N>(position, goal, length, &on);
                    let weights = [0, 70, 24, 6, 1].into_iter().take(length);
                    score +=
                        lines.within.into_iter().zip(weights).map(|(count, weight)| count as i32 * weight).sum::<i32>();
                }
                Aim::Checks(count) => {
                    let left = count.saturating_sub(position.checks_given(self.side));
                    score += [0, 520, 190, 60].get(usize::from(left)).unwrap_or(&0);
                }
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
            let drops = if self.has_drops {
                position.drop_squares(self.side, |slot| goal.counts(slot)).resized()
            } else {
                Bits::EMPTY
            };
            if let (Aim::Line { length, on }, true) = (&goal.aim, self.has_drops) {
                let gaps = self.open_lines::<N>(position, goal, *length, on).last_gaps;
                squares |= if (gaps - drops).any() { gaps & (drops | reached_by(ours)) } else { gaps };
            }
            if let Aim::Reach { ref region, count } = goal.aim
                && (ours & region.of(self.side).resized()).len() + 1 >= count
            {
                squares |= (drops | reached_by(ours - region.of(self.side).resized())) & region.of(self.side).resized();
            }
            for window in windows.iter().map(|window| window.resized()).filter(|&window| !(window - ours).has_several())
            {
                squares |= reached_by(ours - window) & window;
            }
        }
        squares
    }
}

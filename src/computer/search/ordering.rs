//! Which moves to try first, since a search is fast when it tries the best one early.

use std::cmp::Reverse;

use super::Search;
use crate::computer::score::MOST_PLIES;
use crate::game::Move;
use crate::grid::{Square, SquareSet};

const KNOWN_BEST: i32 = 4 << 20;
const WINNING: i32 = 3 << 20;
const GOOD_CAPTURE: i32 = 2 << 20;
pub(crate) const KILLER: i32 = 1 << 20;
pub(crate) const BAD_CAPTURE: i32 = -(1 << 20);
/// What a drop or a wall gains by being near other pieces.
const NEARNESS: i32 = 3000;
const MOST_CREDIT: i32 = 1 << 14;
/// More moves than this are sorted once, not picked one by one, and ranking them counts as work.
const MANY_MOVES: usize = 200;

/// A side, a kind and a destination. Kinds beyond the eighth share rows, as do squares beyond 8x8, which only blurs the ordering.
pub(crate) type PieceTo = usize;
const PIECE_TOS: usize = 2 * 8 * 64;

/// Which quiet moves have refuted others.
pub(crate) struct History {
    by_squares: Vec<i16>,
    /// By an earlier [`PieceTo`], then by the reply.
    by_reply: Vec<i16>,
    pub(crate) killers: [[Option<Move>; 2]; MOST_PLIES + 2],
}

impl History {
    pub(crate) fn new() -> History {
        History {
            by_squares: vec![0; 2 * 64 * 64],
            by_reply: vec![0; PIECE_TOS * PIECE_TOS],
            killers: [[None; 2]; MOST_PLIES + 2],
        }
    }
}

/// One of 64 places. Like squares of two quadrants get different ones.
fn folded(square: Square) -> usize {
    square.in_quadrant() ^ [0, 0o30, 0o04, 0o34][square.quadrant()]
}

impl Search<'_> {
    pub(crate) fn piece_to(&self, mv: Move) -> PieceTo {
        (self.position.turn().index() * 8 + self.position.mover(mv).unwrap_or(7) % 8) * 64 + folded(mv.to)
    }

    fn places(&self, mv: Move, ply: usize) -> (usize, [Option<usize>; 2]) {
        let piece_to = self.piece_to(mv);
        let after = |back: usize| Some(self.frames[ply.checked_sub(back)?].piece_to? * PIECE_TOS + piece_to);
        ((self.position.turn().index() * 64 + folded(mv.from)) * 64 + folded(mv.to), [after(1), after(2)])
    }

    pub(crate) fn credit(&self, mv: Move, ply: usize) -> i32 {
        let (squares, replies) = self.places(mv, ply);
        replies
            .into_iter()
            .flatten()
            .fold(self.history.by_squares[squares].into(), |sum, place| sum + i32::from(self.history.by_reply[place]))
    }

    fn adjust_credit(&mut self, mv: Move, ply: usize, change: i32) {
        let nudge = |credit: &mut i16| *credit += (change - i32::from(*credit) * change.abs() / MOST_CREDIT) as i16;
        let (squares, replies) = self.places(mv, ply);
        nudge(&mut self.history.by_squares[squares]);
        replies.into_iter().flatten().for_each(|place| nudge(&mut self.history.by_reply[place]));
    }

    /// Rewards the quiet move at `best` on the stack, at the cost of those tried before it from `first`.
    pub(crate) fn reward(&mut self, first: usize, best: usize, ply: usize, depth: i32) {
        let (mv, bonus) = (self.moves[best], (170 * depth - 70).min(1700));
        let killers = &mut self.history.killers[ply];
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        self.adjust_credit(mv, ply, bonus);
        for index in first..best {
            if self.is_quiet(self.moves[index]) {
                self.adjust_credit(self.moves[index], ply, -bonus);
            }
        }
    }

    pub(crate) fn is_quiet(&self, mv: Move) -> bool {
        self.evaluator.is_quiet(&self.position, mv)
    }

    /// Gives a rank to each move on the stack from `first`.
    pub(crate) fn rank_moves(&mut self, first: usize, known_best: Option<Move>, winning: SquareSet, ply: usize) {
        self.ranks.truncate(first);
        let (threats, near) = (self.goal_threats(), self.near_the_action());
        for index in first..self.moves.len() {
            let mv = self.moves[index];
            if index - first >= MANY_MOVES && index % 4 == 0 {
                self.spend(self.weight);
            }
            let rank = if Some(mv) == known_best {
                KNOWN_BEST
            } else if self.stopped {
                0
            } else if winning.has(mv.to) && self.might_win(mv) {
                WINNING
            } else if !self.is_quiet(mv) {
                let order = 16 * self.evaluator.gain(&self.position, mv)
                    - self.position.mover(mv).map_or(0, |slot| self.evaluator.value(slot)) / 8;
                order + if self.survives_exchange(mv, -20) { GOOD_CAPTURE } else { BAD_CAPTURE }
            } else if threats.has(mv.to) {
                KILLER + 2
            } else if let Some(place) = self.history.killers[ply].iter().position(|&killer| killer == Some(mv)) {
                KILLER + 1 - place as i32
            } else {
                self.credit(mv, ply) + if !mv.is_of_a_piece() && near.has(mv.to) { NEARNESS } else { 0 }
            };
            self.ranks.push(rank);
        }
        if self.moves.len() - first > MANY_MOVES {
            let mut ranked: Vec<(i32, Move)> = self.ranks.drain(first..).zip(self.moves.drain(first..)).collect();
            ranked.sort_by_key(|entry| Reverse(entry.0));
            self.ranks.extend(ranked.iter().map(|entry| entry.0));
            self.moves.extend(ranked.iter().map(|entry| entry.1));
        }
    }

    pub(crate) fn might_win(&self, mv: Move) -> bool {
        let slot = mv.promotion().or(self.position.mover(mv));
        slot.is_some_and(|slot| self.position.rules().goals.iter().any(|goal| goal.counts(slot)))
    }

    /// Where a drop or a wall is likeliest to matter: beside any piece where lines win, and else beside an enemy.
    fn near_the_action(&self) -> SquareSet {
        let (position, board) = (&self.position, self.position.board());
        match position.rules().has_line_goal() {
            _ if position.rules().is_plain => SquareSet::EMPTY,
            true => board.pieces().grown(),
            false => board.of_side(!position.turn()).grown(),
        }
    }

    /// Brings the best-ranked of the moves from `index` on to `index`, and returns it with its rank. Its position's start at `first`.
    pub(crate) fn pick(&mut self, first: usize, index: usize) -> (Move, i32) {
        if self.moves.len() - first > MANY_MOVES {
            return (self.moves[index], self.ranks[index]);
        }
        let mut best = (index, self.ranks[index]);
        for (other, &rank) in self.ranks.iter().enumerate().skip(index + 1) {
            if rank > best.1 {
                best = (other, rank);
            }
        }
        self.moves.swap(index, best.0);
        self.ranks.swap(index, best.0);
        (self.moves[index], best.1)
    }
}

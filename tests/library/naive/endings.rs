//! Who has won. A result is `Some(true)` for White, and `None` for a draw.

use super::keys::{Aim, Goal};
use super::{Position, Rules, own};

type Result = Option<bool>;

fn result_for(white: bool, word: &str) -> Result {
    (word != "draw").then_some(white == (word == "win"))
}

impl Goal {
    fn is_met(&self, position: &Position, white: bool) -> bool {
        let counts = |letter: char, white| letter == own(self.letter.unwrap_or(letter), white) && letter != '*';
        let stands = |square| position.pieces.get(&square).is_some_and(|&letter| counts(letter, white));
        let mut squares = position.pieces.keys().copied();
        self.white != Some(!white)
            && match self.aim {
                Aim::Reach(region) => {
                    squares.any(|square| stands(square) && region.holds(square, white, position.size))
                }
                Aim::Line(length) => squares.any(|(x, y)| {
                    [(1, 0), (0, 1), (1, 1), (1, -1)]
                        .iter()
                        .any(|(dx, dy)| (0..length).all(|k| stands((x + k * dx, y + k * dy))))
                }),
                Aim::FewerThan(count) => {
                    position.pieces.values().chain(&position.hands).filter(|&&letter| counts(letter, !white)).count()
                        < count
                }
                Aim::Checks(count) => position.checks[usize::from(!white)] >= count,
            }
    }
}

impl Rules {
    fn has_lost_royal(&self, position: &Position, white: bool) -> bool {
        let is_held =
            !self.keys.spare_royals && self.royal.is_some_and(|royal| position.hands.contains(&own(royal, white)));
        self.keys.blast.is_some()
            && position.began_with_royal[usize::from(!white)]
            && self.royals(position, white).is_empty()
            && !is_held
    }

    pub(super) fn meets_any_goal(&self, position: &Position) -> bool {
        let goals = || self.keys.win.iter().chain(&self.keys.lose);
        [true, false]
            .into_iter()
            .any(|white| self.has_lost_royal(position, white) || goals().any(|goal| goal.is_met(position, white)))
    }

    pub(super) fn result_by_goals(&self, position: &Position) -> Option<Result> {
        let (next, last) = (position.white_moves, !position.white_moves);
        let won = |position: &Position, white| self.keys.win.iter().find(|goal| goal.is_met(position, white));
        let has_lost = |white| self.keys.lose.iter().any(|goal| goal.is_met(position, white));
        let allows = |goal: &Goal, white: bool| goal.replies[usize::from(!white)];
        if let Some(white) = [next, last].into_iter().find(|&white| self.has_lost_royal(position, white)) {
            return Some(Some(!white));
        }
        match (won(position, last), won(position, next)) {
            (Some(one), Some(other)) if allows(one, next) || allows(other, last) => Some(None),
            (Some(goal), _)
                if allows(goal, next) && self.parts(position).values().any(|after| won(after, next).is_some()) =>
            {
                None
            }
            (Some(_), _) => Some(Some(last)),
            (_, other) if has_lost(last) || other.is_some() => Some(Some(next)),
            _ => has_lost(next).then_some(Some(last)),
        }
    }

    fn most_checks(&self, white: bool) -> u8 {
        let goals = self.keys.win.iter().chain(&self.keys.lose).filter(|goal| goal.white != Some(!white));
        goals.map(|goal| if let Aim::Checks(count) = goal.aim { count } else { 0 }).max().unwrap_or(0)
    }

    /// With only what makes two positions differ.
    fn essence(&self, position: &Position) -> Position {
        let takes_en_passant = |&(_, passer): &(_, _)| {
            let removes = |(text, after): (&String, &Position)| {
                !after.pieces.contains_key(&passer) && text.contains(&super::name(position.passage.unwrap().0))
            };
            self.parts(position).iter().any(removes)
        };
        let checks = [true, false].map(|white| position.checks[usize::from(!white)].min(self.most_checks(white)));
        Position { passage: position.passage.filter(takes_en_passant), checks, ..position.clone() }
    }

    fn result_by_repetition(&self, past: &[Position]) -> Option<Result> {
        let ((count, result, checking), now) =
            (self.keys.repetition?, past.last().filter(|now| now.pending.is_none())?);
        let is_same = |earlier: &Position| earlier.pieces == now.pieces && self.essence(earlier) == self.essence(now);
        let first = (0..past.len()).rev().filter(|&place| is_same(&past[place])).nth(count - 1)?;
        let has_checked = |white: bool| {
            let answers =
                past[first + 1..].iter().filter(|position| position.pending.is_none() && position.white_moves != white);
            answers.into_iter().all(|position| self.in_check(position, !white))
        };
        Some(match [true, false].map(has_checked) {
            [white, black] if white != black && checking != result => result_for(white, checking),
            _ => result_for(!now.white_moves, result),
        })
    }

    /// Of the game whose positions are `past`, if it is over.
    pub fn result(&self, past: &[Position]) -> Option<Result> {
        let position = past.last()?;
        let (white, count) = (position.white_moves, |white| position.squares_of(white).count());
        let without_moves = || match self.keys.no_moves {
            _ if self.in_check(position, white) => Some(!white),
            "pass" => (count(true) != count(false)).then(|| count(true) > count(false)),
            "" => self.royal.is_none().then_some(!white),
            word => result_for(white, word),
        };
        (self.result_by_goals(position))
            .or_else(|| self.parts(position).is_empty().then(without_moves))
            .or_else(|| self.result_by_repetition(past))
    }
}

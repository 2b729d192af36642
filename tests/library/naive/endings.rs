//! Who has won. A result is `Some(true)` for White, and `None` for a draw.

use super::keys::{Aim, Goal};
use super::{Position, Rules, Square, own};

type Result = Option<bool>;

fn result_for(white: bool, word: &str) -> Result {
    (word != "draw").then_some(white == (word == "win"))
}

impl Goal {
    /// The value of its `safe`.
    pub fn safe(&self) -> &'static str {
        if let Aim::Reach(_, _, safe, _) = self.aim { safe } else { "false" }
    }
}

impl Rules {
    fn meets(&self, goal: &Goal, position: &Position, white: bool) -> bool {
        let counts = |letter: char, white| letter == own(goal.letter.unwrap_or(letter), white) && letter != '*';
        let stands = |square| position.pieces.get(&square).is_some_and(|&letter| counts(letter, white));
        let mut squares = position.pieces.keys().copied();
        goal.white != Some(!white)
            && match goal.aim {
                Aim::Reach(region, count, safe, blocked) => {
                    let is_inside = |&square: &Square| region.holds(square, white, position.size);
                    let arrived: Vec<Square> = squares.filter(|&square| stands(square)).filter(is_inside).collect();
                    let is_barred = blocked
                        && position.pending.is_none()
                        && position.white_moves != white
                        && !position.empty_squares().any(|at| is_inside(&at));
                    let needed = if is_barred { 1 } else { count };
                    let is_attacked = |&square: &Square| !self.captors(position, square, !white).is_empty();
                    arrived.len() >= needed
                        && match safe {
                            "true" => arrived.len() > needed || !arrived.iter().any(is_attacked),
                            "for a turn" => position.white_moves == white && position.pending.is_none(),
                            _ => true,
                        }
                }
                Aim::Line(length, directions, exact) => squares.any(|(x, y)| {
                    let all = [
                        (1, 0, "all straight ranks"),
                        (0, 1, "all straight files"),
                        (1, 1, "all diagonal"),
                        (1, -1, "all diagonal"),
                    ];
                    all.iter().filter(|line| line.2.contains(directions)).any(|(dx, dy, _)| {
                        let has = |k: i32| stands((x + k * dx, y + k * dy));
                        (0..length).all(has) && !(exact && (has(-1) || has(length)))
                    })
                }),
                Aim::FewerThan(count) => {
                    position.pieces.values().chain(&position.hands).filter(|&&letter| counts(letter, !white)).count()
                        < count
                }
                Aim::Checks(count) => position.checks[usize::from(!white)] >= count,
            }
    }

    fn has_lost_royal(&self, position: &Position, white: bool) -> bool {
        self.keys.blast.is_some()
            && position.began_with_royal[usize::from(!white)]
            && !self.has_a_royal(position, white)
    }

    pub(super) fn meets_any_goal(&self, position: &Position) -> bool {
        let goals = || self.keys.win.iter().chain(&self.keys.lose);
        [true, false]
            .into_iter()
            .any(|white| self.has_lost_royal(position, white) || goals().any(|goal| self.meets(goal, position, white)))
    }

    pub(super) fn result_by_goals(&self, position: &Position) -> Option<Result> {
        let (next, last) = (position.white_moves, !position.white_moves);
        let won = |position: &Position, white| self.keys.win.iter().find(|goal| self.meets(goal, position, white));
        let has_lost = |white| self.keys.lose.iter().any(|goal| self.meets(goal, position, white));
        let allows = |goal: &Goal, white: bool| goal.replies[usize::from(!white)];
        if let Some(white) = [next, last].into_iter().find(|&white| self.has_lost_royal(position, white)) {
            return Some(Some(!white));
        }
        match (won(position, last), won(position, next)) {
            (_, Some(goal)) if goal.safe() == "for a turn" => Some(Some(next)),
            (Some(one), Some(other)) if allows(one, next) || allows(other, last) || one.safe() == "true" => Some(None),
            (Some(goal), _)
                if allows(goal, next) && self.parts(position).values().any(|after| won(after, next).is_some()) =>
            {
                None
            }
            (Some(_), _) => Some(Some(last)),
            (_, other) if has_lost(last) || other.is_some() => Some(Some(next)),
            _ => has_lost(next).then_some(Some(last)).or((position.passes == 2).then_some(None)),
        }
    }

    fn tiebreak(&self, position: &Position) -> Result {
        let worth = |square| match (self.keys.tiebreak, position.pieces[&square].to_ascii_uppercase()) {
            ("pieces", _) | ("points", 'P') => 2,
            ("points", 'X') => 6,
            _ => 0,
        };
        let [white, black] = [true, false].map(|white| position.squares_of(white).map(worth).sum::<i32>());
        let black = black + i32::from(["points", "black wins"].contains(&self.keys.tiebreak));
        (white != black).then_some(white > black)
    }

    fn most_checks(&self, white: bool) -> u8 {
        let goals = self.keys.win.iter().chain(&self.keys.lose).filter(|goal| goal.white != Some(!white));
        goals.map(|goal| if let Aim::Checks(count) = goal.aim { count } else { 0 }).max().unwrap_or(0)
    }

    /// With only what makes two positions differ.
    fn essence(&self, position: &Position) -> Position {
        let takes_en_passant = |_: &_| self.first_parts(position).values().any(|mv| self.is_en_passant(mv));
        let checks = [true, false].map(|white| position.checks[usize::from(!white)].min(self.most_checks(white)));
        Position {
            passage: position.passage.filter(takes_en_passant),
            checks,
            passes: 0,
            gates: Default::default(),
            turns: self.phase(position.turns),
            ..position.clone()
        }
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
            [white, black] if white != black && (checking, result) != ("draw", "draw") => result_for(white, checking),
            _ => result_for(!now.white_moves, result),
        })
    }

    /// Of the game whose positions are `past`, if it is over.
    pub fn result(&self, past: &[Position]) -> Option<Result> {
        let position = past.last()?;
        let (white, count) = (position.white_moves, |white| position.squares_of(white).count());
        let without_moves = || match self.keys.no_moves {
            _ if self.in_check(position, white) => Some(white == (self.keys.checkmate == "win")),
            "pass" => (count(true) != count(false)).then(|| count(true) > count(false)),
            "" => self.royal.is_none().then_some(!white),
            word => result_for(white, word),
        };
        (self.result_by_goals(position))
            .or_else(|| self.parts(position).is_empty().then(without_moves))
            .or_else(|| self.result_by_repetition(past))
            .map(|result| result.or(self.tiebreak(position)))
    }
}

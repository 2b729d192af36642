//! Janggi's `H02-83`. A point is its rank from the top, with 0 for the tenth, and then its file from the left.

use crate::game::notation::spelling::without_marks;
use crate::game::{Move, MoveError, Position};
use crate::grid::{Shape, Square};
use crate::piece::Letter;

/// Whether each rank and file has a digit of its own.
pub(super) fn fits(shape: Shape) -> bool {
    shape.files() <= 9 && shape.ranks() <= 10
}

pub(super) fn write(position: &Position, mv: Move) -> Option<String> {
    let rules = &position.rules;
    (mv.is_plain() && fits(position.shape())).then(|| {
        let letter = position.letter_at(mv.from);
        let letter = Letter { character: rules.wxf_letter(letter.character), ..letter };
        let separator = if position.victims(mv).any() { 'x' } else { '-' };
        format!("{letter}{}{separator}{}", rules.square_name(mv.from), rules.square_name(mv.to))
    })
}

/// The point that `text` starts with, and the rest of it.
fn split_point(text: &str, shape: Shape) -> Option<(Square, &str)> {
    let (digits, rest) = text.split_at_checked(2)?;
    let number: i32 = digits.parse::<u8>().ok()?.into();
    Some((shape.square(number % 10 - 1, shape.ranks() - 1 - (number / 10 + 9) % 10)?, rest))
}

/// Korean records put the piece's name between the points, as in `02馬83`. The points alone settle the move.
pub(super) fn read(position: &Position, text: &str, legal: &[Move]) -> Option<Result<Move, MoveError>> {
    let (bare, shape) = (without_marks(text), Some(position.shape()).filter(|&shape| fits(shape))?);
    let (letter, rest) = Letter::split(&bare).map_or((None, &*bare), |(letter, rest)| (Some(letter.capital()), rest));
    let (from, rest) = split_point(rest, shape)?;
    let (to, "") = split_point(rest.trim_start_matches(|c: char| "-x".contains(c) || !c.is_ascii()), shape)? else {
        return None;
    };
    let letter = letter.map(|letter| Letter { character: position.rules.letter_for_wxf(letter.character), ..letter });
    let letter = letter.map_or(String::new(), |letter| letter.to_string());
    Some(position.read_algebraic(&format!("{letter}{from}{to}"), legal, Position::written))
}

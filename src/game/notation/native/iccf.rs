//! The digits of correspondence chess: `5254` is e2e4, and a fifth digit is the promotion.

use crate::game::notation::spelling::without_marks;
use crate::game::{Move, MoveError, Position};

pub(super) fn has_form(text: &str) -> bool {
    let digits = without_marks(text);
    matches!(digits.len(), 4 | 5) && digits.bytes().all(|digit| (b'1'..=b'8').contains(&digit))
}

pub(super) fn read(position: &Position, text: &str, legal: &[Move]) -> Option<Result<Move, MoveError>> {
    let digits: Vec<u32> = without_marks(text).chars().map(|c| c.to_digit(10)).collect::<Option<_>>()?;
    let square = |at: usize| position.shape().square(*digits.get(at)? as i32 - 1, *digits.get(at + 1)? as i32 - 1);
    let promotion = match *digits.get(4..)? {
        [] => "",
        [digit @ 1..=4] => ["q", "r", "b", "n"][digit as usize - 1],
        _ => return None,
    };
    Some(position.read_algebraic(&format!("{}{}{promotion}", square(0)?, square(2)?), legal, Position::algebraic))
}

//! A drop written as the number of its column, which is enough where stones fall.

use itertools::Itertools;

use crate::game::notation::spelling::without_marks;
use crate::game::{Move, MoveError, Position};

fn drops_in(x: i32, legal: &[Move]) -> Vec<Move> {
    legal.iter().copied().filter(|mv| mv.dropped().is_some() && mv.to.x() == x).collect()
}

pub(super) fn write(position: &Position, mv: Move, legal: &[Move]) -> Option<String> {
    (drops_in(mv.to.x(), legal) == [mv]).then(|| position.rules.notation().file_name(mv.to, position.shape()))
}

pub(super) fn read(position: &Position, text: &str, legal: &[Move]) -> Option<Result<Move, MoveError>> {
    let (number, files) = (i32::from(without_marks(text).parse::<u8>().ok()?), position.shape().files());
    let why_none = || match position.shape().squares().filter(|square| square.x() == number - 1).collect_vec() {
        column if column.is_empty() => format!("there is no column {number}; write 1 to {files}"),
        column if column.iter().all(|&square| position.board.blockers().has(square)) => {
            format!("column {number} is full")
        }
        _ => format!("nothing can be dropped in column {number} now"),
    };
    Some(position.sole(&drops_in(number - 1, legal), legal, why_none))
}

//! Draughts' `11-15` and `15x24x31`, which number the dark squares in reading order from Black's side.
//! Some games name the squares by their coordinates instead, as in `c3-d4`.

use itertools::Itertools;

use crate::game::notation::spelling::without_marks;
use crate::game::{Move, MoveError, Notation, Position};
use crate::grid::{Shape, Square};
use crate::text::quoted;

/// The most chains of jumps that are tried for a capture that does not name all its squares.
const MOST_CHAINS: usize = 10_000;
const SEPARATORS: [char; 4] = ['-', 'x', 'X', ':'];

/// The numbered squares, from 1.
pub(in crate::game) fn squares(shape: Shape) -> impl Iterator<Item = Square> {
    shape.squares().map(move |square| shape.opposite(square)).filter(|square| !square.is_light())
}

pub(super) fn number_of(square: Square, shape: Shape) -> Option<usize> {
    squares(shape).position(|other| other == square).map(|index| index + 1)
}

pub(super) fn write(position: &Position, mv: Move) -> Option<String> {
    let has_name = |&square: &Square| position.rules.notation() == Notation::Squares || !square.is_light();
    let [from, to] =
        [mv.from, mv.to].map(|square| Some(square).filter(has_name).map(|at| position.rules.square_name(at)));
    let has_a_choice = mv.promotion().is_some() && position.role_at(mv.from).choices(mv).len() > 1;
    let separator = (mv.moves_a_piece() && !has_a_choice).then(|| if position.victims(mv).any() { 'x' } else { '-' });
    Some(format!("{}{}{}", from?, separator?, to?))
}

pub(super) fn has_form(text: &str) -> bool {
    let text = without_marks(text);
    let is_square = |name: &str| name.len() <= 2 && name.parse::<u8>().is_ok_and(|number| number > 0);
    text.contains(SEPARATORS) && text.split(SEPARATORS).all(is_square)
}

/// The squares that `text` names, by number or by coordinates.
fn path_in(text: &str, shape: Shape) -> Option<Result<Vec<Square>, MoveError>> {
    let square = |name: &str| match name.parse::<usize>() {
        Ok(number) => Some(number.checked_sub(1).and_then(|index| squares(shape).nth(index)).ok_or_else(|| {
            MoveError::Illegal(format!("there is no square {number}; write 1 to {}", squares(shape).count()))
        })),
        Err(_) => shape.read_square(name).ok().map(Ok),
    };
    let path: Vec<_> = without_marks(text).split(SEPARATORS).map(square).collect::<Option<_>>()?;
    (path.len() > 1).then(|| path.into_iter().collect())
}

pub(super) fn read(position: &Position, text: &str) -> Option<Result<Move, MoveError>> {
    let several = || MoveError::Illegal(format!("{} is several moves; give one part at a time", quoted(text)));
    Some(read_turn(position, text)?.and_then(|parts| parts.into_iter().exactly_one().map_err(|_| several())))
}

/// Reads the parts of a turn. A capture may leave out the squares on its way, and may stop before the turn does.
pub(in crate::game) fn read_turn(position: &Position, text: &str) -> Option<Result<Vec<Move>, MoveError>> {
    let path = path_in(text, position.shape()).filter(|_| position.rules.notation().is_of_draughts())?;
    Some(path.and_then(|path| {
        let direct = follow(position, &path);
        if direct.as_ref().is_ok_and(|(_, is_whole)| *is_whole) {
            return direct.map(|(parts, _)| parts);
        }
        // Chains that take the same pieces in another order are one move.
        let chains = chains_along(position, &path)?.into_iter().unique_by(|(_, key)| *key).map(|(parts, _)| parts);
        match chains.at_most_one() {
            Ok(Some(parts)) => Ok(parts),
            Ok(None) => direct.map(|(parts, _)| parts),
            Err(chains) => {
                Err(MoveError::Ambiguous(chains.map(|parts| position.written_line(&parts).concat()).collect()))
            }
        }
    }))
}

/// The moves from each square of `path` to the next, and whether they finish the turn.
fn follow(start: &Position, path: &[Square]) -> Result<(Vec<Move>, bool), MoveError> {
    let (mut position, mut parts) = (start.clone(), Vec::new());
    for (&from, &to) in path.iter().tuple_windows() {
        if !parts.is_empty() && !position.is_mid_turn() {
            return Err(MoveError::Illegal(format!("the turn is over on {}", position.rules.square_name(from))));
        }
        let mv = position.read_algebraic(&format!("{from}{to}"), &position.legal_moves(), Position::written)?;
        position.make(mv);
        parts.push(mv);
    }
    Ok((parts, !position.is_mid_turn()))
}

/// The whole turns that start and end as `path` does and visit its other squares in order, each with the key after it.
fn chains_along(start: &Position, path: &[Square]) -> Result<Vec<(Vec<Move>, u64)>, MoveError> {
    let (mut open, mut chains) = (vec![(Vec::<Move>::new(), start.clone())], Vec::new());
    for _ in 0..MOST_CHAINS {
        let Some((parts, position)) = open.pop() else { return Ok(chains) };
        let from = parts.last().map_or(path[0], |mv| mv.to);
        if parts.is_empty() || position.is_mid_turn() {
            for mv in position.legal_moves().into_iter().filter(|mv| mv.moves_a_piece() && mv.from == from) {
                let mut after = position.clone();
                after.make(mv);
                open.push(([&*parts, &[mv]].concat(), after));
            }
        } else if path.last() == Some(&from) {
            let mut visited = parts.iter().map(|mv| mv.to);
            chains.extend(
                path[1..].iter().all(|square| visited.contains(square)).then(|| (parts.clone(), position.key())),
            );
        }
    }
    Err(MoveError::Illegal("that piece has too many ways to jump; write every square that it lands on".to_owned()))
}

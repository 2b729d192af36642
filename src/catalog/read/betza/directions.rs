//! Which of an atom's vectors the direction letters select.

use itertools::Itertools;

use super::{BetzaError, DIRECTION_LETTERS, Vector, refuse};
use crate::piece::{Directions, Movement};

fn in_half(letter: char, (dx, dy): Vector) -> bool {
    match letter {
        'f' => dy > 0,
        'b' => dy < 0,
        'r' => dx > 0,
        'l' => dx < 0,
        'v' => dy != 0,
        _ => dx != 0,
    }
}

fn long_leg((dx, dy): Vector) -> Vector {
    if dx.abs() > dy.abs() { (dx, 0) } else { (0, dy) }
}

/// The vectors of an atom that the direction letters among `modifiers` select.
pub(super) fn selected(atom: &Movement, modifiers: &[char], start: usize) -> Result<Vec<Vector>, BetzaError> {
    let (all, (long, short)) = (atom.vectors(), atom.legs());
    let (oblique, diagonal) = (short != 0 && short != long, short == long);
    let direction = |index: usize| modifiers.get(index).copied().filter(|&c| DIRECTION_LETTERS.contains(c));
    if (0..modifiers.len()).all(|index| direction(index).is_none()) {
        return Ok(all);
    }
    let mut chosen = Vec::new();
    let mut choose =
        |wanted: &dyn Fn(Vector) -> bool| chosen.extend(all.iter().copied().filter(|&vector| wanted(vector)));
    let mut indices = 0..modifiers.len();
    while let Some(index) = indices.next() {
        let Some(first) = direction(index) else { continue };
        let crosses = |second: char| "fbv".contains(first) != "fbv".contains(second);
        let paired = match (first, direction(index + 1)) {
            ('h', Some(hand @ ('l' | 'r'))) if oblique => {
                choose(&|(dx, dy)| ((dx * dy > 0) == (dy.abs() > dx.abs())) == (hand == 'r'));
                true
            }
            ('h', _) if oblique => {
                let remedy = "write it after a direction (`fh`), or as `hr` or `hl`";
                return refuse(start + index, "`h` stands alone", remedy);
            }
            ('h', _) => {
                return refuse(start + index, "`h` has no meaning on a straight or diagonal atom", "leave it out");
            }
            (_, Some('h')) if oblique => {
                choose(&|vector| in_half(first, vector));
                true
            }
            (_, second) if oblique => {
                let second = second.filter(|&second| second == first || crosses(second));
                choose(&|vector| in_half(first, vector) && in_half(second.unwrap_or(first), long_leg(vector)));
                second.is_some()
            }
            (_, second) => {
                let second = second.filter(|&second| {
                    diagonal && crosses(second) && [first, second].iter().all(|&c| "fblr".contains(c))
                });
                choose(&|vector| in_half(first, vector) && in_half(second.unwrap_or(first), vector));
                second.is_some()
            }
        };
        if paired {
            indices.next();
        }
    }
    Ok(chosen.into_iter().sorted().dedup().collect())
}

/// Groups `vectors` into few movements, so that they are short to describe.
pub(super) fn compacted(atom: Movement, mut vectors: Vec<Vector>) -> Vec<Movement> {
    if vectors.len() == atom.vectors().len() {
        return vec![atom];
    }
    let mut movements = Vec::new();
    while let Some((dx, dy)) = vectors.pop() {
        let pairing = [((-dx, dy), Directions::Mirror), ((-dx, -dy), Directions::Line)]
            .into_iter()
            .find(|pair| vectors.contains(&pair.0));
        vectors.retain(|&vector| pairing.is_none_or(|pair| pair.0 != vector));
        movements.push(Movement { dx, dy, directions: pairing.map_or(Directions::Single, |pair| pair.1), ..atom });
    }
    movements
}

/// Whether other programs read these modifiers differently: a pair on crossing axes that holds `v` or `s`.
pub(super) fn is_disputed(atom: &Movement, modifiers: &[char]) -> bool {
    let (long, short) = atom.legs();
    let is_pair = |pair: &[char]| {
        let crosses = pair[1] == 'h' || "fbv".contains(pair[0]) != "fbv".contains(pair[1]);
        let has_axis = "vs".contains(pair[0]) || (long == short && "vs".contains(pair[1]));
        pair.iter().all(|&letter| DIRECTION_LETTERS.contains(letter)) && crosses && has_axis
    };
    let mut rest = modifiers;
    // Letters pair up from the left, so `fsfN` does not hold `sf`.
    while let [first, second, after @ ..] = rest {
        if short != 0 && is_pair(&[*first, *second]) {
            return true;
        }
        let are_directions = [first, second].iter().all(|&&letter| DIRECTION_LETTERS.contains(letter));
        rest = if are_directions { after } else { &rest[1..] };
    }
    false
}

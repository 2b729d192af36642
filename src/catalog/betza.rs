//! Betza notation: `mfW cfF imnfD`. A letter that is not understood is refused, never skipped.

use crate::grid::{Region, SquareSet};
use crate::piece::{ATOMS, Directions, LONGEST_RANGE, Movement, Only, Path};
use crate::text::quoted;

type Vector = (i32, i32);

const DIRECTION_LETTERS: &str = "fblrvsh";

#[derive(Debug)]
pub(super) struct BetzaError {
    /// In characters, from 1.
    pub(super) column: usize,
    pub(super) cause: String,
    pub(super) remedy: &'static str,
}

fn refuse<T>(index: usize, cause: impl Into<String>, remedy: &'static str) -> Result<T, BetzaError> {
    Err(BetzaError { column: index + 1, cause: cause.into(), remedy })
}

pub(super) fn parse(text: &str) -> Result<Vec<Movement>, BetzaError> {
    let mut parser = Parser { text: text.chars().collect(), at: 0, movements: Vec::new() };
    if text.trim().is_empty() {
        return refuse(
            0,
            "there is no move here",
            "write one, such as \"N\"; for a piece that never moves, write `moves = []`",
        );
    }
    while parser.at < parser.text.len() {
        if parser.take(char::is_whitespace).is_none() {
            parser.group()?;
        }
    }
    Ok(parser.movements)
}

struct Parser {
    text: Vec<char>,
    at: usize,
    movements: Vec<Movement>,
}

impl Parser {
    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let c = self.text.get(self.at).copied().filter(|&c| wanted(c))?;
        self.at += 1;
        Some(c)
    }

    fn group(&mut self) -> Result<(), BetzaError> {
        let start = self.at;
        while self.take(|c| "mcnpgie".contains(c) || DIRECTION_LETTERS.contains(c)).is_some() {}
        let modifiers = self.text[start..self.at].to_vec();
        let has = |letter| modifiers.contains(&letter);
        let mut paths = (start..self.at).filter(|&index| "npg".contains(self.text[index]));
        let path_at = paths.next();
        if let Some(second) = paths.find(|&index| Some(self.text[index]) != path_at.map(|first| self.text[first])) {
            return refuse(
                second,
                format!("`{}` follows another of `n`, `p` and `g`", self.text[second]),
                "a move has one path, so keep one; a piece's name is not Betza",
            );
        }
        let (leaps, range) = self.atom_and_range(start)?;
        let path = [('n', Path::Lame), ('p', Path::Screen), ('g', Path::Hop)]
            .into_iter()
            .find(|path| has(path.0))
            .map_or(Path::Clear, |path| path.1);
        if path.needs_hurdle() && range == 1 {
            return refuse(
                path_at.unwrap_or(start),
                "this move passes another piece, so at range 1 it could never arrive",
                "use a rider, as in `pR` or `gQ`",
            );
        }
        if let Some(second) = (0..modifiers.len())
            .filter(|&index| DIRECTION_LETTERS.contains(modifiers[index]))
            .nth(1)
            .filter(|_| leaps.len() > 1)
        {
            return refuse(
                start + second,
                "a pair of directions is unclear on `K` and `Q`",
                "write out the straight and the diagonal atom, as in `sbW bF`",
            );
        }
        let only = (has('m') != has('c')).then_some(if has('m') { Only::Move } else { Only::Capture });
        let from = if has('i') { Region::facing(SquareSet::rank(1)) } else { Region::ANYWHERE };
        for (dx, dy) in leaps {
            let everywhere = Movement { dx, dy, range, directions: Directions::All, path, only, from };
            self.movements.extend(compacted(everywhere, selected(&everywhere, &modifiers, start)?));
        }
        Ok(())
    }

    fn atom_and_range(&mut self, group_start: usize) -> Result<(Vec<Vector>, i32), BetzaError> {
        let start = self.at;
        let (leaps, mut range) = match self.take(|c| !c.is_whitespace()) {
            None => {
                return refuse(
                    group_start,
                    "these modifiers have no atom after them",
                    "end the group with a capital, as in `nN`, with no space before it",
                );
            }
            Some('K') => (vec![(1, 0), (1, 1)], 1),
            Some('Q') => (vec![(1, 0), (1, 1)], LONGEST_RANGE),
            Some('R') => (vec![(1, 0)], LONGEST_RANGE),
            Some('B') => (vec![(1, 1)], LONGEST_RANGE),
            Some('(') => (vec![self.leap(start)?], 1),
            Some(letter) => match ATOMS.iter().find(|atom| atom.0 == letter) {
                Some(atom) => (vec![atom.1], 1),
                None => {
                    return refuse(
                        start,
                        format!("{} is not supported", quoted(&letter.to_string())),
                        "the atoms are W F D N A H C L Z J G K Q R B and (a,b); the modifiers are m c n p g i e f b l r v s h",
                    );
                }
            },
        };
        if self.text[self.at..].starts_with(&self.text[start..self.at]) {
            self.at += self.at - start;
            range = LONGEST_RANGE;
        }
        let range_start = self.at;
        if let Some(digit) = self.digit() {
            range = if digit == 0 { LONGEST_RANGE } else { digit.min(LONGEST_RANGE) };
        }
        if self.digit().is_some() {
            return refuse(range_start, "a range has one digit", "write 1 to 7, or 0 for any distance");
        }
        Ok((leaps, range))
    }

    fn digit(&mut self) -> Option<i32> {
        self.take(|c| c.is_ascii_digit()).map(|digit| digit as i32 - '0' as i32)
    }

    /// The rest of `(a,b)`.
    fn leap(&mut self, start: usize) -> Result<Vector, BetzaError> {
        let mut leg = |end: char| {
            self.take(|c| c == ' ');
            let length = self.digit().filter(|&length| length <= LONGEST_RANGE)?;
            self.take(|c| c == end).map(|_| length)
        };
        match leg(',').and_then(|a| Some((a, leg(')')?))) {
            Some((0, 0)) => refuse(start, "`(0,0)` is no move", "make one of the two greater than 0"),
            Some((a, b)) => Ok((a.max(b), a.min(b))),
            None => refuse(start, "this leap cannot be read", "write two numbers from 0 to 7, as in `(1,4)`"),
        }
    }
}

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
fn selected(atom: &Movement, modifiers: &[char], start: usize) -> Result<Vec<Vector>, BetzaError> {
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
                return refuse(
                    start + index,
                    "`h` stands alone",
                    "write it after a direction (`fh`), or as `hr` or `hl`",
                );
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
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen)
}

/// Few movements that have exactly `vectors`, so that they are short to describe.
fn compacted(atom: Movement, mut vectors: Vec<Vector>) -> Vec<Movement> {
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

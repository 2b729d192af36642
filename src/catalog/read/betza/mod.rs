//! Betza notation: `mfW cfF imnfD`. A letter that is not understood is refused, never skipped.

mod directions;
mod extensions;

use directions::{compacted, is_disputed, selected};

use crate::grid::Region;
use crate::piece::{ATOMS, Directions, LONGEST_LEG, Movement, NO_MOVES, Only, Path, UNLIMITED};
use crate::text::quoted;

type Vector = (i32, i32);

const DIRECTION_LETTERS: &str = "fblrvsh";

#[derive(Debug)]
pub(crate) struct BetzaError {
    /// The column counts characters, from 1.
    pub(crate) column: usize,
    pub(crate) cause: String,
    pub(crate) remedy: &'static str,
}

fn refuse<T>(index: usize, cause: impl Into<String>, remedy: &'static str) -> Result<T, BetzaError> {
    Err(BetzaError { column: index + 1, cause: cause.into(), remedy })
}

/// What to write in place of a letter that is not understood. Most such letters are from H. G. Muller's XBetza.
fn remedy_for(letter: char) -> &'static str {
    match letter {
        'a' | 'y' | 't' | '[' => {
            "write a second leg with `~`, as in the griffon's `*(1,1)x1~(0,1)xany`; a leap that can be blocked is `n`, as in `nN`"
        }
        'O' => "castling is a rule of the game; give it `castling = \"rook\"`",
        'k' => "to limit checks, give the game `forbid = { piece = \"NAME\", gives_check = true }`",
        'j' => "a piece that must pass another is `p` or `g`, as in `pR`, or `gW2` for a jump over its neighbour",
        'z' | 'q' => "a path turns at most once, with `~`, as in `*(1,1)x1~(0,1)xany`; or list its squares as leaps",
        'U' => "list the leaps, or let the game drop the piece with `drops`",
        'X' | 'Y' => "write a long leap by its two legs, as in `(4,1)`",
        'o' | 'd' | 'u' | 'x' => {
            "no move wraps round the board, takes a friend, swaps places or lends a power; leave it out"
        }
        _ => "the atoms are W F D N A H C L Z J G K Q R B and (a,b); the modifiers are m c n p g i e f b l r v s h",
    }
}

#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) movements: Vec<Movement>,
    /// The groups that other programs read otherwise.
    pub(crate) disputed: Vec<String>,
    pub(crate) mentions_en_passant: bool,
}

pub(crate) fn parse(text: &str) -> Result<Reading, BetzaError> {
    let mut parser = Parser { text: text.chars().collect(), at: 0, reading: Reading::default() };
    if text.trim() == NO_MOVES {
        return Ok(parser.reading);
    }
    if text.trim().is_empty() {
        let remedy = "write one, such as \"N\"; for a piece that never moves, write `moves = []`";
        return refuse(0, "there is no move here", remedy);
    }
    while parser.at < parser.text.len() {
        if parser.take(char::is_whitespace).is_none() {
            parser.group()?;
        }
    }
    Ok(parser.reading)
}

struct Parser {
    text: Vec<char>,
    at: usize,
    reading: Reading,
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
            let remedy = "a move has one path, so keep one; a piece's name is not Betza";
            return refuse(second, format!("`{}` follows another of `n`, `p` and `g`", self.text[second]), remedy);
        }
        let vector = self.vector()?;
        let (leaps, range) = match vector {
            Some(vector) => (Vec::new(), vector.range),
            None => self.atom_and_range(start)?,
        };
        let path = [('n', Path::Lame), ('p', Path::Screen), ('g', Path::Hop)]
            .into_iter()
            .find(|path| has(path.0))
            .map_or(vector.map_or(Path::Clear, |vector| vector.path), |path| path.1);
        if path.needs_hurdle() && range == 1 {
            return refuse(
                path_at.unwrap_or(start),
                "this move passes another piece, so at range 1 it could never arrive",
                "use a rider, as in `pR` or `gQ`",
            );
        }
        check_directions(start, &modifiers, leaps.len())?;
        let only = (has('m') != has('c')).then_some(if has('m') { Only::Move } else { Only::Capture });
        let from = match self.region('@')? {
            Some(_) if has('i') => return refuse(start, "`i` and `@` both say where this move starts", "keep one"),
            region => region.unwrap_or(if has('i') { Region::SECOND_RANK } else { Region::Anywhere }),
        };
        let to = self.region(':')?.unwrap_or(Region::Anywhere);
        if path.needs_hurdle() && vector.is_some_and(|vector| vector.then.is_some()) {
            let remedy = "leave out the `p` or `g`";
            return refuse(start, "`~` goes on from the first stop, where this move never arrives", remedy);
        }
        self.reading.mentions_en_passant |= has('e');
        self.reading.movements.extend(vector.map(|vector| Movement { path, only, from, to, ..vector }));
        for (dx, dy) in leaps {
            let everywhere = Movement { dx, dy, range, directions: Directions::All, path, only, from, to, then: None };
            self.reading.movements.extend(compacted(everywhere, selected(&everywhere, &modifiers, start)?));
            if is_disputed(&everywhere, &modifiers) {
                self.reading.disputed.push(self.text[start..self.at].iter().collect());
            }
        }
        Ok(())
    }

    fn atom_and_range(&mut self, group_start: usize) -> Result<(Vec<Vector>, i32), BetzaError> {
        let start = self.at;
        let (leaps, mut range) = match self.take(|c| !c.is_whitespace()) {
            None => {
                let remedy = "end the group with a capital, as in `nN`, with no space before it";
                return refuse(group_start, "these modifiers have no atom after them", remedy);
            }
            Some('K') => (vec![(1, 0), (1, 1)], 1),
            Some('Q') => (vec![(1, 0), (1, 1)], UNLIMITED),
            Some('R') => (vec![(1, 0)], UNLIMITED),
            Some('B') => (vec![(1, 1)], UNLIMITED),
            Some('(') => (vec![self.leap(start)?], 1),
            Some(letter) => match ATOMS.iter().find(|atom| atom.0 == letter) {
                Some(atom) => (vec![atom.1], 1),
                None => {
                    let remedy = remedy_for(letter);
                    return refuse(start, format!("{} is not supported", quoted(&letter.to_string())), remedy);
                }
            },
        };
        if self.text[self.at..].starts_with(&self.text[start..self.at]) {
            self.at += self.at - start;
            range = UNLIMITED;
        }
        let range_start = self.at;
        match self.number() {
            Some(0) => Ok((leaps, UNLIMITED)),
            Some(number) if number > LONGEST_LEG => {
                refuse(range_start, "this range is longer than any board", "write 1 to 15, or 0 for any distance")
            }
            number => Ok((leaps, number.unwrap_or(range))),
        }
    }

    fn number(&mut self) -> Option<i32> {
        let digits = std::iter::from_fn(|| self.take(|c| c.is_ascii_digit())?.to_digit(10));
        digits.map(|digit| digit as i32).reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    /// Parses a leap `(a,b)`, whose opening bracket has been taken.
    fn leap(&mut self, start: usize) -> Result<Vector, BetzaError> {
        let mut leg = |end: char| {
            self.take(|c| c == ' ');
            let length = self.number().filter(|&length| length <= LONGEST_LEG)?;
            self.take(|c| c == end).map(|_| length)
        };
        match leg(',').and_then(|a| Some((a, leg(')')?))) {
            Some((0, 0)) => refuse(start, "`(0,0)` is no move", "make one of the two greater than 0"),
            Some((a, b)) => Ok((a.max(b), a.min(b))),
            None => refuse(start, "this leap cannot be read", "write two numbers from 0 to 15, as in `(1,4)`"),
        }
    }
}

/// Refuses direction letters on a vector, which has no atom, and pairs of them on `K` and `Q`, which have two.
fn check_directions(start: usize, modifiers: &[char], atoms: usize) -> Result<(), BetzaError> {
    let mut places = (0..modifiers.len()).filter(|&index| DIRECTION_LETTERS.contains(modifiers[index]));
    match (atoms, places.next(), places.next()) {
        (0, Some(first), _) => refuse(start + first, "a vector has its own direction", "leave the letter out"),
        (2.., _, Some(second)) => refuse(
            start + second,
            "a pair of directions is unclear on `K` and `Q`",
            "write out the straight and the diagonal atom, as in `sbW bF`",
        ),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use strum::VariantArray;

    use super::*;
    use crate::grid::{Area, Bits};
    use crate::piece::{ConcretePieceType, Leg, spelled_out};

    fn random_movement(random: &mut Xoshiro256PlusPlus, like: Option<&Movement>) -> Movement {
        // The diagonal twin of a straight move is what `K` and `Q` are made of.
        if let Some(&straight) = like.filter(|like| like.legs() == (1, 0) && random.random_bool(0.7)) {
            let from = if random.random_bool(0.7) { straight.from } else { Region::Anywhere };
            return Movement { dx: 1, dy: if straight.dy < 0 { -1 } else { 1 }, from, ..straight };
        }
        let most = *[1, 1, 3, 15].choose(random).unwrap();
        let (dx, dy) = (random.random_range(-most..=most), random.random_range(-most..=most));
        let path = *Path::VARIANTS.choose(random).unwrap();
        let [white, black] = [(); 2].map(|()| Area {
            squares: Bits([(); 4].map(|()| 1 << random.random_range(0..64))).when(random.random()),
            ranks: random.random::<u16>() * u16::from(random.random_bool(0.3)),
            files: random.random::<u16>() * u16::from(random.random_bool(0.3)),
            last_ranks: random.random_range(0..3),
            is_inverted: random.random_bool(0.2),
        });
        let regions = [
            Region::Anywhere,
            Region::Anywhere,
            Region::SECOND_RANK,
            Region::Facing(white),
            Region::Sided([white, black]),
            Region::Facing(Area::NOWHERE),
        ];
        let leg =
            Leg { dx: random.random_range(-most..=most), dy: 1, range: *[1, 12, UNLIMITED].choose(random).unwrap() };
        Movement {
            dx: if (dx, dy) == (0, 0) { 1 } else { dx },
            dy,
            range: (*[1, 1, 3, 7, 12, 40, UNLIMITED].choose(random).unwrap()).max(1 + i32::from(path.needs_hurdle())),
            directions: *Directions::VARIANTS.choose(random).unwrap(),
            path,
            only: *[None, Some(Only::Move), Some(Only::Capture)].choose(random).unwrap(),
            from: *regions.choose(random).unwrap(),
            to: *regions.choose(random).unwrap(),
            then: (!path.needs_hurdle() && random.random_bool(0.2)).then_some(leg),
        }
    }

    #[test]
    fn the_notation_that_is_printed_reads_back_as_the_same_moves() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20_000 {
            let mut movements = Vec::new();
            (0..random.random_range(0..4)).for_each(|_| movements.push(random_movement(random, movements.last())));
            let notation = ConcretePieceType::new("x", 'X', movements.clone()).unwrap().notation();
            for text in [notation.clone(), notation.replace('×', "x").replace('±', "+")] {
                let reading = parse(&text).unwrap_or_else(|error| panic!("{text}: {error:?}"));
                assert_eq!(spelled_out(&reading.movements), spelled_out(&movements), "{text}");
                assert!(reading.disputed.is_empty(), "{text}");
            }
        }
    }
}

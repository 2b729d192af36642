//! A kind's moves in a few characters, for tables.

use super::{ConcretePieceType, Directions, LONGEST_LEG, Movement, Only, Path, UNLIMITED};
use crate::grid::{Area, Region, Shape};

/// Betza's atoms, each with its longer and shorter leg. Where two share a leap, the usual one is first.
pub(crate) const ATOMS: [(char, (i32, i32)); 11] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('L', (3, 1)),
    ('Z', (3, 2)),
    ('J', (3, 2)),
    ('G', (3, 3)),
];

/// The notation of a kind that never moves.
pub(crate) const NO_MOVES: &str = "none";

impl ConcretePieceType {
    /// Betza notation where it says a move simply, else the vector and range: `mRcpR`, `(1,0)×7`.
    /// As the value of `betza`, it gives these very moves.
    pub(crate) fn notation(&self) -> String {
        notation(self.movements().iter().copied())
    }

    /// The shortest notation for the kind's moves on this board, where a range of 7 may be a rook's.
    pub(crate) fn notation_on(&self, shape: Shape) -> String {
        notation(self.movements().iter().map(|&movement| {
            let crosses = movement.path != Path::Over && movement.range > 1 && movement.range >= shape.longest_slide();
            let range = if crosses { UNLIMITED } else { movement.range };
            let is_same = |usual: &Region| usual.on(shape) == movement.from.on(shape);
            let from = [Region::Anywhere, Region::SECOND_RANK].into_iter().find(is_same).unwrap_or(movement.from);
            Movement { range, from, ..movement }
        }))
    }
}

fn notation(movements: impl Iterator<Item = Movement>) -> String {
    let mut groups: Vec<(String, String, String)> = Vec::new();
    for movement in movements {
        let (modifiers, atom) = movement.betza().unwrap_or_else(|| (movement.modifiers(), movement.vector()));
        let region = movement.region();
        match groups.last_mut().filter(|last| (&last.0, &last.2) == (&modifiers, &region)) {
            Some(last) if (&*last.1, &*atom) == ("W", "F") => last.1 = "K".to_owned(),
            Some(last) if (&*last.1, &*atom) == ("R", "B") => last.1 = "Q".to_owned(),
            _ => groups.push((modifiers, atom, region)),
        }
    }
    let groups: Vec<String> = groups.into_iter().map(|(modifiers, atom, region)| modifiers + &atom + &region).collect();
    if groups.is_empty() { NO_MOVES.to_owned() } else { groups.join(" ") }
}

fn step(dx: i32, dy: i32, range: i32) -> String {
    if range == UNLIMITED { format!("({dx},{dy})×any") } else { format!("({dx},{dy})×{range}") }
}

/// Writes a region as one word after `sign`.
fn marked(sign: char, region: Region) -> String {
    let word = |area: Area| {
        let (words, squares) =
            (Area { squares: Default::default(), ..area }.to_string(), Area::of(area.squares).to_string());
        [words.trim().replace(", ", ",").replace(' ', "_"), squares.replace(' ', ",")]
            .join(",")
            .trim_matches(',')
            .to_owned()
    };
    match region {
        Region::Anywhere => String::new(),
        Region::Facing(white) => format!("{sign}{}", word(white)),
        Region::Sided([white, black]) => format!("{sign}{}/{}", word(white), word(black)),
    }
}

impl Movement {
    fn modifiers(&self) -> String {
        let from = if self.from == Region::SECOND_RANK { "i" } else { "" };
        let only = match self.only {
            None => "",
            Some(Only::Move) => "m",
            Some(Only::Capture) => "c",
        };
        let path = match self.path {
            Path::Over | Path::Clear => "",
            Path::Lame => "n",
            Path::Screen => "p",
            Path::Hop => "g",
        };
        [from, only, path].concat()
    }

    /// Betza has a letter for no other region than the second rank.
    fn region(&self) -> String {
        marked('@', if self.from == Region::SECOND_RANK { Region::Anywhere } else { self.from }) + &marked(':', self.to)
    }

    fn vector(&self) -> String {
        let directions = match self.directions {
            Directions::Line => "",
            Directions::Single => ">",
            Directions::Mirror => "±",
            Directions::All => "*",
        };
        let blocked = if self.path == Path::Clear && self.range > 1 { "|" } else { "" };
        let then = self.then.map(|leg| format!("~{}", step(leg.dx, leg.dy, leg.range))).unwrap_or_default();
        format!("{directions}{}{blocked}{then}", step(self.dx, self.dy, self.range))
    }

    fn betza(&self) -> Option<(String, String)> {
        let (long, short) = self.legs();
        let half = if self.dy > 0 { "f" } else { "b" };
        let directions = match self.directions {
            // Betza's riders stop at the first piece.
            _ if (self.path == Path::Over && self.range > 1) || self.then.is_some() => return None,
            _ if (LONGEST_LEG + 1..UNLIMITED).contains(&self.range) => return None,
            Directions::All => "",
            Directions::Single | Directions::Mirror if self.dx == 0 => half,
            Directions::Mirror if self.dy == 0 => "s",
            Directions::Mirror if long == short => half,
            // A five-key kind is always shown as its vector.
            Directions::Line if self.path != Path::Over && self.dx == 0 => "v",
            Directions::Line if self.path != Path::Over && self.dy == 0 => "s",
            _ => return None,
        };
        let &(letter, _) = ATOMS.iter().find(|atom| atom.1 == (long, short))?;
        let atom = match (letter, self.range) {
            ('W', UNLIMITED) => "R".to_owned(),
            ('F', UNLIMITED) => "B".to_owned(),
            (_, UNLIMITED) => format!("{letter}{letter}"),
            (_, 1) => letter.to_string(),
            (_, range) => format!("{letter}{range}"),
        };
        Some((self.modifiers() + directions, atom))
    }
}

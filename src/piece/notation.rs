//! A kind's moves in a few characters, for tables.

use super::{ConcretePieceType, Directions, LONGEST_RANGE, Movement, Only, Path};
use crate::grid::Region;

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

impl ConcretePieceType {
    /// Betza notation where it says a move simply, else the vector and range: `mRcpR`, `(1,0)×7`.
    pub(crate) fn notation(&self) -> String {
        let mut groups: Vec<(String, String)> = Vec::new();
        for movement in self.movements() {
            let (modifiers, atom) = movement.betza().unwrap_or_else(|| (movement.modifiers(), movement.vector()));
            match groups.last_mut() {
                Some(last) if last.0 == modifiers && (&*last.1, &*atom) == ("W", "F") => last.1 = "K".to_owned(),
                Some(last) if last.0 == modifiers && (&*last.1, &*atom) == ("R", "B") => last.1 = "Q".to_owned(),
                _ => groups.push((modifiers, atom)),
            }
        }
        let groups: Vec<String> = groups.into_iter().map(|(modifiers, atom)| modifiers + &atom).collect();
        if groups.is_empty() { "none".to_owned() } else { groups.join(" ") }
    }
}

impl Movement {
    fn modifiers(&self) -> String {
        let from = if self.from == Region::ANYWHERE { "" } else { "i" };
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

    fn vector(&self) -> String {
        let directions = match self.directions {
            Directions::Line => "",
            Directions::Single => ">",
            Directions::Mirror => "±",
            Directions::All => "*",
        };
        format!("{directions}({},{})×{}", self.dx, self.dy, self.range)
    }

    fn betza(&self) -> Option<(String, String)> {
        let (long, short) = self.legs();
        let half = if self.dy > 0 { "f" } else { "b" };
        let directions = match self.directions {
            // Betza's riders stop at the first piece.
            _ if self.path == Path::Over && self.range > 1 => return None,
            Directions::All => "",
            Directions::Single | Directions::Mirror if self.dx == 0 => half,
            Directions::Mirror if self.dy == 0 => "s",
            Directions::Mirror if long == short => half,
            _ => return None,
        };
        let &(letter, _) = ATOMS.iter().find(|atom| atom.1 == (long, short))?;
        let atom = match (letter, self.range) {
            ('W', LONGEST_RANGE) => "R".to_owned(),
            ('F', LONGEST_RANGE) => "B".to_owned(),
            (_, LONGEST_RANGE) => format!("{letter}{letter}"),
            (_, 1) => letter.to_string(),
            (_, range) => format!("{letter}{range}"),
        };
        Some((self.modifiers() + directions, atom))
    }
}

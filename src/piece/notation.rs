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

/// The notation of a kind that never moves.
pub(crate) const NO_MOVES: &str = "none";

impl ConcretePieceType {
    /// Betza notation where it says a move simply, else the vector and range: `mRcpR`, `(1,0)×7`.
    /// As the value of `betza`, it gives these very moves.
    pub(crate) fn notation(&self) -> String {
        let mut groups: Vec<(String, String, String)> = Vec::new();
        for movement in self.movements() {
            let (modifiers, atom) = movement.betza().unwrap_or_else(|| (movement.modifiers(), movement.vector()));
            let region = movement.region();
            match groups.last_mut().filter(|last| (&last.0, &last.2) == (&modifiers, &region)) {
                Some(last) if (&*last.1, &*atom) == ("W", "F") => last.1 = "K".to_owned(),
                Some(last) if (&*last.1, &*atom) == ("R", "B") => last.1 = "Q".to_owned(),
                _ => groups.push((modifiers, atom, region)),
            }
        }
        let groups: Vec<String> =
            groups.into_iter().map(|(modifiers, atom, region)| modifiers + &atom + &region).collect();
        if groups.is_empty() { NO_MOVES.to_owned() } else { groups.join(" ") }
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
        let [white, black] = self.from.0.map(|squares| squares.to_string().replace(' ', ","));
        match self.from {
            Region::ANYWHERE | Region::SECOND_RANK => String::new(),
            from if from.is_facing() => format!("@{white}"),
            _ => format!("@{white}/{black}"),
        }
    }

    fn vector(&self) -> String {
        let directions = match self.directions {
            Directions::Line => "",
            Directions::Single => ">",
            Directions::Mirror => "±",
            Directions::All => "*",
        };
        let blocked = if self.path == Path::Clear && self.range > 1 { "|" } else { "" };
        format!("{directions}({},{})×{}{blocked}", self.dx, self.dy, self.range)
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
            // A five-key kind is always shown as its vector.
            Directions::Line if self.path != Path::Over && self.dx == 0 => "v",
            Directions::Line if self.path != Path::Over && self.dy == 0 => "s",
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

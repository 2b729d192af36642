//! What the types pane prints where Betza has no words, so that all it prints can be read back: `±(1,2)×3|@a1-h2`.

use super::{BetzaError, Parser, refuse};
use crate::grid::{Region, SquareSet};
use crate::piece::{Directions, LONGEST_RANGE, Movement, Path};

impl Parser {
    /// A vector and range, if one comes next. `+` and `x` are how `--ascii` spells `±` and `×`.
    pub(super) fn vector(&mut self) -> Result<Option<Movement>, BetzaError> {
        let start = self.at;
        let directions = match self.take(|c| ">±+*".contains(c)) {
            None => Directions::Line,
            Some('>') => Directions::Single,
            Some('*') => Directions::All,
            Some(_) => Directions::Mirror,
        };
        let mut number = |before: &str| {
            self.take(|c| before.contains(c))?;
            let sign = if self.take(|c| c == '-').is_some() { -1 } else { 1 };
            self.digit().map(|digit| sign * digit)
        };
        let legs = number("(").and_then(|dx| Some((dx, number(",")?)));
        let range = legs.and_then(|_| self.take(|c| c == ')')).and_then(|_| self.take(|c| "×x".contains(c)));
        let (Some((dx, dy)), Some(range)) = (legs, range.and_then(|_| self.digit())) else {
            self.at = start;
            return Ok(None);
        };
        if (dx, dy) == (0, 0) || dx.abs().max(dy.abs()).max(range) > LONGEST_RANGE || range == 0 {
            return refuse(start, "this is no move", "write legs from -7 to 7, not both 0, and a range from 1 to 7");
        }
        let path = if self.take(|c| c == '|').is_some() { Path::Clear } else { Path::Over };
        Ok(Some(Movement { directions, path, ..Movement::plain(dx, dy, range) }))
    }

    /// The squares after `@`, if it comes next: White's, and after `/` Black's if they are not the same turned.
    pub(super) fn region(&mut self) -> Result<Option<Region>, BetzaError> {
        let start = self.at;
        if self.take(|c| c == '@').is_none() {
            return Ok(None);
        }
        let text: String = std::iter::from_fn(|| self.take(|c| !c.is_whitespace())).collect();
        match *text.split('/').map(str::parse::<SquareSet>).collect::<Vec<_>>() {
            [Ok(white)] => Ok(Some(Region::facing(white))),
            [Ok(white), Ok(black)] => Ok(Some(Region([white, black]))),
            _ => refuse(start, "these squares cannot be read", "write them as in `R@a1-h2,d4`, and a space after them"),
        }
    }
}

//! Parses our extensions to Betza, such as `±(1,2)×3|@a1-h2`, so that all printed notation reads back.

use super::{BetzaError, Parser, refuse};
use crate::grid::{Area, Region};
use crate::piece::{Directions, LONGEST_LEG, Leg, Movement, Path, UNLIMITED};

impl Parser {
    /// Parses a vector and range, if one comes next. `+` and `x` are how `--ascii` spells `±` and `×`.
    pub(super) fn vector(&mut self) -> Result<Option<Movement>, BetzaError> {
        let start = self.at;
        let directions = match self.take(|c| ">±+*".contains(c)) {
            None => Directions::Line,
            Some('>') => Directions::Single,
            Some('*') => Directions::All,
            Some(_) => Directions::Mirror,
        };
        let Some(Leg { dx, dy, range }) = self.leg(start)? else {
            self.at = start;
            return Ok(None);
        };
        let path = if self.take(|c| c == '|').is_some() { Path::Clear } else { Path::Over };
        let (bend, has_second) = (self.at, self.take(|c| c == '~').is_some());
        match if has_second { self.leg(bend)? } else { None } {
            None if has_second => refuse(bend, "this second leg cannot be read", "write it as in `~(0,1)×any`"),
            then => Ok(Some(Movement { directions, path, then, ..Movement::plain(dx, dy, range) })),
        }
    }

    /// Parses a leg such as `(1,-2)×3`, if one comes next.
    fn leg(&mut self, start: usize) -> Result<Option<Leg>, BetzaError> {
        let mut number = |before: &str| {
            self.take(|c| before.contains(c))?;
            let sign = if self.take(|c| c == '-').is_some() { -1 } else { 1 };
            self.number().map(|number| sign * number)
        };
        let legs = number("(").and_then(|dx| Some((dx, number(",")?)));
        let times = legs.and_then(|_| self.take(|c| c == ')')).and_then(|_| self.take(|c| "×x".contains(c)));
        let is_any = |parser: &mut Parser| "any".chars().all(|letter| parser.take(|c| c == letter).is_some());
        let range = times.and_then(|_| self.number().or_else(|| is_any(self).then_some(UNLIMITED)));
        match legs.zip(range) {
            Some(((dx, dy), range)) if !(1..=LONGEST_LEG).contains(&dx.abs().max(dy.abs())) || range == 0 => refuse(
                start,
                "this is no move",
                "write legs from -15 to 15, not both 0, and a range from 1 up or `any`",
            ),
            leg => Ok(leg.map(|((dx, dy), range)| Leg { dx, dy, range })),
        }
    }

    /// Parses a region after `sign`, if that comes next: White's squares, then any of Black's own after `/`.
    pub(super) fn region(&mut self, sign: char) -> Result<Option<Region>, BetzaError> {
        let start = self.at;
        if self.take(|c| c == sign).is_none() {
            return Ok(None);
        }
        let text: String = std::iter::from_fn(|| self.take(|c| !c.is_whitespace() && c != ':')).collect();
        match *text.replace('_', " ").split('/').map(str::parse::<Area>).collect::<Vec<_>>() {
            [Ok(white)] => Ok(Some(Region::Facing(white))),
            [Ok(white), Ok(black)] => Ok(Some(Region::Sided([white, black]))),
            _ => refuse(
                start,
                "these squares cannot be read",
                "write them as in `R@a1-h2,d4` or `W:last_3_ranks`, and a space after them",
            ),
        }
    }
}

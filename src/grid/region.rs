use std::fmt;
use std::str::FromStr;

use super::{Side, Square, SquareError, SquareSet};

/// Some squares for each side, in board coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region(pub(crate) [SquareSet; 2]);

impl Region {
    pub(crate) const ANYWHERE: Region = Region([SquareSet::ALL; 2]);
    pub(crate) const SECOND_RANK: Region = Region::facing(SquareSet::rank(1));

    /// `white` for White, and half a turn of it for Black.
    pub(crate) const fn facing(white: SquareSet) -> Region {
        Region([white, white.turned()])
    }

    pub(crate) const fn of(self, side: Side) -> SquareSet {
        self.0[side.index()]
    }

    /// Whether White's squares alone describe it.
    pub(crate) fn is_facing(self) -> bool {
        self == Region::facing(self.of(Side::White))
    }

    pub(crate) fn in_words(self) -> String {
        let [white, black] = self.0.map(SquareSet::in_words);
        if white == black { white } else { format!("{white} (Black: {black})") }
    }
}

impl SquareSet {
    pub(crate) fn in_words(self) -> String {
        let (Some(low), Some(from_top)) = (self.first(), self.turned().first()) else {
            return "no square".to_owned();
        };
        let (low, high) = (low.y(), 7 - from_top.y());
        if self != SquareSet::rectangle(Square::at(0, low), Square::at(7, high)) {
            self.to_string()
        } else if low == high {
            format!("rank {}", low + 1)
        } else {
            format!("ranks {}-{}", low + 1, high + 1)
        }
    }
}

/// Reads squares and rectangles: `a1 d4-e5`.
impl FromStr for SquareSet {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<SquareSet, SquareError> {
        let tight = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let mut parts = tight.split(|c: char| c == ',' || c.is_whitespace()).filter(|part| !part.is_empty());
        parts.try_fold(SquareSet::EMPTY, |set, part| {
            let (corner, opposite) = part.split_once('-').unwrap_or((part, part));
            Ok(set | SquareSet::rectangle(corner.parse()?, opposite.parse()?))
        })
    }
}

/// Writes what [`FromStr`] reads, in few rectangles.
impl fmt::Display for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        let mut left = *self;
        while let Some(corner) = left.first() {
            let fits = |far: &Square| (SquareSet::rectangle(corner, *far) - left).is_empty();
            let mut far = corner;
            for (dx, dy) in [(1, 0), (0, 1)] {
                while let Some(further) = far.offset(dx, dy).filter(fits) {
                    far = further;
                }
            }
            parts.push(if far == corner { corner.to_string() } else { format!("{corner}-{far}") });
            left -= SquareSet::rectangle(corner, far);
        }
        f.write_str(&parts.join(" "))
    }
}

//! Each side's squares for a rule, before and after the board's size is known.

use super::area::{Labels, algebraic_labels};
use super::{Area, Shape, Side, Square, SquareSet};

/// Some squares for each side, on a board that is not yet known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Region {
    #[default]
    Anywhere,
    /// These are White's squares, and Black's are the same rotated by half a turn.
    Facing(Area),
    /// Each side has its own squares, in board coordinates.
    Sided([Area; 2]),
}

impl Region {
    pub(crate) const NOWHERE: Region = Region::Facing(Area::NOWHERE);
    pub(crate) const SECOND_RANK: Region = Region::Facing(Area { ranks: 1 << 1, ..Area::NOWHERE });
    pub(crate) const LAST_RANK: Region = Region::Facing(Area { last_ranks: 1, ..Area::NOWHERE });

    pub(crate) fn on(&self, shape: Shape) -> Zone {
        let squares = match self {
            Region::Anywhere => [shape.all(); 2],
            Region::Facing(white) => [white.on(shape), turned(white.on(shape), shape)],
            Region::Sided(areas) => areas.map(|area| area.on(shape)),
        };
        Zone { squares, shape }
    }

    /// A canonical form, equal for all regions that have the same squares on this board.
    pub(crate) fn fixed_on(&self, shape: Shape) -> Region {
        Region::Sided(self.on(shape).squares.map(Area::of))
    }

    /// The part of the region that is off a board of this shape, if any.
    pub(crate) fn beyond(&self, shape: Shape) -> Option<Area> {
        match self {
            Region::Anywhere => None,
            Region::Facing(area) => area.beyond(shape),
            Region::Sided(areas) => areas.iter().find_map(|area| area.beyond(shape)),
        }
    }
}

/// Rotates the squares by half a turn, as the other side sees them.
pub(crate) fn turned(squares: SquareSet, shape: Shape) -> SquareSet {
    squares.into_iter().map(|square| shape.turned(square)).collect()
}

/// A [`Region`] on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Zone {
    squares: [SquareSet; 2],
    shape: Shape,
}

impl Zone {
    #[inline(always)]
    pub(crate) fn of(&self, side: Side) -> SquareSet {
        self.squares[side.index()]
    }

    pub(crate) fn is_everywhere(&self) -> bool {
        self.squares == [self.shape.all(); 2]
    }

    pub(crate) fn outside(&self) -> Zone {
        Zone { squares: self.squares.map(|squares| self.shape.all() - squares), ..*self }
    }

    /// Whether White's squares alone describe it.
    pub(crate) fn is_facing(&self) -> bool {
        self.squares[1] == turned(self.squares[0], self.shape)
    }

    pub(crate) fn in_words(&self) -> String {
        self.words_for_both(Side::Black.into(), &algebraic_labels)
    }

    /// Names White's squares, and also Black's if they differ. `black` is what that side is called.
    pub(crate) fn words_for_both(&self, black: &str, labels: Labels<'_>) -> String {
        let [first, second] = Side::BOTH.map(|side| self.labelled_words_for(side, labels));
        if first == second { first } else { format!("{first} ({black}: {second})") }
    }

    pub(crate) fn words_for(&self, side: Side) -> String {
        self.labelled_words_for(side, &algebraic_labels)
    }

    /// Names a side's squares, as whole ranks or files where possible.
    pub(crate) fn labelled_words_for(&self, side: Side, labels: Labels<'_>) -> String {
        let squares = self.of(side);
        let lines = |line: fn(Square) -> i32| squares.into_iter().fold(0, |bits, square| bits | 1 << line(square));
        let whole =
            [Area { ranks: lines(Square::y), ..Area::NOWHERE }, Area { files: lines(Square::x), ..Area::NOWHERE }];
        let area = whole.into_iter().find(|area| area.on(self.shape) == squares).unwrap_or(Area::of(squares));
        if squares.is_empty() { "no square".to_owned() } else { area.in_words(labels) }
    }
}

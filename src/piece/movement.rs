//! The description of one way to move, from which the move tables are built.

use std::collections::HashSet;

use itertools::Itertools;

use crate::grid::{Region, Shape};

/// No vector need be longer than the largest board.
pub(crate) const LONGEST_LEG: i32 = 15;
/// The range of a move that goes on to the edge of any board.
pub(crate) const UNLIMITED: i32 = i32::MAX;

type Vector = (i32, i32);

/// Which reflections of a vector a movement has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Directions {
    Line,
    Single,
    Mirror,
    All,
}

/// How the pieces along a movement's way affect it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Path {
    Over,
    Clear,
    Lame,
    Screen,
    Hop,
}

/// A movement's limit to moving or to capturing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Only {
    Move,
    Capture,
}

impl Directions {
    pub(crate) const MEANINGS: [&str; 4] = ["there and back", "one way", "to left and right", "every way"];
}

impl Path {
    /// Whether it arrives only beyond another piece.
    pub(crate) fn needs_hurdle(self) -> bool {
        matches!(self, Path::Screen | Path::Hop)
    }
}

/// A second leg, on which a move may go on from its first stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Leg {
    pub(crate) dx: i32,
    pub(crate) dy: i32,
    pub(crate) range: i32,
}

/// One direction of a movement: its vector, and that of its second leg.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heading {
    pub(super) first: Vector,
    pub(super) then: Option<Vector>,
}

impl Heading {
    fn map(self, turn: impl Fn(Vector) -> Vector) -> Heading {
        Heading { first: turn(self.first), then: self.then.map(turn) }
    }

    pub(super) fn times(self, sign: i32) -> Heading {
        self.map(|(x, y)| (sign * x, sign * y))
    }
}

/// How often `step` must be taken to go `(x, y)`, if that is within `range`.
fn steps((dx, dy): Vector, range: i32, (x, y): (i64, i64)) -> Option<i32> {
    let count = if dx == 0 { y / i64::from(dy) } else { x / i64::from(dx) };
    let is_in_range = count > 0 && (range == UNLIMITED || count <= range.into());
    (is_in_range && (count * i64::from(dx), count * i64::from(dy)) == (x, y))
        .then(|| count.try_into().unwrap_or(UNLIMITED))
}

/// One way in which a kind moves, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Movement {
    pub(crate) dx: i32,
    pub(crate) dy: i32,
    pub(crate) range: i32,
    pub(crate) directions: Directions,
    pub(crate) path: Path,
    pub(crate) only: Option<Only>,
    pub(crate) from: Region,
    pub(crate) to: Region,
    pub(crate) then: Option<Leg>,
}

impl Movement {
    /// A movement along the vector, forward or back, over any piece.
    pub(crate) const fn plain(dx: i32, dy: i32, range: i32) -> Movement {
        Movement {
            dx,
            dy,
            range,
            directions: Directions::Line,
            path: Path::Over,
            only: None,
            from: Region::Anywhere,
            to: Region::Anywhere,
            then: None,
        }
    }

    /// The movement's distinct directions.
    pub(super) fn headings(&self) -> Vec<Heading> {
        let own = Heading { first: (self.dx, self.dy), then: self.then.map(|leg| (leg.dx, leg.dy)) };
        let (mirrored, swapped) = (|(x, y): Vector| (-x, y), own.map(|(x, y)| (y, x)));
        let headings = match self.directions {
            Directions::Single => vec![own],
            Directions::Line => vec![own, own.times(-1)],
            Directions::Mirror => vec![own, own.map(mirrored)],
            Directions::All => {
                [own, own.times(-1), swapped, swapped.times(-1)].map(|each| [each, each.map(mirrored)]).concat()
            }
        };
        headings.into_iter().sorted().dedup().collect()
    }

    /// The distinct vectors of its first leg.
    pub(crate) fn vectors(&self) -> Vec<Vector> {
        self.headings().iter().map(|heading| heading.first).dedup().collect()
    }

    /// A canonical form, equal for all movements that are the same on this board.
    pub(crate) fn fixed_on(&self, shape: Shape) -> Movement {
        let range = |range: i32| range.min(shape.longest_slide());
        Movement {
            range: range(self.range),
            from: self.from.fixed_on(shape),
            to: self.to.fixed_on(shape),
            then: self.then.map(|leg| Leg { range: range(leg.range), ..leg }),
            ..*self
        }
    }

    /// Whether each of its stops is further forward than its start.
    pub(super) fn goes_forward(&self) -> bool {
        let range = self.then.map_or(0, |leg| leg.range.min(LONGEST_LEG));
        self.headings().iter().all(|heading| heading.first.1 + range * heading.then.map_or(0, |then| then.1.min(0)) > 0)
    }

    /// The same movement, with the default path if nothing could block it.
    pub(crate) fn simplified(&self) -> Movement {
        Movement { path: if (self.path, self.range) == (Path::Clear, 1) { Path::Over } else { self.path }, ..*self }
    }

    /// How many steps of its first leg take it to this offset, if any within its range do.
    pub(crate) fn steps_to(&self, dx: i32, dy: i32) -> Option<i32> {
        self.vectors().into_iter().find_map(|vector| steps(vector, self.range, (dx.into(), dy.into())))
    }

    /// Whether the movement can end at this offset, if the pieces on its way allow it.
    pub(super) fn arrives(&self, x: i64, y: i64) -> bool {
        self.headings().into_iter().any(|Heading { first, then }| {
            let second =
                |x: i64, y: i64| steps(then?, self.then?.range, (x - i64::from(first.0), y - i64::from(first.1)));
            steps(first, self.range, (x, y)).is_some_and(|count| count > i32::from(self.path.needs_hurdle()))
                || second(x, y).is_some_and(|count| second(0, 0).is_none_or(|home| count < home))
        })
    }

    pub(crate) fn may_move(&self) -> bool {
        self.only != Some(Only::Capture)
    }

    pub(crate) fn may_capture(&self) -> bool {
        self.only != Some(Only::Move)
    }

    /// The longer and the shorter leg of the vector.
    pub(crate) fn legs(&self) -> (i32, i32) {
        (self.dx.abs().max(self.dy.abs()), self.dx.abs().min(self.dy.abs()))
    }
}

/// Splits movements into one for each direction, so that two spellings of the same moves compare equal.
pub(crate) fn spelled_out(movements: &[Movement]) -> HashSet<Movement> {
    let mut singles = HashSet::new();
    for movement in movements {
        for Heading { first: (dx, dy), then } in movement.headings() {
            let then = movement.then.zip(then).map(|(leg, (dx, dy))| Leg { dx, dy, ..leg });
            singles.insert(Movement { dx, dy, then, directions: Directions::Single, ..movement.simplified() });
        }
    }
    singles
}

use std::collections::HashSet;

use crate::grid::Region;

/// No vector or range need be longer than the board.
pub(crate) const LONGEST_RANGE: i32 = 7;

/// Which reflections of a vector a movement has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Directions {
    Line,
    Single,
    Mirror,
    All,
}

/// Which of its stops a movement arrives on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Path {
    Over,
    Clear,
    Lame,
    Screen,
    Hop,
}

/// A movement's limit to moving or to capturing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Only {
    Move,
    Capture,
}

impl Directions {
    pub(crate) const NAMES: [(&str, Self); 4] =
        [("line", Self::Line), ("single", Self::Single), ("mirror", Self::Mirror), ("all", Self::All)];
    pub(crate) const MEANINGS: [&str; 4] = ["there and back", "one way", "to left and right", "every way"];
}

impl Path {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("over", Self::Over),
        ("clear", Self::Clear),
        ("lame", Self::Lame),
        ("screen", Self::Screen),
        ("hop", Self::Hop),
    ];

    /// Whether it arrives only beyond another piece.
    pub(crate) fn needs_hurdle(self) -> bool {
        matches!(self, Path::Screen | Path::Hop)
    }
}

impl Only {
    pub(crate) const NAMES: [(&str, Self); 2] = [("move", Self::Move), ("capture", Self::Capture)];
}

/// One way in which a kind moves, from White's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Movement {
    pub(crate) dx: i32,
    pub(crate) dy: i32,
    pub(crate) range: i32,
    pub(crate) directions: Directions,
    pub(crate) path: Path,
    pub(crate) only: Option<Only>,
    pub(crate) from: Region,
}

impl Movement {
    /// Along the vector either way, over anything.
    pub(crate) const fn plain(dx: i32, dy: i32, range: i32) -> Movement {
        Movement { dx, dy, range, directions: Directions::Line, path: Path::Over, only: None, from: Region::ANYWHERE }
    }

    /// Its distinct vectors, with the directions spelled out.
    pub(crate) fn vectors(&self) -> Vec<(i32, i32)> {
        let (x, y) = (self.dx, self.dy);
        let mut vectors = match self.directions {
            Directions::Single => vec![(x, y)],
            Directions::Line => vec![(x, y), (-x, -y)],
            Directions::Mirror => vec![(x, y), (-x, y)],
            Directions::All => vec![(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)],
        };
        vectors.sort_unstable();
        vectors.dedup();
        vectors
    }

    /// With no path where nothing could be in its way.
    pub(crate) fn simplified(&self) -> Movement {
        Movement { path: if (self.path, self.range) == (Path::Clear, 1) { Path::Over } else { self.path }, ..*self }
    }

    /// How many steps take it to this offset, if any within its range do.
    pub(crate) fn steps_to(&self, dx: i32, dy: i32) -> Option<i32> {
        let vectors = self.vectors();
        (1..=self.range).find(|k| vectors.iter().any(|(x, y)| (k * x, k * y) == (dx, dy)))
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

/// One movement a vector, with a path only where it can matter, so that two spellings of the same moves are equal.
pub(crate) fn spelled_out(movements: &[Movement]) -> HashSet<Movement> {
    let single =
        |movement: &Movement, (dx, dy)| Movement { dx, dy, directions: Directions::Single, ..movement.simplified() };
    movements
        .iter()
        .flat_map(|movement| movement.vectors().into_iter().map(move |vector| single(movement, vector)))
        .collect()
}

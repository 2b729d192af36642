//! The computer's levels, which are eight fixed places on the scale of skill.

use super::strength::Skill;

/// How well the computer plays, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// Each level's description and its skill.
const LEVELS: [(&str, Skill); 8] = [
    ("often overlooks a threat", Skill(0)),
    ("sees one reply, usually", Skill(150)),
    ("plans a little, and slips", Skill(350)),
    ("seldom slips", Skill(600)),
    ("steady", Skill(800)),
    ("strong", Skill(900)),
    ("very strong", Skill(1000)),
    ("the strongest", Skill(1100)),
];

impl Level {
    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Level> {
        if matches!(number, 1..=8) { Some(Level(number)) } else { None }
    }

    /// Returns the level's number, from 1 to 8.
    pub const fn number(self) -> u8 {
        self.0
    }

    pub(crate) const WEAKEST: Level = Level(1);
    pub(crate) const CARELESS: Level = Level(3);
    pub(crate) const CAREFUL: Level = Level(4);
    pub(crate) const HINT: Level = Level(7);

    pub(crate) fn all() -> impl Iterator<Item = Level> {
        (1..=8).map(Level)
    }

    pub(crate) fn in_words(self) -> &'static str {
        LEVELS[usize::from(self.0 - 1)].0
    }

    pub(super) fn skill(self) -> Skill {
        LEVELS[usize::from(self.0 - 1)].1
    }
}

impl Default for Level {
    fn default() -> Level {
        Level(5)
    }
}

//! The computer's levels, and the limits and handicaps that define each.

/// How well the computer plays, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// A player's search limits and handicaps. Effort is in nodes, never time, so that games are reproducible.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub(super) depth: i32,
    pub(super) nodes: u64,
    /// In games won by a line, the work allowed for proving its own races, and again for the enemy's.
    pub(super) race_work: u64,
    /// The largest random error added to an evaluation, in centipawns.
    pub(super) eval_noise: i32,
    /// The percentage of replies that it misses. Like a person, it misses long moves more often.
    pub(super) miss_percent: u64,
}

impl Strength {
    pub(super) const FULL: Strength = Strength::new(i32::MAX, u64::MAX, 0, 0).with_race_work(2_000_000);

    pub(super) const fn new(depth: i32, nodes: u64, eval_noise: i32, miss_percent: u64) -> Strength {
        Strength { depth, nodes, race_work: 0, eval_noise, miss_percent }
    }

    pub(super) const fn with_race_work(self, race_work: u64) -> Strength {
        Strength { race_work, ..self }
    }
}

/// Each level's description, its chess rating and its strength.
const LEVELS: [(&str, &str, Strength); 8] = [
    ("often overlooks a threat", "under 100", Strength::new(1, 2_000, 240, 75)),
    ("sees one reply, usually", "about 100", Strength::new(2, 2_000, 120, 35)),
    ("plans a little, and slips", "about 900", Strength::new(3, 2_000, 70, 13)),
    ("seldom slips", "about 1700", Strength::new(4, 2_000, 40, 3)),
    ("steady", "about 2200", Strength::new(i32::MAX, 6_000, 22, 0)),
    ("strong", "about 2650", Strength::new(i32::MAX, 16_000, 16, 0).with_race_work(400_000)),
    ("very strong", "over 2750", Strength::new(i32::MAX, 60_000, 9, 0).with_race_work(600_000)),
    ("the strongest", "over 2850", Strength::new(i32::MAX, 300_000, 2, 0).with_race_work(1_000_000)),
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

    pub(crate) const HINT: Level = Level(7);

    pub(crate) fn all() -> impl Iterator<Item = Level> {
        (1..=8).map(Level)
    }

    pub(crate) fn in_words(self) -> &'static str {
        LEVELS[usize::from(self.0 - 1)].0
    }

    /// Returns the approximate chess rating on Fairy-Stockfish's scale. `docs/performance.md` gives the matches.
    pub(crate) fn rating(self) -> &'static str {
        LEVELS[usize::from(self.0 - 1)].1
    }

    pub(super) fn strength(self) -> Strength {
        LEVELS[usize::from(self.0 - 1)].2
    }
}

impl Default for Level {
    fn default() -> Level {
        Level(5)
    }
}

//! How well the computer plays in a session.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::computer::{Level, Rating};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    /// Follows the person's own rating. The computer's is chosen once, when the game first needs it.
    Matched(Option<Rating>),
    Rating(Rating),
    Level(Level),
    /// Full strength, for this long a move.
    Think(Duration),
}

impl Difficulty {
    pub(crate) const MATCH_ME: Difficulty = Difficulty::Matched(None);
    /// The shortest and the longest time that the computer may be given for a move.
    pub(crate) const THINKING: RangeInclusive<Duration> = Duration::from_millis(10)..=Duration::from_secs(3600);

    pub(crate) fn rating(self) -> Option<Rating> {
        match self {
            Difficulty::Matched(rating) => rating,
            Difficulty::Rating(rating) => Some(rating),
            Difficulty::Level(_) | Difficulty::Think(_) => None,
        }
    }

    /// The choice as the person made it, without any rating that was matched to one game.
    pub(crate) fn as_chosen(self) -> Difficulty {
        if let Difficulty::Matched(_) = self { Difficulty::MATCH_ME } else { self }
    }
}

/// `rated 1200`, `level 5` or `10 seconds a move`.
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Difficulty::Matched(None) => f.write_str("match me"),
            Difficulty::Matched(Some(rating)) | Difficulty::Rating(rating) => write!(f, "rated {rating}"),
            Difficulty::Level(level) => write!(f, "level {}", level.number()),
            Difficulty::Think(time) if time.as_millis() == 1000 => f.write_str("1 second a move"),
            Difficulty::Think(time) => write!(f, "{} seconds a move", time.as_millis() as f64 / 1000.0),
        }
    }
}

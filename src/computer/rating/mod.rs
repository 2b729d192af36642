//! Ratings. The same handicaps cost more in some games than in others, so each game has its own [`Ladder`].

mod calibration;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::eval::fingerprint::RulesFingerprint;
use super::strength::Skill;
use crate::game::{Position, Rules};

/// A line for each built-in game: its [`RulesFingerprint`], its ladder and its name. `examples/tune.rs` writes them.
const BUILT_IN: &str = include_str!("ladders.txt");

/// The ladders that this process has measured, by the fingerprint of the rules and their start.
static MEASURED: Mutex<BTreeMap<u64, Ladder>> = Mutex::new(BTreeMap::new());

/// How well the computer plays, from 400 to 2800. A player with 200 points more scores about three games in four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "u16")]
pub struct Rating(u16);

impl Rating {
    pub(crate) const LOWEST: Rating = Rating(400);
    pub(crate) const HIGHEST: Rating = Rating(2800);

    /// The rating with this number, if it is from 400 to 2800.
    pub const fn new(number: u16) -> Option<Rating> {
        if Rating::LOWEST.0 <= number && number <= Rating::HIGHEST.0 { Some(Rating(number)) } else { None }
    }

    /// Returns the rating's number.
    pub const fn number(self) -> u16 {
        self.0
    }

    /// Every 200th rating and any `other`, in order.
    pub(crate) fn round_ones_and(other: Option<Rating>) -> impl Iterator<Item = Rating> {
        (Rating::LOWEST.0..=Rating::HIGHEST.0).step_by(200).map(Rating).merge(other).dedup()
    }

    pub(crate) fn nearest(number: f64) -> Rating {
        Rating((number.round() as u16).clamp(Rating::LOWEST.0, Rating::HIGHEST.0))
    }
}

const OUT_OF_RANGE: &str = "a rating is a whole number from 400 to 2800";

impl TryFrom<i64> for Rating {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Rating, Self::Error> {
        number.try_into().ok().and_then(Rating::new).ok_or(OUT_OF_RANGE)
    }
}

impl std::str::FromStr for Rating {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Rating, Self::Err> {
        text.trim().parse().ok().and_then(Rating::new).ok_or(OUT_OF_RANGE)
    }
}

impl From<Rating> for u16 {
    fn from(rating: Rating) -> u16 {
        rating.0
    }
}

/// The rating that each step of skill has in one game. The ratings rise from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ladder([u16; Skill::COUNT]);

impl Ladder {
    /// The game's ladder, unless it has yet to be measured.
    pub(crate) fn known(rules: &Arc<Rules>) -> Option<Ladder> {
        let fingerprint = RulesFingerprint::of(rules);
        let key = format!("{:016x}", fingerprint.of_rules);
        let Some(line) = BUILT_IN.lines().find_map(|line| line.strip_prefix(&key)) else {
            let measured = MEASURED.lock().unwrap_or_else(PoisonError::into_inner);
            return measured.get(&fingerprint.with_start(&Position::start(rules))).copied();
        };
        line.split_whitespace().map_while(|word| word.parse().ok()).collect_array().map(Ladder)
    }

    /// The game's ladder. For a game that is not built in, the first call takes a few seconds.
    pub(crate) fn of(rules: &Arc<Rules>) -> Ladder {
        Ladder::known(rules).unwrap_or_else(|| {
            // The lock is not held meanwhile, since a thread that waits for rayon may take up another caller's work.
            let ladder = Ladder::measure(rules, calibration::QUICK_WORK);
            let key = RulesFingerprint::of(rules).with_start(&Position::start(rules));
            MEASURED.lock().unwrap_or_else(PoisonError::into_inner).insert(key, ladder);
            ladder
        })
    }

    /// Its line in `ladders.txt`.
    #[cfg(any(test, feature = "tuning"))]
    pub(crate) fn line(self, rules: &Rules) -> String {
        format!("{:016x} {:>4} {}", RulesFingerprint::of(rules).of_rules, self.0.iter().format(" "), rules.name())
    }

    /// The skill that plays at `rating`. Where the game has no room for so high a rating, it is the highest skill.
    pub(super) fn skill(self, Rating(rating): Rating) -> Skill {
        let climbed = |(low, high): (u16, u16)| {
            u32::from(Skill::STEP) * u32::from(rating.clamp(low, high) - low) / u32::from(high - low)
        };
        Skill(self.0.into_iter().tuple_windows().map(climbed).sum::<u32>() as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    #[test]
    fn every_built_in_game_has_a_ladder_that_rises() {
        let catalog = Catalog::built_in();
        for name in catalog.game_names() {
            let rules = catalog.rules(name).unwrap();
            let ladder = Ladder::known(&rules).unwrap_or_else(|| panic!("{name} has no line in ladders.txt"));
            assert!(ladder.0.is_sorted_by(|low, high| low < high), "{name}");
            assert!(BUILT_IN.contains(ladder.line(&rules).trim_end_matches(name)), "{name}");
        }
    }

    #[test]
    fn each_rating_has_its_place_between_two_steps() {
        let ladder = Ladder(std::array::from_fn(|step| 450 + 150 * step as u16));
        let skills = [400, 450, 525, 600, 2250, 2800].map(|rating| ladder.skill(Rating(rating)).0);
        assert_eq!(skills, [0, 0, 50, 100, 1200, 1200]);
    }
}

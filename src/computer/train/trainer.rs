//! The training of one game: rounds of self-play and fitting, and then a match against the weights that it began with.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::fit::fit;
use super::games::{SelfPlayGame, random_opening};
use super::sample::Sample;
use crate::computer::eval::Evaluator;
use crate::computer::eval::fingerprint::RulesFingerprint;
use crate::computer::eval::sets::Sets;
use crate::computer::eval::weights::of_slot;
use crate::computer::{Limits, Results};
use crate::game::{Game, Position, Rules, splitmix64};

const ROUNDS: u32 = 4;
/// Each round gets this share of the time and of the games, and the match gets the rest.
const ROUND_SHARE: f64 = 0.18;
const NODES: u64 = 1_000;
const MAX_STEPS: u64 = 1_500;

pub(crate) struct Trainer<'a> {
    pub(crate) rules: &'a Arc<Rules>,
    pub(crate) seed: u64,
    /// Training ends when the time or the games run out, whichever comes first.
    pub(crate) time: Duration,
    pub(crate) games: u64,
    pub(crate) stop: Arc<AtomicBool>,
    /// This is called after each game, with whether that was part of the final match.
    pub(crate) played: &'a (dyn Fn(bool) + Sync),
}

pub(crate) struct Training {
    pub(crate) game_count: u64,
    /// The results of the new weights against the old.
    pub(crate) results: Results,
    /// The game's fingerprint. `set` has its new weights as text.
    pub(crate) key: u64,
    pub(crate) set: String,
}

/// Calls `work` with each number below `count` on all cores, until it returns `None`. Results are in order of number.
fn run_games<T: Send>(count: u64, work: impl Fn(u64) -> Option<T> + Sync) -> impl Iterator<Item = T> {
    let mut results: Vec<_> =
        (0..count).par_bridge().map(|number| Some((number, work(number)?))).while_some().collect();
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1)
}

impl Trainer<'_> {
    pub(crate) fn run(&self) -> Training {
        let (began, old) = (Instant::now(), Arc::new(Evaluator::new(self.rules)));
        let limits_until = |share: f64| Limits {
            deadline: began.checked_add(self.time.mul_f64(share)),
            stop: Arc::clone(&self.stop),
            ..Limits::default()
        };
        let (each, features) = (((self.games as f64 * ROUND_SHARE) as u64).max(1), of_slot(self.rules.slots().len()));
        let (mut new, mut samples, mut game_count) = (Arc::clone(&old), Vec::new(), 0);
        for round in 1..=ROUNDS {
            let (earlier, limits) = (samples.len(), limits_until(f64::from(round) * ROUND_SHARE));
            let play = |number| {
                let record = SelfPlayGame::play(&[&new], NODES, self.opening(round, number), &limits)?;
                (self.played)(false);
                Some(Sample::all_of(&record, &new, usize::MAX))
            };
            for game_samples in run_games(each, play) {
                samples.extend(game_samples);
                game_count += 1;
            }
            if self.stop.load(Ordering::Relaxed) {
                break;
            }
            let steps = (samples.len() as u64 / 10).min(MAX_STEPS);
            new = Arc::new(Evaluator::with_weights(self.rules, fit(&samples, &old.weights, features, steps)));
            // Older games were judged by worse weights, and would hold the new ones back.
            samples.drain(..earlier);
        }
        let results =
            self.play_match([&new, &old], self.games.saturating_sub(each * u64::from(ROUNDS)), &limits_until(1.0));
        let fingerprint = RulesFingerprint::of(self.rules);
        let key = fingerprint.with_start(&Position::start(self.rules));
        let set = fingerprint.set_text(key, self.rules.name(), &new.weights, &Sets::built_in().general);
        Training { game_count, results, key, set }
    }

    /// Returns the opening of one game. The match uses round 0, so that its games are not trained on.
    fn opening(&self, round: u32, number: u64) -> Game {
        let seed = splitmix64(splitmix64(self.seed) ^ u64::from(round) << 40 ^ number);
        random_opening(&Game::dealt(self.rules, seed), seed)
    }

    /// Plays each opening with both colours, and counts it only if both games end.
    fn play_match(&self, [new, old]: [&Arc<Evaluator>; 2], games: u64, limits: &Limits) -> Results {
        let play = |number, players: [_; 2]| {
            let record = SelfPlayGame::play(&players, NODES, self.opening(0, number), limits)?;
            (self.played)(true);
            Some(record.half_points)
        };
        let pairs = run_games(games / 2, |number| Some([play(number, [new, old])?, 2 - play(number, [old, new])?]));
        let mut counts = [0; 3];
        pairs.flatten().for_each(|half_points| counts[usize::from(half_points)] += 1);
        Results { wins: [counts[2], counts[0]], draws: counts[1], unfinished: 0 }
    }
}

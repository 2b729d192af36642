//! The training of one game: rounds of self-play and fitting, and then a match against the weights that it began with.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::fit::fit;
use super::games::{SelfPlayGame, random_opening};
use super::sample::Sample;
use crate::computer::eval::Evaluator;
use crate::computer::eval::fingerprint::RulesFingerprint;
use crate::computer::eval::sets::{Sets, set_text};
use crate::computer::eval::weights::of_slot;
use crate::computer::threads::cores;
use crate::computer::{Computer, Limits, Results};
use crate::game::{Game, Position, Rules, splitmix64};
use crate::grid::Side;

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

/// Calls `work` with each number below `count`, on all cores, until it answers `false`.
fn share_out(count: u64, work: &(dyn Fn(u64) -> bool + Sync)) {
    let next = AtomicU64::new(0);
    let work_on =
        || while Some(next.fetch_add(1, Ordering::Relaxed)).is_some_and(|number| number < count && work(number)) {};
    thread::scope(|scope| {
        // A thread that the system refuses only makes it slower.
        (1..cores()).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work_on)));
        work_on();
    });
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
            let earlier = samples.len();
            game_count += self.learn(&new, round, each, &limits_until(f64::from(round) * ROUND_SHARE), &mut samples);
            if self.stop.load(Ordering::Relaxed) {
                break;
            }
            let steps = (samples.len() as u64 / 10).min(MAX_STEPS);
            new = Arc::new(Evaluator::with_weights(self.rules, fit(&samples, old.weights(), features, steps)));
            // Older games were judged by worse weights, and would hold the new ones back.
            samples.drain(..earlier);
        }
        let results =
            self.play_match([&new, &old], self.games.saturating_sub(each * u64::from(ROUNDS)), &limits_until(1.0));
        let fingerprint = RulesFingerprint::of(self.rules);
        let key = fingerprint.with_start(&Position::start(self.rules));
        let set = set_text(key, self.rules.name(), new.weights(), &Sets::built_in().general, &fingerprint);
        Training { game_count, results, key, set }
    }

    /// Returns the start and the seed of a game. The match uses round 0, so that its games are not trained on.
    fn deal(&self, round: u32, number: u64) -> (Game, u64) {
        let seed = splitmix64(splitmix64(self.seed) ^ u64::from(round) << 40 ^ number);
        (Game::dealt(self.rules, seed), seed)
    }

    /// Adds the samples of up to `count` games, and says how many games those were.
    fn learn(
        &self,
        evaluator: &Arc<Evaluator>,
        round: u32,
        count: u64,
        limits: &Limits,
        samples: &mut Vec<Sample>,
    ) -> u64 {
        // By number, so that the order in which threads finish changes nothing.
        let found = Mutex::new(Vec::<Option<Vec<Sample>>>::new());
        share_out(count, &|number| {
            let (start, seed) = self.deal(round, number);
            let record =
                SelfPlayGame::play(&mut [Computer::candidate(evaluator, NODES)], random_opening(&start, seed), limits);
            let Some(record) = record else { return false };
            let own = Sample::all_of(&record, evaluator, usize::MAX);
            let Ok(mut found) = found.lock() else { return false };
            let length = found.len().max(number as usize + 1);
            found.resize_with(length, || None);
            found[number as usize] = Some(own);
            (self.played)(false);
            true
        });
        let games = found.into_inner().unwrap_or_default().into_iter().flatten();
        games.map(|own| samples.extend(own)).count() as u64
    }

    /// Each opening is played with both colours, and counts only if both games end.
    fn play_match(&self, evaluators: [&Arc<Evaluator>; 2], games: u64, limits: &Limits) -> Results {
        let results = Mutex::new(Results::default());
        share_out(games / 2, &|number| {
            let ((start, seed), mut pair) = (self.deal(0, number), Results::default());
            for side in Side::BOTH {
                let mut players = [0, 1].map(|seat| Computer::candidate(evaluators[seat ^ side.index()], NODES));
                let Some(record) = SelfPlayGame::play(&mut players, random_opening(&start, seed), limits) else {
                    return false;
                };
                match record.half_points {
                    1 => pair.draws += 1,
                    white => pair.wins[usize::from(white == 0) ^ side.index()] += 1,
                }
                (self.played)(true);
            }
            results.lock().map(|mut results| *results += pair).is_ok()
        });
        results.into_inner().unwrap_or_default()
    }
}

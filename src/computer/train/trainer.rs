//! The training of one game: rounds of self-play and fitting, and then a match against what it began with.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::backprop::fit_network;
use super::fit::fit;
use super::games::{SelfPlayGame, even_opening};
use super::sample::{NetworkSample, Sample};
use crate::computer::eval::Evaluator;
use crate::computer::eval::fingerprint::RulesFingerprint;
use crate::computer::eval::inputs::Inputs;
use crate::computer::eval::sets::{Sets, with_network};
use crate::computer::eval::weights::of_slot;
use crate::computer::{Limits, Results};
use crate::game::{Game, Position, Rules, splitmix64};

/// One stage of training, in rounds that each play games and then fit to them.
struct Stage {
    rounds: u32,
    nodes: u64,
}

/// One round of games, which ends after `games` or at the share `until` of the training's time.
struct Round {
    nodes: u64,
    games: u64,
    until: f64,
}

impl Stage {
    /// Returns a round with its part of the stage's `games`.
    fn round(&self, games: u64, until: f64) -> Round {
        Round { nodes: self.nodes, games: games / u64::from(self.rounds), until }
    }
}

const WEIGHTS: Stage = Stage { rounds: 4, nodes: 1_000 };
const NETWORK: Stage = Stage { rounds: 6, nodes: 1_200 };
/// The weights take at most this share of the time, and this many games. The network needs the rest.
const WEIGHTS_END: f64 = 0.2;
const MAX_WEIGHTS_GAMES: u64 = 4_000;
/// The match has the time after this share, and the games after the next.
const LEARNING_ENDS: f64 = 0.92;
const LEARNING_GAMES: f64 = 0.72;
const MAX_STEPS: u64 = 1_500;
/// A network is fitted to at most this many of the latest positions, which take about half a gigabyte.
const MAX_SAMPLES: usize = 4_000_000;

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

/// A training that is under way.
struct Run<'a> {
    trainer: &'a Trainer<'a>,
    began: Instant,
    /// The rounds and the games that have been played.
    round: u64,
    game_count: u64,
}

impl Trainer<'_> {
    pub(crate) fn run(&self) -> Training {
        let mut run = Run { trainer: self, began: Instant::now(), round: 0, game_count: 0 };
        let (old, games) = (Arc::new(Evaluator::new(self.rules)), (self.games as f64 * LEARNING_GAMES) as u64);
        // A network corrects one set of weights, so those stay as they are once there is one.
        let weighted = if old.network.is_some() {
            Arc::clone(&old)
        } else {
            run.learn_weights(&old, games.min(MAX_WEIGHTS_GAMES))
        };
        let new = run.learn_network(&weighted, games.saturating_sub(run.game_count));
        let (game_count, fingerprint) = (run.game_count, RulesFingerprint::of(self.rules));
        let results = run.play_match([&new, &old], self.games - game_count);
        let key = fingerprint.with_start(&Position::start(self.rules));
        let set = fingerprint.set_text(key, self.rules.name(), &new.weights, &Sets::built_in().general);
        let with_network = new.network.as_ref().map(|network| with_network(&set, &network.parameters));
        Training { game_count, results, key, set: with_network.unwrap_or(set) }
    }
}

impl Run<'_> {
    fn limits_until(&self, share: f64) -> Limits {
        let deadline = self.began.checked_add(self.trainer.time.mul_f64(share));
        Limits { deadline, stop: Arc::clone(&self.trainer.stop), ..Limits::default() }
    }

    /// Every game of a training has an opening of its own, so the match is not trained on.
    fn opening(&self, evaluator: &Arc<Evaluator>, number: u64, limits: &Limits) -> Game {
        even_opening(evaluator, splitmix64(splitmix64(self.trainer.seed) ^ self.round << 40 ^ number), limits)
    }

    /// Plays a round, and returns each game's samples. Returns `None` if it is stopped.
    fn play_round<T: Send>(
        &mut self,
        evaluator: &Arc<Evaluator>,
        Round { nodes, games, until }: Round,
        samples: impl Fn(&SelfPlayGame) -> T + Sync,
    ) -> Option<Vec<T>> {
        let limits = self.limits_until(until);
        let play = |number| {
            let record = SelfPlayGame::play(&[evaluator], nodes, self.opening(evaluator, number, &limits), &limits)?;
            (self.trainer.played)(false);
            Some(samples(&record))
        };
        let played: Vec<T> = run_games(games, play).collect();
        (self.round, self.game_count) = (self.round + 1, self.game_count + played.len() as u64);
        (!self.trainer.stop.load(Ordering::Relaxed)).then_some(played)
    }

    fn learn_weights(&mut self, old: &Arc<Evaluator>, games: u64) -> Arc<Evaluator> {
        let (rules, mut new, mut samples) = (self.trainer.rules, Arc::clone(old), Vec::new());
        for number in 1..=WEIGHTS.rounds {
            let until = WEIGHTS_END * f64::from(number) / f64::from(WEIGHTS.rounds);
            let (earlier, round) = (samples.len(), WEIGHTS.round(games, until));
            let Some(played) = self.play_round(&new, round, |game| Sample::all_of(game, &new, usize::MAX)) else {
                break;
            };
            samples.extend(played.into_iter().flatten());
            let (features, steps) = (of_slot(rules.slots().len()), (samples.len() as u64 / 10).min(MAX_STEPS));
            new = Arc::new(Evaluator::with_weights(rules, fit(&samples, &old.weights, features, steps)));
            // Older games were judged by worse weights, and would hold the new ones back.
            samples.drain(..earlier);
        }
        new
    }

    fn learn_network(&mut self, old: &Arc<Evaluator>, games: u64) -> Arc<Evaluator> {
        let (rules, mut new, mut samples) = (self.trainer.rules, Arc::clone(old), Vec::<Vec<_>>::new());
        let (inputs, prior) = (Inputs::new(rules), old.network.as_ref().map(|network| &network.parameters));
        let time = self.trainer.time.as_secs_f64();
        // The last fit must end in time, and takes a little longer than the one before.
        let mut fitting = 0.0;
        for left in (1..=NETWORK.rounds).rev() {
            let now = (self.began.elapsed().as_secs_f64() / time).min(1.0);
            let until = now + ((LEARNING_ENDS - now) / f64::from(left) - 1.3 * fitting).max(0.0);
            let round = NETWORK.round(games, until);
            let Some(played) = self.play_round(&new, round, |game| NetworkSample::all_of(game, old, &inputs)) else {
                break;
            };
            samples.extend(played);
            let sizes = samples.iter().rev().scan(0, |total, game| {
                *total += game.len();
                Some(*total)
            });
            samples.drain(..sizes.filter(|&total| total > MAX_SAMPLES).count());
            let began = Instant::now();
            if let Some(network) = fit_network(rules, &samples, prior, &self.trainer.stop) {
                new = Arc::new(Evaluator::with_weights(rules, old.weights.clone()).with_network(Some(network)));
            }
            fitting = began.elapsed().as_secs_f64() / time;
        }
        new
    }

    /// Plays each opening with both colours, and counts it only if both games end.
    fn play_match(&self, [new, old]: [&Arc<Evaluator>; 2], games: u64) -> Results {
        let limits = self.limits_until(1.0);
        let play = |opening: &Game, players: [_; 2]| {
            let record = SelfPlayGame::play(&players, WEIGHTS.nodes, opening.clone(), &limits)?;
            (self.trainer.played)(true);
            Some(record.half_points)
        };
        let pairs = run_games(games / 2, |number| {
            let opening = self.opening(old, number, &limits);
            Some([play(&opening, [new, old])?, 2 - play(&opening, [old, new])?])
        });
        let mut counts = [0; 3];
        pairs.flatten().for_each(|half_points| counts[usize::from(half_points)] += 1);
        Results { wins: [counts[2], counts[0]], draws: counts[1], unfinished: 0 }
    }
}

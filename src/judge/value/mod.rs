//! What a kind is worth, by self-play against known material.

mod fit;
mod handicap;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use fit::Interval;
use fit::Observations;
use handicap::Handicapper;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::computer::{Playtest, Results, SelfPlay};
use crate::game::{Rules, splitmix64};
use crate::grid::Side;
use crate::piece::ConcretePieceType;

/// After these percentages of the games, the assumed value is updated from the results.
const ROUNDS: [u64; 5] = [8, 20, 40, 65, 100];
/// The deficit at which a side resigns, in centipawns. It is several times the error of any assumed value.
const RESIGN_SCORE: i32 = 900;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ValueError {
    #[error(
        "the {0} is the royal of {1}, so no side can have more or fewer; give its moves in Betza notation, or name another game with --in"
    )]
    Royal(String, String),
    #[error("{0} has 26 kinds already, and no letter for another; name another game with --in")]
    NoRoom(String),
    #[error("{0} has no other pieces that it could be traded for; name another game with --in")]
    NothingToTrade(String),
}

pub(crate) struct ValueMeasurement {
    handicapper: Handicapper,
    nodes: u64,
    pub(crate) games: u64,
    seed: u64,
    stop: Arc<AtomicBool>,
}

/// The result of a measurement, with values in centipawns.
pub(crate) struct MeasuredValue {
    pub(crate) interval: Interval,
    /// The value that the computer assumes without measuring.
    pub(crate) estimate: i32,
    /// The kinds that it was measured against.
    pub(crate) known: Vec<(String, i32)>,
    /// The results of the side that had the kind.
    pub(crate) results: Results,
}

impl ValueMeasurement {
    /// `games` defaults to about a minute's worth on two cores.
    pub(crate) fn new(
        kind: &Arc<ConcretePieceType>,
        rules: &Rules,
        games: Option<u64>,
        seed: u64,
        stop: Arc<AtomicBool>,
    ) -> Result<ValueMeasurement, ValueError> {
        let handicapper = Handicapper::new(rules, kind)?;
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        let can_trade = |side| handicapper.handicap(side, handicapper.estimate(), 0, random).is_some();
        if handicapper.known().is_empty() || !Side::BOTH.into_iter().any(can_trade) {
            return Err(ValueError::NothingToTrade(rules.name().to_owned()));
        }
        let games = games.unwrap_or(if rules.has_line_goal() { 400 } else { 1000 });
        Ok(ValueMeasurement { handicapper, nodes: Playtest::usual_strengths(rules)[0], games, seed, stop })
    }

    /// Plays on all cores, until all games have ended or `stop` is set.
    pub(crate) fn run(&self, finished: impl Fn() + Sync) -> MeasuredValue {
        let (mut observations, mut results, mut played) = (Observations::default(), Results::default(), 0);
        let (estimate, mut assumed_value) = (self.handicapper.estimate(), self.handicapper.estimate());
        for end in ROUNDS.map(|share| self.games * share / 100) {
            let play = |index| self.play(index, assumed_value).inspect(|_| finished());
            let games: Vec<_> = (played..end).into_par_iter().filter_map(play).collect();
            for (handicap, game) in games {
                *observations.0.entry(handicap).or_default() += game;
                results += game;
            }
            (played, assumed_value) = (end, observations.posterior_mode(estimate));
        }
        let interval = observations.interval(estimate).widened_from(self.handicapper.anchor_value());
        MeasuredValue { interval, estimate, known: self.handicapper.known(), results }
    }

    /// Plays one game, and returns its handicap (copies and price) with the tested side's result.
    fn play(&self, index: u64, assumed_value: i32) -> Option<((i32, i32), Results)> {
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        let (seed, side) = (splitmix64(self.seed) ^ index, Side::BOTH[index as usize % 2]);
        let (random, spread) = (&mut Xoshiro256PlusPlus::seed_from_u64(seed), self.handicapper.spread());
        let handicap = self.handicapper.handicap(side, assumed_value, random.random_range(-spread..=spread), random)?;
        let resigns_at = handicap.start.rules().goals.is_empty().then_some(RESIGN_SCORE);
        let game = SelfPlay { resigns_at, ..SelfPlay::new([self.nodes; 2], seed, &self.stop) }.play(&handicap.start)?;
        Some(((handicap.copies, handicap.price), Results::of(&game.game, side)))
    }
}

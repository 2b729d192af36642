//! What a kind is worth, by self-play against known material.

mod fit;
mod handicap;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fit::Evidence;
pub(crate) use fit::Interval;
use handicap::Scales;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::computer::{Playtest, Results, SelfPlay};
use crate::game::{Game, Rules, splitmix64};
use crate::grid::Side;
use crate::piece::ConcretePieceType;

/// After these hundredths of the games, the players' belief and the handicaps follow the results.
const ROUNDS: [u64; 5] = [8, 20, 40, 65, 100];
/// Several times what any belief is wrong by, in hundredths of a pawn.
const HOPELESS: i32 = 900;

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

pub(crate) struct Weighing {
    scales: Scales,
    nodes: u64,
    pub(crate) games: u64,
    seed: u64,
    stop: Arc<AtomicBool>,
}

/// In hundredths of a pawn.
pub(crate) struct Worth {
    pub(crate) interval: Interval,
    /// What the computer takes it to be without measuring.
    pub(crate) estimate: i32,
    /// The kinds that it was weighed against.
    pub(crate) known: Vec<(String, i32)>,
    /// Of the side that had it.
    pub(crate) results: Results,
}

impl Weighing {
    /// `games` defaults to about a minute's worth on two cores.
    pub(crate) fn new(
        kind: &Arc<ConcretePieceType>,
        rules: &Rules,
        games: Option<u64>,
        seed: u64,
        stop: Arc<AtomicBool>,
    ) -> Result<Weighing, ValueError> {
        let scales = Scales::new(rules, kind)?;
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        if scales.known().is_empty()
            || Side::BOTH.iter().all(|&side| scales.handicap(side, scales.estimate(), 0, random).is_none())
        {
            return Err(ValueError::NothingToTrade(rules.name().to_owned()));
        }
        let games = games.unwrap_or(if rules.has_line_goal() { 400 } else { 1000 });
        Ok(Weighing { scales, nodes: Playtest::usual_strengths(rules)[0], games, seed, stop })
    }

    /// Plays on all cores, until all games have ended or `stop` is set.
    pub(crate) fn run(&self, finished: impl Fn() + Sync) -> Worth {
        let (mut evidence, mut results, mut played) = (Evidence::default(), Results::default(), 0);
        let (estimate, mut belief) = (self.scales.estimate(), self.scales.estimate());
        for end in ROUNDS.map(|share| self.games * share / 100) {
            let play = |index| self.play(index, belief).inspect(|_| finished());
            let games: Vec<_> = (played..end).into_par_iter().filter_map(play).collect();
            for (handicap, game) in games {
                *evidence.0.entry(handicap).or_default() += game;
                results += game;
            }
            (played, belief) = (end, evidence.belief(estimate));
        }
        Worth { interval: evidence.interval(estimate), estimate, known: self.scales.known(), results }
    }

    /// The copies and their price, and how the side with them did.
    fn play(&self, index: u64, belief: i32) -> Option<((i32, i32), Results)> {
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        let (seed, side) = (splitmix64(self.seed) ^ index, Side::BOTH[index as usize % 2]);
        let (random, spread) = (&mut Xoshiro256PlusPlus::seed_from_u64(seed), self.scales.spread());
        let handicap = self.scales.handicap(side, belief, random.random_range(-spread..=spread), random)?;
        let resigns_at = handicap.start.rules().goals.is_empty().then_some(HOPELESS);
        let game: Game =
            SelfPlay { resigns_at, ..SelfPlay::new([self.nodes; 2], seed, &self.stop) }.play(&handicap.start)?;
        Some(((handicap.copies, handicap.price), Results::of(&game, side)))
    }
}

//! A game played against itself many times, at one strength or at two.

mod lead;
mod tally;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
pub(crate) use tally::{KindTally, Results, Tally};

use super::self_play::{OPENING_PLIES, ScoredGame, SelfPlay};
use crate::game::{Game, Move, Rules, splitmix64};
use crate::grid::Side;
use crate::solver::{Book, Halt, Proof, Solver, Task};

/// The solver's budget, counted in chess positions or equivalent work. It takes about two seconds.
const SOLVER_WORK: u64 = 7_000_000;

pub(crate) struct Playtest {
    pub(crate) start: Game,
    /// Whether each game starts from its own shuffled position, as in Chess960, instead of `start`.
    pub(crate) deals: bool,
    /// The number of games between equal players, over all strengths.
    pub(crate) games: u64,
    /// The search limit in nodes per move: either one strength, or a weaker and a stronger.
    pub(crate) strengths: Vec<u64>,
    pub(crate) seed: u64,
    pub(crate) stop: Arc<AtomicBool>,
}

pub(crate) struct PlaytestResults {
    pub(crate) proof: Proof,
    /// The first moves of the forced win, if the solver found one.
    pub(crate) line: Vec<Move>,
    pub(crate) tally: Tally,
    /// The results of the games between equal players, in the order of `strengths`.
    pub(crate) by_strength: Vec<Results>,
    /// The results of the extra games of the stronger player against the weaker.
    pub(crate) skill: Results,
}

/// A finished game, with its number (counted from 1) and each side's nodes per move.
pub(crate) struct Played<'a> {
    pub(crate) number: u64,
    pub(crate) nodes: [u64; 2],
    pub(crate) game: &'a Game,
}

impl Playtest {
    pub(crate) fn usual_strengths(rules: &Rules) -> Vec<u64> {
        // Games won by making a line are short and tactical, so shallow searches would decide them by blunders.
        if rules.has_line_goal() { vec![4_000, 24_000] } else { vec![700, 3_500] }
    }

    /// Counts all games, including two between unequal players for every ten between equal ones.
    pub(crate) fn all_games(&self) -> u64 {
        self.games + if self.strengths.len() > 1 { 2 * self.games.div_ceil(10) } else { 0 }
    }

    /// Returns each side's index into `strengths`. Pairings are interleaved, so that a stopped test has some of each.
    fn pairing(&self, index: u64) -> [usize; 2] {
        // Each round of 12 has ten games between equals, then two between unequals. The last round may be shorter.
        let (before, last) = (index / 12 * 10, self.strengths.len() - 1);
        match (index % 12).checked_sub((self.games - before.min(self.games)).min(10)) {
            Some(unequal) if last > 0 => [unequal as usize % 2, 1 - unequal as usize % 2],
            _ => [(last + index as usize) % self.strengths.len(); 2],
        }
    }

    /// Plays on all cores, until all games have ended or `stop` is set. `finished` gets them in order.
    pub(crate) fn run(&self, finished: impl FnMut(Played<'_>) + Send) -> PlaytestResults {
        let halt = Halt { deadline: None, stop: Arc::clone(&self.stop) };
        let mut solver = Solver::new(&self.start, Task { max_moves: None, only: None, mebibytes: 64, halt });
        // Shuffled games are not solved, since a proof would hold for only one of their starting positions.
        while !self.deals && solver.advance() && solver.work() < SOLVER_WORK {}
        let book = solver.book(OPENING_PLIES);
        let findings = PlaytestResults {
            proof: solver.proof(),
            line: solver.winning_line(),
            tally: Tally::new(self.start.rules()),
            by_strength: vec![Results::default(); self.strengths.len()],
            skill: Results::default(),
        };
        drop(solver);

        // Games that finish early wait for those before them, so that the report does not depend on the threads.
        let shared = Mutex::new((findings, BTreeMap::new(), 0, finished));
        let games = (0..self.all_games()).par_bridge().map(|index| Some((index, self.self_play(index, &book)?)));
        games.while_some().for_each(|(index, game)| {
            let (findings, waiting, number, finished) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(index, game);
            while let Some(game) = waiting.remove(number) {
                let pairing = self.pairing(*number);
                *number += 1;
                findings.add(*number, pairing, &game);
                finished(Played { number: *number, nodes: pairing.map(|at| self.strengths[at]), game: &game.game });
            }
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).0
    }

    fn self_play(&self, index: u64, book: &Book) -> Option<ScoredGame> {
        let nodes = self.pairing(index).map(|at| self.strengths[at]);
        let seed = splitmix64(self.seed) ^ index;
        let deal = self.deals.then(|| Game::dealt(self.start.rules(), seed));
        SelfPlay { book: Some(book), ..SelfPlay::new(nodes, seed, &self.stop) }
            .play(deal.as_ref().unwrap_or(&self.start))
    }
}

impl PlaytestResults {
    fn add(&mut self, number: u64, [white, black]: [usize; 2], scored: &ScoredGame) {
        let game = &scored.game;
        if white == black {
            self.tally.add(number, scored);
            self.by_strength[white] += Results::of(game, Side::White);
        } else {
            self.skill += Results::of(game, if white > black { Side::White } else { Side::Black });
        }
    }
}

//! The sums of what happened in many games.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use crate::game::{Game, Rules};
use crate::grid::{BySquare, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Add, serde::Serialize)]
pub(crate) struct KindTally {
    pub(crate) moves: u64,
    pub(crate) captures: u64,
    pub(crate) captured: u64,
}

/// The results of some games between two contestants: the two sides, or a stronger and a weaker player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results {
    pub(crate) wins: [u64; 2],
    pub(crate) draws: u64,
    pub(crate) unfinished: u64,
}

impl Results {
    pub(crate) fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.unfinished
    }

    /// Returns the first contestant's points, with a half for a game that nobody won.
    pub(crate) fn points(&self) -> f64 {
        self.wins[0] as f64 + self.undecided() as f64 / 2.0
    }

    pub(crate) fn undecided(&self) -> u64 {
        self.draws + self.unfinished
    }

    /// Returns the result of one game, in which the first contestant played `first`.
    pub(crate) fn of(game: &Game, first: Side) -> Results {
        let mut results = Results::default();
        match game.outcome().map(|outcome| outcome.winner) {
            None => results.unfinished = 1,
            Some(None) => results.draws = 1,
            Some(Some(side)) => results.wins[usize::from(side != first)] = 1,
        }
        results
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, more: Results) {
        self.wins = [self.wins[0] + more.wins[0], self.wins[1] + more.wins[1]];
        self.draws += more.draws;
        self.unfinished += more.unfinished;
    }
}

/// The statistics of games between equal players. It keeps only sums, so it does not grow with their number.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) results: Results,
    /// How many games took each number of moves.
    pub(crate) lengths: BTreeMap<usize, u64>,
    pub(crate) endings: BTreeMap<String, u64>,
    /// The counts by slot and then by side.
    pub(crate) kinds: Vec<[KindTally; 2]>,
    /// How many moves ended on each square.
    pub(crate) arrivals: BySquare<u64>,
    /// The first of the games with the fewest moves, and its number.
    pub(crate) shortest: Option<(u64, Game)>,
}

impl Tally {
    pub(super) fn new(rules: &Rules) -> Tally {
        Tally {
            results: Results::default(),
            lengths: BTreeMap::new(),
            endings: BTreeMap::new(),
            kinds: vec![Default::default(); rules.slots().len()],
            arrivals: BySquare::blank(rules.shape()),
            shortest: None,
        }
    }

    pub(super) fn add(&mut self, number: u64, game: &Game) {
        self.results += Results::of(game, Side::White);
        if let Some(outcome) = game.outcome() {
            *self.endings.entry(game.reason(outcome)).or_default() += 1;
        }
        *self.lengths.entry(game.played().len().div_ceil(2)).or_default() += 1;
        for (ply, played) in (game.first_ply()..).zip(game.played()) {
            for (mv, slot, captures) in played.steps() {
                let kind = &mut self.kinds[slot][ply as usize % 2];
                kind.moves += 1;
                kind.captures += captures as u64;
                self.arrivals[mv.to] += 1;
            }
        }
        game.position().taken().for_each(|piece| self.kinds[piece.slot()][piece.side().index()].captured += 1);
        if self.shortest.as_ref().is_none_or(|(_, shortest)| game.played().len() < shortest.played().len()) {
            self.shortest = Some((number, game.clone()));
        }
    }
}

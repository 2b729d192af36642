//! The sums of what happened in many games.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::lead;
use crate::computer::ScoredGame;
use crate::game::{Ending, Game, Rules};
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
    /// How many games were drawn by repetition.
    pub(crate) repetitions: u64,
    /// The counts by slot and then by side.
    pub(crate) kinds: Vec<[KindTally; 2]>,
    /// How many moves ended on each square.
    pub(crate) arrivals: BySquare<u64>,
    /// How often the lead changed sides, and in how many games it did.
    pub(crate) lead_changes: u64,
    pub(crate) comebacks: u64,
    /// For each won game, the share of it that had been played when it was decided, summed.
    decided_at: f64,
    /// The first of the games with the fewest moves, and its number.
    pub(crate) shortest: Option<(u64, Game)>,
}

impl Tally {
    pub(crate) fn new(rules: &Rules) -> Tally {
        Tally {
            results: Results::default(),
            lengths: BTreeMap::new(),
            endings: BTreeMap::new(),
            repetitions: 0,
            kinds: vec![Default::default(); rules.slots().len()],
            arrivals: BySquare::blank(rules.shape()),
            lead_changes: 0,
            comebacks: 0,
            decided_at: 0.0,
            shortest: None,
        }
    }

    /// Returns the quantile `share` of the games' lengths.
    pub(crate) fn length_at(&self, share: f64) -> usize {
        let mut lengths = self.lengths.iter().flat_map(|(&moves, &games)| std::iter::repeat_n(moves, games as usize));
        lengths.nth((share * self.results.games().saturating_sub(1) as f64) as usize).unwrap_or(0)
    }

    /// The share of all moves that the kind in `slot` made.
    pub(crate) fn share_of_moves(&self, slot: usize) -> f64 {
        let moves = |sides: &[KindTally; 2]| sides[0].moves + sides[1].moves;
        moves(&self.kinds[slot]) as f64 / self.kinds.iter().map(moves).sum::<u64>().max(1) as f64
    }

    /// The mean share of a won game that had been played when its winner took the lead for good.
    pub(crate) fn decided_at(&self) -> Option<f64> {
        let won = self.results.wins[0] + self.results.wins[1];
        (won > 0).then(|| self.decided_at / won as f64)
    }

    pub(crate) fn add(&mut self, number: u64, ScoredGame { game, scores }: &ScoredGame) {
        self.lead_changes += lead::changes(scores);
        self.comebacks += u64::from(lead::changes(scores) > 0);
        self.results += Results::of(game, Side::White);
        if let Some(outcome) = game.outcome() {
            *self.endings.entry(game.reason(outcome)).or_default() += 1;
            self.repetitions += u64::from(outcome.winner.is_none() && outcome.ending == Ending::Repetition);
            self.decided_at += outcome.winner.map_or(0.0, |winner| lead::decided_at(scores, winner));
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

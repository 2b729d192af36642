//! The search for a fairer start.

mod candidate;
mod edits;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub(crate) use candidate::Candidate;
use edits::Editor;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::catalog::playable;
use crate::computer::{Playtest, Results, SelfPlay};
use crate::game::{Definition, Game, Rules, splitmix64};
use crate::grid::{BySquare, Side};
use crate::piece::Letter;
use crate::solver::{Halt, Proof, Solver, Task};

/// The search ends after this share of the time, and the finalists' play-off after the next.
const SEARCH_ENDS: f64 = 0.35;
const PLAY_OFF_ENDS: f64 = 0.55;
const NEW_EACH_ROUND: usize = 4;
const FINALISTS: usize = 4;
/// A start gets at most this many games during the search, and the next number in the final measurement.
const MAX_SEARCH_GAMES: u64 = 160;
const MAX_MEASURED_GAMES: u64 = 2000;
/// What the solver may spend on a new start, on a promising one, and on the best, which is about as much as `solve` does.
const SOLVER_WORK: [u64; 3] = [200_000, 2_000_000, 35_000_000];

/// The starts that were tried. The first is the game's own.
pub(crate) struct Balance<'a> {
    pub(crate) candidates: Vec<Candidate>,
    /// The indices of the finalists, with the best first.
    pub(crate) finalists: Vec<usize>,
    rules: &'a Rules,
    editor: Editor<'a>,
    seen: HashSet<BySquare<Option<Letter>>>,
    random: Xoshiro256PlusPlus,
    seed: u64,
    /// Counts the games, so that each has a seed of its own.
    games_begun: u64,
    halt: Halt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Search,
    Measurement,
}

impl<'a> Balance<'a> {
    fn new(rules: &'a Arc<Rules>, seed: u64, halt: Halt) -> Balance<'a> {
        Balance {
            candidates: vec![Candidate::new(Game::new(rules), Vec::new(), 0.5)],
            finalists: Vec::new(),
            rules,
            editor: Editor::new(rules),
            seen: HashSet::from([rules.start.letters.clone()]),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            seed: splitmix64(seed),
            games_begun: 0,
            halt,
        }
    }

    /// Plays on all cores for `time`, or until `stop` is set. `progress` is told how things stand now and then.
    pub(crate) fn run(
        rules: &'a Arc<Rules>,
        seed: u64,
        time: Duration,
        stop: Arc<AtomicBool>,
        progress: impl Fn(&Balance<'_>),
    ) -> Balance<'a> {
        let began = Instant::now();
        let by = |share: f64| Halt { deadline: began.checked_add(time.mul_f64(share)), stop: Arc::clone(&stop) };
        let mut balance = Balance::new(rules, seed, by(SEARCH_ENDS));
        balance.solve(&[0], SOLVER_WORK[1]);
        balance.play(&[0], 40, Purpose::Measurement);
        while balance.search() {
            progress(&balance);
        }
        balance.finalists = balance.ranked(1.0).into_iter().filter(|&index| index > 0).take(FINALISTS).collect();
        balance.halt = by(PLAY_OFF_ENDS);
        while balance.measure(FINALISTS) {
            progress(&balance);
        }
        balance.halt = by(1.0);
        while balance.measure(1) {
            progress(&balance);
        }
        balance.finalists.sort_by_key(|&index| !balance.candidates[index].is_fair());
        balance
    }

    pub(crate) fn games(&self) -> u64 {
        self.candidates.iter().map(|candidate| candidate.search.games() + candidate.fresh.games()).sum()
    }

    pub(crate) fn sides_are_alike(&self) -> bool {
        self.editor.sides_are_alike()
    }

    /// The best finalist, if it has been shown to be fair.
    pub(crate) fn found(&self) -> Option<&Candidate> {
        self.finalists.first().map(|&index| &self.candidates[index]).filter(|candidate| candidate.is_fair())
    }

    fn sort(&self, indices: &mut [usize], error_weight: f64) {
        let usual = self.candidates[0].undecided();
        let cost = |index: usize| self.candidates[index].cost(usual, error_weight);
        indices.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)).then(b.cmp(&a)));
    }

    /// Returns the candidates with no proved result, the best first.
    fn ranked(&self, error_weight: f64) -> Vec<usize> {
        let mut indices: Vec<usize> =
            (0..self.candidates.len()).filter(|&index| self.candidates[index].proof.is_none()).collect();
        self.sort(&mut indices, error_weight);
        indices
    }

    /// Tries a few new starts, and gives the most promising more games. Says whether to go on.
    fn search(&mut self) -> bool {
        let (parents, first) = (self.ranked(0.5), self.candidates.len());
        for _ in 0..200 {
            // Until a start survives the solver, any candidate may be a parent.
            let parent = match parents.len() {
                0 => self.random.random_range(0..first),
                count => parents[self.random.random_range(0..count.min(4))],
            };
            if self.candidates.len() < first + NEW_EACH_ROUND {
                let child = self.child_of(parent);
                self.candidates.extend(child);
            }
        }
        let new: Vec<usize> = (first..self.candidates.len()).collect();
        self.solve(&new, SOLVER_WORK[0]);
        self.play(&new, 6, Purpose::Search);
        let is_unsure = |&index: &usize| self.candidates[index].search.games() < MAX_SEARCH_GAMES;
        let promising: Vec<usize> = self.ranked(0.5).into_iter().filter(is_unsure).take(3).collect();
        let proven: Vec<usize> =
            promising.iter().copied().filter(|&index| self.candidates[index].search.games() > 6).collect();
        self.solve(&proven, SOLVER_WORK[1]);
        self.play(&promising, 12, Purpose::Search);
        !(self.halt.is_due() || (new.is_empty() && promising.is_empty()))
    }

    /// Derives a new start. The further from even the parent is, the more may change at once.
    fn child_of(&mut self, parent: usize) -> Option<Candidate> {
        let parent = &self.candidates[parent];
        let score = match parent.proof {
            Some(Proof::Win { side, .. }) => f64::from(u8::from(side == Side::White)),
            _ => parent.score(),
        };
        let leader = ((score - 0.5).abs() > 0.08).then_some(if score > 0.5 { Side::White } else { Side::Black });
        let mut start = parent.start.rules().start.clone();
        let max_edits = 1 + ((score - 0.5).abs() * if self.editor.sides_are_alike() { 3.0 } else { 8.0 }) as u32;
        for _ in 0..self.random.random_range(1..=max_edits) {
            start = self.editor.edited(&start, leader, &mut self.random)?;
        }
        let changes = self.seen.insert(start.letters.clone()).then(|| self.editor.changes(&start))?;
        let rules = playable(Definition { start, ..self.rules.definition() }).ok()?;
        // A parent's forced win says little about the child's score.
        Some(Candidate::new(Game::new(&rules), changes, if parent.proof.is_some() { 0.5 } else { score }))
    }

    /// Plays the best `count` finalists on fresh seeds, and the original too while it may be fair. Says whether to go on.
    fn measure(&mut self, count: usize) -> bool {
        let mut finalists = std::mem::take(&mut self.finalists);
        self.sort(&mut finalists, 1.0);
        let best = &finalists[..count.min(finalists.len())];
        self.solve(best, SOLVER_WORK[if count == 1 { 2 } else { 1 }]);
        let original = &self.candidates[0];
        let may_be_fair = original.proof.is_none()
            && (original.score() - 0.5).abs() < 0.03 + 0.7 / (original.fresh.games() as f64).sqrt();
        let is_unsure = |&index: &usize| self.candidates[index].fresh.games() < MAX_MEASURED_GAMES;
        let playing: Vec<usize> = best.iter().copied().chain(may_be_fair.then_some(0)).filter(is_unsure).collect();
        let is_any_left = playing.iter().any(|&index| self.candidates[index].proof.is_none());
        self.play(&playing, 20, Purpose::Measurement);
        self.sort(&mut finalists, 1.0);
        self.finalists = finalists;
        is_any_left && !self.halt.is_due()
    }

    fn solve(&mut self, indices: &[usize], work: u64) {
        let halt = &self.halt;
        let chosen = self.candidates.par_iter_mut().enumerate().filter(|(index, _)| indices.contains(index));
        let unsolved = chosen.filter(|(_, candidate)| candidate.solver_work < work && candidate.proof.is_none());
        unsolved.for_each(|(_, candidate)| {
            let mebibytes = (work / 250_000).clamp(4, 128) as usize;
            let task = Task { max_moves: None, only: None, mebibytes, halt: halt.clone() };
            let mut solver = Solver::new(&candidate.start, task);
            while solver.advance() && solver.work() < work && matches!(solver.proof(), Proof::Unknown(_)) {}
            candidate.proof = Some(solver.proof()).filter(|proof| !matches!(proof, Proof::Unknown(_)));
            candidate.solver_work = if halt.is_due() { solver.work().max(candidate.solver_work) } else { work };
        });
    }

    /// Plays `games` more with each unsolved candidate. A measurement mixes the strengths as a playtest does, and the
    /// search mostly uses the weaker.
    fn play(&mut self, indices: &[usize], games: u64, purpose: Purpose) {
        let (strengths, first) = (Playtest::usual_strengths(self.rules), self.games_begun);
        let holding = indices.iter().copied().filter(|&index| self.candidates[index].proof.is_none());
        let jobs: Vec<(usize, u64)> = (0..games).flat_map(|_| holding.clone()).zip(first..).collect();
        let (each_turn, period) = (holding.count().max(1) as u64, if purpose == Purpose::Search { 12 } else { 2 });
        let play = |&(index, number): &(usize, u64)| {
            let nodes = strengths[usize::from((number - first) / each_turn % period == period - 1)];
            let game = (!self.halt.is_due()).then(|| SelfPlay::new([nodes; 2], self.seed ^ number, &self.halt.stop))?;
            Some((index, Results::of(&game.play(&self.candidates[index].start)?.game, Side::White)))
        };
        let played: Vec<(usize, Results)> = jobs.par_iter().with_max_len(1).filter_map(play).collect();
        self.games_begun += jobs.len() as u64;
        for (index, results) in played {
            let candidate = &mut self.candidates[index];
            *(if purpose == Purpose::Search { &mut candidate.search } else { &mut candidate.fresh }) += results;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;
    use crate::judge::statistics::Estimate;

    #[test]
    fn a_few_rounds_bring_a_lopsided_game_nearer_to_even_on_fresh_seeds() {
        let file = "[[game]]\nname = 'odds'\nbase = 'breakthrough'\nstart = '8/1pppppp1/2pp4/8/8/1PPPPPP1/1PPPPPP1/8'";
        let rules = Catalog::parse("", file).unwrap().rules("odds").unwrap();
        let mut balance = Balance::new(&rules, 1, Halt::default());
        balance.play(&[0], 20, Purpose::Measurement);
        for _ in 0..3 {
            assert!(balance.search());
        }
        let best = balance.ranked(1.0)[0];
        balance.play(&[best], 30, Purpose::Measurement);
        let [before, after] = [0, best].map(|index| balance.candidates[index].fresh);
        let [lead_before, lead_after] = [before, after].map(|results| (Estimate::of_score(&results).share - 0.5).abs());
        assert!(lead_before > 0.35 && lead_after < lead_before - 0.1, "{before:?} {after:?}");
        assert!(after.games() == 30 && balance.found().is_none());
    }
}

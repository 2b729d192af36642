//! The search for a version of a game that is fair and decisive, and uses every kind.

mod candidate;
mod edits;
mod report;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use candidate::{Candidate, Prior, Standard};
use edits::Editor;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::catalog::playable;
use crate::computer::{Playtest, SelfPlay};
use crate::game::{Game, Rules, splitmix64};
use crate::grid::Side;
use crate::solver::{Halt, Proof, Solver, Task};

/// The search ends after this share of the time, and the finalists' play-off after the next.
const SEARCH_ENDS: f64 = 0.35;
const PLAY_OFF_ENDS: f64 = 0.55;
const NEW_EACH_ROUND: usize = 4;
const FINALISTS: usize = 4;
/// A version gets at most this many games during the search, and the next number in the final measurement.
const MAX_SEARCH_GAMES: u64 = 160;
const MAX_MEASURED_GAMES: u64 = 2000;
/// What the solver may spend on a new version, on a promising one, and on the best, which is about as much as `solve` does.
const SOLVER_WORK: [u64; 3] = [200_000, 2_000_000, 35_000_000];
/// A version replaces an original that is fair only if its faults weigh this much less.
const WORTH_A_CHANGE: f64 = 0.02;

/// The versions that were tried. The first is the original.
pub(crate) struct Balance {
    candidates: Vec<Candidate>,
    /// The indices of the finalists, with the best first.
    finalists: Vec<usize>,
    /// The nodes a move: either one strength, or a weaker and a stronger.
    strengths: Vec<u64>,
    editor: Editor,
    /// The changes of each version so far.
    seen: HashSet<Vec<String>>,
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

impl Balance {
    /// Games are played at `nodes` a move, or else at a playtest's two strengths.
    pub(crate) fn new(rules: &Arc<Rules>, nodes: Option<u64>, seed: u64) -> Balance {
        Balance {
            candidates: vec![Candidate::new(Game::new(rules), Vec::new(), Prior::NONE)],
            finalists: Vec::new(),
            strengths: nodes.map_or_else(|| Playtest::usual_strengths(rules), |nodes| vec![nodes]),
            editor: Editor::new(rules),
            seen: HashSet::from([Vec::new()]),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            seed,
            games_begun: 0,
            halt: Halt::default(),
        }
    }

    /// Plays on all cores for `time`, or until `stop` is set. `progress` is told how things stand now and then.
    pub(crate) fn run(&mut self, time: Duration, stop: &Arc<AtomicBool>, progress: impl Fn(String)) {
        let began = Instant::now();
        let by = |share: f64| Halt { deadline: began.checked_add(time.mul_f64(share)), stop: Arc::clone(stop) };
        self.halt = by(SEARCH_ENDS);
        progress("Measuring the original".to_owned());
        self.solve(&[0], SOLVER_WORK[1]);
        self.play(&[0], 40, Purpose::Measurement);
        while self.search() {
            progress(format!("Searching: {}", self.effort()));
        }
        let is_played = |&index: &usize| index > 0 && self.candidates[index].games() > 0;
        self.finalists = self.ranked(1.0).into_iter().filter(is_played).take(FINALISTS).collect();
        for (ends, count) in [(PLAY_OFF_ENDS, FINALISTS), (1.0, 1)] {
            self.halt = by(ends);
            while self.measure(count) {
                progress(format!("Measuring the finalists: {}", self.effort()));
            }
        }
        self.finalists.sort_by_key(|&index| !self.candidates[index].is_fair());
    }

    fn standard(&self) -> Standard {
        Standard::set_by(&self.candidates[0])
    }

    /// The best finalist, if it has been shown to be fair and is better than the original.
    fn found(&self) -> Option<&Candidate> {
        let (original, standard) = (&self.candidates[0], self.standard());
        let is_sounder = |best: &Candidate| best.faults(standard) + WORTH_A_CHANGE < original.faults(standard);
        let best = self.finalists.first().map(|&index| &self.candidates[index]);
        best.filter(|best| best.is_fair() && (!original.is_fair() || is_sounder(best)))
    }

    fn sort(&self, indices: &mut [usize], error_weight: f64) {
        let standard = self.standard();
        let cost = |index: usize| self.candidates[index].cost(standard, error_weight);
        indices.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)).then(b.cmp(&a)));
    }

    /// Returns the candidates with no proved result, the best first.
    fn ranked(&self, error_weight: f64) -> Vec<usize> {
        let mut indices: Vec<usize> =
            (0..self.candidates.len()).filter(|&index| self.candidates[index].proof.is_none()).collect();
        self.sort(&mut indices, error_weight);
        indices
    }

    /// Tries a few new versions, and gives the most promising more games. Says whether to go on.
    fn search(&mut self) -> bool {
        let (parents, first) = (self.ranked(0.5), self.candidates.len());
        for _ in 0..200 {
            // Until a version survives the solver, any candidate may be a parent.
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
        let is_unsure = |&index: &usize| self.candidates[index].games() < MAX_SEARCH_GAMES;
        let promising: Vec<usize> = self.ranked(0.5).into_iter().filter(is_unsure).take(3).collect();
        let proven: Vec<usize> =
            promising.iter().copied().filter(|&index| self.candidates[index].games() > 6).collect();
        self.solve(&proven, SOLVER_WORK[1]);
        self.play(&promising, 12, Purpose::Search);
        !(self.halt.is_due() || (new.is_empty() && promising.is_empty()))
    }

    /// Derives a new version. The further from even the parent is, the more may change at once.
    fn child_of(&mut self, parent: usize) -> Option<Candidate> {
        let (standard, parent) = (self.standard(), &self.candidates[parent]);
        let score = match parent.proof {
            Some(Proof::Win { side, .. }) => f64::from(u8::from(side == Side::White)),
            _ => parent.score(),
        };
        let leader = ((score - 0.5).abs() > 0.08).then_some(if score > 0.5 { Side::White } else { Side::Black });
        let mut game = parent.start.rules().definition();
        let max_edits = 1 + ((score - 0.5).abs() * if self.editor.sides_are_alike() { 3.0 } else { 8.0 }) as u32;
        for _ in 0..self.random.random_range(1..=max_edits) {
            self.editor.edit(&mut game, leader, &mut self.random)?;
        }
        let changes = Some(self.editor.changes(&game)).filter(|changes| self.seen.insert(changes.clone()))?;
        // A parent's forced win says little about the child's score.
        let prior = if parent.proof.is_some() { Prior::NONE } else { Prior { score, faults: parent.faults(standard) } };
        Some(Candidate::new(Game::new(&playable(game).ok()?), changes, prior))
    }

    /// Plays the best `count` finalists on fresh seeds, and the original too while it may be fair. Says whether to go on.
    fn measure(&mut self, count: usize) -> bool {
        let mut finalists = std::mem::take(&mut self.finalists);
        self.sort(&mut finalists, 1.0);
        let best = &finalists[..count.min(finalists.len())];
        self.solve(best, SOLVER_WORK[if count == 1 { 2 } else { 1 }]);
        let original = &self.candidates[0];
        let may_be_fair = original.proof.is_none()
            && (original.score() - 0.5).abs() < 0.03 + 0.7 / (original.fresh.results.games() as f64).sqrt();
        let is_unsure = |&index: &usize| self.candidates[index].fresh.results.games() < MAX_MEASURED_GAMES;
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
        let (first, seed) = (self.games_begun, splitmix64(self.seed));
        let holding = indices.iter().copied().filter(|&index| self.candidates[index].proof.is_none());
        let jobs: Vec<(usize, u64)> = (0..games).flat_map(|_| holding.clone()).zip(first..).collect();
        let (each_turn, period) = (holding.count().max(1) as u64, if purpose == Purpose::Search { 12 } else { 2 });
        let play = |&(index, number): &(usize, u64)| {
            if self.halt.is_due() {
                return None;
            }
            let is_stronger = (number - first) / each_turn % period == period - 1;
            let nodes = self.strengths[usize::from(is_stronger) % self.strengths.len()];
            // Only the original can have been trained, and a change of player would pass for a change in the game.
            let game = SelfPlay { is_untrained: true, ..SelfPlay::new([nodes; 2], seed ^ number, &self.halt.stop) };
            Some((index, number, game.play(&self.candidates[index].start)?))
        };
        let played: Vec<_> = jobs.par_iter().with_max_len(1).filter_map(play).collect();
        self.games_begun += jobs.len() as u64;
        for (index, number, game) in played {
            self.candidates[index].tally.add(number, &game);
            if purpose == Purpose::Measurement {
                self.candidates[index].fresh.add(number, &game);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;
    use crate::computer::Results;
    use crate::judge::statistics::Estimate;

    #[test]
    fn a_trained_game_is_judged_by_the_same_player_as_its_versions() {
        let (rules, stop) = (Catalog::built_in().rules("reversi").unwrap(), Arc::default());
        let mut balance = Balance::new(&rules, Some(100), 1);
        balance.play(&[0], 30, Purpose::Measurement);
        let results = |is_untrained| {
            let mut results = Results::default();
            for number in 0..30 {
                let game = SelfPlay { is_untrained, ..SelfPlay::new([100; 2], splitmix64(1) ^ number, &stop) };
                results += Results::of(&game.play(&Game::new(&rules)).unwrap().game, Side::White);
            }
            (results.wins, results.draws)
        };
        let (seen, untrained) = (balance.candidates[0].fresh.results, results(true));
        assert_eq!((seen.wins, seen.draws), untrained);
        assert_ne!(results(false), untrained);
    }

    #[test]
    fn a_few_rounds_bring_a_lopsided_game_nearer_to_even_on_fresh_seeds() {
        let file = "[[game]]\nname = 'odds'\nbase = 'breakthrough'\nstart = '8/1pppppp1/2pp4/8/8/1PPPPPP1/1PPPPPP1/8'";
        let rules = Catalog::parse("", file).unwrap().rules("odds").unwrap();
        let mut balance = Balance::new(&rules, None, 1);
        balance.play(&[0], 20, Purpose::Measurement);
        for _ in 0..3 {
            assert!(balance.search());
        }
        let best = balance.ranked(1.0)[0];
        balance.play(&[best], 30, Purpose::Measurement);
        let [before, after] = [0, best].map(|index| balance.candidates[index].fresh.results);
        let [lead_before, lead_after] = [before, after].map(|results| (Estimate::of_score(&results).share - 0.5).abs());
        assert!(lead_before > 0.35 && lead_after < lead_before - 0.1, "{before:?} {after:?}");
        assert!(after.games() == 30 && balance.found().is_none());
    }

    #[test]
    fn a_few_rounds_make_a_drawn_game_decisive_by_its_goal() {
        let file = "[[game]]\nname = 'dull'\nbase = 'tictactoe'\nboard = '5x5'\nwin = { line = 5 }";
        let mut balance = Balance::new(&Catalog::parse("", file).unwrap().rules("dull").unwrap(), Some(200), 1);
        balance.play(&[0], 20, Purpose::Measurement);
        balance.search();
        let shorter = balance.candidates.iter().find(|candidate| candidate.changes == ["line = 4"]).unwrap();
        let [before, after] = [&balance.candidates[0], shorter].map(|each| each.faults(balance.standard()));
        assert!(before > 0.25 && after < before, "{before} {after}");
    }
}

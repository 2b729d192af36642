//! Judges every move of a game by the winning chances that it lost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rayon::prelude::*;

use super::strength::Strength;
use super::{Advantage, Computer, Limits};
use crate::game::{Game, Mark, Move};
use crate::grid::Side;
use crate::text::capitalised;

/// The effort for each position is set so that forty moves take about ten seconds on two cores.
const STRENGTH: Strength = Strength::new(130_000, 0);
const RACE_STRENGTH: Strength = Strength::new(60_000, 0).with_race_work(200_000);
/// Before a move is marked, it and the best move are searched again with this many times the nodes.
const VERIFICATION_EFFORT: u64 = 4;
/// Each mark, its name for one and for several, and the loss of winning chances (from -1 to 1) that earns it.
const MARKS: [(Mark, &str, &str, f64); 3] = [
    (Mark::INACCURACY, "inaccuracy", "inaccuracies", 0.1),
    (Mark::MISTAKE, "mistake", "mistakes", 0.2),
    (Mark::BLUNDER, "blunder", "blunders", 0.3),
];

#[derive(Clone, Debug)]
pub(crate) struct ReviewedMove {
    /// The scores before and after the move.
    pub(crate) before: Advantage,
    pub(crate) after: Advantage,
    pub(crate) mark: Option<Mark>,
    /// The turn that the computer would have played.
    pub(crate) best: Vec<Move>,
    /// That turn, and how the computer expects play to go on.
    pub(crate) line: Vec<Move>,
    written_best: String,
}

/// The review of a game, with one entry for each ply.
#[derive(Clone, Debug)]
pub(crate) struct Review(pub(crate) Vec<ReviewedMove>);

impl ReviewedMove {
    /// Reviews the turn at `index`, given the analyses of the positions before and after it.
    fn of(game: &Game, index: usize, [first, second]: [&Analysis; 2], stop: &Arc<AtomicBool>) -> ReviewedMove {
        let (start, played) = (game.after(index), Vec::from_iter(game.played()[index].moves()));
        let loss = |before: Advantage, after: Advantage| {
            (before.chances() - after.chances()) * f64::from(game.mover(index).forward())
        };
        let mark = |before, after| MARKS.iter().rfind(|entry| loss(before, after) >= entry.3).map(|entry| entry.0);
        let (mut before, mut after, mut best) = (first.score(), second.score(), &first.best);
        if *best != played && mark(before, after).is_some() {
            // The two searches had different horizons, so the second may only have seen what was coming anyway.
            let [proposed, actual] = [best, &played].map(|turn| {
                let mut game = start.clone();
                turn.iter().map_while(|&mv| game.play_on(mv).ok()).for_each(drop);
                Analysis::of(&game, VERIFICATION_EFFORT, stop)
            });
            let depth = proposed.depth().min(actual.depth());
            // A forced result needs no second look.
            let forced = |score: Advantage| score.moves_to_win().map(|_| score);
            before = forced(before).unwrap_or(proposed.score_at(depth).a_ply_earlier());
            after = forced(after).unwrap_or(actual.score_at(depth));
            if loss(before, after) < 0.0 {
                best = &played;
            }
        }
        let mark = mark(before, after).filter(|_| *best != played);
        let written_best = start.position().written_line(best).concat();
        let line = if first.line.starts_with(best) { &first.line } else { best };
        ReviewedMove { before, after, mark, best: best.clone(), line: line.clone(), written_best }
    }

    /// Whether another turn in this one's place, which has just been played in `game`, would have earned no mark.
    pub(crate) fn is_good_alternative(&self, game: &Game, stop: &Arc<AtomicBool>) -> bool {
        let is_best = game.played().last().is_some_and(|turn| turn.moves().eq(self.best.iter().copied()));
        let forward = f64::from(game.mover(game.played().len() - 1).forward());
        is_best || (self.before.chances() - Analysis::of(game, 1, stop).score().chances()) * forward < MARKS[0].3
    }

    /// lichess's accuracy of a move, from 0 to 100, which falls with the winning percentage that it lost.
    fn accuracy(&self, mover: Side) -> f64 {
        let lost = 50.0 * (self.before.chances() - self.after.chances()) * f64::from(mover.forward());
        (103.1668 * (-0.04354 * lost.max(0.0)).exp() - 2.1669).clamp(0.0, 100.0)
    }

    /// Describes a marked move, as in `Mistake (+0.4 to -1.2); Nf3 was better.`
    pub(crate) fn in_words(&self) -> Option<String> {
        let name = MARKS.iter().find(|entry| Some(entry.0) == self.mark)?.1;
        let (name, best) = (capitalised(name), Some(&self.written_best).filter(|best| !best.is_empty())?);
        Some(format!("{name} ({} to {}); {best} was better.", self.before, self.after))
    }
}

impl Review {
    /// Reviews a game on all cores, calling `judged` once for each position. It returns `None` if it is stopped.
    pub(crate) fn of(game: &Game, stop: &Arc<AtomicBool>, judged: impl Fn() + Sync) -> Option<Review> {
        let plies = game.played().len();
        let analyses = vec![OnceLock::new(); plies + 1];
        let analysis = |index: usize| analyses[index].get_or_init(|| Analysis::of(&game.after(index), 1, stop));
        let judge = |index: usize| {
            let is_stopped = stop.load(Ordering::Relaxed);
            let found =
                (!is_stopped).then(|| ReviewedMove::of(game, index, [analysis(index), analysis(index + 1)], stop));
            judged();
            found
        };
        let moves = (0..plies).into_par_iter().with_max_len(1).map(judge).collect::<Option<_>>()?;
        judged();
        (!stop.load(Ordering::Relaxed)).then_some(Review(moves))
    }

    /// The winning chances at the start and after each ply.
    pub(crate) fn chances(&self) -> Vec<f64> {
        let start = self.0.first().map(|judged| judged.before);
        start.into_iter().chain(self.0.iter().map(|judged| judged.after)).map(Advantage::chances).collect()
    }

    /// The accuracy of `side` in per cent, if it has moved. As on lichess, it is midway between the harmonic mean of
    /// its moves, and a mean in which a move counts for more where the chances were swinging.
    pub(crate) fn accuracy(&self, game: &Game, side: Side) -> Option<u8> {
        let (chances, window) = (self.chances(), (self.0.len() / 10).clamp(2, 8));
        let weight = |index: usize| {
            let around = &chances[(index + 2).saturating_sub(window)..][..window];
            let mean = around.iter().sum::<f64>() / window as f64;
            let variance = around.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / window as f64;
            (50.0 * variance.sqrt()).clamp(0.5, 12.0)
        };
        let own = (0..self.0.len()).filter(|&index| game.mover(index) == side);
        let moves = own.map(|index| (self.0[index].accuracy(side), weight(index))).collect_vec();
        let sum = |term: fn(&(f64, f64)) -> f64| moves.iter().map(term).sum::<f64>();
        let weighted = sum(|(accuracy, weight)| accuracy * weight) / sum(|(_, weight)| *weight);
        let harmonic = moves.len() as f64 / sum(|(accuracy, _)| accuracy.max(1.0).recip());
        (!moves.is_empty()).then(|| f64::midpoint(weighted, harmonic).round() as u8)
    }

    /// Returns for each mark its sign, how often `side` earned it, and that count in words.
    pub(crate) fn tally(&self, game: &Game, side: Side) -> [(&'static str, usize, String); 3] {
        MARKS.map(|(mark, one, several, _)| {
            let count =
                self.0.iter().positions(|turn| turn.mark == Some(mark)).filter(|&at| game.mover(at) == side).count();
            (mark.sign().unwrap_or_default(), count, format!("{count} {}", if count == 1 { one } else { several }))
        })
    }
}

/// One search of one position.
#[derive(Clone)]
struct Analysis {
    /// Each depth that it reached, with the score there.
    scores: Vec<(i32, Advantage)>,
    /// The parts of the best turn.
    best: Vec<Move>,
    line: Vec<Move>,
}

impl Analysis {
    /// Searches with `effort` times the usual nodes, on a new computer so that results do not depend on order.
    fn of(game: &Game, effort: u64, stop: &Arc<AtomicBool>) -> Analysis {
        let strength = if game.rules().has_line_goal() { RACE_STRENGTH } else { STRENGTH };
        let mut computer = Computer::with_strength(Strength { nodes: effort * strength.nodes, ..strength }, 0);
        let limits = Limits { stop: Arc::clone(stop), ..Limits::default() };
        let (mut scores, mut line) = (Vec::new(), Vec::new());
        let first = computer.think(game, limits.clone(), |mut progress| {
            scores.push((progress.depth, Advantage::of(game.turn(), progress.lines[0].score)));
            line = progress.lines.swap_remove(0).moves;
        });
        if let Some(outcome) = game.outcome() {
            scores = vec![(0, Advantage::at_the_end(outcome))];
        }
        let best = first.map_or(Vec::new(), |mv| computer.whole_turn(game, mv, &line, &limits));
        Analysis { scores, best, line }
    }

    fn score(&self) -> Advantage {
        self.scores.last().map_or(Advantage(0), |entry| entry.1)
    }

    /// Returns the depth of the score, which is unlimited for a finished game or a forced result.
    fn depth(&self) -> i32 {
        let open = self.scores.last().filter(|(depth, score)| *depth > 0 && score.moves_to_win().is_none());
        open.map_or(i32::MAX, |entry| entry.0)
    }

    fn score_at(&self, depth: i32) -> Advantage {
        let at_depth = self.scores.iter().rfind(|entry| entry.0 <= depth).filter(|_| self.depth() < i32::MAX);
        at_depth.map_or(self.score(), |entry| entry.1)
    }
}

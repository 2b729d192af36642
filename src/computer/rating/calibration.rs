//! Measures a game's ladder by matches between steps of skill. It counts work and not time, so the result repeats.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Ladder, Rating};
use crate::computer::self_play::{Adjudication, play_out};
use crate::computer::strength::Skill;
use crate::computer::{Computer, Limits, SharedEvaluator};
use crate::game::{Game, Rules, splitmix64};
use crate::grid::Side;

/// The work for each match and colour, in nodes of chess, that makes a measurement take about two seconds on two cores.
pub(super) const QUICK_WORK: u64 = 500_000;
/// The work of setting up one move's search.
const MOVE_WORK: u64 = 80;
const MOST_GAMES: u64 = 250;
/// Each match is between steps this far apart.
const SPAN: usize = 2;
/// What the stronger player gains in each match in a usual game, in Elo.
const USUAL_GAINS: [f64; 4] = [285.0, 300.0, 340.0, 450.0];
/// The steps above the matches take too long to play, so each gains this share of the last match's gain.
const HIGHER_STEP: f64 = 0.5;
/// Keeps a rating's meaning in a game so simple that skill hardly tells.
const LEAST_STEP: f64 = 80.0;
/// How far a game's gains are from the usual ones, and one match's from the rest of its game's, as variances of ratios.
const VARIANCE_AMONG_GAMES: f64 = 0.25;
const VARIANCE_AMONG_MATCHES: f64 = 0.03;

/// A gain as a ratio to the usual one.
#[derive(Clone, Copy)]
struct Estimate {
    ratio: f64,
    variance: f64,
}

impl Estimate {
    /// The mean in which the surer estimates count for more.
    fn pooled(estimates: impl Iterator<Item = Estimate> + Clone) -> f64 {
        let weight = estimates.clone().map(|estimate| estimate.variance.recip()).sum::<f64>();
        estimates.map(|estimate| estimate.ratio / estimate.variance).sum::<f64>() / weight
    }

    /// The gain that a match shows, given the stronger player's points in each game with either colour.
    fn of_match(points: &[Vec<f64>], usual: f64) -> Option<Estimate> {
        const ELO_A_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
        let games = 2.0 * points.iter().map(Vec::len).min().filter(|&games| games > 0)? as f64;
        let mean = points.iter().map(|points| points.iter().sum::<f64>() / points.len() as f64).sum::<f64>() / 2.0;
        // One imagined draw keeps a clean sweep finite.
        let share = (mean * games + 0.5) / (games + 1.0);
        let (gain, scale) = ((share / (1.0 - share)).ln(), ELO_A_LOGIT / usual);
        Some(Estimate { ratio: gain * scale, variance: scale * scale / (games * share * (1.0 - share)) })
    }
}

/// The stronger player's points in each game that `work` allows against the step `weaker`.
fn play_match(rules: &Arc<Rules>, evaluator: &SharedEvaluator, weaker: usize, stronger: Side, work: u64) -> Vec<f64> {
    let (mut points, mut spent) = (Vec::new(), 0);
    let node_cost = if rules.shape().is_narrow() { 1 } else { 2 };
    let strength = |side| Skill(Skill::STEP * (weaker + SPAN * usize::from(side == stronger)) as u16).rated_strength();
    while spent < work && (points.len() as u64) < MOST_GAMES {
        let seed = splitmix64((points.len() << 8 | weaker << 1 | stronger.index()) as u64);
        let mut players = Side::BOTH.map(|side| Computer::with_strength(strength(side), seed + side.index() as u64));
        players.iter_mut().for_each(|player| player.prepare_with(evaluator, rules));
        let count_work = |game: &Game, _, _| {
            // However few its nodes, a search looks at every move.
            let first_depth = 2 * game.legal_moves().len() as u64 * game.position().weight();
            spent += (strength(game.turn()).nodes.max(first_depth) + MOVE_WORK) * node_cost;
            if spent > 2 * work { Adjudication::Abandon } else { Adjudication::Play }
        };
        let game = play_out(&mut players, Game::dealt(rules, seed), |_| Limits::default(), count_work);
        let winner = game.and_then(|game| game.outcome()?.winner);
        points.extend((spent <= 2 * work).then(|| winner.map_or(0.5, |winner| f64::from(winner == stronger))));
    }
    points
}

impl Ladder {
    /// Plays the matches on all cores, and starts the ladder at the lowest rating.
    pub(crate) fn measure(rules: &Arc<Rules>, work: u64) -> Ladder {
        let evaluator = SharedEvaluator::default();
        let play = |job: usize| play_match(rules, &evaluator, job / 2 * SPAN, Side::BOTH[job % 2], work);
        let points: Vec<_> = (0..2 * USUAL_GAINS.len()).into_par_iter().with_max_len(1).map(play).collect();
        Ladder::from_matches(std::array::from_fn(|at| Estimate::of_match(&points[2 * at..][..2], USUAL_GAINS[at])))
    }

    /// A match of few games says little, so it leans on the others, and they all lean on the usual gains.
    fn from_matches(matches: [Option<Estimate>; USUAL_GAINS.len()]) -> Ladder {
        let of_game = |&one: &Estimate| Estimate { variance: one.variance + VARIANCE_AMONG_MATCHES, ..one };
        let usual = Estimate { ratio: 1.0, variance: VARIANCE_AMONG_GAMES };
        let ratio = Estimate::pooled(matches.iter().flatten().map(of_game).chain([usual]));
        let expected = Estimate { ratio, variance: VARIANCE_AMONG_MATCHES };
        let gain = |at: usize| USUAL_GAINS[at] * Estimate::pooled(matches[at].into_iter().chain([expected]));
        let mut rating = f64::from(Rating::LOWEST.0);
        Ladder(std::array::from_fn(|step| {
            let (here, at) = (rating.round() as u16, step / SPAN);
            let rise = if at < matches.len() { gain(at) / SPAN as f64 } else { gain(matches.len() - 1) * HIGHER_STEP };
            rating += rise.max(LEAST_STEP);
            here
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    #[test]
    fn many_games_outweigh_the_usual_gains_and_few_do_not() {
        let ladder = |games: usize| {
            let points = vec![[1.0, 1.0, 1.0, 0.0].repeat(games / 8); 2];
            Ladder::from_matches([Estimate::of_match(&points, USUAL_GAINS[0]), None, None, None]).0[SPAN] - 400
        };
        // Three wins in four are 191 Elo.
        assert_eq!((ladder(0), ladder(80_000)), (285, 191));
        assert!((200..270).contains(&ladder(8)), "{}", ladder(8));
    }

    #[test]
    fn a_measurement_repeats_and_tells_a_simple_game_from_a_deep_one() {
        let measure = |name| Ladder::measure(&Catalog::built_in().rules(name).unwrap(), 60_000);
        let [simple, again, deep] = ["tictactoe", "tictactoe", "losalamos"].map(measure);
        assert_eq!(simple, again);
        assert!(simple.0[8] + 300 < deep.0[8], "{simple:?} {deep:?}");
    }
}

//! Plays the games that training learns from.

use std::iter::zip;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::computer::eval::Evaluator;
use crate::computer::score::DECISIVE;
use crate::computer::self_play::{Adjudication, play_out};
use crate::computer::strength::Strength;
use crate::computer::{Computer, Limits};
use crate::game::{Game, Position};

/// A side resigns after `RESIGN_PLIES` in a row at this deficit, in centipawns.
const RESIGN_SCORE: i32 = 1_200;
const RESIGN_PLIES: i32 = 6;
/// A game is adjudicated a draw after this many reversible plies, if the score is within `DRAW_SCORE`.
const DRAW_PLIES: u32 = 30;
const DRAW_SCORE: i32 = 60;

/// The quiet positions of one game, each with White's search score, and White's result.
pub(crate) struct SelfPlayGame {
    pub(crate) positions: Vec<(Position, i32)>,
    pub(crate) half_points: u8,
}

/// Returns `start` after random moves that do not end the game.
pub(super) fn after_random_moves(start: &Game, plies: u32, random: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = start.clone();
    for _ in 0..plies {
        let Some(&mv) = game.legal_moves().choose(random) else { break };
        if game.play(mv).is_ok() && game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    game
}

/// Returns the most even of a few random openings, since little is learned from a game that is lost from the start.
pub(crate) fn even_opening(evaluator: &Arc<Evaluator>, seed: u64, limits: &Limits) -> Game {
    const TRIED: u64 = 4;
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    // Shorter openings are so few that games would repeat.
    let plies = random.random_range(4..=9);
    let (start, mut judge) = (Game::dealt(&evaluator.rules, seed), player(evaluator, 300));
    let openings = (0..TRIED).map(|_| after_random_moves(&start, plies, random));
    let lead = |game: &Game| judge.best_line(game, limits.clone()).map_or(i32::MAX, |line| line.score.abs());
    openings.min_by_key(lead).unwrap_or(start)
}

fn player(evaluator: &Arc<Evaluator>, nodes: u64) -> Computer {
    // A network slows the search, so it gets fewer nodes for about the same time.
    let nodes = if evaluator.network.is_some() { nodes * 7 / 8 } else { nodes };
    Computer { evaluator: Some(Arc::clone(evaluator)), ..Computer::with_strength(Strength::new(nodes, 0), 0) }
}

/// Whether the quiescence search may stand pat in `position`.
fn may_stand_pat(evaluator: &Evaluator, position: &Position) -> bool {
    let is_forced = position.is_mid_turn() || position.is_in_check(position.turn()) || position.must_capture_now();
    !is_forced && evaluator.winning_squares(position, !position.turn()).is_empty()
}

impl SelfPlayGame {
    /// Plays and records `game` with White's and Black's evaluators, or with one for both. `limits` may cut it short.
    pub(crate) fn play(evaluators: &[&Arc<Evaluator>], nodes: u64, game: Game, limits: &Limits) -> Option<Self> {
        let mut players = Vec::from_iter(evaluators.iter().map(|evaluator| player(evaluator, nodes)));
        let (mut positions, mut is_quiet, mut streak) = (Vec::new(), Vec::new(), 0_i32);
        // Lasting walls fill the board, so the game moves toward its end even while nothing is captured.
        let may_stall = game.rules().wall().is_none_or(|wall| wall.moves);
        let adjudicate = |game: &Game, mv, score: i32| {
            let (position, sign) = (game.position(), game.turn().forward());
            if score.abs() < DECISIVE && may_stand_pat(evaluators[0], position) {
                positions.push((position.clone(), score * sign));
                is_quiet.push(evaluators[0].is_quiet(position, mv));
            }
            let leader = if score.abs() >= RESIGN_SCORE { score.signum() * sign } else { 0 };
            streak = if leader * streak > 0 { streak + leader } else { leader };
            match position.halfmove_clock() {
                _ if streak.abs() >= RESIGN_PLIES && score < 0 => Adjudication::Resign,
                DRAW_PLIES.. if may_stall && score.abs() < DRAW_SCORE => Adjudication::Abandon,
                _ => Adjudication::Play,
            }
        };
        let game = play_out(&mut players, game, |_| limits.clone(), adjudicate)?;
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        // Where nearly every move captures, the few quiet positions would say little about the game.
        if is_quiet.iter().filter(|&&is_quiet| is_quiet).count() >= positions.len() / 5 {
            positions =
                zip(positions, is_quiet).filter_map(|(position, is_quiet)| is_quiet.then_some(position)).collect();
        }
        Some(SelfPlayGame { positions, half_points: winner.map_or(1, |winner| (1 + winner.forward()) as u8) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    #[test]
    fn a_game_whose_board_fills_with_walls_is_never_called_a_draw() {
        let evaluator = Arc::new(Evaluator::new(&Catalog::built_in().rules("amazons").unwrap()));
        for seed in 0..4 {
            let opening = even_opening(&evaluator, seed, &Limits::default());
            let record = SelfPlayGame::play(&[&evaluator], 200, opening, &Limits::default()).unwrap();
            assert_ne!(record.half_points, 1);
        }
    }
}

//! Plays the games that training learns from.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::computer::eval::Evaluator;
use crate::computer::score::DECISIVE;
use crate::computer::self_play::{Adjudication, play_out};
use crate::computer::strength::Strength;
use crate::computer::{Computer, Limits};
use crate::game::{Game, Move, Position};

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

/// Returns `start` after a few random moves that do not end the game.
pub(crate) fn random_opening(start: &Game, seed: u64) -> Game {
    let (mut game, random) = (start.clone(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
    for _ in 0..random.random_range(2..=7) {
        let Some(&mv) = game.legal_moves().choose(random) else { break };
        if game.play(mv).is_ok() && game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    game
}

/// Whether the quiescence search would stand pat in `position`, where `best` is the best move.
fn is_quiet(evaluator: &Evaluator, position: &Position, best: Move) -> bool {
    let is_forced = position.is_mid_turn() || position.is_in_check(position.turn()) || position.must_capture_now();
    !is_forced && evaluator.is_quiet(position, best) && evaluator.winning_squares(position, !position.turn()).is_empty()
}

impl SelfPlayGame {
    /// Plays and records `game` with White's and Black's evaluators, or with one for both. `limits` may cut it short.
    pub(crate) fn play(evaluators: &[&Arc<Evaluator>], nodes: u64, game: Game, limits: &Limits) -> Option<Self> {
        let candidate = |&evaluator| Computer {
            evaluator: Some(Arc::clone(evaluator)),
            ..Computer::with_strength(Strength::new(nodes, 0), 0)
        };
        let (mut positions, mut streak) = (Vec::new(), 0_i32);
        let adjudicate = |game: &Game, mv, score: i32| {
            let (position, sign) = (game.position(), game.turn().forward());
            if score.abs() < DECISIVE && is_quiet(evaluators[0], position, mv) {
                positions.push((position.clone(), score * sign));
            }
            let leader = if score.abs() >= RESIGN_SCORE { score.signum() * sign } else { 0 };
            streak = if leader * streak > 0 { streak + leader } else { leader };
            match position.halfmove_clock() {
                _ if streak.abs() >= RESIGN_PLIES && score < 0 => Adjudication::Resign,
                DRAW_PLIES.. if score.abs() < DRAW_SCORE => Adjudication::Abandon,
                _ => Adjudication::Play,
            }
        };
        let game =
            play_out(&mut Vec::from_iter(evaluators.iter().map(candidate)), game, |_| limits.clone(), adjudicate)?;
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        Some(SelfPlayGame { positions, half_points: winner.map_or(1, |winner| (1 + winner.forward()) as u8) })
    }
}

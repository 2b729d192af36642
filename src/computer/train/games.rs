//! Plays the games that training learns from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::computer::score::DECISIVE;
use crate::computer::{Computer, Limits, SelfPlay};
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

impl SelfPlayGame {
    /// Plays `game` to its end and records it. It returns `None` if `limits` cut it short.
    pub(crate) fn play(players: &mut [Computer], mut game: Game, limits: &Limits) -> Option<SelfPlayGame> {
        let (mut positions, mut hopeless) = (Vec::new(), 0_i32);
        while game.outcome().is_none() && game.played().len() < 2 * SelfPlay::LONGEST {
            let (computer, mut score) = (&mut players[game.turn().index() % players.len()], 0);
            let mv = computer.think(&game, limits.clone(), |progress| score = progress.lines[0].score)?;
            let (position, side) = (game.position(), game.turn());
            if score.abs() < DECISIVE && computer.is_quiet_position(position, mv) {
                positions.push((position.clone(), score * side.forward()));
            }
            let leader = if score.abs() >= RESIGN_SCORE { score.signum() * side.forward() } else { 0 };
            hopeless = if leader * hopeless > 0 { hopeless + leader } else { leader };
            if limits.halt().is_due() {
                return None;
            } else if hopeless.abs() >= RESIGN_PLIES && score < 0 {
                game.resign(side);
            } else if position.halfmove_clock() >= DRAW_PLIES && score.abs() < DRAW_SCORE || game.play(mv).is_err() {
                break;
            }
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        Some(SelfPlayGame { positions, half_points: winner.map_or(1, |winner| (1 + winner.forward()) as u8) })
    }
}

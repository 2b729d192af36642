//! Fits the weights of the evaluation to games of the computer against itself.

pub(crate) mod fit;
pub(crate) mod games;
pub(crate) mod sample;
pub(crate) mod trainer;

use super::Computer;
use super::eval::Evaluator;
use super::level::Strength;
use crate::game::{Move, Position};
use std::sync::Arc;

impl Computer {
    /// Creates a player that uses the weights of `evaluator`, with no handicap.
    pub(crate) fn candidate(evaluator: &Arc<Evaluator>, nodes: u64) -> Computer {
        Computer {
            evaluator: Some(Arc::clone(evaluator)),
            ..Computer::with_strength(Strength::new(i32::MAX, nodes, 0, 0), 0)
        }
    }

    /// Whether the quiescence search would stand pat in `position`, where `best` is the best move.
    fn is_quiet_position(&self, position: &Position, best: Move) -> bool {
        let is_quiet = self.evaluator.as_ref().is_some_and(|evaluator| {
            evaluator.is_quiet(position, best) && evaluator.winning_squares(position, !position.turn()).is_empty()
        });
        is_quiet && !position.is_mid_turn() && !position.is_in_check(position.turn()) && !position.must_capture_now()
    }
}

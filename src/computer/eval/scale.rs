//! Measures a game's evaluation scale, which the search's margins and a level's noise are multiplied by.

use super::{Cache, Evaluator};
use crate::game::{Position, splitmix64};

const GAMES: u64 = 8;
const PLIES: u64 = 40;
/// About what this measure gives for chess and its relatives, in centipawns.
const USUAL: i32 = 80;

/// Returns the mean change in score from a quiet move in random games, in percent of that in chess.
pub(super) fn of(evaluator: &Evaluator, start: &Position) -> i32 {
    let (mut cache, mut total, mut count) = (Cache::new(1), 0, 0);
    let mut evaluate = |position: &Position| {
        let is_quiet = !position.is_in_check(position.turn()) && !position.must_capture_now();
        is_quiet.then(|| evaluator.evaluate(position, &mut cache) * position.turn().forward())
    };
    for game in 0..GAMES {
        let mut position = start.clone();
        let mut before = evaluate(&position);
        for ply in 0..PLIES {
            let (moves, roll) = (position.legal_moves(), splitmix64(game * PLIES + ply));
            let Some(&mv) = moves.get((roll % moves.len().max(1) as u64) as usize) else { break };
            let is_quiet = evaluator.is_quiet(&position, mv);
            position.make(mv);
            let after = evaluate(&position);
            if let Some((before, after)) = before.zip(after).filter(|_| is_quiet) {
                (total, count) = (total + (after - before).abs(), count + 1);
            }
            before = after;
        }
    }
    (100 * total / count.max(1) / USUAL).clamp(85, 250)
}

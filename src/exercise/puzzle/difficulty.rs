//! Estimates a puzzle's rating, from how many of the computer's lower levels fail it. They overlook what people do.

use itertools::iproduct;

use crate::computer::{Computer, Level, SharedEvaluator};
use crate::exercise::has_won;
use crate::game::Game;

const LEVELS_TRIED: usize = 5;
const SEEDS: u64 = 2;
const EASIEST: usize = 550;
const FOR_EACH_FAILURE: usize = 110;
const FOR_EACH_FURTHER_MOVE: usize = 200;
/// People look at captures and checks first.
const FOR_A_QUIET_START: usize = 150;

/// `solved` is the puzzle with its solution played.
pub(super) fn estimate(solved: &Game, evaluator: &SharedEvaluator) -> u16 {
    let (turns, solver) = (solved.played(), solved.mover(0));
    // Any move that wins at once is right, and every level finds one.
    let asked = turns.len() - usize::from(has_won(solved, solver) && turns.len() % 2 == 1);
    let steps: Vec<_> = (0..asked).step_by(2).map(|ply| (solved.after(ply), turns[ply].moves().next())).collect();
    let fails = |&(level, seed): &(Level, u64)| {
        let mut computer = Computer::new(level, seed);
        computer.prepare_with(evaluator, solved.rules());
        steps.iter().any(|(game, answer)| computer.choose(game) != *answer)
    };
    let failures = iproduct!(Level::all().take(LEVELS_TRIED), 0..SEEDS).filter(fails).count();
    let is_quiet =
        turns.first().is_some_and(|turn| turn.steps().all(|step| step.2 == 0)) && !solved.after(1).is_check();
    let further_moves = turns.len().div_ceil(2).saturating_sub(1);
    let extras = FOR_EACH_FURTHER_MOVE * further_moves + FOR_A_QUIET_START * usize::from(is_quiet);
    (EASIEST + FOR_EACH_FAILURE * failures + extras) as u16
}

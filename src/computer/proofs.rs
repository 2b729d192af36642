//! Finds mates and races for a line with the solver, since the search would prune the quiet moves of a winning plan.

use std::time::Instant;

use super::score::{DECISIVE, WIN};
use super::{Computer, Limits, Line, Progress, Reporter};
use crate::game::{Game, Move};
use crate::solver::{Proof, Race, Solver, Task};

/// Longer plans take more work to prove than any level has.
const LONGEST_PLAN: i32 = 8;
/// The most times that a move refuted by a race is replaced by another.
const MAX_RETRIES: usize = 3;
/// The nodes for choosing a move when no mate is found.
const FALLBACK_NODES: u64 = 20_000;

impl Progress {
    /// Reports a win in `moves` that was proved outside the search.
    fn of_win(moves: u16, line: Vec<Move>, nodes: u64) -> Progress {
        let plies = 2 * i32::from(moves) - 1;
        Progress { depth: plies, nodes, lines: vec![Line { score: WIN - plies, moves: line }] }
    }
}

impl Computer {
    /// Returns the first move of a win within `moves`, or else a quick search's choice.
    pub(crate) fn search_mate(
        &mut self,
        game: &Game,
        moves: u16,
        mebibytes: usize,
        limits: Limits,
        mut report: impl FnMut(Progress),
    ) -> Option<Move> {
        let task = Task { max_moves: Some(moves), only: Some(game.turn()), mebibytes, halt: limits.halt() };
        let (mut solver, mut max_work) = (Solver::new(game, task), limits.nodes);
        while solver.advance() && solver.work() < max_work {
            // Any win in time will do, so a shorter one is worth only so much more work.
            if matches!(solver.proof(), Proof::Win { .. }) {
                max_work = max_work.min(3 * solver.work() + 1_000_000);
            }
        }
        let line = solver.winning_line();
        let first = line.first().copied().filter(|mv| limits.root_moves.is_empty() || limits.root_moves.contains(mv));
        let (Proof::Win { moves, .. }, Some(_)) = (solver.proof(), first) else {
            return self.think(game, Limits { nodes: limits.nodes.min(FALLBACK_NODES), ..limits }, report);
        };
        report(Progress::of_win(moves, line, solver.work()));
        first
    }

    /// Plays a plan that wins by force, or else the best move that stops the enemy's.
    pub(super) fn search_with_races(&mut self, game: &Game, limits: Limits, report: Reporter<'_>) -> Option<Move> {
        let work = self.strength.race_work.min(limits.nodes.saturating_mul(20));
        let longest = limits.depth.clamp(1, LONGEST_PLAN) as u16;
        let mut race = Race::new(game, work, part_of(&limits, 3).halt());
        let mut root_moves = if limits.root_moves.is_empty() { game.legal_moves() } else { limits.root_moves.clone() };
        if let Some((mv, moves)) = race.winning_move(&root_moves, longest, work) {
            let win = Progress::of_win(moves, vec![mv], race.work());
            report(win.clone());
            root_moves.retain(|&other| other != mv);
            if limits.lines > 1 && !root_moves.is_empty() {
                let after_the_win =
                    &mut |rest: Progress| report(Progress { lines: [&win.lines[..], &rest.lines].concat(), ..rest });
                self.search(game, Limits { root_moves, lines: limits.lines - 1, ..limits }, after_the_win);
            }
            return Some(mv);
        }
        let (mut best, mut score) = self.search(game, part_of(&limits, 2), report)?;
        for _ in 0..MAX_RETRIES {
            race.halt_at(part_of(&limits, 2).halt());
            let Some(moves) = (score < DECISIVE).then(|| race.loss_after(best, longest, work)).flatten() else { break };
            root_moves.retain(|&mv| mv != best);
            root_moves = race.defences(root_moves, moves, 2 * work);
            if root_moves.is_empty() {
                let plies = 2 * i32::from(moves);
                let lines = vec![Line { score: plies - WIN, moves: vec![best] }];
                report(Progress { depth: plies, nodes: race.work(), lines });
                break;
            }
            (best, score) =
                self.search(game, Limits { root_moves: root_moves.clone(), ..part_of(&limits, 2) }, report)?;
        }
        Some(best)
    }
}

/// Returns `limits` with the remaining time divided by `parts`.
fn part_of(limits: &Limits, parts: u32) -> Limits {
    let now = Instant::now();
    let shortened = |end: Option<Instant>| end.map(|end| now + end.saturating_duration_since(now) / parts);
    Limits { target: shortened(limits.target), deadline: shortened(limits.deadline), ..limits.clone() }
}

#[cfg(test)]
mod tests {
    use crate::catalog::Catalog;
    use crate::computer::{Computer, Level};
    use crate::game::{Game, Move};
    use crate::solver::{Halt, Race};

    /// Proves a loss with far more work than any level has.
    fn loses_a_race(game: &Game, mv: Move) -> bool {
        Race::new(game, 1 << 20, Halt::default()).loss_after(mv, 4, u64::MAX).is_some()
    }

    #[test]
    fn level_6_stops_every_plan_of_four_moves_that_can_be_stopped() {
        let mut narrow_escapes = 0;
        for (seed, name) in (0..6).flat_map(|seed| [(seed, "quintet"), (seed, "lineup")]) {
            let mut game = Game::new(&Catalog::built_in().rules(name).unwrap());
            let mut careless = Computer::new(Level::new(2).unwrap(), seed);
            while game.outcome().is_none() && game.played().len() < 14 {
                let moves = game.legal_moves();
                let escapes = moves.iter().filter(|&&mv| !loses_a_race(&game, mv)).take(9).count();
                if (1..9).contains(&escapes) {
                    let choice = Computer::new(Level::new(6).unwrap(), seed).choose(&game).unwrap();
                    assert!(!loses_a_race(&game, choice), "{name} {}", game.fen());
                    narrow_escapes += 1;
                }
                game.play(careless.choose(&game).unwrap()).unwrap();
            }
        }
        assert!(narrow_escapes >= 10, "{narrow_escapes}");
    }
}

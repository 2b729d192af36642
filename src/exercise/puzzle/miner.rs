//! Finds the puzzles in one game. A quick search picks out positions, and deeper ones must then agree at every step.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Motive, Puzzle, difficulty};
use crate::computer::{Computer, Level, Limits, Line, SharedEvaluator, moves_to_win};
use crate::exercise::{after, chances, forced_win, has_won};
use crate::game::{Game, Move, Played};
use crate::solver::{Halt, Wins};

const SCREENING_NODES: u64 = 1_500;
/// The nodes of the searches that must agree. The first is cheap, and rejects most positions.
const VERIFYING_NODES: [u64; 2] = [8_000, 70_000];
const PROOF_WORK: u64 = 1_500_000;
/// The most moves that a puzzle asks for.
const LONGEST: usize = 4;
/// With fewer moves to choose from, the answer could be found by trying each.
const FEWEST_CHOICES: usize = 3;

const LONGEST_GAME: usize = 140;
/// The plies after a puzzle in which no other is looked for.
const PAUSE: usize = 4;

/// The rest are winning chances, from -1 to 1. The screening search sees less, so it asks for a gap that is smaller by this.
const SCREENING_SLACK: f64 = 0.12;
/// The best move must keep this much, and the second best must not still be winning.
const PLAYABLE: f64 = -0.2;
const WINNING: f64 = 0.35;
/// If the chances fall by more along the line, the first search misjudged it.
const LARGEST_DRIFT: f64 = 0.25;

pub(super) struct Miner<'a> {
    pub(super) evaluator: &'a SharedEvaluator,
    pub(super) halt: Halt,
    /// The positions that are not wanted, in FEN.
    pub(super) known: &'a HashSet<String>,
    /// How far the best move's winning chances must be above the second best's.
    pub(super) gap: f64,
}

fn stands_out(best: i32, second: i32, gap: f64) -> bool {
    // The search scores a return to its start as a draw, so a move that seems to draw may only be a slower win.
    let may_also_win = second == 0 && moves_to_win(best).is_none();
    !may_also_win && chances(best) - chances(second) >= gap && chances(best) >= PLAYABLE && chances(second) <= WINNING
}

/// Whether `mv` takes the piece that has just made a capture.
fn is_recapture(game: &Game, mv: Move) -> bool {
    let last_step = game.played().last().and_then(|turn| turn.steps().last());
    last_step.is_some_and(|(last, _, captures)| captures > 0 && game.position().victims(mv).has(last.to))
}

impl Miner<'_> {
    fn computer(&self, game: &Game, nodes: u64) -> Computer {
        // A node takes about twice as long on a large board.
        let mut computer = Computer::with_nodes(if game.rules().shape().is_narrow() { nodes } else { nodes / 2 });
        computer.prepare_with(self.evaluator, game.rules());
        computer
    }

    fn limits(&self) -> Limits {
        Limits { stop: Arc::clone(&self.halt.stop), ..Limits::default() }
    }

    /// The puzzles in a game that was played.
    pub(super) fn puzzles_in(&self, game: &Game) -> Vec<Puzzle> {
        let (mut screener, mut replayed, mut resume_at) = (self.computer(game, SCREENING_NODES), game.restarted(), 0);
        let mut puzzles = Vec::new();
        for (ply, turn) in game.played().iter().enumerate().take_while(|_| !self.halt.is_due()) {
            if let Some(puzzle) = (ply >= resume_at).then(|| self.examine(&replayed, &mut screener).1).flatten() {
                resume_at = ply + puzzle.moves.len();
                puzzles.push(puzzle);
            }
            replayed.replay(turn);
        }
        puzzles
    }

    /// Plays a careless game against itself, and yields for each turn the puzzle that it gave, if any.
    ///
    /// A losing move is examined and then replaced by the best one, since only a close game has puzzles.
    pub(super) fn self_play(&self, mut game: Game, seed: u64) -> impl Iterator<Item = Option<Puzzle>> {
        let (mut screener, mut player) = (self.computer(&game, SCREENING_NODES), Computer::new(Level::CARELESS, seed));
        player.prepare_with(self.evaluator, game.rules());
        let (mut best, mut pause) = (None::<Line>, 0_usize);
        (0..LONGEST_GAME).map_while(move |_| {
            let careless = player.best_line(&game, self.limits()).filter(|_| game.outcome().is_none())?;
            let next = self.after_turn(&game, &careless, &mut player);
            let (reply, puzzle) = if pause > 0 {
                (self.screen(&next, &mut screener).0, None)
            } else {
                self.examine(&next, &mut screener)
            };
            // The positions just after a puzzle would mostly repeat its idea.
            pause = if puzzle.is_some() { PAUSE } else { pause.saturating_sub(1) };
            (game, best) = match best.take() {
                Some(best) if reply.as_ref().is_none_or(|reply| chances(reply.score) > WINNING) => {
                    let mended = self.after_turn(&game, &best, &mut screener);
                    let reply = self.screen(&mended, &mut screener).0;
                    (mended, reply)
                }
                _ => (next, reply),
            };
            (!self.halt.is_due()).then_some(puzzle)
        })
    }

    /// A quick search's best line, and whether it seems to be the only good one.
    fn screen(&self, game: &Game, screener: &mut Computer) -> (Option<Line>, bool) {
        let mut lines = Vec::new();
        if game.outcome().is_none() {
            screener.think(game, Limits { lines: 2, ..self.limits() }, |progress| lines = progress.lines);
        }
        let is_promising =
            matches!(&lines[..], [best, second] if stands_out(best.score, second.score, self.gap - SCREENING_SLACK));
        (lines.into_iter().next(), is_promising)
    }

    fn examine(&self, game: &Game, screener: &mut Computer) -> (Option<Line>, Option<Puzzle>) {
        let (best, is_promising) = self.screen(game, screener);
        let may_be_one = |best: &Line| {
            (moves_to_win(best.score).is_some() || !is_recapture(game, best.moves[0]))
                && game.legal_moves().len() >= FEWEST_CHOICES
                && !self.known.contains(&game.fen())
        };
        let puzzle = (is_promising && best.as_ref().is_some_and(may_be_one)).then(|| self.puzzle_at(game)).flatten();
        (best, puzzle.filter(|_| !self.halt.is_due()))
    }

    /// `game` after the turn that `line` begins.
    fn after_turn(&self, game: &Game, line: &Line, computer: &mut Computer) -> Game {
        after(game, &computer.whole_turn(game, line.moves[0], &line.moves, &self.limits()))
    }

    /// The best line, and whether it is the only good one.
    fn best_line(&self, game: &Game, computers: &mut [Computer]) -> Option<(Line, bool)> {
        let mut found = None;
        for computer in computers {
            let best = computer.best_line(game, self.limits())?;
            let root_moves: Vec<Move> = game.legal_moves().into_iter().filter(|&mv| mv != best.moves[0]).collect();
            let is_only_move = root_moves.is_empty()
                || stands_out(
                    best.score,
                    computer.best_line(game, Limits { root_moves, ..self.limits() })?.score,
                    self.gap,
                );
            let agrees = found.as_ref().is_none_or(|earlier: &Line| earlier.moves[0] == best.moves[0]);
            if !is_only_move || !agrees {
                return Some((best, false));
            }
            found = Some(best);
        }
        found.map(|line| (line, true))
    }

    /// Whether the solver proves that no move but `mv` wins within `plies`.
    fn is_only_win(&self, game: &Game, mv: Move, plies: u16) -> bool {
        let mut wins = Wins::new(game, game.turn(), PROOF_WORK, self.halt.clone());
        game.legal_moves().into_iter().all(|other| wins.after(other, plies) == Some(other == mv))
    }

    /// Plays the turn that `line` begins, and then the best reply.
    fn play_round(&self, game: &Game, line: &Line, computer: &mut Computer) -> [Game; 2] {
        let own = self.after_turn(game, line, computer);
        let reply = own.outcome().is_none().then(|| computer.best_line(&own, self.limits())).flatten();
        let replied = reply.map_or_else(|| own.clone(), |line| self.after_turn(&own, &line, computer));
        [own, replied]
    }

    /// Plays out a forced win in which each move is the only one. Only the last may have equals.
    fn win_from(&self, start: &Game, mut line: Line, computers: &mut [Computer; 2]) -> Option<Game> {
        let (moves, mut game) = (forced_win::fewest_moves(start, LONGEST, PROOF_WORK, &self.halt)?, start.clone());
        for left in (1..=moves).rev() {
            let (plies, may_have_equals) = (forced_win::plies_for(game.rules(), left), left == 1 && moves > 1);
            game.outcome().is_none().then_some(())?;
            if may_have_equals {
                return Some(after(&game, &forced_win::winning_line(&game, plies, PROOF_WORK)?));
            } else if left < moves {
                line = self.best_line(&game, computers).filter(|found| found.1)?.0;
            }
            self.is_only_win(&game, line.moves[0], plies).then_some(())?;
            let [_, replied] = self.play_round(&game, &line, &mut computers[1]);
            game = replied;
        }
        has_won(&game, start.turn()).then_some(game)
    }

    /// Plays on for as long as each move is the only one.
    fn best_moves_from(&self, start: &Game, first: &Line, computers: &mut [Computer; 2]) -> Option<Game> {
        let [mut end, mut game] = self.play_round(start, first, &mut computers[1]);
        for _ in 1..LONGEST {
            let Some((line, is_only)) = game.outcome().is_none().then(|| self.best_line(&game, computers)).flatten()
            else {
                break;
            };
            let has_drifted = chances(first.score) - chances(line.score) > LARGEST_DRIFT;
            // A forced win that the first search missed has no proof.
            (!has_drifted && moves_to_win(line.score).is_none()).then_some(())?;
            if !is_only {
                break;
            }
            let [own, replied] = self.play_round(&game, &line, &mut computers[1]);
            // A move that leaves no choice asks nothing, so the line does not end with one.
            end = if game.legal_moves().len() > 1 { own } else { end };
            game = replied;
        }
        Some(end)
    }

    fn puzzle_at(&self, game: &Game) -> Option<Puzzle> {
        // A puzzle must hold without the game's history.
        let (start, turns) =
            (Game::from_fen(game.rules(), &game.fen()).ok()?, |turn: &Played| turn.coordinates.clone());
        let mut computers = VERIFYING_NODES.map(|nodes| self.computer(game, nodes));
        let line = self.best_line(&start, &mut computers).filter(|found| found.1)?.0;
        let (motive, end) = match moves_to_win(line.score) {
            Some(_) => (Motive::Win, self.win_from(&start, line, &mut computers)?),
            None if is_recapture(game, line.moves[0]) => return None,
            None if chances(line.score) > WINNING => {
                (Motive::Advantage, self.best_moves_from(&start, &line, &mut computers)?)
            }
            None => (Motive::Defence, self.best_moves_from(&start, &line, &mut computers)?),
        };
        let is_bare_recapture = end.played().len() == 1 && is_recapture(game, end.played()[0].moves().next()?);
        let before = game.played().last().map(|last| (game.after(game.played().len() - 1).fen(), turns(last)));
        let (moves, rating) = (end.played().iter().map(turns).collect(), difficulty::estimate(&end, self.evaluator));
        let puzzle = Puzzle { fen: start.fen(), moves, rating, motive, before, own: false };
        (!is_bare_recapture && puzzle.exercise(game.rules()).is_ok()).then_some(puzzle)
    }
}

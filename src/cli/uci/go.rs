//! `go`: its limits, the search, and the lines that report on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::engine::Engine;
use super::notation::{turns_of, with_usual_pass};
use crate::computer::{Limits, Progress, TimeLeft, moves_to_win, win_draw_loss};
use crate::game::Game;
use crate::grid::Side;
use crate::solver::Task;

/// The solver allocates its own tables, in addition to `Hash`.
const MOST_SOLVER_MEBIBYTES: usize = 64;

/// Whether the answer is held back until `stop`.
fn waits(words: &[&str]) -> bool {
    words.contains(&"infinite") || words.contains(&"ponder")
}

/// Whether a `go` with these words sets no limit.
pub(super) fn is_endless(words: &[&str]) -> bool {
    waits(words) || !["wtime", "btime", "movetime", "nodes", "depth", "mate"].iter().any(|limit| words.contains(limit))
}

impl Engine {
    pub(super) fn go(&mut self, words: &[&str], stop: Arc<AtomicBool>) {
        let (started, say) = (Instant::now(), self.host.say);
        let best = match self.game.clone() {
            Some(game) => self.search(&game, words, Arc::clone(&stop), started),
            None => {
                say("info string error: there is no valid position");
                None
            }
        };
        while waits(words) && !stop.load(Ordering::Relaxed) {
            thread::park();
        }
        stop.store(true, Ordering::Relaxed);
        say(&format!("bestmove {}", best.as_deref().unwrap_or("0000")));
    }

    fn search(&mut self, game: &Game, words: &[&str], stop: Arc<AtomicBool>, started: Instant) -> Option<String> {
        let (say, shows_wdl) = (self.host.say, self.shows_wdl);
        let (limits, mate) = self.read_limits(words, game, started);
        if let Some(outcome) = game.outcome().filter(|_| game.legal_moves().is_empty()) {
            // The protocol has no score for a side that has won and is to move, so it gets the highest.
            let won_or_lost =
                |winner| if winner == game.turn() { ("cp 30000", [1000, 0, 0]) } else { ("mate 0", [0, 0, 1000]) };
            let (score, shares) = outcome.winner.map_or(("cp 0", [0, 1000, 0]), won_or_lost);
            say(&format!("info depth 0 score {score}{}", wdl_field(shares, shows_wdl)));
            return None;
        }
        let (limits, mut line) = (Limits { stop, ..limits }, Vec::new());
        let report = |progress: Progress| {
            say(&info(game, &progress, started.elapsed(), shows_wdl));
            line.clone_from(&progress.lines[0].moves);
        };
        let computer = self.limited.as_mut().unwrap_or(&mut self.computer);
        let best = match mate {
            Some(moves) => {
                computer.search_mate(game, moves, self.hash.min(MOST_SOLVER_MEBIBYTES), limits.clone(), report)
            }
            None => computer.think(game, limits.clone(), report),
        };
        turns_of(game.position(), &computer.whole_turn(game, best?, &line, &limits)).pop()
    }

    /// Parses the limits of a `go` command, and the N of any `mate N`.
    fn read_limits(&self, words: &[&str], game: &Game, started: Instant) -> (Limits, Option<u16>) {
        let after = |name: &str| words.iter().skip_while(|&&word| word != name).skip(1).copied().collect::<Vec<_>>();
        let number = |name: &str| {
            let text = words.contains(&name).then(|| after(name).first().copied().unwrap_or_default())?;
            // The GUI is waiting for a move, so an unreadable limit counts as zero.
            let complain = |_: &_| (self.host.say)(&format!("info string error: {name} needs a whole number"));
            let number = text.parse::<i64>().inspect_err(complain).unwrap_or(0);
            Some(number.clamp(0, 1 << 40).unsigned_abs())
        };
        let time = |name| number(name).map(Duration::from_millis);
        let first_part = |text: &str| game.read_move(with_usual_pass(text.split(',').next()?, game.rules())).ok();
        let named: Vec<_> = after("searchmoves").into_iter().map_while(first_part).collect();
        let root_moves = game.legal_moves().into_iter().filter(|mv| named.contains(mv)).collect();
        let mut limits = Limits { root_moves, lines: self.lines, ..Limits::default() };
        let [clock, increment] = if game.turn() == Side::White { ["wtime", "winc"] } else { ["btime", "binc"] };
        if let Some(left) = time(clock) {
            limits = limits.on_clock(TimeLeft {
                left,
                increment: time(increment).unwrap_or_default(),
                moves_to_go: number("movestogo").filter(|&moves| moves > 0).map(|moves| moves.min(1000) as u32),
                overhead: self.overhead,
                is_mid_turn: false,
            });
        }
        let movetime_end = time("movetime").and_then(|time| started.checked_add(time));
        limits.deadline = movetime_end.into_iter().chain(limits.deadline).min();
        limits.nodes = number("nodes").unwrap_or(limits.nodes).min(self.host.most_nodes);
        limits.depth = number("depth").map_or(limits.depth, |depth| depth.min(1000) as i32);
        (limits, number("mate").map(|moves| moves.clamp(1, Task::MAX_MOVES.into()) as u16))
    }
}

fn wdl_field([wins, draws, losses]: [i32; 3], is_shown: bool) -> String {
    if is_shown { format!(" wdl {wins} {draws} {losses}") } else { String::new() }
}

fn info(game: &Game, Progress { depth, nodes, lines }: &Progress, elapsed: Duration, shows_wdl: bool) -> String {
    let (rate, time) = (u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1), elapsed.as_millis());
    let mut rows = lines.iter().zip(1..).map(|(line, rank)| {
        let moves = turns_of(game.position(), &line.moves).join(" ");
        let wdl = wdl_field(win_draw_loss(line.score), shows_wdl);
        let score =
            moves_to_win(line.score).map_or_else(|| format!("cp {}", line.score), |moves| format!("mate {moves}"));
        format!("info depth {depth} multipv {rank} score {score}{wdl} nodes {nodes} nps {rate} time {time} pv {moves}")
    });
    rows.join("\n")
}

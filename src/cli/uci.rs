//! The computer as a UCI engine. Bad input is answered with `info string`, and never ends it.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

use crate::catalog::Catalog;
use crate::computer::{Computer, Limits, Progress, moves_to_win};
use crate::failure::message_of;
use crate::game::{Game, Rules};
use crate::grid::Side;
use crate::solver::Task;
use crate::text::quoted;

/// The protocol's own default, which a GUI assumes until it sets another.
const DEFAULT_VARIANT: &str = "chess";
const DEFAULT_HASH: usize = 16;
const LONGEST_LINE: u64 = 1 << 20;

/// Where the answers go, and the most that a search may take.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    pub(crate) say: fn(&str),
    /// In MiB.
    pub(crate) largest_hash: usize,
    pub(crate) most_nodes: u64,
}

impl Host {
    /// A failed write is ignored: a GUI that has gone away also closes our input, which ends the loop.
    pub(super) const GUI: Host =
        Host { say: |text| drop(writeln!(io::stdout(), "{text}")), largest_hash: 4096, most_nodes: u64::MAX };
}

struct Thinking {
    thread: JoinHandle<Computer>,
    stop: Arc<AtomicBool>,
    is_endless: bool,
}

struct Engine {
    host: Host,
    catalog: Catalog,
    rules: Arc<Rules>,
    /// `None` after a bad `position`, so that no move is given for another position than the one meant.
    game: Option<Game>,
    hash: usize,
    computer: Option<Computer>,
    thinking: Option<Thinking>,
}

pub(crate) fn serve(catalog: Catalog, mut input: impl BufRead, host: Host) -> Result<()> {
    let (say, hash) = (host.say, DEFAULT_HASH.min(host.largest_hash));
    let rules = catalog.rules(DEFAULT_VARIANT).or_else(|_| Catalog::built_in().rules(DEFAULT_VARIANT))?;
    let mut engine =
        Engine { game: Some(Game::new(&rules)), host, catalog, rules, hash, computer: None, thinking: None };
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 == LONGEST_LINE {
            input.skip_until(b'\n')?;
            say("info string error: a line is over the limit of 1 MiB");
        } else {
            let text = String::from_utf8_lossy(&line);
            match *text.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>() {
                [] => {}
                ["quit", ..] => {
                    engine.finish(true);
                    break;
                }
                [command, ref words @ ..] => engine
                    .obey(command, words)
                    .unwrap_or_else(|error| say(&format!("info string error: {}", message_of(&error)))),
            }
        }
        line.clear();
    }
    engine.finish(false);
    Ok(())
}

impl Engine {
    fn obey(&mut self, command: &str, words: &[&str]) -> Result<()> {
        let Host { say, largest_hash, .. } = self.host;
        match command {
            "uci" => {
                let variants: String = self.catalog.game_names().iter().map(|name| format!(" var {name}")).collect();
                say(&format!("id name fairyboard {}\nid author the fairyboard project", env!("CARGO_PKG_VERSION")));
                say(&format!("option name Hash type spin default {DEFAULT_HASH} min 1 max {largest_hash}"));
                say(&format!("option name UCI_Variant type combo default {DEFAULT_VARIANT}{variants}\nuciok"));
            }
            "isready" => {
                if self.thinking.is_none() {
                    self.computer.get_or_insert_with(|| Computer::unlimited(self.hash)).prepare(&self.rules);
                }
                say("readyok");
            }
            "ucinewgame" => self.forget(),
            "setoption" => self.set_option(words)?,
            "position" => {
                self.game = None;
                self.game = Some(self.read_position(words)?);
            }
            "go" => self.go(words),
            "stop" | "ponderhit" => self.finish(true),
            "debug" | "register" => {}
            _ => bail!("unknown command {}; try uci, position, go, stop or quit", quoted(command)),
        }
        Ok(())
    }

    /// Waits for the search to end, and ends it at once if asked to or if it never would.
    fn finish(&mut self, at_once: bool) {
        if let Some(Thinking { thread, stop, is_endless }) = self.thinking.take() {
            stop.fetch_or(at_once || is_endless, Ordering::Relaxed);
            thread.thread().unpark();
            self.computer = thread.join().ok();
        }
    }

    fn forget(&mut self) {
        self.finish(false);
        self.computer = None;
    }

    fn set_option(&mut self, words: &[&str]) -> Result<()> {
        let text = words.join(" ");
        let (name, value) = text
            .strip_prefix("name ")
            .and_then(|rest| rest.split_once(" value "))
            .context("write `setoption name NAME value VALUE`")?;
        match &*name.to_lowercase() {
            "hash" => {
                self.hash = value
                    .parse()
                    .ok()
                    .filter(|size| (1..=self.host.largest_hash).contains(size))
                    .ok_or_else(|| anyhow!("Hash is 1 to {} MiB", self.host.largest_hash))?
            }
            "uci_variant" => {
                self.rules = self.catalog.rules(value)?;
                self.game = Some(Game::new(&self.rules));
            }
            _ => bail!("unknown option {}; there are Hash and UCI_Variant", quoted(name)),
        }
        self.forget();
        Ok(())
    }

    fn read_position(&self, words: &[&str]) -> Result<Game> {
        let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut game = match start {
            ["startpos"] => Game::new(&self.rules),
            ["fen", fen @ ..] => Game::from_fen(&self.rules, &fen.join(" "))?,
            _ => bail!("write `position startpos` or `position fen FEN`, and then any `moves`"),
        };
        for text in moves.iter().skip(1) {
            game.play_text(text).with_context(|| quoted(text))?;
        }
        Ok(game)
    }

    fn go(&mut self, words: &[&str]) {
        let (started, say) = (Instant::now(), self.host.say);
        self.finish(false);
        let Some(game) = self.game.clone() else {
            return say("info string error: there is no valid position\nbestmove 0000");
        };
        let (limits, mate, is_endless) = read_limits(words, &game, started, self.host);
        let mut computer = self.computer.take().unwrap_or_else(|| Computer::unlimited(self.hash));
        let (stop, mebibytes) = (Arc::clone(&limits.stop), self.hash);
        let waits = words.contains(&"infinite") || words.contains(&"ponder");
        let thread = thread::spawn(move || {
            let stop = Arc::clone(&limits.stop);
            let report = |progress: Progress<'_>| say(&info(&game, &progress, started.elapsed()));
            let best = match mate {
                Some(moves) => computer.seek_win(&game, moves, mebibytes, limits, report),
                None => computer.think(&game, limits, report),
            };
            while waits && !stop.load(Ordering::Relaxed) {
                thread::park();
            }
            say(&format!("bestmove {}", best.and_then(|mv| game.coordinates(mv)).as_deref().unwrap_or("0000")));
            computer
        });
        self.thinking = Some(Thinking { thread, stop, is_endless: is_endless || waits });
    }
}

/// The limits of a `go`, the moves in which it asks for mate, and whether there are none.
fn read_limits(
    words: &[&str],
    game: &Game,
    started: Instant,
    Host { say, most_nodes, .. }: Host,
) -> (Limits, Option<u16>, bool) {
    let after = |name: &str| words.iter().skip_while(|&&word| word != name).skip(1).copied().collect::<Vec<_>>();
    let number = |name: &str| {
        let text = words.contains(&name).then(|| after(name).first().copied().unwrap_or_default())?;
        // The GUI is waiting for a move, so a limit that cannot be read is taken as the least.
        let number = text
            .parse::<i64>()
            .inspect_err(|_| say(&format!("info string error: {name} needs a whole number")))
            .unwrap_or(0);
        Some(number.clamp(0, 1 << 40).unsigned_abs())
    };
    let time = |name| number(name).map(Duration::from_millis);
    let mut limits = Limits {
        among: after("searchmoves").into_iter().map_while(|text| game.read_move(text).ok()).collect(),
        ..Limits::default()
    };
    let [clock, increment] = if game.turn() == Side::White { ["wtime", "winc"] } else { ["btime", "binc"] };
    if let Some(left) = time(clock) {
        limits = limits.on_clock(
            left,
            time(increment).unwrap_or_default(),
            number("movestogo").map(|moves| moves.min(100) as u32),
        );
    }
    limits.deadline =
        time("movetime").and_then(|time| started.checked_add(time)).into_iter().chain(limits.deadline).min();
    limits.nodes = number("nodes").unwrap_or(limits.nodes);
    limits.depth = number("depth").map_or(limits.depth, |depth| depth.min(1000) as i32);
    let mate = number("mate").map(|moves| moves.clamp(1, Task::MOST_MOVES.into()) as u16);
    let is_endless =
        limits.deadline.is_none() && limits.nodes == u64::MAX && limits.depth == i32::MAX && mate.is_none();
    (Limits { nodes: limits.nodes.min(most_nodes), ..limits }, mate, is_endless)
}

fn info(game: &Game, progress: &Progress<'_>, elapsed: Duration) -> String {
    let mut position = game.position().clone();
    let mut line = String::new();
    for &mv in progress.line {
        line += &format!(" {}", position.coordinates(mv));
        position.make(mv);
    }
    let score =
        moves_to_win(progress.score).map_or_else(|| format!("cp {}", progress.score), |moves| format!("mate {moves}"));
    let rate = u128::from(progress.nodes) * 1_000_000 / elapsed.as_micros().max(1);
    format!(
        "info depth {} score {score} nodes {} nps {rate} time {} pv{line}",
        progress.depth,
        progress.nodes,
        elapsed.as_millis()
    )
}

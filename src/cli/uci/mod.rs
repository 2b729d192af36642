//! The computer as a UCI engine. Bad input is answered with `info string`, and never ends it.
//!
//! A worker thread runs the commands in order, including searches. The main thread only reads, so it never misses `stop`.

mod engine;
mod go;
mod notation;

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Thread};
use std::time::Duration;

use anyhow::Result;
use engine::Engine;

use crate::catalog::Catalog;
use crate::text::quoted;

const LONGEST_LINE: u64 = 1 << 20;
/// How long searches may go on once the input has closed, so that commands piped in at once still get fair answers.
const GRACE: Duration = Duration::from_secs(1);
const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

/// The engine's output and its resource limits.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    pub(crate) say: fn(&str),
    /// The largest `Hash` allowed, in MiB.
    pub(crate) largest_hash: usize,
    pub(crate) most_nodes: u64,
}

impl Host {
    /// A failed write is ignored: a GUI that has gone away also closes our input, which ends the loop.
    pub(super) const GUI: Host =
        Host { say: |text| drop(writeln!(io::stdout(), "{text}")), largest_hash: 4096, most_nodes: u64::MAX };
}

enum Job {
    /// A command and its arguments. For `go`, the flag stops the search, and is also set when it ends.
    Command(&'static str, Vec<String>, Arc<AtomicBool>),
    Error(String),
}

/// Reads commands and queues them for the worker thread.
struct Listener {
    say: fn(&str),
    jobs: Sender<Job>,
    worker: Thread,
    /// The stop flag of each running or queued search, and whether the search has no other limit.
    searches: Vec<(Arc<AtomicBool>, bool)>,
}

impl Listener {
    fn stop(&self, is_meant: impl Fn(bool) -> bool) {
        for (flag, _) in self.searches.iter().filter(|(_, is_endless)| is_meant(*is_endless)) {
            flag.store(true, Ordering::Relaxed);
        }
        self.worker.unpark();
    }

    /// Returns whether to keep reading. As the protocol asks, unknown words before a command are skipped.
    fn handle_line(&mut self, line: &str) -> bool {
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        let known =
            words.iter().enumerate().find_map(|(at, word)| Some((at, *COMMANDS.iter().find(|known| *known == word)?)));
        let Some((at, command)) = known else {
            let message = |word| format!("unknown command {}; try uci, position, go, stop or quit", quoted(word));
            words.first().into_iter().for_each(|word| drop(self.jobs.send(Job::Error(message(word)))));
            return true;
        };
        let (words, flag) = (&words[at + 1..], Arc::<AtomicBool>::default());
        self.searches.retain(|search| !search.0.load(Ordering::Relaxed));
        match command {
            "stop" | "ponderhit" | "quit" => self.stop(|_| true),
            "isready" if !self.searches.is_empty() => (self.say)("readyok"),
            _ => {
                if ["go", "setoption", "ucinewgame"].contains(&command) {
                    self.stop(|is_endless| is_endless);
                }
                self.searches.extend((command == "go").then(|| (Arc::clone(&flag), go::is_endless(words))));
                let _ =
                    self.jobs.send(Job::Command(command, words.iter().map(|&word| word.to_owned()).collect(), flag));
            }
        }
        command != "quit"
    }

    fn listen(&mut self, mut input: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
            if line.len() as u64 == LONGEST_LINE {
                input.skip_until(b'\n')?;
                let _ = self.jobs.send(Job::Error("a line is over the limit of 1 MiB".to_owned()));
            } else if !self.handle_line(&String::from_utf8_lossy(&line)) {
                break;
            }
            line.clear();
        }
        Ok(())
    }
}

pub(crate) fn serve(catalog: Catalog, input: impl BufRead, host: Host) -> Result<()> {
    let (mut engine, (jobs, queue), (alive, ended)) =
        (Engine::new(catalog, host)?, mpsc::channel(), mpsc::channel::<()>());
    let worker = thread::Builder::new().spawn(move || {
        queue.into_iter().for_each(|job| engine.execute(job));
        drop(alive);
    })?;
    let mut listener = Listener { say: host.say, jobs, worker: worker.thread().clone(), searches: Vec::new() };
    let result = listener.listen(input);
    // Closing the queue lets the worker end once it is empty.
    listener.jobs = mpsc::channel().0;
    listener.stop(|is_endless| is_endless);
    let _ = ended.recv_timeout(GRACE);
    listener.stop(|_| true);
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    Ok(result?)
}

/// Returns standard input if its first line is `uci`, as when a GUI starts the program with no arguments.
pub(super) fn input_of_client() -> Option<impl BufRead> {
    let (mut input, mut first) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(64).read_until(b'\n', &mut first).ok()?;
    let is_client = String::from_utf8_lossy(&first).trim_start_matches('\u{feff}').trim() == "uci";
    is_client.then(|| io::Cursor::new(first).chain(input))
}

//! The real program in a pseudo-terminal: start-up, keys, idling, memory and size. It reads `/proc`, so it needs Linux.

#[cfg(target_os = "linux")]
fn main() {
    linux::report();
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("this benchmark needs Linux");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{Read, Write};
    use std::path::Path;
    use std::process::Child;
    use std::time::{Duration, Instant};

    use pty_process::blocking::{Command, Pty, open};
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_fairyboard");
    /// A frame is over when nothing more has come for this long.
    const SILENCE: Duration = Duration::from_millis(40);

    struct Running {
        terminal: Pty,
        child: Child,
    }

    impl Running {
        /// Starts the program, and also returns the time until its first frame ended.
        fn start(home: &Path, arguments: &[&str]) -> (Running, Duration) {
            let (terminal, slave) = open().expect("a terminal");
            terminal.resize(pty_process::Size::new(50, 160)).expect("a size");
            let command = Command::new(PROGRAM)
                .args(arguments)
                .current_dir(home)
                .env_clear()
                .env("HOME", home)
                .env("COLORTERM", "truecolor");
            let start = Instant::now();
            let mut running = Running { child: command.spawn(slave).expect("the program"), terminal };
            let time = running.frame(start);
            (running, time)
        }

        /// Reads until the output falls silent, and returns when the last byte came and how many bytes came.
        fn listen(&mut self, start: Instant, silence: Duration) -> (Duration, usize) {
            let (mut last, mut count, timeout) =
                (Duration::ZERO, 0, Timespec::try_from(silence).expect("a short time"));
            while poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&timeout)) == Ok(1) {
                count += self.terminal.read(&mut [0; 1 << 16]).expect("a running program");
                last = start.elapsed();
            }
            (last, count)
        }

        /// The time to the end of the next frame, however late that begins.
        fn frame(&mut self, start: Instant) -> Duration {
            let patience = Timespec { tv_sec: 10, tv_nsec: 0 };
            assert!(poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&patience)) == Ok(1), "no frame came");
            self.listen(start, SILENCE).0
        }

        fn press(&mut self, keys: &str) -> Duration {
            let start = Instant::now();
            self.terminal.write_all(keys.as_bytes()).expect("a running program");
            self.frame(start)
        }

        fn status(&self, file: &str) -> String {
            std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).expect("a process")
        }

        fn processor_time(&self) -> Duration {
            let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).expect("a process").flatten();
            let nanos = |thread: std::fs::DirEntry| {
                std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse().ok()
            };
            threads.filter_map(nanos).map(Duration::from_nanos).sum()
        }
    }

    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }

    fn row(what: &str, times: impl Iterator<Item = Duration>) {
        let mut times: Vec<Duration> = times.collect();
        times.sort();
        println!("| {what} | {:.2?} | {:.2?} |", times[times.len() / 2], times[times.len() * 19 / 20]);
    }

    /// The time from a key at one program to the end of the frame at the other, for each move of a game on loopback.
    fn network_moves() -> Vec<Duration> {
        let homes = [(); 2].map(|()| tempfile::tempdir().expect("a folder"));
        let start = |home: usize, line: &str| {
            let line = format!("{line} --relay none --listen 127.0.0.1");
            Running::start(homes[home].path(), &line.split(' ').collect::<Vec<_>>()).0
        };
        let settle = |running: &mut Running| running.listen(Instant::now(), 10 * SILENCE);
        let mut host = start(0, "host chess --invite invitation");
        settle(&mut host);
        let invitation = std::fs::read_to_string(homes[0].path().join("invitation")).expect("an invitation");
        let mut players = [host, start(1, &format!("join {}", invitation.trim()))];
        players.iter_mut().for_each(|player| _ = settle(player));
        let mut game = fairyboard::Game::new(&fairyboard::Catalog::built_in().rules("chess").expect("chess"));
        let mut computer = fairyboard::Computer::new(fairyboard::Level::new(2).expect("a level"), 1);
        let mut times = Vec::new();
        while let Some(mv) = computer.choose(&game).filter(|_| game.outcome().is_none()) {
            let [mover, other] = &mut players;
            mover.press(&format!(":{}", game.coordinates(mv).expect("a legal move")));
            let start = Instant::now();
            mover.terminal.write_all(b"\r").expect("a running program");
            times.push(other.frame(start));
            mover.listen(start, SILENCE);
            game.play(mv).expect("a legal move");
            players.reverse();
        }
        times
    }

    /// Appends a random line of `plies` to `text`, and at some of its moves a shorter variation. Returns its size.
    fn random_line(
        mut game: fairyboard::Game,
        plies: usize,
        random: &mut Xoshiro256PlusPlus,
        text: &mut String,
    ) -> usize {
        let mut size = 0;
        for left in (0..plies).rev() {
            let Some(&mv) = game.legal_moves().choose(random).filter(|_| game.outcome().is_none()) else { break };
            *text += &format!("{} ", game.coordinates(mv).expect("a legal move"));
            if random.random_ratio(1, 10) {
                *text += "$5 { A comment of ordinary length, as an annotator writes one. } ";
            }
            if left > 2 && random.random_ratio(1, 3) {
                *text += "( ";
                size += random_line(game.clone(), (left / 2).min(30), random, text);
                *text += ") ";
            }
            game.play(mv).expect("a legal move");
            size += 1;
        }
        size
    }

    /// Times the keys of a study whose tree has at least 10,000 moves.
    fn large_tree(home: &Path) {
        let start = fairyboard::Game::new(&fairyboard::Catalog::built_in().rules("chess").expect("chess"));
        let (mut random, mut text) = (Xoshiro256PlusPlus::seed_from_u64(1), "1. ".to_owned());
        let mut size = random_line(start.clone(), 120, &mut random, &mut text);
        while size < 10_000 {
            let mut line = "( ".to_owned();
            size += random_line(start.clone(), 30, &mut random, &mut line);
            text.insert_str("1. e2e4 ".len(), &(line + ") "));
        }
        std::fs::write(home.join("tree.pgn"), text).expect("a folder");
        let (mut running, _) = Running::start(home, &["study", "tree.pgn"]);
        let steps = [["."; 50], [","; 50]].concat().into_iter().chain([">", ".", ".", ",", ","].repeat(20));
        row(&format!("a step in a tree of {size} moves"), steps.map(|key| running.press(key)));
        row("a jump to either end of it", ["\x1b[F", "\x1b[H"].repeat(30).into_iter().map(|key| running.press(key)));
        running.press(".!1");
        row("an edit to it, saved and synced", ["u", "U"].repeat(30).into_iter().map(|key| running.press(key)));
    }

    pub fn report() {
        let folder = tempfile::tempdir().expect("a folder");
        let home = folder.path();
        let kinds: String =
            (0..1000).map(|n| format!("[[piece]]\nname = 'k{n}'\nsymbol = 'K'\ndx = 1\ndy = 2\nrange = 7\n")).collect();
        let games: String = (0..1000)
            .map(|n| {
                format!(
                    "[[game]]\nname = 'g{}'\nbase = '{}'\n",
                    n + 1,
                    if n == 0 { "chess".to_owned() } else { format!("g{n}") }
                )
            })
            .collect();
        std::fs::write(home.join("kinds.toml"), kinds)
            .and_then(|()| std::fs::write(home.join("games.toml"), games))
            .expect("a folder");

        println!("| at 160x50 | median | 95th percentile |\n|---|---|---|");
        for (what, arguments) in [
            ("start to the first board", &[][..]),
            ("the same, with 1,000 kinds", &["--pieces", "kinds.toml"]),
            ("the same, with a chain of 1,000 games", &["--pieces", "games.toml"]),
        ] {
            row(what, (0..40).map(|_| Running::start(home, arguments).1));
        }
        let (mut analysing, _) = Running::start(home, &["play", "chess"]);
        // At first the lines change so often that their frames would be taken for a key's.
        analysing.press("a");
        analysing.listen(Instant::now(), Duration::from_millis(400));
        let before = (Instant::now(), analysing.processor_time());
        let times: Vec<Duration> =
            ["l", "k", "h", "j"].repeat(25).into_iter().map(|key| analysing.press(key)).collect();
        assert!(analysing.processor_time() - before.1 > before.0.elapsed() / 2, "the analysis must run throughout");
        row("a cursor key to its frame, while analysis runs", times.into_iter());
        drop(analysing);

        let (mut running, _) = Running::start(home, &["play", "chess"]);
        row("a cursor key to its frame", ["l", "k", "h", "j"].repeat(25).into_iter().map(|key| running.press(key)));
        let moves = ('a'..='h').flat_map(|file| ["3", "6"].map(|rank| format!(":{file}{rank}\r")));
        row(
            "a move to its frame, saved and synced",
            moves.chain(["u", "U"].repeat(30).into_iter().map(str::to_owned)).map(|keys| running.press(&keys)),
        );

        large_tree(home);
        let times = network_moves();
        row(&format!("a move to the other player's frame, over {} moves", times.len()), times.into_iter());

        let (before, idle) = (running.processor_time(), Duration::from_secs(10));
        let written = running.listen(Instant::now(), idle).1;
        println!(
            "\nidle for {idle:?}: {written} bytes written, {:.1?} of processor time",
            running.processor_time() - before
        );
        println!(
            "peak memory:{}",
            running.status("status").lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default()
        );
        println!("binary: {} bytes", std::fs::metadata(PROGRAM).expect("the program").len());
    }
}

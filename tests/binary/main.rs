//! The real program, each test in a home folder of its own.

mod analyse;
mod boards;
mod commands;
mod endings;
mod import;
mod layers;
mod misreads;
mod names;
#[cfg(unix)]
mod network;
mod pgn;
mod playtest;
mod progress;
#[cfg(unix)]
mod pty;
mod records;
#[cfg(unix)]
mod saves;
mod solve;
#[cfg(unix)]
mod terminal;
mod train;
mod uci;
mod variants;
mod workshop;
#[cfg(unix)]
mod writing;
mod xiangqi_pgn;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_fairyboard");

/// A home folder, which is also the working one.
struct Home(tempfile::TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

/// Splits at spaces, but for those in single quotes.
fn words(line: &str) -> Vec<&str> {
    line.split('\'')
        .enumerate()
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Home {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(words(line))
            .current_dir(self.path(""))
            .env_clear()
            .envs(["HOME", "USERPROFILE", "APPDATA"].map(|name| (name, self.path(""))));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What the UCI engine says to `input` up to its last move, with its input kept open meanwhile.
    fn converse(&self, input: &str, moves: usize) -> String {
        let mut child = self.command("uci").spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        while text.matches("bestmove").count() < moves && output.read_line(&mut text).unwrap() > 0 {}
        assert!(child.wait().unwrap().success());
        text
    }

    #[track_caller]
    fn output(&self, line: &str) -> String {
        let ran = self.feed(line, "");
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    fn refuses(&self, line: &str, code: i32, message: &str) {
        let ran = self.feed(line, "");
        assert_eq!((ran.code, &*ran.out), (code, ""), "{line}: {}", ran.err);
        assert!(ran.err.contains(message) && !ran.err.contains('\x1b'), "{line}: {}", ran.err);
    }
}

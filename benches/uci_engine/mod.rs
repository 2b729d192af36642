//! Another program, spoken to in UCI.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Engine {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    pub fn start(command: &mut Command) -> Option<Engine> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
        let mut engine = Engine { output: BufReader::new(process.stdout.take()?), process };
        engine.send("uci");
        engine.wait_for("uciok");
        Some(engine)
    }

    /// The program that `--peer=PATH` names, or else `name` from the `PATH` or from where Debian puts it.
    pub fn installed(name: &str) -> Option<Engine> {
        if let Some(path) = std::env::args().find_map(|argument| Some(argument.strip_prefix("--peer=")?.to_owned())) {
            return Some(Engine::start(&mut Command::new(&path)).unwrap_or_else(|| panic!("{path} cannot be run")));
        }
        let paths = [name.to_owned(), format!("/usr/games/{name}")];
        let engine = paths.into_iter().find_map(|path| Engine::start(&mut Command::new(path)));
        if engine.is_none() {
            eprintln!("{name} is not installed, so it is left out");
        }
        engine
    }

    pub fn send(&mut self, lines: &str) {
        writeln!(self.process.stdin.as_mut().expect("a pipe"), "{lines}").expect("a running engine");
    }

    /// The rest of the next line that starts with `prefix`.
    pub fn wait_for(&mut self, prefix: &str) -> String {
        let mut lines = (&mut self.output).lines().map_while(Result::ok);
        lines.find_map(|line| line.strip_prefix(prefix).map(str::to_owned)).expect("an answer")
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

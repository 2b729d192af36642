//! The program in a pseudo-terminal, with a terminal emulator on the other side.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::Home;

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// The emulator cannot be as small as the terminal may be.
fn cells(count: u16) -> std::num::NonZeroU16 {
    count.max(4).try_into().unwrap()
}

pub struct Terminal {
    master: Option<pty_process::blocking::Pty>,
    child: Child,
    emulator: vt100::Parser,
    pub written: Vec<u8>,
}

impl Home {
    pub fn open(&self, line: &str) -> Terminal {
        self.open_in_shell(&format!("exec \"$0\" {line}"))
    }

    /// Runs `script` with the program as `$0`.
    pub fn open_in_shell(&self, script: &str) -> Terminal {
        let (master, slave) = pty_process::blocking::open().unwrap();
        master.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = pty_process::blocking::Command::new("/bin/sh")
            .args(["-c", script, crate::PROGRAM])
            .current_dir(self.path(""));
        let child = command.env_clear().env("HOME", self.path("")).env("TERM", "xterm-256color").spawn(slave).unwrap();
        Terminal {
            master: Some(master),
            child,
            emulator: vt100::Parser::new(cells(24), cells(80), 0),
            written: Vec::new(),
        }
    }
}

impl Terminal {
    fn master(&self) -> &pty_process::blocking::Pty {
        self.master.as_ref().unwrap()
    }

    /// Takes in what arrives within a moment, and says whether anything did.
    pub fn listen(&mut self) -> bool {
        let Some(mut master) = self.master.as_ref() else { return false };
        let mut bytes = [0; 1 << 16];
        let is_ready =
            poll(&mut [PollFd::new(master, PollFlags::IN)], Some(&Timespec { tv_sec: 0, tv_nsec: 10_000_000 }))
                .is_ok_and(|count| count > 0);
        let count = if is_ready { master.read(&mut bytes).unwrap_or(0) } else { 0 };
        self.emulator.process(&bytes[..count]);
        self.written.extend(&bytes[..count]);
        count > 0
    }

    pub fn text(&self) -> String {
        self.emulator.screen().rows(0, 500).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Terminal) -> bool) -> &mut Terminal {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(Instant::now() < deadline, "waited in vain for {what}:\n{}", self.text());
            self.listen();
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Terminal {
        self.until(text, |terminal| terminal.text().contains(text))
    }

    /// Output is read meanwhile, or both sides could wait for the other for ever.
    pub fn send(&mut self, keys: &str) -> &mut Terminal {
        let mut master = File::from(self.master().as_fd().try_clone_to_owned().unwrap());
        std::thread::scope(|scope| {
            let writer = scope.spawn(move || master.write_all(keys.as_bytes()));
            while keys.len() > 500 && !writer.is_finished() {
                self.listen();
            }
        });
        self
    }

    /// Types each word after `:`.
    pub fn moves(&mut self, moves: &str) -> &mut Terminal {
        self.send(&moves.split(' ').map(|text| format!(":{text}\r")).collect::<String>())
    }

    pub fn click(&mut self, x: u16, y: u16) -> &mut Terminal {
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Terminal {
        while self.listen() {}
        self.emulator.screen_mut().set_size(cells(height), cells(width));
        self.master().resize(pty_process::Size::new(height, width)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Terminal {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn close(&mut self) -> &mut Terminal {
        self.master = None;
        self
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        self.until("the end", |terminal| terminal.child.try_wait().unwrap().is_some());
        while self.listen() {}
        self.child.wait().unwrap()
    }

    /// Whether echo, line editing, the cursor, the mouse, pasting and the main screen are as a shell expects.
    pub fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        tcgetattr(self.master()).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
            && !(screen.hide_cursor() || screen.alternate_screen() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

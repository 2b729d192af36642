//! Taking the terminal over, and the one clean-up for exit, signal and panic.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use ratatui::prelude::Rect;

use crate::store::has_read_standard_input;

/// Whether the terminal is ours. Frames are written under this lock, so that none follows a clean-up by another thread.
static TAKEN: Mutex<bool> = Mutex::new(false);

/// After a file was piped in, keys are read from the terminal itself.
pub(super) fn has_keyboard() -> bool {
    io::stdin().is_terminal() || has_read_standard_input()
}

pub(super) fn take_over() -> io::Result<()> {
    *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) = true;
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap, EnableMouseCapture, EnableBracketedPaste)
}

/// Errors are ignored: the terminal may be gone, and then there is nowhere to report them.
pub(super) fn restore() {
    let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut *taken) {
        let _ = execute!(
            io::stdout(),
            SetAttribute(Attribute::Reset),
            DisableBracketedPaste,
            DisableMouseCapture,
            EnableLineWrap,
            LeaveAlternateScreen,
            Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Makes a panic on any thread restore the terminal, print its message and end the process.
pub(super) fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        std::process::exit(101);
    }));
}

pub(super) fn area() -> Rect {
    // A terminal that reports no size, such as a serial line, is taken to be the classic one.
    let (width, height) = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0).unwrap_or((80, 24));
    Rect::new(0, 0, width.min(1000), height.min(400))
}

/// Asks the terminal to put `text` on the clipboard, by OSC 52. A terminal does not say whether it has.
pub(super) fn copy(text: &str) -> io::Result<()> {
    let mut bytes = Vec::new();
    queue!(bytes, CopyToClipboard::to_clipboard_from(text))?;
    write(&bytes)
}

/// Writes a frame, unless a clean-up has given the terminal back.
pub(super) fn write(frame: &[u8]) -> io::Result<()> {
    let taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    if *taken {
        io::stdout().write_all(frame)?;
    }
    io::stdout().flush()
}

//! The threads that feed the one channel of events. None is ever joined: on a closed terminal, reading never returns.

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self as input, KeyEvent, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::prelude::Position;

use crate::catalog::{Catalog, CatalogError};
use crate::store::{PiecesFile, Watch};

pub(crate) enum Event {
    Key(KeyEvent),
    Click(Position),
    /// The pointer moved with the button down, or was let go.
    Drag {
        at: Position,
        is_dropped: bool,
    },
    /// The wheel turned by this many rows down, or up if it is negative.
    Scroll(isize),
    Paste(String),
    /// The terminal was resized, or may have been written over.
    Repaint,
    Reloaded(Box<Result<Catalog, CatalogError>>),
    /// A job on another thread has finished.
    Wake,
    Suspend,
    /// The process must end, with this exit code.
    End(u8),
}

pub(super) const HUNG_UP: u8 = 129;

pub(super) fn spawn_input(events: Sender<Event>) {
    thread::spawn(move || {
        while let Ok(raw) = input::read() {
            let event = match raw {
                input::Event::Key(key) if key.kind != KeyEventKind::Release => Event::Key(key),
                input::Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
                    (MouseEventKind::Down(MouseButton::Left), at) => Event::Click(at),
                    (MouseEventKind::Drag(MouseButton::Left), at) => Event::Drag { at, is_dropped: false },
                    (MouseEventKind::Up(MouseButton::Left), at) => Event::Drag { at, is_dropped: true },
                    (MouseEventKind::ScrollDown, _) => Event::Scroll(1),
                    (MouseEventKind::ScrollUp, _) => Event::Scroll(-1),
                    _ => continue,
                },
                input::Event::Paste(text) => Event::Paste(text),
                input::Event::Resize(..) => Event::Repaint,
                _ => continue,
            };
            let _ = events.send(event);
        }
        let _ = events.send(Event::End(HUNG_UP));
    });
}

/// Polls for what sends no event: a changed pieces.toml, and a terminal that closed without a signal.
pub(super) fn spawn_watcher(file: PiecesFile, events: Sender<Event>) {
    let mut watch = Watch::new(file);
    thread::spawn(move || {
        while io::stdout().is_terminal() {
            thread::sleep(Duration::from_millis(150));
            if let Some(catalog) = watch.changed() {
                let _ = events.send(Event::Reloaded(Box::new(catalog)));
            }
        }
        let _ = events.send(Event::End(HUNG_UP));
    });
}

#[cfg(unix)]
pub(super) fn spawn_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGXFSZ])?;
    thread::spawn(move || {
        for signal in &mut signals {
            let _ = events.send(match signal {
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Repaint,
                // Catching this makes a save over the file-size limit fail instead of killing the process.
                SIGXFSZ => continue,
                _ => Event::End(128 + signal as u8),
            });
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn spawn_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}

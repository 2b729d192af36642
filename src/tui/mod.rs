//! The terminal interface and its event loop: keys become actions, which change the state, which is drawn.

mod action;
mod activity;
mod app;
mod ascii;
mod battleship;
mod board;
mod canvas;
mod capabilities;
mod command;
mod context;
mod design;
mod dialog;
mod events;
pub(crate) mod graph;
mod heat_map;
mod job;
mod key_bar;
mod layout;
mod lines;
mod network;
mod notice;
mod painter;
mod panes;
mod play;
mod preview;
pub(crate) mod progress;
mod sandbox;
mod setup;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use action::{Action, AfterSave, KeyMap, is_chord};
use activity::{Activity, Help};
use anyhow::{Result, ensure};
pub(crate) use app::{App, Exercises, FirstScreen, Launch};
pub(crate) use board::{BoardView, Face, Zones};
use canvas::{Canvas, Hotspot};
pub(crate) use capabilities::{Capabilities, Palette};
use context::Context;
use events::Event;
pub(crate) use heat_map::heat_map;
use key_bar::{KeyBar, key_label};
use layout::Layout;
use notice::{Notice, draw_info, notice_rows};
use painter::Painter;
pub(crate) use painter::ansi;
use preview::Preview;
use task::Task;
pub(crate) use theme::{Theme, Tint};

/// Plays until the user quits or the process must end, and returns the exit code.
pub(crate) fn run(launch: Launch) -> Result<u8> {
    ensure!(
        terminal::has_keyboard() && io::stdout().is_terminal(),
        "playing needs a terminal, and input or output is redirected; run it in one, or see `fairyboard --help` for the commands that need none"
    );
    let (sender, events) = mpsc::channel();
    events::spawn_signals(sender.clone())?;
    events::spawn_watcher(launch.pieces.clone(), sender.clone());
    let mut app = App::new(launch, sender.clone(), Instant::now());
    terminal::restore_on_panic();
    let ended = terminal::take_over().and_then(|()| serve(&mut app, sender, &events));
    terminal::restore();
    if let Some(message) = app.close() {
        let _ = io::Write::write_all(&mut io::stderr(), format!("{message}\n").as_bytes());
    }
    // Painting fails on a terminal that has just closed, which is an ordinary way to end.
    Ok(ended.or_else(|error| if io::stdout().is_terminal() { Err(error) } else { Ok(events::HUNG_UP) })?)
}

fn serve(app: &mut App, sender: Sender<Event>, events: &Receiver<Event>) -> io::Result<u8> {
    /// Events that arrive together share a frame, but a flood of them must not starve the screen.
    const LONGEST_BATCH: Duration = Duration::from_millis(30);

    events::spawn_input(sender);
    let mut painter = Painter::default();
    app.resize(terminal::area());
    loop {
        // Saving comes first, so that no move is ever shown and then lost.
        app.update();
        painter.paint(app.render())?;
        panic_on_request();
        let first = events.recv_timeout(app.timeout().unwrap_or(Duration::MAX)).unwrap_or(Event::Wake);
        let started = Instant::now();
        let next = |_: &Event| (started.elapsed() < LONGEST_BATCH).then(|| events.try_recv().ok()).flatten();
        for event in std::iter::successors(Some(first), next) {
            match app.handle(event, Instant::now()) {
                Some(Event::End(code)) => return Ok(code),
                Some(passed_on) => {
                    if matches!(passed_on, Event::Suspend) {
                        suspend(app)?;
                    }
                    painter = Painter::default();
                    app.resize(terminal::area());
                }
                None => {}
            }
        }
    }
}

fn suspend(app: &mut App) -> io::Result<()> {
    if !job::can_be_resumed() {
        app.refuse("no shell is there to come back from, so the game goes on; q quits");
        return Ok(());
    }
    app.close();
    terminal::restore();
    job::stop()?;
    app.skip_to(Instant::now());
    terminal::take_over()
}

/// Lets the tests see a panic clean up. Release builds do not have it.
fn panic_on_request() {
    #[cfg(debug_assertions)]
    match std::env::var("FAIRYBOARD_PANIC").as_deref() {
        Ok("main") => panic!("asked to panic"),
        Ok("thread") => drop(std::thread::spawn(|| panic!("asked to panic"))),
        _ => {}
    }
}

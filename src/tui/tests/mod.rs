//! The screens, driven by events and a clock of the tests' own. `tests/binary` drives the real terminal.

mod boards;
mod classics;
mod fleets;
mod lessons;
mod looks;
mod menu;
mod monkey;
mod moving;
mod network;
mod picture;
mod playing;
mod progress;
mod records;
mod reviewing;
mod sandbox;
mod screens;
mod setup;
mod starting;
mod studying;
mod typing;
mod variants;
mod workshop;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::events::Event;
use super::{App, Capabilities, FirstScreen, Launch, Palette};
use crate::battleship::{Duel, Fleet, Format, Skill};
use crate::catalog::{Catalog, GameChoice};
use crate::computer::Level;
use crate::game::Game;
use crate::network::{Options, Relay};
use crate::session::{Difficulty, Seating, Session};
use crate::store::{Folders, PiecesFile, SaveFolder, SaveSlot, Saved};

/// How long a test waits for another thread before it fails.
const PATIENCE: Duration = Duration::from_secs(60);

const KEY_NAMES: [(&str, KeyCode); 14] = [
    ("<Enter>", KeyCode::Enter),
    ("<Esc>", KeyCode::Esc),
    ("<Tab>", KeyCode::Tab),
    ("<BackTab>", KeyCode::BackTab),
    ("<Backspace>", KeyCode::Backspace),
    ("<Delete>", KeyCode::Delete),
    ("<Home>", KeyCode::Home),
    ("<End>", KeyCode::End),
    ("<PageUp>", KeyCode::PageUp),
    ("<PageDown>", KeyCode::PageDown),
    ("<Up>", KeyCode::Up),
    ("<Down>", KeyCode::Down),
    ("<Left>", KeyCode::Left),
    ("<Right>", KeyCode::Right),
];

fn session(catalog: &Catalog, name: &str, fen: &str) -> Session {
    let rules = catalog.rules(name).unwrap();
    let game = if fen.is_empty() { Game::new(&rules) } else { Game::from_fen(&rules, fen).unwrap() };
    let difficulty = Difficulty::Level(Level::default());
    Session::new(game, GameChoice::plain(name), Seating { seed: 1, difficulty, ..Seating::hot_seat() }, None)
}

fn duel(computer: Option<Skill>) -> Duel {
    Duel::new(Format { size: 10, fleet: Fleet::default(), salvo: false, computer, seed: 1 }).unwrap()
}

struct Driver {
    app: App,
    home: TempDir,
    area: Rect,
    now: Instant,
    events: Receiver<Event>,
    /// While set, nothing is saved and no thread starts, so the computer cannot answer between two keys.
    is_held: bool,
}

impl Driver {
    fn launch(opening: Saved, catalog: Catalog, palette: Palette, ascii: bool) -> Driver {
        Driver::launch_with(opening, catalog, |launch| {
            launch.capabilities = Capabilities { ascii, ..Capabilities::with(palette) }
        })
    }

    fn launch_with(opening: Saved, catalog: Catalog, change: impl FnOnce(&mut Launch)) -> Driver {
        let home = TempDir::new().unwrap();
        let folders = Driver::folders(&home);
        let pieces = PiecesFile::new(Some(home.path().join("pieces.toml")), &folders);
        let mut launch = Launch {
            first_screen: FirstScreen::Saved(opening),
            slot: SaveSlot::default(),
            greeting: None,
            game: None,
            warnings: Vec::new(),
            is_first_run: false,
            opens_on_games: false,
            opens_on_mistakes: true,
            catalog: Ok(catalog),
            pieces,
            folders,
            capabilities: Capabilities::with(Palette::None),
            theme: None,
            playtest_seed: 0,
            // Whatever a test presses, it stays on this machine.
            network_flags: Options { name: None, relay: Some(Relay::None), listen: "127.0.0.1".parse().ok() },
            invitation_file: None,
        };
        change(&mut launch);
        let ((sender, events), now) = (mpsc::channel(), Instant::now());
        let mut driver =
            Driver { app: App::new(launch, sender, now), home, area: Rect::ZERO, now, events, is_held: false };
        driver.resize(80, 24).wait(0);
        driver
    }

    fn folders(home: &TempDir) -> Folders {
        Folders { config: Some(home.path().join("config")), state: Some(home.path().join("state")), cache: None }
    }

    fn showing(opening: Saved) -> Driver {
        Driver::launch(opening, Catalog::built_in(), Palette::None, false)
    }

    fn playing(name: &str, fen: &str) -> Driver {
        Driver::playing_own("", name, fen, Palette::None)
    }

    /// Plays a game with `file` as the user's definitions.
    fn playing_own(file: &str, name: &str, fen: &str, palette: Palette) -> Driver {
        let catalog = if file.is_empty() { Catalog::built_in() } else { Catalog::parse("", file).unwrap() };
        Driver::launch(Saved::Game(session(&catalog, name, fen).into()), catalog, palette, false)
    }

    fn sandbox() -> Driver {
        Driver::showing(Saved::Sandbox(Box::default()))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn saves(&self) -> Vec<Saved> {
        SaveFolder::new(&Driver::folders(&self.home))
            .saves()
            .iter()
            .map(|(path, _)| Saved::load(path).unwrap())
            .collect()
    }

    /// The most recently saved game.
    fn saved_game(&self) -> Session {
        let Saved::Game(session) = self.saves().remove(0) else { panic!("not a game") };
        *session
    }

    fn send(&mut self, event: Event) -> &mut Driver {
        self.app.handle(event, self.now);
        if !self.is_held {
            self.app.update();
        }
        self
    }

    fn wait(&mut self, millis: u64) -> &mut Driver {
        self.now += Duration::from_millis(millis);
        self.send(Event::Wake)
    }

    fn wait_for_computer(&mut self) -> &mut Driver {
        let event = self.events.recv_timeout(PATIENCE).unwrap();
        self.send(event)
    }

    /// Takes in what other threads find until `wanted` is on the screen.
    #[track_caller]
    fn until(&mut self, wanted: &str) -> &mut Driver {
        self.is_held = false;
        self.wait(0);
        let start = Instant::now();
        while !self.text().contains(wanted) {
            let Ok(event) = self.events.recv_timeout(PATIENCE.saturating_sub(start.elapsed())) else { break };
            self.send(event);
        }
        self.shows(wanted)
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Driver {
        self.area = Rect::new(0, 0, width, height);
        self.app.resize(self.area);
        self
    }

    fn keys(&mut self, mut keys: &str) -> &mut Driver {
        while let Some(first) = keys.chars().next() {
            let named = KEY_NAMES.iter().find(|entry| keys.starts_with(entry.0));
            let (length, code) =
                named.map_or((first.len_utf8(), KeyCode::Char(first)), |entry| (entry.0.len(), entry.1));
            self.send(Event::Key(KeyEvent::from(code)));
            keys = &keys[length..];
        }
        self
    }

    /// Types each word after `:`.
    fn moves(&mut self, moves: &str) -> &mut Driver {
        moves.split(' ').fold(self, |driver, text| driver.keys(&format!(":{text}<Enter>")))
    }

    fn click(&mut self, x: u16, y: u16) -> &mut Driver {
        self.send(Event::Click(Position::new(x, y)))
    }

    #[track_caller]
    fn click_on(&mut self, words: &str) -> &mut Driver {
        let text = self.shows(words).text();
        let (y, row) = text.lines().enumerate().filter(|(_, row)| row.contains(words)).last().unwrap();
        self.click(row[..row.find(words).unwrap()].width() as u16, y as u16)
    }

    fn reload(&mut self, text: &str) -> &mut Driver {
        self.send(Event::Reloaded(Catalog::parse("pieces.toml", text).into()))
    }

    fn text(&self) -> String {
        let frame = self.app.render();
        let row = |y| {
            let symbol = |x: u16| frame[(x, y)].symbol();
            (0..frame.area.width)
                .filter(|&x| x == 0 || symbol(x - 1).width() < 2)
                .map(symbol)
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        (0..frame.area.height).map(row).collect::<Vec<_>>().join("\n")
    }

    /// The three columns of a square, on the unflipped grid at 80x24.
    fn square(&self, name: &str) -> String {
        let (text, square) = (self.text(), name.parse::<crate::Square>().unwrap());
        let row =
            text.lines().find(|line| line.trim_start().starts_with(&format!("{} │", square.rank_number()))).unwrap();
        row.split('│').nth(1 + square.x() as usize).unwrap().to_owned()
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Driver {
        assert!(self.text().contains(wanted), "{wanted:?} is not on the screen:\n{}", self.text());
        self
    }

    #[track_caller]
    fn hides(&mut self, unwanted: &str) -> &mut Driver {
        assert!(!self.text().contains(unwanted), "{unwanted:?} is on the screen:\n{}", self.text());
        self
    }
}

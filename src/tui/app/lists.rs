//! What the lists hold: games to start, saves, files, and the games of a file.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use chrono::{DateTime, Local};
use itertools::Itertools;

use super::{App, Screen};
use crate::catalog::Catalog;
use crate::game::Game;
use crate::session::Tags;
use crate::store::{SaveFolder, Saved, error_message, pgn};
use crate::text::{counted, printable};
use crate::tui::board::Face;
use crate::tui::command::{Command, Question, Topic};
use crate::tui::dialog::{Chooser, Entry, NewGame, Purpose};
use crate::tui::{Preview, Theme};

const MOST_GAMES_LISTED: usize = 20_000;
/// A preview reads the file up to its game, at every step through the list.
const MOST_GAMES_PREVIEWED: usize = 2_000;

fn date_in_words(time: SystemTime) -> String {
    DateTime::<Local>::from(time).format("%Y-%m-%d %H:%M").to_string()
}

fn preview_of_file(path: &Path, number: usize, catalog: &Catalog, theme: &Theme) -> Preview {
    let read = || {
        let input = Saved::input_at(path)?;
        if input.is_save {
            return Saved::read(input);
        }
        Ok(Saved::Game(pgn::read(input.bytes, number, None, catalog)?.session.into()))
    };
    match read() {
        Ok(Saved::Game(session)) => {
            Preview::of_game(&session.game, catalog, theme, Saved::Game(session.clone()).title())
        }
        Ok(Saved::Sandbox(sandbox)) => {
            Preview::of_board(sandbox.board(), &Face::on_free_board(sandbox.board(), catalog, theme), "")
        }
        Ok(Saved::Battleship(_)) => Preview::of_text("The fleets stay hidden."),
        Ok(Saved::Piece(history)) => {
            Preview::of_text(format!("Its moves so far: {}", history.present.design.kind.notation()))
        }
        Err(error) => Preview::of_text(error_message(&error)),
    }
}

impl App {
    /// Lists the games by family, with the families in order of first appearance.
    fn game_entries(&self, command: impl Fn(String) -> Command) -> Vec<Entry> {
        let games = self.context.catalog.games();
        let ordered = games.iter().sorted_by_key(|game| games.iter().position(|other| other.family == game.family));
        ordered.map(|game| Entry::new(game.family, game.name, game.about, command(game.name.to_owned()))).collect()
    }

    pub(super) fn new_game(&self, purpose: Purpose) -> NewGame {
        let (catalog, (seating, control)) = (&self.context.catalog, self.next_game_settings());
        let game = if let Screen::Play(play) = &self.screen { &play.session.choice.game } else { &self.last_choice };
        NewGame::new(purpose, self.game_entries(Command::Start), (game, seating, control), catalog, self.context.theme)
    }

    /// A chooser of every game, after an optional `first` entry that is not a game.
    pub(super) fn games(&self, title: &str, first: Option<Entry>, command: impl Fn(String) -> Command) -> Chooser {
        let (catalog, theme) = (self.context.catalog.clone(), self.context.theme);
        let entries = first.into_iter().chain(self.game_entries(command)).collect();
        Chooser::new(title, entries, Command::Open(Topic::Main), move |entry| match catalog.rules(&entry.label) {
            _ if entry.group.is_empty() => Preview::default(),
            Ok(rules) => Preview::of_game(&Game::new(&rules), &catalog, &theme, rules.about()),
            Err(error) => Preview::of_text(error.0.summary()),
        })
    }

    fn file_chooser(&self, title: impl ToString, entries: Vec<Entry>, back: Topic) -> Chooser {
        let (catalog, theme) = (self.context.catalog.clone(), self.context.theme);
        Chooser::new(title, entries, Command::Open(back), move |entry| match &entry.command {
            Command::Resume(path) | Command::OpenFile(path, None) => preview_of_file(path, 1, &catalog, &theme),
            &Command::OpenFile(ref path, Some(number @ ..=MOST_GAMES_PREVIEWED)) => {
                preview_of_file(path, number, &catalog, &theme)
            }
            _ => Preview::default(),
        })
    }

    pub(super) fn saves(&self) -> Chooser {
        let entry = |(path, time): (PathBuf, SystemTime)| {
            let (label, players) = match Saved::peek(&path) {
                Ok(summary) => (summary.title, summary.players),
                Err(error) => (format!("cannot be opened: {}", error_message(&error)), String::new()),
            };
            let parts = [date_in_words(time), players, if self.slot.holds(&path) { "open now" } else { "" }.to_owned()];
            let detail = parts.into_iter().filter(|part| !part.is_empty()).join(" · ");
            Entry::new("", label, detail, Command::Resume(path))
        };
        let entries = SaveFolder::new(&self.folders).saves().into_iter().map(entry).collect();
        let mut chooser = self.file_chooser("Saved games", entries, Topic::Main);
        chooser.delete = Some(|command| match command {
            Command::Resume(path) => Some(Command::Delete(path.clone(), false)),
            _ => None,
        });
        chooser
    }

    pub(super) fn files(&self) -> Chooser {
        let here = std::fs::read_dir(".").into_iter().flatten().flatten();
        let is_pgn = |file: &DirEntry| file.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("pgn"));
        let files = here.filter(is_pgn).sorted_by_key(DirEntry::file_name);
        let entry = |file: DirEntry| Entry {
            group: "In this folder".to_owned(),
            label: printable(&file.file_name().to_string_lossy()),
            detail: file.metadata().and_then(|data| data.modified()).map(date_in_words).unwrap_or_default(),
            command: Command::OpenFile(file.file_name().into(), None),
        };
        let elsewhere = Entry::new("Elsewhere", "Type a path", "of a PGN file or a save", Command::Ask(Question::Open));
        self.file_chooser("Open a file", files.map(entry).chain([elsewhere]).collect(), Topic::Main)
    }

    /// A chooser of the games in a PGN file, or `None` if it has only one.
    pub(super) fn games_in(&self, path: &Path) -> Result<Option<Chooser>> {
        let entry = |((tags, plies), number): ((Tags, usize), usize)| {
            let [white, black] = ["White", "Black"].map(|side| tags.get(side).unwrap_or("?"));
            let known = ["Result", "Event", "Date"].into_iter().filter_map(|tag| tags.get(tag));
            let known = known.filter(|text| !text.starts_with(['?', '*']));
            let detail = known.fold(counted(plies.div_ceil(2), "move"), |detail, text| format!("{detail} · {text}"));
            let label = printable(&format!("{number}. {white} - {black}"));
            Entry::new("", label, printable(&detail), Command::OpenFile(path.to_owned(), Some(number)))
        };
        let entries: Vec<Entry> =
            pgn::list(Saved::input_at(path)?.bytes, MOST_GAMES_LISTED).into_iter().zip(1..).map(entry).collect();
        let which = if entries.len() == MOST_GAMES_LISTED { "The first games" } else { "Games" };
        let title = format!("{which} in {}", printable(&path.file_name().unwrap_or_default().to_string_lossy()));
        Ok((entries.len() > 1).then(|| self.file_chooser(title, entries, Topic::Files)))
    }
}

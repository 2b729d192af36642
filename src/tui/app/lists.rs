//! What the lists hold: games to start, saves, files, and the games of a file.

use std::ffi::OsStr;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Error, Result};
use chrono::{DateTime, Local};
use itertools::Itertools;

use super::{App, Screen};
use crate::catalog::Catalog;
use crate::game::Game;
use crate::session::Tags;
use crate::store::{EXTENSIONS, RecordFile, SaveFolder, Saved, UnnamedGame, error_message};
use crate::text::{counted, printable};
use crate::tui::board::Face;
use crate::tui::command::{Command, FileChoice, Question, Topic};
use crate::tui::dialog::{Chooser, Entry, NewGame, Purpose};
use crate::tui::{Preview, Theme};

const MOST_GAMES_LISTED: usize = 20_000;
/// A preview reads the file up to its game, at every step through the list.
const MOST_GAMES_PREVIEWED: usize = 2_000;

fn date_in_words(time: SystemTime) -> String {
    DateTime::<Local>::from(time).format("%Y-%m-%d %H:%M").to_string()
}

pub(super) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The refusal behind `error`, if some game would read the record.
fn with_a_choice(error: &Error) -> Option<&UnnamedGame> {
    error.downcast_ref::<UnnamedGame>().filter(|unnamed| !unnamed.games.is_empty())
}

fn preview_of_file(choice: &FileChoice, catalog: &Catalog, theme: &Theme) -> Preview {
    let read = || {
        let input = Saved::input_at(&choice.path)?;
        if input.is_save {
            return Saved::read(input);
        }
        let file = RecordFile::open(input.bytes, choice.game.as_deref(), catalog)?;
        Ok(Saved::Game(file.read(choice.number.unwrap_or(1))?.session.into()))
    };
    match read() {
        Ok(Saved::Game(session)) => {
            Preview::of_game(&session.game, catalog, theme, Saved::Game(session.clone()).title())
        }
        Ok(Saved::Sandbox(sandbox)) => {
            Preview::of_board(sandbox.board(), &Face::on_free_board(sandbox.board(), catalog, theme), "")
        }
        Ok(Saved::Setup(draft)) => Preview::of_board(&draft.board(), &Face::in_game(&draft.rules, catalog, theme), ""),
        Ok(Saved::Network(game)) if let Some(session) = game.session() => {
            Preview::of_game(&session.game, catalog, theme, Saved::Network(game).title())
        }
        Ok(Saved::Battleship(_) | Saved::Network(_)) => Preview::of_text("The fleets stay hidden."),
        Ok(Saved::Piece(history)) => {
            Preview::of_text(format!("Its moves so far: {}", history.present.design.kind.notation()))
        }
        Err(error) if with_a_choice(&error).is_some() => {
            Preview::of_text("It does not name its game. Enter asks which it is.")
        }
        Err(error) => Preview::of_text(error_message(&error)),
    }
}

impl App {
    /// Lists the games by family, with the families in order of first appearance.
    fn game_entries(&self, command: impl Fn(String) -> Command) -> Vec<Entry> {
        let games = self.context.catalog.games();
        let ordered = games.iter().sorted_by_key(|game| games.iter().position(|other| other.family == game.family));
        ordered
            .map(|game| Entry {
                aliases: self.context.catalog.names_of_game(game.name),
                ..Entry::new(game.family, game.name, game.about, command(game.name.to_owned()))
            })
            .collect()
    }

    pub(super) fn current_game(&self) -> &String {
        match &self.screen {
            Screen::Play(play) => &play.session.choice.game,
            Screen::Exercise(screen) => &screen.board.session.choice.game,
            Screen::Setup(screen) => &screen.draft.choice.game,
            _ => &self.last_choice,
        }
    }

    pub(super) fn new_game(&self, purpose: Purpose) -> NewGame {
        let (catalog, (seating, control)) = (&self.context.catalog, self.next_game_settings());
        let game = self.current_game();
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

    /// A chooser of every game that opens on the current one.
    pub(super) fn any_game(&self, title: &str, command: fn(String) -> Command) -> Chooser {
        self.games(title, None, command).at(&command(self.current_game().clone()))
    }

    fn file_chooser(&self, title: impl ToString, entries: Vec<Entry>, back: Command) -> Chooser {
        let (catalog, theme) = (self.context.catalog.clone(), self.context.theme);
        Chooser::new(title, entries, back, move |entry| match &entry.command {
            Command::Resume(path) => preview_of_file(&FileChoice::of(path), &catalog, &theme),
            Command::OpenFile(choice) if choice.number <= Some(MOST_GAMES_PREVIEWED) => {
                preview_of_file(choice, &catalog, &theme)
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
        let mut chooser = self.file_chooser("Saved games", entries, Command::Open(Topic::Main));
        chooser.delete = Some(|command| match command {
            Command::Resume(path) => Some(Command::Delete(path.clone(), false)),
            _ => None,
        });
        chooser
    }

    pub(super) fn files(&self) -> Chooser {
        let here = std::fs::read_dir(".").into_iter().flatten().flatten();
        let is_known = |end: &OsStr| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known));
        let files =
            here.filter(|file| file.path().extension().is_some_and(is_known)).sorted_by_key(DirEntry::file_name);
        let entry = |file: DirEntry| Entry {
            group: "In this folder".to_owned(),
            label: printable(&file.file_name().to_string_lossy()),
            detail: file.metadata().and_then(|data| data.modified()).map(date_in_words).unwrap_or_default(),
            command: Command::OpenFile(FileChoice::of(file.file_name())),
            aliases: Vec::new(),
        };
        let elsewhere =
            Entry::new("Elsewhere", "Type a path", "of a game record or a save", Command::Ask(Question::Open));
        self.file_chooser("Open a file", files.map(entry).chain([elsewhere]).collect(), Command::Open(Topic::Main))
    }

    /// Asks which of the games that read a refused record it is of, or returns `None` if none does.
    pub(super) fn games_for(&self, choice: &FileChoice, refusal: &Error) -> Option<Chooser> {
        let unnamed = with_a_choice(refusal)?;
        let games = unnamed.games.iter().sorted_by_key(|&game| game != self.current_game());
        let command = |game: &String| Command::OpenFile(FileChoice { game: Some(game.clone()), ..choice.clone() });
        let entries = games.map(|game| Entry::new("", game, "", command(game))).collect();
        let mut chooser = self.file_chooser(
            format!("Which game is in {}?", file_name(&choice.path)),
            entries,
            Command::Open(Topic::Files),
        );
        // The record may be chess with a slip of the pen, which another game happens to allow.
        chooser.note = format!("As it stands, {}", unnamed.cause);
        Some(chooser)
    }

    /// A chooser of the games in a file, or `None` if it has only one.
    pub(super) fn games_in(&self, choice: &FileChoice, back: Command) -> Result<Option<Chooser>> {
        let entry = |((tags, plies), number): ((Tags, usize), usize)| {
            let [white, black] = ["White", "Black"].map(|side| tags.get(side).unwrap_or("?"));
            let known = ["Result", "Event", "Date"].into_iter().filter_map(|tag| tags.get(tag));
            let known = known.filter(|text| !text.starts_with(['?', '*']));
            let detail = known.fold(counted(plies.div_ceil(2), "move"), |detail, text| format!("{detail} · {text}"));
            let label = printable(&format!("{number}. {white} - {black}"));
            Entry::new(
                "",
                label,
                printable(&detail),
                Command::OpenFile(FileChoice { number: Some(number), ..choice.clone() }),
            )
        };
        let file =
            RecordFile::open(Saved::input_at(&choice.path)?.bytes, choice.game.as_deref(), &self.context.catalog)?;
        let entries: Vec<Entry> = file.list(MOST_GAMES_LISTED).into_iter().zip(1..).map(entry).collect();
        let which = if entries.len() == MOST_GAMES_LISTED { "The first games" } else { "Games" };
        let title = format!("{which} in {}", file_name(&choice.path));
        Ok((entries.len() > 1).then(|| self.file_chooser(title, entries, back)))
    }
}

//! The whole state of the program: a screen, perhaps a dialog over it, and its save.

mod add_game;
mod background;
mod balance;
mod commands;
mod editor;
mod exercises;
mod files;
mod friend;
mod leaving;
mod lists;
mod main_menu;
mod menus;
mod network;
mod playtest;
mod progress;
mod reload;
mod screen;
mod setup;
mod study;
mod typing;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use balance::BalanceRun;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
pub(crate) use exercises::Exercises;
use leaving::Destination;
use playtest::PlaytestRun;
use ratatui::buffer::Buffer;
use ratatui::prelude::Rect;
use screen::Screen;
use typing::FileKey;

use super::command::{Command, Question, Topic};
use super::design::PieceEditor;
use super::dialog::{Dialog, Page, Paragraph};
use super::network::{Lobby, Network};
use super::play::LEARN_KEY;
use super::{Action, Canvas, Capabilities, Context, Event, Help, Hotspot, KeyMap, Notice, Theme};
use crate::catalog::{Catalog, CatalogError, GameChoice};
use crate::game::Rules;
use crate::network::Options;
use crate::store::{Folders, PiecesFile, SaveFolder, SaveSlot, Saved, Settings, ThemeName, error_message};
use crate::text::{counted, printable};

/// The first screen.
pub(crate) enum FirstScreen {
    Saved(Saved),
    /// The piece editor, optionally opened on the named kind.
    Design(Option<String>),
    Exercises(Arc<Rules>, GameChoice, Exercises),
}

/// What the command line hands to the screens.
pub(crate) struct Launch {
    pub(crate) first_screen: FirstScreen,
    pub(crate) slot: SaveSlot,
    pub(crate) greeting: Option<String>,
    /// The game that the first screen's pieces come from, if that is a sandbox.
    pub(crate) game: Option<String>,
    /// Warnings about damaged files that were skipped.
    pub(crate) warnings: Vec<String>,
    pub(crate) is_first_run: bool,
    /// Whether the list of the games in the first screen's file shows at once.
    pub(crate) opens_on_games: bool,
    /// Whether any mistakes in pieces.toml show at once, rather than on request.
    pub(crate) opens_on_mistakes: bool,
    /// An error here is shown on the screen, and the built-in definitions stand in.
    pub(crate) catalog: Result<Catalog, CatalogError>,
    pub(crate) pieces: PiecesFile,
    pub(crate) folders: Folders,
    pub(crate) capabilities: Capabilities,
    pub(crate) theme: Option<ThemeName>,
    pub(crate) playtest_seed: u64,
    /// What the flags say about network games, which also holds for those begun from the menu.
    pub(crate) network_flags: Options,
    /// Where to write the invitation of the first screen's network game.
    pub(crate) invitation_file: Option<PathBuf>,
}

pub(crate) struct App {
    screen: Screen,
    context: Context,
    slot: SaveSlot,
    pieces: PiecesFile,
    folders: Folders,
    capabilities: Capabilities,
    /// The errors in pieces.toml, while the last good definitions remain in use.
    mistakes: Option<CatalogError>,
    /// Why the last save failed.
    save_failure: Option<String>,
    /// The text that "Save as" last wrote.
    copy: Option<String>,
    /// Where to go once the user has decided what to do with an unsaved game.
    destination: Option<Destination>,
    /// The piece editor, kept while another screen is shown.
    editor: Option<Box<PieceEditor>>,
    playtest_run: Option<PlaytestRun>,
    balance_run: Option<BalanceRun>,
    /// The seed of the last playtest or search for balance, which each new one increments.
    playtest_seed: u64,
    /// The game that forms preselect when none is being played.
    last_choice: String,
    network_flags: Options,
    opens_on_mistakes: bool,
    is_quitting: bool,
    /// The last key, if it was a file letter and so may be the start of a typed move.
    file_key: Option<FileKey>,
}

/// Several messages get a page of their own, since the rows for notices would cut some off.
fn show_warnings(warnings: Vec<String>, context: &mut Context) {
    match &warnings[..] {
        [] => {}
        [only] if context.notice.is_none() => context.warn(only),
        _ => {
            let title = format!("{} cannot be used", counted(warnings.len(), "file"));
            let paragraphs = warnings.iter().map(|warning| Paragraph::Text(printable(warning))).collect();
            context.open(Dialog::Page(Page::new(title, paragraphs)));
        }
    }
}

impl App {
    pub(crate) fn new(launch: Launch, events: Sender<Event>, now: Instant) -> App {
        let Launch { mut warnings, catalog, folders, capabilities, .. } = launch;
        SaveFolder::new(&folders).remove_stale_files();
        Settings::remove_stale_files(&folders);
        let loaded = Settings::load(&folders);
        warnings.extend(loaded.as_ref().err().map(error_message));
        let mut settings = loaded.unwrap_or_default();
        settings.theme = launch.theme.unwrap_or(settings.theme);
        let mistakes = catalog.as_ref().err().cloned();
        let catalog = catalog.unwrap_or_else(|_| Catalog::built_in());
        let mut context = Context {
            catalog,
            theme: Theme::new(&settings, capabilities),
            settings,
            area: Rect::default(),
            now,
            events,
            notice: launch.greeting.map(Notice::news),
            dialog: None,
            network: None,
            unsaved: false,
        };
        let mut screen = match launch.first_screen {
            FirstScreen::Saved(Saved::Network(game)) => {
                let network = context.network.insert(Network::open(*game, &context.events));
                network.invitation_file = launch.invitation_file;
                Screen::Lobby(Lobby)
            }
            FirstScreen::Saved(saved) => Screen::showing(saved, &context),
            FirstScreen::Exercises(rules, choice, exercises) => {
                exercises.screen(&rules, choice, &folders, &mut context)
            }
            FirstScreen::Design(None) => Screen::Design(PieceEditor::new(&context.catalog).into()),
            FirstScreen::Design(Some(kind)) => {
                Screen::Design(PieceEditor::asked_for(&kind, mistakes.is_some(), &mut context).into())
            }
        };
        show_warnings(warnings, &mut context);
        if let Screen::Play(play) = &mut screen {
            play.shows_welcome = launch.is_first_run;
        }
        let mut app = App {
            last_choice: launch.game.unwrap_or_else(|| context.catalog.default_game().to_owned()),
            screen,
            context,
            slot: launch.slot,
            pieces: launch.pieces,
            folders,
            capabilities,
            mistakes,
            save_failure: None,
            copy: None,
            destination: None,
            editor: None,
            playtest_run: None,
            balance_run: None,
            playtest_seed: launch.playtest_seed,
            network_flags: launch.network_flags,
            opens_on_mistakes: launch.opens_on_mistakes,
            is_quitting: false,
            file_key: None,
        };
        if launch.opens_on_games && app.context.dialog.is_none() {
            app.context.dialog = app.games_in_source().map(|chooser| Dialog::Chooser(chooser.into()));
        } else if app.context.dialog.is_none() {
            app.offer_earlier_changes();
        }
        app.follow_network();
        app
    }

    pub(crate) fn resize(&mut self, area: Rect) {
        self.context.area = area;
        // The errors are shown only now, since their layout depends on the width.
        if std::mem::take(&mut self.opens_on_mistakes) && self.mistakes.is_some() && self.context.dialog.is_none() {
            self.show_mistakes();
        }
    }

    /// Moves on to `now` without charging any clock.
    pub(crate) fn skip_to(&mut self, now: Instant) {
        self.context.now = now;
    }

    /// Handles an event, and returns any event that the main loop must handle itself.
    pub(crate) fn handle(&mut self, event: Event, now: Instant) -> Option<Event> {
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.context.now, now));
        if matches!(event, Event::Key(_) | Event::Click(_)) {
            self.context.notice = None;
        }
        // The game is paused while the user is asked about leaving, so that it cannot change meanwhile.
        if self.destination.is_none() {
            self.screen.activity_mut().tick(elapsed, &mut self.context);
        }
        self.poll_network(elapsed);
        self.poll_playtest();
        self.poll_balance();
        let is_control = |key: KeyEvent, c| key.code == KeyCode::Char(c) && key.modifiers == KeyModifiers::CONTROL;
        match event {
            Event::Key(key) if is_control(key, 'c') => self.leave(Destination::Quit),
            Event::Key(key) if is_control(key, 'z') => return Some(Event::Suspend),
            Event::Key(key) if is_control(key, 'l') => return Some(Event::Repaint),
            Event::Repaint | Event::Suspend | Event::End(_) => return Some(event),
            Event::Wake => {}
            Event::Reloaded(catalog) => self.reload(*catalog),
            input => self.take_input(input),
        }
        self.follow_network();
        if self.context.dialog.is_none() {
            self.destination = None;
        }
        self.is_quitting.then_some(Event::End(0))
    }

    fn take_input(&mut self, event: Event) {
        if let (Some(file), &Event::Key(key)) = (self.file_key.take(), &event)
            && self.continues_move(file, key)
        {
            return;
        }
        let hotspot = match event {
            Event::Click(at) => self.draw().hotspots.into_iter().find(|spot| spot.0.contains(at)),
            _ => None,
        };
        match (&mut self.context.dialog, hotspot.map(|spot| spot.1), event) {
            (_, Some(Hotspot::Key(code)), _) => self.take_input(Event::Key(code.into())),
            (_, Some(Hotspot::Act(action)), _) => self.act(action),
            (Some(dialog), _, event) => {
                if let Some(command) = dialog.handle(event, self.context.area) {
                    self.run_command(command);
                }
            }
            (None, _, Event::Key(key)) => self.press(key),
            (None, _, Event::Click(at)) => self.screen.activity_mut().click(at, &mut self.context),
            (None, _, Event::Drag { at, is_dropped }) => {
                self.screen.activity_mut().drag(at, is_dropped, &mut self.context)
            }
            (None, _, Event::Scroll(rows)) if matches!(self.screen, Screen::Play(_)) => self.act(Action::Browse(rows)),
            (None, _, Event::Paste(text)) if matches!(self.screen, Screen::Setup(_)) => {
                self.run_command(Command::Answer(Question::Fen, text))
            }
            (None, _, Event::Paste(_)) => {
                self.context.refuse("pasted text is not taken as keys; paste a move after : and a FEN in the menu")
            }
            _ => {}
        }
    }

    fn act(&mut self, action: Action) {
        if let Some(done) = self.act_on_network(action) {
            return done.unwrap_or_else(|error| self.context.refuse(error_message(&error)));
        }
        let has_new_rules = matches!(&self.screen, Screen::Play(play) if play.reloaded_game.is_some());
        let is_over = || match self.play() {
            Some(play) => play.session.game.outcome().is_some(),
            None => self.screen.activity().saved().is_some_and(|saved| saved.is_finished()),
        };
        match action {
            Action::Quit => self.leave(Destination::Quit),
            Action::Menu => self.run_command(Command::Open(Topic::Main)),
            Action::Help => self.context.open(Dialog::Page(self.help())),
            Action::Save(then) => self.save_piece_and(then),
            Action::Design if let Screen::Sandbox(screen) = &self.screen => self
                .open_editor(Some(&screen.kind.clone()))
                .unwrap_or_else(|error| self.context.refuse(error_message(&error))),
            Action::Mistakes => self.show_mistakes(),
            Action::Restart if has_new_rules || is_over() => self.run_command(Command::Restart),
            Action::Restart => self.context.refuse("this game is not over; the menu (m) starts a new one"),
            Action::Study if matches!(self.screen, Screen::Exercise(_)) => self.study_puzzle(),
            Action::Study => self.run_command(Command::LeaveSetup(None)),
            Action::Retry if matches!(self.screen, Screen::Setup(_)) => {
                self.ask_who_plays().unwrap_or_else(|error| self.context.refuse(error_message(&error)))
            }
            Action::OtherGame(step) => {
                self.other_game(step).unwrap_or_else(|error| self.context.refuse(error_message(&error)))
            }
            Action::Retry if let Some(play) = self.play().filter(|play| !play.is_study_or_over()) => match play.ply() {
                0 => self.run_command(Command::Open(Topic::Games)),
                _ => self.context.refuse("this game is not over; the menu (m) starts a new one"),
            },
            Action::Retry if let Screen::Play(play) = &self.screen => {
                self.context.say("A new game from here, with no clock.");
                self.start(play.retry(), play.is_from_sandbox)
            }
            _ => self.screen.activity_mut().act(action, &mut self.context),
        }
    }

    /// The keys that a network game adds, once it has begun.
    fn network_keys(&self) -> Option<KeyMap> {
        self.context.network.as_ref()?.shown.map(|_| KeyMap::Network)
    }

    fn help(&self) -> Page {
        let Help { title, paragraphs, marks } = self.screen.activity().help(&self.context);
        let bindings =
            self.network_keys().into_iter().chain([self.screen.activity().keys()]).flat_map(KeyMap::bindings);
        let keys = bindings.flat_map(|binding| match self.screen.board() {
            Some(play)
                if binding.label == ":"
                    && let Some(entries) = play.typing_help() =>
            {
                entries
            }
            _ => vec![Paragraph::entry(binding.label, binding.help)],
        });
        let marks = marks.iter().map(|(mark, meaning)| Paragraph::entry(mark, meaning));
        let heading = (marks.len() > 0).then(|| Paragraph::Heading("Marks".to_owned()));
        let reference = keys.chain(heading).chain(marks).collect();
        let mut page = Page::new(title, paragraphs);
        page.tabs.push(("Keys".to_owned(), reference));
        page.shortcuts.extend(self.screen.board().map(|_| LEARN_KEY).filter(|_| self.context.network.is_none()));
        page
    }

    /// Saves what has changed, and starts what should run.
    pub(crate) fn update(&mut self) {
        self.match_opponent();
        self.record_result();
        self.screen.activity_mut().update(&mut self.context);
        if std::mem::take(&mut self.context.unsaved) {
            self.save();
        }
        self.send();
    }

    pub(crate) fn refuse(&mut self, reason: &str) {
        self.context.refuse(reason);
    }

    pub(crate) fn timeout(&self) -> Option<Duration> {
        match &self.context.network {
            Some(network) => network.timeout(self.context.now),
            None => self.screen.activity().timeout(&self.context),
        }
    }

    pub(crate) fn render(&self) -> Buffer {
        self.draw().finish()
    }

    fn draw(&self) -> Canvas {
        let is_editor = matches!(self.screen, Screen::Design(_));
        let remedy = if is_editor { "s saves it in pieces.toml" } else { "m, Save as, tries elsewhere" };
        let failure = self.save_failure.as_ref().map(|cause| Notice::warning(format!("Not saved ({remedy}): {cause}")));
        let shows_mistakes = self.mistakes.is_some() && !matches!(self.screen, Screen::Battleship(_));
        let mistakes = shows_mistakes
            .then(|| Notice::warning("pieces.toml has mistakes (e shows them); the last good definitions are in use"));
        let mut notices: Vec<Notice> = [self.context.notice.clone(), failure].into_iter().flatten().collect();
        notices.extend(self.context.network.iter().flat_map(|network| network.notices(self.context.now)));
        notices.extend(mistakes);
        let mut canvas = Canvas::new(self.context.area, self.context.theme);
        let key_row = self.screen.activity().draw(&mut canvas, &self.context, &notices);
        if let Some(dialog) = self.context.dialog.as_ref().filter(|_| !key_row.is_empty()) {
            dialog.draw(&mut canvas, key_row);
        }
        canvas
    }
}

//! The keys of a screen, and which of them begin a typed move instead.

use crossterm::event::{KeyCode, KeyEvent};

use super::{App, Screen};
use crate::grid::Square;
use crate::session::Scoring;
use crate::store::{SaveFolder, SaveSlot};
use crate::tui::command::{Command, Question};
use crate::tui::dialog::{Dialog, Prompt};
use crate::tui::play::Play;
use crate::tui::{Action, is_chord};

/// A key whose letter is also a file, with what it takes to undo the key if a rank follows.
pub(super) struct FileKey {
    letter: char,
    cursor: Square,
    has_passed: bool,
    /// A hint or an analysis that was only the start of a move is no help.
    scoring: Scoring,
    /// The game that the key replaced with a new one.
    pub(super) left: Option<(Box<Play>, SaveSlot)>,
}

impl App {
    pub(super) fn play(&self) -> Option<&Play> {
        if let Screen::Play(play) = &self.screen { Some(play) } else { None }
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        let play = self.screen.board();
        let typed = key.code.as_char().filter(|_| play.is_some());
        let action = self.screen.activity().keys().action(key).or_else(|| self.network_keys()?.action(key));
        match (play.and_then(|play| play.shortcut(key.code)), action, typed) {
            _ if is_chord(key) => {}
            (Some(command), ..) => self.run_command(command),
            (_, action, Some(letter)) if play.is_some_and(|play| play.may_start_square(letter)) => {
                self.press_file(letter, action)
            }
            (_, Some(action), _) => self.act(action),
            (.., Some(letter @ 'A'..='Z')) => self.begin_move(letter.to_string()),
            (.., Some(digit @ '1'..='9')) if play.is_some_and(|play| play.takes_digits()) => {
                self.run_command(Command::Answer(Question::Move, digit.to_string()))
            }
            (.., Some(digit @ '0'..='9')) if play.is_some_and(|play| play.has_numbered_squares()) => {
                self.begin_move(digit.to_string())
            }
            _ => {}
        }
    }

    fn press_file(&mut self, letter: char, action: Option<Action>) {
        let ply = self.screen.board().map(Play::ply);
        self.file_key = self.screen.board().map(|play| {
            let (cursor, scoring) = (play.cursor.square, play.session.scoring);
            FileKey { letter, cursor, has_passed: false, scoring, left: None }
        });
        action.into_iter().for_each(|action| self.act(action));
        let has_passed = action == Some(Action::Pass) && self.screen.board().map(Play::ply) != ply;
        self.file_key.iter_mut().for_each(|file| file.has_passed = has_passed);
    }

    /// If `key` shows that the file's letter before it began a move, undoes that letter's action and opens the prompt.
    pub(super) fn continues_move(&mut self, file: FileKey, key: KeyEvent) -> bool {
        // A dialog that the letter opened has its own use for `x`.
        let continues = |next: &char| next.is_ascii_digit() || (*next == 'x' && self.context.dialog.is_none());
        let Some(next) = key.code.as_char().filter(continues).filter(|_| !is_chord(key)) else { return false };
        if let Some((play, slot)) = file.left {
            SaveFolder::new(&self.folders).discard(&mut self.slot);
            (self.screen, self.slot) = (Screen::Play(play), slot);
        }
        match self.screen.activity().keys().action(KeyCode::Char(file.letter).into()) {
            Some(switch @ (Action::Flip | Action::Analyse)) => self.act(switch),
            _ if file.has_passed => self.act(Action::Undo),
            _ => {}
        }
        if let Some(play) = self.screen.board_mut() {
            play.deselect();
            play.cursor.square = file.cursor;
            if (file.scoring, play.session.scoring) == (Scoring::Rated, Scoring::Unrated) {
                (play.session.scoring, self.context.unsaved) = (Scoring::Rated, true);
            }
        }
        self.context.notice = None;
        self.begin_move(format!("{}{next}", file.letter));
        true
    }

    fn begin_move(&mut self, text: String) {
        self.context.open(Dialog::Prompt(Prompt::new(Question::Move, &text, "")));
    }
}

//! Matches the computer to the user's rating, records their results, and shows their progress.

use ratatui::prelude::Line;

use super::{App, Screen};
use crate::computer::Level;
use crate::progress::GameProgress;
use crate::session::{Difficulty, Player, Scoring};
use crate::store::{ProgressFile, error_message};
use crate::text::printable;
use crate::tui::dialog::{Page, Paragraph};
use crate::tui::progress::{NOTHING_YET, report};

impl App {
    /// Gives *Match me* its rating, once the computer takes a side.
    pub(super) fn match_opponent(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let session = &mut play.session;
        if session.seating.difficulty != Difficulty::MATCH_ME || !session.seating.players.contains(&Player::Computer) {
            return;
        }
        session.seating.difficulty = if session.is_against_computer() {
            let progress = ProgressFile::new(&self.folders).of_game(&session.choice.to_string());
            let progress = progress.inspect_err(|error| self.context.warn(error_message(error))).unwrap_or_default();
            Difficulty::Matched(Some(progress.rating().equal_opponent()))
        } else {
            // With no person playing, there is nobody to match.
            Difficulty::Level(Level::default())
        };
    }

    /// Adds a finished game to the user's progress. If that fails, it is tried again when the game is next opened.
    pub(super) fn record_result(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let Some(result) = play.session.result_to_record().filter(|_| !play.has_failed_to_record) else { return };
        let (name, is_rated) = (play.session.choice.to_string(), result.opponent.is_some());
        match ProgressFile::new(&self.folders).update(&name, |game| game.results.push(result)) {
            Ok(game) => {
                (play.session.scoring, self.context.unsaved) = (Scoring::Recorded, true);
                if is_rated {
                    self.context.say(format!("Your rating in {name} is now {}.", game.rating().with_change()));
                }
            }
            Err(error) => {
                play.has_failed_to_record = true;
                self.context.warn(format!("The result is not recorded: {}", error_message(&error)));
            }
        }
    }

    pub(super) fn progress_page(&self) -> Page {
        let width = Page::text_width(self.context.area).into();
        let of_game = |game: &GameProgress| {
            let rows = report(game, width).into_iter().map(|row| Paragraph::Row(Line::raw(row)));
            [Paragraph::Heading(printable(&game.name))].into_iter().chain(rows)
        };
        let paragraphs = match ProgressFile::new(&self.folders).read() {
            Ok(games) if games.is_empty() => vec![Paragraph::Text(NOTHING_YET.to_owned())],
            Ok(games) => games.iter().rev().flat_map(of_game).collect(),
            Err(error) => vec![Paragraph::Text(format!("It cannot be shown: {}", error_message(&error)))],
        };
        Page::new("Progress", paragraphs)
    }
}

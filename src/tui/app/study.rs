//! Opens studies, moves among the games of a file, and writes a study back to its file.

use anyhow::{Context as _, Result, bail, ensure};

use super::lists::file_name;
use super::{App, Screen};
use crate::catalog::GameChoice;
use crate::game::Game;
use crate::session::{Session, Source, fresh_seed};
use crate::store::{SaveFolder, has_changes_for_file, write_back};
use crate::tui::Action;
use crate::tui::command::{Command, FileChoice, Topic};
use crate::tui::dialog::{Chooser, Item, Menu};

fn game_in(source: &Source, number: usize) -> FileChoice {
    FileChoice { path: source.path.clone(), game: source.game.clone(), number: Some(number), opens_at_start: true }
}

impl App {
    pub(super) fn source(&self) -> Option<&Source> {
        self.play()?.session.source.as_ref()
    }

    pub(super) fn study_menu(&self) -> Menu {
        let can_copy = self.play().is_some_and(|play| !play.session.is_study && !play.is_against_remote());
        let copy = Item::new('t', "This game", "a copy; the game stays saved", Command::StudyCopy(None));
        let others = [
            Item::new('g', "Any game", "from its start", Command::Open(Topic::NewStudy)),
            Item::new('f', "A file", "a record, such as PGN or KIF", Command::Open(Topic::Files)),
        ];
        Menu::new("Study", can_copy.then_some(copy).into_iter().chain(others).collect())
    }

    pub(super) fn new_study(&mut self, name: &str) -> Result<()> {
        let rules = self.context.catalog.rules(name)?;
        self.start(Session::study(Game::dealt(&rules, fresh_seed()), GameChoice::plain(rules.name())), false);
        Ok(())
    }

    pub(super) fn study_copy(&mut self, then: Option<Action>) -> Result<()> {
        let Screen::Play(play) = &mut self.screen else { bail!("there is no game in hand") };
        play.count_as_help(&mut self.context);
        let (copy, is_from_sandbox) = (play.study_copy(), play.is_from_sandbox);
        self.start(copy, is_from_sandbox);
        // A destination is still pending if the user is being asked about an unsaved game.
        if self.destination.is_none() {
            self.context.say("This is a copy to study; the game stays under Saved games.");
            then.into_iter().for_each(|action| self.act(action));
        }
        Ok(())
    }

    /// Offers the user's own version of a game that has just been opened from its file.
    pub(super) fn offer_earlier_changes(&mut self) {
        let Some(path) = self.play().and_then(|play| SaveFolder::new(&self.folders).changes_to(&play.session)) else {
            return;
        };
        let items = vec![
            Item::new('y', "Your version", "with your variations and notes", Command::Resume(path)),
            Item::new('f', "The file's", "yours stays under Saved games", Command::Close),
        ];
        self.context.offer(Menu::new("You have changed this game before", items));
    }

    pub(super) fn games_in_source(&self) -> Option<Chooser> {
        let source = self.source()?;
        let present = game_in(source, source.number);
        Some(self.games_in(&present, Command::Close).ok()??.at(&Command::OpenFile(present)))
    }

    pub(super) fn other_game(&mut self, step: isize) -> Result<()> {
        let source = self.source().context("this game is from no file")?;
        ensure!(step > 0 || source.number > 1, "this is the file's first game");
        ensure!(step < 0 || source.has_more, "this is the file's last game");
        let choice = game_in(source, source.number.saturating_add_signed(step));
        if !self.play().is_some_and(|play| has_changes_for_file(&play.session)) {
            return self.open_file(&choice);
        }
        let title = format!("Your changes are not in {}", file_name(&choice.path));
        let items = vec![
            Item::new(
                's',
                "Save them to it",
                "the other games stay as they are",
                Command::WriteBack(Some(choice.clone())),
            ),
            Item::new('g', "Go on", "they stay under Saved games", Command::OpenFile(choice)),
        ];
        self.context.offer(Menu::new(title, items));
        Ok(())
    }

    pub(super) fn write_back(&mut self, then: Option<FileChoice>) -> Result<()> {
        let Screen::Play(play) = &mut self.screen else { return Ok(()) };
        let source = play.session.source.clone().context("this game is from no file")?;
        let name = file_name(&source.path);
        write_back(&mut play.session, &self.context.catalog).with_context(|| format!("cannot write {name}"))?;
        self.context.unsaved = true;
        self.context.say(format!("Saved as game {} of {name}.", source.number));
        then.map_or(Ok(()), |choice| self.open_file(&choice))
    }
}

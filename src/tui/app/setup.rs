//! Opens the screen for setting up a position, and goes on from it to a study or a game.

use anyhow::{Result, anyhow, bail, ensure};

use super::menus::seat_items;
use super::{App, Destination, Screen};
use crate::catalog::GameChoice;
use crate::game::Game;
use crate::session::{Player, Seating, Session, SetupDraft};
use crate::store::{SaveFolder, SaveSlot};
use crate::tui::command::Command;
use crate::tui::dialog::Menu;
use crate::tui::setup::SetupScreen;

impl App {
    /// Begins with the start of the named game, or else with the position on the screen.
    pub(super) fn set_up(&mut self, name: Option<&str>) -> Result<()> {
        let (draft, is_from_sandbox) = match (name, self.play()) {
            (Some(name), _) => {
                let rules = self.context.catalog.rules(name)?;
                (SetupDraft::of(&Game::new(&rules), GameChoice::plain(rules.name())), false)
            }
            (None, Some(play)) => (SetupDraft::of(play.shown(), play.session.choice.clone()), play.is_from_sandbox),
            (None, None) => bail!("there is no game in hand"),
        };
        let mut screen = SetupScreen::new(draft);
        screen.is_from_sandbox = is_from_sandbox;
        self.leave(Destination::To(Screen::Setup(screen.into()), SaveSlot::default()));
        Ok(())
    }

    fn game_set_up(&self) -> Result<(Game, &SetupScreen)> {
        let Screen::Setup(screen) = &self.screen else { bail!("no position is being set up") };
        Ok((screen.draft.game().map_err(|error| anyhow!("{}; change the position first", error.cause))?, screen))
    }

    pub(super) fn ask_who_plays(&mut self) -> Result<()> {
        let (game, _) = self.game_set_up()?;
        ensure!(game.outcome().is_none(), "the game is over in this position; change it, or study it with s");
        let items = seat_items(game.rules(), |players| Command::LeaveSetup(Some(players)));
        self.context.offer(Menu::new("Who plays?", items));
        Ok(())
    }

    /// Starts a game between `players`, or else a study. A study is saved at once, in place of the position.
    pub(super) fn leave_setup(&mut self, players: Option<[Player; 2]>) -> Result<()> {
        let (game, screen) = self.game_set_up()?;
        let (choice, is_from_sandbox) = (screen.draft.choice.clone(), screen.is_from_sandbox);
        let session = match players {
            Some(players) => Session::begin(game, choice, Seating { players, ..Seating::hot_seat() }, None),
            None => Session::study(game, choice),
        };
        let session = Session { is_edited: players.is_none(), ..session };
        // A game is saved only from its first move on, so until then the position stays where it is.
        if let (Screen::Setup(screen), None) = (&mut self.screen, players) {
            screen.draft.is_edited = false;
            SaveFolder::new(&self.folders).discard(&mut self.slot);
        }
        self.start(session, is_from_sandbox);
        self.context.unsaved = true;
        Ok(())
    }
}

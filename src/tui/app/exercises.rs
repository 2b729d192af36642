//! Opens a game's lessons and puzzles, and leads on from them.

use std::sync::Arc;

use anyhow::{Context as _, Result, bail};

use super::{App, Destination, Screen};
use crate::catalog::GameChoice;
use crate::game::{Game, Rules};
use crate::session::{Player, Seating, Session, fresh_seed};
use crate::store::{Folders, PuzzleFile, SaveSlot};
use crate::tui::Context;
use crate::tui::play::exercise::{Course, ExerciseScreen, Lessons, Puzzles};

/// Which exercises to open.
pub(crate) enum Exercises {
    Lessons,
    /// The puzzles of a file, or else those that a search from this seed finds.
    Puzzles(Option<Box<PuzzleFile>>, u64),
}

impl Exercises {
    pub(super) fn screen(
        self,
        rules: &Arc<Rules>,
        choice: GameChoice,
        folders: &Folders,
        context: &mut Context,
    ) -> Screen {
        let course: Box<dyn Course> = match self {
            Exercises::Lessons => Box::new(Lessons::new(rules, context)),
            Exercises::Puzzles(file, seed) => {
                Box::new(Puzzles::new((rules, choice.to_string()), file, seed, folders, context))
            }
        };
        Screen::Exercise(ExerciseScreen::new(rules, choice, course, context).into())
    }
}

impl App {
    /// The rules of the game on the screen, which may have swaps or come from a save.
    fn game_on_screen(&self) -> Option<(Arc<Rules>, GameChoice)> {
        match &self.screen {
            Screen::Exercise(screen) => Some((Arc::clone(&screen.rules), screen.board.session.choice.clone())),
            _ => self.play().map(|play| (Arc::clone(play.session.game.rules()), play.session.choice.clone())),
        }
    }

    pub(super) fn open_exercises(&mut self, name: Option<String>, exercises: Exercises) -> Result<()> {
        let on_screen = self.game_on_screen().filter(|game| name.as_ref().is_none_or(|name| *name == game.1.game));
        let (rules, choice) = match (on_screen, name) {
            (Some(game), _) => game,
            (None, Some(name)) => (self.context.catalog.rules(&name)?, GameChoice::plain(&name)),
            (None, None) => bail!("there is no game in hand"),
        };
        let screen = exercises.screen(&rules, choice, &self.folders, &mut self.context);
        self.leave(Destination::To(screen, SaveSlot::default()));
        Ok(())
    }

    pub(super) fn open_puzzles(&mut self, name: Option<String>) -> Result<()> {
        self.open_exercises(name, Exercises::Puzzles(None, fresh_seed()))
    }

    /// The user takes the side that moves first.
    pub(super) fn play_computer(&mut self) -> Result<()> {
        let (rules, choice) = self.game_on_screen().context("there is no game in hand")?;
        let mut seating = Seating::hot_seat();
        seating.players[(!rules.start.turn).index()] = Player::Computer;
        self.start(Session::begin(Game::dealt(&rules, seating.seed), choice, seating, None), false);
        Ok(())
    }

    pub(super) fn study_puzzle(&mut self) {
        let Screen::Exercise(screen) = &mut self.screen else { return };
        let Some(session) = screen.study(&mut self.context) else {
            return self.context.refuse("only a puzzle can be opened for study");
        };
        self.context.say("Step through the answer with . and ,. Puzzles, in the menu, goes on to the next.");
        self.start(session, false);
    }
}

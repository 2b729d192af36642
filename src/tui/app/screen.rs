//! The current screen.

use crate::store::Saved;
use crate::tui::activity::Activity;
use crate::tui::battleship::Battle;
use crate::tui::context::Context;
use crate::tui::design::Designer;
use crate::tui::play::Play;
use crate::tui::sandbox::Workbench;

pub(crate) enum Screen {
    Play(Box<Play>),
    Sandbox(Box<Workbench>),
    Battleship(Box<Battle>),
    Design(Box<Designer>),
}

impl Screen {
    pub(crate) fn showing(saved: Saved, context: &Context) -> Screen {
        match saved {
            Saved::Game(session) => Screen::Play(Play::new(*session, context).into()),
            Saved::Sandbox(sandbox) => Screen::Sandbox(Workbench::new(*sandbox, context).into()),
            Saved::Battleship(duel) => Screen::Battleship(Battle::new(*duel).into()),
            Saved::Piece(book) => Screen::Design(Designer::resuming(*book, &context.catalog).into()),
        }
    }

    pub(crate) fn activity(&self) -> &dyn Activity {
        match self {
            Screen::Play(play) => &**play,
            Screen::Sandbox(workbench) => &**workbench,
            Screen::Battleship(battle) => &**battle,
            Screen::Design(designer) => &**designer,
        }
    }

    pub(crate) fn activity_mut(&mut self) -> &mut dyn Activity {
        match self {
            Screen::Play(play) => &mut **play,
            Screen::Sandbox(workbench) => &mut **workbench,
            Screen::Battleship(battle) => &mut **battle,
            Screen::Design(designer) => &mut **designer,
        }
    }
}

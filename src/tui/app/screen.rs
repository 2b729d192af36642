//! The current screen.

use crate::store::Saved;
use crate::tui::battleship::BattleshipScreen;
use crate::tui::design::PieceEditor;
use crate::tui::network::Lobby;
use crate::tui::play::Play;
use crate::tui::play::exercise::ExerciseScreen;
use crate::tui::sandbox::SandboxScreen;
use crate::tui::setup::SetupScreen;
use crate::tui::{Activity, Context};

pub(crate) enum Screen {
    Play(Box<Play>),
    Exercise(Box<ExerciseScreen>),
    Sandbox(Box<SandboxScreen>),
    Setup(Box<SetupScreen>),
    Battleship(Box<BattleshipScreen>),
    Design(Box<PieceEditor>),
    Lobby(Lobby),
}

impl Screen {
    pub(crate) fn showing(saved: Saved, context: &Context) -> Screen {
        match saved {
            Saved::Game(session) => Screen::Play(Play::new(*session, context).into()),
            Saved::Sandbox(sandbox) => Screen::Sandbox(SandboxScreen::new(*sandbox, context).into()),
            Saved::Setup(draft) => Screen::Setup(SetupScreen::new(*draft).into()),
            Saved::Battleship(duel) => Screen::Battleship(BattleshipScreen::new(*duel).into()),
            // The game takes the lobby's place once the connection is in the context.
            Saved::Network(_) => Screen::Lobby(Lobby),
            Saved::Piece(history) => Screen::Design(PieceEditor::resuming(*history, &context.catalog).into()),
        }
    }

    /// The board that takes moves, in a game or in an exercise.
    pub(super) fn board(&self) -> Option<&Play> {
        match self {
            Screen::Play(play) => Some(play),
            Screen::Exercise(screen) => Some(&screen.board),
            _ => None,
        }
    }

    pub(super) fn board_mut(&mut self) -> Option<&mut Play> {
        match self {
            Screen::Play(play) => Some(play),
            Screen::Exercise(screen) => Some(&mut screen.board),
            _ => None,
        }
    }

    pub(crate) fn activity(&self) -> &dyn Activity {
        match self {
            Screen::Play(play) => &**play,
            Screen::Exercise(screen) => &**screen,
            Screen::Sandbox(screen) => &**screen,
            Screen::Setup(screen) => &**screen,
            Screen::Battleship(screen) => &**screen,
            Screen::Design(editor) => &**editor,
            Screen::Lobby(lobby) => lobby,
        }
    }

    pub(crate) fn activity_mut(&mut self) -> &mut dyn Activity {
        match self {
            Screen::Play(play) => &mut **play,
            Screen::Exercise(screen) => &mut **screen,
            Screen::Sandbox(screen) => &mut **screen,
            Screen::Setup(screen) => &mut **screen,
            Screen::Battleship(screen) => &mut **screen,
            Screen::Design(editor) => &mut **editor,
            Screen::Lobby(lobby) => lobby,
        }
    }
}

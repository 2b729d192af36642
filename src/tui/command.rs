//! What dialogs ask the application to do. Only data, so that a dialog need not know who carries it out.

use std::path::PathBuf;

use super::action::Action;
use crate::battleship::Format;
use crate::catalog::GameChoice;
use crate::computer::Level;
use crate::game::Move;
use crate::session::{Player, TimeControl};
use crate::store::Settings;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Close,
    /// Leave a game that is not saved.
    Depart,
    Open(Topic),
    Ask(Question),
    Answer(Question, String),
    Act(Action),
    Game(Change),
    /// Stands for a game in the list of the form, which starts it with [`Command::Begin`].
    Start(String),
    Begin {
        choice: GameChoice,
        players: [Player; 2],
        level: Level,
        control: Option<TimeControl>,
    },
    /// The same start again; after a finished game, with colours changed.
    Again,
    MakePiece,
    /// A save or a PGN file, and which of its games.
    OpenFile(PathBuf, Option<usize>),
    /// A save, and whether the user has been asked.
    Delete(PathBuf, bool),
    EmptySandbox,
    SandboxFromHere,
    PlayFromHere(String),
    Battleship(Format),
    Resume(PathBuf),
    Write(Export, PathBuf),
    Set(Settings),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Main,
    Games,
    Opponent,
    Level,
    Clock,
    Sandbox,
    PlayFromHere,
    KeepAsGame,
    Battleship,
    Saves,
    Files,
    Looks,
}

/// What a typed line is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Move,
    Kind,
    Fen,
    Open,
    /// The name for a game that is kept with this base.
    GameName(String),
    File(Export),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Save,
    Pgn,
}

/// What a menu can do to the game in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Move(Move),
    Seat([Player; 2]),
    Level(Level),
    Clock(Option<TimeControl>),
    Resign,
    Draw,
}

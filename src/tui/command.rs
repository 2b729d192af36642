//! What dialogs ask the application to do. Only data, so that a dialog need not know who carries it out.

use std::path::PathBuf;
use std::time::Duration;

use super::action::{Action, Then};
use crate::battleship::Format;
use crate::catalog::{Clash, GameChoice, Names, Victory};
use crate::computer::Level;
use crate::game::{Capture, Definition, Move};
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
        think: Option<Duration>,
        control: Option<TimeControl>,
    },
    /// The same start again; after a finished game, with colours changed.
    Again,
    /// Opens the editor, as it was left.
    MakePiece,
    Design(DesignStep),
    Playtest(PlaytestStep),
    /// Adds the game in hand to the user's file.
    Adopt,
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
    Think,
    Clock,
    Sandbox,
    PlayFromHere,
    KeepAsGame,
    /// The two questions for a game with no base.
    Capture,
    Victory(Capture),
    Playtest,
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
    /// The sandbox's size.
    Board,
    Fen,
    Open,
    /// The name for a game that is kept with this base.
    GameName(Base),
    /// For the piece in the editor, which is then saved if something is to follow.
    KindName(Option<Then>),
    Symbol,
    /// Another name for a part of a game that is being added to the user's file.
    Rename(Box<Renaming>),
    File(Export),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Save,
    Pgn,
    /// After the games that the file holds.
    AddedPgn,
}

/// What a menu can do to the game in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Move(Move),
    Seat([Player; 2]),
    Level(Level),
    Think(Option<Duration>),
    Clock(Option<TimeControl>),
    Resign,
    Draw,
}

/// Where the rules for a sandbox's position come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Game(String),
    None(Capture, Victory),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DesignStep {
    /// From the kind with this name, or from nothing.
    Start(Option<String>),
    /// A built-in one, or none.
    Picture(Option<&'static str>),
    /// Takes a name that another kind has.
    Replace(String, Option<Then>),
    /// Turns to what the file has come to say of the kind.
    Reread,
    /// Leaves without the piece, and deletes its automatic save.
    Discard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlaytestStep {
    /// The form, for any game.
    Choose,
    /// So many games of the chosen game, or of the one in hand.
    Begin(Option<GameChoice>, u64),
    Stop,
    Show,
    Samples,
    Review(usize),
}

/// A game that is being added to the user's file, the names so far, and the one that is asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Renaming {
    pub(crate) definition: Definition,
    pub(crate) names: Names,
    pub(crate) clash: Clash,
}

//! What dialogs ask the application to do. Only data, so that a dialog need not know who carries it out.

use std::path::PathBuf;

use super::{Action, AfterSave};
use crate::battleship::Format;
use crate::catalog::{Clash, GameChoice, Names, Supply, Victory};
use crate::game::{Capture, Definition, Mark, Move};
use crate::grid::Side;
use crate::session::{Difficulty, Player, TimeControl};
use crate::store::{ExportFormat, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Close,
    /// Leaves a game that is not saved.
    Leave,
    Open(Topic),
    Ask(Question),
    Answer(Question, String),
    Act(Action),
    Game(Change),
    Study(StudyEdit),
    /// Opens a copy of the game for study, and then takes any action there.
    StudyCopy(Option<Action>),
    /// Opens a study board at the start of this game.
    NewStudy(String),
    /// Opens the lessons or the puzzles of this game, or else of the one on the screen.
    Learn(Option<String>),
    Puzzles(Option<String>),
    /// Starts the game of the lessons on the screen, against a matched computer.
    PlayComputer,
    /// Sets up a position of this game, or else of the current one.
    SetUp(Option<String>),
    /// Plays the position that was set up with these players, or else studies it.
    LeaveSetup(Option<[Player; 2]>),
    /// Writes a study back to its file, and then opens any other game of it.
    WriteBack(Option<FileChoice>),
    /// Identifies a game in the form's list. The form starts it with [`Command::Begin`].
    Start(String),
    Begin {
        choice: GameChoice,
        players: [Player; 2],
        difficulty: Difficulty,
        control: Option<TimeControl>,
    },
    /// Invites a friend on another machine. The side is the host's, or `None` to draw lots.
    Host(Hosted, Option<Side>),
    /// Restarts the game, or starts a rematch with colours reversed if it is over.
    Restart,
    /// Opens the editor, as it was left.
    MakePiece,
    Design(DesignStep),
    Playtest(PlaytestStep),
    Balance(BalanceStep),
    /// Adds the current game to the user's file.
    AddGame,
    OpenFile(FileChoice),
    /// Deletes a save. The flag says whether the user has confirmed it.
    Delete(PathBuf, bool),
    EmptySandbox,
    SandboxFromHere,
    PlayFromHere(String),
    Battleship(Format),
    Resume(PathBuf),
    Write(Export, PathBuf),
    Set(Box<Settings>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Main,
    Games,
    Opponent,
    Rating,
    Level,
    Think,
    Progress,
    Learn,
    Puzzles,
    Clock,
    Study,
    NewStudy,
    Setup,
    NewSetup,
    /// The games of the file that the study came from.
    GamesInFile,
    Sandbox,
    PlayFromHere,
    KeepAsGame,
    /// These three ask for the rules of a game that has no base.
    Capture,
    Drops(Capture),
    Victory(Capture, Supply),
    Playtest,
    Balance,
    Battleship,
    Saves,
    Files,
    Appearance,
    Friend,
    HostGame,
    Chat,
}

/// What a friend is invited to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hosted {
    NewGame(GameChoice, Option<TimeControl>),
    GameInHand,
    Battleship(Format),
}

/// What a typed line is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Move,
    Kind,
    /// The sandbox's size.
    Board,
    Fen,
    Comment,
    Open,
    /// The name for a game that is kept with this base.
    GameName(Base),
    /// The name for the piece in the editor, which is then saved if a next step is given.
    KindName(Option<AfterSave>),
    Symbol,
    /// Another name for a part of a game that is being added to the user's file.
    Rename(Box<Renaming>),
    File(Export),
    Invitation,
    PlayerName,
    Chat,
}

/// A save or a game record to open, and what has been chosen about it so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileChoice {
    pub(crate) path: PathBuf,
    /// The game that is played, for a record that does not name it.
    pub(crate) game: Option<String>,
    /// Which of the file's games, from 1.
    pub(crate) number: Option<usize>,
    /// Whether it opens at its first position, rather than its last.
    pub(crate) opens_at_start: bool,
}

impl FileChoice {
    pub(crate) fn of(path: impl Into<PathBuf>) -> FileChoice {
        FileChoice { path: path.into(), game: None, number: None, opens_at_start: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Save,
    Record(ExportFormat),
    /// Appends the game to those in a PGN file.
    AddedPgn,
    /// The game's rules and kinds, as a pieces.toml.
    Definitions,
}

/// What a menu can do to the current game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Move(Move),
    Seat([Player; 2]),
    Difficulty(Difficulty),
    Clock(Option<TimeControl>),
    Resign,
    Draw,
}

/// What a dialog can do to the position on the screen of a study.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StudyEdit {
    Comment(String),
    /// Sets a mark, or removes them all.
    Mark(Option<Mark>),
    Line(Vec<Move>),
}

/// Where the rules for a sandbox's position come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Game(String),
    None(Capture, Supply, Victory),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DesignStep {
    /// Starts from the kind with this name, or from an empty grid.
    Start(Option<String>),
    /// Chooses a built-in picture, or none.
    Picture(Option<&'static str>),
    /// Takes a name that another kind has.
    Replace(String, Option<AfterSave>),
    /// Loads the file's current version of the kind.
    Reload,
    /// Leaves without the piece, and deletes its automatic save.
    Discard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlaytestStep {
    /// Opens the form that chooses any game.
    Choose,
    /// Plays this many games of the chosen game, or else of the current one.
    Begin(Option<GameChoice>, u64),
    Stop,
    Show,
    Samples,
    Review(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BalanceStep {
    /// Searches the current game for this many minutes.
    Begin(u64),
    Stop,
    Show,
    /// Opens the list of finalists.
    Choose,
    Play(usize),
}

/// A game that is being added to the user's file, its names so far, and the clash to resolve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Renaming {
    pub(crate) definition: Definition,
    pub(crate) names: Names,
    pub(crate) clash: Clash,
}

//! The command line. Scripts depend on these names, so add to them but never change one.

mod exercises;
mod judging;
mod network;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
pub(super) use exercises::{Learn, Puzzles};
pub(super) use judging::{Balance, Playtest, Solve, Train, Value};
pub(super) use network::{Connection, Host, HostSide, NetworkPlayer};

use crate::battleship::{Fleet, Format};
use crate::catalog::{GameChoice, Swap};
use crate::computer::Rating;
use crate::grid::Shape;
use crate::session::{Difficulty, Player, TimeControl};
use crate::store::{ExportFormat, ThemeName};
use crate::tui::Palette;

/// Play and invent board games in the terminal.
///
/// With no command, it opens a game of muster for two people at one keyboard.
#[derive(Parser)]
#[command(name = "fairyboard", version)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) shared: Shared,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Shared {
    /// Your kinds and games [default: ./pieces.toml and the one in your config folder]
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) pieces: Option<PathBuf>,
    /// A theme, a number of colours, or one of each: slate,256
    #[arg(long, global = true, value_delimiter = ',', ignore_case = true)]
    pub(super) theme: Vec<ThemeArgument>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub(super) ascii: bool,
}

#[derive(Clone, Copy)]
pub(super) enum ThemeArgument {
    Theme(ThemeName),
    Palette(Palette),
}

impl ValueEnum for ThemeArgument {
    fn value_variants<'a>() -> &'a [ThemeArgument] {
        static ALL: std::sync::LazyLock<Vec<ThemeArgument>> = std::sync::LazyLock::new(|| {
            let themes = ThemeName::value_variants().iter().copied().map(ThemeArgument::Theme);
            themes.chain(Palette::value_variants().iter().copied().map(ThemeArgument::Palette)).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        match self {
            ThemeArgument::Theme(theme) => theme.to_possible_value(),
            ThemeArgument::Palette(palette) => palette.to_possible_value(),
        }
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play a game
    Play(Play),
    /// Invite a friend on another machine to a game
    Host(Host),
    /// Play the game that a friend has invited you to
    Join {
        /// What your friend sent; spaces and letter case do not matter
        #[arg(required = true)]
        invitation: Vec<String>,
        #[command(flatten)]
        player: NetworkPlayer,
    },
    /// Reopen the newest unfinished game or sandbox, or a save or game record
    Resume {
        /// A save, or a record such as PGN, PDN, KIF, CSA or SGF; or the game, if the record does not name it
        #[arg(value_name = "GAME|FILE")]
        source: Option<PathBuf>,
        /// The record, after its game
        file: Option<PathBuf>,
        #[command(flatten)]
        number: GameNumber,
        #[command(flatten)]
        connection: Connection,
    },
    /// Move both sides of a game or a record, with variations and comments
    Study(Study),
    /// Learn a game by doing, in about five minutes
    Learn(Learn),
    /// Solve puzzles in any game, or print some
    Puzzles(Puzzles),
    /// Print your rating, results and puzzles in each game
    Progress,
    /// Make a piece, by marking its moves on a grid
    Design {
        /// A kind to change or copy, Betza such as BN, or a new name [default: your unsaved piece, or an empty grid]
        kind: Option<String>,
    },
    /// Try pieces on a free board
    Sandbox {
        /// Start with this game's pieces [default: an empty board]
        game: Option<String>,
        #[command(flatten)]
        board: BoardSize,
    },
    /// Play Battleship
    Battleship(Battleship),
    /// Print the fewest moves from a square to each of the others
    Reach(Reach),
    /// List every kind and game
    List,
    /// Draw and explain a kind or a game
    Show(Show),
    /// Report every mistake in a pieces.toml or a variants.ini
    Check {
        /// [default: the files that other commands would read]
        file: Option<PathBuf>,
    },
    /// Print the variants of a Fairy-Stockfish variants.ini as a pieces.toml
    Import {
        /// A variants.ini; --pieces plays one as it is
        file: PathBuf,
        /// The variants to import [default: all that can be]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Also import those that would play differently, with a comment on what differs
        #[arg(long)]
        anyway: bool,
    },
    /// Write a commented starter pieces.toml, never over an existing one
    Init,
    /// Play some moves, then list the legal ones
    Moves(Moves),
    /// Play some moves, or a save or game record, then print the position and result
    Replay(Replay),
    /// Judge each move of a save or game record
    #[command(alias = "analyze")]
    Analyse(Analyse),
    /// Count the sequences of legal moves
    Perft(Perft),
    /// Prove who wins a game or a position, and how
    Solve(Solve),
    /// Let the computer play a game against itself, and report how fair it is
    Playtest(Playtest),
    /// Measure what a kind is worth, by self-play
    Value(Value),
    /// Search for a start and goals that make a game fair and decisive
    Balance(Balance),
    /// Fit the computer's judgement to a game, by self-play
    Train(Train),
    /// Print a game as a pieces.toml that rests on nothing else, or as a web page
    Export(Export),
    /// Be a UCI engine, for chess GUIs and match runners
    Uci,
    /// Print completions for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Lets `-2,1` through, but not a misspelt flag.
fn not_a_flag(text: &str) -> Result<String, &'static str> {
    let is_flag = text.strip_prefix('-').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    if is_flag { Err("there is no such flag") } else { Ok(text.to_owned()) }
}

#[derive(Args)]
pub(super) struct BoardSize {
    /// Files by ranks, up to 16x16 [default: 8x8, or a game's own]
    #[arg(long = "board", value_name = "10x8", value_parser = shape)]
    pub(super) shape: Option<Shape>,
}

fn shape(text: &str) -> Result<Shape, String> {
    Shape::read(text).map_err(|(cause, remedy)| format!("{cause}; {remedy}"))
}

#[derive(Args, Default)]
pub(super) struct Swaps {
    /// Play with another kind, or Betza, in place of one; white:OLD=NEW for one side
    #[arg(long, value_name = "OLD=NEW")]
    pub(super) swap: Vec<Swap>,
}

impl Swaps {
    pub(super) fn on(&self, game: &str) -> GameChoice {
        GameChoice { game: game.to_owned(), swaps: self.swap.clone() }
    }
}

#[derive(Args, Default)]
pub(super) struct Start {
    /// Start from this position
    #[arg(long)]
    pub(super) fen: Option<String>,
    #[command(flatten)]
    pub(super) swaps: Swaps,
}

impl Start {
    pub(super) fn refuse_with_file(&self) -> anyhow::Result<()> {
        let is_plain = self.fen.is_none() && self.swaps.swap.is_empty();
        ensure!(is_plain, "a file has its own start and pieces; leave out --fen and --swap");
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct GameNumber {
    /// Which game of a file that has several [default: the first]
    #[arg(id = "number", long = "game", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) wanted: Option<u32>,
}

impl GameNumber {
    pub(super) fn refuse_without_record(&self) -> anyhow::Result<()> {
        ensure!(
            self.wanted.is_none(),
            "--game chooses among the games of a PGN file or other record; name one, or leave it out"
        );
        Ok(())
    }
}

#[derive(Args, Default)]
pub(super) struct Play {
    /// A game, as named by `list` [default: muster]
    pub(super) game: Option<String>,
    #[command(flatten)]
    pub(super) start: Start,
    /// Who plays White
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    pub(super) white: Player,
    /// Who plays Black
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    pub(super) black: Player,
    /// Short for --black computer
    #[arg(long, conflicts_with_all = ["white", "black"])]
    pub(super) computer: bool,
    /// The computer's rating [default: it matches yours]
    #[arg(long, value_name = "400-2800", conflicts_with_all = ["level", "think"])]
    pub(super) rating: Option<Rating>,
    /// In place of a rating: one of eight fixed strengths
    #[arg(long, value_name = "1-8", value_parser = value_parser!(u8).range(1..=8))]
    pub(super) level: Option<u8>,
    /// In place of a rating: full strength on all cores, for this long a move
    #[arg(long, value_name = "SECONDS", value_parser = thinking_time, conflicts_with = "level")]
    pub(super) think: Option<Duration>,
    /// Minutes each, and seconds added a move
    #[arg(long, value_name = "5+3")]
    pub(super) clock: Option<TimeControl>,
    /// Makes the computer's choices repeat, and the deal of a shuffled game
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

#[derive(Args)]
pub(super) struct Study {
    /// A game, a save, or a record such as PGN, PDN, KIF, CSA or SGF [default: muster]
    #[arg(value_name = "GAME|FILE")]
    pub(super) source: Option<PathBuf>,
    /// A record that does not name its game, after that game
    pub(super) file: Option<PathBuf>,
    #[command(flatten)]
    pub(super) start: Start,
    #[command(flatten)]
    pub(super) number: GameNumber,
}

#[derive(Args)]
pub(super) struct BattleshipRules {
    /// The side of the grid, 5 to 26 [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(5..=26))]
    size: Option<u8>,
    /// Other ships, such as "Patrol:2,Barge:4"
    #[arg(long)]
    fleet: Option<Fleet>,
    /// One shot a turn for each of your ships still afloat
    #[arg(long)]
    salvo: bool,
}

impl BattleshipRules {
    pub(super) fn is_given(&self) -> bool {
        self.size.is_some() || self.fleet.is_some() || self.salvo
    }

    pub(super) fn format(&self) -> Format {
        let usual = Format::default();
        let size = self.size.map_or(usual.size, usize::from);
        Format { size, fleet: self.fleet.clone().unwrap_or_default(), salvo: self.salvo, ..usual }
    }
}

#[derive(Args)]
pub(super) struct Battleship {
    #[command(flatten)]
    pub(super) rules: BattleshipRules,
    /// Play against the computer
    #[arg(long)]
    pub(super) computer: bool,
    /// The computer's strength; implies --computer [default: 3]
    #[arg(long, value_name = "1-3", value_parser = value_parser!(u8).range(1..=3))]
    pub(super) level: Option<u8>,
    /// Makes random fleets and the computer's shots repeat
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

#[derive(Args)]
pub(super) struct Reach {
    /// A kind, Betza such as BN, or a leap such as 2,1 [default: one leap a line from standard input]
    #[arg(value_name = "KIND|A,B", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub(super) piece: Option<String>,
    /// The square to start from [default: the top left, a8 on 8x8]
    #[arg(long, value_name = "SQUARE")]
    pub(super) from: Option<String>,
    #[command(flatten)]
    pub(super) board: BoardSize,
}

#[derive(Args)]
pub(super) struct Show {
    /// A kind, a game, or Betza such as BN
    pub(super) name: String,
    #[command(flatten)]
    pub(super) board: BoardSize,
}

#[derive(Args)]
pub(super) struct Moves {
    /// A game, as named by `list`
    pub(super) game: String,
    #[command(flatten)]
    pub(super) start: Start,
    /// Such as e2e4 or Nf3
    #[arg(value_name = "MOVE")]
    pub(super) moves: Vec<String>,
}

#[derive(Args)]
pub(super) struct Replay {
    /// A game, a save, or a record such as PGN, PDN, KIF, CSA or SGF
    #[arg(value_name = "GAME|FILE")]
    pub(super) source: String,
    #[command(flatten)]
    pub(super) start: Start,
    /// Such as e2e4 or Nf3; the first may be a record that does not name its game
    #[arg(value_name = "MOVE")]
    pub(super) moves: Vec<String>,
    #[command(flatten)]
    pub(super) number: GameNumber,
    #[command(flatten)]
    pub(super) export: ExportFlags,
}

#[derive(Args)]
#[group(id = "export", multiple = false)]
pub(super) struct ExportFlags {
    /// Print the game as PGN instead
    #[arg(long)]
    pgn: bool,
    /// Print a game of shogi as KIF, in UTF-8; name the file .kifu
    #[arg(long)]
    kif: bool,
    /// Print a game of draughts as PDN
    #[arg(long)]
    pdn: bool,
}

impl ExportFlags {
    pub(super) fn format(&self) -> Option<ExportFormat> {
        let flags = [(self.pgn, ExportFormat::Pgn), (self.kif, ExportFormat::Kif), (self.pdn, ExportFormat::Pdn)];
        flags.into_iter().find_map(|(is_set, format)| is_set.then_some(format))
    }
}

#[derive(Args)]
#[command(mut_arg("pgn", |flag| flag.help("Print the game as PGN, with marks, scores and the better moves")))]
pub(super) struct Analyse {
    /// A save, or a record such as PGN, PDN, KIF, CSA or SGF; or the game, if the record does not name it
    #[arg(value_name = "GAME|FILE")]
    pub(super) source: PathBuf,
    /// The record, after its game
    pub(super) file: Option<PathBuf>,
    #[command(flatten)]
    pub(super) number: GameNumber,
    #[command(flatten)]
    pub(super) export: ExportFlags,
    /// Print the analysis as JSON
    #[arg(long, conflicts_with = "export")]
    pub(super) json: bool,
}

#[derive(Args)]
pub(super) struct Perft {
    /// A game, as named by `list`
    pub(super) game: String,
    /// How many moves long the sequences are
    #[arg(value_parser = value_parser!(u32).range(..=64))]
    pub(super) depth: u32,
    #[command(flatten)]
    pub(super) start: Start,
    /// Print the count for each first move too
    #[arg(long)]
    pub(super) divide: bool,
    /// How many threads count
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub(super) threads: u16,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, such as 60")
}

fn thinking_time(text: &str) -> Result<Duration, &'static str> {
    let time = seconds(text).ok().filter(|time| Difficulty::THINKING.contains(time));
    let in_whole_milliseconds = |time: Duration| Duration::from_millis((time.as_micros() as u64 + 500) / 1000);
    time.map(in_whole_milliseconds).ok_or("write a number of seconds from 0.01 to 3600, such as 5")
}

#[derive(Args)]
pub(super) struct Export {
    /// A game, as named by `list`
    pub(super) game: String,
    #[command(flatten)]
    pub(super) swaps: Swaps,
    /// Print one HTML page, with the start, the rules, the pieces and the definition
    #[arg(long)]
    pub(super) page: bool,
}

//! The save format. What a release has written, every later release must read: see docs/saves.md.

mod battleship;
mod ending;
mod game;
mod network;
mod piece;
mod sandbox;
mod setup;
mod tree;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Input, error_message};
use crate::battleship::{Duel, Phase};
use crate::catalog::{Catalog, GameChoice, read_limited};
use crate::encoding::decode;
use crate::network::{Contact, NetworkGame};
use crate::session::{DraftHistory, Sandbox, Session, SetupDraft, Source};
use crate::text::{counted, printable};

/// Each format only adds to the one before, so one reader serves all.
const FORMAT: i64 = 10;
/// The first format in which a game's definitions say how it is presented.
const FORMAT_WITH_PRESENTATION: i64 = 6;
const LARGEST: usize = 64 << 20;
const TOO_LARGE: &str = "it is over the limit of 64 MiB a save";

/// Anything that can be saved.
#[derive(Clone, Debug)]
pub(crate) enum Saved {
    Game(Box<Session>),
    Sandbox(Box<Sandbox>),
    Setup(Box<SetupDraft>),
    Battleship(Box<Duel>),
    /// A piece in the editor whose current design is not yet in the user's file.
    Piece(Box<DraftHistory>),
    /// A game against another machine, with its keys.
    Network(Box<NetworkGame>),
}

pub(crate) struct Summary {
    pub(crate) title: String,
    /// This is empty unless the save is a board game.
    pub(crate) players: String,
    pub(crate) is_finished: bool,
    pub(crate) is_piece: bool,
    /// The keys of a network game, unless the save is the other side's version of one.
    pub(super) contact: Option<Contact>,
    /// The file that a study came from, if the user has changed the study.
    pub(super) edited_source: Option<Source>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: i64,
    title: String,
    finished: bool,
    game: Option<game::Record>,
    sandbox: Option<sandbox::Record>,
    setup: Option<setup::Record>,
    battleship: Option<battleship::Record>,
    piece: Option<piece::Record>,
    network: Option<network::Record>,
    end: Option<End>,
}

/// A file that is cut off between two lines is still valid TOML, but it lacks this table.
#[derive(Serialize, Deserialize)]
pub(super) struct End {
    pub(super) complete: bool,
}

/// Formats a TOML error as one line, with its line number.
pub(super) fn locate(error: &toml::de::Error, text: &str) -> String {
    let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let line = error.span().map(|span| format!("line {}: ", line_at(span.start))).unwrap_or_default();
    printable(&(line + &error.message().replace("variant", "value").replace("field", "key")))
}

fn definitions(text: &str) -> Result<Catalog> {
    Catalog::standalone("definitions", text).context("its definitions")
}

fn choice(game: String, swaps: &[String]) -> Result<GameChoice> {
    let swaps: Result<_, String> = swaps.iter().map(|swap| swap.parse()).collect();
    Ok(GameChoice { game, swaps: swaps.map_err(|cause| anyhow!("its swaps: {cause}"))? })
}

/// Seeds are text, since TOML's integers end at `i64::MAX`.
fn seed(text: &str) -> Result<u64> {
    text.parse().context("its seed")
}

impl Saved {
    pub(crate) fn title(&self) -> String {
        match self {
            Saved::Game(session) => {
                let Session { game, choice, .. } = &**session;
                let ending = game.outcome().map(|outcome| game.outcome_in_words(outcome));
                let state = ending.unwrap_or_else(|| format!("{} to move", game.rules().side_name(game.turn())));
                let study = if session.is_study && session.is_edited { "a study of " } else { "" };
                format!("{study}{choice}, {}, {state}", counted(game.played().len().div_ceil(2), "move"))
            }
            Saved::Network(game) => network::title(game),
            Saved::Sandbox(sandbox) => format!("sandbox, {}", counted(sandbox.board().piece_count(), "piece")),
            Saved::Setup(draft) => {
                format!("a position of {}, {}", draft.choice, counted(draft.setup.pieces().count(), "piece"))
            }
            Saved::Piece(history) => {
                let kind = &history.present.design.kind;
                format!("the piece {}, {}", kind.name(), counted(kind.movements().len(), "move"))
            }
            Saved::Battleship(duel) => {
                let state = match duel.phase() {
                    Phase::Placing(_) => "placing the fleets".to_owned(),
                    Phase::Firing { .. } => counted(duel.record().1.count(), "shot"),
                    Phase::Won(1) if duel.format().computer.is_some() => "won by the computer".to_owned(),
                    Phase::Won(player) => format!("won by Player {}", player + 1),
                };
                let players = if duel.format().computer.is_some() { "against the computer" } else { "for two" };
                format!("Battleship {players}, {state}")
            }
        }
    }

    /// Whether there is nothing left to resume.
    pub(crate) fn is_finished(&self) -> bool {
        match self {
            Saved::Game(session) => session.game.outcome().is_some() && !session.is_edited,
            Saved::Sandbox(_) | Saved::Setup(_) | Saved::Piece(_) => false,
            Saved::Network(game) => network::is_finished(game),
            Saved::Battleship(duel) => matches!(duel.phase(), Phase::Won(_)),
        }
    }

    /// Whether nothing has been played in it.
    pub(crate) fn is_untouched(&self) -> bool {
        match self {
            Saved::Game(session) => session.tree.main_line().len() == 1 && !session.is_edited,
            Saved::Sandbox(sandbox) => matches!(sandbox.edits(), [_, [], []]),
            Saved::Setup(draft) => !draft.is_edited,
            Saved::Battleship(duel) => duel.record().0[0].iter().all(Option::is_none),
            Saved::Network(game) => game.is_untouched(),
            Saved::Piece(history) => !history.has_unsaved_changes(),
        }
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let mut record = Record {
            format: FORMAT,
            title: self.title(),
            finished: self.is_finished(),
            end: Some(End { complete: true }),
            ..Record::default()
        };
        match self {
            Saved::Game(session) => record.game = Some(game::Record::of(session)),
            Saved::Sandbox(sandbox) => record.sandbox = Some(sandbox::Record::of(sandbox)),
            Saved::Setup(draft) => record.setup = Some(setup::Record::of(draft)),
            Saved::Battleship(duel) => record.battleship = Some(battleship::Record::of(duel)),
            Saved::Network(game) => record.network = Some(network::Record::of(game)),
            Saved::Piece(history) => record.piece = Some(piece::Record::of(history)),
        }
        let text = toml::to_string(&record)?;
        ensure!(text.len() <= LARGEST, "{TOO_LARGE}, and could not be opened again");
        Ok(text)
    }

    pub(crate) fn from_text(text: &str) -> Result<Saved> {
        let Record { format, game, sandbox, setup, battleship, piece, network, .. } = read_record(text)?;
        let tables = [
            game.map(|game| game.restore(format >= FORMAT_WITH_PRESENTATION).map(Box::new).map(Saved::Game)),
            sandbox.map(|sandbox| sandbox.restore().map(Box::new).map(Saved::Sandbox)),
            setup.map(|setup| setup.restore().map(Box::new).map(Saved::Setup)),
            battleship.map(|duel| duel.restore().map(Box::new).map(Saved::Battleship)),
            piece.map(|piece| piece.restore().map(Box::new).map(Saved::Piece)),
            network.map(|network| network.restore().map(Box::new).map(Saved::Network)),
        ];
        let restored = tables.into_iter().flatten().exactly_one().unwrap_or_else(|_| {
            Err(anyhow!("it must hold one of [game], [sandbox], [setup], [battleship], [piece] and [network]"))
        });
        restored.map_err(|cause| damaged(&error_message(&cause)))
    }

    pub(crate) fn read(input: Input) -> Result<Saved> {
        let name = input.name.clone();
        read_text(input).and_then(|text| Saved::from_text(&text)).with_context(|| format!("cannot open {name}"))
    }

    /// Opens a file that was found in a folder. It refuses a pipe, which could block forever.
    pub(crate) fn input_at(path: &Path) -> Result<Input> {
        open_ordinary(path).with_context(|| format!("cannot open {}", path.display()))
    }

    pub(crate) fn load(path: &Path) -> Result<Saved> {
        Saved::read(Saved::input_at(path)?)
    }

    /// Reads a save's summary without replaying its moves.
    pub(crate) fn peek(path: &Path) -> Result<Summary> {
        let record = read_record(&read_text(open_ordinary(path)?)?)?;
        let players = record.game.as_ref().map(game::Record::players).unwrap_or_default();
        Ok(Summary {
            title: printable(&record.title),
            players: printable(&players),
            is_finished: record.finished,
            is_piece: record.piece.is_some(),
            contact: record.network.and_then(network::Record::contact),
            edited_source: record.game.and_then(game::Record::edited_source),
        })
    }
}

fn damaged(cause: &str) -> anyhow::Error {
    anyhow!("the save is damaged ({cause}); mend that, or restore it from a copy")
}

fn open_ordinary(path: &Path) -> Result<Input> {
    ensure!(path.metadata()?.is_file(), "it is not an ordinary file");
    Ok(Input::open(path)?)
}

fn read_text(input: Input) -> Result<String> {
    let bytes = read_limited(input.bytes, LARGEST)?;
    ensure!(bytes.len() <= LARGEST, TOO_LARGE);
    let (text, _, malformed) = decode(&bytes);
    ensure!(!malformed && !text.contains('\0'), damaged("it is not UTF-8 text"));
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The value of the key `format`, even if the rest of the text cannot be read.
pub(super) fn format_of(text: &str) -> Option<i64> {
    let (table, _) = toml::de::DeTable::parse_recoverable(text);
    table.get_ref().get("format")?.get_ref().as_integer()?.as_str().parse().ok()
}

fn read_record(text: &str) -> Result<Record> {
    match format_of(text) {
        Some(1..=FORMAT) => {}
        Some(newer) if newer > FORMAT => bail!(
            "the save has format {newer}, which is newer than this program's {FORMAT}; upgrade fairyboard to open it"
        ),
        _ if text.trim().is_empty() => bail!("the save is empty; restore it from a copy"),
        _ => bail!("it is not a save, or is damaged: it has no `format` line; name a save or a game record"),
    }
    let is_whole =
        text.trim_end().lines().rev().take(20).any(|line| line.replace(' ', "").starts_with("complete=true"));
    ensure!(is_whole, "the save is cut off before its [end]; restore it from a copy");
    toml::from_str(text).map_err(|error| damaged(&locate(&error, text)))
}

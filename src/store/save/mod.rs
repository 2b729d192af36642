//! The save format. What a release has written, every later release must read: see docs/saves.md.

mod battleship;
mod game;
mod sandbox;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::battleship::{Duel, Phase};
use crate::catalog::{Catalog, decode, read_limited};
use crate::failure::message_of;
use crate::sandbox::Sandbox;
use crate::sitting::Sitting;
use crate::text::{counted, printable};

const FORMAT: i64 = 1;
const LARGEST: usize = 8 << 20;

/// Anything that can be saved.
#[derive(Clone, Debug)]
pub(crate) enum Saved {
    Game(Box<Sitting>),
    Sandbox(Box<Sandbox>),
    Battleship(Box<Duel>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: i64,
    title: String,
    finished: bool,
    game: Option<game::Record>,
    sandbox: Option<sandbox::Record>,
    battleship: Option<battleship::Record>,
    end: Option<End>,
}

/// A file that is cut off between two lines is still valid TOML, but it lacks this.
#[derive(Serialize, Deserialize)]
struct End {
    complete: bool,
}

/// A TOML error in a line.
pub(super) fn locate(error: &toml::de::Error, text: &str) -> String {
    let line = error
        .span()
        .map(|span| format!("line {}: ", 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()));
    printable(&format!(
        "{}{}",
        line.unwrap_or_default(),
        error.message().replace("variant", "value").replace("field", "key")
    ))
}

fn definitions(text: &str) -> Result<Catalog> {
    Catalog::standalone("definitions", text).context("its definitions")
}

/// Seeds are text, since TOML's integers end at `i64::MAX`.
fn seed(text: &str) -> Result<u64> {
    text.parse().context("its seed")
}

impl Saved {
    pub(crate) fn title(&self) -> String {
        match self {
            Saved::Game(sitting) => {
                let state = sitting.game.outcome().map_or_else(
                    || format!("{} to move", sitting.game.turn()),
                    |outcome| sitting.game.outcome_in_words(outcome),
                );
                format!("{}, {}, {state}", sitting.recipe, counted(sitting.game.played().len().div_ceil(2), "move"))
            }
            Saved::Sandbox(sandbox) => format!("sandbox, {}", counted(sandbox.board().piece_count(), "piece")),
            Saved::Battleship(duel) => {
                let state = match duel.phase() {
                    Phase::Placing(_) => "placing the fleets".to_owned(),
                    Phase::Firing { .. } => counted(duel.record().1.count(), "shot"),
                    Phase::Won(1) if duel.format().computer.is_some() => "won by the computer".to_owned(),
                    Phase::Won(player) => format!("won by Player {}", player + 1),
                };
                format!(
                    "Battleship {}, {state}",
                    if duel.format().computer.is_some() { "against the computer" } else { "for two" }
                )
            }
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        match self {
            Saved::Game(sitting) => sitting.game.outcome().is_some(),
            Saved::Sandbox(_) => false,
            Saved::Battleship(duel) => matches!(duel.phase(), Phase::Won(_)),
        }
    }

    /// Whether nothing has been played in it.
    pub(crate) fn is_untouched(&self) -> bool {
        match self {
            Saved::Game(sitting) => sitting.game.played().is_empty() && sitting.game.undone().next().is_none(),
            Saved::Sandbox(sandbox) => matches!(sandbox.edits(), [_, [], []]),
            Saved::Battleship(duel) => duel.record().0[0].iter().all(Option::is_none),
        }
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let mut record = Record {
            format: FORMAT,
            title: self.title(),
            finished: self.is_finished(),
            game: None,
            sandbox: None,
            battleship: None,
            end: Some(End { complete: true }),
        };
        match self {
            Saved::Game(sitting) => record.game = Some(game::Record::of(sitting)),
            Saved::Sandbox(sandbox) => record.sandbox = Some(sandbox::Record::of(sandbox)),
            Saved::Battleship(duel) => record.battleship = Some(battleship::Record::of(duel)),
        }
        Ok(toml::to_string(&record)?)
    }

    pub(crate) fn from_text(text: &str) -> Result<Saved> {
        let restored = match read_record(text)? {
            Record { game: Some(game), sandbox: None, battleship: None, .. } => {
                game.restore().map(|sitting| Saved::Game(sitting.into()))
            }
            Record { game: None, sandbox: Some(sandbox), battleship: None, .. } => {
                sandbox.restore().map(|sandbox| Saved::Sandbox(sandbox.into()))
            }
            Record { game: None, sandbox: None, battleship: Some(duel), .. } => {
                duel.restore().map(|duel| Saved::Battleship(duel.into()))
            }
            _ => Err(anyhow!("it must hold one of [game], [sandbox] and [battleship]")),
        };
        restored.map_err(|cause| damaged(&message_of(&cause)))
    }

    pub(crate) fn load(path: &Path) -> Result<Saved> {
        read_text(path)
            .and_then(|text| Saved::from_text(&text))
            .with_context(|| format!("cannot open {}", path.display()))
    }

    /// A save's title and whether it is finished, without replaying it.
    pub(crate) fn peek(path: &Path) -> Result<(String, bool)> {
        read_record(&read_text(path)?).map(|record| (printable(&record.title), record.finished))
    }

    /// Whether a file is meant as a save rather than as PGN.
    pub(crate) fn is_meant_by(path: &Path) -> bool {
        let start = read_limited(path, 4096).map(|bytes| decode(&bytes).0).unwrap_or_default();
        let declares_format =
            |line: &str| line.strip_prefix("format").is_some_and(|rest| rest.trim_start().starts_with('='));
        path.extension().is_some_and(|extension| extension == "toml") || start.lines().any(declares_format)
    }
}

fn damaged(cause: &str) -> anyhow::Error {
    anyhow!("the save is damaged ({cause}); mend that, or restore it from a copy")
}

fn read_text(path: &Path) -> Result<String> {
    ensure!(path.metadata()?.is_file(), "it is not an ordinary file");
    let bytes = read_limited(path, LARGEST)?;
    ensure!(bytes.len() <= LARGEST, "it is over the limit of 8 MiB a save");
    let (text, _, malformed) = decode(&bytes);
    if malformed { Err(damaged("it is not UTF-8 text")) } else { Ok(text.replace("\r\n", "\n").replace('\r', "\n")) }
}

fn read_record(text: &str) -> Result<Record> {
    let (table, _) = toml::de::DeTable::parse_recoverable(text);
    let has = |key: &str| table.get_ref().get(key).map(|value| value.get_ref());
    match has("format").and_then(|format| format.as_integer()?.as_str().parse::<i64>().ok()) {
        Some(FORMAT) => {}
        Some(newer @ 2..) => bail!(
            "the save has format {newer}, which is newer than this program's {FORMAT}; upgrade fairyboard to open it"
        ),
        _ if text.trim().is_empty() => bail!("the save is empty; restore it from a copy"),
        _ => bail!("it is not a save, or is damaged: it has no `format = {FORMAT}`; name a save or a PGN file"),
    }
    let is_whole =
        text.trim_end().lines().rev().take(20).any(|line| line.replace(' ', "").starts_with("complete=true"));
    ensure!(is_whole, "the save is cut off before its [end]; restore it from a copy");
    toml::from_str(text).map_err(|error| damaged(&locate(&error, text)))
}

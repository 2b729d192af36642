//! The user's progress.toml. What a release has written, every later release must read: see docs/saves.md.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::disk::{create_folder_of, write_atomically};
use super::lock::Lock;
use super::save::{End, format_of, locate};
use super::{Folders, Input};
use crate::catalog::read_limited;
use crate::encoding::decode;
use crate::progress::GameProgress;

const FORMAT: i64 = 1;
const LARGEST: usize = 64 << 20;
/// Another copy of the program holds the lock only while it writes.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: i64,
    #[serde(default, rename = "game")]
    games: Vec<GameProgress>,
    end: Option<End>,
}

#[derive(Clone, Debug)]
pub(crate) struct ProgressFile(Option<PathBuf>);

impl ProgressFile {
    pub(crate) fn new(folders: &Folders) -> ProgressFile {
        ProgressFile(folders.state.as_ref().map(|state| state.join("progress.toml")))
    }

    /// Every game's progress, with the one that changed last at the end.
    pub(crate) fn read(&self) -> Result<Vec<GameProgress>> {
        let Some(path) = &self.0 else { return Ok(Vec::new()) };
        match fs::metadata(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Vec::new()),
            Ok(metadata) if !metadata.is_file() => bail!("{} is not an ordinary file; move it away", path.display()),
            _ => read_games(path).map_err(|error| anyhow!("{error:#}. The file is {}", path.display())),
        }
    }

    pub(crate) fn of_game(&self, name: &str) -> Result<GameProgress> {
        Ok(take_game(&mut self.read()?, name))
    }

    /// Changes one game's progress as it is now on the disk, and returns the result. A damaged file is left alone.
    pub(crate) fn update(&self, name: &str, change: impl FnOnce(&mut GameProgress)) -> Result<GameProgress> {
        let path = self.0.as_ref().context("there is no home folder")?;
        let cannot_write = || format!("cannot write {}", path.display());
        let _lock = wait_for_lock(path).with_context(cannot_write)?;
        let mut games = self.read()?;
        let mut game = take_game(&mut games, name);
        change(&mut game);
        games.push(game.clone());
        let text = toml::to_string(&Record { format: FORMAT, games, end: Some(End { complete: true }) })?;
        ensure!(text.len() <= LARGEST, "{} is at its limit of 64 MiB; move it away to start anew", path.display());
        write_atomically(path, text).with_context(cannot_write)?;
        Ok(game)
    }
}

fn take_game(games: &mut Vec<GameProgress>, name: &str) -> GameProgress {
    let place = games.iter().position(|game| game.name == name);
    place.map_or_else(|| GameProgress { name: name.to_owned(), ..GameProgress::default() }, |at| games.remove(at))
}

fn wait_for_lock(path: &Path) -> Result<Lock> {
    create_folder_of(path)?;
    let start = Instant::now();
    loop {
        if let Some(lock) = Lock::take(path.with_extension("lock"))? {
            return Ok(lock);
        }
        ensure!(start.elapsed() < LONGEST_WAIT, "another fairyboard is stuck while writing it");
        thread::sleep(Duration::from_millis(2));
    }
}

fn read_games(path: &Path) -> Result<Vec<GameProgress>> {
    let damaged = |cause: &str| anyhow!("your progress is damaged ({cause}); mend it, or move it away to start anew");
    let bytes = read_limited(Input::open(path)?.bytes, LARGEST)?;
    ensure!(bytes.len() <= LARGEST, damaged("it is over the limit of 64 MiB"));
    let (text, _, is_malformed) = decode(&bytes);
    ensure!(!is_malformed, damaged("it is not UTF-8 text"));
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match format_of(&text) {
        Some(1..=FORMAT) => {}
        Some(newer) if newer > FORMAT => bail!("your progress has the newer format {newer}; upgrade fairyboard"),
        _ => return Err(damaged("it has no `format` line")),
    }
    let record: Record = toml::from_str(&text).map_err(|error| damaged(&locate(&error, &text)))?;
    ensure!(record.end.is_some_and(|end| end.complete), damaged("it is cut off before its [end]"));
    Ok(record.games)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::{GameResult, Score};

    fn add_a_win(file: &ProgressFile) -> Result<GameProgress> {
        let result = GameResult { date: "2027.01.01".to_owned(), score: Score::Win, opponent: "800".parse().ok() };
        file.update("chess", |game| game.results.push(result))
    }

    #[test]
    fn writers_at_the_same_time_lose_nothing() {
        let home = tempfile::tempdir().unwrap();
        let file = ProgressFile(Some(home.path().join("state/progress.toml")));
        thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(|| (0..10).for_each(|_| drop(add_a_win(&file).unwrap())))));
        });
        assert_eq!(file.of_game("chess").unwrap().results.len(), 40);
    }

    #[test]
    fn a_file_that_is_cut_anywhere_or_newer_is_refused_and_left_alone() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("progress.toml");
        let file = ProgressFile(Some(path.clone()));
        add_a_win(&file).unwrap();
        let whole = fs::read_to_string(&path).unwrap();
        let cuts = (0..whole.trim_end().len()).map(|length| (whole[..length].to_owned(), "damaged"));
        let edits = [(whole.replace("format = 1", "format = 2"), "upgrade"), (whole.replace("800", "80"), "400 to")];
        for (text, cause) in cuts.chain(edits) {
            fs::write(&path, &text).unwrap();
            assert!(add_a_win(&file).unwrap_err().to_string().contains(cause), "{text}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}

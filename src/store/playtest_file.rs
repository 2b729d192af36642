//! The PGN file of a playtest. It replaces only an earlier playtest's games, and only once it has finished.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{check_writable, is_dash, write_atomically};

/// How each game of a playtest begins.
const FIRST_TAG: &str = "[Event \"playtest, seed ";
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) enum PlaytestFile {
    /// Standard output, a pipe or a device, which holds nothing that could be lost.
    Stream(Box<dyn Write + Send>),
    File(Games),
}

pub(crate) struct Games {
    path: PathBuf,
    /// The earlier playtest's games, and then this one's.
    text: String,
    /// The length of the earlier games in `text`. `written` is the length of what the file holds now.
    earlier: usize,
    written: usize,
    next_write: Instant,
}

impl PlaytestFile {
    pub(crate) fn open(path: &Path) -> Result<PlaytestFile> {
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|start| path.starts_with(start));
        if is_dash(path) {
            return Ok(PlaytestFile::Stream(Box::new(io::stdout())));
        } else if is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(PlaytestFile::Stream(Box::new(File::options().append(true).open(path)?)));
        }
        check_writable(path)?;
        let text = earlier_games(path)?
            .context("it holds something other than a playtest's games, so it is left as it is; name another file")?;
        let (path, length) = (path.to_owned(), text.len());
        Ok(PlaytestFile::File(Games { path, text, earlier: length, written: length, next_write: Instant::now() }))
    }

    /// Adds a game. The file is rewritten at intervals, so that a killed run loses few games.
    pub(crate) fn add(&mut self, game: &str) -> Result<()> {
        match self {
            PlaytestFile::Stream(stream) => stream.write_all(game.as_bytes())?,
            PlaytestFile::File(games) => {
                games.text += game;
                let began = Instant::now();
                if began >= games.next_write {
                    games.write_from(0)?;
                    games.next_write = Instant::now() + SHORTEST_INTERVAL.max(20 * began.elapsed());
                }
            }
        }
        Ok(())
    }

    /// Returns whether the earlier games are still in the file, as they are after a playtest that was stopped.
    pub(crate) fn close(self, is_finished: bool) -> Result<bool> {
        let PlaytestFile::File(mut games) = self else { return Ok(false) };
        if games.text.len() > games.earlier {
            games.write_from(if is_finished { games.earlier } else { 0 })?;
        }
        Ok(!is_finished && games.earlier > 0)
    }
}

impl Games {
    fn write_from(&mut self, start: usize) -> Result<()> {
        let is_unchanged = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => true,
            present => present? == self.text.as_bytes()[..self.written],
        };
        ensure!(is_unchanged, "it was changed during the playtest, so it is left as it is; name another file");
        write_atomically(&self.path, &self.text[start..])?;
        self.written = self.text.len();
        Ok(())
    }
}

/// The file's text, or `None` if it holds anything that a playtest does not write, such as another game or a comment.
fn earlier_games(path: &Path) -> io::Result<Option<String>> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Some(String::new())),
        file => BufReader::new(file?),
    };
    // The start is checked first, since the file may be a database that is too large to read.
    if !file.fill_buf().map(|start| start.is_empty() || start.starts_with(FIRST_TAG.as_bytes()))? {
        return Ok(None);
    }
    let is_bare_game = |game: &[&str]| {
        let [tags, moves] = game else { return false };
        tags.starts_with(FIRST_TAG)
            && tags.lines().all(|line| line.starts_with(['[', '%']))
            && !moves.contains(['{', '(', '[', ';', '%', '$', '!', '?'])
            && ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| moves.ends_with(result))
    };
    Ok(String::from_utf8(fs::read(path)?).ok().filter(|text| {
        let paragraphs: Vec<&str> = text.split_terminator("\n\n").collect();
        paragraphs.chunks(2).all(is_bare_game)
    }))
}

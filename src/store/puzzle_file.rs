//! A file of puzzles in lichess's CSV. It is read a row at a time, since the whole database has millions.

use std::io::{Read, Take};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ByteRecord, Reader, ReaderBuilder, Trim};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Input;
use crate::exercise::Puzzle;
use crate::game::Rules;

const LONGEST_ROW: u64 = 1 << 20;
/// A file in which this many rows in a row are no puzzles is not read further.
const MOST_BAD_ROWS: usize = 20;
/// The columns that are needed. In a file with no header, they follow the puzzle's id in this order.
const COLUMNS: [&str; 3] = ["FEN", "Moves", "Rating"];

pub(crate) struct PuzzleFile {
    pub(crate) name: String,
    rules: Arc<Rules>,
    reader: Reader<Take<Box<dyn Read>>>,
    columns: [usize; 3],
    /// The first puzzle, which is read at once so that a file without any is refused.
    first: Option<Puzzle>,
    /// What is wrong with each row that was passed over since the caller last took these.
    pub(crate) warnings: Vec<String>,
}

impl PuzzleFile {
    pub(crate) fn open(path: &Path, rules: &Arc<Rules>) -> Result<PuzzleFile> {
        let Input { name, bytes, .. } = Input::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let text: Box<dyn Read> = Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes));
        let reader = ReaderBuilder::new().has_headers(false).flexible(true).trim(Trim::All).from_reader(text.take(0));
        let mut file = PuzzleFile {
            name,
            rules: Arc::clone(rules),
            reader,
            columns: [1, 2, 3],
            first: None,
            warnings: Vec::new(),
        };
        let first = file.read_puzzle().and_then(|first| {
            first.ok_or_else(|| anyhow!(file.warnings.first().cloned().unwrap_or("it has no puzzles".to_owned())))
        });
        let remedy = "give lichess's puzzle file, unpacked, with commas between its columns";
        file.first = Some(first.map_err(|cause| anyhow!("cannot use {}: {cause}; {remedy}", file.name))?);
        Ok(file)
    }

    /// The next puzzle, or `None` at the end.
    pub(crate) fn next_puzzle(&mut self) -> Result<Option<Puzzle>> {
        match self.first.take() {
            Some(first) => Ok(Some(first)),
            None => self.read_puzzle().with_context(|| format!("cannot read the rest of {}", self.name)),
        }
    }

    fn read_puzzle(&mut self) -> Result<Option<Puzzle>> {
        let (mut row, earlier) = (ByteRecord::new(), self.warnings.len());
        for _ in 0..MOST_BAD_ROWS {
            self.reader.get_mut().set_limit(LONGEST_ROW);
            let has_row = self.reader.read_byte_record(&mut row)?;
            ensure!(self.reader.get_ref().limit() > 0, "a row is over the limit of 1 MiB");
            let place = |name: &str| row.iter().position(|field| field.eq_ignore_ascii_case(name.as_bytes()));
            match COLUMNS.map(place) {
                _ if !has_row => return Ok(None),
                _ if row.iter().all(<[u8]>::is_empty) => {}
                [Some(fen), Some(moves), Some(rating)] => self.columns = [fen, moves, rating],
                _ => match self.puzzle_in(&row) {
                    Ok(puzzle) => return Ok(Some(puzzle)),
                    Err(cause) => {
                        let number = row.position().map_or(0, |position| position.record() + 1);
                        self.warnings.push(format!("row {number} is no puzzle of {} ({cause})", self.rules.name()));
                    }
                },
            }
        }
        bail!("{}", self.warnings.get(earlier).map_or("it has too many empty rows", String::as_str))
    }

    fn puzzle_in(&self, row: &ByteRecord) -> Result<Puzzle, String> {
        let [Some(fen), Some(moves), Some(rating)] = self.columns.map(|at| row.get(at).map(String::from_utf8_lossy))
        else {
            return Err("it lacks the columns FEN, Moves and Rating".to_owned());
        };
        let rating = rating.parse().ok().filter(|&rating| rating <= 4000).ok_or("its rating is not 0 to 4000")?;
        Puzzle::after_a_move(&self.rules, &fen, &moves, rating)
    }
}

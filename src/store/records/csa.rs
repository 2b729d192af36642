//! CSA, the record format of the Computer Shogi Association, up to version 3.0.

use anyhow::{Context, Result, bail, ensure};

use super::lines::{Line, lines, split_games};
use super::parsed::Parsed;
use super::shogi::{self, PIECES, Termination};
use crate::game::Setup;
use crate::grid::Side;
use crate::piece::Letter;
use crate::text::quoted;

/// The keys that PGN has a tag for. Any other key is kept under its own name.
const TAGS: [(&str, &str); 6] = [
    ("EVENT", "Event"),
    ("SITE", "Site"),
    ("OPENING", "Opening"),
    ("END_TIME", "EndTime"),
    ("TIME_LIMIT", "TimeLimit"),
    ("TIME", "TimeLimit"),
];

fn is_version(line: &str) -> bool {
    matches!(line.as_bytes(), [b'V', b'1'..=b'9'] | [b'V', b'1'..=b'9', b'.', b'0'..=b'9'])
}

/// Whether the line starts with a position or a move.
fn is_body(line: &str) -> bool {
    let has_piece_at = |at: usize| line.get(at..at + 2).and_then(letter_in).is_some();
    match line.as_bytes() {
        [b'P', b'I'] | [b'P', b'I', b',' | b'0'..=b'9', ..] => true,
        [b'P', b'1'..=b'9', ..] => {
            row_in(line[2..].split(',').next().unwrap_or_default()).is_some_and(|row| row.len() > 2)
        }
        [b'P', b'+' | b'-', b'0'..=b'9', ..] => has_piece_at(4),
        [b'+' | b'-', b'0'..=b'9', ..] => has_piece_at(5),
        _ => false,
    }
}

pub(super) fn is_marker(line: &str) -> bool {
    is_version(line)
        || is_body(line)
        || ["$EVENT:", "$START_TIME:", "'CSA encoding"].iter().any(|start| line.starts_with(start))
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Result<Parsed>> {
    let games = split_games(lines(text), is_body, |line| line == "/" || is_version(line));
    games.filter(|lines| lines.iter().any(|line| line.0 != "/")).map(|lines| game(&lines))
}

fn letter_in(code: &str) -> Option<Letter> {
    Letter::read(PIECES.iter().find(|piece| piece.1.eq_ignore_ascii_case(code))?.0)
}

/// The side whose sign `text` starts with, and the rest of it.
fn split_side(text: &str) -> Option<(Side, &str)> {
    text.strip_prefix('+').map(|rest| (Side::White, rest)).or(text.strip_prefix('-').map(|rest| (Side::Black, rest)))
}

/// Reads a rank. Its spaces are not counted, since editors strip and squeeze them.
fn row_in(text: &str) -> Option<Vec<Option<Letter>>> {
    let (mut row, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (letter, length) = match split_side(rest) {
            Some((side, code)) => (Some(letter_in(code.get(..2)?)?.of(side)), 3),
            None => rest.starts_with('*').then_some((None, 1))?,
        };
        row.push(letter);
        rest = rest[length..].trim_start();
    }
    Some(row)
}

/// Splits a list such as `82HI22KA` into squares and pieces.
fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let entry = move |at: usize| text.get(at..(at + 4).min(text.len())).and_then(|entry| entry.split_at_checked(2));
    (0..text.len()).step_by(4).map(move |at| entry(at).unwrap_or_default())
}

#[derive(Default)]
struct Reader {
    parsed: Parsed,
    rows: Vec<(Vec<Option<Letter>>, u64)>,
    /// The pieces as they stand. A move names its piece as it arrives, so only they can tell a promotion.
    setup: Option<Setup>,
}

fn game(lines: &[Line]) -> Result<Parsed> {
    let mut reader = Reader { parsed: Parsed::at(lines.first().map_or(1, |line| line.1)), ..Reader::default() };
    for &(text, line) in lines.iter().filter(|line| line.0 != "/" && !is_version(line.0)) {
        let mut rest = text;
        while !rest.is_empty() && !reader.read_text(rest, line) {
            let statement;
            (statement, rest) = rest.split_once(',').map_or((rest, ""), |parts| (parts.0, parts.1.trim_start()));
            reader.read_statement(statement.trim_end(), line)?;
        }
    }
    reader.begin()?;
    Ok(Parsed { first_ply: Some(1), ..reader.parsed })
}

impl Reader {
    /// Reads a comment, a name or a key, which takes the rest of its line. Says whether `text` was one.
    fn read_text(&mut self, text: &str, line: u64) -> bool {
        if let Some(comment) = text.strip_prefix('\'') {
            // Before the moves, a plain comment is about the file and not the game.
            if comment.starts_with('*') || self.parsed.start.is_some() {
                self.parsed.add_comment(comment.trim_start_matches('*'));
            }
        } else if let Some((side, name)) = text.strip_prefix('N').and_then(split_side) {
            self.parsed.add_tag(side.into(), name, line);
        } else if let Some((key, value)) = text.strip_prefix('$').and_then(|rest| rest.split_once(':')) {
            match TAGS.iter().find(|tag| tag.0 == key) {
                _ if key == "START_TIME" => self.parsed.add_date(value, line),
                tag => self.parsed.add_tag(tag.map_or(key, |tag| tag.1), value, line),
            }
        } else {
            return false;
        }
        true
    }

    fn read_statement(&mut self, text: &str, line: u64) -> Result<()> {
        let refusal = |what: &str| format!("line {line}: {} is not {what}", quoted(text));
        let has_begun = self.parsed.start.is_some();
        match (text.as_bytes(), split_side(text)) {
            ([], _) => {}
            ([b'P', b'I' | b'+' | b'-' | b'1'..=b'9', ..], _) if has_begun => {
                bail!("line {line}: a position comes after the moves have begun; put a line with `/` between games")
            }
            ([b'P', rank @ b'1'..=b'9', ..], _) => {
                let is_due = usize::from(rank - b'1') == self.rows.len() && self.setup.is_none();
                let row = row_in(&text[2..]).filter(|_| is_due);
                self.rows.push((row.with_context(|| refusal("the next rank; write it like `P2 * -HI * …`"))?, line));
            }
            ([b'P', b'I' | b'+' | b'-', ..], _) => {
                self.set_up(&text[1..])?
                    .with_context(|| refusal("a list of pieces that fits the board, like `P+99KY00FU` or `PI82HI`"))?;
            }
            (_, Some((side, ""))) if !has_begun => {
                self.setup()?.turn = side;
                self.begin()?;
            }
            (_, Some((side, rest))) => {
                self.read_move(side, rest, line)?.with_context(|| refusal("a move; write it like +7776FU"))?
            }
            ([b'T' | b't', b'0'..=b'9', ..], _) => {
                let seconds = text[1..].split('.').next().and_then(|seconds| seconds.parse().ok());
                self.parsed.add_time(seconds.with_context(|| refusal("a time; write seconds, like T12"))?);
            }
            ([b'%', ..], _) => self.read_ending(text, line),
            _ if has_begun => bail!("{}; start a comment with `'`", refusal("a move, a time or an ending")),
            _ => self.parsed.pass_over((text, line)),
        }
        Ok(())
    }

    fn setup(&mut self) -> Result<&mut Setup> {
        let empty = Setup::empty(shogi::usual_shape());
        let setup = match self.setup.take() {
            None if !self.rows.is_empty() => shogi::setup_of(&self.rows)?,
            setup => setup.unwrap_or(empty),
        };
        Ok(self.setup.insert(setup))
    }

    /// Carries out `I` with its handicap, or a side's list of pieces. Returns `None` if that cannot be done.
    fn set_up(&mut self, text: &str) -> Result<Option<()>> {
        let setup = self.setup()?;
        let (shape, Some(game)) = (setup.shape, shogi::game_on(setup.shape)) else { return Ok(None) };
        let Some((side, list)) = split_side(text) else {
            *setup = shogi::usual_start(game)?;
            return Ok(entries(&text[1..]).try_for_each(|(digits, code)| {
                let removed = setup.letters[shogi::square_in(digits, shape)?].take()?;
                (Some(removed.capital()) == letter_in(code)).then_some(())
            }));
        };
        Ok(entries(list).try_for_each(|entry| {
            match entry {
                ("00", "AL") => shogi::give_the_rest(setup, side)?,
                ("00", code) => setup.hands.push(letter_in(code)?.of(side)),
                (digits, code) => {
                    let place = &mut setup.letters[shogi::square_in(digits, shape)?];
                    place.replace(letter_in(code)?.of(side)).is_none().then_some(())?;
                }
            }
            (setup.hands.len() <= shape.area()).then_some(())
        }))
    }

    /// Fixes the start, unless that has been done.
    fn begin(&mut self) -> Result<()> {
        if self.parsed.start.is_none() {
            let (line, setup) = (self.rows.first().map_or(self.parsed.line, |row| row.1), self.setup()?.clone());
            ensure!(
                setup.pieces().next().is_some(),
                "line {line}: the game has no position; write `PI` before its moves"
            );
            (self.parsed.game, self.parsed.start) = (shogi::game_on(setup.shape), Some((shogi::fen_of(&setup), line)));
        }
        Ok(())
    }

    /// Reads a move after its sign. Returns `None` if it does not have the form of one.
    fn read_move(&mut self, side: Side, text: &str, line: u64) -> Result<Option<()>> {
        if self.parsed.start.is_none() {
            self.setup()?.turn = side;
            self.begin()?;
        }
        let setup = self.setup()?;
        let shape = setup.shape;
        let fields = || {
            let from = if text.get(..2)? == "00" { None } else { Some(shogi::square_in(&text[..2], shape)?) };
            Some((from, shogi::square_in(text.get(2..4)?, shape)?, letter_in(text.get(4..)?)?))
        };
        let Some((from, to, letter)) = fields() else { return Ok(None) };
        ensure!(setup.turn == side, "line {line}: the same side moves twice; add the move that is missing");
        let moved = from.and_then(|from| setup.letters[from].take()).map(Letter::capital);
        let promotes = letter.has_plus && moved == Some(Letter::plain(letter.character));
        (setup.letters[to], setup.turn) = (Some(letter.of(side)), !side);
        let letter = Letter { has_plus: letter.has_plus && !promotes, ..letter };
        self.parsed.add_move(shogi::move_text(letter, from, to, promotes, shape), line).map(Some)
    }

    /// Servers may write several endings, of which the first counts.
    fn read_ending(&mut self, text: &str, line: u64) {
        if self.parsed.termination.is_some_and(|ending| ending.0.is_final()) {
            return;
        }
        let offender = split_side(&text[1..]).filter(|parts| parts.1 == "ILLEGAL_ACTION");
        self.parsed.result = offender.map(|(side, _)| (Some(!side), line));
        match Termination::called(if offender.is_some() { "%ILLEGAL_MOVE" } else { text }) {
            Some(termination) => self.parsed.termination = Some((termination, line)),
            None => self.parsed.pass_over((text, line)),
        }
    }
}

//! The first field of a FEN: what stands on each square, as ranks between `/` or as lines.

use itertools::Itertools;

use crate::game::{PositionError, Setup};
use crate::grid::{Shape, Square};
use crate::piece::Letter;
use crate::text::{counted, number_in_words, quoted};

const WALL: Letter = Letter::plain('*');

/// The most pieces that two hands may hold.
const MOST_HELD: usize = 1000;

/// A piece or a wall, and any mark of promotion: `Q~`, or `Q(S)` for one that was an S.
type Occupant = (Letter, Option<Option<Letter>>);

/// Splits `text` into the position without its bracketed hands, and the letters between the brackets.
pub(super) fn without_hands(text: &str) -> (String, &str) {
    let opened = text.split_once('[').filter(|parts| !parts.0.contains('"'));
    let parts = opened.and_then(|(before, rest)| Some((before, rest.split_once(']')?)));
    parts.map_or((text.to_owned(), ""), |(before, (hands, after))| (format!("{}{after}", before.trim_end()), hands))
}

pub(super) fn read_hands(text: &str) -> Result<Vec<Letter>, PositionError> {
    let (mut hands, mut rest) = (Vec::new(), if text.trim() == "-" { "" } else { text.trim() });
    while !rest.is_empty() {
        let (letter, after) = Letter::split(rest).ok_or_else(|| {
            PositionError::new(format!("{} is not a hand", quoted(text)), "write a letter for each piece, as in [QNpp]")
        })?;
        hands.push(letter);
        rest = after.trim_start();
    }
    if hands.len() > MOST_HELD {
        let cause = "the hands are over the limit of 1,000 pieces";
        return Err(PositionError::new(cause, "hold fewer, or make the drops `endless`"));
    }
    Ok(hands)
}

/// Splits off the piece that `text` starts with.
fn split_piece(text: &str) -> Option<(Occupant, &str)> {
    let (letter, rest) = Letter::split(text)?;
    let opened = rest.strip_prefix('(').and_then(Letter::split);
    let named = opened.and_then(|(origin, rest)| Some((Some(origin.capital()), rest.strip_prefix(')')?)));
    let mark = named.or(rest.strip_prefix('~').map(|rest| (None, rest)));
    Some(mark.map_or(((letter, None), rest), |(origin, rest)| ((letter, Some(origin)), rest)))
}

/// Reads the squares of one rank, or returns the first bad character. If `is_long`, `10` to `16` are single numbers.
fn squares_in(row: &str, is_long: bool) -> Result<Vec<Option<Occupant>>, char> {
    let (mut squares, mut rest) = (Vec::new(), row);
    while let Some(c) = rest.chars().next() {
        let mut after = &rest[c.len_utf8()..];
        match c.to_digit(10) {
            Some(mut count @ 1..) => {
                let next = after.chars().next().and_then(|next| next.to_digit(10));
                if let Some(units @ 0..=6) = next.filter(|_| is_long && count == 1) {
                    (count, after) = (10 + units, &after[1..]);
                }
                squares.extend(vec![None; count as usize]);
            }
            _ if c == '.' => squares.push(None),
            _ if c == WALL.character => squares.push(Some((WALL, None))),
            _ if c.is_whitespace() => {}
            _ => {
                let (piece, beyond) = split_piece(rest).ok_or(c)?;
                squares.push(Some(piece));
                after = beyond;
            }
        }
        rest = after;
    }
    Ok(squares)
}

/// Splits a position into its ranks and the fields that follow them.
fn split(text: &str, shape: Shape) -> (Vec<&str>, Vec<&str>) {
    let mut words = text.split_whitespace();
    let first = words.next().unwrap_or_default();

    let fills_the_board = || squares_in(first, shape.files() > 9).is_ok_and(|squares| squares.len() == shape.area());
    if text.contains('/') || (shape.ranks() == 1 && fills_the_board()) {
        return (first.split('/').collect(), words.collect());
    }
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    (lines.by_ref().take(shape.ranks() as usize).collect(), lines.flat_map(str::split_whitespace).collect())
}

impl Setup {
    /// The letter of a piece, or `*` for a wall.
    pub(crate) fn mark_at(&self, square: Square) -> Option<Letter> {
        self.letters[square].or(self.walls.has(square).then_some(WALL))
    }

    /// The files and ranks that `text` has, if its ranks are all of one length.
    pub(crate) fn apparent_size(text: &str) -> Option<(usize, usize)> {
        let text = &*without_hands(text.split(';').next()?.trim()).0;
        let rows: Vec<&str> = if text.contains('/') {
            split(text, Shape::LARGEST).0
        } else {
            let is_rank = |line: &&str| {
                !matches!(line.split_whitespace().next(), Some("w" | "b")) || line.len() == text.find('\n').unwrap_or(0)
            };
            text.lines().map(str::trim).filter(|line| !line.is_empty()).take_while(is_rank).collect()
        };
        [false, true].into_iter().find_map(|is_long| {
            let mut lengths = rows.iter().map(|row| squares_in(row, is_long).ok().map(|squares| squares.len()));
            Some((lengths.all_equal_value().ok()??, rows.len()))
        })
    }
}

/// Reads the pieces and walls, and returns the remaining fields unread.
pub(super) fn read(text: &str, shape: Shape) -> Result<(Setup, Vec<&str>), PositionError> {
    let (mut setup, (rows, fields)) = (Setup::empty(shape), split(text, shape));
    if rows.len() != shape.ranks() as usize {
        let (cause, ranks) = (format!("the position has {}", counted(rows.len(), "rank")), shape.ranks());
        let form = if rows.len() > 1 && !text.contains('/') { "one a line" } else { "with `/` between them" };
        let remedy = format!("write {}, from rank {ranks} down, {form}", number_in_words(ranks as usize));
        return Err(PositionError::new(cause, remedy));
    }
    for (y, row) in (0..shape.ranks()).rev().zip(rows) {
        let squares = squares_in(row, shape.files() > 9 || row.contains("10")).map_err(|stray| {
            let cause = format!("rank {} holds {}", y + 1, quoted(&stray.to_string()));
            PositionError::new(cause, "write letters for pieces, digits or dots for empty squares, and * for walls")
        })?;
        if squares.len() != shape.files() as usize {
            let cause = format!("rank {} ({}) is {} long", y + 1, quoted(row), counted(squares.len(), "square"));
            return Err(PositionError::new(cause, format!("make it {}", number_in_words(shape.files() as usize))));
        }
        for (square, occupant) in (0..).map(|x| Square::at(x, y)).zip(squares) {
            let letter = occupant.map(|occupant| occupant.0);
            setup.origins.extend(occupant.and_then(|occupant| Some((square, occupant.1?))));
            setup.letters[square] = letter.filter(|&letter| letter != WALL);
            setup.walls |= square.set().when(letter == Some(WALL));
        }
    }

    Ok((setup, fields))
}

pub(super) fn write(setup: &Setup) -> String {
    let occupant = |square: Square| {
        let origin = setup.origins.iter().find(|mark| mark.0 == square).filter(|_| setup.letters[square].is_some());
        let mark = origin.map(|mark| mark.1.map_or("~".to_owned(), |letter| format!("({letter})")));
        setup.mark_at(square).map(|letter| format!("{letter}{}", mark.unwrap_or_default()))
    };
    let rank = |y| {
        let row: Vec<Option<String>> = (0..setup.shape.files()).map(|x| occupant(Square::at(x, y))).collect();
        let runs = row.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect::<String>()
    };
    let hands: String = setup.hands.iter().map(Letter::to_string).collect();
    let hands = if setup.shows_hands || !hands.is_empty() { format!("[{hands}]") } else { hands };
    (0..setup.shape.ranks()).rev().map(rank).join("/") + &hands
}

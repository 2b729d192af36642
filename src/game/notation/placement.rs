//! The first field of a FEN: what stands on each square, as ranks between `/` or as lines.

use crate::game::{PositionError, Setup};
use crate::grid::{Shape, Square};
use crate::piece::Letter;
use crate::text::{counted, number_in_words, quoted};

const WALL: Letter = Letter::plain('*');

/// Each square of a rank, or else its first character that stands for none. Where `is_long`, `10` to `16` are numbers.
fn squares_in(row: &str, is_long: bool) -> Result<Vec<Option<Letter>>, char> {
    let (mut squares, mut chars) = (Vec::new(), row.chars().peekable());
    while let Some(c) = chars.next() {
        match c.to_digit(10) {
            Some(count @ 1..) => {
                let units = chars.next_if(|next| is_long && count == 1 && ('0'..='6').contains(next));
                squares.extend(vec![
                    None;
                    units.and_then(|units| units.to_digit(10)).map_or(count, |units| 10 + units)
                        as usize
                ]);
            }
            _ if c == '.' => squares.push(None),
            _ if c == WALL.character || c.is_ascii_alphabetic() => squares.push(Some(Letter::plain(c))),
            _ if c == '+' => {
                let character = chars.next_if(char::is_ascii_alphabetic).ok_or(c)?;
                squares.push(Some(Letter { character, has_plus: true }));
            }
            _ if c.is_whitespace() => {}
            _ => return Err(c),
        }
    }
    Ok(squares)
}

/// Its ranks, and the words after them.
fn split(text: &str, shape: Shape) -> (Vec<&str>, Vec<&str>) {
    let mut words = text.split_whitespace();
    let first = words.next().unwrap_or_default();
    let first = ["[]", "[-]"].into_iter().find_map(|no_hands| first.strip_suffix(no_hands)).unwrap_or(first);
    let fills_the_board = || squares_in(first, shape.files() > 9).is_ok_and(|squares| squares.len() == shape.area());
    if text.contains('/') || (shape.ranks() == 1 && fills_the_board()) {
        return (first.split('/').collect(), words.collect());
    }
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    (lines.by_ref().take(shape.ranks() as usize).collect(), lines.flat_map(str::split_whitespace).collect())
}

impl Setup {
    /// The files and ranks that `text` has, if its ranks are all of one length.
    pub(crate) fn apparent_size(text: &str) -> Option<(usize, usize)> {
        let text = text.split(';').next()?.trim();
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
            let files = lengths.next()??;
            lengths.all(|length| length == Some(files)).then_some((files, rows.len()))
        })
    }
}

/// The pieces and walls, and the words that follow them.
pub(super) fn read(text: &str, shape: Shape) -> Result<(Setup, Vec<&str>), PositionError> {
    let (mut setup, (rows, fields)) = (Setup::empty(shape), split(text, shape));
    if rows.len() != shape.ranks() as usize {
        let (cause, ranks) = (format!("the position has {}", counted(rows.len(), "rank")), shape.ranks());
        let form = if rows.len() > 1 && !text.contains('/') { "one a line" } else { "with `/` between them" };
        return Err(PositionError::new(
            cause,
            format!("write {}, from rank {ranks} down, {form}", number_in_words(ranks as usize)),
        ));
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
        for (square, letter) in (0..).map(|x| Square::at(x, y)).zip(squares) {
            setup.letters[square] = letter.filter(|&letter| letter != WALL);
            setup.walls |= square.set().when(letter == Some(WALL));
        }
    }
    Ok((setup, fields))
}

impl Setup {
    /// The letter of a piece, or `*` for a wall.
    pub(crate) fn mark_at(&self, square: Square) -> Option<Letter> {
        self.letters[square].or(self.walls.has(square).then_some(WALL))
    }
}

pub(super) fn write(setup: &Setup) -> String {
    let rank = |y| {
        let row: Vec<Option<Letter>> = (0..setup.shape.files()).map(|x| setup.mark_at(Square::at(x, y))).collect();
        let runs = row.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), |letter| letter.to_string())).collect::<String>()
    };
    (0..setup.shape.ranks()).rev().map(rank).collect::<Vec<_>>().join("/")
}

//! Xiangqi's `C2=5`: a piece, its file, a direction, and a file or a distance. Each side counts files from its own right.
//!
//! Pieces that share a file are told apart by their places, as in `C+=5`. The Chinese form has the same four parts.

use itertools::Itertools;

use crate::game::notation::spelling::without_marks;
use crate::game::{Move, MoveError, Position, Rules};
use crate::grid::{Side, Square, SquareSet};
use crate::piece::Letter;

/// The letters of FEN that this notation writes otherwise.
const RENAMED: [(char, char); 2] = [('N', 'H'), ('B', 'E')];
/// The pieces that never move along a file or a rank, so that the direction tells two on one file apart.
const DIAGONAL: [char; 2] = ['A', 'E'];
const SOLDIER: char = 'P';
const CHINESE: [(&str, char); 19] = [
    ("帅帥将將", 'K'),
    ("仕士", 'A'),
    ("相象", 'E'),
    ("马馬傌", 'H'),
    ("车車俥", 'R'),
    ("炮砲包", 'C'),
    ("兵卒", 'P'),
    ("进進前＋", '+'),
    ("退后後－", '-'),
    ("平中.＝", '='),
    ("一１", '1'),
    ("二２", '2'),
    ("三３", '3'),
    ("四４", '4'),
    ("五５", '5'),
    ("六６", '6'),
    ("七７", '7'),
    ("八８", '8'),
    ("九９", '9'),
];

impl Rules {
    /// The letter that this game has for the kind that WXF calls `letter`.
    pub(in crate::game) fn letter_for_wxf(&self, letter: char) -> char {
        let renamed = RENAMED.iter().find(|pair| pair.1 == letter && self.slot_of(Letter::plain(letter)).is_none());
        renamed.map_or(letter, |pair| pair.0)
    }

    pub(crate) fn wxf_letter(&self, letter: char) -> char {
        RENAMED
            .iter()
            .find(|pair| pair.0 == letter && self.letter_for_wxf(pair.1) == letter)
            .map_or(letter, |pair| pair.1)
    }
}

/// Which piece a move names.
#[derive(Clone, Copy)]
struct Mover {
    letter: char,
    file: Option<i32>,
    /// Its place among those that share a file: `+` in front, `=` in the middle, `-` behind, or a number from the front.
    place: Option<char>,
}

impl Position {
    fn file_from_right(&self, square: Square) -> i32 {
        if self.turn == Side::White { self.shape().files() - square.x() } else { square.x() + 1 }
    }

    /// The direction and the number that end a move's text.
    fn course(&self, from: Square, to: Square) -> (char, i32) {
        let advance = self.shape().own_rank(to, self.turn) - self.shape().own_rank(from, self.turn);
        let direction = ['-', '=', '+'][(advance.signum() + 1) as usize];
        (direction, if from.x() == to.x() { advance.abs() } else { self.file_from_right(to) })
    }

    /// The mover's pieces of one kind, with a list for each file from the right, and each list from the front.
    fn files_holding(&self, slot: usize) -> Vec<Vec<Square>> {
        let order = |square: &Square| (self.file_from_right(*square), -self.shape().own_rank(*square, self.turn));
        let pieces = self.board.of_type(slot, self.turn).into_iter().sorted_by_key(order).collect_vec();
        pieces.chunk_by(|one, other| one.x() == other.x()).map(<[Square]>::to_vec).collect()
    }

    fn pieces_named(&self, slot: usize, mover: Mover) -> SquareSet {
        let mut files = self.files_holding(slot);
        files.retain(|file| mover.file.is_none_or(|number| self.file_from_right(file[0]) == number));
        let shared = files.iter().filter(|file| file.len() > 1);
        match mover.place {
            None => files.concat().into_iter().collect(),
            Some('+') => shared.map(|file| file[0]).collect(),
            Some('-') => shared.map(|file| file[file.len() - 1]).collect(),
            Some('=') => shared.filter(|file| file.len() == 3).map(|file| file[1]).collect(),
            Some(number) => shared.flatten().copied().nth(number as usize - '1' as usize).into_iter().collect(),
        }
    }
}

pub(super) fn write(position: &Position, mv: Move, legal: &[Move]) -> Option<String> {
    let slot = position.mover(mv).filter(|_| mv.is_plain())?;
    let (letter, file) =
        (position.rules.wxf_letter(position.letter_at(mv.from).character), position.file_from_right(mv.from));
    let files = position.files_holding(slot);
    let own = files.iter().find(|file| file.contains(&mv.from))?;
    let place = own.iter().position(|&square| square == mv.from)?;
    let mover = match own.len() {
        count if count == 1 || DIAGONAL.contains(&letter) => format!("{letter}{file}"),
        2 if files.iter().filter(|file| file.len() > 1).count() == 1 => format!("{letter}{}", ['+', '-'][place]),
        _ => format!("{}{file}", place + 1),
    };
    let (direction, number) = position.course(mv.from, mv.to);
    // An invented piece may have two moves that this notation cannot tell apart.
    Some(format!("{mover}{direction}{number}"))
        .filter(|text| fitting(position, text, legal).is_some_and(|moves| moves == [mv]))
}

pub(super) fn has_form(text: &str) -> bool {
    parts(text).is_some()
}

/// Reads the four parts of a move. Some writers give both a place and a file, as in `前兵七平六`.
fn parts(text: &str) -> Option<(Mover, (char, i32))> {
    let plain =
        |c: char| CHINESE.iter().find(|entry| entry.0.contains(c)).map_or(c.to_ascii_uppercase(), |entry| entry.1);
    let (first, second, third, direction, number) = match *without_marks(text).chars().map(plain).collect_vec() {
        [first, second, direction, number] => (first, second, None, direction, number),
        [place @ ('+' | '=' | '-'), letter @ 'A'..='Z', file @ '1'..='9', direction, number] => {
            (place, letter, Some(file), direction, number)
        }
        _ => return None,
    };
    let digit = |c: char| c.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as i32);
    let is_place = |c: char| "+=-".contains(c) || digit(c).is_some();
    let (letter, file, place) = match (first.is_ascii_alphabetic(), second) {
        (true, '1'..='9') => (first, digit(second), None),
        (true, '+' | '=' | '-') => (first, None, Some(second)),
        // Some programs number the soldiers that share a file with letters.
        (true, 'A'..='E') if first == SOLDIER => (first, None, Some(char::from(second as u8 - b'A' + b'1'))),
        (false, 'A'..='Z') if is_place(first) => (second, third.and_then(digit), Some(first)),
        (false, '1'..='9') if is_place(first) => (SOLDIER, digit(second), Some(first)),
        _ => return None,
    };
    "+=-".contains(direction).then_some((Mover { letter, file, place }, (direction, digit(number)?)))
}

fn fitting(position: &Position, text: &str, legal: &[Move]) -> Option<Vec<Move>> {
    let (mover, course) = parts(text)?;
    let pieces = position
        .pieces_named(position.rules.slot_of(Letter::plain(position.rules.letter_for_wxf(mover.letter)))?, mover);
    let fits = |mv: &Move| mv.moves_a_piece() && pieces.has(mv.from) && position.course(mv.from, mv.to) == course;
    Some(legal.iter().copied().filter(fits).collect())
}

fn why_none(position: &Position, text: &str) -> Option<String> {
    let (mover, course) = parts(text)?;
    let slot = position.rules.slot_of(Letter::plain(position.rules.letter_for_wxf(mover.letter)))?;
    let (side, name) = (position.rules.side_name(position.turn), position.rules.kind_name(slot));
    let pieces = position.pieces_named(slot, mover);
    let target = |from: Square| {
        let mut stops = position.role_at(from).tables.stops(from).either().into_iter();
        Some((from, stops.find(|&to| position.course(from, to) == course)?))
    };
    Some(match (pieces.into_iter().find_map(target), mover.file) {
        (Some((from, to)), _) => position.why_not(from, to),
        _ if pieces.any() => position.rules.moves_in_a_clause(slot),
        (_, Some(file)) if mover.place.is_none() => format!("{side} has no {name} on file {file}"),
        _ => format!("{side} has no {name} in that place among others on one file"),
    })
}

pub(super) fn read(position: &Position, text: &str, legal: &[Move]) -> Option<Result<Move, MoveError>> {
    if let Some(moves) = fitting(position, text, legal) {
        return Some(position.sole(&moves, legal, || why_none(position, text).unwrap_or_default()));
    }
    // Some sites write algebraic moves with this notation's letters, as in `Hxg7`.
    let letter = text
        .chars()
        .next()
        .map(|first| position.rules.letter_for_wxf(first))
        .filter(|&letter| !text.starts_with(letter))?;
    let is_algebraic = text.contains(|c: char| c.is_ascii_lowercase());
    is_algebraic.then(|| position.read_algebraic(&format!("{letter}{}", &text[1..]), legal, Position::algebraic))
}

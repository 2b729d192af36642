//! Shogi's `P-7f`, `G6ax5b`, `Bx2b+` and `N*4e`. It also reads USI's `7g7f`, and ranks as digits, as in `P76`.

use crate::game::notation::spelling::{marks_after, without_marks};
use crate::game::{Move, MoveError, MoveType, Position};
use crate::grid::{Shape, Square};
use crate::piece::Letter;

/// Fairy-Stockfish's and pychess's letters for promoted pieces, each with the letters of those that promote to it.
const PROMOTED: [(char, &str); 3] = [('D', "R"), ('H', "B"), ('G', "PLNS")];

pub(super) fn write(position: &Position, mv: Move, legal: &[Move]) -> Option<String> {
    let (rules, to) = (&position.rules, position.rules.square_name(mv.to));
    if let Some(slot) = mv.dropped() {
        return Some(format!("{}*{to}", rules.letter(slot)));
    }
    let letter = (mv.move_type == MoveType::None).then(|| position.letter_at(mv.from))?;
    let is_rival = |other: &Move| {
        other.moves_a_piece() && other.to == mv.to && other.from != mv.from && position.letter_at(other.from) == letter
    };
    let from = if legal.iter().any(is_rival) { rules.square_name(mv.from) } else { String::new() };
    let promotion = match mv.promotion() {
        None => "",
        Some(slot) if position.gains_a_plus(mv.from, slot) => "+",
        Some(slot) if position.mover(mv) == Some(slot) => "=",
        Some(_) => return None,
    };
    Some(format!("{letter}{from}{}{to}{promotion}", if position.victims(mv).any() { 'x' } else { '-' }))
}

/// The square that `text` starts with, and the rest of it.
fn split_square(text: &str, shape: Shape) -> Option<(Square, &str)> {
    let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let (file, rest) = text.split_at_checked(if shape.files() > 9 { digits } else { 1 })?;
    let rank = rest.chars().next()?.to_digit(36).map(|digit| if digit > 9 { digit - 9 } else { digit })?;
    Some((shape.square(shape.files() - i32::from(file.parse::<u8>().ok()?), shape.ranks() - rank as i32)?, &rest[1..]))
}

/// The same move in algebraic notation, if `text` has the form of this one.
fn as_algebraic(position: &Position, text: &str) -> Option<String> {
    let (bare, shape) = (without_marks(text), position.shape());
    let (letter, rest) = Letter::split(&bare).map_or((None, &*bare), |(letter, rest)| (Some(letter.capital()), rest));
    let (from, rest) = match split_square(rest, shape) {
        Some((from, rest)) if !rest.is_empty() => (Some(from), rest),
        _ => (None, rest),
    };
    let (to, "") = split_square(rest.strip_prefix(['-', 'x', '*', '\'']).unwrap_or(rest), shape)? else { return None };
    let on_board = from.filter(|&from| position.board.pieces().has(from)).map(|from| position.letter_at(from));
    let (letter, capture) = (letter.or(on_board), if rest.starts_with('x') { "x" } else { "" });
    let promotion = match (letter, marks_after(text).chars().next()) {
        (Some(letter), Some('+')) => format!("={}", Letter { has_plus: true, ..letter }),
        (Some(letter), Some('=')) => format!("={letter}"),
        _ => String::new(),
    };
    Some(match from {
        None if rest.starts_with(['*', '\'']) => format!("{}@{to}", letter?),
        None => format!("{}{capture}{to}{promotion}", letter?),
        Some(from) if letter == on_board => format!("{from}{capture}{to}{promotion}"),
        Some(from) => format!("{}{from}{capture}{to}{promotion}", letter?),
    })
}

pub(super) fn has_form(text: &str) -> bool {
    let text = without_marks(text);
    let start = text.trim_start_matches('+').as_bytes();
    matches!(start, [b'A'..=b'Z', .., b'-' | b'x' | b'*' | b'\'', b'1'..=b'9', b'a'..=b'i'])
}

/// The ways to write an algebraic move with `+` letters, if it has one of [`PROMOTED`], as `Bxc7=H` and `Hd6` do.
fn with_plus_letters(text: &str) -> Option<Vec<String>> {
    let bare = without_marks(text);
    let origins = |letter: &str| PROMOTED.iter().find(|entry| letter.chars().eq([entry.0])).map(|entry| entry.1);
    let (first, rest) = bare.split_at_checked(1)?;
    let Some((step, promoted)) = bare.split_once('=') else {
        return Some(origins(first)?.chars().map(|origin| format!("+{origin}{rest}")).collect());
    };
    let mover = if first.contains(char::is_uppercase) { first } else { "P" };
    origins(promoted)?.contains(mover).then(|| vec![format!("{step}=+{mover}")])
}

pub(super) fn read(position: &Position, text: &str, legal: &[Move]) -> Option<Result<Move, MoveError>> {
    if let Some(text) = as_algebraic(position, text) {
        return Some(position.read_algebraic(&text, legal, Position::written));
    }
    let read = |text: &String| position.read_algebraic(text, legal, Position::algebraic).ok();
    let fitting: Vec<Move> = with_plus_letters(text)?.iter().filter_map(read).collect();
    (!fitting.is_empty()).then(|| position.sole(&fitting, legal, String::new))
}

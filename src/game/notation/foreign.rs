//! Positions as the programs of other games write them, each brought to FEN.

use itertools::Itertools;

use super::move_writing::OMITTED_LETTER;
use super::native::numbers;
use crate::game::{Notation, PositionError, Rules, Setup};
use crate::grid::Side;
use crate::piece::Letter;
use crate::text::quoted;

/// Returns `text` as FEN. Text of no form that is known here is returned as it is.
pub(super) fn as_fen(text: &str, rules: &Rules) -> Result<String, PositionError> {
    let words = text.split_whitespace().collect_vec();
    let has_sfen = rules.notation() == Notation::Hodges && !text.contains('[');
    match *words {
        ["position", "sfen", board, turn, hands, ref rest @ ..] | ["sfen", board, turn, hands, ref rest @ ..] => {
            from_sfen(board, turn, hands, rest)
        }
        [_, turn @ ("b" | "w"), "-"] if has_sfen => Err(PositionError::new(
            format!("`{turn} -` gives the move to one side in SFEN, and to the other in FEN"),
            "start an SFEN with `sfen`, or end a FEN's ranks with `[]`",
        )),
        [board, turn, hands, ref rest @ ..] if has_sfen && rest.len() < 2 && is_sfen_hand(hands) => {
            from_sfen(board, turn, hands, rest)
        }
        [board, turn @ ("x" | "o" | "X" | "O"), ref rest @ ..] if rules.slots().len() == 1 => {
            Ok(from_ataxx(board, turn, rest, rules.letter(0)))
        }
        _ if is_pdn(text) => from_pdn(text, rules),
        [board, ref rest @ ..] if rules.notation() == Notation::Wxf && board.contains('/') => {
            Ok(from_wxf(board, rest, rules))
        }
        _ => Ok(text.to_owned()),
    }
}

/// Whether a position is written as PDN's lists of squares.
pub(crate) fn is_pdn(text: &str) -> bool {
    text.split_once(':').is_some_and(|(turn, _)| ["W", "B", "w", "b", "?"].contains(&turn.trim()))
}

fn is_sfen_hand(field: &str) -> bool {
    field == "-" || field.ends_with(|c: char| c.is_ascii_alphabetic())
}

/// SFEN calls the first player black, writes `3p` for `ppp`, and numbers plies.
fn from_sfen(board: &str, turn: &str, hands: &str, rest: &[&str]) -> Result<String, PositionError> {
    let refusal =
        |field: &str, what: &str, remedy| PositionError::new(format!("{} is not {what}", quoted(field)), remedy);
    let turn = match turn {
        "b" => 'w',
        "w" => 'b',
        _ => return Err(refusal(turn, "a side to move", "write `b` for the first player, or `w`")),
    };
    let held = |entry: &str| {
        let count = entry.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let repeats = if count.is_empty() { 1 } else { count.parse::<u8>().ok()? };
        Some(entry[count.len()..].repeat(repeats.into())).filter(|_| count != entry)
    };
    let entries = hands.split_inclusive(|c: char| c.is_ascii_alphabetic()).filter(|_| hands != "-");
    let letters: Option<String> = entries.map(held).collect();
    let letters = letters.ok_or_else(|| refusal(hands, "a hand", "write counts and letters, as in `B2Pn`, or `-`"))?;
    let ply = if rest.is_empty() { Ok(1) } else { rest.join(" ").parse::<u32>() };
    let ply = ply.map_err(|_| refusal(&rest.join(" "), "a move number", "write a whole number"))?;
    Ok(format!("{board}[{letters}] {turn} - - 0 {}", ply.div_ceil(2)))
}

/// Ataxx's programs write `x` for the first player, `o` for the second, and `-` for a wall.
fn from_ataxx(board: &str, turn: &str, rest: &[&str], letter: Letter) -> String {
    let [white, black] = Side::BOTH.map(|side| letter.of(side).to_string());
    let square = |c: char| match c.to_ascii_lowercase() {
        'x' => white.clone(),
        'o' => black.clone(),
        '-' => "*".to_owned(),
        _ => c.to_string(),
    };
    let turn = if turn.eq_ignore_ascii_case("x") { 'w' } else { 'b' };
    format!("{} {turn} - - {}", board.chars().map(square).collect::<String>(), rest.join(" "))
}

/// Xiangqi's programs may write WXF's letters, and `r` for Red.
fn from_wxf(board: &str, rest: &[&str], rules: &Rules) -> String {
    let renamed =
        |c: char| Letter::plain(rules.letter_for_wxf(c.to_ascii_uppercase())).of(Letter::plain(c).side()).character;
    let fields = rest.iter().enumerate().map(|(index, &field)| if (index, field) == (0, "r") { "w" } else { field });
    format!("{} {}", board.chars().map(renamed).collect::<String>(), fields.format(" "))
}

/// PDN lists each side's squares, as in `W:W21,22,K5:B1-12`.
fn from_pdn(text: &str, rules: &Rules) -> Result<String, PositionError> {
    let text: String = text.trim_end_matches('.').to_ascii_uppercase().split_whitespace().collect();
    let (mut setup, shape) = (Setup::empty(rules.shape()), rules.shape());
    let side_of = |field: &str| Side::BOTH.into_iter().find(|side| field.starts_with(&side.to_string()[..1]));
    setup.turn = side_of(&text)
        .ok_or_else(|| PositionError::new("it does not say who moves".to_owned(), "write `W` or `B` for the `?`"))?;
    let squares_in = |entry: &str| {
        let (first, last) = entry.split_once('-').unwrap_or((entry, entry));
        let numbered = |number: &str| {
            number.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < numbers::squares(shape).count())
        };
        let range = numbered(first).zip(numbered(last)).filter(|(first, last)| first <= last);
        let squares = range.map(|(first, last)| numbers::squares(shape).take(last + 1).skip(first).collect_vec());
        squares.or_else(|| shape.read_square(entry).ok().map(|square| vec![square]))
    };
    for field in text.split(':').skip(1).filter(|field| !field.is_empty()) {
        let refusal =
            |cause: String| PositionError::new(cause, "write each side's squares once, as in `W:W21,22,K5:B1-12`");
        let number =
            |digits: &str| digits.parse::<u32>().map_err(|_| refusal(format!("{} is not a count", quoted(field))));
        match (field.split_at_checked(1), side_of(field)) {
            (Some(("H", digits)), _) => setup.halfmove_clock = number(digits)?,
            (Some(("F", digits)), _) => setup.move_number = number(digits)?.max(1).into(),
            (Some((_, entries)), Some(side)) => {
                for entry in entries.split(',').filter(|entry| !entry.is_empty()) {
                    let (letter, place) =
                        entry.strip_prefix('K').map_or((OMITTED_LETTER, entry), |place| (Letter::plain('K'), place));
                    for square in squares_in(place)
                        .ok_or_else(|| refusal(format!("{} is not a square of this board", quoted(place))))?
                    {
                        if setup.letters[square].replace(letter.of(side)).is_some() {
                            return Err(refusal(format!("square {} has two pieces", rules.square_name(square))));
                        }
                    }
                }
            }
            _ => return Err(refusal(format!("{} starts with neither W nor B", quoted(field)))),
        }
    }
    setup.castling = Some(Vec::new());
    Ok(setup.to_string())
}

/// Writes a position as PDN's lists of squares. The two counts are an extension, so they are left out where possible.
pub(crate) fn as_pdn(setup: &Setup, rules: &Rules) -> String {
    let initial = |side: Side| side.to_string()[..1].to_owned();
    let list = |side: Side| {
        let entries = numbers::squares(setup.shape).filter_map(|square| {
            let letter = setup.letters[square].filter(|letter| letter.side() == side)?;
            Some(format!("{}{}", if letter.capital() == OMITTED_LETTER { "" } else { "K" }, rules.square_name(square)))
        });
        format!("{}{}", initial(side), entries.format(","))
    };
    let counts = (setup.halfmove_clock, setup.move_number);
    let counts = if counts == (0, 1) { String::new() } else { format!(":H{}:F{}", counts.0, counts.1) };
    format!("{}:{}:{}{counts}", initial(setup.turn), list(Side::White), list(Side::Black))
}

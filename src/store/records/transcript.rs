//! The moves of a game of placing stones, run together: reversi's `f5d6c3`, or four-in-a-row's `4453`.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::lines::{Line, lines, split_games};
use super::parsed::Parsed;
use crate::game::{Game, Move, Notation, is_null_move, looks_like_a_move};
use crate::grid::Shape;
use crate::text::quoted;

const PASS: &str = "--";
/// A line begins another game only if this many of its moves can open one. Otherwise, it goes on with the last.
const OPENING: usize = 4;

fn words_in(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}

/// Splits a word into squares, digits and passes. Whatever is left is one more move, so that it is refused.
fn moves_in(mut word: &str) -> impl Iterator<Item = String> {
    // A score such as `33-31` is not a run of columns.
    let is_score = word.contains(['-', '/']);
    std::iter::from_fn(move || {
        let is_next = |pass: &&str| word.get(..pass.len()).is_some_and(|start| start.eq_ignore_ascii_case(pass));
        let pass = ["pass", "pa", "ps", PASS].into_iter().find(is_next);
        let length = match word.as_bytes() {
            [] => return None,
            [b'0'..=b'9', ..] if !is_score => 1,
            [b'a'..=b'z' | b'A'..=b'Z', rest @ ..] if rest.first().is_some_and(u8::is_ascii_digit) => {
                1 + rest.iter().take_while(|byte| byte.is_ascii_digit()).count()
            }
            _ => pass.map_or(word.len(), str::len),
        };
        let mv;
        (mv, word) = word.split_at(length);
        Some(if pass.is_some() { PASS.to_owned() } else { mv.to_ascii_lowercase() })
    })
}

/// Whether a square alone is every move of the game, so that two squares can only be two moves.
fn only_places_stones(start: &Game) -> bool {
    let rules = start.rules();
    start.position().stone().is_some() && rules.slots().all(|slot| rules.kind(slot).movements().is_empty())
}

fn is_digit(mv: &str) -> bool {
    mv.len() == 1 && mv.parse::<u8>().is_ok()
}

fn is_square(mv: &str) -> bool {
    mv.starts_with(|c: char| c.is_ascii_alphabetic()) && mv[1..].parse::<u8>().is_ok()
}

/// Whether the only moves in `text` are digits with no move numbers, which may be columns as well as ICCF's.
pub(super) fn is_in_bare_digits(text: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_numbered = |line| words_in(line).next_tuple().is_some_and(|(number, mv)| number == "1" && mv.len() >= 4);
    let is_move = |word| looks_like_a_move(word, Shape::LARGEST) || Notation::of_move(word).is_some();
    lines(text).find(|line| words_in(line.0).all(is_number)).is_some_and(|line| !is_numbered(line.0))
        && !words_in(text).any(|word| !is_number(word) && is_move(word))
}

/// The moves of a word on the command line, if it is a transcript of several.
pub(crate) fn pasted_moves(word: &str, game: &Game) -> Option<Vec<String>> {
    let moves = moves_in(word).collect_vec();
    let is_run = moves.len() > 1 && moves.iter().all(|mv| is_digit(mv) || is_square(mv) || mv == PASS);
    (is_run && !is_null_move(word) && is_marker(word, Some(game))).then_some(moves)
}

/// Whether a transcript starts with this line. If no game is named, the line must be a long run of moves.
pub(super) fn is_marker(line: &str, named: Option<&Game>) -> bool {
    let moves = words_in(line).next().into_iter().flat_map(moves_in).take(5).collect_vec();
    match named {
        None => moves.len() == 5 && (moves.iter().all(|mv| is_digit(mv)) || moves.iter().all(|mv| is_square(mv))),
        Some(start) => {
            let has_digits = start.rules().notation() == Notation::Columns && start.rules().shape().files() <= 9;
            only_places_stones(start) && moves.first().is_some_and(|mv| is_square(mv) || (has_digits && is_digit(mv)))
        }
    }
}

pub(super) fn games<'a>(text: &'a str, start: &'a Game) -> impl Iterator<Item = Result<Parsed>> {
    let opens_a_game = |line: &str| {
        let (mut game, moves) = (start.clone(), words_in(line).next().into_iter().flat_map(moves_in));
        let moves = moves.take(OPENING).collect_vec();
        moves.len() > 1 && moves.iter().all(|mv| game.play_text(mv).is_ok())
    };
    let lines = lines(text).filter(|line| !line.0.starts_with('#'));
    split_games(lines, |line| is_marker(line, Some(start)), opens_a_game).map(|lines| game(&lines, start))
}

fn game(lines: &[Line], start: &Game) -> Result<Parsed> {
    let (before, lines) =
        lines.split_at(lines.iter().position(|line| is_marker(line.0, Some(start))).unwrap_or_default());
    let mut parsed = Parsed::at(lines.first().map_or(1, |line| line.1));
    before.iter().for_each(|&line| parsed.pass_over(line));
    for &(text, line) in lines {
        words_in(text).flat_map(moves_in).try_for_each(|mv| parsed.add_move(mv, line))?;
    }
    Ok(parsed)
}

/// Plays a forced pass unless the `next` move is that pass, and says whether it did.
pub(crate) fn pass_if_forced(game: &mut Game, next: &str) -> bool {
    next != PASS && game.legal_moves() == [Move::PASS] && game.play_text(PASS).is_ok()
}

/// Adds the passes that the transcript leaves out. Most do, since a pass is forced.
pub(super) fn add_passes(parsed: &mut Parsed, start: &Game) -> Result<()> {
    let mut game = start.clone();
    for (mv, line) in std::mem::take(&mut parsed.moves) {
        if pass_if_forced(&mut game, &mv) {
            parsed.add_move(PASS.to_owned(), line)?;
        }
        let number = game.move_number(game.played().len());
        game.play_text(&mv).with_context(|| format!("line {line}: move {number} {}", quoted(&mv)))?;
        parsed.add_move(mv, line)?;
    }
    Ok(())
}

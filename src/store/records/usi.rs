//! A position on each line: FEN, SFEN, or USI's `position` command with its moves.

use anyhow::Result;
use itertools::Itertools;

use super::codes::game_coded;
use super::lines::{Line, lines, split_games};
use super::parsed::Parsed;
use super::shogi::{Termination, game_on, usual_shape};

fn is(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}

/// The words of a line, from the one after any `position`.
fn words_in(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().skip_while(|word| is(word, "position"))
}

/// The number of ranks, if the line starts with the pieces of a position.
pub(super) fn ranks_in(line: &str) -> Option<usize> {
    let board = line.split_whitespace().next()?;
    let is_board = board.chars().all(|c| c.is_ascii_alphanumeric() || "/+*~[]-()".contains(c));
    // A date has slashes too.
    let least = if board.contains(|c: char| c.is_ascii_alphabetic()) || board.len() <= 5 { 3 } else { 4 };
    Some(board.split('/').count()).filter(|&ranks| is_board && ranks >= least)
}

pub(super) fn has_keyword(line: &str) -> bool {
    let mut words = words_in(line);
    match (words.next(), words.next()) {
        (Some(first), next) if is(first, "startpos") => next.is_none_or(|next| is(next, "moves")),
        (Some(first), Some(board)) => (is(first, "sfen") || is(first, "fen")) && ranks_in(board).is_some(),
        _ => false,
    }
}

pub(super) fn is_position(line: &str) -> bool {
    let is_of_pdn = ["W:W", "W:B", "B:W", "B:B"].iter().any(|start| line.get(..3).is_some_and(|text| is(text, start)));
    has_keyword(line) || ranks_in(line).is_some() || is_of_pdn
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Result<Parsed>> {
    split_games(lines(text).filter(|line| !line.0.starts_with('#')), is_position, is_position).map(|lines| game(&lines))
}

/// The game of a position that has SFEN's fields, which its size tells.
fn game_of(fields: &[&str]) -> Option<&'static str> {
    let ([board, "b" | "w", hands] | [board, "b" | "w", hands, _]) = *fields else { return None };
    let files_in = |rank: &str| rank.chars().map(|c| c.to_digit(10).unwrap_or(u32::from(c != '+'))).sum::<u32>();
    let is_sfen = !board.contains('[') && !hands.ends_with(|c: char| c.is_ascii_digit());
    let size = format!("{}x{}", files_in(board.split('/').next()?), board.split('/').count());
    game_coded("SFEN", &size).filter(|_| is_sfen)
}

fn game(lines: &[Line]) -> Result<Parsed> {
    let (before, lines) = lines.split_at(lines.iter().position(|line| is_position(line.0)).unwrap_or_default());
    let mut parsed = Parsed::at(lines.first().map_or(1, |line| line.1));
    before.iter().for_each(|&line| parsed.pass_over(line));
    // A long command may have been wrapped.
    let mut words = lines.iter().flat_map(|&(text, line)| words_in(text).map(move |word| (word, line)));
    let fields = words.by_ref().map(|word| word.0).take_while(|word| !is(word, "moves")).collect_vec();
    for (word, line) in words {
        match Termination::called(word) {
            Some(termination) => parsed.termination = Some((termination, line)),
            None => parsed.add_move(word.to_owned(), line)?,
        }
    }
    let start = match *fields {
        [keyword] if is(keyword, "startpos") => {
            // UCI has the same command, but its moves start with a file's letter.
            let is_usi = parsed.moves.first().is_none_or(|first| first.0.starts_with(|c: char| c.is_ascii_digit()));
            parsed.game = game_on(usual_shape()).filter(|_| is_usi);
            parsed.first_ply = is_usi.then_some(1);
            return Ok(parsed);
        }
        [keyword, ref rest @ ..] if is(keyword, "fen") => rest.join(" "),
        [keyword, ref rest @ ..] if is(keyword, "sfen") => {
            parsed.game = game_of(&rest[..rest.len().min(3)]);
            format!("sfen {}", rest.join(" "))
        }
        _ => {
            parsed.game = game_of(&fields);
            fields.join(" ")
        }
    };
    // SFEN ends with the number of the next ply.
    let first_ply = parsed.game.map(|_| fields.last().and_then(|number| number.parse().ok()).unwrap_or(1));
    Ok(Parsed { start: Some((start, parsed.line)), first_ply, ..parsed })
}

//! Splits the formats that are made of lines into games.

use itertools::Itertools;

/// A line without the spaces around it, and its number.
pub(super) type Line<'a> = (&'a str, u64);

/// The lines that are not blank. Joined files may leave a byte-order mark or DOS's end-of-file mark on any line.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a');
    text.split('\n').map(move |line| line.trim_matches(is_space)).zip(1..).filter(|line| !line.0.is_empty())
}

/// The lines of each game. Once a game has had a line that `is_body`, a line that `is_start` begins the next.
pub(super) fn split_games<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    is_body: impl Fn(&str) -> bool,
    is_start: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Vec<Line<'a>>> {
    lines.peekable().batching(move |lines| {
        let (mut game, mut has_body) = (Vec::new(), false);
        while let Some(line) = lines.next_if(|line| !(has_body && is_start(line.0))) {
            has_body = has_body || is_body(line.0);
            game.push(line);
        }
        (!game.is_empty()).then_some(game)
    })
}

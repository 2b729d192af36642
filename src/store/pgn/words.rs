//! Tells what a word of the move text is: a result, a number, a remark or a move.

use crate::game::{is_null_move, is_only_marks, with_plain_dashes};
use crate::grid::Side;

/// What may follow a move's number.
pub(super) const DOTS: [char; 4] = ['.', '…', '．', '、'];

/// Reads a result token: a winner, `Some(None)` for a draw, or `None` for `*`, all within the outer `Some`.
pub(super) fn result_in(word: &str) -> Option<Option<Option<Side>>> {
    match &*with_plain_dashes(word).replace(':', "-").replace(',', ".") {
        "1-0" | "1.0-0.0" | "2-0" => Some(Some(Some(Side::White))),
        "0-1" | "0.0-1.0" | "0-2" => Some(Some(Some(Side::Black))),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" | "1-1" => Some(Some(None)),
        "*" => Some(None),
        _ => None,
    }
}

/// Reads a score that counts pieces, such as `40-24`.
pub(super) fn counts_in(word: &str) -> Option<(u16, u16)> {
    let text = with_plain_dashes(word);
    let (first, second) = text.split_once(['-', ':'])?;
    let counts = (first.trim().parse().ok()?, second.trim().parse().ok()?);
    (result_in(word).is_none() && counts != (0, 0)).then_some(counts)
}

/// Strips any move number from a word. Returns `None` if nothing is left.
pub(crate) fn unnumbered(word: &str) -> Option<&str> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(if rest.starts_with(DOTS) { rest.trim_start_matches(DOTS) } else { word }).filter(|word| !word.is_empty())
}

/// The move in a word, unless it is only a number or an annotation.
pub(super) fn move_in(word: &str) -> Option<&str> {
    let is_remark = |word: &str| is_only_marks(word) || ["e.p.", "e.p", "ep", "N", "TN"].contains(&word);
    unnumbered(word).filter(|&word| is_null_move(word) || !is_remark(word))
}

//! Moves as books, sites and word processors spell them, brought to plain ASCII.

use crate::game::Rules;
use crate::piece::Letter;

/// The signs that may follow a move: those for check, and a commentator's.
const MARKS: &str = "+#!?‼⁇⁉⁈†‡=/-±∓⩲⩱∞□⨀→↑⇆";
const DASHES: &str = "‐‑‒–—−";
const HOLLOW_FIGURES: [(char, char); 6] = [('♔', 'K'), ('♕', 'Q'), ('♖', 'R'), ('♗', 'B'), ('♘', 'N'), ('♙', 'P')];

/// Replaces every kind of dash by a hyphen.
pub(crate) fn with_plain_dashes(text: &str) -> String {
    text.replace(|c| DASHES.contains(c), "-")
}

/// Whether `text` is nothing but a commentator's signs.
pub(crate) fn is_only_marks(text: &str) -> bool {
    with_plain_dashes(text).chars().all(|c| MARKS.contains(c)) && !is_null_move(text)
}

/// The signs that `text` ends with.
pub(crate) fn marks_after(text: &str) -> String {
    let text = with_plain_dashes(text);
    text[text.trim_end_matches(|c| MARKS.contains(c)).len()..].to_owned()
}

/// A move without its spaces and the signs after it.
pub(super) fn without_marks(text: &str) -> String {
    let text: String = with_plain_dashes(text).replace('×', "x").split_whitespace().collect();
    text.trim_end_matches(|c| MARKS.contains(c)).to_owned()
}

/// Whether a plus follows the move itself, other than as part of a sign such as `+-`.
pub(crate) fn ends_with_plus(text: &str) -> bool {
    marks_after(text).strip_prefix('+').is_some_and(|rest| !rest.starts_with(['-', '=', '/']))
}

/// Whether `text` stands for a turn in which nothing moves, as analysts write to show a threat.
pub(crate) fn is_null_move(text: &str) -> bool {
    let text = with_plain_dashes(text);
    ["--", "Z0", "0000", "@@@@"].contains(&text.trim_end_matches(['!', '?']))
}

/// Strips a move of spaces, signs and `e.p.`, and replaces each figurine by the letter that `letter_of` gives.
pub(crate) fn bare(text: &str, letter_of: impl Fn(char) -> Option<Letter>) -> String {
    let plain = |c: char| match c {
        '×' => "x".to_owned(),
        _ if c.is_ascii() => c.to_string(),
        _ => letter_of(c).unwrap_or(Letter::plain(usual_letter(c).unwrap_or(c))).to_string(),
    };
    let is_kept = |c: &char| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}');
    let text: String = with_plain_dashes(text).chars().filter(is_kept).map(plain).collect();
    let text = text.trim_end_matches(|c| MARKS.contains(c));
    let text = ["e.p.", "e.p", "ep"].into_iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    text.trim_end_matches(|c| MARKS.contains(c)).to_owned()
}

/// The hollow form of a chess symbol. Unicode has the six hollow ones and then the six filled ones.
fn hollow(figure: char) -> char {
    if ('♚'..='♟').contains(&figure) { char::from_u32(figure as u32 - 6).unwrap_or(figure) } else { figure }
}

fn usual_letter(figure: char) -> Option<char> {
    HOLLOW_FIGURES.iter().find(|entry| entry.0 == hollow(figure)).map(|entry| entry.1)
}

impl Rules {
    /// The letter of the one kind that has this symbol.
    pub(crate) fn letter_of_symbol(&self, symbol: char) -> Option<Letter> {
        let mut slots = self.slots().filter(|&slot| hollow(self.kind(slot).symbol()) == hollow(symbol));
        slots.next().filter(|_| slots.next().is_none()).map(|slot| self.letter(slot))
    }
}

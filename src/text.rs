//! Checks users' text, makes it safe to show, and builds the phrases that messages share.

use itertools::Itertools;
use unicode_truncate::{Alignment, UnicodeTruncateStr};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub(crate) const LONGEST_NAME: usize = 32;

/// Whether a terminal would act on `c`, or let it hide or reorder its neighbours.
pub(crate) fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

/// Whether `c` leaves a mark in a cell of its own.
pub(crate) fn is_visible(c: char) -> bool {
    !is_hidden(c) && !c.is_whitespace() && c.width().is_some_and(|width| width > 0)
}

/// Returns the character, if `text` is exactly one visible character.
pub(crate) fn as_symbol(text: &str) -> Option<char> {
    // Emoji pickers add a variation selector, which would change the symbol's width.
    let mut characters = text.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
    characters.next().filter(|&symbol| is_visible(symbol) && characters.next().is_none())
}

pub(crate) fn is_valid_name(name: &str) -> bool {
    name.chars().count() <= LONGEST_NAME && name.chars().any(is_visible) && !name.chars().any(is_hidden)
}

fn shown(c: char) -> char {
    match c {
        '\t' => ' ',
        c if is_hidden(c) => '\u{fffd}',
        c => c,
    }
}

/// `text` made safe for one line of a terminal, character for character, so that columns hold.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(shown).collect()
}

/// [`printable`] for a file, which keeps the joiners and direction marks that some languages are spelt with.
pub(crate) fn exportable(text: &str) -> String {
    let is_spelling = |c| matches!(c, '\u{ad}' | '\u{61c}' | '\u{200c}'..='\u{200f}');
    text.chars().map(|c| if is_spelling(c) { c } else { shown(c) }).collect()
}

/// [`printable`], keeping line breaks.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(printable).join("\n")
}

/// `text` in backticks, safe to show and short enough to read.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let start: String = text.chars().take(LONGEST).collect();
    let cut = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{cut}`", printable(&start))
}

/// `text` cut or padded to `width` columns.
pub(crate) fn fitted(text: &str, width: usize) -> String {
    let is_cut = text.width() > width && width > 0;
    let start = text.unicode_truncate(width - usize::from(is_cut)).0;
    let shown = if is_cut { format!("{start}…") } else { start.to_owned() };
    shown.unicode_pad(width, Alignment::Left, false).into_owned()
}

/// `text` in lines for a report, the first after `lead` and the others indented as far.
pub(crate) fn wrapped(lead: &str, text: &str) -> String {
    wrapped_to(79, lead, text)
}

/// [`wrapped`], in `width` columns.
pub(crate) fn wrapped_to(width: usize, lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.width());
    let options = textwrap::Options::new(width).initial_indent(lead).subsequent_indent(&indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

/// The candidate that `word` is most likely a typo for.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let distance = |candidate: &str| {
        let candidate = Some(candidate.to_lowercase()).filter(|other| other.chars().count().abs_diff(length) <= 4)?;
        let shared = word.chars().zip(candidate.chars()).take_while(|(one, other)| one == other).count();
        // Two short words that differ in two letters are seldom related, unlike two forms of one long word.
        let tolerance = match shared {
            0 => usize::from(length > 4),
            1..6 => (length / 3).clamp(1, 3),
            _ => 4,
        };
        Some(strsim::osa_distance(&word, &candidate)).filter(|&distance| distance <= tolerance)
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min_by_key(|found| found.0)
        .map(|found| found.1)
}

/// A question naming the nearest candidate, or else `otherwise`.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    nearest(word, candidates).map_or_else(|| otherwise.to_owned(), |near| format!("did you mean `{near}`?"))
}

/// Joins items as in `a, b or c`, with `conjunction` before the last.
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Puts the article before a noun: `a rook`, `an amazon`.
pub(crate) fn with_article(noun: &str) -> String {
    let vowel = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// Puts a count before a noun: `1 move`, `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Spells out a number up to ten: `five`, but `13`.
pub(crate) fn number_in_words(number: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// `text` with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Formats centipawns as pawns, to one decimal.
pub(crate) fn pawns(value: i32) -> String {
    format!("{:.1}", f64::from(value) / 100.0)
}

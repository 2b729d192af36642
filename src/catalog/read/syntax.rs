//! Parses TOML and recovers from syntax errors. One error makes the parser report many, so a broken file
//! is parsed again block by block. An error within one line is reported and the line is blanked, but an open
//! bracket spoils all that follows in its block.

use toml::Spanned;
use toml::de::{DeTable, Error};

use crate::catalog::reader::standard_key;
use crate::catalog::{Diagnostic, Report, Source};
use crate::text::is_hidden;

/// Each error costs another parse of its block.
const MOST_ERRORS_IN_A_BLOCK: usize = 20;
/// No kind or game that is written by hand is longer, and parsing junk again and again takes seconds.
const LONGEST_BLOCK_TO_RECOVER: usize = 1 << 16;

pub(crate) struct Part<'a> {
    /// The byte offset that the table's spans count from.
    pub(crate) offset: usize,
    pub(crate) table: DeTable<'a>,
    /// Whether no line had to be left out.
    pub(crate) is_whole: bool,
}

/// The blocks of a broken file that can be read, each with its offset and with its broken lines blanked.
#[derive(Default)]
pub(crate) struct Recovered {
    blocks: Vec<(usize, String, bool)>,
    /// The text of the broken blocks.
    pub(crate) unparsed: String,
}

/// Parses the whole file as one part, or else returns the blocks that can be recovered.
pub(crate) fn parse<'a>(source: &'a Source, problems: &mut Vec<Diagnostic>) -> Result<Part<'a>, Recovered> {
    let text = source.text();
    let whole_error = match parse_block(text) {
        Ok(table) => return Ok(Part { offset: 0, table, is_whole: true }),
        Err(error) => error,
    };
    let (mut recovered, starts) = (Recovered::default(), block_starts(text));
    for (index, &offset) in starts.iter().enumerate() {
        if problems.len() > Report::MOST_MISTAKES {
            recovered.unparsed += &text[offset..];
            break;
        }
        let block = text[offset..starts.get(index + 1).copied().unwrap_or(text.len())].trim_end_matches(['\n', ' ']);
        let repaired = recover(source, offset, block, problems);
        let is_whole = repaired.as_deref() == Some(block);
        recovered.unparsed += if is_whole { "" } else { block };
        recovered.blocks.extend(repaired.map(|text| (offset, text, is_whole)));
    }
    if recovered.unparsed.is_empty() {
        problems.push(explain(source, 0, &whole_error));
    }
    Err(recovered)
}

impl Recovered {
    pub(crate) fn parts(&self) -> Vec<Part<'_>> {
        self.blocks
            .iter()
            .filter_map(|(offset, text, is_whole)| {
                Some(Part { offset: *offset, table: parse_block(text).ok()?, is_whole: *is_whole })
            })
            .collect()
    }
}

fn recover(source: &Source, offset: usize, block: &str, problems: &mut Vec<Diagnostic>) -> Option<String> {
    let mut text = block.to_owned();
    for _ in 0..MOST_ERRORS_IN_A_BLOCK {
        let Err(error) = parse_block(&text) else { return Some(text) };
        problems.push(explain(source, offset, &error));
        let (_, start, line) = source.line_at(offset + error.span()?.start);
        let line = line.trim_end_matches(' ');
        if !(block.len() <= LONGEST_BLOCK_TO_RECOVER
            && is_balanced(block)
            && is_balanced(line)
            && line.trim_start().starts_with(char::is_alphabetic))
        {
            return None;
        }
        text.replace_range(start - offset..start - offset + line.len(), &" ".repeat(line.len()));
    }
    None
}

fn parse_block(text: &str) -> Result<DeTable<'_>, Error> {
    // On a long run of junk, listing every error takes a hundred times the text's size in memory.
    if text.len() > LONGEST_BLOCK_TO_RECOVER {
        return DeTable::parse(text).map(Spanned::into_inner);
    }
    let (table, errors) = DeTable::parse_recoverable(text);
    let first = errors.into_iter().min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
    first.map_or(Ok(table.into_inner()), Err)
}

fn is_balanced(text: &str) -> bool {
    let count = |pattern: &str| text.matches(pattern).count();
    count("[") == count("]") && count("{") == count("}") && count("\"\"\"") % 2 == 0 && count("'''") % 2 == 0
}

/// The offsets of the file's start and of each header that opens a kind or a game, but not of a sub-table.
fn block_starts(text: &str) -> Vec<usize> {
    let (mut starts, mut at) = (vec![0], 0);
    let mut depth_of_parts = usize::MAX;
    for line in text.split_inclusive('\n') {
        let header =
            line.trim_start().strip_prefix('[').map(|rest| rest.trim_start_matches(['[', ' ']).to_ascii_lowercase());
        if let Some(header) = header.filter(|header| header.starts_with("piece") || header.starts_with("game")) {
            let depth = header.split(']').next().unwrap_or_default().matches('.').count();
            if depth < depth_of_parts {
                starts.push(at);
                depth_of_parts = depth + 1;
            }
        }
        at += line.len();
    }
    starts
}

fn explain(source: &Source, offset: usize, error: &Error) -> Diagnostic {
    let span = error.span().map_or(offset..offset, |span| span.start + offset..span.end + offset);
    let (_, line_start, line) = source.line_at(span.start);
    let first = |wanted: fn(char) -> bool| {
        let (at, c) = line.char_indices().find(|&(_, c)| wanted(c))?;
        Some((line_start + at..line_start + at + c.len_utf8(), c as u32))
    };
    if let Some((span, code)) = first(|c| is_hidden(c) && c != '\t') {
        return Diagnostic::error(span, format!("control character U+{code:04X} is not allowed"), "delete it");
    }
    if let Some((span, _)) = first(|c| "“”„‘’«»".contains(c)) {
        return Diagnostic::error(span, "curly quotes do not quote text", "write straight quotes: \"like this\"");
    }
    if let Some((span, code)) = first(|c| !c.is_ascii() && (c.is_whitespace() || "−–—".contains(c))) {
        let help = "type it again as a plain one";
        return Diagnostic::error(span, format!("U+{code:04X} only looks like a space or a minus sign"), help);
    }
    if let Some(diagnostic) = foreign_syntax(line, line_start) {
        return diagnostic;
    }
    let message = error.message();
    let help = match message {
        _ if line.starts_with("```") => "delete this line: it is Markdown, not TOML",
        _ if message.contains("duplicate") => {
            "give it once; each kind starts with its own `[[piece]]` line, and each game with `[[game]]`"
        }
        _ if message.contains("must be quoted") => "put text in quotes: key = \"text\"",
        _ if message.contains("comma") => "put a comma between items, and close each list with `]`",
        _ if message.contains("unclosed") || message.contains("expected `]") => {
            "close each `[` with `]` and each `{` with `}`"
        }
        _ if message.contains("string") => "start and end text with a straight quote",
        _ => "write one `key = value` a line, with text in quotes and comments after `#`",
    };
    Diagnostic::error(span, if message.contains("must be quoted") { "this text has no quotes" } else { message }, help)
}

/// Explains syntax from another language, such as `//`, on a broken line that begins at `start`.
fn foreign_syntax(line: &str, start: usize) -> Option<Diagnostic> {
    let follows_an_entry = |&at: &usize| parse_block(&line[..at]).is_ok();
    if let Some(at) = line.rfind("//").filter(follows_an_entry) {
        let span = start + at..start + at + 2;
        return Some(Diagnostic::error(span, "`//` does not start a comment", "write `#` instead"));
    }
    let code = line.split('#').next()?.trim_end();
    if let Some(at) = code.strip_suffix([',', ';']).map(str::len).filter(follows_an_entry) {
        let message = format!("a line does not end with `{}`", &code[at..]);
        return Some(Diagnostic::error(start + at..start + code.len(), message, "delete it"));
    }
    let (key, word) = code.split_once('=').map(|(key, value)| (standard_key(key), value.trim_start()))?;
    let help = match &*key {
        _ if !word.starts_with(char::is_alphabetic) => return None,
        "range" => "write one from 1 up, or \"any\" in quotes for no limit",
        "dx" | "dy" => "write one from -15 to 15",
        _ => return None,
    };
    let span = start + code.len() - word.len()..start + code.len();
    Some(Diagnostic::error(span, format!("`{key}` takes a number"), help))
}

//! TOML syntax. One slip makes the parser report many, so a broken file is parsed again block by
//! block: each broken block gives its first error, and the sound ones are still read.

use toml::de::{DeTable, Error};

use super::{Diagnostic, Source};
use crate::text::is_hidden;

pub(super) struct Parsed<'a> {
    /// Tables, each with the offset that its spans count from.
    pub(super) tables: Vec<(usize, DeTable<'a>)>,
    /// The text of the broken blocks.
    pub(super) unparsed: String,
}

pub(super) fn parse<'a>(source: &'a Source, problems: &mut Vec<Diagnostic>) -> Parsed<'a> {
    let text = source.text();
    let whole_error = match parse_block(text) {
        Ok(table) => return Parsed { tables: vec![(0, table)], unparsed: String::new() },
        Err(error) => error,
    };
    let mut parsed = Parsed { tables: Vec::new(), unparsed: String::new() };
    let starts = block_starts(text);
    for (index, &start) in starts.iter().enumerate() {
        let block = text[start..starts.get(index + 1).copied().unwrap_or(text.len())].trim_end_matches(['\n', ' ']);
        match parse_block(block) {
            Ok(table) => parsed.tables.push((start, table)),
            Err(error) => {
                problems.push(explain(source, start, &error));
                parsed.unparsed += block;
            }
        }
    }
    if parsed.unparsed.is_empty() {
        problems.push(explain(source, 0, &whole_error));
    }
    parsed
}

fn parse_block(text: &str) -> Result<DeTable<'_>, Error> {
    let (table, errors) = DeTable::parse_recoverable(text);
    let first = errors.into_iter().min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
    first.map_or(Ok(table.into_inner()), Err)
}

/// Where the file starts, and each line that opens a kind or a game rather than a part of one.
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
        line.char_indices()
            .find(|&(_, c)| wanted(c))
            .map(|(at, c)| (line_start + at..line_start + at + c.len_utf8(), c as u32))
    };
    if let Some((span, code)) = first(|c| is_hidden(c) && c != '\t') {
        return Diagnostic::error(span, format!("control character U+{code:04X} is not allowed"), "delete it");
    }
    if let Some((span, _)) = first(|c| "“”„‘’«»".contains(c)) {
        return Diagnostic::error(span, "curly quotes do not quote text", "write straight quotes: \"like this\"");
    }
    if let Some((span, code)) = first(|c| !c.is_ascii() && (c.is_whitespace() || "−–—".contains(c))) {
        return Diagnostic::error(
            span,
            format!("U+{code:04X} only looks like a space or a minus sign"),
            "type it again as a plain one",
        );
    }
    let message = error.message();
    let help = match message {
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
    Diagnostic::error(span, message, help)
}

//! Splits a variants.ini into sections of keys and values.

/// One `key = value` line. A line with no `=` has its text as the key, and no value.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) line: usize,
    pub(super) key: &'a str,
    pub(super) value: Option<&'a str>,
    pub(super) is_indented: bool,
    /// Whether a comment follows the `=`, or spaces follow the value.
    pub(super) has_tail: bool,
}

/// A `[name:parent]` heading and the entries below it.
pub(super) struct Section<'a> {
    pub(super) line: usize,
    pub(super) name: &'a str,
    pub(super) parent: Option<&'a str>,
    /// Whether the heading ends with its bracket.
    pub(super) is_closed: bool,
    pub(super) entries: Vec<Entry<'a>>,
}

/// Strips a comment. No value that we read holds `;` or `#`, so either starts one anywhere.
fn without_comment(line: &str) -> &str {
    line.split([';', '#']).next().unwrap_or(line).trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// The entries before the first heading, and the sections.
pub(super) fn read(text: &str) -> (Vec<Entry<'_>>, Vec<Section<'_>>) {
    let (mut top_level, mut sections) = (Vec::new(), Vec::<Section>::new());
    for (line, written) in (1..).zip(text.lines()).filter(|line| !without_comment(line.1).is_empty()) {
        let text = without_comment(written);
        if let Some(heading) = text.strip_prefix('[') {
            let inside = heading.strip_suffix(']');
            let names = inside.unwrap_or(heading);
            let (name, parent) = names.split_once(':').unwrap_or((names, ""));
            let parent = Some(parent.trim()).filter(|parent| !parent.is_empty());
            let (name, is_closed) = (name.trim(), inside.is_some());
            sections.push(Section { line, name, parent, is_closed, entries: Vec::new() });
        } else {
            let (key, value) =
                text.split_once('=').map_or((text, None), |(key, value)| (key.trim(), Some(value.trim())));
            let has_tail = written.split_once('=').map(|(_, rest)| rest.trim_start()) != value;
            let entry = Entry { line, key, value, is_indented: written.starts_with([' ', '\t']), has_tail };
            sections.last_mut().map_or(&mut top_level, |section| &mut section.entries).push(entry);
        }
    }
    (top_level, sections)
}

/// Whether a line starts a kind or a game as only a pieces.toml does.
pub(super) fn has_toml_blocks(text: &str) -> bool {
    text.lines().map(|line| without_comment(line).replace([' ', '\t', '"', '\''], "").to_lowercase()).any(|line| {
        let opens = |word: &str| {
            let follows = |text: &str, sign| text.strip_prefix(word).is_some_and(|rest| rest.starts_with(sign));
            line.strip_prefix('[').is_some_and(|heading| follows(heading, "."))
                || [".", "=[", "={"].into_iter().any(|sign| follows(&line, sign))
        };
        line.starts_with("[[") || ["piece", "pieces", "game", "games"].into_iter().any(opens)
    })
}

//! Reads a tag's value, whether or not its quotes and backslashes were escaped.

/// The offset just past the `]`, if the byte at `at` is a quote that closes the tag.
fn end_after(line: &[u8], at: usize) -> Option<usize> {
    let spaces = line[at + 1..].iter().take_while(|&&byte| byte == b' ').count();
    (line[at] == b'"' && line.get(at + 1 + spaces) == Some(&b']')).then_some(at + spaces + 2)
}

/// Whether `line` ends in a quote that is not escaped, and `]`.
pub(super) fn is_closed(line: &[u8]) -> bool {
    let Some(value) = line.strip_suffix(b"]").and_then(|rest| rest.trim_ascii_end().strip_suffix(b"\"")) else {
        return false;
    };
    value.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0
}

/// The value at the start of `line`, and how many bytes it takes with its `"]`.
pub(super) fn value(line: &[u8]) -> Option<(Vec<u8>, usize)> {
    let (mut value, mut at, mut has_bare_quote) = (Vec::new(), 0, false);
    let escaped = loop {
        let Some(&byte) = line.get(at) else { break None };
        if let Some(end) = end_after(line, at) {
            break Some((value, end));
        }
        has_bare_quote |= byte == b'"';
        at += usize::from(byte == b'\\' && matches!(line.get(at + 1), Some(b'\\' | b'"')));
        value.push(line[at]);
        at += 1;
    };
    // A writer that escapes nothing may end a value with a backslash.
    let as_written = || (0..line.len()).find_map(|at| end_after(line, at).map(|end| (line[..at].to_vec(), end)));
    if has_bare_quote { as_written() } else { escaped.or_else(as_written) }
}

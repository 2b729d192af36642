//! The replacements for our characters under `--ascii` and on the Linux console.

const ASCII_FOR: [(&str, char); 26] = [
    ("─—", '-'),
    ("│¦", '|'),
    ("┌┐└┘├┤┬┴┼╭╮╰╯±»«", '+'),
    ("╲", '\\'),
    ("╱", '/'),
    ("•●", '*'),
    ("★", '@'),
    ("·", '.'),
    ("…", '~'),
    ("◦○", 'o'),
    ("×", 'x'),
    ("↑▲", '^'),
    ("↓▼", 'v'),
    ("←‹", '<'),
    ("→›▸", '>'),
    ("■▄▅═", '='),
    ("▁▂▃", '_'),
    ("▆▇█▓", '#'),
    ("░", '.'),
    ("♔♚", 'K'),
    ("♕♛", 'Q'),
    ("♖♜", 'R'),
    ("♗♝", 'B'),
    ("♘♞", 'N'),
    ("♙♟", 'P'),
    ("\u{a0}", ' '),
];

pub(super) fn in_ascii(c: char) -> char {
    if c.is_ascii() { c } else { ASCII_FOR.iter().find(|entry| entry.0.contains(c)).map_or('?', |entry| entry.1) }
}

pub(super) fn on_console(c: char) -> char {
    match c {
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        '●' => '•',
        '▁' | '▂' => '_',
        '▃' | '▅' => '▄',
        '▆' | '▇' => '█',
        '╲' | '╱' | '◦' | '○' | '‹' | '›' | '▸' | '★' | '…' | '—' | '♔'..='♟' => in_ascii(c),
        _ => c,
    }
}

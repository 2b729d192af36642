//! Every key, once: the key map, the help and the key bar all come from [`BINDINGS`].

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::text::{Line, Span};

use super::theme::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Columns to the right and rows down, as on the screen.
    Step(i32, i32),
    Confirm,
    Cycle(isize),
    Cancel,
    Type,
    Undo,
    Redo,
    Distances,
    Threats,
    Flip,
    Hint,
    Again,
    Kind(isize),
    Find,
    ChangeSide,
    Add,
    Remove,
    Turn,
    Scatter,
    Mistakes,
    Menu,
    Help,
    Quit,
}

/// Which screen's keys are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keys {
    Play,
    Sandbox,
    Battleship,
}

pub(crate) struct Binding {
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    screens: &'static [Keys],
    keys: &'static [(KeyCode, Action)],
}

const fn bind(
    label: &'static str,
    help: &'static str,
    screens: &'static [Keys],
    keys: &'static [(KeyCode, Action)],
) -> Binding {
    Binding { label, help, screens, keys }
}

const BINDINGS: &[Binding] = {
    use KeyCode::{BackTab, Char, Delete, Down, Enter, Esc, Left, Right, Tab, Up};
    const ALL: &[Keys] = &[Keys::Play, Keys::Sandbox, Keys::Battleship];
    const BOARDS: &[Keys] = &[Keys::Play, Keys::Sandbox];
    const SANDBOX: &[Keys] = &[Keys::Sandbox];
    const FLEETS: &[Keys] = &[Keys::Battleship];
    const STEPS: [Action; 4] = [Action::Step(-1, 0), Action::Step(0, 1), Action::Step(0, -1), Action::Step(1, 0)];
    &[
        bind(
            "arrows, h j k l",
            "move the cursor",
            ALL,
            &[
                (Left, STEPS[0]),
                (Down, STEPS[1]),
                (Up, STEPS[2]),
                (Right, STEPS[3]),
                (Char('h'), STEPS[0]),
                (Char('j'), STEPS[1]),
                (Char('k'), STEPS[2]),
                (Char('l'), STEPS[3]),
            ],
        ),
        bind(
            "Enter, Space",
            "select a piece, then move it; a click does the same",
            BOARDS,
            &[(Enter, Action::Confirm), (Char(' '), Action::Confirm)],
        ),
        bind("Enter, click", "place a ship, pick it up again, or fire", FLEETS, &[(Enter, Action::Confirm)]),
        bind(
            "Tab, Shift-Tab",
            "next or previous piece that can move, or target",
            BOARDS,
            &[(Tab, Action::Cycle(1)), (BackTab, Action::Cycle(-1))],
        ),
        bind(
            "Tab",
            "take another ship in hand; go to the other grid",
            FLEETS,
            &[(Tab, Action::Cycle(1)), (BackTab, Action::Cycle(-1))],
        ),
        bind("Esc", "drop the selection, or close a dialog", ALL, &[(Esc, Action::Cancel)]),
        bind(":", "type a move, such as e2e4, then Enter", BOARDS, &[(Char(':'), Action::Type)]),
        bind(":", "type a square, such as B7, then Enter", FLEETS, &[(Char(':'), Action::Type)]),
        bind("[ ]", "choose a kind", SANDBOX, &[(Char('['), Action::Kind(-1)), (Char(']'), Action::Kind(1))]),
        bind("/", "find a kind by name", SANDBOX, &[(Char('/'), Action::Find)]),
        bind("c", "change the side to place for", SANDBOX, &[(Char('c'), Action::ChangeSide)]),
        bind(
            "a, x",
            "add a piece at the cursor; remove one",
            SANDBOX,
            &[(Char('a'), Action::Add), (Char('x'), Action::Remove), (Delete, Action::Remove)],
        ),
        bind("r", "turn the ship in hand", FLEETS, &[(Char('r'), Action::Turn)]),
        bind("a", "place the whole fleet at random", FLEETS, &[(Char('a'), Action::Scatter)]),
        bind("u, U", "undo, redo", BOARDS, &[(Char('u'), Action::Undo), (Char('U'), Action::Redo)]),
        bind("r", "distances from the piece under the cursor", BOARDS, &[(Char('r'), Action::Distances)]),
        bind("t", "the squares that the other side threatens", &[Keys::Play], &[(Char('t'), Action::Threats)]),
        bind("i", "a hint", &[Keys::Play], &[(Char('i'), Action::Hint)]),
        bind("f", "flip the board", BOARDS, &[(Char('f'), Action::Flip)]),
        bind("n", "a rematch, once the game is over", &[Keys::Play, Keys::Battleship], &[(Char('n'), Action::Again)]),
        bind("e", "the mistakes in pieces.toml, if it has any", ALL, &[(Char('e'), Action::Mistakes)]),
        bind("m, ?", "the menu; this help", ALL, &[(Char('m'), Action::Menu), (Char('?'), Action::Help)]),
        bind("q, Ctrl-C", "quit, with the game saved; Ctrl-Z suspends", ALL, &[(Char('q'), Action::Quit)]),
    ]
};

/// Whether Ctrl or Alt is held, which makes a letter some other program's shortcut.
pub(crate) fn is_chord(key: KeyEvent) -> bool {
    // Both at once are AltGr, with which some keyboards type `[`.
    key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT)
}

impl Keys {
    pub(crate) fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.screens.contains(&self))
    }

    pub(crate) fn action(self, key: KeyEvent) -> Option<Action> {
        self.bindings()
            .flat_map(|binding| binding.keys)
            .find(|entry| entry.0 == key.code && !is_chord(key))
            .map(|entry| entry.1)
    }

    /// A bar of keys, each with a word for what its action does now, and last the menu and help. The last given give way first.
    pub(crate) fn bar(self, entries: &[(Action, &str)], width: u16, theme: &Theme) -> Line<'static> {
        let key_of =
            |action: Action| match self.bindings().flat_map(|binding| binding.keys).find(|entry| entry.1 == action) {
                Some((_, Action::Kind(_))) => "[ ]".to_owned(),
                Some((KeyCode::Enter, _)) => "Enter".to_owned(),
                Some((code, _)) => code.to_string(),
                None => String::new(),
            };
        let bar = |count: usize| {
            let shown = entries[..count].iter().chain(&[(Action::Menu, "menu"), (Action::Help, "help")]);
            key_bar(shown.map(|&(action, word)| (key_of(action), word)), theme)
        };
        (0..=entries.len()).rev().map(bar).find(|line| line.width() <= width.into()).unwrap_or_else(|| bar(0))
    }
}

pub(crate) fn key_bar<'a>(entries: impl IntoIterator<Item = (impl ToString, &'a str)>, theme: &Theme) -> Line<'static> {
    let spans = entries.into_iter().flat_map(|(key, word)| {
        [
            Span::styled(" · ", theme.faint()),
            Span::styled(key.to_string(), theme.accent()),
            Span::raw(format!(" {word}")),
        ]
    });
    spans.skip(1).collect()
}

//! The key bindings. The key map, the help and the key bar all come from [`BINDINGS`].

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::piece::UNLIMITED;
use crate::session::{NodeId, Setting, SetupEdit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Moves the cursor by columns to the right and rows down, as seen on the screen.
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
    Restart,
    /// Steps this many plies through the game, without changing it.
    Browse(isize),
    GoTo(NodeId),
    /// Chooses the next or the previous move at a fork.
    ChooseLine(isize),
    Comment,
    Mark,
    /// Moves the variation on the screen one level up.
    Promote,
    /// Deletes the move on the screen, and all that follows it.
    Delete,
    /// Keeps a line of the analysis as a variation.
    KeepLine,
    BetterLine,
    /// Asks for a better move at each of the review's marks.
    Practise,
    /// Opens the next or the previous game of the file.
    OtherGame(isize),
    /// Shows the next or the previous move that has a mark.
    NextMark(isize),
    Analyse,
    Review,
    Retry,
    Fold,
    /// Selects the next kind in the hand. `Hold` selects the kind in a given slot.
    HoldNext,
    Hold(usize),
    Pass,
    Kind(isize),
    Find,
    ChangeSide,
    ChangeHand(i8),
    SetUp(SetupEdit),
    /// Opens a position that is set up, or a puzzle, for study.
    Study,
    Resize,
    Wall,
    Add,
    Remove,
    Turn,
    RandomFleet,
    /// Places the fleet at random, once the user has confirmed it.
    RandomFleetConfirmed,
    Resign,
    ResignConfirmed,
    /// Opens the sandbox's kind in the editor, or chooses a kind for the editor to start from.
    Design,
    Set(Setting),
    Name,
    Symbol,
    Picture,
    Details,
    /// Saves the piece in the editor.
    Save(AfterSave),
    Chat,
    /// Answers the other player's offer. `Accept` also claims a game whose clock has run out.
    Accept,
    Decline,
    CopyInvitation,
    Withdraw,
    Mistakes,
    Menu,
    Help,
    Quit,
}

/// What follows once a piece is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterSave {
    Stay,
    Sandbox,
    Play,
    Playtest,
    /// Continues to the screen that the user was leaving for.
    Leave,
}

/// The set of keys of one screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyMap {
    Play,
    /// Lessons and puzzles.
    Exercise,
    Sandbox,
    Setup,
    Battleship,
    Design,
    /// The screen on which a host or a guest waits for the other.
    Lobby,
    /// The keys that a network game adds to its screen's.
    Network,
}

type Keys = &'static [(KeyCode, Action)];

pub(crate) struct Binding {
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    screens: &'static [KeyMap],
    keys: Keys,
}

const fn bind(label: &'static str, help: &'static str, screens: &'static [KeyMap], keys: Keys) -> Binding {
    Binding { label, help, screens, keys }
}

const fn range(range: u8) -> (KeyCode, Action) {
    (KeyCode::Char((b'0' + range) as char), Action::Set(Setting::Range(range as i32)))
}

const fn castling(index: u8) -> (KeyCode, Action) {
    (KeyCode::Char((b'1' + index) as char), Action::SetUp(SetupEdit::Castling(index as usize)))
}

const BINDINGS: &[Binding] = {
    use KeyCode::{BackTab, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up};
    const ALL: &[KeyMap] =
        &[KeyMap::Play, KeyMap::Exercise, KeyMap::Sandbox, KeyMap::Setup, KeyMap::Battleship, KeyMap::Design];
    const ALL_AND_LOBBY: &[KeyMap] = &[
        KeyMap::Play,
        KeyMap::Exercise,
        KeyMap::Sandbox,
        KeyMap::Setup,
        KeyMap::Battleship,
        KeyMap::Design,
        KeyMap::Lobby,
    ];
    const LOBBY: &[KeyMap] = &[KeyMap::Lobby];
    const NETWORK: &[KeyMap] = &[KeyMap::Network];
    const DESIGN: &[KeyMap] = &[KeyMap::Design];
    const BOARDS: &[KeyMap] = &[KeyMap::Play, KeyMap::Exercise, KeyMap::Sandbox];
    const EXERCISE: &[KeyMap] = &[KeyMap::Exercise];
    const PLAY: &[KeyMap] = &[KeyMap::Play];
    const SANDBOX: &[KeyMap] = &[KeyMap::Sandbox];
    const SETUP: &[KeyMap] = &[KeyMap::Setup];
    const PLACING: &[KeyMap] = &[KeyMap::Sandbox, KeyMap::Setup];
    const GAMES: &[KeyMap] = &[KeyMap::Play, KeyMap::Battleship];
    const FLEETS: &[KeyMap] = &[KeyMap::Battleship];
    const CONFIRM: Keys = &[(Enter, Action::Confirm), (Char(' '), Action::Confirm)];
    const CYCLE: Keys = &[(Tab, Action::Cycle(1)), (BackTab, Action::Cycle(-1))];
    const ADD_REMOVE: Keys = &[(Char('a'), Action::Add), (Char('x'), Action::Remove), (Delete, Action::Remove)];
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
        bind("Enter, Space", "select a piece, then move it; or click, or drag it", BOARDS, CONFIRM),
        bind("Enter, Space", "place a piece, or move one anywhere; or click, or drag it", SETUP, CONFIRM),
        bind(
            "Enter, click",
            "mark a square as a move, or take its move in hand, or remove that; further along its line, set its range",
            DESIGN,
            CONFIRM,
        ),
        bind("a, x", "add another move to this square; remove the move in hand", DESIGN, ADD_REMOVE),
        bind("Tab", "take the next move in hand", DESIGN, CYCLE),
        bind(
            "r, 0 to 9",
            "its range: how many times it may repeat its step; 0 for any",
            DESIGN,
            &[
                (Char('r'), Action::Set(Setting::NextRange)),
                range(1),
                range(2),
                range(3),
                range(4),
                range(5),
                range(6),
                range(7),
                range(8),
                range(9),
                (Char('0'), Action::Set(Setting::Range(UNLIMITED))),
            ],
        ),
        bind(
            "d, w, c",
            "its symmetry; its path past other pieces; whether it moves, captures or both",
            DESIGN,
            &[
                (Char('d'), Action::Set(Setting::NextDirections)),
                (Char('w'), Action::Set(Setting::NextPath)),
                (Char('c'), Action::Set(Setting::NextOnly)),
            ],
        ),
        bind(
            "n, y, i",
            "the piece's name, symbol and picture",
            DESIGN,
            &[(Char('n'), Action::Name), (Char('y'), Action::Symbol), (Char('i'), Action::Picture)],
        ),
        bind("o", "start from nothing, or from any kind", DESIGN, &[(Char('o'), Action::Design)]),
        bind("v", "all of its words and its TOML", DESIGN, &[(Char('v'), Action::Details)]),
        bind("s", "save it in your pieces.toml", DESIGN, &[(Char('s'), Action::Save(AfterSave::Stay))]),
        bind(
            "b, p, t",
            "save it, and try it in the sandbox; play it in a game; playtest that",
            DESIGN,
            &[
                (Char('b'), Action::Save(AfterSave::Sandbox)),
                (Char('p'), Action::Save(AfterSave::Play)),
                (Char('t'), Action::Save(AfterSave::Playtest)),
            ],
        ),
        bind("Enter, click", "place a ship, pick it up again, or fire", FLEETS, &[(Enter, Action::Confirm)]),
        bind("Tab, Shift-Tab", "next or previous piece that can move, or target", BOARDS, CYCLE),
        bind("Tab", "take another ship in hand; go to the other grid", FLEETS, CYCLE),
        bind("Esc", "drop the selection, or close a dialog", ALL, &[(Esc, Action::Cancel)]),
        bind(":", "type a move, such as e2e4", BOARDS, &[(Char(':'), Action::Type)]),
        bind(":", "type a square, such as B7, then Enter", FLEETS, &[(Char(':'), Action::Type)]),
        bind("[ ]", "choose a kind", PLACING, &[(Char('['), Action::Kind(-1)), (Char(']'), Action::Kind(1))]),
        bind("/", "find a kind by name", SANDBOX, &[(Char('/'), Action::Find)]),
        bind("d", "change that kind in the editor", SANDBOX, &[(Char('d'), Action::Design)]),
        bind("c", "change the side to place for", PLACING, &[(Char('c'), Action::ChangeSide)]),
        bind("a, x", "add a piece at the cursor; remove one", PLACING, ADD_REMOVE),
        bind("w", "raise a wall, or take it down", SETUP, &[(Char('w'), Action::Wall)]),
        bind(
            "+ -",
            "one more or one fewer of the chosen kind in that side's hand",
            SETUP,
            &[(Char('+'), Action::ChangeHand(1)), (Char('-'), Action::ChangeHand(-1))],
        ),
        bind("t", "change whose turn it is", SETUP, &[(Char('t'), Action::SetUp(SetupEdit::ChangeTurn))]),
        bind("1 to 4", "allow a castling, or forbid it", SETUP, &[castling(0), castling(1), castling(2), castling(3)]),
        bind(
            "0, n",
            "clear the board; set up the game's own start",
            SETUP,
            &[(Char('0'), Action::SetUp(SetupEdit::Clear)), (Char('n'), Action::SetUp(SetupEdit::Reset))],
        ),
        bind(":", "type or paste a FEN", SETUP, &[(Char(':'), Action::Type)]),
        bind("s, g", "study the position; play it", SETUP, &[(Char('s'), Action::Study), (Char('g'), Action::Retry)]),
        bind(
            "b, w",
            "the board's size; raise a wall, or take it down",
            SANDBOX,
            &[(Char('b'), Action::Resize), (Char('w'), Action::Wall)],
        ),
        bind("r", "turn the ship in hand", FLEETS, &[(Char('r'), Action::Turn)]),
        bind("a", "place the whole fleet at random", FLEETS, &[(Char('a'), Action::RandomFleet)]),
        bind(
            "u, U",
            "undo, redo",
            &[KeyMap::Play, KeyMap::Sandbox, KeyMap::Setup, KeyMap::Design],
            &[(Char('u'), Action::Undo), (Char('U'), Action::Redo)],
        ),
        bind(
            ", .",
            "step back and forward through the game; so does the wheel",
            PLAY,
            &[(Char(','), Action::Browse(-1)), (Char('.'), Action::Browse(1))],
        ),
        bind(
            "Home, End",
            "the first and the last position",
            PLAY,
            &[(Home, Action::Browse(isize::MIN)), (End, Action::Browse(isize::MAX))],
        ),
        bind(
            "d, p",
            "take a piece from your hand, or click it; pass",
            &[KeyMap::Play, KeyMap::Exercise],
            &[(Char('d'), Action::HoldNext), (Char('p'), Action::Pass)],
        ),
        bind("i", "a hint: first the piece, and then its square", EXERCISE, &[(Char('i'), Action::Hint)]),
        bind("u", "try again", EXERCISE, &[(Char('u'), Action::Undo)]),
        bind(
            ", .",
            "the lesson before; the next lesson or puzzle",
            EXERCISE,
            &[(Char(','), Action::Browse(-1)), (Char('.'), Action::Browse(1))],
        ),
        bind("s", "study the puzzle and its answer", EXERCISE, &[(Char('s'), Action::Study)]),
        bind("a", "analysis: who is ahead, and the three best lines", PLAY, &[(Char('a'), Action::Analyse)]),
        bind("v", "review a finished or opened game, move by move", PLAY, &[(Char('v'), Action::Review)]),
        bind(
            "[ ]",
            "the previous or next move with a mark",
            PLAY,
            &[(Char('['), Action::NextMark(-1)), (Char(']'), Action::NextMark(1))],
        ),
        bind("w", "what was better: step into the review's line", PLAY, &[(Char('w'), Action::BetterLine)]),
        bind("z", "learn from your mistakes", PLAY, &[(Char('z'), Action::Practise)]),
        bind(
            "< >",
            "choose a variation; any other move in a finished game or a study starts one",
            PLAY,
            &[(Char('<'), Action::ChooseLine(-1)), (Char('>'), Action::ChooseLine(1))],
        ),
        bind("; !", "write a comment; set a mark", PLAY, &[(Char(';'), Action::Comment), (Char('!'), Action::Mark)]),
        bind(
            "+, Del",
            "promote this variation; delete from this move on",
            PLAY,
            &[(Char('+'), Action::Promote), (Delete, Action::Delete)],
        ),
        bind("=", "keep a line of the analysis", PLAY, &[(Char('='), Action::KeepLine)]),
        bind(
            "PgUp, PgDn",
            "the previous or next game of the file",
            PLAY,
            &[(PageUp, Action::OtherGame(-1)), (PageDown, Action::OtherGame(1))],
        ),
        bind(
            "g",
            "a new game; in a finished game or a study, one from this position",
            PLAY,
            &[(Char('g'), Action::Retry)],
        ),
        bind("s", "fold or unfold the table of shared types", PLAY, &[(Char('s'), Action::Fold)]),
        bind("r", "distances from the piece under the cursor", BOARDS, &[(Char('r'), Action::Distances)]),
        bind("t", "what the other side threatens", PLAY, &[(Char('t'), Action::Threats)]),
        bind("i", "a hint", PLAY, &[(Char('i'), Action::Hint)]),
        bind(
            "f",
            "flip the board",
            &[KeyMap::Play, KeyMap::Exercise, KeyMap::Sandbox, KeyMap::Setup],
            &[(Char('f'), Action::Flip)],
        ),
        bind("n", "a rematch, once the game is over", GAMES, &[(Char('n'), Action::Restart)]),
        bind("c", "copy the invitation", LOBBY, &[(Char('c'), Action::CopyInvitation)]),
        bind("n", "choose your name", LOBBY, &[(Char('n'), Action::Name)]),
        bind("x", "give up waiting, and delete this game", LOBBY, &[(Char('x'), Action::Withdraw)]),
        bind("u, n", "ask for a takeback; offer a rematch. Hints and analysis are off until the end", NETWORK, &[]),
        bind("/", "send a line of chat", NETWORK, &[(Char('/'), Action::Chat)]),
        bind(
            "y, x",
            "accept an offer; decline it",
            NETWORK,
            &[(Char('y'), Action::Accept), (Char('x'), Action::Decline)],
        ),
        bind("e", "the mistakes in pieces.toml, if it has any", ALL_AND_LOBBY, &[(Char('e'), Action::Mistakes)]),
        bind("m, ?", "the menu; this help", ALL_AND_LOBBY, &[(Char('m'), Action::Menu), (Char('?'), Action::Help)]),
        bind("q, Ctrl-C", "quit, with the game saved; Ctrl-Z suspends", ALL_AND_LOBBY, &[(Char('q'), Action::Quit)]),
    ]
};

/// Whether Ctrl or Alt is held, which makes a letter some other program's shortcut.
pub(crate) fn is_chord(key: KeyEvent) -> bool {
    // Both at once are AltGr, with which some keyboards type `[`.
    key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT)
}

impl KeyMap {
    pub(crate) fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.screens.contains(&self))
    }

    fn keys(self) -> impl Iterator<Item = (KeyCode, Action)> {
        self.bindings().flat_map(|binding| binding.keys).copied()
    }

    pub(crate) fn action(self, key: KeyEvent) -> Option<Action> {
        self.keys().find(|entry| entry.0 == key.code && !is_chord(key)).map(|entry| entry.1)
    }

    pub(crate) fn key_of(self, action: Action) -> Option<KeyCode> {
        self.keys().chain(KeyMap::Network.keys()).find(|entry| entry.1 == action).map(|entry| entry.0)
    }
}

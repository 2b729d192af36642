//! What the main menu offers on each screen. It lists only what applies now.

use super::lists::file_name;
use super::menus::opens;
use super::{App, Screen};
use crate::battleship::Phase;
use crate::network::NetworkGame;
use crate::session::Player;
use crate::store::ExportFormat;
use crate::tui::Action;
use crate::tui::command::{Change, Command, Export, Question, Topic};
use crate::tui::dialog::{Group, Item, MainMenu};
use crate::tui::play::Play;

fn item(label: &str, detail: impl ToString, command: Command) -> Item {
    Item::new(None, label, detail, command)
}

fn acts(label: &str, detail: impl ToString, action: Action) -> Item {
    item(label, detail, Command::Act(action))
}

/// The items whose condition holds.
fn those_that_apply(items: impl IntoIterator<Item = (bool, Item)>) -> Vec<Item> {
    items.into_iter().filter_map(|(applies, item)| applies.then_some(item)).collect()
}

fn restart() -> Item {
    item("Restart", "this game, from its start", Command::Restart)
}

fn network_items(game: &NetworkGame) -> Vec<Item> {
    let (asks, phase) = (format!("if {} agrees", game.opponent()), game.duel().map(|duel| duel.phase()));
    let (is_on_board, is_firing) = (phase.is_none(), matches!(phase, Some(Phase::Firing { .. })));
    let draw = item("Offer a draw", "it stands until their next move", Command::Game(Change::Draw));
    those_that_apply([
        (true, opens(None, "Chat", "all that was said; / says something", Topic::Chat)),
        (game.is_over(), acts("Rematch", &asks, Action::Restart)),
        (!game.is_over() && is_on_board, acts("Take back a move", &asks, Action::Undo)),
        (!game.is_over() && is_on_board, draw),
        (!game.is_over() && (is_on_board || is_firing), acts("Resign", "it asks first", Action::Resign)),
    ])
}

/// What can be done to a game that is played on this machine.
fn game_items(play: &Play) -> Vec<Item> {
    let (session, game) = (&play.session, &play.session.game);
    let (is_open, has_begun) = (game.outcome().is_none(), game.turns().next().is_some());
    let is_under_way = is_open && has_begun && !session.is_study;
    let opponent = match session.seating.players {
        [Player::Human, Player::Human] => "two people; or choose the computer".to_owned(),
        _ => format!("the computer, {}", session.seating.difficulty),
    };
    let clock = session.control().map_or("there is no clock yet".to_owned(), |control| format!("it is {control}"));
    let is_against_computer = session.seating.sole_human().is_some();
    let draw = if is_against_computer { "the computer declines if it is ahead" } else { "u takes it back" };
    let resign = format!("as {}; u takes it back", game.rules().side_name(play.user_side()));
    those_that_apply([
        (!is_open && !session.is_study, acts("Rematch", "with the colours changed", Action::Restart)),
        (play.is_study_or_over(), acts("Play from here", "a new game from the position on the screen", Action::Retry)),
        (!session.is_study, opens(None, "Opponent", opponent, Topic::Opponent)),
        (!session.is_study, opens(None, "Clock", clock, Topic::Clock)),
        (is_under_way, item("Agree a draw", draw, Command::Game(Change::Draw))),
        (is_under_way, item("Resign", resign, Command::Game(Change::Resign))),
        (is_under_way, restart()),
    ])
}

/// What can be done to the move on the screen of a study.
fn move_items(play: &Play) -> Vec<Item> {
    those_that_apply([
        (true, acts("Comment", "write one, or change it", Action::Comment)),
        (play.ply() > 0, acts("Mark", "annotate it with !, ? and the like", Action::Mark)),
        (play.is_in_variation(), acts("Promote", "move this variation up, towards the main line", Action::Promote)),
        (play.ply() > 0, acts("Delete from here", "this move and all that follow it", Action::Delete)),
        (play.has_lines(), acts("Keep a line", "of the analysis, as a variation", Action::KeepLine)),
    ])
}

/// The commands that have keys of their own and are not listed, but that a search finds.
fn board_commands(play: &Play) -> Vec<Item> {
    let (is_local, has_help) = (!play.session.seating.has_remote(), !play.is_against_remote());
    let has_earlier_game = play.session.source.as_ref().is_some_and(|source| source.number > 1);
    those_that_apply([
        (has_help, acts("Hint", "the move that the computer would make", Action::Hint)),
        (has_help, acts("Analysis", "who is ahead, and the engine's best lines", Action::Analyse)),
        (has_help, acts("Threats", "what the other side could capture", Action::Threats)),
        (is_local, acts("Undo", "take back the last move or change", Action::Undo)),
        (is_local, acts("Redo", "bring back what was undone", Action::Redo)),
        (true, acts("Flip the board", "turn it to the other side", Action::Flip)),
        (true, acts("Type a move", "in the game's notation", Action::Type)),
        (true, acts("Table of types", "fold or unfold it", Action::Fold)),
        (true, acts("Distances", "from the piece under the cursor", Action::Distances)),
        (has_earlier_game, acts("Previous game", "of the file", Action::OtherGame(-1))),
        (play.session.game.rules().has_passes(), acts("Pass", "give up your turn", Action::Pass)),
    ])
}

impl App {
    pub(super) fn main_menu(&self) -> MainMenu {
        let program = vec![
            opens(None, "Theme", "settings: colours, letters and square names", Topic::Appearance),
            acts("Help", "the rules and the keys", Action::Help),
            acts("Quit", "`fairyboard resume` picks up from here", Action::Quit),
        ];
        let groups = vec![
            Group("Play", play_items()),
            self.screen_group(),
            Group("This move", self.play().filter(|play| play.is_study_or_over()).map(move_items).unwrap_or_default()),
            Group("Improve", improving_items()),
            Group("Study", self.study_items()),
            Group("Files", self.file_items()),
            Group("Invent", self.inventing_items()),
            Group("Program", program),
            Group("", self.play().map(board_commands).unwrap_or_default()),
        ];
        MainMenu::new(groups, self.screen.activity().keys())
    }

    fn screen_group(&self) -> Group {
        match (&self.screen, self.context.network.as_ref().filter(|network| network.shown.is_some())) {
            (_, Some(network)) => Group("This game", network_items(&network.game)),
            (Screen::Play(play), _) => Group("This game", game_items(play)),
            (Screen::Battleship(screen), _) => {
                let resign = |name| acts("Resign", format!("as {name}; both fleets are then shown"), Action::Resign);
                Group("This game", screen.resigner().map(resign).into_iter().chain([restart()]).collect())
            }
            (Screen::Sandbox(screen), _) => {
                let detail = format!("a game from this position, {} first", screen.side);
                let keep = opens(None, "Keep as a game", "add it to your pieces.toml", Topic::KeepAsGame);
                Group("This position", vec![opens(None, "Play from here", detail, Topic::PlayFromHere), keep])
            }
            (Screen::Setup(_), _) => {
                let items = vec![
                    acts("Study it", "move both sides from here", Action::Study),
                    acts("Play it", "against a person or the computer", Action::Retry),
                    acts("FEN", "see this position as text, or paste another", Action::Type),
                ];
                Group("This position", items)
            }
            (Screen::Exercise(_) | Screen::Design(_) | Screen::Lobby(_), _) => Group("", Vec::new()),
        }
    }

    fn study_items(&self) -> Vec<Item> {
        let setup =
            if self.play().is_some_and(|play| !play.is_against_remote()) { Topic::Setup } else { Topic::NewSetup };
        let can_review =
            self.play().is_some_and(|play| play.is_study_or_over() && !play.session.game.played().is_empty());
        those_that_apply([
            (true, opens(None, "Study", "move both sides, with variations and comments", Topic::Study)),
            (true, opens(None, "Set up a position", "a board editor for any game; then study it or play it", setup)),
            (can_review, acts("Review", "each side's accuracy, the mistakes, and better moves", Action::Review)),
            (can_review, acts("Learn from your mistakes", "find a better move at each", Action::Practise)),
        ])
    }

    fn file_items(&self) -> Vec<Item> {
        let mut items = vec![
            opens(None, "Saved games", "resume or load one; every game is saved as you play", Topic::Saves),
            opens(None, "Open a file", "a game record, such as PGN or KIF, or a save", Topic::Files),
        ];
        if let Some(source) = self.source() {
            let (name, is_one_of_several) = (file_name(&source.path), source.has_more || source.number > 1);
            let save = item(
                "Save to the file",
                format!("write it back to {name}; other games stay as they are"),
                Command::WriteBack(None),
            );
            items.extend(those_that_apply([
                (is_one_of_several, opens(None, "Find a game", format!("search {name} by player"), Topic::GamesInFile)),
                (source.has_more, acts("Next game", format!("in {name}"), Action::OtherGame(1))),
                (source.digest.is_some(), save),
            ]));
        }
        if let Some(play) = self.play() {
            let export = |format: ExportFormat, detail| {
                item(&format!("Export {format}"), detail, Command::Ask(Question::File(Export::Record(format))))
            };
            items.push(export(ExportFormat::Pgn, "write a file for other programs"));
            let native = ExportFormat::native_to(play.session.game.rules());
            items.extend(native.map(|format| export(format, "write a file for this game's own programs")));
            let fen = item("FEN", "see this position as text, or paste another", Command::Ask(Question::Fen));
            items.extend((!play.session.seating.has_remote()).then_some(fen));
        }
        if !matches!(self.screen, Screen::Design(_)) && self.screen.activity().saved().is_some() {
            items.push(item("Save as", "a copy to keep or send", Command::Ask(Question::File(Export::Save))));
        }
        items
    }

    fn inventing_items(&self) -> Vec<Item> {
        let piece = match (&self.screen, &self.editor) {
            (Screen::Design(_), _) => acts("Another piece", "from nothing, or from any kind", Action::Design),
            (_, Some(editor)) => {
                item("Make a piece", format!("back to {}", editor.design().kind.name()), Command::MakePiece)
            }
            _ => item("Make a piece", "mark its moves on a grid, and play it", Command::MakePiece),
        };
        let sandbox = if self.play().is_some() { Command::Open(Topic::Sandbox) } else { Command::EmptySandbox };
        let is_foreign = self.play().is_some_and(|play| self.is_missing_from_catalog(&play.session));
        let share = Command::Ask(Question::File(Export::Definitions));
        let can_playtest = !matches!(self.screen, Screen::Exercise(_) | Screen::Battleship(_) | Screen::Lobby(_));
        those_that_apply([
            (true, piece),
            (true, item("Sandbox", "a free board for trying pieces", sandbox)),
            (can_playtest, opens(None, "Playtest", "is a game fair? The computer plays it out", Topic::Playtest)),
            (
                can_playtest && self.can_balance(),
                opens(None, "Balance", "seek a fairer, more decisive version", Topic::Balance),
            ),
            (is_foreign, item("Add to your games", "this one and its kinds, in your pieces.toml", Command::AddGame)),
            (self.play().is_some(), item("Share this game", "its rules and kinds, as one file to send", share)),
        ])
    }
}

fn play_items() -> Vec<Item> {
    vec![
        opens(None, "New game", "chess, its relatives, or yours", Topic::Games),
        opens(None, "Play a friend", "on another machine: host, or join", Topic::Friend),
        opens(None, "Battleship", "for two, or against the computer", Topic::Battleship),
    ]
}

fn improving_items() -> Vec<Item> {
    vec![
        opens(None, "Learn a game", "lessons on its pieces, its rules and how to win", Topic::Learn),
        opens(None, "Puzzles", "find the one good move, in any game", Topic::Puzzles),
        opens(None, "Progress", "your rating, results and puzzles in each game", Topic::Progress),
    ]
}

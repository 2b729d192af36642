//! What each menu offers.

use std::time::Duration;

use clap::ValueEnum;

use super::add_game::capture_menu;
use super::{App, Screen};
use crate::battleship::{Format, Skill};
use crate::computer::Level;
use crate::grid::Side;
use crate::session::{Player, Seating, Session, TimeControl, time_per_move};
use crate::store::ExportFormat;
use crate::store::{Settings, ThemeName};
use crate::text::counted;
use crate::tui::Action;
use crate::tui::command::{Base, Change, Command, Export, Question, Topic};
use crate::tui::dialog::{Dialog, Entry, Item, Menu, Purpose};
use crate::tui::play::Play;

pub(super) fn opens(key: char, label: &str, detail: impl ToString, topic: Topic) -> Item {
    Item::new(key, label, detail, Command::Open(topic))
}

pub(super) fn acts(key: char, label: &str, detail: impl ToString, action: Action) -> Item {
    Item::new(key, label, detail, Command::Act(action))
}

/// A menu with the cursor on the item that would change nothing.
fn choice(title: &str, items: Vec<Item>, present: &Command) -> Menu {
    Menu { chosen: items.iter().position(|item| item.command == *present).unwrap_or(0), ..Menu::new(title, items) }
}

fn opponent_in_words(session: &Session) -> String {
    match session.seating.players {
        [Player::Human, Player::Human] => "two people; or choose the computer".to_owned(),
        _ => format!("the computer, {}", session.seating.strength()),
    }
}

impl App {
    pub(super) fn dialog(&self, topic: Topic) -> Dialog {
        let chooser = match topic {
            Topic::Games => return Dialog::NewGame(self.new_game(Purpose::Play).into()),
            Topic::HostGame => return Dialog::NewGame(self.new_game(Purpose::Host).into()),
            Topic::Chat => return Dialog::Page(self.chat_page()),
            Topic::PlayFromHere => {
                let chooser = self.games("Play from here, by the rules of", None, Command::PlayFromHere);
                chooser.at(&Command::PlayFromHere(self.current_game().clone()))
            }
            Topic::KeepAsGame => {
                let detail = "say how pieces capture, and how a side wins";
                let own = Entry::new("", "your own", detail, Command::Open(Topic::Capture));
                self.games("Keep as a game, with which rules?", Some(own), |base| {
                    Command::Ask(Question::GameName(Base::Game(base)))
                })
            }
            Topic::Saves => self.saves(),
            Topic::Files => self.files(),
            _ => return Dialog::Menu(self.menu(topic)),
        };
        Dialog::Chooser(chooser.into())
    }

    pub(super) fn menu(&self, topic: Topic) -> Menu {
        let menu = match (topic, &self.screen) {
            (Topic::Opponent, Screen::Play(play)) => opponent(&play.session),
            (Topic::Level, Screen::Play(play)) => levels(play.session.seating.level),
            (Topic::Think, Screen::Play(play)) => thinking_times(play.session.seating.think),
            (Topic::Clock, Screen::Play(play)) => clocks(play.session.control()),
            (Topic::Sandbox, _) => {
                let empty = Item::new('e', "Empty board", "add any kind, for either side", Command::EmptySandbox);
                let copy = Item::new('p', "This position", "a copy; the game stays saved", Command::SandboxFromHere);
                Menu::new("Sandbox", vec![empty, copy])
            }
            (Topic::Capture, _) => return capture_menu(),
            (Topic::Victory(capture), _) => return self.victory_menu(capture),
            (Topic::Playtest, _) => self.playtest_menu(),
            (Topic::Battleship, _) => battleship(),
            (Topic::Appearance, _) => appearance(&self.context.settings),
            (Topic::Friend, _) => self.friend_menu(),
            _ => return self.main_menu(),
        };
        Menu { back: Command::Open(Topic::Main), ..menu }
    }

    fn main_menu(&self) -> Menu {
        let is_game = matches!(self.screen, Screen::Play(_));
        let sandbox = if is_game { Command::Open(Topic::Sandbox) } else { Command::EmptySandbox };
        let piece = self.editor.as_ref().map_or("mark its moves on a grid, and play it".to_owned(), |editor| {
            format!("back to {}", editor.design().kind.name())
        });
        let mut items = vec![
            opens('g', "New game", "chess, its relatives, or yours", Topic::Games),
            opens('h', "Play a friend", "on another machine: host, or join", Topic::Friend),
            Item::new('s', "Sandbox", "a free board for trying pieces", sandbox),
            opens('b', "Battleship", "for two, or against the computer", Topic::Battleship),
            opens('l', "Saved games", "every game is saved as you play", Topic::Saves),
            opens('e', "Open a file", "a record, to step through and review", Topic::Files),
            match self.screen {
                Screen::Design(_) => acts('y', "Another piece", "from nothing, or from any kind", Action::Design),
                _ => Item::new('y', "Make a piece", piece, Command::MakePiece),
            },
        ];
        let playtest = opens('p', "Playtest", "is a game fair? The computer plays it out", Topic::Playtest);
        let again = Item::new('n', "Restart", "this game, from its start", Command::Restart);
        let (mut note, is_remote) = (String::new(), self.network_keys().is_some());
        match &self.screen {
            Screen::Play(play) => {
                let session = &play.session;
                if !is_remote {
                    items.insert(1, opens('o', "Opponent", opponent_in_words(session), Topic::Opponent));
                }
                items.push(playtest);
                items.extend(self.is_missing_from_catalog(session).then(|| {
                    Item::new('a', "Add to your games", "this one and its kinds, in your pieces.toml", Command::AddGame)
                }));
                items.extend((!is_remote).then_some(again));
                items.extend(game_items(play));
                note = play.shown().fen();
            }
            Screen::Sandbox(screen) => {
                let detail = format!("a game from this position, {} first", screen.side);
                // In the sandbox, `p` is taken by "Play from here".
                items.push(Item { key: Some('z'), ..playtest });
                items.insert(0, opens('p', "Play from here", detail, Topic::PlayFromHere));
                items.insert(1, opens('a', "Keep as a game", "add it to your pieces.toml", Topic::KeepAsGame));
            }
            Screen::Battleship(_) if is_remote => {}
            Screen::Battleship(screen) => {
                items.push(again);
                let resign =
                    |name| acts('r', "Resign", format!("as {name}; both fleets are then shown"), Action::Resign);
                items.extend(screen.resigner().map(resign));
            }
            Screen::Design(_) => items.push(playtest),
            Screen::Lobby(_) => {}
        }
        if is_remote {
            items.splice(..0, self.network_items());
        }
        if !matches!(self.screen, Screen::Design(_)) && self.screen.activity().saved().is_some() {
            items.push(Item::new('w', "Save as", "a copy to keep or send", Command::Ask(Question::File(Export::Save))));
        }
        items.push(opens('t', "Theme", "colours, letters, square names", Topic::Appearance));
        items.push(acts('q', "Quit", "`fairyboard resume` picks up from here", Action::Quit));
        Menu { note, ..Menu::new("Menu", items) }
    }
}

fn game_items(play: &Play) -> Vec<Item> {
    let clock = play.session.control().map_or("none".to_owned(), |control| control.to_string());
    let is_local = !play.session.seating.has_remote();
    let mut items = Vec::from_iter(is_local.then(|| opens('c', "Clock", clock, Topic::Clock)));
    if play.session.game.outcome().is_some() {
        items.push(acts('v', "Review", "find the mistakes, and better moves", Action::Review));
    } else if is_local {
        let is_against_computer = play.session.seating.sole_human().is_some();
        let draw = if is_against_computer { "the computer declines if it is ahead" } else { "u takes it back" };
        let resign = format!("as {}; u takes it back", play.session.game.rules().side_name(play.user_side()));
        items.extend([
            acts('i', "Hint", "the move that the computer would make", Action::Hint),
            Item::new('r', "Resign", resign, Command::Game(Change::Resign)),
            Item::new('d', "Agree a draw", draw, Command::Game(Change::Draw)),
        ]);
    }
    items.extend(
        is_local.then(|| Item::new('f', "Position", "paste a FEN; this one's is below", Command::Ask(Question::Fen))),
    );
    let export = |key, format, detail| {
        Item::new(key, format!("Export {format}"), detail, Command::Ask(Question::File(Export::Record(format))))
    };
    items.push(export('x', ExportFormat::Pgn, "for other programs"));
    let native = ExportFormat::native_to(play.session.game.rules());
    items.extend(native.map(|format| export('z', format, "for this game's own programs")));
    items
}

fn levels(present: Level) -> Menu {
    let set = |level| Command::Game(Change::Level(level));
    let item = |level: Level| {
        let rating = format!("rated {} in chess", level.rating());
        Item::new(char::from(b'0' + level.number()), level.in_words(), rating, set(level))
    };
    choice("Level", Level::all().map(item).collect(), &set(present))
}

fn thinking_times(present: Option<Duration>) -> Menu {
    let set = |think| Command::Game(Change::Think(think));
    let mut times = [1, 3, 10, 30, 120].map(Duration::from_secs).to_vec();
    times.extend(present.filter(|present| !times.contains(present)));
    let mut items = vec![Item::new(None, "As its level needs", "under a second", set(None))];
    let item = |time| Item::new(None, time_per_move(time), "full strength, on all cores", set(Some(time)));
    items.extend(times.into_iter().map(item));
    choice("Thinking time", items, &set(present))
}

fn clocks(present: Option<TimeControl>) -> Menu {
    let set = |control| Command::Game(Change::Clock(control));
    let item = |(minutes, seconds): (usize, usize)| {
        let label = format!("{minutes}+{seconds}");
        let added = if seconds == 0 { String::new() } else { format!(", and {seconds} seconds more a move") };
        Item::new(None, &label, format!("{} each{added}", counted(minutes, "minute")), set(label.parse().ok()))
    };
    let mut items = vec![Item::new(None, "No clock", "", set(None))];
    items.extend([(1, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 20)].map(item));
    choice("Clock", items, &set(present))
}

fn opponent(session: &Session) -> Menu {
    use Player::{Computer, Human};
    let [white, black] = Side::BOTH.map(|side| format!("The computer plays {}", session.game.rules().side_name(side)));
    let seat = |key, label: &str, players| Item::new(key, label, "", Command::Game(Change::Seat(players)));
    let Seating { level, think, .. } = session.seating;
    let strength = if think.is_some() { "not in use" } else { level.in_words() };
    let time = think.map_or("for more strength than level 8".to_owned(), time_per_move);
    let items = vec![
        seat('p', "Two people", [Human, Human]),
        seat('b', &black, [Human, Computer]),
        seat('w', &white, [Computer, Human]),
        seat('c', "The computer plays both", [Computer, Computer]),
        opens('l', &format!("Level {} of 8", level.number()), strength, Topic::Level),
        opens('t', "Thinking time", time, Topic::Think),
    ];
    choice("Opponent", items, &Command::Game(Change::Seat(session.seating.players)))
}

fn battleship() -> Menu {
    let item = |key, label: &str, detail: &str, computer, salvo| {
        let format = Format { salvo, computer, ..Format::default() };
        Item::new(key, label, detail, Command::Battleship(format))
    };
    let items = vec![
        item('p', "Two people", "with a hand-over between turns", None, false),
        item('1', "Computer, level 1", "fires at random", Some(Skill::Random), false),
        item('2', "Computer, level 2", "hunts, then finishes off", Some(Skill::Hunter), false),
        item('3', "Computer, level 3", "works out the odds", Some(Skill::Reckoner), false),
        item('s', "Salvo, two people", "a shot for each ship afloat", None, true),
        item('c', "Salvo, computer", "the same, at level 3", Some(Skill::Reckoner), true),
    ];
    Menu::new("Battleship", items)
}

fn appearance(settings: &Settings) -> Menu {
    let set = |change: &dyn Fn(&mut Settings)| {
        let mut changed = settings.clone();
        change(&mut changed);
        Command::Set(changed.into())
    };
    let theme = |(key, &theme): (char, &ThemeName)| {
        let about = match theme {
            ThemeName::Wood => "browns",
            ThemeName::Forest => "greens",
            ThemeName::Slate => "blue-greys",
            ThemeName::ColourBlind => "greys, marked in blue and orange",
            ThemeName::Mono => "no colour, on a ruled grid",
        };
        let detail = format!("{about}{}", if theme == settings.theme { " (in use)" } else { "" });
        Item::new(key, theme, detail, set(&|settings| settings.theme = theme))
    };
    let switch = |key, label, effect, setting: fn(&mut Settings) -> &mut bool| {
        let state = if *setting(&mut settings.clone()) { "on" } else { "off" };
        Item::new(key, label, format!("{state}; when on, {effect}"), set(&|settings| *setting(settings) ^= true))
    };
    let mut items: Vec<Item> = ('1'..).zip(ThemeName::value_variants()).map(theme).collect();
    items.extend([
        switch('l', "Letters for symbols", "K stands for ♔", |settings| &mut settings.letters),
        switch('p', "Pictures for characters", "shogi and xiangqi have pictures", |settings| &mut settings.pictures),
        switch('n', "Square names", "checkers shows 1 to 32", |settings| &mut settings.square_names),
        switch('a', "Auto-flip the board", "it turns to the side to move", |settings| &mut settings.auto_flip),
    ]);
    choice("Theme", items, &set(&|_| {}))
}

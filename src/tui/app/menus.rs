//! What the menus below the main one offer.

use std::time::Duration;

use clap::ValueEnum;

use super::add_game::{capture_menu, drops_menu};
use super::{App, Screen};
use crate::battleship::{Format, Skill};
use crate::computer::{Level, Rating};
use crate::game::Rules;
use crate::grid::Side;
use crate::session::{Difficulty, Player, Session, TimeControl};
use crate::store::{Settings, ThemeName};
use crate::text::counted;
use crate::tui::command::{Base, Change, Command, Question, Topic};
use crate::tui::dialog::{Dialog, Entry, Item, Menu, Purpose};

pub(super) fn opens(key: impl Into<Option<char>>, label: &str, detail: impl ToString, topic: Topic) -> Item {
    Item::new(key, label, detail, Command::Open(topic))
}

/// A menu with the cursor on the item that would change nothing.
fn choice(title: &str, items: Vec<Item>, present: &Command) -> Menu {
    Menu { chosen: items.iter().position(|item| item.command == *present).unwrap_or(0), ..Menu::new(title, items) }
}

impl App {
    pub(super) fn dialog(&self, topic: Topic) -> Dialog {
        let chooser = match topic {
            Topic::Games => return Dialog::NewGame(self.new_game(Purpose::Play).into()),
            Topic::HostGame => return Dialog::NewGame(self.new_game(Purpose::Host).into()),
            Topic::Chat => return Dialog::Page(self.chat_page()),
            Topic::Progress => return Dialog::Page(self.progress_page()),
            Topic::PlayFromHere => self.any_game("Play from here, by the rules of", Command::PlayFromHere),
            Topic::KeepAsGame => {
                let detail = "say how pieces capture, and how a side wins";
                let own = Entry::new("", "your own", detail, Command::Open(Topic::Capture));
                self.games("Keep as a game, with which rules?", Some(own), |base| {
                    Command::Ask(Question::GameName(Base::Game(base)))
                })
            }
            Topic::NewStudy => self.any_game("Study which game?", Command::NewStudy),
            Topic::Learn => self.any_game("Learn which game?", |name| Command::Learn(Some(name))),
            Topic::Puzzles => self.any_game("Puzzles in which game?", |name| Command::Puzzles(Some(name))),
            Topic::NewSetup => self.any_game("Set up which game?", |name| Command::SetUp(Some(name))),
            Topic::GamesInFile if let Some(chooser) = self.games_in_source() => chooser,
            Topic::Saves => self.saves(),
            Topic::Files => self.files(),
            _ => return self.menu(topic).map_or_else(|| Dialog::MainMenu(self.main_menu().into()), Dialog::Menu),
        };
        Dialog::Chooser(chooser.into())
    }

    /// The menu for a topic, unless that does not apply to the screen.
    pub(super) fn menu(&self, topic: Topic) -> Option<Menu> {
        let menu = match (topic, &self.screen) {
            (Topic::Opponent, Screen::Play(play)) => opponent(&play.session),
            (Topic::Rating, Screen::Play(play)) => ratings(play.session.seating.difficulty),
            (Topic::Level, Screen::Play(play)) => levels(play.session.seating.difficulty),
            (Topic::Think, Screen::Play(play)) => thinking_times(play.session.seating.difficulty),
            (Topic::Clock, Screen::Play(play)) => clocks(play.session.control()),
            (Topic::Sandbox, _) => {
                let empty = Item::new('e', "Empty board", "add any kind, for either side", Command::EmptySandbox);
                let copy = Item::new('p', "This position", "a copy; the game stays saved", Command::SandboxFromHere);
                Menu::new("Sandbox", vec![empty, copy])
            }
            (Topic::Capture, _) => return Some(capture_menu()),
            (Topic::Drops(capture), _) => return Some(drops_menu(capture)),
            (Topic::Victory(capture, supply), _) => return Some(self.victory_menu(capture, supply)),
            (Topic::Study, _) => self.study_menu(),
            (Topic::Setup, Screen::Play(play)) => {
                let here = Item::new(
                    't',
                    "This game",
                    format!("{}, from the position on the screen", play.session.choice),
                    Command::SetUp(None),
                );
                Menu::new("Set up a position", vec![here, opens('g', "Any game", "from its start", Topic::NewSetup)])
            }
            (Topic::Playtest, _) => self.playtest_menu(),
            (Topic::Balance, _) => self.balance_menu(),
            (Topic::Battleship, _) => battleship(),
            (Topic::Appearance, _) => appearance(&self.context.settings),
            (Topic::Friend, _) => self.friend_menu(),
            _ => return None,
        };
        Some(Menu { back: Command::Open(Topic::Main), ..menu })
    }
}

fn set_difficulty(difficulty: Difficulty) -> Command {
    Command::Game(Change::Difficulty(difficulty))
}

fn ratings(present: Difficulty) -> Menu {
    let item = |rating| Item::new(None, rating, "", set_difficulty(Difficulty::Rating(rating)));
    choice("Rating", Rating::round_ones_and(present.rating()).map(item).collect(), &set_difficulty(present))
}

fn levels(present: Difficulty) -> Menu {
    let item = |level: Level| {
        Item::new(char::from(b'0' + level.number()), level.in_words(), "", set_difficulty(Difficulty::Level(level)))
    };
    choice("Level", Level::all().map(item).collect(), &set_difficulty(present))
}

fn thinking_times(present: Difficulty) -> Menu {
    let mut times = [1, 3, 10, 30, 120].map(|seconds| Difficulty::Think(Duration::from_secs(seconds))).to_vec();
    times.extend((matches!(present, Difficulty::Think(_)) && !times.contains(&present)).then_some(present));
    let item = |time| Item::new(None, time, "full strength, on all cores", set_difficulty(time));
    choice("Thinking time", times.into_iter().map(item).collect(), &set_difficulty(present))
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

/// An item for each way to seat the players so that a person takes part.
pub(super) fn seat_items(rules: &Rules, seat: impl Fn([Player; 2]) -> Command) -> Vec<Item> {
    use Player::{Computer, Human};
    let [white, black] = Side::BOTH.map(|side| format!("The computer plays {}", rules.side_name(side)));
    vec![
        Item::new('p', "Two people", "", seat([Human, Human])),
        Item::new('b', black, "", seat([Human, Computer])),
        Item::new('w', white, "", seat([Computer, Human])),
    ]
}

fn opponent(session: &Session) -> Menu {
    let seat = |players| Command::Game(Change::Seat(players));
    let mut details =
        ["as strong as you are", "400 to 2800", "1 to 8, unrated", "full strength, unrated"].map(String::from);
    let (place, present) = match session.seating.difficulty {
        Difficulty::Matched(_) => (0, details[0].clone()),
        Difficulty::Rating(rating) => (1, rating.to_string()),
        Difficulty::Level(level) => (2, format!("{} of 8, {}", level.number(), level.in_words())),
        time @ Difficulty::Think(_) => (3, time.to_string()),
    };
    details[place] = format!("{present} (in use)");
    let ([matched, rating, level, time], mut items) = (details, seat_items(session.game.rules(), seat));
    items.extend([
        Item::new('c', "The computer plays both", "", seat([Player::Computer; 2])),
        Item::new('a', "Match me", matched, set_difficulty(Difficulty::MATCH_ME)),
        opens('r', "Rating", rating, Topic::Rating),
        opens('l', "Level", level, Topic::Level),
        opens('t', "Thinking time", time, Topic::Think),
    ]);
    choice("Opponent", items, &seat(session.seating.players))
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

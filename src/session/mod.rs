//! A game with who plays it and their clocks.

mod action;
mod difficulty;
mod draft;
mod edit_history;
mod note;
mod sandbox;
mod scoring;
mod series;
mod setup;
mod study;
mod tags;
mod tree;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::time::Duration;

pub(crate) use action::{ActionError, PlayerAction};
pub(crate) use difficulty::Difficulty;
pub(crate) use draft::{DraftHistory, Marking, PieceDraft, Setting};
pub(crate) use edit_history::EditHistory;
pub(crate) use note::{Note, prose_of};
pub(crate) use sandbox::{Edit, Sandbox};
pub(crate) use scoring::Scoring;
use serde::{Deserialize, Serialize};
pub(crate) use series::Series;
pub(crate) use setup::{SetupDraft, SetupEdit};
pub(crate) use study::Source;
pub(crate) use tags::Tags;
pub(crate) use tree::{Node, NodeId, Step, Tree, TreeCursor};

use crate::catalog::GameChoice;
use crate::game::{Ending, Game, Outcome};
use crate::grid::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Player {
    #[default]
    Human,
    Computer,
    /// A person on another machine. Only the screen of a network game has one.
    #[value(skip)]
    #[serde(skip_deserializing, rename = "human")]
    Remote,
}

/// Saves and messages give times in milliseconds.
pub(crate) fn to_millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

pub(crate) fn from_millis(millis: u32) -> Duration {
    Duration::from_millis(millis.into())
}

/// The time until a running clock with `left` on it shows another second.
pub(crate) fn until_next_second(left: Duration) -> Duration {
    from_millis(left.subsec_millis() + 1)
}

/// `5+3`: minutes for each side, and seconds added with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) initial: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let read = |number: &str, unit: f64| {
            let seconds = number.trim().parse::<f64>().ok()? * unit;
            (0.0..=86_400.0).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
        };
        let control = read(minutes, 60.0).filter(|initial| !initial.is_zero()).zip(read(seconds, 1.0));
        control
            .map(|(initial, increment)| TimeControl { initial, increment })
            .ok_or_else(|| "write minutes (up to 1440) and seconds added a move, such as 5+3".to_owned())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.initial.as_secs_f64() / 60.0, self.increment.as_secs_f64())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub(crate) control: TimeControl,
    /// Both sides' remaining time at the start and after each turn, including undone turns.
    pub(crate) readings: Vec<[Duration; 2]>,
    /// The time that the side to move has used since the current reading.
    pub(crate) spent: Duration,
}

/// Who plays each side, and the computer's strength and seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    pub(crate) players: [Player; 2],
    pub(crate) difficulty: Difficulty,
    pub(crate) seed: u64,
}

/// A seed that differs from run to run, from the randomness that the standard library keeps for hash maps.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub(crate) fn random_side() -> Side {
    Side::BOTH[(fresh_seed() % 2) as usize]
}

/// A fresh seed that is short enough to retype, and for every JSON reader to keep exact.
pub(crate) fn short_seed() -> u64 {
    fresh_seed() % 1_000_000
}

impl Seating {
    pub(crate) fn hot_seat() -> Seating {
        Seating { players: [Player::Human; 2], difficulty: Difficulty::MATCH_ME, seed: fresh_seed() }
    }

    /// The side of the one person at the keyboard, in a game against the computer or a remote player.
    pub(crate) fn sole_human(self) -> Option<Side> {
        match self.players {
            [Player::Human, Player::Computer | Player::Remote] => Some(Side::White),
            [Player::Computer | Player::Remote, Player::Human] => Some(Side::Black),
            _ => None,
        }
    }

    pub(crate) fn has_remote(self) -> bool {
        self.players.contains(&Player::Remote)
    }

    /// Derives the next game's seed, so that a rematch differs but a seeded run still repeats. That game is played on
    /// this machine.
    pub(crate) fn for_next_game(self) -> Seating {
        let players = if self.has_remote() { [Player::Human; 2] } else { self.players };
        Seating { players, difficulty: self.difficulty.as_chosen(), seed: self.seed.wrapping_add(1) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    /// Players change the game only through [`Session::apply`]. A study changes it through an [`EditHistory`].
    pub(crate) game: Game,
    pub(crate) choice: GameChoice,
    pub(crate) seating: Seating,
    pub(crate) clock: Option<Clock>,
    pub(crate) tags: Tags,
    /// Its main line is the game's moves, including those that are undone.
    pub(crate) tree: Tree,
    /// Whether the game is a record or a study board, rather than one that is played here.
    pub(crate) is_study: bool,
    /// Whether a person has changed the tree, so that there is work to resume even if the game is over.
    pub(crate) is_edited: bool,
    /// The node to open on, if that is not the game's present position.
    pub(crate) bookmark: Option<NodeId>,
    pub(crate) source: Option<Source>,
    /// The score of the earlier games, if this one is a rematch.
    pub(crate) series: Option<Series>,
    pub(crate) scoring: Scoring,
}

impl Session {
    pub(crate) fn new(game: Game, choice: GameChoice, seating: Seating, control: Option<TimeControl>) -> Session {
        let mut session = Session {
            game,
            choice,
            seating,
            clock: None,
            tags: Tags::default(),
            tree: Tree::default(),
            is_study: false,
            is_edited: false,
            bookmark: None,
            source: None,
            series: None,
            scoring: Scoring::Unrated,
        };
        session.follow_game();
        session.set_clock(control);
        session
    }

    /// Starts a session that is tagged with today's date.
    pub(crate) fn begin(game: Game, choice: GameChoice, seating: Seating, control: Option<TimeControl>) -> Session {
        let scoring = Scoring::of_new(&game);
        Session { tags: Tags::dated_today(), scoring, ..Session::new(game, choice, seating, control) }
    }

    /// A board on which one person moves both sides.
    pub(crate) fn study(game: Game, choice: GameChoice) -> Session {
        Session { is_study: true, ..Session::new(game, choice, Seating::hot_seat(), None) }
    }

    /// Gives both sides full time in every position that undo and redo can reach.
    pub(crate) fn set_clock(&mut self, control: Option<TimeControl>) {
        let (positions, spent) = (self.game.positions_between_turns(), Duration::ZERO);
        self.clock = control.map(|control| Clock { control, readings: vec![[control.initial; 2]; positions], spent });
    }

    pub(crate) fn control(&self) -> Option<TimeControl> {
        self.clock.as_ref().map(|clock| clock.control)
    }

    pub(crate) fn player(&self, side: Side) -> Player {
        self.seating.players[side.index()]
    }

    pub(crate) fn is_computers_turn(&self) -> bool {
        self.player(self.game.turn()) == Player::Computer && self.game.outcome().is_none()
    }

    pub(crate) fn time_left(&self, side: Side) -> Option<Duration> {
        let clock = self.clock.as_ref()?;
        let reading = clock.readings.get(self.game.played().len())?[side.index()];
        let has_fallen = self.game.declared().is_some_and(|outcome| outcome.ending == Ending::Timeout);
        let spent = if has_fallen { reading } else { clock.spent };
        Some(if side == self.game.turn() { reading.saturating_sub(spent) } else { reading })
    }

    /// The clocks start with the first move, and after an undo wait for the next, so that redo loses nothing.
    pub(crate) fn is_clock_running(&self) -> bool {
        self.clock.is_some() && !self.game.played().is_empty() && self.game.outcome().is_none() && !self.game.can_redo()
    }

    /// Charges `elapsed` to the side to move, and returns whether its flag fell.
    pub(crate) fn pass_time(&mut self, elapsed: Duration) -> bool {
        let (running, side) = (self.is_clock_running(), self.game.turn());
        let Some(clock) = self.clock.as_mut().filter(|_| running) else { return false };
        clock.spent += elapsed;
        let fallen = self.time_left(side) == Some(Duration::ZERO);
        if fallen {
            self.lose_on_time();
        }
        fallen
    }

    fn lose_on_time(&mut self) {
        let opponent = !self.game.turn();
        let winner = self.game.position().could_ever_win(opponent).then_some(opponent);
        self.game.declare(Outcome::new(winner, Ending::Timeout));
    }
}

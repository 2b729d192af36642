//! What the host has chosen to play. The guest needs nothing else to set the game up.

use anyhow::{Context, Error, Result, ensure};
use serde::{Deserialize, Serialize};

use super::battleship::RemoteDuel;
use super::state::CurrentGame;
use crate::battleship::{Duel, Fleet, Format, Ship};
use crate::catalog::{Catalog, GameChoice, Source, rules_document};
use crate::game::Game;
use crate::grid::Side;
use crate::session::{Clock, Seating, Session, TimeControl, from_millis, to_millis};
use crate::text::{is_valid_name, quoted};

/// A game in hand may bring this many turns with it.
const MOST_TURNS: usize = 10_000;
const MOST_SWAPS: usize = 52;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Terms {
    /// In Battleship, White fires first.
    host_is_white: bool,
    game: Option<BoardTerms>,
    battleship: Option<BattleshipTerms>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardTerms {
    name: String,
    swaps: Vec<String>,
    start: String,
    /// The turns that were played before the guest was invited.
    moves: Vec<String>,
    definitions: String,
    clock: Option<ClockTerms>,
}

/// All times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockTerms {
    initial: u32,
    increment: u32,
    /// White's and Black's time when the guest was invited.
    left: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BattleshipTerms {
    size: usize,
    salvo: bool,
    /// Each ship's name and length.
    ships: Vec<(String, usize)>,
}

impl Terms {
    pub(crate) fn of_game(session: &Session, host: Side) -> Terms {
        let game = &session.game;
        let clock = session.control().map(|control| ClockTerms {
            initial: to_millis(control.initial),
            increment: to_millis(control.increment),
            left: Side::BOTH.map(|side| to_millis(session.time_left(side).unwrap_or(control.initial))),
        });
        let terms = BoardTerms {
            name: game.rules().name().to_owned(),
            swaps: session.choice.swaps.iter().map(ToString::to_string).collect(),
            start: game.start().to_string(),
            moves: game.turns().map(|played| played.coordinates.clone()).collect(),
            definitions: rules_document(game.rules()),
            clock,
        };
        Terms { host_is_white: host == Side::White, game: Some(terms), battleship: None }
    }

    /// The format's seed is left out, since it would give a random fleet away.
    pub(crate) fn of_battleship(format: &Format, host: Side) -> Terms {
        let ships = format.fleet.0.iter().map(|ship| (ship.name().to_owned(), ship.size())).collect();
        let terms = BattleshipTerms { size: format.size, salvo: format.salvo, ships };
        Terms { host_is_white: host == Side::White, game: None, battleship: Some(terms) }
    }

    pub(super) fn host_side(&self) -> Side {
        if self.host_is_white { Side::White } else { Side::Black }
    }

    pub(super) fn set_up(&self) -> Result<CurrentGame> {
        match (&self.game, &self.battleship) {
            (Some(terms), None) => Ok(CurrentGame::Board(terms.set_up()?.into())),
            (None, Some(terms)) => Ok(CurrentGame::Battleship(RemoteDuel::new(terms.set_up()?).into())),
            _ => Err(Error::msg("it must be a board game or Battleship")),
        }
    }
}

impl BoardTerms {
    fn set_up(&self) -> Result<Session> {
        ensure!(self.moves.len() <= MOST_TURNS, "it is over the limit of {MOST_TURNS} moves before an invitation");
        ensure!(self.swaps.len() <= MOST_SWAPS, "it is over the limit of {MOST_SWAPS} swaps");
        let source = Source::checked("definitions", self.definitions.as_bytes())?;
        let rules = Catalog::default().joined_by(source)?.rules(&self.name)?;
        let mut game = Game::from_fen(&rules, &self.start).context("its start")?;
        for text in &self.moves {
            game.play_text(text).with_context(|| format!("the move {}", quoted(text)))?;
        }
        let swaps: Result<_, String> = self.swaps.iter().map(|swap| swap.parse()).collect();
        let choice = GameChoice { game: rules.name().to_owned(), swaps: swaps.map_err(Error::msg)? };
        let clock = self.clock.map(|ClockTerms { initial, increment, left }| Clock {
            control: TimeControl { initial: from_millis(initial), increment: from_millis(increment) },
            readings: vec![left.map(from_millis); game.positions_between_turns()],
            spent: from_millis(0),
        });
        Ok(Session { clock, ..Session::new(game, choice, Seating { seed: 0, ..Seating::hot_seat() }, None) })
    }
}

impl BattleshipTerms {
    fn set_up(&self) -> Result<Duel> {
        let is_possible = |(name, size): &(String, usize)| is_valid_name(name) && (1..=self.size).contains(size);
        ensure!(self.ships.iter().all(is_possible), "a ship's name or size is impossible");
        let fleet = Fleet(self.ships.iter().map(|(name, size)| Ship::new(name, *size)).collect());
        Duel::new(Format { size: self.size, fleet, salvo: self.salvo, computer: None, seed: 0 }).map_err(Error::msg)
    }
}

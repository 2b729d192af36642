//! Battleship. Squares are `(row, col)` from 0.
//!
//! [`BattleshipGame`] has boards and shots, but no turns and no required fleet. A [`Gunner`] chooses shots.
//!
//! ```
//! use fairyboard::battleship::{BattleshipGame, Ship};
//!
//! let mut game = BattleshipGame::new();
//! let board = game.setup_player_board(1)?;
//! game[board].place_ship(&Ship::new("Destroyer", 2), 5, 5, false)?;
//! assert_eq!(game.make_attack(2, 1, 5, 5)?.to_string(), "HIT");
//! assert_eq!(game.make_attack(2, 1, 6, 5)?.sunk().map(Ship::name), Some("Destroyer"));
//! assert!(game.is_game_over());
//! # Ok::<(), fairyboard::battleship::Error>(())
//! ```

mod board;
mod cell;
mod duel;
mod error;
mod evidence;
mod game;
mod gunner;
mod odds;
mod packing;
mod ship;
mod view;

pub use board::{Board, Shot};
pub(crate) use cell::{Berth, Cell};
pub(crate) use duel::{Duel, Format};
pub use error::Error;
pub use game::{BattleshipGame, BoardId};
pub use gunner::{Gunner, Skill};
pub(crate) use ship::Fleet;
pub use ship::{PlacedShip, Ship};
pub(crate) use view::{Phase, Report, View};

/// The longest side that a grid can have.
const MAX_SIZE: usize = 1000;

//! The errors of Battleship.

use super::MAX_SIZE;
use crate::text::quoted;

/// Why a board, ship or shot was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No grid has this size.
    #[error("a grid cannot be {0} squares wide; use 1 to {MAX_SIZE}")]
    Size(usize),
    /// The ship has no squares.
    #[error("a ship needs a size of at least 1")]
    EmptyShip,
    /// The shot, or a part of the ship, is outside the grid.
    #[error("that is off the grid")]
    OffGrid,
    /// The ship with this name is in the way.
    #[error("{} is in the way", quoted(.0))]
    Overlap(String),
    /// The square has been fired at.
    #[error("that square has been fired at; choose another")]
    AlreadyAttacked,
    /// There is no such player.
    #[error("there is no player {0}; the players are 1 and 2")]
    Player(u8),
    /// The attacker and the defender are the same.
    #[error("a player cannot attack their own board")]
    OwnBoard,
    /// This player has no board yet.
    #[error("player {0} has no board; set one up first")]
    NoBoard(u8),
    /// This player has a board, which a new one would replace.
    #[error("player {0} already has a board")]
    AlreadySetUp(u8),
}

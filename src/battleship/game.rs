//! The library's Battleship game: two boards, with no turns.

use std::ops::{Index, IndexMut};

use super::{Board, Error, Shot};

/// Identifies one player's board, as in `game[id]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardId(usize);

/// Two players' boards, and shots between them in any order.
#[derive(Clone, Debug)]
pub struct BattleshipGame {
    boards: [Board; 2],
    is_set_up: [bool; 2],
}

fn player_index(player: u8) -> Result<usize, Error> {
    if matches!(player, 1 | 2) { Ok(usize::from(player) - 1) } else { Err(Error::Player(player)) }
}

impl Default for BattleshipGame {
    fn default() -> Self {
        Self::new()
    }
}

impl BattleshipGame {
    /// A game on grids of 10 by 10.
    pub fn new() -> Self {
        Self::on(Board::of_valid_size(10))
    }

    /// A game on grids of `size` by `size`.
    pub fn with_size(size: usize) -> Result<Self, Error> {
        Board::new(size).map(Self::on)
    }

    fn on(empty: Board) -> Self {
        Self { boards: [empty.clone(), empty], is_set_up: [false; 2] }
    }

    /// Creates a game from two boards that are already set up.
    pub(super) fn between(boards: [Board; 2]) -> Self {
        Self { boards, is_set_up: [true; 2] }
    }

    /// Gives player 1 or 2 an empty board, once.
    pub fn setup_player_board(&mut self, player: u8) -> Result<BoardId, Error> {
        let index = player_index(player)?;
        let was_set_up = std::mem::replace(&mut self.is_set_up[index], true);
        if was_set_up { Err(Error::AlreadySetUp(player)) } else { Ok(BoardId(index)) }
    }

    /// Fires at the defender's board, in constant time. The attacker needs no board.
    pub fn make_attack(&mut self, attacker: u8, defender: u8, row: i32, col: i32) -> Result<Shot, Error> {
        match (player_index(attacker)?, player_index(defender)?) {
            (from, to) if from == to => Err(Error::OwnBoard),
            (_, to) if !self.is_set_up[to] => Err(Error::NoBoard(defender)),
            (_, to) => self.boards[to].receive(row, col),
        }
    }

    /// Whether a board that has ships has lost them all.
    pub fn is_game_over(&self) -> bool {
        self.boards.iter().any(Board::has_lost)
    }
}

impl Index<BoardId> for BattleshipGame {
    type Output = Board;

    fn index(&self, id: BoardId) -> &Board {
        &self.boards[id.0]
    }
}

impl IndexMut<BoardId> for BattleshipGame {
    fn index_mut(&mut self, id: BoardId) -> &mut Board {
        &mut self.boards[id.0]
    }
}

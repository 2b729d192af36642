//! Puzzles: positions in which one move wins or saves, and no other comes close.

mod difficulty;
mod finder;
mod miner;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use finder::Finder;
use serde::{Deserialize, Serialize};

use super::{Aim, Exercise, has_won};
use crate::game::{Game, Rules};
use crate::text::quoted;

/// What a puzzle's moves achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Motive {
    /// They win the game by force.
    Win,
    Advantage,
    /// Any other move loses.
    Defence,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Puzzle {
    /// The position in which the solver is to move. It tells one puzzle from another.
    pub(crate) fen: String,
    /// The turns in coordinates, beginning with the solver's.
    pub(crate) moves: Vec<String>,
    pub(crate) rating: u16,
    pub(crate) motive: Motive,
    /// The position one turn earlier, and that turn.
    pub(crate) before: Option<(String, String)>,
    /// Whether it comes from one of the user's own games.
    #[serde(default)]
    pub(crate) own: bool,
}

fn play_all<'a>(game: &mut Game, turns: impl IntoIterator<Item = &'a String>) -> Result<(), String> {
    turns.into_iter().try_for_each(|text| {
        let parts = game.position().read_parts(text);
        let played = parts.and_then(|parts| parts.into_iter().try_for_each(|mv| game.play(mv)));
        played.map_err(|error| format!("the move {}: {error}", quoted(text)))
    })
}

impl Puzzle {
    /// A puzzle as lichess gives it: a position, the opponent's move from there, and then the solution.
    pub(crate) fn after_a_move(rules: &Arc<Rules>, fen: &str, moves: &str, rating: u16) -> Result<Puzzle, String> {
        let moves: Vec<String> = moves.split_whitespace().map(str::to_owned).collect();
        let (first, moves) = moves.split_first().ok_or("it has no moves")?;
        let mut game = Game::from_fen(rules, fen).map_err(|error| error.to_string())?;
        play_all(&mut game, [first])?;
        let (before, solver, fen) = (Some((fen.to_owned(), first.clone())), game.turn(), game.fen());
        play_all(&mut game, moves)?;
        let motive = if has_won(&game, solver) { Motive::Win } else { Motive::Advantage };
        let puzzle = Puzzle { fen, moves: moves.to_vec(), rating, motive, before, own: false };
        puzzle.exercise(rules).map(|_| puzzle)
    }

    /// Fails if the puzzle cannot be played by these rules.
    pub(crate) fn exercise(&self, rules: &Arc<Rules>) -> Result<Exercise, String> {
        let fen = self.before.as_ref().map_or(&self.fen, |before| &before.0);
        let mut start = Game::from_fen(rules, fen).map_err(|error| error.to_string())?;
        play_all(&mut start, self.before.as_ref().map(|before| &before.1))?;
        let mut end = start.clone();
        play_all(&mut end, &self.moves)?;
        let (aim, is_whole) = match self.motive {
            Motive::Win => (Aim::Win, has_won(&end, start.turn())),
            Motive::Advantage | Motive::Defence => (Aim::BestMoves, self.moves.len() % 2 == 1),
        };
        if !is_whole || self.moves.is_empty() || end.position().is_mid_turn() {
            return Err("its moves do not end with the solver's".to_owned());
        }
        let mut exercise = Exercise { start, aim, solution: Vec::new() };
        exercise.solution = exercise.moves_in(&end);
        Ok(exercise)
    }

    /// How many moves the solver makes.
    pub(crate) fn length(&self) -> usize {
        self.moves.len().div_ceil(2)
    }
}

//! The library, through its public names alone.

mod battleship;
mod boards;
mod cases;
mod computer;
mod endings;
mod examples;
mod files;
mod flyweight;
mod move_text;
mod naive;
mod properties;
mod rules;
mod variants;

use fairyboard::{Catalog, Game};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;

fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

fn catalog(text: &str) -> Catalog {
    Catalog::parse("test.toml", text).unwrap_or_else(|error| panic!("{error}"))
}

/// A game from `fen`, or from its start if that is empty, after `moves`.
fn played(catalog: &Catalog, name: &str, fen: &str, moves: &str) -> Game {
    let rules = catalog.rules(name).unwrap();
    let mut game = if fen.is_empty() { Game::new(&rules) } else { Game::from_fen(&rules, fen).unwrap() };
    for text in moves.split_whitespace() {
        game.play(game.read_move(text).unwrap_or_else(|error| panic!("{text}: {error}"))).unwrap();
    }
    game
}

fn built_in(name: &str, fen: &str, moves: &str) -> Game {
    played(&Catalog::built_in(), name, fen, moves)
}

/// The legal moves in coordinates, sorted.
fn legal(game: &Game) -> Vec<String> {
    let mut moves: Vec<String> = game.legal_moves().into_iter().map(|mv| game.coordinates(mv).unwrap()).collect();
    moves.sort();
    moves
}

/// Where the piece on `from` may go, sorted and joined by spaces.
fn targets(game: &Game, from: &str) -> String {
    legal(game).iter().filter_map(|mv| mv.strip_prefix(from)).collect::<Vec<_>>().join(" ")
}

fn result(game: &Game) -> String {
    game.outcome().map_or("*".to_owned(), |outcome| outcome.to_string())
}

/// The tab-separated fields of each line that is not a comment.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

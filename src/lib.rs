//! Board games whose boards, pieces and rules are data.
//!
//! - A [`Board`] holds many [`Piece`]s that share few types, each made once by a [`PieceTypeFactory`].
//! - A [`Catalog`] reads kinds and games from pieces.toml, and a [`Game`] plays by their [`Rules`].
//! - A [`Computer`] plays any such game.
//! - A [`DistanceMap`] says how many moves each square is from another.
//!
//! The library prints nothing. The default feature, `app`, adds the terminal program, so a program that embeds the
//! library builds much less with `default-features = false`.

// Much of the core is there for the program's screens and commands.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

pub mod battleship;
mod board;
mod catalog;
#[cfg(feature = "app")]
mod cli;
mod computer;
mod cpu;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod dev;
mod encoding;
#[cfg(feature = "app")]
mod exercise;
mod game;
mod grid;
#[cfg(feature = "app")]
mod import;
#[cfg(feature = "app")]
mod judge;
#[cfg(feature = "app")]
mod network;
mod piece;
#[cfg(feature = "app")]
mod progress;
mod reach;
#[cfg(feature = "app")]
mod session;
mod solver;
#[cfg(feature = "app")]
mod store;
mod text;
#[cfg(feature = "app")]
mod tui;

pub use board::{Board, Piece, PlaceError};
pub use catalog::{Catalog, CatalogError};
#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::run as run_program;
pub use computer::{Computer, Level, Rating};
pub use game::{Ending, Game, Move, MoveError, Outcome, PositionError, Rules};
pub use grid::{Shape, Side, Square, SquareError};
pub use piece::{ConcretePieceType, KindError, PieceType, PieceTypeFactory};
pub use reach::DistanceMap;

/// Runs the manual's library example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct Manual;

/// So many cases of a property, the same on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};

    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

//! The arguments of `learn` and `puzzles`.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::Swaps;

#[derive(Args)]
pub(in crate::cli) struct Learn {
    /// A game, as named by `list` [default: muster]
    pub(in crate::cli) game: Option<String>,
    #[command(flatten)]
    pub(in crate::cli) swaps: Swaps,
}

#[derive(Args)]
pub(in crate::cli) struct Puzzles {
    /// A game, as named by `list` [default: muster, or chess with --from]
    pub(in crate::cli) game: Option<String>,
    #[command(flatten)]
    pub(in crate::cli) swaps: Swaps,
    /// Take the puzzles from a CSV file in lichess's format
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) from: Option<PathBuf>,
    /// Print this many puzzles with their answers, in place of playing them
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    pub(in crate::cli) count: Option<u32>,
    /// Makes a printed list repeat
    #[arg(long, value_name = "N")]
    pub(in crate::cli) seed: Option<u64>,
    /// Print the list as JSON [default count: 10]
    #[arg(long)]
    pub(in crate::cli) json: bool,
}

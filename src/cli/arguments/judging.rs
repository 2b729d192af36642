//! The flags of the commands that judge a game or learn it.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::{Start, Swaps, seconds};
use crate::solver::Task;

#[derive(Args)]
pub(in crate::cli) struct Solve {
    /// A game, as named by `list`
    pub(in crate::cli) game: String,
    #[command(flatten)]
    pub(in crate::cli) start: Start,
    /// Look only for wins within this many moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(Task::MAX_MOVES)))]
    pub(in crate::cli) moves: Option<u16>,
    /// How long it may take
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    pub(in crate::cli) seconds: Duration,
}

#[derive(Args)]
pub(in crate::cli) struct Playtest {
    /// A game, as named by `list`
    pub(in crate::cli) game: String,
    #[command(flatten)]
    pub(in crate::cli) start: Start,
    /// How many games to play between equal players
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    pub(in crate::cli) games: u32,
    /// Play at one strength, of this many positions a move [default: two strengths]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(in crate::cli) nodes: Option<u64>,
    /// Write the games to this file, which must be new or an earlier playtest's
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) pgn: Option<PathBuf>,
    /// Makes the report repeat, on any machine
    #[arg(long, value_name = "N")]
    pub(in crate::cli) seed: Option<u64>,
    /// How many games are played at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(in crate::cli) threads: Option<u16>,
    /// Print the report as JSON
    #[arg(long)]
    pub(in crate::cli) json: bool,
}

#[derive(Args)]
pub(in crate::cli) struct Value {
    /// A kind, or Betza such as BN
    pub(in crate::cli) kind: String,
    /// The game to measure it in
    #[arg(long = "in", value_name = "GAME", default_value = "chess")]
    pub(in crate::cli) game: String,
    /// How many games to play [default: about a minute's worth on two cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(in crate::cli) games: Option<u32>,
    /// Makes the result repeat
    #[arg(long, value_name = "N")]
    pub(in crate::cli) seed: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    pub(in crate::cli) json: bool,
}

#[derive(Args)]
pub(in crate::cli) struct Balance {
    /// A game, as named by `list`
    pub(in crate::cli) game: String,
    /// Play at one strength, of this many positions a move [default: two strengths]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(in crate::cli) nodes: Option<u64>,
    /// Which versions are tried, and which games are played
    #[arg(long, value_name = "N")]
    pub(in crate::cli) seed: Option<u64>,
    /// How long it may take
    #[arg(long, value_name = "N", default_value = "10", value_parser = minutes)]
    pub(in crate::cli) minutes: Duration,
}

#[derive(Args)]
pub(in crate::cli) struct Train {
    /// A game, as named by `list`
    pub(in crate::cli) game: String,
    #[command(flatten)]
    pub(in crate::cli) swaps: Swaps,
    /// How long it may take
    #[arg(long, value_name = "N", default_value = "10", value_parser = minutes)]
    pub(in crate::cli) minutes: Duration,
    /// How many games it may play, those of the match too
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u32).range(20..))]
    pub(in crate::cli) games: u32,
    /// Makes the result repeat, if the games run out before the time
    #[arg(long, value_name = "N")]
    pub(in crate::cli) seed: Option<u64>,
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let time = seconds(text).ok().and_then(|time| time.checked_mul(60));
    time.filter(|time| time.as_secs() <= 7 * 24 * 3600)
        .ok_or("write a number of minutes above 0 and within a week, such as 10")
}

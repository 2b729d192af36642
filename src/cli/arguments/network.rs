//! The flags of network games.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{BattleshipRules, Start};
use crate::network::{Listen, Options, Relay};
use crate::session::TimeControl;

#[derive(Args)]
pub(in crate::cli) struct Connection {
    /// The relay of a network game; with none, only the other player is contacted [default: iroh's public relays]
    #[arg(long, value_name = "URL|none")]
    relay: Option<Relay>,
    /// The one IP address of this machine to use, with or without a port [default: all, on any port]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<Listen>,
}

impl Connection {
    pub(in crate::cli) fn options(&self) -> Options {
        Options { name: None, relay: self.relay.clone(), listen: self.listen }
    }
}

#[derive(Args)]
pub(in crate::cli) struct NetworkPlayer {
    /// What your friend sees as your name [default: Host or Guest]
    #[arg(id = "player", long = "name", value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

impl NetworkPlayer {
    pub(in crate::cli) fn options(&self) -> Options {
        Options { name: self.name.clone(), ..self.connection.options() }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum HostSide {
    White,
    Black,
    Random,
}

#[derive(Args)]
pub(in crate::cli) struct Host {
    /// A game, as named by `list`, or battleship [default: muster]
    pub(in crate::cli) game: Option<String>,
    /// Your own side; in Battleship, White fires first
    #[arg(long, default_value = "white", ignore_case = true)]
    pub(in crate::cli) side: HostSide,
    /// Minutes each, and seconds added a move
    #[arg(long, value_name = "5+3")]
    pub(in crate::cli) clock: Option<TimeControl>,
    #[command(flatten)]
    pub(in crate::cli) start: Start,
    /// Write the invitation to this file too
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) invite: Option<PathBuf>,
    #[command(flatten)]
    pub(in crate::cli) player: NetworkPlayer,
    #[command(flatten, next_help_heading = "Options of Battleship")]
    pub(in crate::cli) rules: BattleshipRules,
}

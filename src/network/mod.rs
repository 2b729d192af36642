//! Games between two machines.
//!
//! Each player has a log of what they did, and the game is what the two logs give when they are replayed together. A
//! [`NetworkGame`] keeps both logs and knows no sockets. A [`Link`] carries its messages, and is the only user of iroh
//! and tokio.

mod battleship;
mod contact;
mod game;
mod invitation;
mod keys;
mod log;
mod message;
mod state;
mod terms;
#[cfg(test)]
mod tests;
mod transport;

pub(crate) use contact::{Contact, Listen, Options, Relay};
pub(crate) use game::{NetworkGame, Presence, Revision, Stored};
pub(crate) use invitation::Invitation;
pub(crate) use log::{Action as NetworkAction, LONGEST_CHAT, Offer, Role};
#[cfg(any(test, fuzzing))]
pub(crate) use message::Message;
pub(crate) use terms::Terms;
pub(crate) use transport::{Link, LinkEvent};

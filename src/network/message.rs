//! What two programs say to each other once each has proved who it is. A message is JSON.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::keys::Hash;
use super::log::{ByRole, Entry, Log};
use super::terms::Terms;

/// All that the two sides share.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Replica {
    /// A guest has none until the host has sent them.
    pub(super) terms: Option<Terms>,
    pub(super) logs: ByRole<Log>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Message {
    /// Opens every connection. Sending everything makes up for whatever an earlier connection lost.
    Hello(Box<Replica>),
    /// Adds to the sender's log, whose MAC is then `mac`.
    Append { index: usize, entry: Entry, mac: Hash },
    /// The sender has saved this many entries of the other's log.
    Received(usize),
    /// The sender is to move, and has spent this many milliseconds in the position that `changed` identifies.
    Clock { changed: ByRole<usize>, spent: u32 },
}

impl Message {
    /// The limit in bytes.
    pub(crate) const LARGEST: usize = 8 << 20;

    pub(crate) fn read(bytes: &[u8]) -> Result<Message> {
        ensure!(bytes.len() <= Message::LARGEST, "a message is over the limit of 8 MiB");
        Ok(serde_json::from_slice(bytes)?)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

//! What each player has done. A log only grows, and only its author adds to it.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

use super::keys::{Hash, Key};

/// A line of chat has at most this many characters.
pub(crate) const LONGEST_CHAT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Host,
    Guest,
}

impl Role {
    pub(super) const BOTH: [Role; 2] = [Role::Host, Role::Guest];
}

impl Not for Role {
    type Output = Role;

    fn not(self) -> Role {
        if self == Role::Host { Role::Guest } else { Role::Host }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ByRole<T> {
    pub(super) host: T,
    pub(super) guest: T,
}

impl<T> Index<Role> for ByRole<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        if role == Role::Host { &self.host } else { &self.guest }
    }
}

impl<T> IndexMut<Role> for ByRole<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        if role == Role::Host { &mut self.host } else { &mut self.guest }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Offer {
    Draw,
    Takeback,
    Rematch,
}

/// Saves hold these, so a later release must read each of them as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Action {
    Name {
        text: String,
    },
    Chat {
        text: String,
    },
    /// Plays a move, or one part of a turn, which is written in coordinates.
    Move {
        text: String,
    },
    /// Takes back a turn that is only begun, which needs no consent.
    Retract,
    /// The author's own clock has run out.
    Flag,
    /// The other's clock has run out, and their program has not said so.
    Claim,
    Resign,
    /// Makes an offer, or accepts the same one from the other player.
    Offer {
        offer: Offer,
    },
    Decline,
    /// Binds the author to a fleet without showing it.
    Commit {
        hash: Hash,
    },
    Fire {
        square: String,
    },
    /// Answers the other's shot. `sunk` is the ship's index in the fleet.
    Answer {
        hit: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sunk: Option<usize>,
    },
    Reveal {
        berths: Vec<String>,
        salt: Key,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// How many entries of the other log the author had. Two entries are concurrent if neither had seen the other.
    pub(super) seen: usize,
    /// The milliseconds that the side to move had spent on this turn, by the author's clock.
    pub(super) spent: u32,
    /// Whether the author's clock stood still, because they had resumed the game and not yet found the other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) untimed: bool,
    #[serde(flatten)]
    pub(super) action: Action,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Log {
    /// A message authentication code, which only the author can make.
    /// With it, an author whose save is out of date can trust the other's copy.
    pub(super) mac: Hash,
    pub(super) entries: Vec<Entry>,
}

impl Log {
    /// The limit in bytes of JSON, which keeps both logs and the rules within one message.
    pub(super) const LARGEST: usize = 2 << 20;

    pub(super) fn json(&self) -> Vec<u8> {
        serde_json::to_vec(&self.entries).unwrap_or_default()
    }

    pub(super) fn mac_by(&self, key: &Key) -> Hash {
        key.keyed_hash("fairyboard log", &self.json())
    }

    /// Whether one of the two logs is the start of the other.
    pub(super) fn agrees_with(&self, other: &Log) -> bool {
        self.entries.iter().zip(&other.entries).all(|(own, other)| own == other)
    }
}

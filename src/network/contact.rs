//! How two programs find and recognise each other. All of it is kept with the game.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use url::Url;

use super::invitation::{Invitation, Secret};
use super::keys::Key;
use super::log::Role;
use crate::text::quoted;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Relay {
    /// The nearest of iroh's public relays.
    #[default]
    #[display("public")]
    Public,
    #[display("none")]
    None,
    Url(Url),
}

impl Relay {
    /// The URL is limited, because an invitation holds it.
    const LONGEST: usize = 200;

    pub(super) fn url(&self) -> Option<&Url> {
        if let Relay::Url(url) = self { Some(url) } else { None }
    }

    pub(super) fn is_usable(url: &Url) -> bool {
        ["http", "https"].contains(&url.scheme()) && url.as_str().len() <= Relay::LONGEST
    }
}

impl FromStr for Relay {
    type Err = String;

    fn from_str(text: &str) -> Result<Relay, String> {
        match &*text.trim().to_lowercase() {
            "public" => Ok(Relay::Public),
            "none" => Ok(Relay::None),
            _ => text.trim().parse().ok().filter(Relay::is_usable).map(Relay::Url).ok_or_else(|| {
                format!(
                    "{} is no relay; write `none`, `public` or a URL such as https://relay.example.org",
                    quoted(text)
                )
            }),
        }
    }
}

impl TryFrom<String> for Relay {
    type Error = String;

    fn try_from(text: String) -> Result<Relay, String> {
        text.parse()
    }
}

impl From<Relay> for String {
    fn from(relay: Relay) -> String {
        relay.to_string()
    }
}

/// The one address to use. Its port is 0 if any will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Listen(pub(super) SocketAddr);

impl FromStr for Listen {
    type Err = String;

    fn from_str(text: &str) -> Result<Listen, String> {
        let any_port = || text.trim().trim_matches(['[', ']']).parse().map(|ip: IpAddr| SocketAddr::new(ip, 0));
        let remedy = "write an IP address of this machine, with or without a port, such as 192.168.1.5:4000";
        let address = text.trim().parse().or_else(|_| any_port());
        address.map(Listen).map_err(|_| format!("{} is no address; {remedy}", quoted(text)))
    }
}

impl TryFrom<String> for Listen {
    type Error = String;

    fn try_from(text: String) -> Result<Listen, String> {
        text.parse()
    }
}

/// The user's choices, from flags or settings. What is not set has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    pub(crate) name: Option<String>,
    pub(crate) relay: Option<Relay>,
    pub(crate) listen: Option<Listen>,
}

/// Where a program can be reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Address {
    pub(super) relay: Option<Url>,
    pub(super) sockets: Vec<SocketAddr>,
}

impl Address {
    pub(super) const MOST_SOCKETS: usize = 4;

    pub(super) fn is_usable(&self) -> bool {
        self.relay.as_ref().is_none_or(Relay::is_usable) && self.sockets.len() <= Address::MOST_SOCKETS
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contact {
    pub(crate) role: Role,
    pub(super) relay: Relay,
    pub(super) listen: Option<Listen>,
    /// The port that was last in use, where the other program will look first.
    pub(super) port: Option<u16>,
    /// The secret in the invitation.
    pub(super) secret: Secret,
    pub(super) private_key: Key,
    /// The other player's public key. Once it is known, nobody else is admitted.
    pub(super) peer_key: Option<Key>,
    pub(super) peer_address: Address,
}

impl Contact {
    pub(super) fn of_host(options: &Options) -> Result<Contact> {
        Ok(Contact {
            role: Role::Host,
            relay: options.relay.clone().unwrap_or_default(),
            listen: options.listen,
            port: None,
            secret: Secret::random()?,
            private_key: Key::random()?,
            peer_key: None,
            peer_address: Address::default(),
        })
    }

    pub(super) fn of_guest(invitation: &Invitation, options: &Options) -> Result<Contact> {
        let mut contact = Contact { role: Role::Guest, secret: invitation.secret, ..Contact::of_host(options)? };
        contact.use_invitation(invitation)?;
        Ok(contact)
    }

    pub(crate) fn is_guest_of(&self, invitation: &Invitation) -> bool {
        self.role == Role::Guest && self.secret == invitation.secret
    }

    pub(crate) fn is_same_player(&self, other: &Contact) -> bool {
        self.private_key == other.private_key
    }

    /// Takes the host's address from an invitation. A guest needs no relay but the host's.
    pub(crate) fn use_invitation(&mut self, Invitation { address, .. }: &Invitation) -> Result<()> {
        ensure!(
            self.relay != Relay::None || !address.sockets.is_empty(),
            "this invitation works only through a relay; allow that with `--relay public`, or ask the host for one made with `--relay none`"
        );
        if self.relay == Relay::Public {
            self.relay = address.relay.clone().map_or(Relay::None, Relay::Url);
        }
        self.peer_address = address.clone();
        Ok(())
    }

    /// Uses the relay and the address that `options` give, and keeps the present ones otherwise.
    pub(crate) fn change(&mut self, options: &Options) {
        self.listen = options.listen.or(self.listen);
        // A game keeps to the public relay at which its players met.
        let is_kept = |relay: &&Relay| **relay == Relay::Public && self.relay.url().is_some_and(Invitation::is_public);
        if let Some(relay) = options.relay.as_ref().filter(|relay| !is_kept(relay)) {
            self.relay = relay.clone();
        }
    }
}

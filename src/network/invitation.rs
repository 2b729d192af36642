//! The word that lets a guest in.
//!
//! It is short because it holds no public key: the key by which the host is found is derived from the secret.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use url::Url;

use super::contact::Address;
use super::keys::Bytes;

pub(super) type Secret = Bytes<12>;

const VERSION: u8 = 1;
const CHECKSUM: usize = 2;
const LONGEST: usize = 1000;

/// An invitation names these by their index, so a relay may be added at the end but never removed.
const PUBLIC_RELAYS: [&str; 4] = [
    "https://use1-1.relay.n0.iroh.link./",
    "https://usw1-1.relay.n0.iroh.link./",
    "https://euc1-1.relay.n0.iroh.link./",
    "https://aps1-1.relay.n0.iroh.link./",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub(super) secret: Secret,
    pub(super) address: Address,
}

/// What lies between the version and the checksum, in postcard's encoding.
#[derive(Serialize, Deserialize)]
struct Body([u8; 12], ShortRelay, Vec<SocketAddr>);

#[derive(Serialize, Deserialize)]
enum ShortRelay {
    None,
    Public(u8),
    Url(Url),
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    let [first, second, ..] = *blake3::hash(bytes).as_bytes();
    [first, second]
}

impl Invitation {
    pub(super) fn is_public(relay: &Url) -> bool {
        PUBLIC_RELAYS.contains(&relay.as_str())
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relay = self.address.relay.as_ref().map_or(ShortRelay::None, |url| {
            let index = PUBLIC_RELAYS.iter().position(|public| *public == url.as_str());
            index.map_or_else(|| ShortRelay::Url(url.clone()), |index| ShortRelay::Public(index as u8))
        });
        let body = Body(self.secret.0, relay, self.address.sockets.clone());
        let mut bytes = postcard::to_extend(&body, vec![VERSION]).map_err(|_| fmt::Error)?;
        bytes.extend(checksum(&bytes));
        f.write_str(&BASE32_NOPAD.encode(&bytes).to_lowercase())
    }
}

impl FromStr for Invitation {
    type Err = String;

    /// Only letters and digits count, so spaces, line breaks, quotes and a pasted command do no harm.
    fn from_str(text: &str) -> Result<Invitation, String> {
        let damaged = || "that is not a whole invitation; ask the host to copy it again".to_owned();
        let word = text.chars().filter(char::is_ascii_alphanumeric).take(LONGEST).collect::<String>().to_uppercase();
        let word = word.strip_prefix("FAIRYBOARDJOIN").unwrap_or(&word);
        let bytes = BASE32_NOPAD.decode(word.as_bytes()).map_err(|_| damaged())?;
        let checked = bytes.split_last_chunk().filter(|(bytes, sum)| checksum(bytes) == **sum);
        let (&version, body) = checked.and_then(|(bytes, _)| bytes.split_first()).ok_or_else(damaged)?;
        let newer = || "this invitation is from a newer fairyboard; update yours, and join again".to_owned();
        if version > VERSION {
            return Err(newer());
        }
        let Body(secret, relay, sockets) = postcard::from_bytes(body).map_err(|_| damaged())?;
        let relay = match relay {
            ShortRelay::None => None,
            ShortRelay::Public(index) => PUBLIC_RELAYS.get(usize::from(index)).ok_or_else(newer)?.parse().ok(),
            ShortRelay::Url(url) => Some(url),
        };
        let address = Some(Address { relay, sockets }).filter(Address::is_usable).ok_or_else(damaged)?;
        Ok(Invitation { secret: Bytes(secret), address })
    }
}

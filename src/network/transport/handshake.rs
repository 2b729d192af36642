//! The start of a connection, in which each side proves that it has the invitation and is the same player as before.

use anyhow::{Context, Error, Result, ensure};
use iroh::endpoint::{Connection, ConnectionError, Incoming, RecvStream, SendStream};
use iroh::{Endpoint, EndpointAddr, PublicKey, SecretKey, Signature};
use serde::{Deserialize, Serialize};

use super::connection::{read_frame, write_frame};
use super::endpoint::{self, ALPN};
use crate::network::contact::{Address, Contact, Relay};
use crate::network::keys::{Bytes, Hash, Key};
use crate::network::log::Role;
use crate::network::message::Message;

/// The version of the messages and their meaning. Any change to either needs a new one.
pub(super) const VERSION: u32 = 1;
const LARGEST_GREETING: usize = 4096;
const TAKEN: u32 = 1;
/// A program that refuses a version closes the connection with this code plus its own version.
const VERSION_CODES: u32 = 1000;

/// The part of a greeting that every version has, so that any two can tell which should update.
#[derive(Serialize, Deserialize)]
struct Opening {
    version: u32,
    /// Proves that the sender has the invitation.
    admission: Hash,
}

#[derive(Serialize, Deserialize)]
struct Greeting {
    #[serde(flatten)]
    opening: Opening,
    key: Key,
    /// Proves that the sender owns `key`.
    signature: Bytes<64>,
    address: Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("this invitation has already admitted another guest; ask the host for a new one")]
    Taken,
    /// The other program has this version.
    #[error("{}", who_should_update(*.0))]
    Version(u32),
}

fn who_should_update(their_version: u32) -> &'static str {
    if their_version > VERSION {
        "the other player has a newer fairyboard; update yours, and try again"
    } else {
        "the other player has an older fairyboard; ask them to update theirs"
    }
}

impl Refusal {
    pub(super) fn close(self, connection: &Connection) {
        let code = if self == Refusal::Taken { TAKEN } else { VERSION_CODES + VERSION };
        connection.close(code.into(), &[]);
    }

    /// The refusal with which the other side has closed a connection, if it has.
    pub(super) fn of(connection: &Connection) -> Option<Refusal> {
        let ConnectionError::ApplicationClosed(close) = connection.close_reason()? else { return None };
        match u32::try_from(close.error_code.into_inner()).ok()? {
            TAKEN => Some(Refusal::Taken),
            code => code.checked_sub(VERSION_CODES).map(Refusal::Version),
        }
    }
}

pub(super) struct Greeted {
    pub(super) connection: Connection,
    pub(super) send: SendStream,
    pub(super) receive: RecvStream,
    pub(super) dialler: Role,
    pub(super) key: Key,
    pub(super) address: Address,
    /// The first message, if it has been read.
    pub(super) first: Option<Vec<u8>>,
}

/// What `role` must sign. It is unique to this connection, so no proof can be replayed or passed on.
fn challenge(connection: &Connection, role: Role) -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    connection.export_keying_material(&mut bytes, ALPN, &[role as u8]).ok().context("the connection has no keys")?;
    Ok(bytes)
}

fn admission(contact: &Contact, challenge: &[u8]) -> Hash {
    contact.secret.keyed_hash("fairyboard admission", challenge)
}

pub(super) fn greeting(
    connection: &Connection,
    endpoint: &Endpoint,
    contact: &Contact,
    version: u32,
) -> Result<Vec<u8>> {
    let (key, challenge) = (SecretKey::from_bytes(&contact.private_key.0), challenge(connection, contact.role)?);
    Ok(serde_json::to_vec(&Greeting {
        opening: Opening { version, admission: admission(contact, &challenge) },
        key: Bytes(*key.public().as_bytes()),
        signature: Bytes(key.sign(&challenge).to_bytes()),
        address: endpoint::address(endpoint, contact),
    })?)
}

async fn read_greeting(connection: &Connection, receive: &mut RecvStream, contact: &Contact) -> Result<Greeting> {
    let (bytes, challenge) = (read_frame(receive, LARGEST_GREETING).await?, challenge(connection, !contact.role)?);
    let opening: Opening = serde_json::from_slice(&bytes)?;
    ensure!(opening.admission == admission(contact, &challenge), "it has no invitation");
    ensure!(opening.version == VERSION, Refusal::Version(opening.version));
    let greeting: Greeting = serde_json::from_slice(&bytes)?;
    PublicKey::from_bytes(&greeting.key.0)?.verify(&challenge, &Signature::from_bytes(&greeting.signature.0))?;
    ensure!(contact.peer_key.is_none_or(|key| key == greeting.key), Refusal::Taken);
    ensure!(greeting.address.is_usable(), "its address cannot be used");
    Ok(greeting)
}

pub(super) async fn connect(endpoint: &Endpoint, contact: &Contact) -> Result<Connection> {
    let id = match contact.role {
        Role::Guest => endpoint::meeting_key(contact).public(),
        Role::Host => PublicKey::from_bytes(&contact.peer_key.context("there is no guest yet")?.0)?,
    };
    let Address { relay, sockets } = contact.peer_address.clone();
    let address = sockets.into_iter().fold(EndpointAddr::new(id), EndpointAddr::with_ip_addr);
    // If the players have moved to a new relay, the other is at this side's own.
    let relays = relay.into_iter().chain(contact.relay.url().cloned()).filter(|_| contact.relay != Relay::None);
    let address = relays.fold(address, |address, url| address.with_relay_url(url.into()));
    Ok(endpoint.connect(address, ALPN).await?)
}

pub(super) async fn dial(endpoint: &Endpoint, contact: &Contact) -> Result<Greeted> {
    let connection = connect(endpoint, contact).await?;
    let (mut send, mut receive) = connection.open_bi().await?;
    write_frame(&mut send, &greeting(&connection, endpoint, contact, VERSION)?).await?;
    match read_greeting(&connection, &mut receive, contact).await {
        Ok(Greeting { key, address, .. }) => {
            Ok(Greeted { connection, send, receive, dialler: contact.role, key, address, first: None })
        }
        // The real host never refuses the guest that it admitted, so such a refusal is ignored and dialling goes on.
        Err(error) => Err(match Refusal::of(&connection) {
            Some(refusal) if refusal != Refusal::Taken || contact.peer_key.is_none() => refusal.into(),
            _ => Error::msg(error.to_string()),
        }),
    }
}

pub(super) async fn answer(incoming: Incoming, endpoint: &Endpoint, contact: &Contact) -> Result<Greeted> {
    let connection = incoming.await?;
    let (mut send, mut receive) = connection.accept_bi().await?;
    let read = read_greeting(&connection, &mut receive, contact).await;
    if let Some(refusal) = read.as_ref().err().and_then(Error::downcast_ref::<Refusal>) {
        refusal.close(&connection);
    }
    let Greeting { key, address, .. } = read?;
    write_frame(&mut send, &greeting(&connection, endpoint, contact, VERSION)?).await?;
    // A guest saves its key before its first message, so it is admitted only once it could come back.
    let first = Some(read_frame(&mut receive, Message::LARGEST).await?);
    Ok(Greeted { connection, send, receive, dialler: !contact.role, key, address, first })
}

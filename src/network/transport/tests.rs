//! Real connections on loopback, with guests who should not get in.

use std::sync::mpsc::{self, Receiver};

use tokio::time::{Instant, timeout};

use super::connection::{RateLimit, read_frame, write_frame};
use super::handshake::{Refusal, VERSION, connect, greeting};
use super::supervisor::MOST_HANDSHAKES;
use super::*;
use crate::network::keys::Bytes;
use crate::network::{Options, Relay};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

fn loopback() -> Options {
    Options { name: None, relay: Some(Relay::None), listen: "127.0.0.1".parse().ok() }
}

struct End {
    link: Link,
    contact: Contact,
    wakes: Receiver<()>,
}

impl End {
    fn open(contact: Contact) -> End {
        let (sender, wakes) = mpsc::channel();
        End { link: Link::open(contact.clone(), move || _ = sender.send(())), contact, wakes }
    }

    fn host() -> (End, Invitation) {
        let mut host = End::open(Contact::of_host(&loopback()).unwrap());
        let LinkEvent::Listening(invitation, true) = host.any_event() else { panic!("not listening") };
        (host, invitation)
    }

    fn any_event(&mut self) -> LinkEvent {
        loop {
            if let Some(event) = self.link.poll(&mut self.contact) {
                return event;
            }
            self.wakes.recv_timeout(PATIENCE).unwrap();
        }
    }

    fn event(&mut self) -> LinkEvent {
        std::iter::repeat_with(|| self.any_event()).find(|event| !matches!(event, LinkEvent::Listening(..))).unwrap()
    }
}

fn guest_of(invitation: &Invitation) -> Contact {
    Contact::of_guest(invitation, &loopback()).unwrap()
}

fn connected() -> (End, End, Invitation) {
    let (mut host, invitation) = End::host();
    let mut guest = End::open(guest_of(&invitation));
    assert_eq!(guest.event(), LinkEvent::Connected);
    guest.link.send(Message::Received(0));
    assert_eq!([host.event(), host.event()], [LinkEvent::Connected, LinkEvent::Received(Message::Received(0))]);
    (host, guest, invitation)
}

/// Checks that the next thing that each side hears is the other's next message.
fn assert_undisturbed(host: &mut End, guest: &mut End) {
    host.link.send(Message::Received(1));
    guest.link.send(Message::Received(2));
    assert_eq!([guest.event(), host.event()], [1, 2].map(|count| LinkEvent::Received(Message::Received(count))));
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { timeout(PATIENCE, work).await.unwrap() })
}

/// Dials as `contact`, and sends what `first_frame` makes. Returns the refusal, if the host gives one.
async fn knock(mut contact: Contact, first_frame: impl Fn(Vec<u8>) -> Vec<u8>, version: u32) -> Option<Refusal> {
    let endpoint = endpoint::bind(&mut contact).await.unwrap();
    let connection = connect(&endpoint, &contact).await.unwrap();
    let (mut send, mut receive) = connection.open_bi().await.unwrap();
    write_frame(&mut send, &first_frame(greeting(&connection, &endpoint, &contact, version).unwrap())).await.ok();
    assert!(read_frame(&mut receive, 4096).await.is_err(), "the host has answered");
    connection.closed().await;
    Refusal::of(&connection)
}

#[test]
fn a_second_guest_is_told_that_the_invitation_is_used() {
    let (mut host, mut guest, invitation) = connected();
    let late = End::open(guest_of(&invitation)).event();
    assert!(matches!(&late, LinkEvent::Trouble(cause, true) if cause.contains("already admitted")), "{late:?}");
    assert_undisturbed(&mut host, &mut guest);
}

#[test]
fn stray_and_silent_connections_neither_get_in_nor_keep_the_guest_out() {
    let (mut host, invitation) = End::host();
    block_on(async {
        let mut stray = guest_of(&invitation);
        let (endpoint, mut silent) = (endpoint::bind(&mut stray).await.unwrap(), Vec::new());
        for _ in 0..MOST_HANDSHAKES + 4 {
            silent.push(connect(&endpoint, &stray).await.unwrap());
        }
        silent[0].closed().await;
        let without_secret = |greeting: Vec<u8>| {
            let mut value: serde_json::Value = serde_json::from_slice(&greeting).unwrap();
            value["admission"] = String::from(Bytes([0; 32])).into();
            value.to_string().into_bytes()
        };
        assert_eq!(knock(guest_of(&invitation), without_secret, VERSION).await, None);
        assert_eq!(knock(guest_of(&invitation), |_| b"GET / HTTP/1.1".to_vec(), VERSION).await, None);
        assert_eq!(knock(guest_of(&invitation), |_| vec![b' '; 5000], VERSION).await, None);

        let mut guest = End::open(guest_of(&invitation));
        assert_eq!(guest.event(), LinkEvent::Connected);
        guest.link.send(Message::Received(0));
        assert_eq!([host.event(), host.event()], [LinkEvent::Connected, LinkEvent::Received(Message::Received(0))]);
        assert_undisturbed(&mut host, &mut guest);
    });
}

#[test]
fn the_invitation_does_not_let_anyone_pose_as_the_host_later() {
    let (host, guest, _) = connected();
    let impostor = Contact { private_key: Bytes([1; 32]), peer_key: None, ..host.contact.clone() };
    let mut contact = guest.contact.clone();
    drop((host, guest));
    let mut impostor = End::open(impostor);
    let LinkEvent::Listening(invitation, _) = impostor.any_event() else { panic!("not listening") };
    contact.use_invitation(&invitation).unwrap();
    assert_eq!(End::open(contact).event(), LinkEvent::Unanswered);
}

#[test]
fn a_mismatch_of_versions_tells_each_side_who_should_update() {
    let (mut host, invitation) = End::host();
    for (version, remedy) in [(VERSION + 1, "update yours"), (VERSION - 1, "ask them to update")] {
        let refusal = block_on(knock(guest_of(&invitation), |greeting| greeting, version));
        assert_eq!(refusal, Some(Refusal::Version(VERSION)));
        assert!(matches!(host.event(), LinkEvent::Trouble(cause, false) if cause.contains(remedy)));
    }
}

#[test]
fn a_message_past_the_size_limit_ends_the_connection_unread() {
    let (mut host, invitation) = End::host();
    block_on(async {
        let mut contact = guest_of(&invitation);
        let endpoint = endpoint::bind(&mut contact).await.unwrap();
        let mut greeted = handshake::dial(&endpoint, &contact).await.unwrap();
        write_frame(&mut greeted.send, &Message::Received(0).to_bytes()).await.unwrap();
        greeted.send.write_all(&(Message::LARGEST as u32 + 1).to_be_bytes()).await.unwrap();
        greeted.connection.closed().await;
    });
    let received = LinkEvent::Received(Message::Received(0));
    assert_eq!([(); 3].map(|()| host.event()), [LinkEvent::Connected, received, LinkEvent::Disconnected]);
}

#[test]
fn a_flood_is_slowed_to_the_rate_limit_and_play_is_not() {
    let time_for = |messages: u32, bytes: usize| {
        let start = Instant::now();
        let mut limit = RateLimit::new(start);
        (0..messages).fold(start, |now, _| now + limit.pause_after(bytes, now)) - start
    };
    assert_eq!(time_for(150, 200), Duration::ZERO);
    assert_eq!(time_for(1000, 0), Duration::from_secs(16));
    assert!(time_for(10, 8 << 20) > Duration::from_secs(80));
}

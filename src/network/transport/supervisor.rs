//! Keeps one connection to the other player alive, by answering and by dialling.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use iroh::Endpoint;
use tokio::sync::oneshot;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{Instant, sleep, timeout};

use super::connection::{self, Throttle};
use super::handshake::{self, Greeted, Refusal};
use super::{CLOSE_TIME, LinkEvent, Report, Reporter, endpoint};
use crate::network::contact::{Contact, Relay};
use crate::network::invitation::Invitation;
use crate::network::log::Role;

/// If the relay takes longer, an invitation is made without it, and made again when it answers.
const RELAY_TIME: Duration = Duration::from_secs(8);
/// A handshake that takes longer is dropped.
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// Past this number of unfinished handshakes, the oldest is dropped.
pub(super) const MOST_HANDSHAKES: usize = 32;
const FIRST_PAUSE: Duration = Duration::from_millis(300);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Two connections that begin this close together were dialled from both ends at once.
const COLLISION: Duration = Duration::from_secs(1);

/// How one of the link's tasks has ended.
enum Ended {
    Greeted(Box<Greeted>),
    Refused(Refusal),
    Stray,
    Closed(Option<Refusal>),
}

/// The connection in use.
struct Current {
    task: AbortHandle,
    dialler: Role,
    since: Instant,
}

struct Supervisor {
    endpoint: Endpoint,
    contact: Contact,
    report: Reporter,
    throttle: Arc<Throttle>,
    tasks: JoinSet<Ended>,
    handshakes: VecDeque<AbortHandle>,
    dialling: Option<AbortHandle>,
    current: Option<Current>,
}

pub(super) async fn run(mut contact: Contact, report: Reporter, mut stopped: oneshot::Receiver<()>) -> Result<()> {
    let endpoint = endpoint::bind(&mut contact).await?;
    report(Report::Contact(contact.clone().into()));
    let (watched, mut is_online) = (endpoint.clone(), false);
    let patience = if contact.relay == Relay::None { Duration::ZERO } else { RELAY_TIME };
    let (mut online, mut patience, mut is_announced) = (pin!(watched.online()), pin!(sleep(patience)), false);
    let (throttle, tasks, handshakes) = (Throttle::new().into(), JoinSet::new(), VecDeque::new());
    let mut supervisor =
        Supervisor { endpoint, contact, report, throttle, tasks, handshakes, dialling: None, current: None };
    supervisor.dial(Duration::ZERO);
    let ended = loop {
        tokio::select! {
            _ = &mut stopped => break Ok(()),
            () = &mut online, if !is_online => {
                (is_online, is_announced) = (true, true);
                supervisor.announce(true).await;
            }
            () = &mut patience, if !is_announced => {
                is_announced = true;
                supervisor.announce(false).await;
            }
            Some(incoming) = supervisor.endpoint.accept() => supervisor.answer(incoming),
            Some(ended) = supervisor.tasks.join_next_with_id() => {
                if let Ok((id, ended)) = ended && let Err(refusal) = supervisor.handle(id, ended) {
                    break Err(refusal);
                }
            }
        }
    };
    let flushed = async {
        while supervisor.current.as_ref().is_some_and(|current| !current.task.is_finished()) {
            supervisor.tasks.join_next().await;
        }
    };
    let _ = timeout(CLOSE_TIME, flushed).await;
    supervisor.tasks.shutdown().await;
    let _ = timeout(CLOSE_TIME, supervisor.endpoint.close()).await;
    ended
}

impl Supervisor {
    fn tell(&self, event: LinkEvent) {
        (self.report)(Report::Event(event));
    }

    async fn announce(&mut self, has_relay: bool) {
        let mut address = endpoint::address(&self.endpoint, &self.contact);
        if let (Relay::Public, Some(home), true) = (&self.contact.relay, &address.relay, has_relay) {
            endpoint::keep_to_relay(&self.endpoint, home).await;
            self.contact.relay = Relay::Url(home.clone());
            (self.report)(Report::Contact(self.contact.clone().into()));
        }
        // The relay is enough to meet by, and without IP addresses an invitation is shorter and tells less.
        if has_relay && self.contact.listen.is_none() {
            address.sockets.clear();
        }
        let is_reachable = has_relay || self.contact.relay == Relay::None;
        self.tell(LinkEvent::Listening(Invitation { secret: self.contact.secret, address }, is_reachable));
    }

    /// Both sides dial, so that they meet again even if one has a new address.
    fn dial(&mut self, mut pause: Duration) {
        if self.contact.role == Role::Host && self.contact.peer_key.is_none() {
            return;
        }
        let (endpoint, contact, report) = (self.endpoint.clone(), self.contact.clone(), Arc::clone(&self.report));
        self.dialling = Some(self.tasks.spawn(async move {
            loop {
                sleep(pause).await;
                match timeout(HANDSHAKE_TIME, handshake::dial(&endpoint, &contact)).await {
                    Ok(Ok(greeted)) => return Ended::Greeted(greeted.into()),
                    Ok(Err(error)) if let Some(&refusal) = error.downcast_ref() => return Ended::Refused(refusal),
                    _ => report(Report::Event(LinkEvent::Unanswered)),
                }
                pause = (2 * pause).clamp(FIRST_PAUSE, LONGEST_PAUSE);
            }
        }));
    }

    fn answer(&mut self, incoming: iroh::endpoint::Incoming) {
        self.handshakes.retain(|task| !task.is_finished());
        if self.handshakes.len() >= MOST_HANDSHAKES {
            self.handshakes.pop_front().iter().for_each(AbortHandle::abort);
        }
        let (endpoint, contact) = (self.endpoint.clone(), self.contact.clone());
        self.handshakes.push_back(self.tasks.spawn(async move {
            match timeout(HANDSHAKE_TIME, handshake::answer(incoming, &endpoint, &contact)).await {
                Ok(Ok(greeted)) => Ended::Greeted(greeted.into()),
                Ok(Err(error)) if let Some(&refusal @ Refusal::Version(_)) = error.downcast_ref() => {
                    Ended::Refused(refusal)
                }
                _ => Ended::Stray,
            }
        }));
    }

    /// Returns an error if there is no point in going on.
    fn handle(&mut self, id: tokio::task::Id, ended: Ended) -> Result<()> {
        let was_dialling = self.dialling.take_if(|task| task.id() == id).is_some();
        let refusal = match ended {
            Ended::Greeted(greeted) => {
                self.adopt(*greeted);
                None
            }
            Ended::Refused(refusal) => Some(refusal),
            Ended::Closed(refusal) if self.current.take_if(|current| current.task.id() == id).is_some() => {
                self.tell(LinkEvent::Disconnected);
                self.dial(FIRST_PAUSE);
                refusal
            }
            Ended::Closed(_) | Ended::Stray => None,
        };
        match refusal.filter(|_| self.current.is_none()) {
            Some(refusal @ Refusal::Taken) if self.contact.role == Role::Guest => return Err(refusal.into()),
            Some(refusal @ Refusal::Version(_)) => self.tell(LinkEvent::Trouble(refusal.to_string(), false)),
            _ => {}
        }
        if was_dialling && self.current.is_none() {
            self.dial(LONGEST_PAUSE);
        }
        Ok(())
    }

    /// Uses a new connection in place of any other, which may be dead without either side knowing yet.
    fn adopt(&mut self, greeted: Greeted) {
        // Two guests may have begun their handshakes before either was admitted.
        if self.contact.peer_key.is_some_and(|key| key != greeted.key) {
            return Refusal::Taken.close(&greeted.connection);
        }
        // Both sides must choose the same one of two connections, and they choose the guest's.
        let wins = |current: &Current| current.dialler == Role::Guest && current.since.elapsed() < COLLISION;
        if greeted.dialler == Role::Host && self.current.as_ref().is_some_and(wins) {
            return;
        }
        let replaced = self.current.take().map(|current| current.task);
        replaced.into_iter().chain(self.dialling.take()).for_each(|task| task.abort());
        (self.contact.peer_key, self.contact.peer_address) = (Some(greeted.key), greeted.address.clone());
        (self.report)(Report::Contact(self.contact.clone().into()));
        let ((outbox, outgoing), dialler) = (tokio::sync::mpsc::unbounded_channel(), greeted.dialler);
        (self.report)(Report::Outbox(outbox));
        let (report, throttle) = (Arc::clone(&self.report), Arc::clone(&self.throttle));
        let receive = move |message, permit| report(Report::Message(message, permit));
        let task = self
            .tasks
            .spawn(async move { Ended::Closed(connection::serve(greeted, outgoing, &throttle, receive).await) });
        self.current = Some(Current { task, dialler, since: Instant::now() });
    }
}

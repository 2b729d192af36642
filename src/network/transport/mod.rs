//! Carries messages over iroh, on a thread that exists only while a network game is open.

mod connection;
mod endpoint;
mod handshake;
mod supervisor;
#[cfg(test)]
mod tests;

use std::sync::{Arc, mpsc};
use std::time::Duration;

use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::contact::Contact;
use super::invitation::Invitation;
use super::message::Message;

/// The time allowed for each step of closing, which must not hold up a user who quits.
const CLOSE_TIME: Duration = Duration::from_millis(400);

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum LinkEvent {
    /// The program can be reached. The flag says whether the relay, if there is one, has answered.
    Listening(Invitation, bool),
    Connected,
    Received(Message),
    Disconnected,
    /// A whole attempt to reach the other program has failed. The link keeps trying.
    Unanswered,
    /// Something that the user must put right. The flag says whether the link has given up.
    Trouble(String, bool),
}

/// What the thread tells its [`Link`].
enum Report {
    Event(LinkEvent),
    Message(Message, OwnedSemaphorePermit),
    Contact(Box<Contact>),
    /// Messages for the connection that has just begun go here.
    Outbox(UnboundedSender<Message>),
}

type Reporter = Arc<dyn Fn(Report) + Send + Sync>;

/// A connection to the other player that reconnects by itself. Dropping it closes the connection.
pub(crate) struct Link {
    reports: mpsc::Receiver<Report>,
    outbox: Option<UnboundedSender<Message>>,
    stop: Option<oneshot::Sender<()>>,
}

impl Link {
    /// Returns at once. `wake` is called whenever there is a new event.
    pub(crate) fn open(contact: Contact, wake: impl Fn() + Send + Sync + 'static) -> Link {
        let ((sender, reports), (stop, stopped)) = (mpsc::channel(), oneshot::channel());
        let report: Reporter = Arc::new(move |report| {
            if sender.send(report).is_ok() {
                wake();
            }
        });
        std::thread::spawn(move || {
            let serve = || {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                let ended = runtime.block_on(supervisor::run(contact, Arc::clone(&report), stopped));
                runtime.shutdown_background();
                ended
            };
            if let Err(error) = serve() {
                report(Report::Event(LinkEvent::Trouble(error.to_string(), true)));
            }
        });
        Link { reports, outbox: None, stop: Some(stop) }
    }

    /// The next event, if there is one. What the link has learnt meanwhile is written to `contact`.
    pub(crate) fn poll(&mut self, contact: &mut Contact) -> Option<LinkEvent> {
        loop {
            match self.reports.try_recv().ok()? {
                Report::Event(event) => return Some(event),
                Report::Message(message, _permit) => return Some(LinkEvent::Received(message)),
                Report::Contact(learnt) => *contact = *learnt,
                Report::Outbox(outbox) => {
                    self.outbox = Some(outbox);
                    return Some(LinkEvent::Connected);
                }
            }
        }
    }

    /// Sends on the connection that was last reported. If that has been cut, the message is lost.
    pub(crate) fn send(&self, message: Message) {
        if let Some(outbox) = &self.outbox {
            let _ = outbox.send(message);
        }
    }
}

impl Drop for Link {
    /// Waits for the thread, so that the last messages leave and the port is free for the next game.
    fn drop(&mut self) {
        (self.outbox, self.stop) = (None, None);
        let deadline = std::time::Instant::now() + 3 * CLOSE_TIME;
        while self.reports.recv_timeout(deadline.saturating_duration_since(std::time::Instant::now())).is_ok() {}
    }
}

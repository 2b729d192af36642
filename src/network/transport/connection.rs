//! Sends and receives messages on one connection, within the limits of size and rate.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use iroh::endpoint::{RecvStream, SendStream};
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep};

use super::handshake::{Greeted, Refusal};
use crate::network::message::Message;

/// Paces what is read to 50 messages or 1 MB a second, after a burst of four seconds' worth.
pub(super) struct RateLimit {
    /// This is a leaky bucket, which each message fills. It is empty again at this time.
    drained_at: Instant,
}

impl RateLimit {
    const PER_MESSAGE: Duration = Duration::from_millis(20);
    const BURST: Duration = Duration::from_secs(4);

    pub(super) fn new(now: Instant) -> RateLimit {
        RateLimit { drained_at: now }
    }

    /// Counts a message, and returns how long it must wait.
    pub(super) fn pause_after(&mut self, bytes: usize, now: Instant) -> Duration {
        self.drained_at = self.drained_at.max(now) + RateLimit::PER_MESSAGE + Duration::from_micros(bytes as u64);
        (self.drained_at - now).saturating_sub(RateLimit::BURST)
    }
}

/// Slows down a program that sends too much. It outlives each connection, so reconnecting gains nothing.
pub(super) struct Throttle {
    rate: Mutex<RateLimit>,
    /// A message holds a permit until the game has taken it in.
    unread: Arc<Semaphore>,
}

impl Throttle {
    const MOST_UNREAD: usize = 8;

    pub(super) fn new() -> Throttle {
        Throttle { rate: RateLimit::new(Instant::now()).into(), unread: Semaphore::new(Throttle::MOST_UNREAD).into() }
    }

    async fn admit(&self, bytes: usize) -> Result<OwnedSemaphorePermit> {
        let pause = self.rate.lock().await.pause_after(bytes, Instant::now());
        if !pause.is_zero() {
            sleep(pause).await;
        }
        Ok(Arc::clone(&self.unread).acquire_owned().await?)
    }
}

/// A frame is its length in four bytes, and then that many bytes.
pub(super) async fn write_frame(send: &mut SendStream, bytes: &[u8]) -> Result<()> {
    Ok(send.write_all(&[&u32::try_from(bytes.len())?.to_be_bytes(), bytes].concat()).await?)
}

pub(super) async fn read_frame(receive: &mut RecvStream, largest: usize) -> Result<Vec<u8>> {
    let length = receive.read_u32().await? as usize;
    ensure!(length <= largest, "a message is too large");
    let mut bytes = vec![0; length];
    receive.read_exact(&mut bytes).await?;
    Ok(bytes)
}

/// Runs until the connection is cut or the other side breaks the protocol, and returns any refusal that ended it.
pub(super) async fn serve(
    Greeted { connection, mut send, mut receive, mut first, .. }: Greeted,
    mut outgoing: UnboundedReceiver<Message>,
    throttle: &Throttle,
    deliver: impl Fn(Message, OwnedSemaphorePermit),
) -> Option<Refusal> {
    let write = async {
        while let Some(message) = outgoing.recv().await {
            write_frame(&mut send, &message.to_bytes()).await?;
        }
        // The other side closes the connection once it has read all of this.
        send.finish()?;
        std::future::pending().await
    };
    let read = async {
        loop {
            let bytes = match first.take() {
                Some(bytes) => bytes,
                None => read_frame(&mut receive, Message::LARGEST).await?,
            };
            let permit = throttle.admit(bytes.len()).await?;
            deliver(Message::read(&bytes)?, permit);
        }
    };
    let _: Result<()> = tokio::select! { ended = write => ended, ended = read => ended };
    Refusal::of(&connection)
}

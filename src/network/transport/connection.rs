//! Sends and receives messages on one connection, within the limits of size and rate.

use std::time::Duration;

use anyhow::{Result, ensure};
use iroh::endpoint::{RecvStream, SendStream};
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep_until};

use super::handshake::{Greeted, Refusal};
use crate::network::message::Message;

/// Paces what is read to 50 messages or 1 MB a second, after a burst of four seconds' worth.
pub(super) struct RateLimit {
    /// When all that has been read would have been, at the steady rate.
    paid_until: Instant,
}

impl RateLimit {
    const PER_MESSAGE: Duration = Duration::from_millis(20);
    const BURST: Duration = Duration::from_secs(4);

    pub(super) fn new(now: Instant) -> RateLimit {
        RateLimit { paid_until: now }
    }

    /// Counts a message, and returns how long to wait before the next.
    pub(super) fn pause_after(&mut self, bytes: usize, now: Instant) -> Duration {
        self.paid_until = self.paid_until.max(now) + RateLimit::PER_MESSAGE + Duration::from_micros(bytes as u64);
        (self.paid_until - now).saturating_sub(RateLimit::BURST)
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
    Greeted { connection, mut send, mut receive, first, .. }: Greeted,
    mut outgoing: UnboundedReceiver<Message>,
    deliver: impl Fn(Message),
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
        first.into_iter().for_each(&deliver);
        let mut limit = RateLimit::new(Instant::now());
        loop {
            let bytes = read_frame(&mut receive, Message::LARGEST).await?;
            deliver(Message::read(&bytes)?);
            let pause = limit.pause_after(bytes.len(), Instant::now());
            if !pause.is_zero() {
                sleep_until(Instant::now() + pause).await;
            }
        }
    };
    let _: Result<()> = tokio::select! { ended = write => ended, ended = read => ended };
    Refusal::of(&connection)
}

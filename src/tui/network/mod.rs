//! An open network game: its connection, and what the screen says about that.

mod lobby;
mod notices;

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

pub(crate) use lobby::Lobby;

use super::{Event, Notice};
use crate::network::{Invitation, Link, LinkEvent, NetworkGame, Role};
use crate::session::until_next_second;
use crate::store::write_privately;
use crate::text::capitalised;

/// A running clock is saved this often, so that killing the program wins no time.
const CLOCK_SAVES: Duration = Duration::from_secs(5);
/// A program that disagrees at every connection must not fill the disk with its versions.
const MOST_DISPUTES: usize = 8;

pub(crate) struct Network {
    pub(crate) game: NetworkGame,
    link: Link,
    pub(crate) invitation: Option<Invitation>,
    /// The file that `--invite` named.
    pub(crate) invitation_file: Option<PathBuf>,
    is_invitation_new: bool,
    is_relay_down: bool,
    is_unanswered: bool,
    /// What the user must put right, and whether the link has given up.
    pub(crate) trouble: Option<(String, bool)>,
    /// Which game of the series the screen shows, or `None` in the lobby.
    pub(crate) shown: Option<u32>,
    /// How many lines of chat the screen has taken in, and when the last one came.
    chat_lines: usize,
    last_chat_at: Option<Instant>,
    /// The first of the other's latest lines, of which only the last is on the screen.
    first_unread: usize,
    disputes: usize,
    /// The game's [`progress`] at the last save.
    saved: (usize, bool),
}

/// What has happened since the last event.
#[derive(Default)]
pub(crate) struct News {
    pub(crate) needs_saving: bool,
    pub(crate) notice: Option<Notice>,
    /// The other side's version of the game, if it contradicts this one.
    pub(crate) disputed: Option<NetworkGame>,
}

/// The number of entries, and whether the result is undelivered. The game must be saved when either changes.
///
/// Other acknowledgements wait for the next save, but the last one decides whether `resume` opens the game.
fn progress(game: &NetworkGame) -> (usize, bool) {
    (game.entries(), game.is_over() && game.has_undelivered())
}

impl Network {
    pub(crate) fn open(game: NetworkGame, events: &Sender<Event>) -> Network {
        let events = events.clone();
        Network {
            link: Link::open(game.contact().clone(), move || _ = events.send(Event::Wake)),
            invitation: None,
            invitation_file: None,
            is_invitation_new: false,
            is_relay_down: false,
            is_unanswered: false,
            trouble: None,
            shown: None,
            chat_lines: game.chat().len(),
            last_chat_at: None,
            first_unread: 0,
            disputes: 0,
            saved: progress(&game),
            game,
        }
    }

    /// Lets time pass, and takes in what the link has brought.
    pub(crate) fn poll(&mut self, elapsed: Duration) -> News {
        let period = |game: &NetworkGame| game.running_clock().map(|left| left.as_secs() / CLOCK_SAVES.as_secs());
        let (contact, before) = (self.game.contact().clone(), period(&self.game));
        let asked =
            self.game.offer().filter(|offer| offer.0 == self.game.role()).map(|offer| (offer.1, self.game.revision()));
        self.game.pass_time(elapsed);
        let mut news =
            News { needs_saving: self.game.is_own_turn() && period(&self.game) != before, ..News::default() };
        // The link sends one `Event::Wake` for each event, so taking one at a time lets keys through even in a flood.
        if let Some(event) = self.link.poll(self.game.contact_mut()) {
            self.handle(event, &mut news);
        }
        if let Some((offer, revision)) = asked.filter(|_| self.game.offer().is_none()) {
            news.notice = notices::answer(&self.game, offer, revision).or(news.notice);
        }
        news.needs_saving |= contact != *self.game.contact();
        news
    }

    fn handle(&mut self, event: LinkEvent, news: &mut News) {
        match event {
            LinkEvent::Listening(invitation, is_reachable) => {
                self.invitation = (self.game.role() == Role::Host).then_some(invitation);
                self.is_relay_down = !is_reachable;
                (self.is_invitation_new, news.needs_saving) = (true, true);
            }
            LinkEvent::Connected => {
                (self.trouble, self.is_unanswered) = (None, false);
                self.game.connected();
            }
            LinkEvent::Received(message) => {
                let was_disputed = self.game.is_disputed();
                if let Some(theirs) = self.game.receive(message).filter(|_| self.disputes < MOST_DISPUTES) {
                    (self.disputes, news.disputed) = (self.disputes + 1, Some(theirs));
                }
                news.needs_saving |= was_disputed != self.game.is_disputed();
            }
            LinkEvent::Disconnected => self.game.disconnected(),
            LinkEvent::Unanswered => self.is_unanswered = true,
            LinkEvent::Trouble(cause, has_given_up) => self.trouble = Some((capitalised(&cause) + ".", has_given_up)),
        }
    }

    /// Notes what either player has done, and says whether that must be saved.
    pub(crate) fn take_changes(&mut self, now: Instant) -> bool {
        if self.chat_lines != self.game.chat().len() {
            let is_own = |line: usize| self.game.chat().get(line).is_some_and(|line| line.0 == self.game.role());
            if self.chat_time_left(now).is_none() || is_own(self.chat_lines) || is_own(self.first_unread) {
                self.first_unread = self.chat_lines;
            }
            (self.chat_lines, self.last_chat_at) = (self.game.chat().len(), Some(now));
        }
        let present = progress(&self.game);
        std::mem::replace(&mut self.saved, present) != present
    }

    /// Sends what waited for the game to be saved, and returns any warning.
    pub(crate) fn flush(&mut self) -> Option<String> {
        self.game.take_outgoing().into_iter().for_each(|message| self.link.send(message));
        let (invitation, path) = (self.invitation.as_ref()?, self.invitation_file.as_ref()?);
        if !std::mem::take(&mut self.is_invitation_new) {
            return None;
        }
        let error = write_privately(path, format!("{invitation}\n")).err()?;
        Some(format!("The invitation was not written to {}: {error}", path.display()))
    }

    /// The time until the screen changes by itself.
    pub(crate) fn timeout(&self, now: Instant) -> Option<Duration> {
        let left = self.game.running_clock().filter(|left| !left.is_zero());
        left.map(until_next_second).into_iter().chain(self.chat_time_left(now)).min()
    }
}

//! What the screen says of the other player: their chat, their offers, and whether they are there.

use std::time::{Duration, Instant};

use super::Network;
use crate::network::{NetworkGame, Offer, Presence, Revision};
use crate::tui::Notice;

/// A line of chat stays on the screen for this long.
const CHAT_TIME: Duration = Duration::from_secs(30);

/// What became of this player's offer, which was made at `revision`, unless the screen shows that anyway.
pub(super) fn answer(game: &NetworkGame, offer: Offer, revision: Revision) -> Option<Notice> {
    let is_declined = game.revision() == revision || (offer == Offer::Draw && !game.is_over());
    is_declined.then(|| Notice::news(format!("{} declines.", game.opponent())))
}

fn offer(game: &NetworkGame) -> Option<Notice> {
    let ((role, offer), name) = (game.offer()?, game.opponent());
    let (theirs, own) = match offer {
        Offer::Draw => ("offers a draw", "offered a draw"),
        Offer::Takeback => ("asks to take a move back", "asked to take your move back"),
        Offer::Rematch => ("offers a rematch", "offered a rematch"),
    };
    Some(match role == game.role() {
        true if game.is_present() => Notice::news(format!("You have {own}. Waiting for {name}.")),
        true => Notice::warning(format!("You have {own}, but {name} is away.")),
        false => Notice::warning(format!("{name} {theirs}: y yes, x no.")),
    })
}

fn absence(game: &NetworkGame) -> String {
    let consequence = match (game.running_clock(), game.is_own_turn()) {
        _ if game.is_over() && game.has_undelivered() => "The result will be delivered when they are back.",
        _ if game.battleship_score().is_some() && !game.is_over() => "The result counts once their fleet is checked.",
        _ if game.is_over() => "A rematch waits until they are back.",
        (Some(_), true) => "Your clock runs; your move will be delivered later.",
        (Some(_), false) => "Their clock runs on; at 0:00 you may claim the game.",
        (None, _) if game.has_clock_started() => "The clocks wait until they are back.",
        _ if game.has_undelivered() => "Your move will be delivered when they are back.",
        (None, true) => "You can move; it will be delivered when they are back.",
        (None, false) => "The game goes on when they are back.",
    };
    format!("{} is away. {consequence}", game.opponent())
}

fn battleship(game: &NetworkGame) -> Option<Notice> {
    let ([own, theirs], name) = (game.battleship_score()?, game.opponent());
    Some(match game.cheat() {
        Some((cheat, lie)) => Notice::warning(format!("{cheat} lied, and loses: {lie}.")),
        None if game.is_over() => Notice::news(format!("Every answer was true. You {own}, {name} {theirs}.")),
        None => Notice::news(format!("The result counts once {name}'s fleet is checked.")),
    })
}

impl Network {
    pub(super) fn chat_time_left(&self, now: Instant) -> Option<Duration> {
        (self.last_chat_at? + CHAT_TIME).checked_duration_since(now).filter(|left| !left.is_zero())
    }

    /// Why the two programs cannot play, if the cause is not simply a lost connection.
    pub(super) fn fault(&self) -> Option<String> {
        let name = self.game.opponent();
        match self.game.presence() {
            _ if let Some((cause, _)) = &self.trouble => Some(cause.clone()),
            Presence::Disagrees => Some(format!(
                "Your copy and {name}'s disagree. Saved games has both; to go on, one of you opens the other's version."
            )),
            Presence::Faulty(cause) => Some(format!("{name}'s copy of the game is refused: {cause}.")),
            Presence::Away | Presence::Arriving | Presence::Present => None,
        }
    }

    fn status(&self) -> Option<Notice> {
        let game = &self.game;
        let is_away = !game.is_present() && game.offer().is_none() && game.cheat().is_none();
        match self.fault() {
            Some(fault) => Some(Notice::warning(fault)),
            _ if game.may_claim() => Some(Notice::warning(format!(
                "{}'s clock has run out. y claims the game, or you can wait.",
                game.opponent()
            ))),
            _ if is_away && self.is_relay_down => Some(Notice::warning(format!(
                "The relay does not answer, so {} may not find you. This keeps trying.",
                game.opponent()
            ))),
            _ if is_away => Some(Notice::warning(absence(game))),
            _ => offer(game).or_else(|| battleship(game)),
        }
    }

    pub(crate) fn notices(&self, now: Instant) -> Vec<Notice> {
        let last = self.game.chat().last().filter(|_| self.chat_time_left(now).is_some());
        let earlier = self.game.chat().len().saturating_sub(self.first_unread + 1);
        let more = if earlier == 0 { String::new() } else { format!(" (and {earlier} more in m, Chat)") };
        let chat = last.map(|(role, text)| Notice::news(format!("{} says{more}: {text}", self.game.name(*role))));
        [self.status(), chat].into_iter().flatten().filter(|_| self.shown.is_some()).collect()
    }
}

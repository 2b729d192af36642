//! What the screens and the list of saves ask of a network game.

use std::time::Duration;

use super::{NetworkGame, Presence};
use crate::battleship::{Duel, Phase};
use crate::grid::Side;
use crate::network::log::{Offer, Role};
use crate::network::state::CurrentGame;
use crate::session::{Player, Session, fresh_seed};

/// The length of each log at its last change to the game, and that of the claimant's at a claim.
pub(crate) type Revision = [usize; 3];

impl NetworkGame {
    /// This player's side in the present game. In Battleship, its index is the player's number.
    pub(crate) fn side(&self) -> Side {
        self.state.side_of(self.role())
    }

    pub(crate) fn name(&self, role: Role) -> &str {
        &self.state.names[role]
    }

    pub(crate) fn opponent(&self) -> &str {
        self.name(!self.role())
    }

    pub(crate) fn chat(&self) -> &[(Role, String)] {
        &self.state.chat
    }

    /// The offer that waits for an answer, and who made it.
    pub(crate) fn offer(&self) -> Option<(Role, Offer)> {
        self.state.offer
    }

    /// Whether each has heard from the other, so that there is a game to show.
    pub(crate) fn has_begun(&self) -> bool {
        !self.stored.shared.logs[!self.role()].entries.is_empty() && self.stored.shared.terms.is_some()
    }

    /// Whether there is nothing to save, since a host is not listening yet, or a guest has not been admitted.
    pub(crate) fn is_untouched(&self) -> bool {
        let contact = &self.stored.contact;
        contact.peer_key.is_none() && (self.role() == Role::Guest || contact.port.is_none())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.state.is_over()
    }

    pub(crate) fn is_disputed(&self) -> bool {
        self.stored.disputed
    }

    /// Whether the other still lacks something that this side did to the game.
    pub(crate) fn has_undelivered(&self) -> bool {
        let is_waiting = |(claimant, at): (Role, usize)| claimant == self.role() && at > self.stored.delivered;
        !self.is_last_change_delivered() || self.state.claim.is_some_and(is_waiting)
    }

    pub(crate) fn rematches(&self) -> u32 {
        self.state.rematches
    }

    /// A value that differs whenever the position or the outcome does.
    pub(crate) fn revision(&self) -> Revision {
        [self.state.changed.host, self.state.changed.guest, self.state.claim.map_or(0, |claim| claim.1)]
    }

    /// How many entries both logs hold.
    pub(crate) fn entries(&self) -> usize {
        Role::BOTH.into_iter().map(|role| self.stored.shared.logs[role].entries.len()).sum()
    }

    pub(crate) fn is_own_turn(&self) -> bool {
        self.board().is_some_and(|session| session.game.turn() == self.side() && !self.is_over())
    }

    /// Whether the game has a clock that its first move has started. It may be waiting for the other player.
    pub(crate) fn has_clock_started(&self) -> bool {
        self.board().is_some_and(Session::is_clock_running)
    }

    pub(crate) fn may_claim(&self) -> bool {
        self.running_clock() == Some(Duration::ZERO) && !self.is_own_turn()
    }

    pub(crate) fn is_present(&self) -> bool {
        self.presence == Presence::Present
    }

    /// The board game as this player's screen shows it.
    pub(crate) fn session(&self) -> Option<Session> {
        let mut session = Session { tree: self.tree.clone(), ..self.board()?.clone() };
        session.follow_game();
        session.seating.players[(!self.side()).index()] = Player::Remote;
        session.tags.set("Date", self.stored.date.clone());
        for role in Role::BOTH {
            session.tags.set(&self.state.side_of(role).to_string(), self.name(role).to_owned());
        }
        Some(session)
    }

    /// The match of Battleship as this player knows it.
    pub(crate) fn duel(&self) -> Option<Duel> {
        let CurrentGame::Battleship(remote) = &self.state.current else { return None };
        let (mut duel, player) = (remote.duel.clone(), self.side().index());
        duel.show_fleet(player, &self.fleet());
        if let Phase::Placing(_) = duel.phase() {
            duel.let_place(if remote.commitments[player].is_none() { player } else { 1 - player }, fresh_seed());
        }
        for role in Role::BOTH {
            self.name(role).clone_into(&mut duel.names[self.state.side_of(role).index()]);
        }
        Some(duel)
    }

    /// The name of a player whose fleet proved them false, and how.
    pub(crate) fn cheat(&self) -> Option<(&str, &str)> {
        let CurrentGame::Battleship(remote) = &self.state.current else { return None };
        let (player, lie) = remote.cheat.as_ref()?;
        Some((if *player == self.side().index() { self.name(self.role()) } else { self.opponent() }, lie))
    }

    /// The matches of Battleship that this player and the other have won, if the present one has a winner.
    pub(crate) fn battleship_score(&self) -> Option<[u32; 2]> {
        let CurrentGame::Battleship(remote) = &self.state.current else { return None };
        let Phase::Won(winner) = remote.duel.phase() else { return None };
        let wins = |role| self.state.wins[role] + u32::from(self.state.side_of(role).index() == winner);
        Some([wins(self.role()), wins(!self.role())])
    }
}

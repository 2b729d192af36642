//! Keeps two copies of a game alike, over a connection that may be cut at any moment.

use anyhow::{Result, ensure};

use super::{NetworkGame, Presence, Stored};
use crate::network::log::Role;
use crate::network::message::{Message, Replica};
use crate::session::{from_millis, to_millis};

impl NetworkGame {
    pub(crate) fn presence(&self) -> &Presence {
        &self.presence
    }

    pub(crate) fn connected(&mut self) {
        (self.presence, self.outgoing) = (Presence::Arriving, vec![self.hello()]);
    }

    pub(crate) fn disconnected(&mut self) {
        // A dispute stays on the screen, since the other program may be gone before the user has read of it.
        if matches!(self.presence, Presence::Arriving | Presence::Present) {
            self.presence = Presence::Away;
        }
        self.outgoing.clear();
    }

    /// The messages to send. The game must be saved first, so that the other never holds more than this side's save.
    pub(crate) fn take_outgoing(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.outgoing)
    }

    fn hello(&self) -> Message {
        Message::Hello(self.stored.shared.clone().into())
    }

    /// Takes in a message. If that shows the copies to disagree, it returns the other's version, to be kept too.
    pub(crate) fn receive(&mut self, message: Message) -> Option<NetworkGame> {
        let taken = match (message, &self.presence) {
            (Message::Hello(theirs), Presence::Arriving | Presence::Present) if !self.agrees_with(&theirs) => {
                return self.dispute(*theirs);
            }
            (Message::Hello(theirs), Presence::Arriving | Presence::Present) => self.merge(*theirs),
            (message, Presence::Present) => self.handle_update(message),
            _ => Ok(()),
        };
        if let Err(error) = taken {
            self.presence = Presence::Faulty(format!("{error:#}"));
        }
        None
    }

    fn agrees_with(&self, theirs: &Replica) -> bool {
        let (own, role) = (&self.stored.shared, self.role());
        let has_same_terms = own.terms.is_none() || theirs.terms.is_none() || own.terms == theirs.terms;
        // They hold more of this side's log if its save is an old one, but then they must prove it.
        let returned = &theirs.logs[role];
        let is_genuine = returned.entries.len() <= own.logs[role].entries.len()
            || returned.mac == returned.mac_by(&self.stored.contact.private_key);
        has_same_terms
            && is_genuine
            && Role::BOTH.into_iter().all(|role| own.logs[role].agrees_with(&theirs.logs[role]))
    }

    fn dispute(&mut self, mut shared: Replica) -> Option<NetworkGame> {
        // This side may have acted since its first hello, so the other may not have seen the difference yet.
        (self.presence, self.outgoing) = (Presence::Disagrees, vec![self.hello()]);
        let own = &mut shared.logs[self.stored.contact.role];
        let mac = own.mac_by(&self.stored.contact.private_key);
        // A version with an invented resignation would make this side reveal its fleet.
        if std::mem::replace(&mut own.mac, mac) != mac && !self.stored.fleet.is_empty() {
            self.presence = Presence::Faulty("it holds things that you never did".to_owned());
            return None;
        }
        let delivered = own.entries.len();
        let theirs =
            NetworkGame::restore(Stored { shared, delivered, spent: 0, disputed: true, ..self.stored.clone() });
        theirs.inspect_err(|error| self.presence = Presence::Faulty(format!("{error:#}"))).ok()
    }

    fn merge(&mut self, theirs: Replica) -> Result<()> {
        let (mut shared, delivered) = (self.stored.shared.clone(), theirs.logs[self.role()].entries.len());
        shared.terms = shared.terms.or(theirs.terms);
        for role in Role::BOTH {
            if theirs.logs[role].entries.len() > shared.logs[role].entries.len() {
                shared.logs[role] = theirs.logs[role].clone();
            }
        }
        self.adopt(shared)?;
        if self.presence == Presence::Arriving {
            self.stored.delivered = delivered;
        }
        (self.presence, self.has_met, self.stored.disputed) = (Presence::Present, true, false);
        self.acknowledge();
        if self.is_own_turn() {
            self.outgoing.push(Message::Clock { changed: self.state.changed, spent: to_millis(self.state.spent()) });
        }
        Ok(())
    }

    fn handle_update(&mut self, message: Message) -> Result<()> {
        let (role, logs) = (self.role(), &self.stored.shared.logs);
        match message {
            Message::Append { index, entry, .. } if logs[!role].entries.get(index) == Some(&entry) => {}
            // The other has seen the same contradiction, and its copy is on the way.
            Message::Append { index, .. } if index < logs[!role].entries.len() => self.presence = Presence::Arriving,
            Message::Append { index, entry, mac } => {
                ensure!(index == logs[!role].entries.len(), "an entry follows one that is missing");
                let mut shared = self.stored.shared.clone();
                shared.logs[!role].entries.push(entry);
                shared.logs[!role].mac = mac;
                self.adopt(shared)?;
                self.acknowledge();
            }
            Message::Received(count) => {
                self.stored.delivered = count.min(logs[role].entries.len()).max(self.stored.delivered)
            }
            Message::Clock { changed, spent } if changed == self.state.changed && !self.is_own_turn() => {
                self.state.set_spent(from_millis(spent))
            }
            Message::Clock { .. } | Message::Hello(_) => {}
        }
        Ok(())
    }

    fn acknowledge(&mut self) {
        self.outgoing.push(Message::Received(self.stored.shared.logs[!self.role()].entries.len()));
        self.answer_automatically();
    }
}

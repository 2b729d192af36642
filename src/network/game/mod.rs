//! One side's copy of a network game: what it saves, and what its player does.

mod sync;
mod view;

use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::{Deserialize, Serialize};
pub(crate) use view::Revision;

use super::battleship::commitment;
use super::contact::{Contact, Options};
use super::invitation::Invitation;
use super::keys::Key;
use super::log::{Action, Entry, Log, Offer, Role};
use super::message::{Message, Replica};
use super::state::{CurrentGame, State};
use super::terms::Terms;
use crate::battleship::Berth;
use crate::game::Move;
use crate::session::{PlayerAction, Session, Tags, Tree, from_millis, to_millis};

/// What a save holds. All else is rebuilt from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stored {
    /// How many of this side's entries the other is known to have saved.
    delivered: usize,
    /// The milliseconds that the side to move has spent on this turn.
    spent: u32,
    /// The day on which the present game began, as PGN writes it.
    date: String,
    /// This side's berths in the present match of Battleship, with an empty string for a ship that is not placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fleet: Vec<String>,
    /// Whether this is the other side's version of the game, which was kept because the two disagreed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) disputed: bool,
    pub(crate) contact: Contact,
    shared: Replica,
}

/// How things stand with the other program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Away,
    /// It is connected, but its copy of the game has not come yet.
    Arriving,
    Present,
    /// Its copy of the game contradicts this one.
    Disagrees,
    /// It sent something that the rules forbid, and is ignored until it connects again.
    Faulty(String),
}

#[derive(Clone, Debug)]
pub(crate) struct NetworkGame {
    stored: Stored,
    /// The variations and notes on the present game, which stay on this machine.
    pub(crate) tree: Tree,
    /// The state before any entry, from which the logs are replayed when two entries have crossed.
    initial: State,
    state: State,
    presence: Presence,
    /// Whether the other has been present since the game was opened. Until then no clock runs.
    has_met: bool,
    outgoing: Vec<Message>,
}

impl NetworkGame {
    pub(crate) fn host(terms: Terms, options: &Options) -> Result<NetworkGame> {
        NetworkGame::new(Contact::of_host(options)?, Some(terms), options.name.as_deref())
    }

    pub(crate) fn join(invitation: &Invitation, options: &Options) -> Result<NetworkGame> {
        NetworkGame::new(Contact::of_guest(invitation, options)?, None, options.name.as_deref())
    }

    fn new(contact: Contact, terms: Option<Terms>, name: Option<&str>) -> Result<NetworkGame> {
        let (text, shared) =
            (name.map_or(contact.role.to_string(), str::to_owned), Replica { terms, ..Replica::default() });
        let stored =
            Stored { delivered: 0, spent: 0, date: Tags::today(), fleet: Vec::new(), disputed: false, contact, shared };
        let mut game = NetworkGame::restore(stored).context("this game cannot be played over the network")?;
        game.act(Action::Name { text }).context("your name cannot be used")?;
        Ok(game)
    }

    pub(crate) fn restore(stored: Stored) -> Result<NetworkGame> {
        ensure!(stored.contact.role == Role::Guest || stored.shared.terms.is_some(), "a host must have terms");
        let initial = State::initial(stored.shared.terms.as_ref())?;
        let mut state = initial.caught_up(&initial, &stored.shared.logs)?;
        state.set_spent(from_millis(stored.spent));
        let (tree, outgoing) = (Tree::default(), Vec::new());
        let game = NetworkGame { stored, tree, initial, state, presence: Presence::Away, has_met: false, outgoing };
        game.check_fleet(&game.state, &game.stored.fleet)?;
        Ok(game)
    }

    pub(crate) fn stored(&self) -> Stored {
        Stored { spent: to_millis(self.state.spent()), ..self.stored.clone() }
    }

    pub(crate) fn contact(&self) -> &Contact {
        &self.stored.contact
    }

    pub(crate) fn contact_mut(&mut self) -> &mut Contact {
        &mut self.stored.contact
    }

    pub(crate) fn role(&self) -> Role {
        self.stored.contact.role
    }

    /// Does what this side's player asks. A refused action changes nothing.
    pub(crate) fn act(&mut self, action: Action) -> Result<()> {
        if let Action::Offer { offer } = action {
            ensure!(self.state.offer != Some((self.role(), offer)), "you have asked already");
        }
        ensure!(action != Action::Claim || self.may_claim(), "the other's clock has not run out");
        self.append(action)?;
        self.answer_automatically();
        Ok(())
    }

    /// [`NetworkGame::act`] for what the screen of a board game asks.
    pub(crate) fn apply(&mut self, action: PlayerAction<'_>) -> Result<()> {
        let position = self.board().context("this is no board game")?.game.position();
        let is_begun = position.is_mid_turn() && position.turn() == self.side();
        match action {
            PlayerAction::Move(mv) => self.play(mv),
            PlayerAction::Turn(text) => {
                for mv in position.read_parts(text)? {
                    self.play(mv)?;
                    // A draw by rule can end the game before the turn's last part.
                    if self.state.is_over() {
                        break;
                    }
                }
                Ok(())
            }
            PlayerAction::Resign => self.act(Action::Resign),
            PlayerAction::OfferDraw => self.act(Action::Offer { offer: Offer::Draw }),
            PlayerAction::Undo | PlayerAction::TakeBack if is_begun => self.act(Action::Retract),
            PlayerAction::Undo | PlayerAction::TakeBack => self.act(Action::Offer { offer: Offer::Takeback }),
            PlayerAction::LoseOnTime => self.act(Action::Flag),
            PlayerAction::Redo => bail!("there is no move to redo"),
        }
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        let text = self.board().and_then(|session| session.game.coordinates(mv)).context("that move is not legal")?;
        self.act(Action::Move { text })
    }

    fn append(&mut self, action: Action) -> Result<()> {
        let (role, mut shared) = (self.role(), self.stored.shared.clone());
        let (seen, spent) = (shared.logs[!role].entries.len(), to_millis(self.state.spent()));
        let untimed =
            self.has_clock_started() && !self.has_met && matches!(action, Action::Move { .. } | Action::Retract);
        let entry = Entry { seen, spent, untimed, action };
        let log = &mut shared.logs[role];
        let index = log.entries.len();
        log.entries.push(entry.clone());
        log.mac = log.mac_by(&self.stored.contact.private_key);
        let mac = log.mac;
        self.adopt(shared)?;
        if matches!(self.presence, Presence::Arriving | Presence::Present) {
            self.outgoing.push(Message::Append { index, entry, mac });
        }
        Ok(())
    }

    /// Takes `shared`, which continues this side's own copy, unless it breaks a rule or a limit.
    fn adopt(&mut self, shared: Replica) -> Result<()> {
        let fits = Role::BOTH.into_iter().all(|role| shared.logs[role].json().len() <= Log::LARGEST);
        ensure!(fits, "these games are over the limit of 2 MiB a player; go on with a new invitation");
        let has_new_terms = self.stored.shared.terms.is_none() && shared.terms.is_some();
        let initial = has_new_terms.then(|| State::initial(shared.terms.as_ref())).transpose();
        let initial = initial.context("its rules cannot be loaded, so you may need to update fairyboard")?;
        let state = match &initial {
            Some(initial) => initial.caught_up(initial, &shared.logs)?,
            None => self.state.caught_up(&self.initial, &shared.logs)?,
        };
        let is_rematch = state.rematches != self.state.rematches;
        self.check_fleet(&state, if is_rematch { &[] } else { &self.stored.fleet })?;
        if is_rematch {
            (self.stored.date, self.stored.fleet, self.tree) = (Tags::today(), Vec::new(), Tree::default());
        }
        if let Some(initial) = initial {
            self.initial = initial;
        }
        (self.stored.shared, self.state) = (shared, state);
        Ok(())
    }

    fn answer_automatically(&mut self) {
        while let CurrentGame::Battleship(remote) = &self.state.current {
            let berths: Vec<Berth> = self.fleet().into_iter().flatten().collect();
            let answer = remote.automatic_answer(self.side().index(), &berths, self.salt(&self.state));
            if answer.is_none_or(|action| self.append(action).is_err()) {
                break;
            }
        }
    }

    fn salt(&self, state: &State) -> Key {
        self.stored.contact.private_key.keyed_hash("fairyboard salt", &state.rematches.to_le_bytes())
    }

    fn fleet(&self) -> Vec<Option<Berth>> {
        self.stored.fleet.iter().map(|text| text.parse().ok()).collect()
    }

    /// Checks that `fleet` can lie as it does, and is the one to which this side has committed in `state`.
    fn check_fleet(&self, state: &State, fleet: &[String]) -> Result<()> {
        let CurrentGame::Battleship(remote) = &state.current else { return Ok(()) };
        let (player, mut duel) = (state.side_of(self.role()).index(), remote.duel.clone());
        duel.let_place(player, 0);
        for (ship, text) in
            fleet.iter().enumerate().filter(|(_, text)| !text.is_empty() && !remote.has_revealed[player])
        {
            duel.place(ship, text.parse().map_err(Error::msg)?)?;
        }
        let is_same = remote.commitments[player].is_none_or(|hash| hash == commitment(fleet, &self.salt(state)));
        ensure!(is_same, "this save is from before you placed your fleet; open a newer one");
        Ok(())
    }

    /// Keeps the ships that are placed so far, unless the fleet is committed.
    pub(crate) fn place_fleet(&mut self, berths: &[Option<Berth>]) {
        if matches!(&self.state.current, CurrentGame::Battleship(remote) if remote.commitments[self.side().index()].is_none())
        {
            self.stored.fleet =
                berths.iter().map(|berth| berth.map(|berth| berth.to_string()).unwrap_or_default()).collect();
        }
    }

    pub(crate) fn commit_fleet(&mut self, berths: &[Option<Berth>]) -> Result<()> {
        ensure!(berths.iter().all(Option::is_some), "a ship is not placed yet");
        self.place_fleet(berths);
        self.act(Action::Commit { hash: commitment(&self.stored.fleet, &self.salt(&self.state)) })
    }

    fn board(&self) -> Option<&Session> {
        if let CurrentGame::Board(session) = &self.state.current { Some(session) } else { None }
    }

    fn is_last_change_delivered(&self) -> bool {
        self.stored.delivered >= self.state.changed[self.role()]
    }

    /// The time left on the clock that runs, if one does. A player's clock starts only once the move has reached them.
    pub(crate) fn running_clock(&self) -> Option<Duration> {
        let session = self.board().filter(|session| session.is_clock_running() && self.has_met)?;
        let is_disputed = matches!(self.presence, Presence::Disagrees | Presence::Faulty(_));
        let has_position = self.is_own_turn() || self.is_last_change_delivered();
        session.time_left(session.game.turn()).filter(|_| has_position && !is_disputed)
    }

    /// Lets time pass. Only a player's own program lets their flag fall, since only it knows when they had the move.
    pub(crate) fn pass_time(&mut self, elapsed: Duration) {
        let Some(left) = self.running_clock() else { return };
        self.state.set_spent(self.state.spent() + elapsed.min(left));
        if elapsed >= left && self.is_own_turn() {
            let _ = self.act(Action::Flag);
        }
    }
}

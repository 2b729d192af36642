//! The game that two logs give. Both machines replay the same entries in the same order, and so end alike.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::battleship::RemoteDuel;
use super::log::{Action, ByRole, Entry, LONGEST_CHAT, Log, Offer, Role};
use super::terms::Terms;
use crate::battleship::Duel;
use crate::grid::Side;
use crate::session::{ActionError, PlayerAction, Session, from_millis};
use crate::text::{is_valid_name, printable, quoted};

#[derive(Clone, Debug)]
pub(super) enum CurrentGame {
    /// The guest has not heard from the host yet.
    Unknown,
    Board(Box<Session>),
    Battleship(Box<RemoteDuel>),
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) current: CurrentGame,
    host_side: Side,
    /// How many rematches have begun.
    pub(super) rematches: u32,
    /// The matches of Battleship that each has won before this one. A board game's session keeps its own score.
    pub(super) wins: ByRole<u32>,
    pub(super) names: ByRole<String>,
    pub(super) chat: Vec<(Role, String)>,
    pub(super) offer: Option<(Role, Offer)>,
    /// How many entries of each log have been replayed.
    replayed: ByRole<usize>,
    /// The length of each log at its last entry that changed the game.
    pub(super) changed: ByRole<usize>,
    /// The same, counting only changes that were made with the clock running.
    changed_in_time: ByRole<usize>,
    /// Who has ended the game by a claim, and the length of their log then.
    pub(super) claim: Option<(Role, usize)>,
}

impl State {
    pub(super) fn initial(terms: Option<&Terms>) -> Result<State> {
        Ok(State {
            current: terms.map_or(Ok(CurrentGame::Unknown), Terms::set_up)?,
            host_side: terms.map_or(Side::White, Terms::host_side),
            rematches: 0,
            wins: ByRole::default(),
            names: ByRole { host: Role::Host.to_string(), guest: Role::Guest.to_string() },
            chat: Vec::new(),
            offer: None,
            replayed: ByRole::default(),
            changed: ByRole::default(),
            changed_in_time: ByRole::default(),
            claim: None,
        })
    }

    pub(super) fn side_of(&self, role: Role) -> Side {
        if role == Role::Host { self.host_side } else { !self.host_side }
    }

    pub(super) fn is_over(&self) -> bool {
        match &self.current {
            CurrentGame::Unknown => false,
            CurrentGame::Board(session) => session.game.outcome().is_some(),
            CurrentGame::Battleship(remote) => remote.is_checked(),
        }
    }

    pub(super) fn spent(&self) -> Duration {
        let CurrentGame::Board(session) = &self.current else { return Duration::ZERO };
        session.clock.as_ref().map_or(Duration::ZERO, |clock| clock.spent)
    }

    pub(super) fn set_spent(&mut self, spent: Duration) {
        if let CurrentGame::Board(session) = &mut self.current {
            set_spent(session, spent);
        }
    }

    /// Replays the entries of `logs` that this state lacks, and returns the new state.
    ///
    /// An entry comes after every entry that its author had seen, and of two concurrent entries the host's comes first.
    /// An illegal entry is skipped if it follows one that its author had not seen, and is otherwise an error.
    pub(super) fn caught_up(&self, initial: &State, logs: &ByRole<Log>) -> Result<State> {
        let next = |state: &State, role: Role| logs[role].entries.get(state.replayed[role]);
        let is_late = |role: Role| next(self, role).is_some_and(|entry| entry.seen < self.replayed[!role]);
        let mut state = if Role::BOTH.into_iter().any(is_late) { initial.clone() } else { self.clone() };
        let ready = |state: &State, role: Role| {
            next(state, role).filter(|entry| entry.seen <= state.replayed[!role]).map(|entry| (role, entry))
        };
        while let Some((role, entry)) = ready(&state, Role::Host).or_else(|| ready(&state, Role::Guest)) {
            state.replayed[role] += 1;
            match state.apply(role, entry) {
                Err(error) if entry.seen == state.replayed[!role] => return Err(error),
                _ => {}
            }
        }
        let is_whole = Role::BOTH.into_iter().all(|role| next(&state, role).is_none());
        ensure!(is_whole, "an entry follows one that is missing");
        if state.changed == self.changed && !state.is_over() {
            state.set_spent(self.spent());
        }
        Ok(state)
    }

    /// Carries out an entry. A refused one changes nothing.
    fn apply(&mut self, role: Role, entry: &Entry) -> Result<()> {
        let side = self.side_of(role);
        // The author chose this in a position that the other player has since changed.
        let is_overtaken = entry.seen < self.changed[!role];
        let spent = from_millis(if is_overtaken { 0 } else { entry.spent });
        match (&entry.action, &mut self.current) {
            (Action::Name { text }, _) => {
                ensure!(is_valid_name(text), "a name has 1 to 32 visible characters");
                self.names[role].clone_from(text);
                return Ok(());
            }
            (Action::Chat { text }, _) => {
                ensure!(text.chars().count() <= LONGEST_CHAT, "a line of chat has at most {LONGEST_CHAT} characters");
                self.chat.push((role, printable(text)));
                return Ok(());
            }
            (Action::Decline, _) => {
                self.offer.take_if(|offer| offer.0 != role);
                return Ok(());
            }
            (_, CurrentGame::Unknown) => bail!("the game has not begun"),
            (&Action::Offer { offer }, _) => {
                // A draw offer survives its maker's move, so an acceptance that crosses that move still holds.
                let accepts_draw = offer == Offer::Draw && self.offer == Some((!role, offer));
                ensure!(!is_overtaken || accepts_draw, "the game has moved on");
                self.check_offer(side, offer)?;
                if self.offer.replace((role, offer)) != Some((!role, offer)) {
                    return Ok(());
                }
                self.accept(side, offer, spent)?;
            }
            (action, CurrentGame::Battleship(remote)) => remote.apply(side.index(), action)?,
            (Action::Resign, CurrentGame::Board(session)) => {
                ensure_under_way(session)?;
                set_spent(session, spent);
                session.apply(side, PlayerAction::Resign)?;
            }
            (Action::Claim, CurrentGame::Board(session)) if entry.seen >= self.changed_in_time[!role] => {
                ensure!(session.is_clock_running(), "no clock is running");
                // A move that was made with the clock stopped is too late to beat a claim.
                if is_overtaken && session.game.turn() == side {
                    session.apply(!side, PlayerAction::TakeBack)?;
                }
                session.apply(!side, PlayerAction::LoseOnTime)?;
                (self.claim, self.offer) = (Some((role, self.replayed[role])), None);
                return Ok(());
            }
            _ if is_overtaken => bail!("the game has moved on"),
            (action, CurrentGame::Board(session)) => {
                // A move that was made in time stands, even if the other gave up waiting for it.
                let lifts_claim = self.claim.is_some_and(|(claimant, at)| claimant != role && entry.seen < at);
                if lifts_claim && !entry.untimed && matches!(action, Action::Move { .. } | Action::Retract) {
                    let mut resumed = (**session).clone();
                    resumed.game.lift_declared();
                    play(&mut resumed, side, entry)?;
                    (**session, self.claim) = (resumed, None);
                } else {
                    play(session, side, entry)?;
                }
            }
        }
        self.changed[role] = self.replayed[role];
        if !entry.untimed {
            self.changed_in_time[role] = self.replayed[role];
        }
        // As over the board, one may offer a draw and then move.
        let is_over = self.is_over();
        self.offer.take_if(|offer| is_over || *offer != (role, Offer::Draw));
        Ok(())
    }

    fn check_offer(&self, side: Side, offer: Offer) -> Result<()> {
        match (offer, &self.current) {
            (Offer::Rematch, CurrentGame::Battleship(_)) => {
                ensure!(self.is_over(), "the fleets have not been checked yet")
            }
            (Offer::Rematch, _) => ensure!(self.is_over(), "this game is not over"),
            (_, CurrentGame::Board(session)) => {
                ensure_under_way(session)?;
                let is_answer = self.offer.is_some_and(|(role, asked)| asked == offer && self.side_of(role) != side);
                let has_moved = session.last_turn_of(side).is_some();
                ensure!(offer == Offer::Draw || is_answer || has_moved, "you have no move to take back");
            }
            _ => bail!("Battleship has no draws or takebacks"),
        }
        Ok(())
    }

    fn accept(&mut self, side: Side, offer: Offer, spent: Duration) -> Result<()> {
        self.offer = None;
        match (offer, &mut self.current) {
            (Offer::Draw, CurrentGame::Board(session)) => {
                set_spent(session, spent);
                return Ok(session.apply(side, PlayerAction::OfferDraw)?);
            }
            (Offer::Takeback, CurrentGame::Board(session)) => return Ok(session.apply(!side, PlayerAction::TakeBack)?),
            (_, CurrentGame::Board(session)) => **session = session.rematch(session.game.restarted()),
            (_, CurrentGame::Battleship(remote)) => {
                let has_host_won = remote.duel.player() == self.host_side.index();
                let duel = Duel::new(remote.duel.format().clone()).map_err(anyhow::Error::msg)?;
                self.wins[if has_host_won { Role::Host } else { Role::Guest }] += 1;
                **remote = RemoteDuel::new(duel);
            }
            (_, CurrentGame::Unknown) => {}
        }
        (self.host_side, self.rematches, self.claim) = (!self.host_side, self.rematches + 1, None);
        Ok(())
    }
}

fn set_spent(session: &mut Session, spent: Duration) {
    let is_running = session.is_clock_running();
    session.clock.iter_mut().filter(|_| is_running).for_each(|clock| clock.spent = spent);
}

fn ensure_under_way(session: &Session) -> Result<()> {
    ensure!(session.game.outcome().is_none(), "the game is over");
    Ok(())
}

/// Carries out what only the side to move can do.
fn play(session: &mut Session, side: Side, entry: &Entry) -> Result<()> {
    ensure_under_way(session)?;
    ensure!(side == session.game.turn(), ActionError::OutOfTurn(side));
    let action = match &entry.action {
        Action::Move { text } => {
            PlayerAction::Move(session.game.read_move(text).with_context(|| format!("the move {}", quoted(text)))?)
        }
        Action::Retract if session.game.position().is_mid_turn() => PlayerAction::TakeBack,
        Action::Flag if session.is_clock_running() => return Ok(session.apply(side, PlayerAction::LoseOnTime)?),
        _ => bail!("this game has no such action now"),
    };
    let reading = session.clock.as_ref().and_then(|clock| clock.readings.last()).map(|times| times[side.index()]);
    let is_late = session.is_clock_running() && reading.is_some_and(|left| from_millis(entry.spent) >= left);
    ensure!(!is_late, "the clock had run out");
    set_spent(session, from_millis(entry.spent));
    Ok(session.apply(side, action)?)
}

//! Hosts and joins network games, and keeps the screen in step with one.

use std::time::Duration;

use anyhow::{Context as _, Error, Result, bail, ensure};

use super::{App, Screen};
use crate::catalog::GameChoice;
use crate::game::Game;
use crate::grid::Side;
use crate::network::{Invitation, NetworkAction, NetworkGame, Offer, Options, Terms};
use crate::session::{Seating, Session, fresh_seed, random_side};
use crate::store::{SaveFolder, SaveSlot, Saved, Settings, error_message};
use crate::text::is_valid_name;
use crate::tui::battleship::BattleshipScreen;
use crate::tui::command::{Command, Hosted, Question};
use crate::tui::dialog::{Dialog, Menu, Page, Paragraph};
use crate::tui::play::Play;
use crate::tui::{Action, Context, terminal};

impl App {
    fn network_options(&self) -> Result<Options> {
        Settings::network_options(&self.folders, &self.network_flags)
    }

    pub(super) fn host(&mut self, hosted: Hosted, side: Option<Side>) -> Result<()> {
        let side = side.unwrap_or_else(random_side);
        let terms = match (hosted, &self.screen) {
            (Hosted::NewGame(choice, control), _) => {
                let game = Game::dealt(&self.context.catalog.rules_for(&choice)?, fresh_seed());
                Terms::of_game(&Session::new(game, choice, Seating::hot_seat(), control), side)
            }
            (Hosted::GameInHand, Screen::Play(play)) => Terms::of_game(&play.session, side),
            (Hosted::GameInHand, _) => bail!("there is no game in hand"),
            (Hosted::Battleship(format), _) => Terms::of_battleship(&format, side),
        };
        let game = NetworkGame::host(terms, &self.network_options()?)?;
        self.switch_to(Saved::Network(game.into()), SaveSlot::default());
        Ok(())
    }

    pub(super) fn join(&mut self, text: &str) -> Result<()> {
        let invitation: Invitation = text.parse().map_err(Error::msg)?;
        let folder = SaveFolder::new(&self.folders);
        if let Some(network) = &self.context.network {
            ensure!(
                network.invitation.as_ref() != Some(&invitation),
                "that is your own invitation; send it to a friend"
            );
            ensure!(!network.game.contact().is_guest_of(&invitation), "you are in that game now");
        }
        let (saved, slot) = folder.join(&invitation, &self.network_options()?)?;
        self.switch_to(saved, slot);
        Ok(())
    }

    pub(super) fn set_player_name(&mut self, name: &str) -> Result<()> {
        ensure!(is_valid_name(name), "a name has 1 to 32 visible characters");
        if let Some(network) = &mut self.context.network {
            network.game.act(NetworkAction::Name { text: name.to_owned() })?;
        }
        let settings = Settings { name: Some(name.to_owned()), ..self.context.settings.clone() };
        match settings.save_changes(&self.context.settings, &self.folders) {
            Ok(()) => self.context.say(format!("Your name is {name}.")),
            Err(error) => self.context.warn(format!("Not remembered: {}", error_message(&error))),
        }
        (self.context.settings, self.network_flags.name) = (settings, Some(name.to_owned()));
        Ok(())
    }

    pub(super) fn tell_opponent(&mut self, action: NetworkAction) -> Result<()> {
        self.context.network.as_mut().context("this is no network game")?.game.act(action)
    }

    /// Carries out an action that means something else in a network game, or returns `None` for any other.
    pub(super) fn act_on_network(&mut self, action: Action) -> Option<Result<()>> {
        let network = self.context.network.as_ref()?;
        let asked = network.game.offer().filter(|offer| offer.0 != network.game.role()).map(|offer| offer.1);
        let offer = |offer| NetworkAction::Offer { offer };
        match action {
            Action::Accept if network.game.may_claim() => return Some(self.tell_opponent(NetworkAction::Claim)),
            Action::Accept if let Some(asked) = asked => return Some(self.tell_opponent(offer(asked))),
            Action::Decline if asked.is_some() => return Some(self.tell_opponent(NetworkAction::Decline)),
            Action::Accept | Action::Decline => self.context.refuse("there is no offer to answer"),
            Action::Restart => return Some(self.tell_opponent(offer(Offer::Rematch))),
            Action::ResignConfirmed => return Some(self.tell_opponent(NetworkAction::Resign)),
            Action::Resign => {
                let yes = ("Yes, resign", "it cannot be taken back", Command::Act(Action::ResignConfirmed));
                self.context.offer(Menu::question("Resign this game?", ("No", Command::Close), yes));
            }
            Action::Chat => self.context.ask(Question::Chat),
            Action::Name => self.context.ask(Question::PlayerName),
            Action::CopyInvitation => return Some(self.copy_invitation()),
            Action::Withdraw => return Some(self.withdraw()),
            _ => return None,
        }
        Some(Ok(()))
    }

    fn copy_invitation(&mut self) -> Result<()> {
        let invitation = self.context.network.as_ref().and_then(|network| network.invitation.as_ref());
        let word = invitation.context("there is no invitation to copy")?.to_string();
        terminal::copy(&word)?;
        let news = "Copied, if your terminal allows it. If not, select it with Shift held.";
        match self.screen {
            Screen::Lobby(_) => self.context.say(news),
            _ => {
                let paragraphs = [word, news.to_owned()].map(Paragraph::Text).into();
                self.context.open(Dialog::Page(Page::new("The invitation", paragraphs)))
            }
        }
        Ok(())
    }

    fn withdraw(&mut self) -> Result<()> {
        let Context { catalog, .. } = &self.context;
        let rules = catalog.rules(&self.last_choice).or_else(|_| catalog.rules(catalog.default_game()))?;
        let session = Session::begin(Game::new(&rules), GameChoice::plain(rules.name()), Seating::hot_seat(), None);
        self.context.network = None;
        SaveFolder::new(&self.folders).discard(&mut self.slot);
        self.start(session, false);
        self.context.say("That network game is cancelled.");
        Ok(())
    }

    /// Lets time pass for a network game, and takes in what the other program has said.
    pub(super) fn poll_network(&mut self, elapsed: Duration) {
        let Some(news) = self.context.network.as_mut().map(|network| network.poll(elapsed)) else { return };
        self.context.unsaved |= news.needs_saving;
        self.context.notice = news.notice.or(self.context.notice.take());
        news.disputed.into_iter().for_each(|theirs| self.keep(&Saved::Network(theirs.into())));
        self.follow_network();
    }

    fn keep(&mut self, saved: &Saved) {
        if let Err(error) = SaveFolder::new(&self.folders).keep(saved) {
            self.context.warn(format!("Not saved, {}: {}", saved.title(), error_message(&error)));
        }
    }

    /// Shows the network game as it now stands. A game that a rematch replaces gets a save of its own.
    pub(super) fn follow_network(&mut self) {
        let Some(network) = &mut self.context.network else { return };
        let (number, was_shown) = (network.game.has_begun().then(|| network.game.rematches()), network.shown);
        if std::mem::replace(&mut network.shown, number) != number {
            let (session, duel, player) = (network.game.session(), network.game.duel(), network.game.side().index());
            let greeting = match was_shown {
                Some(_) => "The rematch begins, with the sides changed.".to_owned(),
                None => format!("You are playing {}. Press / to chat.", network.game.opponent()),
            };
            if network.game.is_present() {
                self.context.say(greeting);
            }
            self.screen.activity().saved().iter().for_each(|finished| self.keep(finished));
            match (session, duel) {
                (Some(session), _) => self.screen = Screen::Play(Play::new(session, &self.context).into()),
                (_, Some(duel)) => self.screen = Screen::Battleship(BattleshipScreen::remote(duel, player).into()),
                (None, None) => {}
            }
        }
        self.screen.activity_mut().follow(&mut self.context);
        let now = self.context.now;
        self.context.unsaved |= self.context.network.as_mut().is_some_and(|network| network.take_changes(now));
    }
}

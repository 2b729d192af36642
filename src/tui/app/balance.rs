//! The search for a better version of a game, in the background: its progress, its report and its finalists.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail, ensure};

use super::background::{Run, Stage};
use super::{App, Screen};
use crate::catalog::GameChoice;
use crate::game::{Definition, Game, Rules};
use crate::judge::Balance;
use crate::session::{Seating, Session};
use crate::text::counted;
use crate::tui::command::{BalanceStep, Command};
use crate::tui::dialog::{Chooser, Dialog, Entry, Item, Menu, Page, PageKind, Paragraph};
use crate::tui::{Context, Preview};

pub(super) struct BalanceRun {
    /// Its progress says how the search stands.
    run: Run<Option<String>, Balance>,
    ends: Instant,
}

impl BalanceRun {
    fn start(rules: Arc<Rules>, choice: GameChoice, time: Duration, seed: u64, context: &Context) -> BalanceRun {
        let run = Run::start(choice, context, move |stop, progress| {
            let mut balance = Balance::new(&rules, None, seed);
            balance.run(time, &stop, |state| progress(Some(state)));
            balance
        });
        BalanceRun { run, ends: context.now + time }
    }

    fn page(&self, context: &Context) -> Page {
        let step = |key, word, step| (key, word, Command::Balance(step));
        let (paragraphs, subject, shortcut) = match &self.run.stage {
            Stage::Running(state) => {
                let left =
                    counted(self.ends.saturating_duration_since(context.now).as_secs().div_ceil(60) as usize, "minute");
                let paragraphs = [
                    format!(
                        "The computer is trying other starts and goals for {}. It goes on if you close this.",
                        self.run.choice
                    ),
                    format!("{}. At most {left} left.", state.as_deref().unwrap_or("Starting")),
                ];
                let stop = step('s', "stop and report", BalanceStep::Stop);
                (paragraphs.map(Paragraph::Text).into(), PageKind::Balancing, Some(stop))
            }
            Stage::Done(balance) => {
                let report = balance.report(usize::from(Page::text_width(context.area)).max(60));
                let choose = balance.finalists().next().map(|_| step('p', "play a version", BalanceStep::Choose));
                (report.lines().map(|row| Paragraph::Verbatim(row.to_owned())).collect(), PageKind::Other, choose)
            }
        };
        let mut page = Page::new("Balance", paragraphs);
        (page.subject, page.shortcuts) = (subject, Vec::from_iter(shortcut));
        page
    }
}

impl App {
    /// Whether there is a game to balance, or a search to look at.
    pub(super) fn can_balance(&self) -> bool {
        self.balance_run.is_some() || self.play().is_some()
    }

    pub(super) fn balance_menu(&self) -> Menu {
        let item = |key, label, detail: &str, step| Item::new(key, label, detail, Command::Balance(step));
        let show = Command::Balance(BalanceStep::Show);
        let mut items = Vec::from_iter(self.balance_run.as_ref().map(|balance| balance.run.item(show)));
        if self.play().is_some() {
            items.push(item(
                't',
                "This game, for ten minutes",
                "enough to measure what it finds",
                BalanceStep::Begin(10),
            ));
            items.push(item('f', "This game, for two minutes", "a first look", BalanceStep::Begin(2)));
        }
        Menu::new("Balance", items)
    }

    pub(super) fn balance(&mut self, step: BalanceStep) -> Result<()> {
        match step {
            BalanceStep::Begin(minutes) => {
                let Screen::Play(play) = &self.screen else { bail!("there is no game in hand") };
                let (rules, choice) = (Arc::clone(play.session.game.rules()), play.session.choice.clone());
                ensure!(!rules.is_shuffled(), "{choice} deals each game its own start, so it has none to balance");
                self.playtest_seed += 1;
                let time = Duration::from_secs(60 * minutes);
                self.balance_run = Some(BalanceRun::start(rules, choice, time, self.playtest_seed, &self.context));
                self.show_balance();
            }
            BalanceStep::Stop => {
                self.balance_run.iter().for_each(|balance| balance.run.stop());
                self.show_balance();
            }
            BalanceStep::Show => self.show_balance(),
            BalanceStep::Choose => self.context.open(Dialog::Chooser(self.version_chooser()?.into())),
            BalanceStep::Play(place) => {
                let (game, _) = self.versions()?.into_iter().nth(place).context("there was no such version")?;
                let choice = GameChoice::plain(game.rules().name());
                self.start(Session::new(game, choice, Seating::hot_seat(), None), false);
                // A destination is still pending if the user is being asked about an unsaved game.
                if self.destination.is_none() {
                    self.context.say("To keep this version, choose Add to your games in the menu.");
                }
            }
        }
        Ok(())
    }

    fn show_balance(&mut self) {
        self.context.dialog = self.balance_run.as_ref().map(|run| Dialog::Page(run.page(&self.context)));
    }

    /// Each finalist as a game under a new name, with its changes.
    fn versions(&self) -> Result<Vec<(Game, String)>> {
        let finished = self.balance_run.as_ref().and_then(|BalanceRun { run, .. }| Some((run.report()?, &run.choice)));
        let (balance, choice) = finished.context("no search has finished")?;
        let name = self.context.catalog.free_game_name(&format!("{}-balanced", choice.joint_name()));
        // The original's description may give numbers that have changed.
        let renamed =
            |rules: &Rules| Rules::new(Definition { name: name.clone(), about: String::new(), ..rules.definition() });
        Ok(balance.finalists().map(|finalist| (Game::new(&renamed(finalist.rules)), finalist.changes)).collect())
    }

    fn version_chooser(&self) -> Result<Chooser> {
        let (versions, catalog, theme) = (self.versions()?, self.context.catalog.clone(), self.context.theme);
        let entry = |place: usize| {
            Entry::new("", format!("Version {}", place + 1), "", Command::Balance(BalanceStep::Play(place)))
        };
        let entries = (0..versions.len()).map(entry).collect();
        Ok(Chooser::new("Versions", entries, Command::Balance(BalanceStep::Show), move |entry| match entry.command {
            Command::Balance(BalanceStep::Play(place)) => {
                Preview::of_game(&versions[place].0, &catalog, &theme, &versions[place].1)
            }
            _ => Preview::default(),
        }))
    }

    /// Collects the latest news of the search.
    pub(super) fn poll_balance(&mut self) {
        let Some(BalanceRun { run, .. }) = &mut self.balance_run else { return };
        let finished = "The search has finished. Its report is in the menu, under Balance.";
        if run.poll(PageKind::Balancing, finished, &mut self.context) {
            self.show_balance();
        }
    }
}

//! A playtest in the background: its progress, its report and its sample games.

use std::time::Instant;

use anyhow::{Context as _, Result, bail, ensure};
use ratatui::prelude::Line;

use super::background::{Run, Stage};
use super::{App, Screen};
use crate::catalog::GameChoice;
use crate::computer::{Played, Playtest, Results};
use crate::game::Game;
use crate::grid::Side;
use crate::judge::{Medium, Report, session_of};
use crate::session::Session;
use crate::text::counted;
use crate::tui::command::{Command, PlaytestStep};
use crate::tui::dialog::{Chooser, Dialog, Entry, Item, Menu, Page, PageKind, Paragraph, Purpose};
use crate::tui::heat_map::heat_map;
use crate::tui::{Action, Context, Palette, Preview, Theme};

const USUAL_GAMES: u64 = 200;

pub(super) struct PlaytestRun {
    run: Run<Results, (Report, Samples)>,
    side_names: [String; 2],
    games: u64,
    began: Instant,
}

/// The sample games, in the order in which `sample_chooser` names them.
type Samples = [Option<Session>; 5];

fn keep_samples(samples: &mut Samples, played: &Played<'_>, session: impl Fn() -> Session) {
    let (length, winner) = (played.game.played().len(), played.game.outcome().and_then(|outcome| outcome.winner));
    let [shortest, .., longest] =
        [0, 1, 2, 3, 4].map(|place: usize| samples[place].as_ref().map(|kept| kept.game.played().len()));
    // The numbers here are indices into the names in `sample_chooser`.
    let by_result = winner.map_or(3, |side| 1 + side.index());
    let wanted = [
        (0, shortest.is_none_or(|kept| length < kept)),
        (by_result, samples[by_result].is_none()),
        (4, longest.is_none_or(|kept| length > kept)),
    ];
    wanted.into_iter().filter(|entry| entry.1).for_each(|(place, _)| samples[place] = Some(session()));
}

impl PlaytestRun {
    fn start(start: Game, deals: bool, choice: GameChoice, games: u64, seed: u64, context: &Context) -> PlaytestRun {
        let side_names = Side::BOTH.map(|side| start.rules().side_name(side).to_owned());
        let run = Run::start(choice.clone(), context, move |stop, progress| {
            let test =
                Playtest { strengths: Playtest::usual_strengths(start.rules()), start, deals, games, seed, stop };
            let (mut results, mut samples) = (Results::default(), Samples::default());
            let findings = test.run(|played| {
                if played.nodes[0] == played.nodes[1] {
                    keep_samples(&mut samples, &played, || session_of(&played, &choice, seed));
                    results += Results::of(played.game, Side::White);
                    progress(results);
                }
            });
            (Report { choice, test, findings }, samples)
        });
        PlaytestRun { run, side_names, games, began: context.now }
    }

    fn page(&self, context: &Context) -> Page {
        let step = |key, word, step| vec![(key, word, Command::Playtest(step))];
        let (tab, subject, shortcuts) = match &self.run.stage {
            Stage::Running(results) => {
                (self.progress(results, context), PageKind::Progress, step('s', "stop and report", PlaytestStep::Stop))
            }
            Stage::Done(done) if done.1[0].is_none() => (report(&done.0, context), PageKind::Other, Vec::new()),
            Stage::Done(done) => {
                (report(&done.0, context), PageKind::Other, step('g', "sample games", PlaytestStep::Samples))
            }
        };
        let mut page = Page::new("Playtest", tab);
        (page.subject, page.shortcuts) = (subject, shortcuts);
        page
    }

    fn progress(&self, results: &Results, context: &Context) -> Vec<Paragraph> {
        let (done, width) = (results.games(), u64::from(Page::text_width(context.area)));
        let filled = (width * done / self.games) as usize;
        let bar = Line::styled("█".repeat(filled) + &"░".repeat(width as usize - filled), context.theme.accent());
        let spent = context.now.saturating_duration_since(self.began).as_secs();
        let state = match (spent * self.games.saturating_sub(done)).checked_div(done) {
            None => "Looking for a forced win first.".to_owned(),
            Some(left) => {
                let left = counted(left.next_multiple_of(5) as usize, "second");
                let (games, [white, black], drawn) = (self.games, results.wins, results.undecided());
                let [first, second] = &self.side_names;
                format!("{done} of {games} games, about {left} left. {first} {white}, {second} {black}, drawn {drawn}.")
            }
        };
        let subject =
            format!("The computer is playing {} against itself. It goes on if you close this.", self.run.choice);
        vec![Paragraph::Text(subject), Paragraph::Row(Line::default()), Paragraph::Row(bar), Paragraph::Verbatim(state)]
    }
}

/// Lays out the report with the verdict first, since the rest needs scrolling.
fn report(report: &Report, context: &Context) -> Vec<Paragraph> {
    let (width, plain) =
        (usize::from(Page::text_width(context.area)).max(60), Theme { palette: Palette::None, ..context.theme });
    let details =
        report.details(&Medium { width, block: "█", heat_map: &|shape, cell| heat_map(&plain, shape, cell) });
    let verdict = report.verdict(width).trim_start().to_owned();
    let mut tab = vec![Paragraph::Verbatim(report.headline().trim_end().to_owned())];
    for section in [&*verdict, details.trim_start()].into_iter().flat_map(|text| text.split("\n\n")) {
        let (title, rows) = section.split_once('\n').unwrap_or((section, ""));
        tab.extend([Line::default(), Line::styled(title.to_owned(), context.theme.accent())].map(Paragraph::Row));
        tab.extend(rows.lines().map(|row| Paragraph::Verbatim(row.to_owned())));
    }
    tab
}

impl App {
    pub(super) fn playtest_menu(&self) -> Menu {
        let item = |key, label, detail: String, step| Item::new(key, label, detail, Command::Playtest(step));
        let show = Command::Playtest(PlaytestStep::Show);
        let mut items = Vec::from_iter(self.playtest_run.as_ref().map(|playtest| playtest.run.item(show)));
        if let Screen::Play(play) = &self.screen {
            let detail = format!("{}, {USUAL_GAMES} games from its start", play.session.choice);
            items.push(item('t', "This game", detail, PlaytestStep::Begin(None, USUAL_GAMES)));
        }
        items.push(item('g', "Any game", "with a piece swapped, if you like".to_owned(), PlaytestStep::Choose));
        Menu::new("Playtest", items)
    }

    pub(super) fn playtest(&mut self, step: PlaytestStep) -> Result<()> {
        match step {
            PlaytestStep::Choose => self.context.open(Dialog::NewGame(self.new_game(Purpose::Playtest).into())),
            PlaytestStep::Begin(choice, games) => {
                let is_from_chooser = choice.is_some();
                let (start, choice) = match (choice, &self.screen) {
                    (Some(choice), _) => (Game::new(&self.context.catalog.rules_for(&choice)?), choice),
                    (None, Screen::Play(play)) => (play.session.game.restarted(), play.session.choice.clone()),
                    (None, _) => bail!("there is no game in hand"),
                };
                ensure!(start.outcome().is_none(), "the game is over before it starts; give it another position");
                self.last_choice = choice.game.clone();
                self.playtest_seed += 1;
                let deals = is_from_chooser && start.rules().is_shuffled();
                self.playtest_run =
                    Some(PlaytestRun::start(start, deals, choice, games, self.playtest_seed, &self.context));
                self.show_playtest();
            }
            PlaytestStep::Stop => {
                self.playtest_run.iter().for_each(|playtest| playtest.run.stop());
                self.show_playtest();
            }
            PlaytestStep::Show => self.show_playtest(),
            PlaytestStep::Samples => self.context.open(Dialog::Chooser(self.sample_chooser()?.into())),
            PlaytestStep::Review(place) => {
                let session = self.samples()?[place].clone().context("there was no such game")?;
                self.start(session.to_study(), false);
                // A destination is still pending if the user is being asked about an unsaved game.
                if self.destination.is_none() {
                    self.act(Action::Review);
                    self.context.say("The report is in the menu, under Playtest.");
                }
            }
        }
        Ok(())
    }

    fn show_playtest(&mut self) {
        self.context.dialog = self.playtest_run.as_ref().map(|run| Dialog::Page(run.page(&self.context)));
    }

    fn samples(&self) -> Result<&Samples> {
        let done = self.playtest_run.as_ref().and_then(|playtest| playtest.run.report());
        done.map(|(_, samples)| samples).context("no playtest has finished")
    }

    fn sample_chooser(&self) -> Result<Chooser> {
        let (samples, catalog, theme) = (self.samples()?.clone(), self.context.catalog.clone(), self.context.theme);
        let entry = |(place, sample): (usize, &Option<Session>)| {
            let game = &sample.as_ref()?.game;
            let end = game.outcome().map_or("unfinished".to_owned(), |outcome| game.outcome_in_words(outcome));
            let detail = format!("{} · {end}", counted(game.played().len().div_ceil(2), "move"));
            let [white, black] = Side::BOTH.map(|side| format!("A win for {}", game.rules().side_name(side)));
            let name = ["The shortest", &white, &black, "A game that nobody won", "The longest"][place];
            Some(Entry::new("", name, detail, Command::Playtest(PlaytestStep::Review(place))))
        };
        let entries = samples.iter().enumerate().filter_map(entry).collect();
        Ok(Chooser::new("Sample games", entries, Command::Playtest(PlaytestStep::Show), move |entry| {
            match entry.command {
                Command::Playtest(PlaytestStep::Review(place)) if let Some(sample) = &samples[place] => {
                    Preview::of_game(&sample.game, &catalog, &theme, "Its last position. It opens in review.")
                }
                _ => Preview::default(),
            }
        }))
    }

    /// Collects the playtest's latest results.
    pub(super) fn poll_playtest(&mut self) {
        let Some(PlaytestRun { run, .. }) = &mut self.playtest_run else { return };
        let finished = "The playtest has finished. Its report is in the menu, under Playtest.";
        if run.poll(PageKind::Progress, finished, &mut self.context) {
            self.show_playtest();
        }
    }
}

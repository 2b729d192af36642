//! Long work on a game, which goes on when its page is closed and ends in a report.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::catalog::GameChoice;
use crate::tui::command::Command;
use crate::tui::dialog::{Dialog, Item, PageKind};
use crate::tui::{Context, Task};

pub(super) enum Stage<Progress, Report> {
    Running(Progress),
    Done(Box<Report>),
}

pub(super) struct Run<Progress, Report> {
    task: Task<Stage<Progress, Report>>,
    pub(super) choice: GameChoice,
    pub(super) stage: Stage<Progress, Report>,
}

impl<Progress: Default + Send + 'static, Report: Send + 'static> Run<Progress, Report> {
    /// Starts `work`, which gets a stop flag and a callback for its progress.
    pub(super) fn start(
        choice: GameChoice,
        context: &Context,
        work: impl FnOnce(Arc<AtomicBool>, &(dyn Fn(Progress) + Sync)) -> Report + Send + 'static,
    ) -> Self {
        let task = Task::start(&context.events, |stop, answer| {
            let report = work(stop, &|progress| answer(Stage::Running(progress)));
            answer(Stage::Done(report.into()));
        });
        Run { task, choice, stage: Stage::Running(Progress::default()) }
    }

    pub(super) fn stop(&self) {
        self.task.stop();
    }

    pub(super) fn report(&self) -> Option<&Report> {
        match &self.stage {
            Stage::Running(_) => None,
            Stage::Done(report) => Some(report),
        }
    }

    /// Returns the menu item that opens the page again.
    pub(super) fn item(&self, show: Command) -> Item {
        let label = if self.report().is_some() { "The last report" } else { "The one that is running" };
        Item::new('r', label, self.choice.to_string(), show)
    }

    /// Collects the latest news, and returns whether an open page of `subject` is now out of date. If the work ends
    /// while that page is closed, it says `finished`.
    pub(super) fn poll(&mut self, subject: PageKind, finished: &str, context: &mut Context) -> bool {
        let Some(stage) = self.task.latest() else { return false };
        self.stage = stage;
        let is_open = matches!(&context.dialog, Some(Dialog::Page(page)) if page.subject == subject);
        if !is_open && self.report().is_some() {
            context.say(finished);
        }
        is_open
    }
}

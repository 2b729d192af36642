//! Following pieces.toml while the program runs.

use super::{App, Screen};
use crate::catalog::{Catalog, CatalogError};
use crate::text::{counted, listed};
use crate::tui::dialog::{Dialog, Page, PageKind, Paragraph};

impl App {
    pub(super) fn reload(&mut self, catalog: Result<Catalog, CatalogError>) {
        let is_mistakes = |dialog: &mut _| matches!(dialog, Dialog::Page(page) if page.subject == PageKind::Mistakes);
        self.context.dialog.take_if(is_mistakes);
        let was_broken = std::mem::replace(&mut self.mistakes, catalog.as_ref().err().cloned()).is_some();
        let Ok(catalog) = catalog else {
            if self.context.dialog.is_none() {
                self.show_mistakes();
            }
            return;
        };
        let (old, new) = (std::mem::replace(&mut self.context.catalog, catalog), &self.context.catalog);
        let kinds = |wanted: &dyn Fn(&str) -> bool| {
            new.kind_names().into_iter().filter(|name| wanted(name)).collect::<Vec<_>>()
        };
        let added = kinds(&|name| old.kind_entry(name).is_none());
        let changed = kinds(&|name| {
            old.kind_entry(name).zip(new.kind_entry(name)).is_some_and(|(old, new)| !old.kind.is_identical(&new.kind))
        });
        if let (Screen::Sandbox(screen), Some(&name)) = (&mut self.screen, added.first().or(changed.first())) {
            screen.kind = name.to_owned();
        }
        let changes = [
            ("new kind", added),
            ("changed kind", changed),
            ("removed kind", old.kind_names().into_iter().filter(|name| new.kind_entry(name).is_none()).collect()),
            ("new game", new.game_names().into_iter().filter(|name| !old.has_game(name)).collect()),
        ];
        let phrase = |(what, names): (&str, Vec<&str>)| match names.len() {
            0 => None,
            1 => Some(format!("{what} {}", names[0])),
            2..=4 => Some(format!("{what}s {}", listed(names, "and"))),
            count => Some(counted(count, what)),
        };
        let news: Vec<String> = changes.into_iter().filter_map(phrase).collect();
        if !news.is_empty() {
            self.context.say(format!("pieces.toml: {}", news.join("; ")));
        } else if was_broken || self.context.notice.is_none() {
            self.context.say("pieces.toml: reloaded");
        }
        self.screen.activity_mut().reloaded(&mut self.context);
    }

    pub(super) fn show_mistakes(&mut self) {
        let Some(CatalogError(report)) = &self.mistakes else { return self.context.say("pieces.toml has no mistakes") };
        let text = report.render(false, usize::from(Page::text_width(self.context.area)).max(40));
        let lines = text.lines().take(2000).map(|line| Paragraph::Verbatim(line.to_owned())).collect();
        let mut page =
            Page::new(format!("{}; the last good definitions stay", counted(report.len(), "mistake")), lines);
        page.subject = PageKind::Mistakes;
        self.context.open(Dialog::Page(page));
    }
}

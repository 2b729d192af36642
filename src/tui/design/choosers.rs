//! The editor's lists: kinds to start from, and pictures.

use itertools::Itertools;

use crate::catalog::{Catalog, Design};
use crate::piece::Picture;
use crate::text::capitalised;
use crate::tui::command::{Command, DesignStep};
use crate::tui::dialog::{Chooser, Entry};
use crate::tui::{Preview, Theme};

fn entry(group: &str, label: &str, step: DesignStep) -> Entry {
    Entry::new(group, label, "", Command::Design(step))
}

pub(super) fn kinds(catalog: &Catalog) -> Chooser {
    let names = catalog.kind_names().into_iter().sorted_by_key(|name| catalog.users_design(name).is_none());
    let kind = |name: &str| {
        let group = if catalog.users_design(name).is_some() { "Yours, to change" } else { "Built in, to copy" };
        entry(group, name, DesignStep::Start(Some(name.to_owned())))
    };
    let entries = [entry("", "nothing", DesignStep::Start(None))].into_iter().chain(names.map(kind)).collect();
    let catalog = catalog.clone();
    Chooser::new("Start from", entries, Command::Close, move |entry| match &entry.command {
        Command::Design(DesignStep::Start(Some(name))) if let Ok(kind) = catalog.kind(name) => Preview::of_figure(
            kind.diagram(kind.symbol(), 4),
            capitalised(&kind.moves_in_words(kind.fitting_shape()).join("; ")),
        ),
        _ => Preview::of_text("An empty grid."),
    })
}

pub(super) fn pictures(design: &Design, theme: Theme) -> Chooser {
    let entries = [None].into_iter().chain(Picture::names().map(Some));
    let entries = entries.map(|name| entry("", name.unwrap_or("none"), DesignStep::Picture(name))).collect();
    let make_preview = move |entry: &Entry| {
        let picture = Picture::named(&entry.label);
        match picture.as_ref().and_then(|picture| picture.sizes().last()).map(|rows| drawn(rows, &theme)) {
            Some(figure) => Preview::of_figure(figure, "Large boards show it. You can draw your own in pieces.toml."),
            None => Preview::of_text("A token with its symbol and its directions."),
        }
    };
    let present = DesignStep::Picture(design.kind.picture.as_ref().and_then(Picture::name));
    Chooser::new("Picture", entries, Command::Close, make_preview).at(&Command::Design(present))
}

/// A picture as text, two of its rows to a line where the terminal has half blocks.
pub(super) fn drawn(rows: &[String], theme: &Theme) -> Vec<String> {
    if theme.ascii {
        return rows.iter().map(|row| row.replace('.', " ")).collect();
    }
    let line = |pair: &[String]| {
        let is_filled = |y: usize, x: usize| usize::from(pair.get(y).is_some_and(|row| row.as_bytes()[x] == b'#'));
        (0..pair[0].len()).map(|x| [' ', '▀', '▄', '█'][is_filled(0, x) + 2 * is_filled(1, x)]).collect()
    };
    rows.chunks(2).map(line).collect()
}

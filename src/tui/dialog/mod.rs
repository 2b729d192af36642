//! The dialogs that cover a screen and take its keys: menus, choosers, forms, prompts and pages.

mod chooser;
mod field;
mod list;
mod main_menu;
mod menu;
mod new_game;
mod page;
mod prompt;
mod text_input;

pub(crate) use chooser::Chooser;
use crossterm::event::KeyCode;
pub(crate) use list::Entry;
pub(crate) use main_menu::{Group, MainMenu};
pub(crate) use menu::{Item, Menu};
pub(crate) use new_game::{NewGame, Purpose};
pub(crate) use page::{Page, PageKind, Paragraph};
pub(crate) use prompt::Prompt;
use ratatui::prelude::{Margin, Rect};

use super::command::Command;
use super::{Canvas, Event, KeyBar, is_chord};

pub(crate) enum Dialog {
    MainMenu(Box<MainMenu>),
    Menu(Menu),
    Chooser(Box<Chooser>),
    NewGame(Box<NewGame>),
    Prompt(Prompt),
    Page(Page),
}

impl Dialog {
    pub(crate) fn handle(&mut self, event: Event, area: Rect) -> Option<Command> {
        match self {
            Dialog::MainMenu(menu) => menu.handle(&event, area),
            Dialog::Menu(menu) => menu.handle(&event, area),
            Dialog::Chooser(chooser) => chooser.handle(&event, area),
            Dialog::NewGame(form) => form.handle(&event, area),
            Dialog::Prompt(prompt) => prompt.handle(&event),
            Dialog::Page(page) => page.handle(&event, area),
        }
    }

    /// The text in which the dialog shows why its command failed, if it has one.
    pub(crate) fn note(&mut self) -> Option<&mut String> {
        match self {
            Dialog::MainMenu(menu) => Some(&mut menu.note),
            Dialog::Menu(menu) => Some(&mut menu.note),
            Dialog::Chooser(chooser) => Some(&mut chooser.note),
            Dialog::NewGame(form) => Some(&mut form.note),
            Dialog::Prompt(prompt) => Some(&mut prompt.refusal),
            Dialog::Page(_) => None,
        }
    }

    /// `key_row` is where a prompt that leaves the board in sight goes.
    pub(crate) fn draw(&self, canvas: &mut Canvas, key_row: Rect) {
        // The screen's keys do nothing while a dialog is open.
        canvas.clear(key_row);
        canvas.hotspots.clear();
        match self {
            Dialog::MainMenu(menu) => menu.draw(canvas),
            Dialog::Menu(menu) => menu.draw(canvas),
            Dialog::Chooser(chooser) => chooser.draw(canvas),
            Dialog::NewGame(form) => form.draw(canvas),
            Dialog::Prompt(prompt) => prompt.draw(canvas, key_row),
            Dialog::Page(page) => page.draw(canvas),
        }
    }
}

/// The row of a list that a navigation key or the wheel moves to from `chosen`, or `None` for any other event.
fn navigate(event: &Event, chosen: usize, last: usize, page: isize) -> Option<usize> {
    let step = |rows: isize| Some(chosen.saturating_add_signed(rows).min(last));
    match *event {
        Event::Scroll(rows) => step(rows),
        Event::Key(key) if !is_chord(key) => match key.code {
            KeyCode::Down => Some(if chosen == last { 0 } else { chosen + 1 }),
            KeyCode::Up => Some(chosen.checked_sub(1).unwrap_or(last)),
            KeyCode::PageDown => step(page),
            KeyCode::PageUp => step(-page),
            KeyCode::Home => Some(0),
            KeyCode::End => Some(last),
            _ => None,
        },
        _ => None,
    }
}

/// A centred box, and the area inside its border.
struct Frame {
    outer: Rect,
    inner: Rect,
}

impl Frame {
    fn new(area: Rect, width: u16, height: usize) -> Frame {
        let (width, height) = ((width + 4).min(area.width), (height + 2).min(area.height.into()) as u16);
        let outer = Rect::new((area.width - width) / 2, (area.height - height) / 2, width, height);
        Frame { outer, inner: outer.inner(Margin::new(2, 1)) }
    }

    /// The rest of the box to the right of `list`, after a gap.
    fn beside(&self, list: Rect, gap: u16) -> Rect {
        Rect { x: list.right() + gap, width: (self.inner.width - list.width).saturating_sub(gap), ..list }
    }

    /// `keys` go on the lower edge.
    fn draw<'a>(&self, canvas: &mut Canvas, title: &str, keys: impl IntoIterator<Item = (KeyCode, &'a str)>) {
        canvas.dim_text();
        canvas.frame(self.outer, title);
        let bar = KeyBar::of(keys);
        let width = (bar.width() + 2).min(self.outer.width.saturating_sub(2));
        let edge = Rect::new(self.outer.x + 1, self.outer.bottom().saturating_sub(1), width, 1);
        canvas.clear(edge);
        bar.draw(canvas, edge.inner(Margin::new(1, 0)));
    }
}

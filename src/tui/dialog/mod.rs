//! What lies over a screen and takes its keys: a menu, a line to type, or a page to read.

mod menu;
mod page;
mod prompt;

pub(crate) use menu::{Item, Menu};
pub(crate) use page::{Page, Paragraph};
pub(crate) use prompt::Prompt;
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::command::Command;
use super::events::Event;

pub(crate) enum Dialog {
    Menu(Menu),
    Prompt(Prompt),
    Page(Page),
}

impl Dialog {
    pub(crate) fn handle(&mut self, event: Event, area: Rect) -> Option<Command> {
        match self {
            Dialog::Menu(menu) => menu.handle(&event, area),
            Dialog::Prompt(prompt) => prompt.handle(event),
            Dialog::Page(page) => page.handle(&event, area),
        }
    }

    /// `key_row` is where a prompt that leaves the board in sight goes.
    pub(crate) fn draw(&self, canvas: &mut Canvas, key_row: Rect) {
        // The screen's keys do nothing while a dialog is open.
        canvas.clear(key_row);
        match self {
            Dialog::Menu(menu) => menu.draw(canvas),
            Dialog::Prompt(prompt) => prompt.draw(canvas, key_row),
            Dialog::Page(page) => page.draw(canvas),
        }
    }
}

/// A box in the middle of `area`, with contents of up to this size.
struct Frame {
    outer: Rect,
    inner: Rect,
}

impl Frame {
    fn new(area: Rect, width: u16, height: usize) -> Frame {
        let (width, height) = ((width + 4).min(area.width), (height + 2).min(area.height.into()) as u16);
        let outer = Rect::new((area.width - width) / 2, (area.height - height) / 2, width, height);
        Frame { outer, inner: outer.inner(ratatui::layout::Margin::new(2, 1)) }
    }

    /// `keys` go on the lower edge.
    fn draw(&self, canvas: &mut Canvas, title: &str, keys: &[(&str, &str)]) {
        canvas.recede();
        canvas.frame(self.outer, title);
        let mut bar = super::action::key_bar(keys.iter().copied(), &canvas.theme);
        bar.spans.insert(0, " ".into());
        bar.push_span(" ");
        let width = (bar.width() as u16).min(self.outer.width.saturating_sub(2));
        let edge = Rect::new(self.outer.x + 1, self.outer.bottom().saturating_sub(1), width, 1);
        canvas.clear(edge);
        canvas.line(edge, bar);
    }
}

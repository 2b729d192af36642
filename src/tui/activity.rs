//! The trait that every screen implements.

use std::time::Duration;

use ratatui::prelude::{Position, Rect};

use super::dialog::Paragraph;
use super::{Action, Canvas, Context, KeyMap, Notice};
use crate::store::Saved;

pub(crate) struct Help {
    /// The title of the first page. The second page lists the keys and the marks.
    pub(crate) title: &'static str,
    pub(crate) paragraphs: Vec<Paragraph>,
    /// What the marks on the screen mean.
    pub(crate) marks: Vec<(String, &'static str)>,
}

/// The interface between the application and each of its screens.
pub(crate) trait Activity {
    fn keys(&self) -> KeyMap;

    fn act(&mut self, action: Action, context: &mut Context);

    fn click(&mut self, at: Position, context: &mut Context);

    /// Handles the pointer moving with the button down, or the button's release.
    fn drag(&mut self, _at: Position, _is_dropped: bool, _context: &mut Context) {}

    /// Handles a line that was typed after `:`.
    fn typed(&mut self, _text: &str, _context: &mut Context) {}

    /// Draws the screen, and returns the row of the key bar.
    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect;

    fn help(&self, context: &Context) -> Help;

    /// The state to save automatically, if there is any.
    fn saved(&self) -> Option<Saved>;

    /// Advances time before an event is handled.
    fn tick(&mut self, _elapsed: Duration, _context: &mut Context) {}

    /// Starts any background work that is now due, once a batch of events has been handled.
    fn update(&mut self, _context: &mut Context) {}

    /// The longest time to wait for an event, or `None` for no limit.
    fn timeout(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Brings the screen up to date with the network game in the context.
    fn follow(&mut self, _context: &mut Context) {}

    /// Reacts to a new catalog in the context.
    fn reloaded(&mut self, _context: &mut Context) {}
}

use std::time::Duration;

use ratatui::layout::{Position, Rect};

use super::action::{Action, Keys};
use super::canvas::Canvas;
use super::context::Context;
use super::dialog::Paragraph;
use super::notice::Notice;
use crate::store::Saved;

pub(crate) struct Help {
    /// Each with its title. That of the keys comes second.
    pub(crate) sheets: Vec<(&'static str, Vec<Paragraph>)>,
    /// What the marks on the screen mean.
    pub(crate) marks: Vec<(String, &'static str)>,
}

/// What the application asks of whatever is being played.
pub(crate) trait Activity {
    fn keys(&self) -> Keys;

    fn act(&mut self, action: Action, context: &mut Context);

    fn click(&mut self, at: Position, context: &mut Context);

    /// The pointer has moved since a click, with the button still down, or has been let go.
    fn drag(&mut self, _at: Position, _is_dropped: bool, _context: &mut Context) {}

    /// A line typed after `:`.
    fn typed(&mut self, _text: &str, _context: &mut Context) {}

    /// Returns the row of the key bar.
    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect;

    fn help(&self, context: &Context) -> Help;

    /// `None` for what is not kept among the saves.
    fn saved(&self) -> Option<Saved>;

    /// Lets time pass, before an event is handled.
    fn tick(&mut self, _elapsed: Duration, _context: &mut Context) {}

    /// Starts whatever should now run by itself.
    fn settle(&mut self, _context: &mut Context) {}

    /// How long it can wait for an event; for ever, if `None`.
    fn patience(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// The context's catalog has been replaced.
    fn reloaded(&mut self, _context: &mut Context) {}
}

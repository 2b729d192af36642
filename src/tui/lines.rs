//! Fits text into rows.

use ratatui::prelude::{Line, Rect, Span, Style};
use unicode_width::UnicodeWidthStr;

use super::Theme;
use crate::text::printable;

pub(crate) fn heading(text: &str, width: u16, theme: &Theme) -> Line<'static> {
    let rule = "─".repeat(usize::from(width).saturating_sub(text.width() + 1));
    Line::from(vec![Span::styled(format!("{text} "), theme.accent()), Span::styled(rule, theme.faint())])
}

pub(crate) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let (text, width) = (printable(text), usize::from(width).max(1));
    textwrap::wrap(&text, width).into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// `text` wrapped in a column to the right of `label`.
pub(crate) fn labelled(label: Span<'static>, text: &str, width: u16) -> Vec<Line<'static>> {
    let indent = label.width();
    let labels = std::iter::once(label).chain(std::iter::repeat(Span::raw(" ".repeat(indent))));
    let lines = wrapped(text, width.saturating_sub(indent as u16), Style::new());
    labels.zip(lines).map(|(label, line)| Line::from([vec![label], line.spans].concat())).collect()
}

/// At most `most` of `lines`; the last ends in an ellipsis if some are left out.
pub(crate) fn at_most(mut lines: Vec<Line<'static>>, most: usize) -> Vec<Line<'static>> {
    if lines.len() > most {
        lines.truncate(most);
        lines.last_mut().into_iter().for_each(|line| line.push_span("…"));
    }
    lines
}

/// The rows of `area` from `y` down.
pub(crate) fn rows_from(y: u16, area: Rect) -> Rect {
    Rect { y, height: area.bottom().saturating_sub(y), ..area }
}

/// The first of `room` rows out of `count` such that `chosen` is among them.
pub(crate) fn window_start(chosen: usize, count: usize, room: usize) -> usize {
    chosen.saturating_sub(room / 2).min(count.saturating_sub(room))
}

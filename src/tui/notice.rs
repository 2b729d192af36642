//! The messages that are shown below a board.

use ratatui::prelude::{Line, Rect, Style};
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use super::lines::{at_most, wrapped};
use crate::text::{fitted, printable};

/// A message in answer to the last key, or a standing warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tone {
    News,
    Warning,
    /// A refusal, whose lead before the first colon is shortened when space is short.
    Refusal,
    /// A bar across the screen.
    Banner,
}

impl Notice {
    pub(crate) fn news(text: impl ToString) -> Notice {
        Notice { text: printable(&text.to_string()), tone: Tone::News }
    }

    pub(crate) fn warning(text: impl ToString) -> Notice {
        Notice { tone: Tone::Warning, ..Notice::news(text) }
    }

    pub(crate) fn refusal(lead: &str, reason: impl std::fmt::Display) -> Notice {
        Notice { tone: Tone::Refusal, ..Notice::news(format!("{lead}: {reason}")) }
    }

    pub(crate) fn banner(text: impl ToString) -> Notice {
        Notice { tone: Tone::Banner, ..Notice::news(text) }
    }
}

fn notice_lines(notices: &[Notice], area: Rect, style: impl Fn(&Notice) -> Style) -> Vec<Line<'static>> {
    let rows_each = (usize::from(area.height) / notices.len().max(1)).max(1);
    let lines = |notice: &Notice| match notice.tone {
        Tone::Banner if notice.text.width() <= area.width.into() => {
            let margin = " ".repeat(usize::from(area.width).saturating_sub(notice.text.width()) / 2);
            vec![Line::styled(fitted(&(margin + &notice.text), area.width.into()), style(notice))]
        }
        Tone::Refusal if notice.text.width() > rows_each * usize::from(area.width) => {
            let brief = format!("No{}", notice.text.trim_start_matches(|c| c != ':'));
            at_most(wrapped(&brief, area.width, style(notice)), rows_each)
        }
        _ => at_most(wrapped(&notice.text, area.width, style(notice)), rows_each),
    };
    notices.iter().flat_map(lines).take(area.height.into()).collect()
}

pub(crate) fn notice_rows(notices: &[Notice], area: Rect) -> usize {
    notice_lines(notices, area, |_| Style::new()).len()
}

/// Fills `area` with `lines`, which give way to the notices below them.
pub(crate) fn draw_info(canvas: &mut Canvas, area: Rect, lines: Vec<Line<'static>>, notices: &[Notice]) {
    let (theme, rows) = (canvas.theme, usize::from(area.height));
    let said = notice_lines(notices, area, |notice| match notice.tone {
        Tone::News => theme.accent(),
        Tone::Warning | Tone::Refusal => theme.warning(),
        Tone::Banner => theme.chosen(),
    });
    let mut lines = at_most(lines, rows - said.len());
    lines.resize(rows - said.len(), Line::default());
    canvas.lines(area, lines.into_iter().chain(said));
}

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::Canvas;
use super::lines::{at_most, wrapped};
use crate::text::printable;

/// Something said in answer to the last key, or a warning that stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    is_warning: bool,
}

impl Notice {
    pub(crate) fn news(text: impl ToString) -> Notice {
        Notice { text: printable(&text.to_string()), is_warning: false }
    }

    pub(crate) fn warning(text: impl ToString) -> Notice {
        Notice { is_warning: true, ..Notice::news(text) }
    }
}

fn notice_lines(notices: &[Notice], area: Rect, style: impl Fn(&Notice) -> Style) -> Vec<Line<'static>> {
    let rows_each = (usize::from(area.height) / notices.len().max(1)).max(1);
    notices
        .iter()
        .flat_map(|notice| at_most(wrapped(&notice.text, area.width, style(notice)), rows_each))
        .take(area.height.into())
        .collect()
}

pub(crate) fn notice_rows(notices: &[Notice], area: Rect) -> usize {
    notice_lines(notices, area, |_| Style::new()).len()
}

/// Fills `area` with `lines`, which give way to the notices below them.
pub(crate) fn draw_info(canvas: &mut Canvas, area: Rect, lines: Vec<Line<'static>>, notices: &[Notice]) {
    let (theme, rows) = (canvas.theme, usize::from(area.height));
    let said = notice_lines(notices, area, |notice| if notice.is_warning { theme.warning() } else { theme.accent() });
    let mut lines = at_most(lines, rows - said.len());
    lines.resize(rows - said.len(), Line::default());
    canvas.lines(area, lines.into_iter().chain(said));
}

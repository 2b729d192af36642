//! Where the parts of a board screen go. The board takes the largest size that leaves room for the pane.

use ratatui::layout::{Position, Rect};

use super::board::Geometry;
use super::canvas::Canvas;
use super::notice::{Notice, draw_info};
use super::theme::Theme;
use crate::grid::Square;

const NARROWEST_PANE: u16 = 33;
const WIDEST_PANE: u16 = 52;
const GAP: u16 = 2;
/// Rows for words below a small board. Beside a large one they are in the pane.
const INFO_ROWS: u16 = 4;

/// A part that there is no room for is empty.
pub(crate) struct Layout {
    pub(crate) title: Rect,
    pub(crate) board: Geometry,
    pub(crate) pane: Rect,
    pub(crate) info: Rect,
    pub(crate) keys: Rect,
    /// Whether the board is large, so that the title and the rules are beside it.
    pub(crate) roomy: bool,
    /// Whether the pane is tall enough for a piece's words too, which leaves `info` to notices.
    pub(crate) tall: bool,
}

impl Layout {
    const SMALLEST: (u16, u16) = (28, 11);

    /// Lays out the canvas for `draw`, or says what size is needed. Returns the row of the key bar.
    pub(crate) fn draw(
        canvas: &mut Canvas,
        flipped: bool,
        notices: &[Notice],
        draw: impl FnOnce(&mut Canvas, &Layout),
    ) -> Rect {
        let Some(layout) = Layout::new(canvas.area(), &canvas.theme, flipped) else {
            return canvas.too_small(Self::SMALLEST);
        };
        draw(canvas, &layout);
        if layout.info.is_empty() && !notices.is_empty() {
            canvas.clear(layout.keys);
            draw_info(canvas, layout.keys, Vec::new(), notices);
        }
        layout.keys
    }

    pub(crate) fn square_at(area: Rect, theme: &Theme, flipped: bool, at: Position) -> Option<Square> {
        Layout::new(area, theme, flipped)?.board.square_at(at)
    }

    pub(crate) fn new(area: Rect, theme: &Theme, flipped: bool) -> Option<Layout> {
        let is_tall = |board: &Geometry| board.cell_height > 3;
        let fits = |board: &Geometry| {
            let (pane, rows) = if board.is_large() {
                (GAP + NARROWEST_PANE + 4, if is_tall(board) { 2 } else { 3 })
            } else {
                (0, 2 + u16::from(board.cell_height > 1))
            };
            board.width() + pane + 2 <= area.width && board.height() + rows <= area.height
        };
        let mut board = Geometry::sizes(theme, flipped).rev().find(fits)?;
        let roomy = board.is_large();
        let beside = (area.width - 2 - board.width()).saturating_sub(GAP).min(WIDEST_PANE);
        let pane_width = if beside >= NARROWEST_PANE { beside } else { 0 };
        let width = if pane_width == 0 { area.width - 2 } else { board.width() + GAP + pane_width };
        let title_rows = u16::from(!roomy);
        let info_rows = (area.height - board.height() - title_rows - 1).min(if roomy {
            2
        } else if pane_width == 0 {
            2 * INFO_ROWS
        } else {
            INFO_ROWS
        });
        let (x, y) = ((area.width - width) / 2, (area.height - board.height() - title_rows - info_rows - 1) / 2);
        board.corner = (x, y + title_rows).into();
        let (pane_x, below) = (x + board.width() + GAP, board.corner.y + board.height());
        let pane_y = y + 1;
        Some(Layout {
            title: if roomy { Rect::new(pane_x, y, pane_width, 1) } else { Rect::new(x, y, width, 1) },
            board,
            pane: Rect::new(pane_x, pane_y, pane_width, below - pane_y),
            info: Rect::new(x, below, width, info_rows),
            keys: Rect::new(x, below + info_rows, width, 1),
            roomy,
            tall: is_tall(&board),
        })
    }
}

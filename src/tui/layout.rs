//! Where the parts of a board screen go. The board takes the largest size that leaves room for the pane.

use ratatui::prelude::{Position, Rect};

use super::board::Geometry;
use super::{Canvas, Context, Notice, Theme, draw_info};
use crate::grid::{Shape, Square};

const SMALLEST: (u16, u16) = (28, 11);
/// From this screen width on, the board shrinks if that makes room for the pane.
const USUAL_WIDTH: u16 = 80;
/// Beside a board with fewer rows, the pane takes this many if the screen has them.
const PANE_ROWS: u16 = 18;
const NARROWEST_PANE: u16 = 33;
/// Beside a board that cannot be made smaller, a pane of this width is better than none.
const SLIM_PANE: u16 = 25;
const WIDEST_PANE: u16 = 52;
const GAP: u16 = 2;
/// The rows for text below a small board. Beside a large board, that text is in the pane.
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
    /// Whether the pane is tall enough to describe a piece too, which leaves `info` for notices.
    pub(crate) tall: bool,
}

impl Layout {
    /// The smallest screen for a board of this shape.
    fn smallest(theme: &Theme, shape: Shape) -> (u16, u16) {
        let board = Geometry::sizes(theme, shape, false).next();
        board.map_or(SMALLEST, |board| (SMALLEST.0.max(board.width() + 2), SMALLEST.1.max(board.height() + 2)))
    }

    /// Lays out the canvas for `draw`, or says what size is needed. Returns the row of the key bar.
    pub(crate) fn draw(
        canvas: &mut Canvas,
        shape: Shape,
        flipped: bool,
        notices: &[Notice],
        draw: impl FnOnce(&mut Canvas, &Layout),
    ) -> Rect {
        let Some(layout) = Layout::new(canvas.area(), &canvas.theme, shape, flipped) else {
            return canvas.too_small(Layout::smallest(&canvas.theme, shape));
        };
        draw(canvas, &layout);
        if layout.info.is_empty() && !notices.is_empty() {
            canvas.clear(layout.keys);
            draw_info(canvas, layout.keys, Vec::new(), notices);
        }
        layout.keys
    }

    /// Whether the pane is too narrow for a table.
    pub(crate) fn is_slim(&self) -> bool {
        self.pane.width < NARROWEST_PANE
    }

    pub(crate) fn square_at(context: &Context, shape: Shape, flipped: bool, at: Position) -> Option<Square> {
        Layout::new(context.area, &context.theme, shape, flipped)?.board.square_at(at)
    }

    pub(crate) fn new(area: Rect, theme: &Theme, shape: Shape, flipped: bool) -> Option<Layout> {
        let is_tall = |board: &Geometry| board.cell_height > 3;
        let fits = |board: &Geometry| {
            let (pane, rows) = if board.is_large() {
                (GAP + NARROWEST_PANE + 4, if is_tall(board) { 2 } else { 3 })
            } else {
                (0, 2 + u16::from(board.cell_height > 1))
            };
            board.width() + pane + 2 <= area.width && board.height() + rows <= area.height
        };
        let sizes = || Geometry::sizes(theme, shape, flipped).rev().filter(fits);
        let leaves_pane =
            |board: &Geometry| area.width < USUAL_WIDTH || board.width() + GAP + NARROWEST_PANE + 2 <= area.width;
        let mut board = sizes()
            .find(leaves_pane)
            .or_else(|| sizes().next())
            .filter(|_| area.width >= SMALLEST.0 && area.height >= SMALLEST.1)?;
        let roomy = board.is_large();
        let beside = (area.width - 2 - board.width()).saturating_sub(GAP).min(WIDEST_PANE);
        let least = if area.width < USUAL_WIDTH { NARROWEST_PANE } else { SLIM_PANE };
        let pane_width = if beside >= least { beside } else { 0 };
        let width = if pane_width == 0 { area.width - 2 } else { board.width() + GAP + pane_width };
        let title_rows = u16::from(!roomy);
        let most_info_rows = match (roomy, pane_width) {
            (true, _) => 2,
            (_, 0) => 2 * INFO_ROWS,
            _ => INFO_ROWS,
        };
        let room = area.height - title_rows - 1;
        let wanted_rows = if pane_width == 0 { 0 } else { PANE_ROWS + 3 * u16::from(roomy) };
        let pane_rows = wanted_rows.min(room.saturating_sub(most_info_rows));
        let body = board.height().max(pane_rows);
        let info_rows = (room - body).min(most_info_rows);
        let (x, y) = ((area.width - width) / 2, (room - body - info_rows) / 2);
        board.corner = (x, y + title_rows + (body - board.height()) / 2).into();
        let (pane_x, below) = (x + board.width() + GAP, y + title_rows + body);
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

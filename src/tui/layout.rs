//! Where the parts of a board screen go. The board takes the largest size that leaves room for the pane.

use ratatui::prelude::{Position, Rect};

use super::board::{BoardView, Geometry};
use super::{Canvas, Context, Notice, Theme, draw_info};
use crate::grid::Square;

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
    /// Whether the board leaves so few rows that the title is beside it, and `info` has no room for the rules.
    pub(crate) is_crowded: bool,
}

impl Layout {
    /// The smallest screen for a board like this.
    fn smallest(theme: &Theme, view: BoardView) -> (u16, u16) {
        let board = Geometry::sizes(theme, view).next();
        board.map_or(SMALLEST, |board| (SMALLEST.0.max(board.width() + 2), SMALLEST.1.max(board.height() + 2)))
    }

    /// Lays out the canvas for `draw`, or says what size is needed. Returns the row of the key bar.
    pub(crate) fn draw(
        canvas: &mut Canvas,
        view: BoardView,
        notices: &[Notice],
        draw: impl FnOnce(&mut Canvas, &Layout),
    ) -> Rect {
        let Some(layout) = Layout::new(canvas.area(), &canvas.theme, view) else {
            return canvas.too_small(Layout::smallest(&canvas.theme, view));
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

    pub(crate) fn square_at(context: &Context, view: BoardView, at: Position) -> Option<Square> {
        Layout::new(context.area, &context.theme, view)?.board.square_at(at)
    }

    pub(crate) fn new(area: Rect, theme: &Theme, view: BoardView) -> Option<Layout> {
        let is_tall = |board: &Geometry| board.cell_height > 3;
        // A look's lines and round pieces need squares of two rows, so the text makes way for those.
        let has_priority = |board: &Geometry| view.has_look() && board.cell_height == 2;
        let leaves = |board: &Geometry, pane: u16| board.width() + GAP + pane + 2 <= area.width;
        let fits = |board: &Geometry| {
            let (pane, rows) = if board.is_large() {
                (GAP + NARROWEST_PANE + if view.has_look() { 0 } else { 4 }, if is_tall(board) { 2 } else { 3 })
            } else if has_priority(board) && leaves(board, SLIM_PANE) && area.width >= USUAL_WIDTH {
                (0, 1)
            } else {
                (0, 2 + u16::from(board.cell_height > 1))
            };
            board.width() + pane + 2 <= area.width && board.height() + rows <= area.height
        };
        let sizes = || Geometry::sizes(theme, view).rev().filter(fits);
        let leaves_pane = |board: &Geometry| {
            area.width < USUAL_WIDTH || leaves(board, if has_priority(board) { SLIM_PANE } else { NARROWEST_PANE })
        };
        let board = sizes()
            .find(leaves_pane)
            .or_else(|| sizes().next())
            .filter(|_| area.width >= SMALLEST.0 && area.height >= SMALLEST.1)?;
        Some(Layout::around(board, area))
    }

    fn around(mut board: Geometry, area: Rect) -> Layout {
        let (roomy, has_look) = (board.is_large(), board.view.has_look());
        let beside = (area.width - 2 - board.width()).saturating_sub(GAP).min(WIDEST_PANE);
        let least = if area.width < USUAL_WIDTH { NARROWEST_PANE } else { SLIM_PANE };
        let pane_width = if beside >= least { beside } else { 0 };
        let width = if pane_width == 0 { area.width - 2 } else { board.width() + GAP + pane_width };
        let is_crowded = has_look && pane_width > 0 && board.height() + 2 + INFO_ROWS > area.height;
        let title_rows = u16::from(!roomy && !is_crowded);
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
        // With no room below the board, its text goes below the pane.
        let (info, pane_end) = if is_crowded && !roomy && info_rows < 2 {
            let top = (below + info_rows).saturating_sub(INFO_ROWS).max(pane_y + 1);
            (Rect::new(pane_x, top, pane_width, below + info_rows - top), top)
        } else {
            (Rect::new(x, below, width, info_rows), below)
        };
        Layout {
            title: if title_rows == 0 { Rect::new(pane_x, y, pane_width, 1) } else { Rect::new(x, y, width, 1) },
            board,
            pane: Rect::new(pane_x, pane_y, pane_width, pane_end - pane_y),
            info,
            keys: Rect::new(x, below + info_rows, width, 1),
            roomy,
            tall: board.cell_height > 3,
            is_crowded,
        }
    }
}

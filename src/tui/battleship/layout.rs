//! Where the grids go. One that is too large for its room shows the part around its cursor.

use std::ops::Range;

use ratatui::prelude::{Position, Rect};

use super::{OWN, Pointer, TARGET};
use crate::battleship::{Cell, Phase, View};
use crate::tui::lines::{rows_from, window_start};

const LABELS: u16 = 2;
const GAP: u16 = 6;
/// The rows taken by the title, a caption, the column numbers, two rows of news and the keys.
const TEXT_ROWS: u16 = 6;
const NARROWEST_COLUMN: u16 = 32;

/// The visible part of one grid.
pub(super) struct Viewport {
    pub(super) grid: usize,
    /// The area from the caption down to the end of the fleet's list.
    pub(super) column: Rect,
    pub(super) cells: Rect,
    pub(super) cell_size: (u16, u16),
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

impl Viewport {
    /// Whether neighbours share the row between them in halves, so that an even height has a middle row.
    pub(super) fn shares_rows(&self) -> bool {
        self.cell_size.1.is_multiple_of(2)
    }

    pub(super) fn area_of(&self, cell: Cell) -> Rect {
        let (width, height) = self.cell_size;
        let (col, row) = ((cell.col - self.cols.start) as u16, (cell.row - self.rows.start) as u16);
        Rect::new(self.cells.x + col * width, self.cells.y + row * height, width, height)
    }

    pub(super) fn is_whole(&self, view: &View) -> bool {
        self.rows.len().min(self.cols.len()) == view.size
    }

    pub(super) fn visible(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell { row, col }))
    }

    pub(super) fn cell_at(&self, at: Position) -> Option<Cell> {
        self.visible().find(|&cell| self.area_of(cell).contains(at))
    }

    pub(super) fn below(&self) -> Rect {
        let y = self.cells.bottom() + u16::from(self.shares_rows() || self.column.bottom() > self.cells.bottom() + 2);
        rows_from(y, self.column)
    }
}

/// The size of a grid's squares, how many are visible, and the rows left for its fleet.
struct Scale {
    cell_size: (u16, u16),
    cols: u16,
    rows: u16,
    fleet_rows: u16,
}

impl Scale {
    fn new(view: &View, room_x: u16, room_y: u16) -> Scale {
        let (size, ships) = (view.size as u16, view.ships.len() as u16);
        let fits = |&(width, height): &(u16, u16)| LABELS + size * width <= room_x && size * height + ships < room_y;
        let cell_size = [(11, 5), (9, 4), (7, 3), (5, 2)].into_iter().find(fits).unwrap_or((3, 1));
        let fleet_rows = match room_y {
            _ if size * cell_size.1 + ships < room_y => ships + 1,
            9.. => 2,
            _ => 0,
        };
        let (cols, rows) = (size.min((room_x - LABELS) / cell_size.0), size.min((room_y - fleet_rows) / cell_size.1));
        Scale { cell_size, cols, rows, fleet_rows }
    }
}

pub(super) struct Layout {
    pub(super) title: Rect,
    pub(super) grids: Vec<Viewport>,
    /// The instructions beside the grid while placing, if there is room.
    pub(super) guide: Rect,
    pub(super) ready: Rect,
    pub(super) info: Rect,
    /// Notices get a spare row if there is one, so that a warning hides no shot.
    pub(super) notice: Rect,
    pub(super) keys: Rect,
}

impl Layout {
    pub(super) const SMALLEST: (u16, u16) = (24, 10);

    pub(super) fn new(area: Rect, view: &View, pointer: &Pointer) -> Option<Layout> {
        if area.width < Self::SMALLEST.0 || area.height < Self::SMALLEST.1 {
            return None;
        }
        let placing = matches!(view.phase, Phase::Placing(_));
        let (room_x, room_y) = (area.width - 2, area.height - TEXT_ROWS);
        let columns = if room_x >= 2 * NARROWEST_COLUMN + GAP { 2 } else { 1 };
        let column_room = (room_x - GAP * (columns - 1)) / columns;
        let Scale { cell_size, cols, rows, fleet_rows } = Scale::new(view, column_room, room_y);

        let column_width = (LABELS + cols * cell_size.0).max(NARROWEST_COLUMN + 3).min(column_room);
        let (width, column_height) =
            (columns * column_width + GAP * (columns - 1), 2 + rows * cell_size.1 + fleet_rows);
        let spare = area.height - column_height - 4;
        let (x, y) = ((area.width - width) / 2, spare.saturating_sub(2) / 2);
        let column =
            |place: u16| Rect::new(x + place * (column_width + GAP), y + 1 + spare.min(1), column_width, column_height);
        let viewport = |(place, grid): (u16, usize)| {
            let window = |at: usize, count: u16| {
                let first = window_start(at, view.size, count.into());
                first..first + usize::from(count)
            };
            let (column, cursor) = (column(place), pointer.cursors[grid]);
            let cells = Rect::new(column.x + LABELS, column.y + 2, cols * cell_size.0, rows * cell_size.1);
            Viewport { grid, column, cells, cell_size, rows: window(cursor.row, rows), cols: window(cursor.col, cols) }
        };
        let shown = if placing || columns == 1 { vec![pointer.grid] } else { vec![OWN, TARGET] };
        let info_y = column(0).bottom() + u16::from(spare >= 2);
        let guide = if placing && columns == 2 { column(1) } else { Rect::default() };
        Some(Layout {
            title: Rect::new(x, y, width, 1),
            grids: (0..).zip(shown).map(viewport).collect(),
            guide,
            ready: Rect::new(guide.x, guide.y + 2, 9, 1).intersection(guide),
            info: Rect::new(x, info_y, width, 2),
            notice: Rect::new(x, [info_y + 1, y + 1, info_y - 1][usize::from(spare.min(2))], width, 1),
            keys: Rect::new(x, info_y + 2, width, 1),
        })
    }
}

//! Draws one grid.

use ratatui::style::{Color, Modifier, Style};

use super::chart::{Chart, Sighting};
use super::layout::Port;
use super::{OWN, Pointer};
use crate::battleship::{Berth, Cell};
use crate::grid::Side;
use crate::tui::canvas::Canvas;
use crate::tui::theme::{Theme, Tint};

pub(super) const MARKS: [(&str, &str); 4] = [
    ("[ ]  › ‹", "the cursor; the last shots"),
    ("C  B  …", "a ship, by the letter in its fleet's list"),
    ("X  o  #", "a hit; a miss; sunk"),
    ("+  !", "the ship in hand where it fits, and where it does not"),
];

struct Look {
    mark: char,
    ink: Color,
    ground: Color,
}

struct Grid<'a> {
    chart: &'a Chart<'a>,
    theme: Theme,
    cursor: Option<Cell>,
    /// The squares of the ship in hand, and whether it fits there.
    preview: Vec<Cell>,
    fits: bool,
}

pub(super) fn draw(canvas: &mut Canvas, chart: &Chart<'_>, port: &Port, pointer: &Pointer, shows_cursor: bool) {
    let (view, berth) = (chart.view, Berth { bow: pointer.cursors[OWN], horizontal: pointer.horizontal });
    let grid = Grid {
        chart,
        theme: canvas.theme,
        cursor: (shows_cursor && pointer.grid == port.grid && !pointer.on_ready).then_some(pointer.cursors[port.grid]),
        preview: pointer.in_hand.into_iter().flat_map(|ship| berth.cells(view.ships[ship].size())).collect(),
        fits: pointer.in_hand.is_some_and(|ship| view.check_berth(ship, berth).is_ok()),
    };
    port.visible().for_each(|cell| grid.draw_cell(canvas, port, cell));
    canvas.lines(port.below(), chart.fleet(port.below(), pointer.in_hand, &grid.theme));
}

impl Grid<'_> {
    fn look(&self, cell: Cell) -> Look {
        let theme = &self.theme;
        let water = |tint| theme.water((cell.row + cell.col).is_multiple_of(2), tint);
        let (light, dark) = (theme.side(Side::White), theme.side(Side::Black));
        let (mark, ink, ground) = match self.chart.at(cell) {
            _ if self.preview.contains(&cell) && self.fits => ('+', dark, water(Some(Tint::Selected))),
            _ if self.preview.contains(&cell) => ('!', light, water(Some(Tint::Danger))),
            Sighting::Miss => ('o', light, water(None)),
            Sighting::Wreck => ('#', light, theme.colour([0x58, 0x24, 0x24], Color::DarkGray)),
            Sighting::Hit => ('X', light, water(Some(Tint::Danger))),
            Sighting::Ship(letter) => (letter, dark, theme.colour([0xb4, 0xba, 0xc2], Color::Gray)),
            Sighting::Water => ('·', theme.colour([0x78, 0xa4, 0xc8], Color::Gray), water(None)),
        };
        if self.cursor == Some(cell) && self.preview.is_empty() {
            Look { mark, ink: dark, ground: water(Some(Tint::Cursor)) }
        } else {
            Look { mark, ink, ground }
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, port: &Port, cell: Cell) {
        let (Look { mark, ink, ground }, area) = (self.look(cell), port.area_of(cell));
        let (style, middle, y) = (Style::new().fg(ink).bg(ground), area.x + area.width / 2, area.y + area.height / 2);
        for at in area.positions() {
            if port.shares_rows() && at.y == area.y {
                let above = (cell.row > port.rows.start).then(|| self.look(Cell { row: cell.row - 1, ..cell }).ground);
                canvas.put_halves(at.x, at.y, above.unwrap_or(Color::Reset), ground);
                if cell.row + 1 == port.rows.end {
                    canvas.put_halves(at.x, area.bottom(), ground, Color::Reset);
                }
            } else {
                canvas.put_char(at.x, at.y, ' ', style);
            }
        }
        let bold = style.add_modifier(Modifier::BOLD);
        if self.cursor == Some(cell) {
            canvas.put(middle - 1, y, &format!("[{mark}]"), bold);
        } else if self.chart.last.iter().any(|report| report.cell == cell) {
            canvas.put(middle - 1, y, &format!("›{mark}‹"), bold);
        } else {
            canvas.put_char(middle, y, mark, if mark == '·' { style } else { bold });
        }
        let label = |on_cursor: bool| if on_cursor { self.theme.accent() } else { self.theme.faint() };
        let (on_row, on_column) = self.cursor.map_or((false, false), |at| (at.row == cell.row, at.col == cell.col));
        canvas.put_char(port.column.x, y, cell.row_letter(), label(on_row));
        canvas.put(middle - 1, port.cells.y - 1, &format!("{:>2}", cell.col + 1), label(on_column));
    }
}

//! Draws one grid.

use ratatui::prelude::{Color, Rect, Style};

use super::chart::{CellState, Chart};
use super::hull::{Impact, Scene, Section};
use super::layout::Viewport;
use super::{OWN, Pointer};
use crate::battleship::{Berth, Cell};
use crate::grid::Side;
use crate::tui::{Canvas, Theme, Tint};

pub(super) const MARKS: [(&str, &str); 4] = [
    ("[ ]  › ‹", "the cursor; the last shots"),
    ("<C=C)", "a ship, by the letter in its fleet's list"),
    ("X  o  #", "a hit; a miss; sunk"),
    ("+  !", "the ship in hand where it fits, and where it does not"),
];

struct CellStyle {
    mark: char,
    ink: Color,
    /// The colour of the whole square, when it is not drawn in pixels.
    background: Color,
    scene: Scene,
}

struct Grid<'a> {
    chart: &'a Chart<'a>,
    theme: Theme,
    cursor: Option<Cell>,
    /// The squares of the ship being placed.
    preview: Vec<Cell>,
    berth: Berth,
    fits: bool,
}

pub(super) fn draw(canvas: &mut Canvas, chart: &Chart<'_>, viewport: &Viewport, pointer: &Pointer, shows_cursor: bool) {
    let (view, berth) = (chart.view, Berth { bow: pointer.cursors[OWN], horizontal: pointer.horizontal });
    let grid = Grid {
        chart,
        theme: canvas.theme,
        cursor: (shows_cursor && pointer.grid == viewport.grid && !pointer.on_ready)
            .then_some(pointer.cursors[viewport.grid]),
        preview: pointer.in_hand.into_iter().flat_map(|ship| berth.cells(view.ships[ship].size())).collect(),
        berth,
        fits: pointer.in_hand.is_some_and(|ship| view.check_berth(ship, berth).is_ok()),
    };
    viewport.visible().for_each(|cell| grid.draw_cell(canvas, viewport, cell));
    canvas.lines(viewport.below(), chart.fleet(viewport.below(), pointer.in_hand, &grid.theme));
}

impl Grid<'_> {
    fn cell_style(&self, cell: Cell) -> CellStyle {
        let theme = &self.theme;
        let water = |tint| theme.water((cell.row + cell.col).is_multiple_of(2), tint);
        let (light, dark) = (theme.side(Side::White), theme.side(Side::Black));
        let hull = theme.colour([0xb4, 0xba, 0xc2], Color::Gray);
        let (mark, ink, background) = match self.chart.at(cell) {
            _ if self.preview.contains(&cell) && self.fits => ('+', dark, water(Some(Tint::Selected))),
            _ if self.preview.contains(&cell) => ('!', light, water(Some(Tint::Danger))),
            CellState::Miss => ('o', light, water(None)),
            CellState::Sunk => ('#', light, theme.colour([0x58, 0x24, 0x24], Color::DarkGray)),
            CellState::Hit => ('X', light, water(Some(Tint::Danger))),
            CellState::Ship(letter) => (letter, dark, hull),
            CellState::Water => ('·', theme.colour([0x78, 0xa4, 0xc8], Color::Gray), water(None)),
        };
        let (state, is_pointed_at) = (self.chart.at(cell), self.cursor == Some(cell) && self.preview.is_empty());
        let place = self.preview.iter().position(|&own| own == cell);
        let in_hand = place.map(|place| Section::of(self.berth, place, self.preview.len()));
        let hull_colour = if state == CellState::Hit && in_hand.is_none() { hull } else { background };
        let hull = in_hand.or(self.chart.section_at(cell)).map(|section| (section, hull_colour));
        let is_bare_wreck = state == CellState::Sunk && hull.is_none() && !is_pointed_at;
        let water = if is_bare_wreck { background } else { water(is_pointed_at.then_some(Tint::Cursor)) };
        let impact = match state {
            CellState::Miss => Some(Impact::Splash),
            CellState::Hit => Some(Impact::Fire),
            _ => None,
        };
        let (ink, background) = if is_pointed_at { (dark, water) } else { (ink, background) };
        CellStyle { mark, ink, background, scene: Scene { water, hull, impact } }
    }

    /// Draws the square in pixels of half a cell, and returns the colour of its middle.
    fn draw_pixels(&self, canvas: &mut Canvas, viewport: &Viewport, cell: Cell, scene: &Scene) -> Color {
        let (area, shift) = (viewport.area_of(cell), u16::from(viewport.shares_rows()));
        let size = (area.width, 2 * area.height);
        let above = (cell.row > viewport.rows.start).then(|| self.cell_style(Cell { row: cell.row - 1, ..cell }).scene);
        let pixel = |x: u16, y: u16| match y.checked_sub(shift) {
            None => above.map_or(Color::Reset, |above| above.pixel((x, size.1 - 1), size, &self.theme)),
            Some(y) if y < size.1 => scene.pixel((x, y), size, &self.theme),
            Some(_) => Color::Reset,
        };
        let last_row = shift * u16::from(cell.row + 1 == viewport.rows.end);
        for at in (Rect { height: area.height + last_row, ..area }).positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            canvas.put_halves(at.x, at.y, pixel(x, y), pixel(x, y + 1));
        }
        scene.pixel((size.0 / 2, size.1 / 2), size, &self.theme)
    }

    /// Draws the square in whole cells, with characters for a ship's outline and a shot's spray.
    fn draw_characters(&self, canvas: &mut Canvas, area: Rect, cell_style: &CellStyle) {
        let CellStyle { ink, background, scene, .. } = *cell_style;
        let middle = (area.x + area.width / 2, area.y + area.height / 2);
        for at in area.positions() {
            let (across, down) = (i32::from(at.x) - i32::from(middle.0), at.y.abs_diff(middle.1));
            let (side, is_beside) = (usize::from(across > 0), across.abs() == 1);
            let has_room = area.height > 1 && at.y >= area.y + 1 - area.height % 2;
            let is_spray = has_room && matches!((across.abs(), down), (2, 0) | (0, 1));
            let symbol = match (scene.hull.map(|hull| hull.0.outline()), scene.impact) {
                (Some(outline), _) if down == 0 && (is_beside || outline[side] == '=') => outline[side],
                (Some(['|', _]), _) if is_beside => '|',
                (Some(['/', _]), _) if is_beside && at.y > middle.1 => '|',
                (Some(['(', _]), _) if is_beside && at.y <= middle.1 => '|',
                (_, Some(Impact::Fire)) if is_spray => '*',
                (_, Some(Impact::Splash)) if is_spray => '~',
                _ => ' ',
            };
            canvas.put_char(at.x, at.y, symbol, Style::new().fg(ink).bg(background));
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, viewport: &Viewport, cell: Cell) {
        let (cell_style, area) = (self.cell_style(cell), viewport.area_of(cell));
        let (mark, middle, y) = (cell_style.mark, area.x + area.width / 2, area.y + area.height / 2);
        let style = if area.height > 1 && self.theme.has_colour() && !self.theme.ascii {
            let is_on_fire = cell_style.scene.impact == Some(Impact::Fire);
            let ink = if is_on_fire { self.theme.side(Side::Black) } else { cell_style.ink };
            Style::new().fg(ink).bg(self.draw_pixels(canvas, viewport, cell, &cell_style.scene))
        } else {
            self.draw_characters(canvas, area, &cell_style);
            Style::new().fg(cell_style.ink).bg(cell_style.background)
        };
        let bold = style.bold();
        if self.cursor == Some(cell) {
            canvas.put(middle - 1, y, &format!("[{mark}]"), bold);
        } else if self.chart.last.iter().any(|report| report.cell == cell) {
            canvas.put(middle - 1, y, &format!("›{mark}‹"), bold);
        } else {
            canvas.put_char(middle, y, mark, if mark == '·' { style } else { bold });
        }
        let label = |on_cursor: bool| if on_cursor { self.theme.accent() } else { self.theme.faint() };
        let (on_row, on_column) = self.cursor.map_or((false, false), |at| (at.row == cell.row, at.col == cell.col));
        canvas.put_char(viewport.column.x, y, cell.row_letter(), label(on_row));
        canvas.put(middle - 1, viewport.cells.y - 1, &format!("{:>2}", cell.col + 1), label(on_column));
    }
}

//! Draws one grid.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::chart::{Chart, Sighting};
use super::hull::{Impact, Scene, Section};
use super::layout::Port;
use super::{OWN, Pointer};
use crate::battleship::{Berth, Cell};
use crate::grid::Side;
use crate::tui::canvas::Canvas;
use crate::tui::theme::{Theme, Tint};

pub(super) const MARKS: [(&str, &str); 4] = [
    ("[ ]  › ‹", "the cursor; the last shots"),
    ("<C=C)", "a ship, by the letter in its fleet's list"),
    ("X  o  #", "a hit; a miss; sunk"),
    ("+  !", "the ship in hand where it fits, and where it does not"),
];

struct Look {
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

pub(super) fn draw(canvas: &mut Canvas, chart: &Chart<'_>, port: &Port, pointer: &Pointer, shows_cursor: bool) {
    let (view, berth) = (chart.view, Berth { bow: pointer.cursors[OWN], horizontal: pointer.horizontal });
    let grid = Grid {
        chart,
        theme: canvas.theme,
        cursor: (shows_cursor && pointer.grid == port.grid && !pointer.on_ready).then_some(pointer.cursors[port.grid]),
        preview: pointer.in_hand.into_iter().flat_map(|ship| berth.cells(view.ships[ship].size())).collect(),
        berth,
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
        let hull = theme.colour([0xb4, 0xba, 0xc2], Color::Gray);
        let (mark, ink, background) = match self.chart.at(cell) {
            _ if self.preview.contains(&cell) && self.fits => ('+', dark, water(Some(Tint::Selected))),
            _ if self.preview.contains(&cell) => ('!', light, water(Some(Tint::Danger))),
            Sighting::Miss => ('o', light, water(None)),
            Sighting::Wreck => ('#', light, theme.colour([0x58, 0x24, 0x24], Color::DarkGray)),
            Sighting::Hit => ('X', light, water(Some(Tint::Danger))),
            Sighting::Ship(letter) => (letter, dark, hull),
            Sighting::Water => ('·', theme.colour([0x78, 0xa4, 0xc8], Color::Gray), water(None)),
        };
        let (sighting, is_pointed_at) = (self.chart.at(cell), self.cursor == Some(cell) && self.preview.is_empty());
        let in_hand = self
            .preview
            .iter()
            .position(|&own| own == cell)
            .map(|place| Section::of(self.berth, place, self.preview.len()));
        let steel = if sighting == Sighting::Hit && in_hand.is_none() { hull } else { background };
        let scene = Scene {
            water: water(is_pointed_at.then_some(Tint::Cursor)),
            hull: in_hand.or(self.chart.section_at(cell)).map(|section| (section, steel)),
            impact: match sighting {
                Sighting::Miss => Some(Impact::Splash),
                Sighting::Hit => Some(Impact::Fire),
                _ => None,
            },
        };
        let scene = if sighting == Sighting::Wreck && scene.hull.is_none() && !is_pointed_at {
            Scene { water: background, ..scene }
        } else {
            scene
        };
        if is_pointed_at {
            Look { mark, ink: dark, background: scene.water, scene }
        } else {
            Look { mark, ink, background, scene }
        }
    }

    /// Draws the square in pixels of half a cell, and returns the colour of its middle.
    fn draw_pixels(&self, canvas: &mut Canvas, port: &Port, cell: Cell, scene: &Scene) -> Color {
        let (area, shift) = (port.area_of(cell), u16::from(port.shares_rows()));
        let size = (area.width, 2 * area.height);
        let above = (cell.row > port.rows.start).then(|| self.look(Cell { row: cell.row - 1, ..cell }).scene);
        let pixel = |x: u16, y: u16| match y.checked_sub(shift) {
            None => above.map_or(Color::Reset, |above| above.pixel((x, size.1 - 1), size, &self.theme)),
            Some(y) if y < size.1 => scene.pixel((x, y), size, &self.theme),
            Some(_) => Color::Reset,
        };
        let last_row = shift * u16::from(cell.row + 1 == port.rows.end);
        for at in (Rect { height: area.height + last_row, ..area }).positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            canvas.put_halves(at.x, at.y, pixel(x, y), pixel(x, y + 1));
        }
        scene.pixel((size.0 / 2, size.1 / 2), size, &self.theme)
    }

    /// Draws the square in whole cells, with characters for a ship's outline and a shot's spray.
    fn draw_characters(&self, canvas: &mut Canvas, area: Rect, look: &Look) {
        let (style, middle) =
            (Style::new().fg(look.ink).bg(look.background), (area.x + area.width / 2, area.y + area.height / 2));
        for at in area.positions() {
            let (across, down) = (i32::from(at.x) - i32::from(middle.0), at.y.abs_diff(middle.1));
            let symbol = match (look.scene.hull.map(|hull| hull.0.outline()), look.scene.impact) {
                (Some([left, right]), _)
                    if down == 0 && (across.abs() == 1 || [left, right][usize::from(across > 0)] == '=') =>
                {
                    [left, right][usize::from(across > 0)]
                }
                (Some(sides @ ['|' | '/' | '(', _]), _)
                    if across.abs() == 1 && (sides[0] == '|' || (sides[0] == '/') == (at.y > middle.1)) =>
                {
                    '|'
                }
                (_, Some(impact))
                    if area.height > 1
                        && matches!((across.abs(), down), (2, 0) | (0, 1))
                        && at.y >= area.y + 1 - area.height % 2 =>
                {
                    if impact == Impact::Fire {
                        '*'
                    } else {
                        '~'
                    }
                }
                _ => ' ',
            };
            canvas.put_char(at.x, at.y, symbol, style);
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, port: &Port, cell: Cell) {
        let (look, area) = (self.look(cell), port.area_of(cell));
        let (mark, middle, y) = (look.mark, area.x + area.width / 2, area.y + area.height / 2);
        let style = if area.height > 1 && self.theme.has_colour() && !self.theme.ascii {
            let ink = if look.scene.impact == Some(Impact::Fire) { self.theme.side(Side::Black) } else { look.ink };
            Style::new().fg(ink).bg(self.draw_pixels(canvas, port, cell, &look.scene))
        } else {
            self.draw_characters(canvas, area, &look);
            Style::new().fg(look.ink).bg(look.background)
        };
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

//! The boards that are not chequered: ruled squares, lines with points, and a frame with holes.

use ratatui::prelude::{Color, Position, Rect, Style};
use unicode_width::UnicodeWidthChar;

use super::{Geometry, Grid, Raster, Scene};
use crate::grid::{Square, SquareSet};
use crate::tui::{Canvas, Theme, Tint};

/// The character where lines meet, by the directions in which they leave it.
fn joint(up: bool, down: bool, left: bool, right: bool) -> char {
    let rows = [[' ', '─', '─', '─'], ['│', '┌', '┐', '┬'], ['│', '└', '┘', '┴'], ['│', '├', '┤', '┼']];
    rows[2 * usize::from(up) + usize::from(down)][2 * usize::from(left) + usize::from(right)]
}

/// In ASCII or with few colours, lines in every row would hide the stones, so each point is a dot.
fn has_dotted_points(geometry: &Geometry, theme: &Theme) -> bool {
    geometry.cell_height == 1 && !theme.has_halves()
}

/// Draws lines that meet at the corners of `area`, and at every cell's width and height between them.
pub(super) fn draw_lines(canvas: &mut Canvas, geometry: &Geometry, area: Rect) {
    let style = canvas.theme.lines();
    for at in area.positions() {
        let (x, y) = (at.x - area.x, at.y - area.y);
        let (on_file, on_rank) = (x % geometry.cell_width == 0, y % geometry.cell_height == 0);
        let (up, down) = (on_file && y > 0, on_file && y + 1 < area.height);
        canvas.put_char(at.x, at.y, joint(up, down, on_rank && x > 0, on_rank && x + 1 < area.width), style);
    }
}

impl Scene<'_> {
    pub(super) fn draw_surface(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let (theme, squares) = (canvas.theme, geometry.squares());
        canvas.restyle(squares, Style::new().bg(theme.square(true, None)));
        match geometry.grid {
            Grid::Plain => self.draw_dots(canvas, geometry),
            Grid::Boxed => draw_lines(canvas, geometry, squares),
            Grid::Underlined => draw_underlines(canvas, geometry),
            Grid::Points => self.draw_points(canvas, geometry),
            Grid::Holes => {}
        }
        self.draw_stars(canvas, geometry);
        for square in self.board.shape().squares() {
            let (tint, is_empty) = (self.tint(square, &theme), !self.board.pieces().has(square));
            let area = match geometry.grid {
                Grid::Holes if is_empty => continue,
                Grid::Points if tint == Some(Tint::Preview) && is_empty => continue,
                _ => geometry.inside(square),
            };
            canvas.restyle(area, Style::new().bg(theme.square(true, tint)));
        }
        if geometry.grid == Grid::Holes {
            let mut raster = Raster::new(squares);
            for square in self.board.shape().all() - self.board.pieces() {
                raster.fill_disc(geometry.inside(square), self.hole(square, &theme), geometry.diameter());
            }
            raster.draw(canvas);
        }
    }

    /// The colour of an empty hole. The one that a stone would fall to has a hint of that stone.
    pub(super) fn hole(&self, square: Square, theme: &Theme) -> Color {
        match (self.highlights.falling.filter(|_| self.cursor.square == square), self.tint(square, theme)) {
            (None, tint @ Some(_)) => theme.square(true, tint),
            (side, _) => theme.hole(side),
        }
    }

    /// With no room for lines, each square has a dot.
    fn draw_dots(&self, canvas: &mut Canvas, geometry: &Geometry) {
        for at in self.board.shape().squares().map(|square| geometry.centre(square)) {
            canvas.put_char(at.x, at.y, '.', canvas.theme.lines());
        }
    }

    fn draw_points(&self, canvas: &mut Canvas, geometry: &Geometry) {
        if has_dotted_points(geometry, &canvas.theme) {
            return self.draw_dots(canvas, geometry);
        }
        let (shape, zones, style) = (self.board.shape(), &self.highlights.zones, canvas.theme.lines());
        let point = |square| Rect::from((geometry.centre(square), (1, 1).into()));
        let area = point(Square::at(0, 0)).union(point(shape.last()));
        draw_lines(canvas, geometry, area);
        // Only the outermost files cross a river.
        for square in self.over_borders(geometry) - SquareSet::file(0) - SquareSet::file(shape.files() - 1) {
            let Position { x, y } = geometry.centre(square);
            let far_bank = y + geometry.cell_height;
            (y + 1..far_bank).for_each(|y| canvas.put_char(x, y, ' ', style));
            for (y, upwards) in [(y, true), (far_bank, false)] {
                let (up, down) = (upwards && y > area.y, !upwards && y + 1 < area.bottom());
                canvas.put_char(x, y, joint(up, down, true, true), style);
            }
        }
        for (from, to) in zones.diagonals() {
            let (from, to) = (geometry.centre(from), geometry.centre(to));
            let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
            for step in 1..geometry.cell_height {
                let run = (2 * step * geometry.cell_width + geometry.cell_height) / (2 * geometry.cell_height);
                let (x, slope) = if top.x < bottom.x { (top.x + run, '╲') } else { (top.x - run, '╱') };
                canvas.put_char(x, top.y + step, slope, style);
            }
        }
        self.draw_river(canvas, geometry, area);
    }

    /// Writes the river's words between the files, where no piece covers them.
    fn draw_river(&self, canvas: &mut Canvas, geometry: &Geometry, lines: Rect) {
        let theme = canvas.theme;
        let Some(bank) = self.over_borders(geometry).first().filter(|_| geometry.cell_height > 1) else { return };
        let y = geometry.centre(bank).y + geometry.cell_height / 2;
        for (gap, character) in self.river.iter().filter(|_| !theme.letters && !theme.prefers_pictures) {
            let indent = (geometry.cell_width + character.width().unwrap_or(1) as u16 - 1) / 2;
            canvas.put_char(lines.x + *gap as u16 * geometry.cell_width + indent, y, *character, theme.lines());
        }
    }

    fn draw_stars(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let theme = canvas.theme;
        for square in self.highlights.zones.stars {
            let (inside, centre, view) = (geometry.inside(square), geometry.centre(square), geometry.view);
            // Between squares, a star is at its square's corner that is nearest to the first square.
            let x = if view.is_mirrored { inside.right() } else { inside.x.saturating_sub(1) };
            let y = if view.is_upside_down { inside.y.saturating_sub(1) } else { inside.bottom() };
            let (x, y, star) = match geometry.grid {
                Grid::Points if has_dotted_points(geometry, &theme) => (centre.x, centre.y, '+'),
                Grid::Points if theme.ascii || theme.is_console => (centre.x, centre.y, '@'),
                Grid::Points if geometry.is_large() => (centre.x, centre.y, '●'),
                Grid::Points => (centre.x, centre.y, '╋'),
                Grid::Boxed if !theme.ascii => (x, y, '•'),
                Grid::Plain | Grid::Boxed | Grid::Underlined | Grid::Holes => continue,
            };
            canvas.put_char(x, y, star, if theme.has_colour() { theme.mark_ink(None) } else { Style::reset() });
        }
    }
}

/// The board's edge is the edge of its colour, which ends halfway across the outer columns.
fn draw_underlines(canvas: &mut Canvas, geometry: &Geometry) {
    let (theme, squares) = (canvas.theme, geometry.squares());
    let edge = Style::reset().fg(theme.square(true, None));
    for at in squares.positions() {
        let (x, rows) = (at.x - squares.x, at.y - squares.y + 1);
        let is_last_row = rows % geometry.cell_height == 0 && rows < squares.height;
        let line = if is_last_row { theme.lines().underlined() } else { theme.lines() };
        let (symbol, style) = match x {
            0 => ('▐', edge),
            _ if x + 1 == squares.width => ('▌', edge),
            _ => (if x % geometry.cell_width == 0 { '│' } else { ' ' }, line),
        };
        canvas.put_char(at.x, at.y, symbol, style);
    }
}

//! Draws discs and wedges: as curves, as outlines where the terminal has no curves, or in one row where that is all.

use ratatui::prelude::{Margin, Position, Rect, Style};
use unicode_width::UnicodeWidthStr;

use super::raster::Point;
use super::{Face, Geometry, Grid, Raster, Sprite};
use crate::game::PieceStyle;
use crate::grid::Side;
use crate::tui::{Canvas, Theme};

/// A disc or a wedge, and the cells that it stands in.
pub(crate) struct ShapedPiece<'a> {
    pub(crate) face: &'a Face,
    pub(crate) side: Side,
    pub(crate) cells: Rect,
}

impl Geometry {
    /// The diameter of a disc or a hole, in columns.
    pub(super) fn diameter(&self) -> f32 {
        let (width, height) = (f32::from(self.pixels().0), f32::from(self.pixels().1));
        match self.grid {
            // Neighbours that share a row need more of a gap than those that do not.
            Grid::Points if self.cell_height == 2 => 3.6,
            Grid::Points => f32::from(2 * self.cell_height) - if self.shares_rows() { 0.8 } else { 0.3 },
            // In two rows, these are the diameters whose blocks look roundest.
            Grid::Underlined if self.cell_height == 2 => 3.3,
            Grid::Plain | Grid::Holes if self.cell_height == 2 => 3.76,
            Grid::Boxed | Grid::Underlined => height.min(width),
            Grid::Plain | Grid::Holes => (0.86 * height).min(width),
        }
    }
}

/// Whether a point is in a wedge that points up, and that stands in the given cells.
fn is_in_wedge((x, y): Point, cells: Rect) -> bool {
    let (width, height) = (f32::from(cells.width), f32::from(2 * cells.height));
    // The flanks are upright, since a slight slope would show as one step.
    let (half_width, below_tip) = ((0.4 * height).min(0.45 * width).max(1.5), y + height / 2.0 - 0.1);
    x.abs() < half_width && y < height / 2.0 && below_tip > 0.7 * x.abs()
}

impl ShapedPiece<'_> {
    pub(crate) fn draw_all(pieces: &[ShapedPiece<'_>], canvas: &mut Canvas, geometry: &Geometry, area: Rect) {
        let theme = canvas.theme;
        if theme.draws_curves() && geometry.cell_height > 1 {
            let mut raster = Raster::new(area);
            pieces.iter().for_each(|piece| piece.fill(&mut raster, geometry, &theme));
            raster.draw(canvas);
            let lettered = |piece: &&ShapedPiece<'_>| !piece.face.is_stone && piece.sprite(geometry).is_none();
            pieces.iter().filter(lettered).for_each(|piece| piece.draw_on_curves(canvas, geometry));
        } else {
            for piece in pieces {
                if piece.cells.height > 2 {
                    piece.draw_outline(canvas, geometry)
                } else {
                    piece.draw_row(canvas, geometry)
                }
            }
        }
    }

    /// Whether it is a wedge that points up, one that points down, or no wedge.
    fn points_up(&self, geometry: &Geometry) -> Option<bool> {
        (geometry.view.pieces == PieceStyle::Wedges).then_some(self.side == geometry.view.near_side())
    }

    /// Where the symbol goes. With no middle row, it is nearer to a wedge's base, and a crown is nearer the top.
    fn centre(&self, geometry: &Geometry) -> Position {
        let is_high = self.points_up(geometry).map_or(self.face.is_crowned, |up| !up);
        let Rect { x, y, width, height } = self.cells;
        Position::new(x + (width - 1) / 2, y + (height - u16::from(is_high)) / 2)
    }

    fn sprite(&self, geometry: &Geometry) -> Option<Sprite<'_>> {
        let pixels = (self.cells.width, 2 * self.cells.height);
        let across = if self.points_up(geometry).is_some() { pixels.1.into() } else { geometry.diameter() };
        let picture = self.face.picture.as_ref().filter(|_| !self.face.is_stone)?;
        Sprite::within(picture, pixels, (across / 2.0 + 1.5) as u16)
    }

    fn fill(&self, raster: &mut Raster, geometry: &Geometry, theme: &Theme) {
        let (cells, colour) = (self.cells, theme.side(self.side));
        match self.points_up(geometry) {
            Some(up) => raster.fill(cells, colour, |(x, y)| is_in_wedge((x, if up { y } else { -y }), cells)),
            None => raster.fill_disc(cells, colour, geometry.diameter()),
        }
        if let Some(sprite) = self.sprite(geometry) {
            raster.fill(cells, self.face.style(self.side, theme).fg.unwrap_or_default(), |(x, y)| {
                let (x, y) = (x + f32::from(cells.width) / 2.0, y + f32::from(cells.height));
                x >= 0.0 && y >= 0.0 && sprite.covers(x as u16, y as u16)
            });
        }
    }

    fn draw_on_curves(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let (theme, Position { x, y }) = (canvas.theme, self.centre(geometry));
        let (label, style) = (self.label(&theme), self.face.style(self.side, &theme));
        let x = x - u16::from(self.face.needs_plus());
        if self.face.is_crowned {
            let crowns = label.repeat(if self.cells.width > 4 && label.width() == 1 { 3 } else { 1 });
            return canvas.put(x - crowns.chars().count() as u16 / 2, y, &crowns, Style::reset().patch(style));
        }
        // A large disc has a ring cut around its symbol.
        if self.points_up(geometry).is_none() && geometry.diameter() > 7.0 {
            let (across, ring) =
                ("─".repeat(label.width()), theme.solid(self.side).patch(theme.direction_marks(self.side)));
            let rows = [format!("╭{across}╮"), format!("│{across}│"), format!("╰{across}╯")];
            (y - 1..).zip(rows).for_each(|(y, row)| canvas.put(x - 1, y, &row, ring));
        }
        canvas.put(x, y, &label, Style::reset().patch(style));
    }

    fn label(&self, theme: &Theme) -> String {
        if self.face.is_crowned && self.face.is_chess() && theme.has_colour() {
            return self.face.label(Side::Black);
        }
        self.face.on_a_plate(self.side, theme)
    }

    fn draw_outline(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let (theme, centre) = (canvas.theme, self.centre(geometry));
        let is_filled = self.face.is_stone && self.side == Side::Black && !theme.has_colour();
        // Each row gives its left end, what is repeated, and its right end.
        let rows = match (self.points_up(geometry), theme.ascii) {
            (Some(true), _) => ["╱─╲", "│ │", "└─┘"],
            (Some(false), _) => ["┌─┐", "│ │", "╲─╱"],
            (None, true) if is_filled => [" # ", "###", " # "],
            (None, false) if is_filled => [" ▄ ", "███", " ▀ "],
            (None, true) => [".-.", "| |", "'-'"],
            (None, false) => ["╭─╮", "│ │", "╰─╯"],
        };
        let style = if is_filled { Style::reset() } else { Style::reset().patch(theme.solid(self.side)) };
        let end = |at: u16, start: u16, end: u16| usize::from(at > start) + usize::from(at + 1 == end);
        // A wedge is no wider than it is tall.
        let spare = self.cells.width.saturating_sub(2 * self.cells.height - 3) / 2;
        let cells = self.cells.inner(Margin::new(self.points_up(geometry).map_or(0, |_| spare), 0));
        for at in cells.positions() {
            let row = rows[end(at.y, cells.y, cells.bottom())];
            canvas.put_char(at.x, at.y, row.chars().nth(end(at.x, cells.x, cells.right())).unwrap_or(' '), style);
        }
        if let Some(up) = self.points_up(geometry) {
            let (y, tip) = if up { (cells.y, "▲") } else { (cells.bottom() - 1, "▼") };
            canvas.put(centre.x, y, &tip.repeat(2 - usize::from(cells.width % 2)), style);
        }
        if !self.face.is_stone {
            let x = centre.x - u16::from(self.face.needs_plus());
            canvas.put(x, centre.y, &self.label(&theme), self.face.style(self.side, &theme));
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let (theme, Position { x, y }) = (canvas.theme, self.centre(geometry));
        let (label, style) = (self.label(&theme), self.face.style(self.side, &theme));
        let is_bare = self.face.is_stone && (theme.draws_curves() || !theme.has_colour());
        let before = match self.points_up(geometry) {
            // Shogi's own diagrams in plain text put a `v` before the far side's pieces.
            Some(up) if theme.ascii => {
                if up {
                    ' '
                } else {
                    'v'
                }
            }
            Some(up) => {
                if up {
                    '▲'
                } else {
                    '▼'
                }
            }
            None if is_bare => {
                let stone = if theme.has_colour() { '●' } else { self.face.symbol(self.side) };
                return canvas.put_char(x, y, stone, Style::new().fg(theme.side(self.side)).bold());
            }
            None if self.cells.width < 3 => return canvas.put(x, y, &label, style),
            None if !theme.has_colour() && self.side == Side::Black && !self.face.tells_sides_apart() => '\'',
            None => ' ',
        };
        let width = usize::from(self.cells.width);
        let text = if width < 3 { label } else { format!("{before}{label}") };
        let padding = " ".repeat(width.saturating_sub(text.width()));
        canvas.put(self.cells.x, y, &(text + &padding), Style::reset().patch(style));
    }
}

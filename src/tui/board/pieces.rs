//! Draws a piece that has no picture: its symbol, and around that what room allows of its moves.

use ratatui::prelude::Style;
use unicode_width::UnicodeWidthChar;

use super::{Geometry, Grid, Scene, token};
use crate::board::Piece;
use crate::grid::Side;
use crate::tui::Canvas;

impl Scene<'_> {
    pub(super) fn draw_piece(&self, canvas: &mut Canvas, geometry: &Geometry, piece: &Piece) {
        let (theme, face, side) = (canvas.theme, &self.faces[piece.slot()], piece.side());
        if self.sprite(piece, geometry, &theme).is_some() || self.has_disc(piece, geometry) {
            return;
        }
        let (centre, inside) = (geometry.centre(piece.last_square()), geometry.inside(piece.last_square()));
        let mut symbol = face.symbol(side);

        if face.is_stone {
            let ink = Style::new().fg(theme.side(side)).bold();
            let stone = if theme.is_rich() && !theme.letters { '●' } else { symbol };
            return canvas.put_char(centre.x, centre.y, stone, ink);
        }
        // A filled symbol is clear on any square. A hollow one needs a white body, which its plate gives it.
        if theme.is_rich() && face.is_chess() && side == Side::Black && geometry.cell_height < 4 {
            return canvas.put_char(centre.x, centre.y, symbol, Style::new().fg(theme.side(side)));
        } else if theme.has_colour() && face.is_chess() {
            symbol = face.symbol(Side::White);
        }
        let (solid, after) = (theme.solid(side).bold(), centre.x + symbol.width().unwrap_or(1) as u16);
        match self.token(piece, geometry, &theme) {
            Some(token) => {
                let up = if geometry.view.is_upside_down { -side.forward() } else { side.forward() };
                for (right, down, mark) in token::ring(piece.kind(), up, token.reach()) {
                    let (x, y) =
                        (centre.x.saturating_add_signed(right as i16), centre.y.saturating_add_signed(down as i16));
                    canvas.put_char(x, y, mark, solid.patch(theme.direction_marks(side)));
                }
            }
            None => {
                let line = token::line_beside(piece.kind());
                let is_narrow = line.is_none() && theme.has_halves();
                let marks = line.unwrap_or(if is_narrow { ['▐', '▌'] } else { [' '; 2] });
                let plate = theme.solid(side).patch(theme.direction_marks(side));
                let style = if is_narrow { Style::new().fg(theme.side(side)) } else { plate };
                for (x, mark) in [centre.x - 1, after]
                    .into_iter()
                    .zip(marks)
                    .filter(|edge| (inside.x..inside.right()).contains(&edge.0))
                {
                    // Between the lines of a grid, a thin bar would be one more of them.
                    let mark = if mark == '│' && geometry.grid == Grid::Boxed { '¦' } else { mark };
                    canvas.put_char(x, centre.y, mark, style);
                }
                if !theme.has_colour() && side == Side::Black && !face.tells_sides_apart() {
                    canvas.put_char(centre.x - 1, centre.y, '\'', solid);
                }
            }
        }
        let solid = if face.is_promoted && theme.is_rich() { solid.patch(theme.promoted(side)) } else { solid };
        if face.needs_plus() {
            canvas.put_char(centre.x - 1, centre.y, '+', solid);
        }
        canvas.put_char(centre.x, centre.y, symbol, solid);
    }
}

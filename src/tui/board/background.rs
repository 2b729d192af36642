//! What lies under the symbols: squares, pictures and tokens.
//!
//! With many colours a board is pixels of half a cell. With few it is whole cells, chequered by shading.

use ratatui::prelude::{Color, Style};

use super::surface::draw_lines;
use super::{Geometry, Grid, Scene, Token};
use crate::game::BoardStyle;
use crate::grid::{Side, Square};
use crate::tui::{Canvas, Theme};

pub(super) fn draw(scene: &Scene<'_>, canvas: &mut Canvas, geometry: &Geometry) {
    if geometry.in_halves {
        return draw_in_halves(scene, canvas, geometry);
    }
    if geometry.view.board != BoardStyle::Chequered {
        scene.draw_surface(canvas, geometry);
    } else if geometry.grid == Grid::Boxed {
        canvas.restyle(geometry.squares(), Style::new().bg(canvas.theme.square(false, None)));
        draw_lines(canvas, geometry, geometry.squares());
    }
    scene.board.shape().squares().for_each(|square| draw_in_cells(scene, canvas, geometry, square));
}

fn colour(scene: &Scene<'_>, theme: &Theme, square: Square) -> Color {
    theme.square(square.is_light(), scene.tint(square, theme))
}

fn draw_in_cells(scene: &Scene<'_>, canvas: &mut Canvas, geometry: &Geometry, square: Square) {
    let (theme, inside, piece) = (canvas.theme, geometry.inside(square), scene.board.piece_at(square));
    let background = Style::reset().bg(colour(scene, &theme, square));
    let is_plain = theme.has_colour() && theme.square(false, None) != colour(scene, &theme, square);
    let shading = theme.shade(square.is_light()).filter(|_| !is_plain);
    let shade = shading.map_or((' ', background), |ink| ('░', background.patch(ink)));
    let figure = piece.filter(|_| !geometry.view.is_shaped());
    // Any other board is drawn already, and only a figure's own cells cover it.
    let is_chequered = geometry.view.board == BoardStyle::Chequered;
    let sprite = figure.and_then(|piece| Some((scene.sprite(piece, geometry, &theme)?, piece.side())));
    let token = figure.and_then(|piece| Some((scene.token(piece, geometry, &theme)?, piece.side())));
    for at in inside.positions() {
        let (x, y) = (at.x - inside.x, 2 * (at.y - inside.y));
        let (symbol, style) = match (sprite, token) {
            (Some((sprite, side)), _) => {
                // Without colour, Black is cut out of a plate, so that the sides differ in copied text too.
                let is_cut_out = !theme.has_colour() && side == Side::Black;
                let filled = |y| usize::from(sprite.covers(x, y) != (is_cut_out && sprite.spans(x, y, 1)));
                let is_near = [y, y + 1].into_iter().any(|y| sprite.spans(x, y, is_cut_out.into()));
                match [[' ', '▄'], ['▀', '█']][filled(y)][filled(y + 1)] {
                    ' ' if !is_near && !is_chequered => continue,
                    ' ' if !is_near => shade,
                    block => (block, background.fg(theme.side(side))),
                }
            }
            (_, Some((token, side))) if token.covers_cell(x, y / 2, geometry) => (' ', theme.solid(side)),
            _ if piece.is_some() && inside.width <= 3 && (is_chequered || figure.is_some()) => (' ', background),
            _ if is_chequered => shade,
            _ => continue,
        };
        canvas.put_char(at.x, at.y, symbol, style);
    }
}

fn draw_in_halves(scene: &Scene<'_>, canvas: &mut Canvas, geometry: &Geometry) {
    let (squares, (width, height), theme) = (geometry.squares(), geometry.pixels(), canvas.theme);
    let stride = usize::from(squares.width);
    let mut pixels = vec![Color::Reset; stride * 2 * usize::from(squares.height)];
    for square in scene.board.shape().squares() {
        let (column, row) = geometry.view.place(square);
        let (left, top) = (column * width, row * height + u16::from(geometry.shares_rows()));
        let mut fill = |x: u16, y: u16, width: u16, height: u16, colour: Color| {
            for y in top + y..top + y + height {
                pixels[usize::from(y) * stride + usize::from(left + x)..][..width.into()].fill(colour);
            }
        };
        fill(0, 0, width, height, colour(scene, &theme, square));
        if scene.frames_cursor(square, &theme) {
            [0, width - 1].into_iter().for_each(|x| fill(x, 0, 1, height, theme.cursor()));
        }
        if geometry.cell_height > 1 && scene.over_borders(geometry).has(square) {
            fill(0, height - 1, width, 1, theme.border());
        }
        let Some(piece) = scene.board.piece_at(square) else { continue };
        let ink = theme.side(piece.side());
        if let Some(sprite) = scene.sprite(piece, geometry, &theme) {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                fill(x, y, sprite.covers(x, y).into(), 1, ink);
            }
        } else if scene.has_disc(piece, geometry) {
            let margin = u16::from(height > 4);
            fill(margin + 1, margin, width - 2 * margin - 2, height - 2 * margin, ink);
            fill(margin, margin + 1, width - 2 * margin, height - 2 * margin - 2, ink);
        } else if let Some(token) = Token::fitting(geometry) {
            token.rows(geometry).for_each(|(x, y, length)| fill(x, y, length, 1, ink));
        }
    }
    for at in squares.positions() {
        let index = usize::from(at.y - squares.y) * 2 * stride + usize::from(at.x - squares.x);
        canvas.put_halves(at.x, at.y, pixels[index], pixels[index + stride]);
    }
}

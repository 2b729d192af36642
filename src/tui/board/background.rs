//! What lies under the symbols: a ruled grid, or a chequered board in pixels of half a cell.

use ratatui::style::{Color, Style};

use super::{Geometry, Scene, Token};
use crate::grid::Square;
use crate::tui::canvas::Canvas;

pub(super) fn draw(scene: &Scene<'_>, canvas: &mut Canvas, geometry: &Geometry) {
    if geometry.ruled { draw_ruled(scene, canvas, geometry) } else { draw_chequered(scene, canvas, geometry) }
}

fn colour(scene: &Scene<'_>, canvas: &Canvas, square: Square) -> Color {
    canvas.theme.square((square.x() + square.y()) % 2 == 1, scene.tint(square))
}

fn draw_ruled(scene: &Scene<'_>, canvas: &mut Canvas, geometry: &Geometry) {
    let squares = geometry.squares();
    for row in 0..squares.height {
        let [left, fill, joint, right] = match row {
            0 => ["┌", "─", "┬", "┐"],
            _ if row + 1 == squares.height => ["└", "─", "┴", "┘"],
            _ if row % geometry.cell_height == 0 => ["├", "─", "┼", "┤"],
            _ => ["│", " ", "│", "│"],
        };
        let cells = vec![fill.repeat(usize::from(geometry.cell_width) - 1); 8];
        canvas.put(squares.x, squares.y + row, &format!("{left}{}{right}", cells.join(joint)), canvas.theme.faint());
    }
    for square in Square::all() {
        let (style, plate) = (Style::reset().bg(colour(scene, canvas, square)), scene.plate(canvas, geometry, square));
        let inside = geometry.inside(square);
        let Some(picture) = scene.board.piece_at(square).and_then(|piece| scene.picture(piece, geometry)) else {
            inside.positions().for_each(|at| canvas.put_char(at.x, at.y, ' ', style.add_modifier(plate)));
            continue;
        };
        // A picture is reversed in its blocks, so that the sides differ in copied text too.
        for at in inside.positions() {
            let (x, y) = (at.x - inside.x, 2 * (at.y - inside.y));
            let filled = |y| usize::from(picture.covers(x, y) == plate.is_empty());
            canvas.put_char(at.x, at.y, [[' ', '▄'], ['▀', '█']][filled(y)][filled(y + 1)], style);
        }
    }
}

fn draw_chequered(scene: &Scene<'_>, canvas: &mut Canvas, geometry: &Geometry) {
    let squares = geometry.squares();
    let (width, height) = (geometry.cell_width, 2 * geometry.cell_height);
    let stride = usize::from(squares.width);
    let mut pixels = vec![Color::Reset; stride * 2 * usize::from(squares.height)];
    for square in Square::all() {
        let (column, row) = geometry.place(square);
        let (left, top) = (column * width, row * height + u16::from(geometry.shares_rows()));
        let mut fill = |x: u16, y: u16, width: u16, height: u16, colour: Color| {
            for y in top + y..top + y + height {
                pixels[usize::from(y) * stride + usize::from(left + x)..][..width.into()].fill(colour);
            }
        };
        fill(0, 0, width, height, colour(scene, canvas, square));
        let Some(piece) = scene.board.piece_at(square) else { continue };
        let ink = canvas.theme.side(piece.side());
        if let Some(picture) = scene.picture(piece, geometry) {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                fill(x, y, picture.covers(x, y).into(), 1, ink);
            }
        } else if let Some(token) = Token::fitting(geometry) {
            token.rows().for_each(|(x, y, length)| fill(x, y, length, 1, ink));
        }
    }
    for at in squares.positions() {
        let index = usize::from(at.y - squares.y) * 2 * stride + usize::from(at.x - squares.x);
        canvas.put_halves(at.x, at.y, pixels[index], pixels[index + stride]);
    }
}

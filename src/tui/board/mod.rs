//! Draws a board. Every highlight has both a colour and a mark, so that neither is needed.

mod background;
mod cursor;
mod face;
mod geometry;
mod picture;
mod token;

pub(crate) use cursor::Cursor;
pub(crate) use face::Face;
pub(crate) use geometry::Geometry;
use picture::Picture;
use ratatui::style::{Modifier, Style};
use token::Token;
use unicode_width::UnicodeWidthChar;

use super::canvas::Canvas;
use super::theme::Tint;
use crate::board::{Board, Piece};
use crate::grid::{Side, Square, SquareSet};
use crate::reach::DistanceMap;

/// What the marks mean, for the help.
pub(crate) const MARKS: [(&str, &str); 6] = [
    ("[ ]  ( )  { }", "the cursor; the selected piece; both at once"),
    ("•  ◦", "moves of the selected piece; of the one pointed at"),
    ("× ×", "a piece that can be, or would be, captured"),
    ("› ‹  ×", "the last move; where it removed a piece"),
    ("! !  ^", "check; a threatened square"),
    ("·  * *", "a goal square; the pieces that won"),
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Highlights {
    pub(crate) targets: SquareSet,
    pub(crate) preview: SquareSet,
    pub(crate) victims: SquareSet,
    pub(crate) last_move: SquareSet,
    pub(crate) emptied: SquareSet,
    pub(crate) check: SquareSet,
    pub(crate) threats: SquareSet,
    pub(crate) goals: SquareSet,
    pub(crate) winners: SquareSet,
}

/// The marks of a move of the selected piece, and of the piece pointed at.
fn dots(geometry: &Geometry) -> [char; 2] {
    if geometry.is_large() { ['●', '○'] } else { ['•', '◦'] }
}

pub(crate) struct Scene<'a> {
    board: &'a Board,
    faces: &'a [Face],
    cursor: &'a Cursor,
    highlights: Highlights,
    distances: Option<DistanceMap>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(board: &'a Board, faces: &'a [Face], cursor: &'a Cursor, highlights: Highlights) -> Scene<'a> {
        Scene { board, faces, cursor, highlights, distances: cursor.distances(board) }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, geometry: &Geometry) {
        background::draw(self, canvas, geometry);
        for square in Square::all() {
            match self.board.piece_at(square) {
                Some(piece) if self.picture(piece, geometry).is_some() => {}
                Some(piece) => {
                    self.draw_symbol(canvas, geometry, piece);
                    self.draw_ring(canvas, geometry, piece);
                }
                None => self.draw_empty(canvas, geometry, square),
            }
            self.draw_brackets(canvas, geometry, square);
        }
        let (squares, style) = (geometry.squares(), canvas.theme.faint());
        for square in (0..8).map(|n| Square::at(n, n)) {
            let label = |on_cursor: bool| if on_cursor { canvas.theme.accent() } else { style };
            let (rank, file) =
                (label(square.y() == self.cursor.square.y()), label(square.x() == self.cursor.square.x()));
            canvas.put_char(geometry.corner.x, geometry.centre(square).y, square.rank_digit(), rank);
            canvas.put_char(geometry.centre(square).x, squares.bottom(), square.file_letter(), file);
        }
    }

    fn picture(&self, piece: &Piece, geometry: &Geometry) -> Option<Picture> {
        Picture::fitting(self.faces[piece.slot()], geometry)
    }

    /// Without colour, the squares of Black's pieces are reversed, where lines keep them apart.
    fn plate(&self, canvas: &Canvas, geometry: &Geometry, square: Square) -> Modifier {
        let is_plate = !canvas.theme.has_colour() && geometry.ruled && self.board.of_side(Side::Black).has(square);
        if is_plate { Modifier::REVERSED } else { Modifier::empty() }
    }

    fn distance(&self, square: Square) -> Option<usize> {
        self.distances.as_ref()?.distance(square)
    }

    fn tint(&self, square: Square) -> Option<Tint> {
        let lit = &self.highlights;
        let mapped = self.distances.is_some();
        let reasons = [
            (self.cursor.square == square && self.cursor.selected != Some(square), Tint::Cursor),
            (self.cursor.selected == Some(square) || lit.winners.has(square), Tint::Selected),
            (self.distance(square).is_some(), Tint::Heat(self.distance(square).unwrap_or(0))),
            ((lit.victims | lit.check).has(square), Tint::Danger),
            (lit.targets.has(square), Tint::Target),
            (lit.threats.has(square) || (lit.emptied.has(square) && !mapped), Tint::Threat),
            (lit.preview.has(square) && !mapped, Tint::Preview),
            (lit.last_move.has(square) && !mapped, Tint::LastMove),
            // A wide goal would dye the whole board, so its marks must do.
            (lit.goals.has(square) && lit.goals.len() <= 16 && !mapped, Tint::Goal),
        ];
        reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1)
    }

    fn draw_empty(&self, canvas: &mut Canvas, geometry: &Geometry, square: Square) {
        let (lit, centre, ink) = (&self.highlights, geometry.centre(square), canvas.theme.ink());
        if let Some(distance) = self.distance(square) {
            return canvas.put(
                centre.x - u16::from(distance > 9),
                centre.y,
                &distance.to_string(),
                ink.add_modifier(Modifier::BOLD),
            );
        }

        let ([target, preview], bold) = (dots(geometry), ink.add_modifier(Modifier::BOLD));
        let marks = [
            (lit.targets, target, bold),
            (lit.emptied.when(self.distances.is_none()), '×', bold),
            (lit.preview, preview, ink),
            (lit.goals.when(self.distances.is_none()), '·', ink),
        ];
        if let Some((_, mark, style)) = marks.into_iter().find(|mark| mark.0.has(square)) {
            canvas.put_char(centre.x, centre.y, mark, style);
        }
    }

    fn draw_symbol(&self, canvas: &mut Canvas, geometry: &Geometry, piece: &Piece) {
        let (theme, face, side) = (canvas.theme, self.faces[piece.slot()], piece.side());
        let (centre, inside) = (geometry.centre(piece.last_square()), geometry.inside(piece.last_square()));
        let (symbol, coloured) = (face.symbol(side), Style::new().fg(theme.side(side)));
        let after = centre.x + symbol.width().unwrap_or(1) as u16;
        if Token::fitting(geometry).is_some() {
            canvas.put_char(centre.x, centre.y, symbol, theme.plate(side).add_modifier(Modifier::BOLD));
        } else if theme.has_colour() && face.is_chess() {
            canvas.put_char(centre.x, centre.y, face.symbol(Side::Black), coloured);
        } else if theme.has_colour() {
            canvas.put_char(centre.x, centre.y, symbol, theme.plate(side).add_modifier(Modifier::BOLD));
            for (x, edge) in
                [(centre.x - 1, '▐'), (after, '▌')].into_iter().filter(|edge| !theme.ascii && edge.0 < inside.right())
            {
                canvas.put_char(x, centre.y, edge, coloured);
            }
        } else if side == Side::Black && !face.tells_sides_apart() {
            canvas.put_char(centre.x, centre.y, symbol, Style::new().add_modifier(Modifier::REVERSED));
            canvas.put_char(centre.x - 1, centre.y, '\'', Style::new());
        } else {
            canvas.put_char(
                centre.x,
                centre.y,
                symbol,
                if side == Side::White { theme.strong() } else { Style::new() },
            );
        }
    }

    fn draw_ring(&self, canvas: &mut Canvas, geometry: &Geometry, piece: &Piece) {
        let (theme, side, square) = (canvas.theme, piece.side(), piece.last_square());
        let (reach, style) = match Token::fitting(geometry) {
            Some(token) => (token.reach(), theme.engraving(side)),
            None if geometry.inside(square).height < 3 || self.faces[piece.slot()].is_chess() => return,
            None => (1, Style::new().fg(theme.side(side))),
        };
        let (centre, up) =
            (geometry.centre(square), if self.cursor.flipped { -side.forward() } else { side.forward() });
        for (right, down, mark) in token::ring(piece.kind(), up, reach) {
            let (x, y) = (centre.x.saturating_add_signed(right as i16), centre.y.saturating_add_signed(down as i16));
            canvas.put_char(x, y, mark, style.add_modifier(Modifier::BOLD));
        }
    }

    fn draw_brackets(&self, canvas: &mut Canvas, geometry: &Geometry, square: Square) {
        let (lit, cursor, [target, preview]) = (&self.highlights, self.cursor.square.set(), dots(geometry));
        let selected = self.cursor.selected.map_or(SquareSet::EMPTY, Square::set);
        let pairs = [
            (cursor & selected, ['{', '}']),
            (cursor & lit.victims, ['[', '×']),
            (cursor, ['[', ']']),
            (selected, ['(', ')']),
            (lit.victims, ['×', '×']),
            (lit.check, ['!', '!']),
            (lit.winners, ['*', '*']),
            (lit.targets & self.board.occupied(), [target; 2]),
            (lit.threats, ['^', ' ']),
            (lit.preview & self.board.occupied(), [preview; 2]),
            (lit.last_move.when(self.distances.is_none()), ['›', '‹']),
        ];
        let Some((_, [left, right])) = pairs.into_iter().find(|pair| pair.0.has(square)) else { return };
        let (inside, centre) = (geometry.inside(square), geometry.centre(square));
        let width = self
            .board
            .piece_at(square)
            .and_then(|piece| self.faces[piece.slot()].symbol(piece.side()).width())
            .unwrap_or(1) as u16;
        let style = canvas.theme.ink().add_modifier(Modifier::BOLD).add_modifier(self.plate(canvas, geometry, square));
        // On a large square with no tint to help, one row of these marks would be easy to lose.
        let is_tall = !canvas.theme.has_colour() && (cursor | selected | lit.check | lit.victims).has(square);
        for y in if is_tall { inside.top()..inside.bottom() } else { centre.y..centre.y + 1 } {
            if self.distance(square).is_none_or(|distance| distance < 10 || inside.width > 3) {
                canvas.put_char(inside.x, y, left, style);
            }
            if right != ' ' {
                canvas.put_char((inside.right() - 1).max(centre.x + width), y, right, style);
            }
        }
    }
}

//! The names of the files, the ranks and the squares, as the game's notation has them.

use ratatui::prelude::Style;

use super::{BoardView, Geometry, Grid, Scene};
use crate::game::Notation;
use crate::grid::{Side, Square};
use crate::tui::{Canvas, Theme};

const CHINESE_NUMERALS: [char; 10] = ['一', '二', '三', '四', '五', '六', '七', '八', '九', '十'];

impl BoardView {
    /// What the player on `side` calls a file. In WXF each counts from their own right, and Red does so in characters.
    pub(crate) fn file_label(&self, file: Square, side: Side, theme: &Theme) -> String {
        if self.notation != Notation::Wxf || theme.names_squares {
            return self.notation.file_name(file, self.shape);
        }
        let number = if side == Side::White { self.shape.files() - file.x() } else { file.x() + 1 };
        let numeral =
            CHINESE_NUMERALS.get(number as usize - 1).filter(|_| side == Side::White && self.has_wide_symbols);
        numeral.map_or(number.to_string(), char::to_string)
    }

    /// Whether the files are labelled above the board, and whether they are below it.
    pub(crate) fn file_edges(&self) -> [bool; 2] {
        [matches!(self.notation, Notation::Hodges | Notation::Wxf), self.notation != Notation::Hodges]
    }

    /// Whether the ranks are labelled left of the board, and whether they are right of it.
    pub(crate) fn rank_edges(&self) -> [bool; 2] {
        let (is_right, are_unnamed) =
            (self.notation == Notation::Hodges, self.notation == Notation::Columns && self.has_falling_stones);
        [!is_right && !are_unnamed, is_right]
    }

    /// The side whose first rank is at the bottom.
    pub(crate) fn near_side(&self) -> Side {
        if self.is_upside_down { Side::Black } else { Side::White }
    }
}

impl Scene<'_> {
    pub(super) fn draw_labels(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let (squares, labelled, view) = (geometry.squares(), geometry.labelled(), geometry.view);
        let (cursor, theme, near) = (self.cursor.square, canvas.theme, geometry.view.near_side());
        let style = |on_cursor: bool| if on_cursor { theme.accent() } else { theme.faint() };
        for rank in (0..view.shape.ranks()).map(|y| Square::at(0, y)) {
            let (name, y) = (view.notation.rank_name(rank, view.shape), geometry.centre(rank).y);
            if labelled.x < squares.x {
                let name = format!("{name:>0$}", usize::from(squares.x - labelled.x) - 1);
                canvas.put(labelled.x, y, &name, style(rank.y() == cursor.y()));
            } else if labelled.right() > squares.right() {
                canvas.put(squares.right() + 1, y, &name, style(rank.y() == cursor.y()));
            }
        }
        let edges = [(!near, squares.y.saturating_sub(1)), (near, squares.bottom())];
        for ((side, y), _) in edges.into_iter().zip(view.file_edges()).filter(|edge| edge.1) {
            for file in (0..view.shape.files()).map(|x| Square::at(x, 0)) {
                let name = view.file_label(file, side, &theme);
                // Messages name xiangqi's points by letter, so a large board shows the letters too.
                let adds_letter = view.notation == Notation::Wxf && !theme.names_squares && geometry.is_large();
                let name = if adds_letter && side == near { format!("{name} {}", file.file_letter()) } else { name };
                canvas.put(geometry.centre(file).x, y, &name, style(file.x() == cursor.x()));
            }
        }
        if let Some(side) = self.highlights.falling {
            let width = geometry.inside(cursor).width;
            let arrow = if view.is_upside_down { "▲" } else { "▼" }.repeat(2 - usize::from(width % 2));
            canvas.put(geometry.centre(cursor).x, labelled.y, &arrow, theme.side_in_text(side));
        }
        if theme.names_squares && view.notation == Notation::Numbers {
            view.shape.squares().for_each(|square| self.draw_number(canvas, geometry, square));
        }
    }

    /// A number goes in a corner of its square, or on a small board in the middle, even over a piece.
    fn draw_number(&self, canvas: &mut Canvas, geometry: &Geometry, square: Square) {
        let (theme, inside, centre) = (canvas.theme, geometry.inside(square), geometry.centre(square));
        let number = Notation::Numbers.square_name(square, self.board.shape());
        if number.parse::<u8>().is_err() {
            return;
        }
        let (tint, piece) = (self.tint(square, &theme), self.board.piece_at(square));
        let on_square = Style::reset().bg(theme.square(square.is_light(), tint)).patch(theme.number_ink(tint));
        match (geometry.grid, geometry.cell_height) {
            (Grid::Boxed, _) => canvas.put(inside.x, inside.y - 1, &number, Style::new()),
            (_, 1) if piece.is_some() || self.board.has_wall(square) || tint.is_some() => {}
            (_, 1) => canvas.put(inside.x, inside.y, &number, on_square),
            (Grid::Plain, 2) if let Some(piece) = piece.filter(|_| geometry.view.is_shaped()) => {
                canvas.put(centre.x + 1 - number.len() as u16, centre.y, &number, theme.solid(piece.side()))
            }
            _ => canvas.put(inside.x, inside.y, &number, on_square),
        }
    }
}

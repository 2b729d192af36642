//! Draws a board. Every highlight has both a colour and a mark, so that neither is needed.

mod background;
mod cursor;
mod face;
mod geometry;
mod labels;
mod marks;
mod pieces;
mod raster;
mod shapes;
mod sprite;
mod surface;
mod token;
mod view;
mod zones;

pub(crate) use cursor::Cursor;
pub(crate) use face::Face;
pub(crate) use geometry::Geometry;
use geometry::Grid;
pub(crate) use marks::{WALL, legend, zone_legend};
use raster::Raster;
pub(crate) use shapes::ShapedPiece;
use sprite::Sprite;
use token::Token;
pub(crate) use view::BoardView;
pub(crate) use zones::Zones;

use super::{Canvas, Theme, Tint};
use crate::board::{Board, Piece};
use crate::grid::{Side, Square, SquareSet};
use crate::reach::DistanceMap;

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
    /// Whether both sides have the same goal squares.
    pub(crate) is_goal_shared: bool,
    pub(crate) winners: SquareSet,
    /// The squares that a lesson asks a piece to land on.
    pub(crate) stars: SquareSet,
    /// The two ends of the best move, or of a premove.
    pub(crate) planned: SquareSet,
    pub(crate) zones: Zones,
    /// The side whose stone would fall to the cursor's square.
    pub(crate) falling: Option<Side>,
    /// Whether the cursor has stayed where it was since the position changed.
    pub(crate) is_cursor_idle: bool,
}

pub(crate) struct Scene<'a> {
    board: &'a Board,
    faces: &'a [Face],
    cursor: &'a Cursor,
    highlights: Highlights,
    distances: Option<DistanceMap>,
    /// The characters in the river, each after the number of its gap between files.
    pub(crate) river: Vec<(i32, char)>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(board: &'a Board, faces: &'a [Face], cursor: &'a Cursor, highlights: Highlights) -> Scene<'a> {
        Scene { board, faces, cursor, highlights, distances: cursor.distances(board), river: Vec::new() }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, geometry: &Geometry) {
        background::draw(self, canvas, geometry);
        let mut shaped = Vec::new();
        for square in self.board.shape().squares() {
            match self.board.piece_at(square) {
                Some(piece) if geometry.view.is_shaped() => {
                    let (face, side) = (&self.faces[piece.slot()], piece.side());
                    shaped.push(ShapedPiece { face, side, cells: geometry.inside(square) });
                }
                Some(piece) => self.draw_piece(canvas, geometry, piece),
                None if self.board.has_wall(square) => self.draw_wall(canvas, geometry, square),
                None => self.draw_empty(canvas, geometry, square),
            }
        }
        if !shaped.is_empty() {
            ShapedPiece::draw_all(&shaped, canvas, geometry, geometry.squares());
        }
        self.draw_labels(canvas, geometry);
        // Brackets come after the pieces, since beside a wide symbol one lies in the next square.
        self.draw_brackets(canvas, geometry);
        self.draw_borders(canvas, geometry);
    }

    fn sprite(&self, piece: &Piece, geometry: &Geometry, theme: &Theme) -> Option<Sprite<'a>> {
        // Without colour there must be room for Black's plate too.
        let margin = if theme.has_colour() { 1 } else { 2 };
        Sprite::fitting(self.faces[piece.slot()].picture.as_ref()?, geometry.pixels(), margin)
    }

    /// Whether the piece is a stone that is drawn as a disc of pixels, where its picture does not fit.
    fn has_disc(&self, piece: &Piece, geometry: &Geometry) -> bool {
        self.faces[piece.slot()].is_stone && geometry.in_halves && geometry.cell_height > 1
    }

    /// The squares that have a border below them on the screen.
    fn over_borders(&self, geometry: &Geometry) -> SquareSet {
        self.highlights.zones.above_borders.stepped(0, -i32::from(geometry.view.is_upside_down))
    }

    fn token(&self, piece: &Piece, geometry: &Geometry, theme: &Theme) -> Option<Token> {
        Token::fitting(geometry)
            .filter(|_| !self.faces[piece.slot()].is_stone && self.sprite(piece, geometry, theme).is_none())
    }

    fn distance(&self, square: Square) -> Option<usize> {
        self.distances.as_ref()?.distance(square)
    }

    /// Whether the cursor colours only the square's edges, so that the square's own highlight stays visible.
    fn frames_cursor(&self, square: Square, theme: &Theme) -> bool {
        let kept = self.highlights.last_move | self.highlights.winners | self.highlights.planned;
        let is_framed = kept.has(square) || self.highlights.is_cursor_idle;
        theme.has_colour() && self.cursor.square == square && self.cursor.selected.is_none() && is_framed
    }

    fn tint(&self, square: Square, theme: &Theme) -> Option<Tint> {
        let (marked, cursor, mapped) = (&self.highlights, self.cursor, self.distances.is_some());
        let is_cursor = cursor.square == square && cursor.selected != Some(square);
        // A large goal of one side would recolour the board with every move, so it only gets marks.
        let tints_goal = marked.is_goal_shared || marked.goals.len() <= self.board.shape().area() / 4;
        let reasons = [
            (is_cursor && !self.frames_cursor(square, theme), Tint::Cursor),
            (cursor.selected == Some(square) || marked.winners.has(square), Tint::Selected),
            (self.distance(square).is_some(), Tint::Heat(self.distance(square).unwrap_or(0))),
            ((marked.victims | marked.check).has(square), Tint::Danger),
            (marked.stars.has(square), Tint::Heat(0)),
            (marked.last_move.has(square) && !mapped, Tint::LastMove),
            (marked.targets.has(square), Tint::Target),
            (marked.planned.has(square), Tint::Planned),
            (marked.threats.has(square) || (marked.emptied.has(square) && !mapped), Tint::Threat),
            // Beside a last move, dots are enough for what is only pointed at.
            (marked.preview.has(square) && !mapped && marked.last_move.is_empty(), Tint::Preview),
            (marked.goals.has(square) && tints_goal && !mapped, Tint::Goal),
            (marked.zones.squares.has(square) && !mapped, Tint::Zone),
        ];
        reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1)
    }
}

//! Maps between squares and screen cells.

use ratatui::prelude::{Position, Rect};

use super::BoardView;
use crate::game::{BoardStyle, PieceStyle};
use crate::grid::{Side, Square};
use crate::tui::Theme;

/// The width of the stand for a hand, beside a large board.
const STAND_COLUMNS: u16 = 9;

/// What divides the squares, at one size and on one terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grid {
    /// Only colours or shading do.
    Plain,
    /// Each line takes a column or a row.
    Boxed,
    /// The lines between ranks are underlines, which leaves every row of a small square to a round piece.
    Underlined,
    Points,
    Holes,
}

/// Where each square of a board is on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    /// The top left corner, including the labels and any hands.
    pub(crate) corner: Position,
    pub(crate) cell_width: u16,
    pub(crate) cell_height: u16,
    pub(crate) grid: Grid,
    /// Whether cells are coloured in halves, which gives pixels and lets an even height have a middle row.
    pub(crate) in_halves: bool,
    pub(crate) view: BoardView,
}

impl Geometry {
    /// Every size of square, smallest first.
    pub(crate) fn sizes(theme: &Theme, view: BoardView) -> impl DoubleEndedIterator<Item = Geometry> + use<> {
        let sizes = [1, 2, 3, 4, 5, 6, 8, 10].map(|cell_height| Geometry::new(theme, view, cell_height));
        sizes.into_iter().filter(move |size| match size.cell_height {
            // Between lines, two rows hold no more than one does.
            3 => size.grid != Grid::Boxed,
            // A character cannot grow, and would be lost on a larger piece.
            6.. => !view.has_wide_symbols,
            _ => true,
        })
    }

    fn new(theme: &Theme, view: BoardView, cell_height: u16) -> Geometry {
        let has_curves = view.is_shaped() && theme.draws_curves();
        let grid = match (view.board, cell_height) {
            (BoardStyle::Points, _) => Grid::Points,
            (BoardStyle::Chequered, 2) if !has_curves && (view.is_shaped() || !theme.is_rich()) => Grid::Boxed,
            (BoardStyle::Chequered, _) | (_, 1) => Grid::Plain,
            (BoardStyle::Frame, _) if theme.draws_curves() => Grid::Holes,
            (BoardStyle::Ruled, ..4) if has_curves => Grid::Underlined,
            (BoardStyle::Ruled | BoardStyle::Frame, _) => Grid::Boxed,
        };
        // Each width centres a symbol of one cell, or of two.
        let cell_width = match (grid, cell_height) {
            (Grid::Points, 1) if view.has_only_stones => 2,
            (Grid::Underlined, 2) if view.has_only_stones => 5,
            (Grid::Plain, _) | (Grid::Points, 1) | (Grid::Holes, 2) => 2 * cell_height + 1,
            (Grid::Holes, _) | (Grid::Points | Grid::Boxed, 2) => 2 * cell_height,
            _ => 2 * cell_height + u16::from(view.has_wide_symbols),
        };
        let in_halves = theme.has_halves() && !view.has_look();
        Geometry { corner: Position::ORIGIN, cell_width, cell_height, grid, in_halves, view }
    }

    pub(crate) fn files(&self) -> u16 {
        self.view.shape.files() as u16
    }

    pub(crate) fn ranks(&self) -> u16 {
        self.view.shape.ranks() as u16
    }

    pub(crate) fn is_large(&self) -> bool {
        self.cell_height > 2
    }

    /// Whether neighbours share the column between them.
    pub(crate) fn shares_columns(&self) -> bool {
        match self.grid {
            Grid::Plain | Grid::Holes => false,
            Grid::Boxed | Grid::Underlined => true,
            Grid::Points => self.cell_width != 3 && (self.is_large() || !self.view.has_wide_symbols),
        }
    }

    /// Whether neighbours share the row between them: as a line, or so that an even height has a middle row.
    pub(crate) fn shares_rows(&self) -> bool {
        self.grid == Grid::Boxed
            || ((self.in_halves || self.grid == Grid::Points) && self.cell_height.is_multiple_of(2))
    }

    /// A square's width and height, in pixels of half a cell.
    pub(crate) fn pixels(&self) -> (u16, u16) {
        let inside = self.inside(Square::at(0, 0));
        if self.in_halves { (self.cell_width, 2 * self.cell_height) } else { (inside.width, 2 * inside.height) }
    }

    /// Whether the hands are on stands beside the board. On a small board they are in rows above and below it.
    pub(crate) fn has_stands(&self) -> bool {
        self.view.has_corner_hands && self.cell_height > 3
    }

    pub(crate) fn has_hand_rows(&self) -> bool {
        self.view.has_corner_hands && !self.has_stands()
    }

    /// The columns for labels to the left and the right of the squares, and the rows above and below them.
    fn label_margins(&self) -> [u16; 4] {
        let [[left, right], [top, bottom]] =
            [self.view.rank_edges(), self.view.file_edges()].map(|edges| edges.map(u16::from));
        // The arrow over the cursor's column takes a row.
        [left * (2 + u16::from(self.ranks() > 9)), 2 * right, top + u16::from(self.view.has_falling_stones), bottom]
    }

    /// The same margins, with the hands.
    fn margins(&self) -> [u16; 4] {
        let ([left, right, top, bottom], row) = (self.label_margins(), u16::from(self.has_hand_rows()));
        let stand = if self.has_stands() { STAND_COLUMNS + 1 } else { 0 };
        [left + stand, right + stand, top + row, bottom + row]
    }

    pub(crate) fn squares(&self) -> Rect {
        let [left, _, top, _] = self.margins();
        Rect::new(
            self.corner.x + left,
            self.corner.y + top,
            self.files() * self.cell_width + u16::from(self.shares_columns()),
            self.ranks() * self.cell_height + u16::from(self.shares_rows()),
        )
    }

    /// The squares with their labels.
    pub(crate) fn labelled(&self) -> Rect {
        let (Rect { x, y, width, height }, [left, right, top, bottom]) = (self.squares(), self.label_margins());
        Rect::new(x - left, y - top, left + width + right, top + height + bottom)
    }

    pub(crate) fn width(&self) -> u16 {
        self.squares().right() - self.corner.x + self.margins()[1]
    }

    pub(crate) fn height(&self) -> u16 {
        self.squares().bottom() - self.corner.y + self.margins()[3]
    }

    /// The room for a hand at its owner's right: a stand as tall as the board, or else a row as wide.
    pub(crate) fn hand(&self, side: Side) -> Rect {
        let (squares, labelled, is_near) = (self.squares(), self.labelled(), side == self.view.near_side());
        if self.has_stands() {
            Rect { x: if is_near { labelled.right() + 1 } else { self.corner.x }, width: STAND_COLUMNS, ..squares }
        } else {
            Rect { y: if is_near { labelled.bottom() } else { self.corner.y }, height: 1, ..squares }
        }
    }

    /// The cells of a square, without any that it shares with a neighbour.
    pub(crate) fn inside(&self, square: Square) -> Rect {
        let ((column, row), squares) = (self.view.place(square), self.squares());
        let (left, top) = (u16::from(self.shares_columns()), u16::from(self.shares_rows()));
        let (width, height) = (self.cell_width, self.cell_height);
        Rect::new(squares.x + column * width + left, squares.y + row * height + top, width - left, height - top)
    }

    pub(crate) fn centre(&self, square: Square) -> Position {
        // With no middle row, a mark keeps clear of the underline.
        let (inside, is_high) = (self.inside(square), self.grid == Grid::Underlined);
        Position::new(inside.x + (inside.width - 1) / 2, inside.y + (inside.height - u16::from(is_high)) / 2)
    }

    /// Whether a square's brackets stand in the shared columns, because its piece fills it.
    pub(crate) fn has_outer_brackets(&self) -> bool {
        let is_filled = self.is_large() || self.view.has_wide_symbols || self.view.pieces == PieceStyle::Wedges;
        self.shares_columns() && (self.grid != Grid::Boxed || (self.view.is_shaped() && is_filled))
    }

    /// Where stones fall, the labels above and below a column count as part of it.
    pub(crate) fn square_at(&self, at: Position) -> Option<Square> {
        let (squares, Rect { y, height, .. }) = (self.squares(), self.labelled());
        let area = if self.view.has_falling_stones { Rect { y, height, ..squares } } else { squares };
        let at = area.contains(at).then_some(at)?;
        let column = ((at.x - squares.x) / self.cell_width).min(self.files() - 1);
        let row = (at.y.saturating_sub(squares.y) / self.cell_height).min(self.ranks() - 1);
        self.view.shape.squares().find(|&square| self.view.place(square) == (column, row))
    }
}

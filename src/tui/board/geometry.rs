//! Maps between squares and screen cells.

use ratatui::prelude::{Position, Rect};

use crate::grid::{Shape, Square};
use crate::tui::Theme;

/// Where each square of a board is on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    /// The top left corner, including the rank labels.
    pub(crate) corner: Position,
    pub(crate) cell_width: u16,
    pub(crate) cell_height: u16,
    /// Whether grid lines divide the squares, as they do when colours or shading cannot.
    pub(crate) ruled: bool,
    /// Whether cells are coloured in halves, which gives pixels and lets an even height have a middle row.
    pub(crate) in_halves: bool,
    flipped: bool,
    shape: Shape,
}

impl Geometry {
    /// Every size of square, smallest first. Each width gives a symbol a middle column.
    pub(crate) fn sizes(
        theme: &Theme,
        shape: Shape,
        flipped: bool,
    ) -> impl DoubleEndedIterator<Item = Geometry> + use<> {
        let (is_rich, in_halves) = (theme.is_rich(), theme.is_rich() && !theme.ascii);
        [1, 2, 3, 4, 5, 6, 8, 10].into_iter().map(move |cell_height| {
            let ruled = !is_rich && cell_height == 2;
            let cell_width = 2 * cell_height + u16::from(!ruled);
            Geometry { corner: Position::ORIGIN, cell_width, cell_height, ruled, in_halves, flipped, shape }
        })
    }

    pub(crate) fn files(&self) -> u16 {
        self.shape.files() as u16
    }

    fn ranks(&self) -> u16 {
        self.shape.ranks() as u16
    }

    /// The width of the rank numbers and the gap after them.
    pub(crate) fn label_columns(&self) -> u16 {
        2 + u16::from(self.ranks() > 9)
    }

    pub(crate) fn is_large(&self) -> bool {
        self.cell_height > 2
    }

    /// Whether neighbours share the row between them: as a line, or in halves so that an even height has a middle row.
    pub(crate) fn shares_rows(&self) -> bool {
        self.ruled || (self.in_halves && self.cell_height.is_multiple_of(2))
    }

    /// A square's width and height, in pixels of half a cell.
    pub(crate) fn pixels(&self) -> (u16, u16) {
        (self.cell_width, 2 * self.cell_height)
    }

    pub(crate) fn squares(&self) -> Rect {
        Rect::new(
            self.corner.x + self.label_columns(),
            self.corner.y,
            self.files() * self.cell_width + u16::from(self.ruled),
            self.ranks() * self.cell_height + u16::from(self.shares_rows()),
        )
    }

    pub(crate) fn width(&self) -> u16 {
        self.squares().width + self.label_columns()
    }

    pub(crate) fn height(&self) -> u16 {
        self.squares().height + 1
    }

    /// The column and row of a square, from the top left.
    pub(crate) fn place(&self, square: Square) -> (u16, u16) {
        let (x, y) = (square.x() as u16, square.y() as u16);
        if self.flipped { (self.files() - 1 - x, y) } else { (x, self.ranks() - 1 - y) }
    }

    /// The cells of a square, with any that it shares with the neighbours above and to the left.
    fn cells(&self, square: Square) -> Rect {
        let ((column, row), squares) = (self.place(square), self.squares());
        let (width, height) = (self.cell_width, self.cell_height);
        Rect::new(squares.x + column * width, squares.y + row * height, width, height)
    }

    pub(crate) fn centre(&self, square: Square) -> Position {
        let cells = self.cells(square);
        Position::new(cells.x + self.cell_width / 2, cells.y + self.cell_height / 2)
    }

    /// The cells of a square, without any that it shares with a neighbour.
    pub(crate) fn inside(&self, square: Square) -> Rect {
        let (cells, left, top) = (self.cells(square), u16::from(self.ruled), u16::from(self.shares_rows()));
        Rect::new(cells.x + left, cells.y + top, self.cell_width - left, self.cell_height - top)
    }

    pub(crate) fn square_at(&self, at: Position) -> Option<Square> {
        let squares = self.squares();
        let at = squares.contains(at).then_some(at)?;
        let column = ((at.x - squares.x) / self.cell_width).min(self.files() - 1);
        let row = ((at.y - squares.y) / self.cell_height).min(self.ranks() - 1);
        self.shape.squares().find(|&square| self.place(square) == (column, row))
    }
}

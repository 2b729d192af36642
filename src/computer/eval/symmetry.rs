//! The eight ways to turn or mirror a board.

use crate::grid::{Shape, Square};

/// Its three bits say whether it mirrors the files, mirrors the ranks, and then exchanges files and ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(pub(super) u8);

impl Symmetry {
    pub(crate) const IDENTITY: Symmetry = Symmetry(0);
    pub(crate) const MIRROR: Symmetry = Symmetry(1);

    /// Lists those that leave a board of this shape as it is, beginning with the identity.
    pub(crate) fn all(shape: Shape) -> impl Iterator<Item = Symmetry> {
        (0..if shape.files() == shape.ranks() { 8 } else { 4 }).map(Symmetry)
    }

    pub(crate) fn of(self, square: Square, shape: Shape) -> Square {
        let x = if self.0 & 1 == 0 { square.x() } else { shape.last().x() - square.x() };
        let y = if self.0 & 2 == 0 { square.y() } else { shape.last().y() - square.y() };
        if self.0 & 4 == 0 { Square::at(x, y) } else { Square::at(y, x) }
    }
}

//! The cursor on a board.

use super::BoardView;
use crate::board::Board;
use crate::grid::{Square, SquareSet};
use crate::reach::DistanceMap;
use crate::tui::Action;

/// The cursor, the selection and the view options that games and the sandbox share.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub(crate) square: Square,
    pub(crate) selected: Option<Square>,
    /// The piece that is being dragged.
    pub(crate) dragged: Option<Square>,
    pub(crate) flipped: bool,
    pub(crate) shows_distances: bool,
}

impl Cursor {
    pub(crate) fn at(square: Square) -> Cursor {
        Cursor { square, selected: None, dragged: None, flipped: false, shows_distances: false }
    }

    /// Handles the actions that change only the cursor. `stops` are the squares that Tab visits.
    pub(crate) fn act(&mut self, action: Action, view: BoardView, stops: SquareSet) {
        match action {
            Action::Step(right, down) => {
                let (dx, dy) =
                    (if view.is_mirrored { -right } else { right }, if view.is_upside_down { down } else { -down });
                self.square = view.shape.offset(self.square, dx, dy).unwrap_or(self.square);
            }
            Action::Cycle(direction) => {
                let (stops, at) = (|| stops.into_iter(), self.square);
                let next = if (direction > 0) != self.flipped {
                    stops().filter(|&stop| stop > at).min().or_else(|| stops().min())
                } else {
                    stops().filter(|&stop| stop < at).max().or_else(|| stops().max())
                };
                self.square = next.unwrap_or(at);
            }
            Action::Cancel => (self.selected, self.shows_distances) = (None, false),
            Action::Flip => self.flipped = !self.flipped,
            Action::Distances => self.shows_distances = !self.shows_distances,
            _ => {}
        }
    }

    /// Follows a dragged piece to the square under the pointer. Says whether it has been dropped on another square.
    pub(crate) fn drag(&mut self, to: Option<Square>, is_dropped: bool) -> bool {
        let Some(from) = (if is_dropped { self.dragged.take() } else { self.dragged }) else { return false };
        let to = to.unwrap_or(from);
        if to != self.square {
            (self.selected, self.square) = (Some(from), to);
        }
        is_dropped && to != from
    }

    /// The piece to describe: the one under the cursor, or else the selected one.
    pub(crate) fn subject(&self, board: &Board) -> Option<Square> {
        board.pieces().has(self.square).then_some(self.square).or(self.selected)
    }

    pub(crate) fn distances(&self, board: &Board) -> Option<DistanceMap> {
        DistanceMap::on_board(board, self.selected.unwrap_or(self.square)).filter(|_| self.shows_distances)
    }
}

//! A free board and the edits that led to it: no turns and no goal.

use std::sync::Arc;

use itertools::Itertools;

use crate::board::Board;
use crate::catalog::Catalog;
use crate::grid::{Shape, Side, Square, WIDE};
use crate::piece::ConcretePieceType;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Place(Arc<ConcretePieceType>, Side, Square),
    Remove(Square),
    Move(Square, Square),
    /// Raises a wall, or takes one down.
    Wall(Square),
    Resize(Shape),
}

impl Edit {
    /// Returns whether the edit was possible. Move rules are not checked, since a kind may have changed.
    fn apply(&self, board: &mut Board) -> bool {
        let (pieces, vacant) = (board.pieces(), board.vacant());
        match *self {
            Edit::Place(ref kind, side, square) => {
                return board.place_kind(kind, side.owner(), square.x(), square.y()).is_ok();
            }
            Edit::Remove(square) if pieces.has(square) => drop(board.lift::<WIDE>(square)),
            Edit::Move(from, to) if pieces.has(from) && vacant.has(to) => board.carry::<WIDE>(board.occupant(from), to),
            Edit::Wall(square) if (vacant | board.walls()).has(square) => board.flip_walls(square.set()),
            Edit::Resize(shape) if (board.blockers() - shape.all()).is_empty() => board.resize(shape),
            _ => return false,
        }
        true
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sandbox {
    board: Board,
    /// The edits that set up the start, then those made since, then those undone.
    edits: Vec<Edit>,
    start: usize,
    made: usize,
}

impl Sandbox {
    pub(crate) fn copying(board: &Board) -> Sandbox {
        let pieces = board.pieces().into_iter().filter_map(|square| board.piece_at(square));
        let mut sandbox = Sandbox::default();
        let size = (board.shape() != sandbox.board.shape()).then_some(Edit::Resize(board.shape()));
        for edit in size.into_iter().chain(board.walls().into_iter().map(Edit::Wall)) {
            sandbox.edit(edit);
        }
        for piece in pieces.sorted_by_key(|piece| piece.slot()) {
            sandbox.edit(Edit::Place(Arc::clone(piece.kind()), piece.side(), piece.last_square()));
        }
        sandbox.start_here();
        sandbox
    }

    /// Makes the current board the start, which undo cannot go past.
    pub(crate) fn start_here(&mut self) {
        self.start = self.made;
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the edits of the start, those made since, and those undone.
    pub(crate) fn edits(&self) -> [&[Edit]; 3] {
        [&self.edits[..self.start], &self.edits[self.start..self.made], &self.edits[self.made..]]
    }

    pub(crate) fn edit(&mut self, edit: Edit) -> bool {
        let types = self.board.type_count();
        let possible = edit.apply(&mut self.board);
        if possible {
            self.edits.truncate(self.made);
            self.edits.push(edit.clone());
            self.made += 1;
            // A resumed board may hold an older kind of this name, which the new one replaces.
            if let (Edit::Place(new, ..), true) = (edit, self.board.type_count() > types) {
                self.renew(|name| (name.to_lowercase() == new.name().to_lowercase()).then_some(&new));
            }
        }
        possible
    }

    /// Takes back `count` edits, and says whether there were that many.
    pub(crate) fn undo(&mut self, count: usize) -> bool {
        let possible = self.made >= self.start + count;
        self.made -= if possible { count } else { 0 };
        self.rebuild();
        possible
    }

    pub(crate) fn redo(&mut self) -> bool {
        let possible = self.edits.get(self.made).is_some_and(|edit| edit.apply(&mut self.board));
        self.made += usize::from(possible);
        possible
    }

    /// Updates each piece to the catalog's kind of the same name, if there still is one.
    pub(crate) fn follow(&mut self, catalog: &Catalog) -> bool {
        self.renew(|name| catalog.kind_entry(name).map(|entry| &entry.kind))
    }

    /// Replaces each kind by what `newest` returns for its name, and returns whether any changed.
    fn renew<'a>(&mut self, newest: impl Fn(&str) -> Option<&'a Arc<ConcretePieceType>>) -> bool {
        let mut changed = false;
        for edit in &mut self.edits {
            if let Edit::Place(kind, ..) = edit
                && let Some(new) = newest(kind.name()).filter(|new| !new.is_identical(kind))
            {
                (*kind, changed) = (Arc::clone(new), true);
            }
        }
        if changed {
            self.rebuild();
        }
        changed
    }

    /// Makes the board anew, so that it holds no type that only an undone or outdated edit used.
    fn rebuild(&mut self) {
        self.board = Board::new();
        for edit in &self.edits[..self.made] {
            edit.apply(&mut self.board);
        }
    }
}

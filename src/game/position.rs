use std::sync::Arc;

use super::rules::surround;
use super::{Capture, Move, Rules, Special};
use crate::board::{Board, Piece};
use crate::grid::{Side, Square, SquareSet};

/// A square just crossed, and the piece that crossed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub(crate) crossed: Square,
    pub(crate) piece: Square,
}

/// What a move destroys, beside pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    /// The corners whose piece may still castle.
    pub(crate) castling: SquareSet,
    pub(crate) passage: Option<Passage>,
    /// Moves, by either side, since the last that cannot be taken back.
    pub(crate) quiet_plies: u32,
}

/// What [`Position::unmake`] needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Undo {
    pub(super) state: State,
    /// The mover's kind, before any promotion.
    pub(crate) slot: u8,
    pub(crate) captures: u8,
}

/// A board with rules and a side to move. The board's type slots are those of the rules.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Board,
    pub(super) turn: Side,
    pub(super) state: State,
    /// Counted from White's first move, as 0.
    pub(super) ply: u64,
    /// The indices of the captured pieces, oldest first.
    pub(super) taken: Vec<usize>,
}

impl Position {
    /// Where the piece of `side` on `from` can end a move by its own rule, whoever is to move and whatever it exposes.
    #[inline(always)]
    pub(crate) fn landings(&self, from: Square, side: Side) -> SquareSet {
        let occupied = self.board.occupied();
        let targets = self.rules.roles(side)[self.board.slot_at(from)].tables.targets(from, occupied);
        let prey = self.board.of_side(!side).when(self.rules.terms.capture == Capture::Replace);
        (targets.quiet - occupied) | (targets.capture & prey)
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn turn(&self) -> Side {
        self.turn
    }

    pub(crate) fn ply(&self) -> u64 {
        self.ply
    }

    pub(crate) fn quiet_plies(&self) -> u32 {
        self.state.quiet_plies
    }

    pub(crate) fn castling(&self) -> SquareSet {
        self.state.castling
    }

    /// How many positions of chess this one takes as long to work on, roughly.
    pub(crate) fn weight(&self) -> u64 {
        let kinds = self.rules.roles(self.turn).iter().zip(self.board.by_type());
        1 + kinds.map(|(role, pieces)| role.tables.mean_detours() * pieces.len()).sum::<usize>() as u64 / 128
    }

    /// The captured pieces, oldest first.
    pub(crate) fn taken(&self) -> impl DoubleEndedIterator<Item = &Piece> {
        self.taken.iter().filter_map(|&index| self.board.piece(index))
    }

    #[inline(always)]
    pub(crate) fn royal(&self, side: Side) -> Option<Square> {
        self.board.of_type(self.rules.terms.royal?, side).first()
    }

    /// The pieces that a legal move would remove.
    #[inline(always)]
    pub(crate) fn victims(&self, mv: Move) -> SquareSet {
        let enemies = self.board.of_side(!self.turn);
        match (mv.special, self.state.passage) {
            (Special::EnPassant, Some(passage)) => passage.piece.set(),
            _ if self.rules.terms.capture == Capture::Surround => {
                surround::victims(mv.to, self.board.of_side(self.turn) - mv.from.set(), enemies)
            }
            _ => enemies & mv.to.set(),
        }
    }

    /// Plays a move that must be legal.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) -> Undo {
        let (us, slot, victims) = (self.turn, self.board.slot_at(mv.from), self.victims(mv));
        let mut undo = Undo { state: self.state, slot: slot as u8, captures: 0 };
        for square in victims {
            self.taken.push(self.board.lift(square));
            undo.captures += 1;
        }
        self.board.shift(mv.from, mv.to);
        if mv.special == Special::Castle {
            let (corner, crossed) = mv.partner();
            self.board.shift(corner, crossed);
        }
        let promoted = mv.promotion().filter(|&new| new != slot);
        if let Some(new) = promoted {
            self.board.retype(mv.to, new);
        }

        let terms = &self.rules.terms;
        let home = SquareSet::rank(us.home_rank()).when(terms.royal == Some(slot));
        let irreversible = victims.any() | self.rules.roles(us)[slot].resets_quiet_count;
        let may_be_passed = self.rules.passers.has(slot) & (mv.to.y() - mv.from.y() == 2 * us.forward())
            && victims.is_empty()
            && promoted.is_none();
        self.state = State {
            castling: self.state.castling - (mv.from.set() | mv.to.set() | home),
            passage: if may_be_passed { self.passage_of(mv) } else { None },
            quiet_plies: if irreversible { 0 } else { self.state.quiet_plies.saturating_add(1) },
        };
        self.turn = !us;
        self.ply += 1;
        undo
    }

    #[inline(always)]
    fn passage_of(&self, mv: Move) -> Option<Passage> {
        let crossed = mv.from.halfway_to(mv.to);
        let open = matches!(mv.to.x() - mv.from.x(), -2 | 0 | 2) && !self.board.occupied().has(crossed);
        open.then_some(Passage { crossed, piece: mv.to })
    }

    /// Takes back the last move made.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, mv: Move, undo: Undo) {
        self.unmake_null_move(undo);
        if mv.promotion().is_some() {
            self.board.retype(mv.to, undo.slot.into());
        }
        self.board.shift(mv.to, mv.from);
        if mv.special == Special::Castle {
            let (corner, crossed) = mv.partner();
            self.board.shift(crossed, corner);
        }
        for _ in 0..undo.captures {
            if let Some(index) = self.taken.pop() {
                self.board.restore(index);
            }
        }
    }

    /// Hands over the turn without moving, to see what the other side threatens. Not for a side in check.
    pub(crate) fn null_move(&mut self) -> Undo {
        let undo = Undo { state: self.state, slot: 0, captures: 0 };
        (self.state.passage, self.state.quiet_plies) = (None, 0);
        self.turn = !self.turn;
        self.ply += 1;
        undo
    }

    /// [`Position::null_move`] as a turn of a game, which counts as a quiet move.
    pub(super) fn skip_turn(&mut self) -> Undo {
        let undo = self.null_move();
        self.state.quiet_plies = undo.state.quiet_plies.saturating_add(1);
        undo
    }

    #[inline(always)]
    pub(crate) fn unmake_null_move(&mut self, undo: Undo) {
        self.state = undo.state;
        self.turn = !self.turn;
        self.ply -= 1;
    }
}

//! The one board: which piece stands where. It knows no turns and no goals.

use std::sync::Arc;

use crate::grid::{Side, Square, SquareSet};
use crate::piece::{ConcretePieceType, KindError, PieceType, PieceTypeFactory, Targets};

/// A shared type, an owner and a square; never a move rule.
#[derive(Clone, Debug)]
pub struct Piece {
    kind: Arc<ConcretePieceType>,
    owner: Arc<str>,
    slot: usize,
    side: Side,
    /// A captured piece remembers where it stood, so that it can be put back.
    square: Square,
    on_board: bool,
}

impl Piece {
    /// The type that it shares with all pieces of its kind.
    pub fn kind(&self) -> &Arc<ConcretePieceType> {
        &self.kind
    }

    /// Whose it is. The owner `black` faces down the board, and any other up.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// Where it stands, unless it has been captured.
    pub fn square(&self) -> Option<Square> {
        self.on_board.then_some(self.square)
    }

    pub(crate) fn side(&self) -> Side {
        self.side
    }

    /// Its type's place in the board's factory, from 0.
    pub(crate) fn slot(&self) -> usize {
        self.slot
    }

    pub(crate) fn last_square(&self) -> Square {
        self.square
    }
}

/// Why a piece was not placed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The values make no kind.
    #[error(transparent)]
    Kind(#[from] KindError),
    /// There is no such square.
    #[error("({0},{1}) is off the board; x and y run from 0 to 7")]
    OffBoard(i32, i32),
    /// Another piece stands there.
    #[error("{0} is occupied; choose an empty square")]
    Occupied(Square),
}

/// An 8x8 board of many pieces that share few types.
///
/// ```
/// let mut board = fairyboard::Board::new();
/// let runner = board.place("runner", 'R', 1, 0, 7, "white", 0, 0)?;
/// board.place("runner", 'R', 1, 0, 7, "black", 0, 7)?;
/// assert_eq!((board.piece_count(), board.type_count()), (2, 1));
/// assert!(board.move_piece(runner, 3, 0));
/// assert_eq!(board.describe(runner), "[runner R] white at (3,0)");
/// # Ok::<(), fairyboard::PlaceError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    factory: PieceTypeFactory,
    pieces: Vec<Piece>,
    /// The index of the piece on each square; stale where the square is empty.
    occupants: [usize; 64],
    by_type: Vec<SquareSet>,
    by_side: [SquareSet; 2],
}

impl Default for Board {
    fn default() -> Self {
        Self::new()
    }
}

impl Board {
    /// An empty board with a factory of its own.
    pub fn new() -> Self {
        Self {
            factory: PieceTypeFactory::new(),
            pieces: Vec::new(),
            occupants: [0; 64],
            by_type: Vec::new(),
            by_side: [SquareSet::EMPTY; 2],
        }
    }

    /// Puts a piece on an empty square and returns its index. A failure creates nothing, not even the type.
    #[expect(clippy::too_many_arguments, reason = "five values make the kind and three the piece")]
    pub fn place(
        &mut self,
        name: &str,
        symbol: char,
        dx: i32,
        dy: i32,
        range: i32,
        owner: &str,
        x: i32,
        y: i32,
    ) -> Result<usize, PlaceError> {
        self.vacancy(x, y)?;
        let kind = self.factory.get(name, symbol, dx, dy, range)?;
        self.place_kind(&kind, owner, x, y)
    }

    /// [`Board::place`] for a kind that exists already, such as one from a [`Catalog`](crate::Catalog).
    pub fn place_kind(
        &mut self,
        kind: &Arc<ConcretePieceType>,
        owner: &str,
        x: i32,
        y: i32,
    ) -> Result<usize, PlaceError> {
        let square = self.vacancy(x, y)?;
        let slot = self.intern(kind);
        Ok(self.add(slot, owner, square))
    }

    /// The id of a type in this board's factory, which creates the type if need be.
    pub fn type_id(&mut self, name: &str, symbol: char, dx: i32, dy: i32, range: i32) -> Result<usize, KindError> {
        let kind = self.factory.get(name, symbol, dx, dy, range)?;
        Ok(self.intern(&kind) + 1)
    }

    /// How many types this board's factory holds.
    pub fn type_count(&self) -> usize {
        self.factory.count()
    }

    /// How many pieces stand on the board.
    pub fn piece_count(&self) -> usize {
        self.occupied().len()
    }

    /// Whether the piece exists, the square is on the board and empty, and the piece's type allows the move.
    pub fn can_move(&self, index: usize, x: i32, y: i32) -> bool {
        let from = self.piece(index).and_then(Piece::square);
        from.zip(self.vacancy(x, y).ok()).is_some_and(|(from, to)| self.targets(from).quiet.has(to))
    }

    /// Moves the piece exactly when [`Board::can_move`] is true, and says whether it did.
    pub fn move_piece(&mut self, index: usize, x: i32, y: i32) -> bool {
        let allowed = self.can_move(index, x, y);
        if allowed {
            self.carry(index, Square::at(x, y));
        }
        allowed
    }

    /// `[runner R] white at (3,0)`, or `MISSING` if no such piece is on the board.
    pub fn describe(&self, index: usize) -> String {
        match self.piece(index).filter(|piece| piece.on_board) {
            Some(piece) => piece.kind.describe(&piece.owner, piece.square.x(), piece.square.y()),
            None => "MISSING".to_owned(),
        }
    }

    /// The piece with this index. An index outlives its piece's capture.
    pub fn piece(&self, index: usize) -> Option<&Piece> {
        self.pieces.get(index)
    }

    /// The index of the piece on `square`.
    pub fn index_at(&self, square: Square) -> Option<usize> {
        self.occupied().has(square).then(|| self.occupants[square.index()])
    }

    fn vacancy(&self, x: i32, y: i32) -> Result<Square, PlaceError> {
        let square = Square::new(x, y).ok_or(PlaceError::OffBoard(x, y))?;
        if self.occupied().has(square) { Err(PlaceError::Occupied(square)) } else { Ok(square) }
    }
}

/// Queries for the rest of the crate.
impl Board {
    pub(crate) fn factory(&self) -> &PieceTypeFactory {
        &self.factory
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<&Piece> {
        self.index_at(square).map(|index| &self.pieces[index])
    }

    /// The index of the piece on an occupied square.
    #[inline(always)]
    pub(crate) fn occupant(&self, square: Square) -> usize {
        self.occupants[square.index()]
    }

    /// The type slot of the piece on an occupied square.
    #[inline(always)]
    pub(crate) fn slot_at(&self, square: Square) -> usize {
        self.pieces[self.occupants[square.index()]].slot
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> SquareSet {
        self.by_side[0] | self.by_side[1]
    }

    #[inline(always)]
    pub(crate) fn of_side(&self, side: Side) -> SquareSet {
        self.by_side[side.index()]
    }

    /// The squares of each type, by slot.
    #[inline(always)]
    pub(crate) fn by_type(&self) -> &[SquareSet] {
        &self.by_type
    }

    #[inline(always)]
    pub(crate) fn of_type(&self, slot: usize, side: Side) -> SquareSet {
        self.by_type[slot] & self.of_side(side)
    }

    /// Where the piece on `from` arrives, with the other pieces as they stand.
    pub(crate) fn targets(&self, from: Square) -> Targets {
        let targets = |piece: &Piece| piece.kind.tables(piece.side).targets(from, self.occupied());
        self.piece_at(from).map(targets).unwrap_or_default()
    }
}

/// All that changes a board. Callers see to it that origins are occupied and destinations empty.
impl Board {
    pub(crate) fn intern(&mut self, kind: &Arc<ConcretePieceType>) -> usize {
        let slot = self.factory.intern(kind);
        self.by_type.resize(self.factory.count(), SquareSet::EMPTY);
        slot
    }

    pub(crate) fn add(&mut self, slot: usize, owner: &str, square: Square) -> usize {
        let kind = Arc::clone(&self.factory.types()[slot]);
        let side = Side::named(owner).unwrap_or(Side::White);
        self.pieces.push(Piece { kind, owner: owner.into(), slot, side, square, on_board: false });
        let index = self.pieces.len() - 1;
        self.put(index, square);
        index
    }

    /// Sets down a piece that is off the board.
    #[inline(always)]
    pub(crate) fn put(&mut self, index: usize, square: Square) {
        let piece = &mut self.pieces[index];
        (piece.square, piece.on_board) = (square, true);
        self.by_type[piece.slot] |= square.set();
        self.by_side[piece.side.index()] |= square.set();
        self.occupants[square.index()] = index;
    }

    /// Puts a lifted piece back where it stood.
    #[inline(always)]
    pub(crate) fn restore(&mut self, index: usize) {
        self.put(index, self.pieces[index].square);
    }

    /// Takes a piece off and returns its index.
    #[inline(always)]
    pub(crate) fn lift(&mut self, square: Square) -> usize {
        let index = self.occupants[square.index()];
        let piece = &mut self.pieces[index];
        piece.on_board = false;
        self.by_type[piece.slot] -= square.set();
        self.by_side[piece.side.index()] -= square.set();
        index
    }

    /// It only flips bits, so two pieces may be carried over each other's squares in either order.
    #[inline(always)]
    pub(crate) fn carry(&mut self, index: usize, to: Square) {
        let piece = &mut self.pieces[index];
        let both = std::mem::replace(&mut piece.square, to).set() ^ to.set();
        self.by_type[piece.slot] ^= both;
        self.by_side[piece.side.index()] ^= both;
        self.occupants[to.index()] = index;
    }

    /// Gives a piece on the board another of the factory's types.
    pub(crate) fn retype(&mut self, index: usize, slot: usize) {
        let piece = &mut self.pieces[index];
        self.by_type[piece.slot] -= piece.square.set();
        self.by_type[slot] |= piece.square.set();
        (piece.kind, piece.slot) = (Arc::clone(&self.factory.types()[slot]), slot);
    }
}

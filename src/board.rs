//! The one board: which piece stands where. It knows no turns and no goals.

use std::sync::Arc;

use crate::grid::{Bits, Shape, Side, Square, SquareSet, WIDE};
use crate::piece::{ConcretePieceType, KindError, PieceType, PieceTypeFactory, Targets};

/// A shared type, an owner and a square; never a move rule.
#[derive(Clone, Debug)]
pub struct Piece {
    kind: Arc<ConcretePieceType>,
    /// The owner's name, or `None` if it is just the name of the side.
    owner: Option<Arc<str>>,
    slot: usize,
    /// The slot of the kind that it would go to a hand as.
    origin: u8,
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

    /// The piece's owner. The owner `black` faces down the board, and any other up.
    pub fn owner(&self) -> &str {
        self.owner.as_deref().unwrap_or(self.side.owner())
    }

    /// Where it stands, unless it has been captured.
    pub fn square(&self) -> Option<Square> {
        self.on_board.then_some(self.square)
    }

    pub(crate) fn side(&self) -> Side {
        self.side
    }

    /// The index of the piece's type in the board's factory, from 0.
    pub(crate) fn slot(&self) -> usize {
        self.slot
    }

    pub(crate) fn origin(&self) -> usize {
        self.origin.into()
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
    #[error("({0},{1}) is off the board; on 8x8, x and y run from 0 to 7")]
    OffBoard(i32, i32),
    /// Another piece stands there, or a wall.
    #[error("{0} is occupied; choose an empty square")]
    Occupied(Square),
}

/// A board of many pieces that share few types.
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
    shape: Shape,
    factory: PieceTypeFactory,
    pieces: Vec<Piece>,
    /// The index of the piece on each square; stale where the square is empty.
    occupants: [u32; 256],
    by_type: Vec<SquareSet>,
    by_side: [SquareSet; 2],
    /// Walls block moves as pieces do, but are not pieces.
    walls: SquareSet,
    /// How many pieces each side has in hand, by slot.
    hands: Vec<[u32; 2]>,
}

impl Default for Board {
    fn default() -> Self {
        Self::new()
    }
}

impl Board {
    /// An empty 8x8 board with a factory of its own.
    pub fn new() -> Self {
        Self::of_shape(Shape::STANDARD)
    }

    pub(crate) fn of_shape(shape: Shape) -> Self {
        Self {
            shape,
            walls: SquareSet::EMPTY,
            factory: PieceTypeFactory::new(),
            pieces: Vec::new(),
            occupants: [0; 256],
            by_type: Vec::new(),
            hands: Vec::new(),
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

    /// The size of the board.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether `square` holds a wall, which nothing lands on or captures.
    pub fn has_wall(&self, square: Square) -> bool {
        self.walls.has(square)
    }

    /// How many types this board's factory holds.
    pub fn type_count(&self) -> usize {
        self.factory.count()
    }

    /// How many pieces stand on the board.
    pub fn piece_count(&self) -> usize {
        self.pieces().len()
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
            self.carry::<WIDE>(index, Square::at(x, y));
        }
        allowed
    }

    /// `[runner R] white at (3,0)`, or `MISSING` if no such piece is on the board.
    pub fn describe(&self, index: usize) -> String {
        match self.piece(index).filter(|piece| piece.on_board) {
            Some(piece) => piece.kind.describe(piece.owner(), piece.square.x(), piece.square.y()),
            None => "MISSING".to_owned(),
        }
    }

    /// The piece with this index. An index outlives its piece's capture.
    pub fn piece(&self, index: usize) -> Option<&Piece> {
        self.pieces.get(index)
    }

    /// The index of the piece on `square`.
    pub fn index_at(&self, square: Square) -> Option<usize> {
        self.pieces().has(square).then(|| self.occupant(square))
    }

    fn vacancy(&self, x: i32, y: i32) -> Result<Square, PlaceError> {
        let square = self.shape.square(x, y).ok_or(PlaceError::OffBoard(x, y))?;
        if self.blockers().has(square) { Err(PlaceError::Occupied(square)) } else { Ok(square) }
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
        self.occupants[square.index()] as usize
    }

    /// The type slot of the piece on an occupied square.
    #[inline(always)]
    pub(crate) fn slot_at(&self, square: Square) -> usize {
        self.pieces[self.occupant(square)].slot
    }

    #[inline(always)]
    pub(crate) fn pieces(&self) -> SquareSet {
        self.by_side[0] | self.by_side[1]
    }

    #[inline(always)]
    pub(crate) fn walls(&self) -> SquareSet {
        self.walls
    }

    /// The squares that hold a piece or a wall.
    #[inline(always)]
    pub(crate) fn blockers(&self) -> SquareSet {
        self.pieces() | self.walls
    }

    pub(crate) fn vacant(&self) -> SquareSet {
        self.shape.all() - self.blockers()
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

    /// The squares of the pieces of these types, of both sides.
    #[inline(always)]
    pub(crate) fn of_types(&self, slots: &[usize]) -> SquareSet {
        slots.iter().fold(SquareSet::EMPTY, |all, &slot| all | self.by_type[slot])
    }

    /// How many pieces of one type `side` has in hand.
    #[inline(always)]
    pub(crate) fn held(&self, slot: usize, side: Side) -> usize {
        self.hands[slot][side.index()] as usize
    }

    /// How many pieces are in hand, over both sides and all types.
    pub(crate) fn held_count(&self) -> usize {
        self.hands.iter().flatten().sum::<u32>() as usize
    }

    /// Where the piece on `from` arrives, with the other pieces as they stand.
    pub(crate) fn targets(&self, from: Square) -> Targets {
        let targets = |piece: &Piece| piece.kind.tables(self.shape, piece.side).targets(from, self.blockers());
        self.piece_at(from).map(targets).unwrap_or_default()
    }
}

/// The operations that change a board. Callers ensure that origins are occupied and destinations empty,
/// and that `N` words hold the board.
impl Board {
    pub(crate) fn intern(&mut self, kind: &Arc<ConcretePieceType>) -> usize {
        let slot = self.factory.intern(kind);
        self.by_type.resize(self.factory.count(), SquareSet::EMPTY);
        self.hands.resize(self.factory.count(), [0; 2]);
        slot
    }

    pub(crate) fn add(&mut self, slot: usize, owner: &str, square: Square) -> usize {
        let side = Side::named(owner).unwrap_or(Side::White);
        let index = self.push_piece(slot, slot, side, square);
        self.pieces[index].owner = (owner != side.owner()).then(|| owner.into());
        index
    }

    /// Makes a piece for `side`, and returns its index.
    pub(crate) fn push_piece(&mut self, slot: usize, origin: usize, side: Side, square: Square) -> usize {
        let (kind, index) = (Arc::clone(&self.factory.types()[slot]), self.pieces.len());
        self.pieces.push(Piece { kind, owner: None, slot, origin: origin as u8, side, square, on_board: false });
        self.put::<WIDE>(index, square);
        index
    }

    /// Undoes the last [`Board::push_piece`].
    pub(crate) fn pop_piece(&mut self, square: Square) {
        self.lift::<WIDE>(square);
        self.pieces.pop();
    }

    pub(crate) fn hold(&mut self, slot: usize, side: Side, change: i8) {
        let count = &mut self.hands[slot][side.index()];
        *count = count.saturating_add_signed(change.into());
    }

    pub(crate) fn change_side(&mut self, square: Square) {
        let piece = &mut self.pieces[self.occupants[square.index()] as usize];
        piece.side = !piece.side;
        self.by_side.iter_mut().for_each(|squares| *squares ^= square.set());
    }

    /// Changes the size of the board. Every piece and wall must fit on the new one.
    pub(crate) fn resize(&mut self, shape: Shape) {
        self.shape = shape;
    }

    /// Raises a wall on an empty square, or takes one down.
    pub(crate) fn flip_walls(&mut self, squares: SquareSet) {
        self.walls ^= squares;
    }

    /// Sets down a piece that is off the board.
    #[inline(always)]
    pub(crate) fn put<const N: usize>(&mut self, index: usize, square: Square) {
        let piece = &mut self.pieces[index];
        (piece.square, piece.on_board) = (square, true);
        self.by_type[piece.slot].flip(Bits::<N>::of(square));
        self.by_side[piece.side.index()].flip(Bits::<N>::of(square));
        self.occupants[square.index()] = index as u32;
    }

    /// Puts a lifted piece back where it stood.
    #[inline(always)]
    pub(crate) fn restore<const N: usize>(&mut self, index: usize) {
        self.put::<N>(index, self.pieces[index].square);
    }

    /// Takes a piece off and returns its index.
    #[inline(always)]
    pub(crate) fn lift<const N: usize>(&mut self, square: Square) -> usize {
        let index = self.occupant(square);
        let piece = &mut self.pieces[index];
        piece.on_board = false;
        self.by_type[piece.slot].flip(Bits::<N>::of(square));
        self.by_side[piece.side.index()].flip(Bits::<N>::of(square));
        index
    }

    /// Moves a piece by flipping bits only, so two pieces may take each other's squares in either order.
    #[inline(always)]
    pub(crate) fn carry<const N: usize>(&mut self, index: usize, to: Square) {
        let piece = &mut self.pieces[index];
        let both = Bits::<N>::of(std::mem::replace(&mut piece.square, to)) ^ Bits::of(to);
        self.by_type[piece.slot].flip(both);
        self.by_side[piece.side.index()].flip(both);
        self.occupants[to.index()] = index as u32;
    }

    /// Gives a piece on the board another of the factory's types.
    pub(crate) fn retype(&mut self, index: usize, slot: usize, origin: usize) {
        let piece = &mut self.pieces[index];
        self.by_type[piece.slot] -= piece.square.set();
        self.by_type[slot] |= piece.square.set();
        (piece.kind, piece.slot, piece.origin) = (Arc::clone(&self.factory.types()[slot]), slot, origin as u8);
    }
}

//! The shared type of all pieces of one kind.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Letter, Movement, Picture, Tables};
use crate::grid::{Region, Shape, Side, Square};
use crate::text::{LONGEST_NAME, is_valid_name, is_visible, quoted};

pub(crate) const MOST_VECTORS: usize = 256;
/// The limit on a kind's value in centipawns, either way. An army worth more would look like a forced win.
pub(crate) const LARGEST_VALUE: i32 = 5000;

type TablesByShape = Vec<(Shape, [Arc<Tables>; 2])>;

/// What all pieces of one kind share. Each call is handed what belongs to one piece.
pub trait PieceType {
    /// A piece of this type in a line: `[runner R] white at (3,0)`.
    fn describe(&self, owner: &str, x: i32, y: i32) -> String;

    /// Whether White gets from one point to the other in one move, on an empty board with no edge.
    /// A move that is bound to a region has it where an 8x8 board does.
    fn can_reach(&self, from_x: i32, from_y: i32, to_x: i32, to_y: i32) -> bool;
}

/// A kind's name, symbol and moves; never a position or an owner.
#[derive(derive_more::Debug)]
#[debug("[{name} {symbol}] {}", self.notation())]
pub struct ConcretePieceType {
    name: String,
    symbol: char,
    movements: Vec<Movement>,
    /// The picture is ignored when kinds are compared.
    pub(crate) picture: Option<Picture>,
    /// The kind's value in centipawns, if its author gave one. Like the picture, it changes no rule.
    pub(crate) value: Option<i32>,
    tables: Mutex<TablesByShape>,
}

/// Values that make no kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KindError {
    /// The name is empty, too long or not all visible.
    #[error("{} cannot be a name; use 1 to {LONGEST_NAME} visible characters", quoted(.0))]
    Name(String),
    /// The symbol cannot be drawn.
    #[error("the symbol {0:?} cannot be seen on a board; use one visible character")]
    Symbol(char),
    /// The vector is zero or longer than an 8x8 board.
    #[error("({0},{1}) is not a move; dx and dy run from -7 to 7 and are not both 0")]
    Vector(i32, i32),
    /// The range is not 1 to 7.
    #[error("{0} is not a range; use 1 to 7")]
    Range(i32),
    /// The moves spell out to too many vectors.
    #[error("{0} vectors are over the limit of {MOST_VECTORS} a kind; remove some moves")]
    TooManyVectors(usize),
}

impl ConcretePieceType {
    /// Makes a kind of the five values that the factory takes, which are limited to an 8x8 board.
    pub(super) fn plain(name: &str, symbol: char, dx: i32, dy: i32, range: i32) -> Result<Self, KindError> {
        let kind = ConcretePieceType::new(name, symbol, Vec::new())?;
        match (dx, dy, range) {
            (0, 0, _) | (..-7 | 8.., ..) | (_, ..-7 | 8.., _) => Err(KindError::Vector(dx, dy)),
            (.., 1..=7) => Ok(Self { movements: vec![Movement::plain(dx, dy, range)], ..kind }),
            _ => Err(KindError::Range(range)),
        }
    }

    /// No vector may be zero, or longer than [`LONGEST_LEG`](super::LONGEST_LEG).
    pub(crate) fn new(name: &str, symbol: char, movements: Vec<Movement>) -> Result<Self, KindError> {
        if !is_valid_name(name) {
            return Err(KindError::Name(name.to_owned()));
        }
        if !is_visible(symbol) {
            return Err(KindError::Symbol(symbol));
        }
        let vectors = movements.iter().map(|movement| movement.headings().len()).sum();
        if vectors > MOST_VECTORS {
            return Err(KindError::TooManyVectors(vectors));
        }
        Ok(Self { name: name.to_owned(), symbol, movements, picture: None, value: None, tables: Mutex::default() })
    }

    /// The same kind with another value, sharing any tables that are built.
    pub(crate) fn valued_at(&self, value: Option<i32>) -> ConcretePieceType {
        let (name, movements, picture) = (self.name.clone(), self.movements.clone(), self.picture.clone());
        Self { name, symbol: self.symbol, movements, picture, value, tables: self.built_tables().clone().into() }
    }

    /// The same kind with each move changed or left out.
    pub(crate) fn with_movements(&self, change: impl FnMut(Movement) -> Option<Movement>) -> ConcretePieceType {
        let movements = self.movements.iter().copied().filter_map(change).collect();
        Self { movements, tables: Mutex::default(), ..self.valued_at(self.value) }
    }

    /// The same kind under a name that is known to be valid.
    pub(crate) fn renamed(&self, name: &str) -> ConcretePieceType {
        Self { name: name.to_owned(), ..self.valued_at(self.value) }
    }

    /// Whether the kinds are equal and also have the same picture and value.
    pub(crate) fn is_identical(&self, other: &ConcretePieceType) -> bool {
        self == other && (&self.picture, self.value) == (&other.picture, other.value)
    }

    /// Whether the two kinds are the same on this board, even if they differ on others.
    pub(crate) fn is_same_on(&self, other: &ConcretePieceType, shape: Shape) -> bool {
        let fixed = |movement: &Movement| movement.fixed_on(shape);
        (&self.name, self.symbol) == (&other.name, other.symbol)
            && self.movements.iter().map(fixed).eq(other.movements.iter().map(fixed))
    }

    /// The kind's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The character that stands for it on a board.
    pub fn symbol(&self) -> char {
        self.symbol
    }

    /// The kind's letter where no catalog gives it one.
    pub(crate) fn initial(&self) -> Letter {
        let first = [self.symbol].into_iter().chain(self.name.chars()).find(char::is_ascii_alphabetic);
        Letter::plain(first.unwrap_or('X')).capital()
    }

    pub(crate) fn movements(&self) -> &[Movement] {
        &self.movements
    }

    fn built_tables(&self) -> MutexGuard<'_, TablesByShape> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The move rule for one side of a board. It is built on first use, so that kinds out of play cost nothing.
    pub(crate) fn tables(&self, shape: Shape, side: Side) -> Arc<Tables> {
        let mut built = self.built_tables();
        let place = built.iter().position(|entry| entry.0 == shape).unwrap_or_else(|| {
            built.push((shape, Side::BOTH.map(|side| Arc::new(Tables::new(&self.movements, shape, side)))));
            built.len() - 1
        });
        Arc::clone(&built[place].1[side.index()])
    }

    /// The default board to show the kind on: 8x8, unless that is too small for one of its moves.
    pub(crate) fn fitting_shape(&self) -> Shape {
        let fits = |movement: &Movement| {
            movement.legs().0 <= 7
                && [movement.from, movement.to].iter().all(|region| region.beyond(Shape::STANDARD).is_none())
        };
        if self.movements.iter().all(fits) { Shape::STANDARD } else { Shape::LARGEST }
    }

    /// Whether all of the kind's moves go forward, as a pawn's do.
    pub(crate) fn only_goes_forward(&self) -> bool {
        !self.movements.is_empty() && self.movements.iter().all(Movement::goes_forward)
    }

    /// Whether it stays on squares of one colour, as a bishop does.
    pub(crate) fn is_colourbound(&self) -> bool {
        self.movements.iter().all(|movement| {
            (movement.dx + movement.dy) % 2 == 0 && movement.then.is_none_or(|leg| (leg.dx + leg.dy) % 2 == 0)
        })
    }

    /// Whether each of its moves goes forward or captures.
    pub(crate) fn cannot_go_back(&self) -> bool {
        self.movements.iter().filter(|movement| movement.may_move()).all(Movement::goes_forward)
    }
}

impl PieceType for ConcretePieceType {
    fn describe(&self, owner: &str, x: i32, y: i32) -> String {
        format!("[{} {}] {owner} at ({x},{y})", self.name, self.symbol)
    }

    fn can_reach(&self, from_x: i32, from_y: i32, to_x: i32, to_y: i32) -> bool {
        let (x, y) = (i64::from(to_x) - i64::from(from_x), i64::from(to_y) - i64::from(from_y));
        let holds = |region: Region, x, y| {
            region == Region::Anywhere
                || Square::new(x, y).is_some_and(|at| region.on(Shape::STANDARD).of(Side::White).has(at))
        };
        self.movements.iter().filter(|movement| movement.may_move() && !movement.path.needs_hurdle()).any(|movement| {
            movement.arrives(x, y) && holds(movement.from, from_x, from_y) && holds(movement.to, to_x, to_y)
        })
    }
}

impl PartialEq for ConcretePieceType {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.symbol, &self.movements) == (&other.name, other.symbol, &other.movements)
    }
}

impl Eq for ConcretePieceType {}

impl Hash for ConcretePieceType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.symbol).hash(state);
        self.movements.first().hash(state);
    }
}

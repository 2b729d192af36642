use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{LONGEST_RANGE, Movement, Picture, Tables};
use crate::grid::{Region, Side, Square};
use crate::text::{LONGEST_NAME, is_valid_name, is_visible, quoted};

pub(crate) const MOST_VECTORS: usize = 256;
/// In hundredths of a pawn, either way. An army of more would be mistaken for a forced win.
pub(crate) const LARGEST_VALUE: i32 = 5000;

/// What all pieces of one kind share. Each call is handed what belongs to one piece.
pub trait PieceType {
    /// A piece of this type in a line: `[runner R] white at (3,0)`.
    fn describe(&self, owner: &str, x: i32, y: i32) -> String;

    /// Whether White gets from one point to the other in one move, on an empty board with no edge.
    fn can_reach(&self, from_x: i32, from_y: i32, to_x: i32, to_y: i32) -> bool;
}

/// A kind's name, symbol and moves; never a position or an owner.
pub struct ConcretePieceType {
    name: String,
    symbol: char,
    movements: Vec<Movement>,
    /// No part of what makes two kinds the same.
    pub(crate) picture: Option<Picture>,
    /// Its worth in hundredths of a pawn, if its inventor gave one. Like the picture, it changes no rule.
    pub(crate) value: Option<i32>,
    tables: OnceLock<[Arc<Tables>; 2]>,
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
    /// The vector is zero or longer than the board.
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
    pub(crate) fn new(name: &str, symbol: char, movements: Vec<Movement>) -> Result<Self, KindError> {
        if !is_valid_name(name) {
            return Err(KindError::Name(name.to_owned()));
        }
        if !is_visible(symbol) {
            return Err(KindError::Symbol(symbol));
        }
        let fits = |leg| (-LONGEST_RANGE..=LONGEST_RANGE).contains(&leg);
        for &Movement { dx, dy, range, .. } in &movements {
            if (dx, dy) == (0, 0) || !fits(dx) || !fits(dy) {
                return Err(KindError::Vector(dx, dy));
            }
            if !(1..=LONGEST_RANGE).contains(&range) {
                return Err(KindError::Range(range));
            }
        }
        match movements.iter().map(|movement| movement.vectors().len()).sum() {
            ..=MOST_VECTORS => Ok(Self {
                name: name.to_owned(),
                symbol,
                movements,
                picture: None,
                value: None,
                tables: OnceLock::new(),
            }),
            vectors => Err(KindError::TooManyVectors(vectors)),
        }
    }

    /// The same kind with another worth, sharing any tables that are built.
    pub(crate) fn valued_at(&self, value: Option<i32>) -> ConcretePieceType {
        let (name, movements, picture) = (self.name.clone(), self.movements.clone(), self.picture.clone());
        Self { name, symbol: self.symbol, movements, picture, value, tables: self.tables.clone() }
    }

    /// The same kind under a name that is known to be valid.
    pub(crate) fn renamed(&self, name: &str) -> ConcretePieceType {
        Self { name: name.to_owned(), ..self.valued_at(self.value) }
    }

    /// Equal, and in its picture and worth too.
    pub(crate) fn is_identical(&self, other: &ConcretePieceType) -> bool {
        self == other && (&self.picture, self.value) == (&other.picture, other.value)
    }

    /// The kind's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The character that stands for it on a board.
    pub fn symbol(&self) -> char {
        self.symbol
    }

    /// A letter for it where no catalog gives one.
    pub(crate) fn initial(&self) -> char {
        [self.symbol]
            .into_iter()
            .chain(self.name.chars())
            .find(char::is_ascii_alphabetic)
            .unwrap_or('X')
            .to_ascii_uppercase()
    }

    pub(crate) fn movements(&self) -> &[Movement] {
        &self.movements
    }

    /// The move rule for one side. It is built on first use, so that kinds out of play cost nothing.
    pub(crate) fn tables(&self, side: Side) -> &Arc<Tables> {
        let build = || Side::BOTH.map(|side| Arc::new(Tables::new(&self.movements, side)));
        &self.tables.get_or_init(build)[side.index()]
    }

    /// Whether no move of it can be taken back, as with a pawn.
    pub(crate) fn only_goes_forward(&self) -> bool {
        !self.movements.is_empty() && self.movements.iter().flat_map(Movement::vectors).all(|(_, dy)| dy > 0)
    }

    /// Whether it stays on squares of one colour, as a bishop does.
    pub(crate) fn keeps_colour(&self) -> bool {
        self.movements.iter().all(|movement| (movement.dx + movement.dy) % 2 == 0)
    }

    /// Whether each of its moves goes forward or captures.
    pub(crate) fn cannot_go_back(&self) -> bool {
        let quiet = self.movements.iter().filter(|movement| movement.may_move());
        quiet.flat_map(Movement::vectors).all(|(_, dy)| dy > 0)
    }
}

impl PieceType for ConcretePieceType {
    fn describe(&self, owner: &str, x: i32, y: i32) -> String {
        format!("[{} {}] {owner} at ({x},{y})", self.name, self.symbol)
    }

    fn can_reach(&self, from_x: i32, from_y: i32, to_x: i32, to_y: i32) -> bool {
        let wanted = (i64::from(to_x) - i64::from(from_x), i64::from(to_y) - i64::from(from_y));
        let starts_here = |from: Region| {
            from == Region::ANYWHERE || Square::new(from_x, from_y).is_some_and(|at| from.of(Side::White).has(at))
        };
        let usable =
            |movement: &&Movement| movement.may_move() && !movement.path.needs_hurdle() && starts_here(movement.from);
        self.movements.iter().filter(usable).any(|movement| {
            let arrives =
                |(dx, dy): (i32, i32)| (1..=movement.range).any(|k| ((k * dx).into(), (k * dy).into()) == wanted);
            movement.vectors().into_iter().any(arrives)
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

impl fmt::Debug for ConcretePieceType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} {}] {}", self.name, self.symbol, self.notation())
    }
}

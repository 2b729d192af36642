//! The grid: shapes, squares, sides, sets of squares and regions. It knows no pieces.

mod area;
mod by_square;
pub(crate) mod lines;
mod region;
mod shape;
mod side;
mod square;
mod square_set;

pub(crate) use area::Area;
pub(crate) use by_square::BySquare;
pub(crate) use region::{Region, Zone, turned};
pub use shape::Shape;
pub use side::Side;
pub use square::{Square, SquareError};
pub(crate) use square_set::{Bits, NARROW, SquareSet, WIDE};

//! The 8x8 grid: squares, sides, sets of squares and regions. It knows no pieces.

pub(crate) mod lines;
mod region;
mod side;
mod square;
mod square_set;

pub(crate) use region::Region;
pub use side::Side;
pub use square::{Square, SquareError};
pub(crate) use square_set::SquareSet;

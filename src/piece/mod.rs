//! The flyweight: shared piece types, their moves and their tables.
//! Nothing here knows where a piece stands or whose turn it is.

mod diagram;
mod factory;
mod lane;
mod letter;
mod lookups;
mod movement;
mod notation;
mod picture;
mod piece_type;
mod shift;
mod tables;
mod targets;
mod words;

pub(crate) use diagram::Mark;
pub use factory::PieceTypeFactory;
pub(crate) use lane::Lane;
pub(crate) use letter::{Letter, free_letter};
use movement::Heading;
pub(crate) use movement::{Directions, LONGEST_LEG, Leg, Movement, Only, Path, UNLIMITED, spelled_out};
pub(crate) use notation::{ATOMS, NO_MOVES};
pub(crate) use picture::Picture;
pub use piece_type::{ConcretePieceType, KindError, PieceType};
pub(crate) use piece_type::{LARGEST_VALUE, MOST_VECTORS};
use shift::Shift;
pub(crate) use tables::Tables;
pub(crate) use targets::{Sources, Targets};
pub(crate) use words::region_in_words;

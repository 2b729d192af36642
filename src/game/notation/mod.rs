//! Positions and moves as text.

pub(super) mod fen;
pub(super) mod foreign;
pub(super) mod mark;
pub(super) mod move_reading;
pub(super) mod move_writing;
pub(super) mod native;
mod placement;
pub(super) mod spelling;

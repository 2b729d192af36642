//! Games: rules, legal moves, outcomes, history, FEN and move text. No files and no terminal.

mod dead;
mod fen;
mod generate;
mod goal;
mod history;
mod key;
mod move_reading;
mod move_writing;
mod moves;
mod outcome;
mod perft;
mod position;
mod progress;
mod refusal;
mod rules;
mod safety;
mod spelling;
mod surround;
mod validate;
mod words;

pub use fen::PositionError;
pub(crate) use fen::Setup;
pub(crate) use generate::Scope;
pub(crate) use goal::{Aim, Goal, lines_among};
pub use history::Game;
pub(crate) use key::scrambled;
pub use move_reading::MoveError;
pub use moves::Move;
pub(crate) use moves::Special;
pub use outcome::{Ending, Outcome};
pub(crate) use position::{Position, Undo};
pub use rules::Rules;
pub(crate) use rules::{Capture, KindSet, NoMoves, Promotion, Terms};

//! Games: rules, legal moves, outcomes, history, FEN and move text. No files and no terminal.

#[expect(clippy::module_inception, reason = "each file is named for its type")]
mod game;
mod journal;
mod key;
mod kind_set;
mod make;
mod movegen;
mod moves;
mod notation;
mod outcome;
mod position;
mod progress;
mod refusal;
mod rules;
mod terms;
mod validate;

pub use game::Game;
pub(crate) use game::Played;
pub(crate) use key::scrambled;
pub(crate) use kind_set::KindSet;
pub(crate) use movegen::Scope;
pub use moves::Move;
pub(crate) use moves::Special;
pub use notation::fen::PositionError;
pub(crate) use notation::fen::Setup;
pub(crate) use notation::mark::Mark;
pub use notation::move_reading::MoveError;
pub(crate) use notation::move_reading::looks_like_a_move;
pub(crate) use notation::spelling::{ends_with_plus, is_null_move, is_only_marks, marks_after, with_plain_dashes};
pub use outcome::{Ending, Outcome};
pub(crate) use position::{Position, Undo};
pub use rules::Rules;
pub(crate) use rules::capture::{Capture, Fate, Manner, Way};
use rules::castling::Wing;
pub(crate) use rules::castling::{Castling, FreeCastling};
pub(crate) use rules::drops::{Conditions, DropRule, Need};
pub(crate) use rules::en_passant::EnPassant;
pub(crate) use rules::goal::{Aim, Goal, GoalRule, Reply};
pub(crate) use rules::line::{OpenLines, lines_among};
pub(crate) use rules::promotion::Promotion;
pub(crate) use rules::repetition::{Plight, Repetition, Verdict};
pub(crate) use rules::surround::Sandwich;
pub(crate) use rules::turn::Pending;
pub(crate) use rules::wall::{WallRule, WallSite};
pub(crate) use rules::{Definition, NoMoves};
pub(crate) use terms::{Kinds, Terms, distinct};

//! Constraints: rules that forbid some of the moves that the pieces could otherwise make.

mod bikjang;
mod most_captures;
mod must_capture;
mod no_checks;
mod no_facing;

use crate::game::{Move, Position, Rules};

/// They are applied in this order. Compulsory capture is last, since it depends on which captures are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub(crate) enum Constraint {
    NoChecks,
    NoFacing,
    /// This comes only with [`Constraint::NoFacing`], which it extends.
    NoFacingOnRanks,
    Bikjang,
    MustCapture,
    MostCaptures,
}

/// What the file of each constraint supplies.
pub(in crate::game) struct Hooks {
    /// Removes what it forbids from `moves[first..]`, which are the moves that can begin a turn.
    pub(in crate::game) filter: fn(position: &Position, moves: &mut Vec<Move>, first: usize),
    /// Why it forbids a move that the piece could otherwise make, if it does.
    pub(in crate::game) refusal: fn(&Position, Move) -> Option<String>,
    /// Its topic and its sentence in the game's rules, unless another rule's sentence covers it.
    pub(in crate::game) words: fn(&Rules) -> Option<(&'static str, String)>,
}

impl Constraint {
    pub(in crate::game) fn hooks(self) -> &'static Hooks {
        match self {
            Constraint::NoChecks => &no_checks::HOOKS,
            Constraint::NoFacing => &no_facing::HOOKS,
            Constraint::NoFacingOnRanks => &no_facing::ON_RANKS,
            Constraint::Bikjang => &bikjang::HOOKS,
            Constraint::MustCapture => &must_capture::HOOKS,
            Constraint::MostCaptures => &most_captures::HOOKS,
        }
    }
}

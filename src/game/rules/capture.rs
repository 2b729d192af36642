//! Which pieces a move removes, and the duty to capture.

use super::surround;
use crate::cpu::in_width;
use crate::game::{Move, Position, Rules, Scope, Special};
use crate::grid::{Bits, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capture {
    None,
    Replace,
    Surround,
}

impl Capture {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("none", Self::None), ("replace", Self::Replace), ("surround", Self::Surround)];
}

/// How one piece was captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Replace,
    EnPassant,
    Surround,
}

impl Way {
    /// What a move did to the piece.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Way::Replace => "took",
            Way::EnPassant => "took, en passant,",
            Way::Surround => "sandwiched",
        }
    }
}

impl Position {
    /// The pieces that a legal move would remove.
    #[inline(always)]
    pub(crate) fn victims(&self, mv: Move) -> SquareSet {
        in_width!(self.shape(), N => self.victims_in::<N>(mv).resized())
    }

    #[inline(always)]
    pub(crate) fn victims_in<const N: usize>(&self, mv: Move) -> Bits<N> {
        let enemies = self.board.of_side(!self.turn).resized();
        match (mv.special, self.state.passage) {
            (Special::EnPassant, Some(passage)) => Bits::of(passage.piece),
            (Special::None, _) if self.rules.terms.capture == Capture::Surround => {
                surround::victims(mv.to, self.board.of_side(self.turn).resized() - Bits::of(mv.from), enemies)
            }
            _ => enemies & Bits::of(mv.to),
        }
    }

    /// How a move takes its [victims](Position::victims).
    #[inline(always)]
    pub(crate) fn way_of(&self, mv: Move) -> Way {
        match (mv.special, self.rules.terms.capture) {
            (Special::EnPassant, _) => Way::EnPassant,
            (_, Capture::Surround) => Way::Surround,
            _ => Way::Replace,
        }
    }

    /// The squares on which the side not to move could capture, or with `surround` the pieces that it could take.
    pub(crate) fn threatened(&self) -> SquareSet {
        let them = !self.turn;
        match self.rules.terms.capture {
            Capture::None => SquareSet::EMPTY,
            Capture::Replace => {
                self.shape()
                    .squares()
                    .filter(|&square| self.attackers(square, them, self.board.blockers()).any())
                    .collect::<SquareSet>()
                    - (self.board.of_side(them) | self.board.walls())
            }
            Capture::Surround => {
                let (mut passed, mut captures) = (self.clone(), Vec::new());
                passed.null_move();
                passed.list_moves(Scope::Captures, &mut captures);
                captures.into_iter().flat_map(|mv| passed.victims(mv)).collect()
            }
        }
    }

    pub(crate) fn must_capture_now(&self) -> bool {
        self.rules.terms.must_capture && self.count_moves(Scope::Captures) > 0
    }

    pub(crate) fn refusal_by_duty(&self, mv: Move) -> Option<String> {
        (self.victims(mv).is_empty() && self.must_capture_now()).then(|| "you must capture when you can".to_owned())
    }
}

impl Rules {
    /// How pieces are captured, in a line.
    pub(crate) fn capture_line(&self) -> String {
        let way = match self.terms.capture {
            Capture::None => return "nothing is ever captured".to_owned(),
            Capture::Replace => "move onto an enemy",
            Capture::Surround => "sandwich enemies in a row or column",
        };
        if self.terms.must_capture { format!("{way}; you must if you can") } else { way.to_owned() }
    }

    pub(super) fn capture_in_words(&self) -> String {
        match self.terms.capture {
            Capture::None => "Nothing is ever captured: pieces move onto empty squares only.".to_owned(),
            Capture::Replace => format!("{}.", self.capture_line()),
            Capture::Surround => format!(
                "{}, between the piece you move and another of yours. Moving in between enemies is safe.",
                self.capture_line()
            ),
        }
    }
}

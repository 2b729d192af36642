//! Which pieces a move takes, what becomes of them, and the duty to capture.

use std::hash::Hash;

use super::surround::Sandwich;
use crate::cpu::in_width;
use crate::game::terms::Mapping;
use crate::game::{Kinds, Move, Position, Rules, Scope, Special};
use crate::grid::{Bits, Side, Square, SquareSet};
use crate::text::number_in_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capture {
    None,
    Replace,
    Surround,
    Touch,
    Jump,
}

impl Capture {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("none", Self::None),
        ("replace", Self::Replace),
        ("surround", Self::Surround),
        ("touch", Self::Touch),
        ("jump", Self::Jump),
    ];
}

/// The further keys of `capture` as a table. Each belongs to one way of capturing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Manner<Kind = usize> {
    pub(crate) blast: bool,
    pub(crate) spares: Kinds<Kind>,
    pub(crate) sandwich: Sandwich,
    pub(crate) chain: bool,
}

impl<Kind> Default for Manner<Kind> {
    fn default() -> Self {
        Manner { blast: false, spares: Kinds::default(), sandwich: Sandwich::USUAL, chain: false }
    }
}

impl<Kind: Eq + Hash> Manner<Kind> {
    pub(crate) fn map<New: PartialEq>(&self, mapping: &mut Mapping<'_, Kind, New>) -> Manner<New> {
        Manner { blast: self.blast, spares: mapping.kinds(&self.spares), sandwich: self.sandwich, chain: self.chain }
    }
}

/// What becomes of a captured piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Removed,
    Hand,
    Flipped,
}

impl Fate {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("removed", Self::Removed), ("hand", Self::Hand), ("flipped", Self::Flipped)];
}

/// How one piece was captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Replace,
    EnPassant,
    Surround,
    Touch,
    Jump,
    Blast,
}

impl Way {
    /// What a move did to the piece.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Way::Replace | Way::Touch => "took",
            Way::EnPassant => "took, en passant,",
            Way::Surround => "sandwiched",
            Way::Jump => "jumped",
            Way::Blast => "blew up",
        }
    }
}

impl Position {
    /// The enemies that a legal move would take.
    #[inline(always)]
    pub(crate) fn victims(&self, mv: Move) -> SquareSet {
        if !self.rules.properties.has_side_effects {
            in_width!(self.shape(), N => self.plain_victims::<N>(mv).resized())
        } else {
            self.victims_by_any_rule(mv)
        }
    }

    /// [`Position::victims`], where the rules are [plain](Rules::is_plain).
    #[inline(always)]
    pub(in crate::game) fn plain_victims<const N: usize>(&self, mv: Move) -> Bits<N> {
        let enemies = self.board.of_side(!self.turn).resized();
        match (mv.special, self.state.passage) {
            (Special::EnPassant, Some(passage)) => Bits::of(passage.piece),
            (Special::None, _) if self.rules.terms.capture == Capture::Surround => {
                Sandwich::usual_victims(mv.to, self.board.of_side(self.turn).resized() - Bits::of(mv.from), enemies)
            }
            _ => enemies & Bits::of(mv.to),
        }
    }

    fn victims_by_any_rule(&self, mv: Move) -> SquareSet {
        let struck = self.struck(mv);
        struck | (self.blast_of(mv, struck) & (self.board.of_side(!self.turn) - mv.to.set()))
    }

    /// The enemies that a move takes before any blast.
    pub(in crate::game) fn struck(&self, mv: Move) -> SquareSet {
        let (terms, enemies) = (&self.rules.terms, self.board.of_side(!self.turn));
        match (mv.special, terms.capture) {
            (Special::Castle(_) | Special::Wall | Special::Pass, _) | (_, Capture::None) => SquareSet::EMPTY,
            (Special::EnPassant, _) => self.state.passage.map_or(SquareSet::EMPTY, |passage| passage.piece.set()),
            (_, Capture::Replace) => enemies & mv.to.set(),
            (_, Capture::Surround) => {
                terms.manner.sandwich.victims(mv.to, self.board.of_side(self.turn) - mv.from.set(), enemies)
            }
            (_, Capture::Touch) => enemies & mv.to.set().grown(),
            (Special::Drop, Capture::Jump) => SquareSet::EMPTY,
            (_, Capture::Jump) => self.jumped(mv.from, mv.to),
        }
    }

    /// The empty squares on which a new piece of `side` would capture.
    pub(super) fn capturing_squares(&self, side: Side) -> SquareSet {
        let (terms, enemies) = (&self.rules.terms, self.board.of_side(!side));
        let squares = match terms.capture {
            Capture::Surround => terms.manner.sandwich.closing_squares(self.board.of_side(side), enemies),
            Capture::Touch => enemies.grown(),
            _ => SquareSet::EMPTY,
        };
        squares - self.board.blockers()
    }

    /// How a move takes what it [strikes](Position::struck).
    #[inline(always)]
    pub(crate) fn way_of(&self, mv: Move) -> Way {
        match (mv.special, self.rules.terms.capture) {
            (Special::EnPassant, _) => Way::EnPassant,
            (_, Capture::Surround) => Way::Surround,
            (_, Capture::Touch) => Way::Touch,
            (_, Capture::Jump) => Way::Jump,
            _ => Way::Replace,
        }
    }

    /// The squares on which the side not to move could capture, or with any way but `replace` the pieces that it could take.
    pub(crate) fn threatened(&self) -> SquareSet {
        let them = !self.turn;
        match self.rules.terms.capture {
            Capture::None => SquareSet::EMPTY,
            Capture::Replace => {
                let is_attacked = |&square: &Square| self.attackers(square, them, self.board.blockers()).any();
                self.shape().squares().filter(is_attacked).collect::<SquareSet>()
                    - (self.board.of_side(them) | self.board.walls())
            }
            _ => {
                let (mut passed, mut captures) = (self.clone(), Vec::new());
                passed.null_move();
                passed.list_moves(Scope::Captures, &mut captures);
                captures.into_iter().flat_map(|mv| passed.victims(mv)).collect()
            }
        }
    }
}

impl Rules {
    /// How pieces are captured, in a line.
    pub(crate) fn capture_line(&self) -> String {
        let (terms, manner) = (&self.terms, &self.terms.manner);
        let lines = if manner.sandwich.has_diagonals { "a row, column or diagonal" } else { "a row or column" };
        let way = match (terms.capture, manner.sandwich.longest) {
            (Capture::None, _) => return "nothing is ever captured".to_owned(),
            (Capture::Replace, _) if manner.blast => "move onto an enemy, and all around it blows up".to_owned(),
            (Capture::Replace, _) => "move onto an enemy".to_owned(),
            (Capture::Surround, None) => format!("sandwich enemies in {lines}"),
            (Capture::Surround, Some(1)) => format!("sandwich one enemy in {lines}"),
            (Capture::Surround, Some(most)) => {
                format!("sandwich up to {} enemies in {lines}", number_in_words(most.into()))
            }
            (Capture::Touch, _) => "arrive next to enemies".to_owned(),
            (Capture::Jump, _) => "jump over an enemy".to_owned(),
        };
        let flips = if terms.fate == Fate::Flipped { " to flip them" } else { "" };
        format!("{way}{flips}{}", if self.must_capture { "; you must if you can" } else { "" })
    }

    pub(super) fn capture_in_words(&self) -> String {
        let line = self.capture_line();
        match self.terms.capture {
            Capture::None => "Nothing is ever captured: pieces move onto empty squares only.".to_owned(),
            Capture::Replace => format!("{line}."),
            Capture::Surround => {
                format!("{line}, between the piece you move and another of yours. Moving in between enemies is safe.")
            }
            Capture::Touch => format!("{line}. Every enemy on the eight squares around is taken."),
            Capture::Jump => format!("{line}. It takes a capturing hop, which ends on an empty square."),
        }
    }

    pub(super) fn hand_in_words(&self) -> String {
        let unpromoted =
            if self.terms.promotions.is_empty() { "" } else { ", as the kind it was before any promotion" };
        let taker = if self.terms.manner.blast { "the other side's" } else { "its captor's" };
        format!("A captured piece goes to {taker} hand{unpromoted}.")
    }
}

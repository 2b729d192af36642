//! Which pieces a move captures, and what becomes of them.

use super::surround::Sandwich;
use crate::cpu::in_width;
use crate::game::{Constraint, Jumps, Kinds, Move, MoveType, Position, Rules, Scope};
use crate::grid::{Bits, Region, Side, Square, SquareSet};
use crate::text::number_in_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Capture {
    None,
    Replace,
    Surround,
    Touch,
    Jump,
}

/// The keys of a `capture` table other than `by`. Each applies to only one way of capturing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CaptureOptions<Kind = usize> {
    pub(crate) blast: bool,
    pub(crate) spares: Kinds<Kind>,
    pub(crate) sandwich: Sandwich,
    /// The squares that close a sandwich of a side's pieces while they are empty.
    pub(crate) hostile: Option<Region>,
    pub(crate) jumps: Jumps,
}

/// What becomes of a captured piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum CapturedTo {
    Removed,
    Hand,
    Flipped,
    /// It returns to its start square, as in Circe chess.
    Reborn,
}

/// How one piece was captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaptureMethod {
    Replace,
    EnPassant,
    Surround,
    Touch,
    Jump,
    Blast,
    /// It was captured from a distance, by a piece that stayed where it was.
    Shot,
    /// It was captured, and put back on its start square.
    Rebirth,
}

impl CaptureMethod {
    /// What a move did to the piece.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            CaptureMethod::Replace | CaptureMethod::Touch => "took",
            CaptureMethod::EnPassant => "took, en passant,",
            CaptureMethod::Surround => "sandwiched",
            CaptureMethod::Jump => "jumped",
            CaptureMethod::Blast => "blew up",
            CaptureMethod::Shot => "shot",
            CaptureMethod::Rebirth => "sent home",
        }
    }
}

impl Position {
    /// The enemies that a legal move would take.
    #[inline(always)]
    pub(crate) fn victims(&self, mv: Move) -> SquareSet {
        if self.rules.properties.has_side_effects {
            self.victims_by_any_rule(mv)
        } else {
            in_width!(self.shape(), N => self.plain_victims::<N>(mv).resized())
        }
    }

    /// A faster [`Position::victims`], for games whose moves have no side effects.
    #[inline(always)]
    pub(in crate::game) fn plain_victims<const N: usize>(&self, mv: Move) -> Bits<N> {
        let enemies = self.board.of_side(!self.turn).resized();
        match (mv.move_type, self.state.en_passant) {
            (MoveType::EnPassant, Some(target)) => Bits::of(target.piece),
            (MoveType::None, _) if self.rules.capture() == Capture::Surround => {
                Sandwich::usual_victims(mv.to, self.board.of_side(self.turn).resized() - Bits::of(mv.from), enemies)
            }
            _ => enemies & Bits::of(mv.to),
        }
    }

    fn victims_by_any_rule(&self, mv: Move) -> SquareSet {
        let captured = self.direct_captures(mv);
        captured | (self.blast_of(mv, captured) & (self.board.of_side(!self.turn) - mv.to.set()))
    }

    /// The enemies that a move takes before any blast.
    pub(in crate::game) fn direct_captures(&self, mv: Move) -> SquareSet {
        let (friends, enemies) = (self.board.of_side(self.turn), self.board.of_side(!self.turn));
        match (mv.move_type, self.rules.capture()) {
            (MoveType::Castle(_) | MoveType::Wall | MoveType::Pass, _) | (_, Capture::None) => SquareSet::EMPTY,
            (MoveType::EnPassant, _) => self.state.en_passant.map_or(SquareSet::EMPTY, |target| target.piece.set()),
            (_, Capture::Replace) => enemies & mv.to.set(),
            (_, Capture::Surround) => {
                let (friends, hostile) = (friends - mv.from.set(), self.rules.hostile[(!self.turn).index()]);
                let (sandwich, friends) = (self.rules.sandwich(), friends | (hostile - enemies));
                in_width!(self.shape(), N => sandwich.victims::<N>(mv.to, friends.resized(), enemies.resized()).resized())
            }
            (_, Capture::Touch) => enemies & mv.to.set().grown(),
            (MoveType::Drop, Capture::Jump) => SquareSet::EMPTY,
            (_, Capture::Jump) => self.jump_victims(mv.from, mv.to),
        }
    }

    /// The empty squares on which a dropped piece of `side` would capture.
    pub(super) fn capturing_squares(&self, side: Side) -> SquareSet {
        let enemies = self.board.of_side(!side);
        let squares = match self.rules.capture() {
            Capture::Surround => {
                let hostile = self.rules.hostile[(!side).index()] - enemies;
                let (sandwich, friends) = (self.rules.sandwich(), self.board.of_side(side) | hostile);
                in_width!(self.shape(), N => sandwich.closing_squares::<N>(friends.resized(), enemies.resized()).resized())
            }
            Capture::Touch => enemies.grown(),
            _ => SquareSet::EMPTY,
        };
        squares - self.board.blockers()
    }

    /// How a move takes its [direct captures](Position::direct_captures).
    #[inline(always)]
    pub(crate) fn capture_method(&self, mv: Move) -> CaptureMethod {
        match (mv.move_type, self.rules.capture()) {
            (MoveType::EnPassant, _) => CaptureMethod::EnPassant,
            (_, Capture::Surround) => CaptureMethod::Surround,
            (_, Capture::Touch) => CaptureMethod::Touch,
            (_, Capture::Jump) => CaptureMethod::Jump,
            _ => CaptureMethod::Replace,
        }
    }

    /// The squares that the side not to move attacks. Where captures are not by replacement, the pieces that it could take.
    pub(crate) fn threatened(&self) -> SquareSet {
        let them = !self.turn;
        match self.rules.capture() {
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
        let Sandwich { has_diagonals, longest } = self.sandwich();
        let lines = if has_diagonals { "a row, column or diagonal" } else { "a row or column" };
        let way = match (self.capture(), longest.map(usize::from)) {
            (Capture::None, _) => return "nothing is ever captured".to_owned(),
            (Capture::Replace, _) if self.has_blast() => "move onto an enemy, and all around it blows up".to_owned(),
            (Capture::Replace, _) => "move onto an enemy".to_owned(),
            (Capture::Surround, None) => format!("sandwich enemies in {lines}"),
            (Capture::Surround, Some(1)) => format!("sandwich one enemy in {lines}"),
            (Capture::Surround, Some(most)) => {
                format!("sandwich up to {} enemies in {lines}", number_in_words(most))
            }
            (Capture::Touch, _) => "arrive next to enemies".to_owned(),
            (Capture::Jump, _) => "jump over an enemy".to_owned(),
        };
        let flips = if self.captured_to() == CapturedTo::Flipped { " to flip them" } else { "" };
        let duty = match self.must_capture {
            true if self.rule_set.has(Constraint::MostCaptures) => "; you must take the most that you can",
            true => "; you must if you can",
            false => "",
        };
        format!("{way}{flips}{duty}")
    }

    pub(crate) fn capture_in_words(&self) -> String {
        let line = self.capture_line();
        match self.capture() {
            Capture::None => "Nothing is ever captured: pieces move onto empty squares only.".to_owned(),
            Capture::Replace => format!("{line}."),
            Capture::Surround => {
                let hostile = self.rule_set.capture_options.hostile.map_or(String::new(), |region| {
                    format!(" These squares count as yours while they are empty: {}.", self.region_name(region, None))
                });
                format!(
                    "{line}, between the piece you move and another of yours.{hostile} Moving in between enemies is safe."
                )
            }
            Capture::Touch => format!("{line}. Every enemy on the eight squares around is taken."),
            Capture::Jump if self.jumps().is_flying => {
                format!("{line}. A piece that captures over exactly one piece lands on any empty square beyond it.")
            }
            Capture::Jump => format!("{line}. It takes a capturing hop, which ends on an empty square."),
        }
    }

    pub(super) fn hand_in_words(&self) -> String {
        let unpromoted = match self.rule_set.demotes {
            _ if self.promotions().is_empty() => "",
            true => ", as the kind it was before any promotion",
            false => ", as the kind that it is now",
        };
        let taker = if self.has_blast() { "the other side's" } else { "its captor's" };
        format!("A captured piece goes to {taker} hand{unpromoted}.")
    }
}

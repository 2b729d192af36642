//! The questions that the move generator, the solver and the search ask of a game's rules.
//!
//! Each answer is a `match` that names every rule, so a new rule does not compile until it has answered them all.
//! A wrong `true` costs speed, and a wrong `false` gives illegal moves or false proofs.

#![deny(clippy::wildcard_enum_match_arm)]

use Capture::{Jump, Replace, Surround, Touch};
use Constraint::{MustCapture, NoChecks, NoFacing};
use Effect::{Blast, Flip, Promotion, PromotionOnLeaving, ToHand};
use GoalKind::{
    Checkmate, Lose, NoMoves, QuietLimit, Repetition, Reply, RoyalInHand, SpareRoyals, Win, WinByEnemyPromotion,
    ZeroingKinds,
};
use Turn::{CapturingDrop, Castling, Chain, Drop, EnPassant, EndlessDrop, ForcedDrop, ForcedPass, Pass, Wall};

use super::families::{Effect, GoalKind, Rule, Turn};
use crate::game::{self, Capture, Constraint, Objective, Sandwich};

/// For each question that a [`Rule`] answers below, whether any rule of a game says yes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Properties {
    pub(crate) needs_filtering: bool,
    pub(crate) needs_trials: bool,
    pub(crate) has_side_effects: bool,
    pub(crate) breaks_shortcuts: bool,
    pub(crate) has_parts: bool,
    pub(crate) has_passes: bool,
    pub(crate) returns_material: bool,
    pub(crate) fills_the_board: bool,
    pub(crate) forces_moves: bool,
    pub(crate) can_lose_by_moving: bool,
    pub(crate) wins_without_a_goal: bool,
    pub(crate) has_short_cycles: bool,
    pub(crate) converts_pieces: bool,
    pub(crate) frees_squares: bool,
}

impl Properties {
    pub(super) fn of(rules: &[Rule]) -> Properties {
        let any = |question: fn(Rule) -> bool| rules.iter().copied().any(question);
        Properties {
            needs_filtering: any(Rule::needs_filtering),
            needs_trials: any(Rule::needs_trials),
            has_side_effects: any(Rule::has_side_effects),
            breaks_shortcuts: any(Rule::breaks_shortcuts) || any(Rule::needs_filtering) || any(Rule::has_side_effects),
            has_parts: any(Rule::has_parts),
            has_passes: any(Rule::has_passes),
            returns_material: any(Rule::returns_material),
            fills_the_board: any(Rule::fills_the_board),
            forces_moves: any(Rule::forces_moves),
            can_lose_by_moving: any(Rule::can_lose_by_moving),
            wins_without_a_goal: any(Rule::wins_without_a_goal),
            has_short_cycles: any(Rule::has_short_cycles),
            converts_pieces: any(Rule::converts_pieces),
            frees_squares: any(Rule::frees_squares),
        }
    }
}

impl Rule {
    /// Whether the generator cannot list this rule's legal moves as it goes, so that they must be filtered afterwards.
    fn needs_filtering(self) -> bool {
        match self {
            Rule::Capture(Surround, sandwich) => sandwich != Sandwich::USUAL,
            Rule::Turn(ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass | ForcedPass)
            | Rule::Capture(Touch | Jump, _)
            | Rule::Constraint(NoChecks)
            | Rule::Effect(Blast)
            | Rule::Goal(SpareRoyals | RoyalInHand) => true,
            Rule::Turn(Castling | EnPassant | Drop | EndlessDrop)
            | Rule::Capture(Capture::None | Replace, _)
            | Rule::Constraint(NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | ToHand | Flip)
            | Rule::Goal(
                Checkmate | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_) | Repetition | QuietLimit
                | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether pins and checks cannot tell which moves keep the royal safe, so that each move must be tried.
    fn needs_trials(self) -> bool {
        match self {
            Rule::Effect(Blast) | Rule::Goal(SpareRoyals | RoyalInHand) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
                | ForcedPass,
            )
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | ToHand | Flip)
            | Rule::Goal(
                Checkmate | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_) | Repetition | QuietLimit
                | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether a move may do more than carry and promote its piece, capture by replacement or by the usual sandwich,
    /// and end the turn.
    fn has_side_effects(self) -> bool {
        match self {
            Rule::Capture(Surround, sandwich) => sandwich != Sandwich::USUAL,
            Rule::Goal(Win(objective) | Lose(objective)) => matches!(objective, Objective::Checks(_)),
            Rule::Turn(Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass | ForcedPass)
            | Rule::Capture(Touch | Jump, _)
            | Rule::Effect(Blast | ToHand | Flip)
            | Rule::Goal(ZeroingKinds) => true,
            Rule::Turn(Castling | EnPassant)
            | Rule::Capture(Capture::None | Replace, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | WinByEnemyPromotion | Reply | NoMoves(_) | Repetition
                | QuietLimit,
            ) => false,
        }
    }

    /// Whether it breaks the shortcuts of proofs, even if it needs no filtering and has no side effects. Those shortcuts
    /// assume that a piece may make any move that keeps its royal safe, and that a goal wins at once.
    fn breaks_shortcuts(self) -> bool {
        match self {
            Rule::Constraint(NoChecks | NoFacing)
            | Rule::Effect(PromotionOnLeaving | Blast | ToHand | Flip)
            | Rule::Goal(SpareRoyals | RoyalInHand | Lose(_) | Reply) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
                | ForcedPass,
            )
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(MustCapture)
            | Rule::Effect(Promotion)
            | Rule::Goal(
                Checkmate | Win(_) | WinByEnemyPromotion | NoMoves(_) | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether a turn can be several moves, so that the sides do not alternate.
    fn has_parts(self) -> bool {
        match self {
            Rule::Turn(Chain | Wall(_)) => true,
            Rule::Turn(Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Pass | ForcedPass)
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | Blast | ToHand | Flip)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
                | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether a turn can leave the board as it was.
    fn has_passes(self) -> bool {
        match self {
            Rule::Turn(Pass | ForcedPass) => true,
            Rule::Turn(Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_))
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | Blast | ToHand | Flip)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
                | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether a captured piece can come back, so that a capture need not be for good.
    fn returns_material(self) -> bool {
        match self {
            Rule::Effect(ToHand | Flip) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
                | ForcedPass,
            )
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | Blast)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
                | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether each turn can take a square for good.
    fn fills_the_board(self) -> bool {
        match self {
            Rule::Turn(Wall(rule)) => !rule.moves,
            Rule::Turn(EndlessDrop) => true,
            Rule::Turn(Castling | EnPassant | Drop | ForcedDrop | CapturingDrop | Chain | Pass | ForcedPass)
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | Blast | ToHand | Flip)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
                | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether having to move can hurt or help by rule, so that a pass cannot stand in for a harmless move.
    fn forces_moves(self) -> bool {
        match self {
            Rule::Goal(NoMoves(result)) => result == game::NoMoves::Win,
            Rule::Turn(ForcedPass) | Rule::Constraint(MustCapture) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass,
            )
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing)
            | Rule::Effect(Promotion | PromotionOnLeaving | Blast | ToHand | Flip)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | Repetition
                | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether a side can lose by its own move.
    fn can_lose_by_moving(self) -> bool {
        match self {
            Rule::Goal(NoMoves(result)) => result == game::NoMoves::Win,
            Rule::Turn(ForcedPass)
            | Rule::Effect(Blast | ToHand)
            | Rule::Goal(Lose(_) | WinByEnemyPromotion | Reply) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass,
            )
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | Flip)
            | Rule::Goal(Checkmate | SpareRoyals | RoyalInHand | Win(_) | Repetition | QuietLimit | ZeroingKinds) => {
                false
            }
        }
    }

    /// Whether it can win a game for a side that has met none of its goals. A repetition is judged from the history instead.
    fn wins_without_a_goal(self) -> bool {
        match self {
            Rule::Goal(NoMoves(result)) => result != game::NoMoves::Draw,
            Rule::Goal(Checkmate | SpareRoyals | RoyalInHand | Lose(_)) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
                | ForcedPass,
            )
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | Blast | ToHand | Flip)
            | Rule::Goal(Win(_) | WinByEnemyPromotion | Reply | Repetition | QuietLimit | ZeroingKinds) => false,
        }
    }

    /// Whether a position can come back after one turn each. Otherwise that takes two.
    fn has_short_cycles(self) -> bool {
        match self {
            Rule::Turn(Pass | ForcedPass) | Rule::Capture(Surround | Touch | Jump, _) | Rule::Effect(Blast) => true,
            Rule::Turn(Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_))
            | Rule::Capture(Capture::None | Replace, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | ToHand | Flip)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
                | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether a turn can give a side pieces on several new squares at once, other than by castling.
    fn converts_pieces(self) -> bool {
        match self {
            Rule::Effect(Flip) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
                | ForcedPass,
            )
            | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | Blast | ToHand)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
                | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }

    /// Whether it can clear a square of a wall or of a piece that does not move.
    fn frees_squares(self) -> bool {
        match self {
            Rule::Turn(Wall(rule)) => rule.moves,
            Rule::Capture(Replace | Surround | Touch | Jump, _) | Rule::Effect(Blast) => true,
            Rule::Turn(
                Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Pass | ForcedPass,
            )
            | Rule::Capture(Capture::None, _)
            | Rule::Constraint(NoChecks | NoFacing | MustCapture)
            | Rule::Effect(Promotion | PromotionOnLeaving | ToHand | Flip)
            | Rule::Goal(
                Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
                | Repetition | QuietLimit | ZeroingKinds,
            ) => false,
        }
    }
}

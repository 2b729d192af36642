//! The questions that the move generator, the solver and the search ask of a game's rules.
//!
//! Each answer is a `match` that names every rule, so a new rule does not compile until it has answered them all.
//! A wrong `true` costs speed, and a wrong `false` gives illegal moves or false proofs.

#![deny(clippy::wildcard_enum_match_arm)]

use Capture::{Jump, Replace, Surround, Touch};
use ConditionScope::{Moves, Threats};
use Constraint::{Bikjang, MostCaptures, MustCapture, NoChecks, NoFacing, NoFacingOnRanks};
use Effect::{
    Blast, Defect, Flip, HostileSquares, Promotion, PromotionOnLeaving, Rebirth, Retype, Stay, StaysPromoted, ToHand,
};
use GoalKind::{
    Chase, Checkmate, Counting, Endgames, Impasse, Lose, MatedSideWins, NoMoves, QuietLimit, Refined, Repetition,
    Reply, RoyalInHand, Royals, SpareRoyals, Tiebreak, Win, WinByEnemyPromotion, ZeroingKinds,
};
use Turn::{
    CapturingDrop, Castling, Chain, Drop, EitherFace, EnPassant, EndlessDrop, ForcedDrop, ForcedPass, Gate, Hops,
    Jumps, Pass, Series, TwoPassesEnd, Wall,
};

use super::families::{ConditionScope, Effect, GoalKind, Rule, Turn};
use crate::game::{self, Capture, Constraint, Objective, Sandwich};

impl Properties {
    pub(super) fn of(rules: &[Rule]) -> Properties {
        let mut properties = Properties::answered_by(rules);
        properties.breaks_shortcuts |= properties.needs_filtering || properties.has_side_effects;
        properties
    }
}

/// Declares [`Properties`], with a field for each question.
macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident: $answer:expr,)*) => {
        /// For each question, whether any rule of a game says yes.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Properties {
            $($(#[$doc])* pub(crate) $name: bool,)*
        }

        impl Properties {
            fn answered_by(rules: &[Rule]) -> Properties {
                Properties { $($name: rules.iter().copied().any($answer),)* }
            }
        }
    };
}

questions! {
    /// Whether the generator cannot list this rule's legal moves as it goes, so that they must be filtered afterwards.
    needs_filtering: |rule| match rule {
        Rule::Capture(Surround, sandwich) => sandwich != Sandwich::USUAL,
        Rule::Turn(
            ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass | ForcedPass | Jumps(_) | Hops | Gate | Series
            | TwoPassesEnd,
        )
        | Rule::Capture(Touch | Jump, _)
        | Rule::Constraint(NoChecks | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(Blast | Defect | Stay | Rebirth | HostileSquares)
        | Rule::Goal(SpareRoyals | RoyalInHand | Royals(_)) => true,
        Rule::Turn(Castling | EnPassant | Drop | EndlessDrop | EitherFace)
        | Rule::Capture(Capture::None | Replace, _)
        | Rule::Constraint(NoFacing | MustCapture)
        | Rule::Effect(Promotion | PromotionOnLeaving | ToHand | Flip | Retype | StaysPromoted)
        | Rule::Goal(
            Checkmate | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_) | Repetition | QuietLimit
            | ZeroingKinds | Chase | Impasse | Counting | Endgames | Refined(_) | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether pins and checks cannot tell which moves keep the royal safe, so that each move must be tried.
    needs_trials: |rule| match rule {
        Rule::Constraint(NoFacingOnRanks)
        | Rule::Condition(Threats)
        | Rule::Effect(Blast | Defect | Stay | Rebirth)
        | Rule::Goal(SpareRoyals | RoyalInHand | Royals(_)) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
            | ForcedPass | Jumps(_) | Hops | Gate | EitherFace | Series | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | Bikjang)
        | Rule::Condition(Moves)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | ToHand | Flip | Retype | StaysPromoted | HostileSquares,
        )
        | Rule::Goal(
            Checkmate | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_) | Repetition | QuietLimit
            | ZeroingKinds | Chase | Impasse | Counting | Endgames | Refined(_) | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether a move may do more than carry and promote its piece, capture by replacement or by the usual sandwich,
    /// and end the turn.
    has_side_effects: |rule| match rule {
        Rule::Capture(Surround, sandwich) => sandwich != Sandwich::USUAL,
        Rule::Goal(Win(objective) | Lose(objective)) => matches!(objective, Objective::Checks(_)),
        Rule::Turn(
            Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass | ForcedPass | Jumps(_) | Gate
            | EitherFace | Series | TwoPassesEnd,
        )
        | Rule::Capture(Touch | Jump, _)
        | Rule::Effect(Blast | ToHand | Flip | Retype | Defect | Stay | Rebirth | HostileSquares)
        | Rule::Goal(ZeroingKinds) => true,
        Rule::Turn(Castling | EnPassant | Hops)
        | Rule::Capture(Capture::None | Replace, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(Promotion | PromotionOnLeaving | StaysPromoted)
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | WinByEnemyPromotion | Reply | NoMoves(_) | Repetition | QuietLimit
            | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_) | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether it breaks the shortcuts of proofs, which assume that a piece may make any move that keeps its royal safe,
    /// and that a goal wins at once. Filtering and side effects break them too, whatever the answer here.
    breaks_shortcuts: |rule| match rule {
        Rule::Constraint(NoChecks | NoFacing | NoFacingOnRanks | Bikjang)
        | Rule::Effect(PromotionOnLeaving | Blast | ToHand | Flip | Retype)
        | Rule::Goal(
            SpareRoyals | RoyalInHand | Lose(_) | Reply | Impasse | Royals(_) | Refined(_) | MatedSideWins | Tiebreak,
        ) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
            | ForcedPass | Jumps(_) | Hops | Gate | EitherFace | Series | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(MustCapture | MostCaptures)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(Promotion | Defect | Stay | Rebirth | StaysPromoted | HostileSquares)
        | Rule::Goal(
            Checkmate | Win(_) | WinByEnemyPromotion | NoMoves(_) | Repetition | QuietLimit | ZeroingKinds | Chase
            | Counting | Endgames,
        ) => false,
    },

    /// Whether a turn can be several moves, so that the sides do not alternate.
    has_parts: |rule| match rule {
        Rule::Turn(Chain | Wall(_) | Series) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Pass | ForcedPass | Jumps(_)
            | Hops | Gate | EitherFace | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | Blast | ToHand | Flip | Retype | Defect | Stay | Rebirth | StaysPromoted
            | HostileSquares,
        )
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
            | Repetition | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_)
            | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether a turn can leave the board as it was.
    has_passes: |rule| match rule {
        Rule::Turn(Pass | ForcedPass | TwoPassesEnd) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Jumps(_) | Hops
            | Gate | EitherFace | Series,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | Blast | ToHand | Flip | Retype | Defect | Stay | Rebirth | StaysPromoted
            | HostileSquares,
        )
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
            | Repetition | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_)
            | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether a captured piece can come back, so that a capture need not be for good.
    returns_material: |rule| match rule {
        Rule::Effect(ToHand | Flip | Retype | Defect | Rebirth) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
            | ForcedPass | Jumps(_) | Hops | Gate | EitherFace | Series | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(Promotion | PromotionOnLeaving | Blast | Stay | StaysPromoted | HostileSquares)
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
            | Repetition | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_)
            | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether each turn can take a square for good.
    fills_the_board: |rule| match rule {
        Rule::Turn(Wall(wall)) => !wall.moves,
        Rule::Turn(EndlessDrop) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | ForcedDrop | CapturingDrop | Chain | Pass | ForcedPass | Jumps(_) | Hops
            | Gate | EitherFace | Series | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | Blast | ToHand | Flip | Retype | Defect | Stay | Rebirth | StaysPromoted
            | HostileSquares,
        )
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
            | Repetition | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_)
            | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether having to move can hurt or help by rule, so that a pass cannot stand in for a harmless move.
    forces_moves: |rule| match rule {
        Rule::Goal(NoMoves(result)) => result == game::NoMoves::Win,
        Rule::Turn(ForcedPass | Series | TwoPassesEnd)
        | Rule::Constraint(MustCapture | MostCaptures | Bikjang)
        | Rule::Goal(MatedSideWins) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass | Jumps(_)
            | Hops | Gate | EitherFace,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | NoFacingOnRanks)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | Blast | ToHand | Flip | Retype | Defect | Stay | Rebirth | StaysPromoted
            | HostileSquares,
        )
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | Repetition
            | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_) | Tiebreak,
        ) => false,
    },

    /// Whether a side can lose by its own move.
    can_lose_by_moving: |rule| match rule {
        Rule::Goal(NoMoves(result)) => result == game::NoMoves::Win,
        Rule::Turn(ForcedPass | TwoPassesEnd)
        | Rule::Constraint(Bikjang)
        | Rule::Effect(Blast | ToHand | Defect | Rebirth)
        | Rule::Goal(Lose(_) | WinByEnemyPromotion | Reply | Impasse | Refined(_) | MatedSideWins | Tiebreak) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass | Jumps(_)
            | Hops | Gate | EitherFace | Series,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(Promotion | PromotionOnLeaving | Flip | Retype | Stay | StaysPromoted | HostileSquares)
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Repetition | QuietLimit | ZeroingKinds | Chase | Counting
            | Endgames | Royals(_),
        ) => false,
    },

    /// Whether it can win a game for a side that has met none of its goals. A repetition is judged from the history instead.
    wins_without_a_goal: |rule| match rule {
        Rule::Goal(NoMoves(result)) => result != game::NoMoves::Draw,
        Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Lose(_) | Impasse | Royals(_) | MatedSideWins | Tiebreak,
        ) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
            | ForcedPass | Jumps(_) | Hops | Gate | EitherFace | Series | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | Blast | ToHand | Flip | Retype | Defect | Stay | Rebirth | StaysPromoted
            | HostileSquares,
        )
        | Rule::Goal(
            Win(_) | WinByEnemyPromotion | Reply | Repetition | QuietLimit | ZeroingKinds | Chase | Counting | Endgames
            | Refined(_),
        ) => false,
    },

    /// Whether a position can come back after one turn each. Otherwise that takes two.
    has_short_cycles: |rule| match rule {
        Rule::Turn(Pass | ForcedPass | Series | TwoPassesEnd)
        | Rule::Capture(Surround | Touch | Jump, _)
        | Rule::Effect(Blast | Retype | Defect | Rebirth) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Jumps(_) | Hops
            | Gate | EitherFace,
        )
        | Rule::Capture(Capture::None | Replace, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(Promotion | PromotionOnLeaving | ToHand | Flip | Stay | StaysPromoted | HostileSquares)
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
            | Repetition | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_)
            | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether a turn can give a side pieces on several new squares at once, other than by castling.
    converts_pieces: |rule| match rule {
        Rule::Turn(Gate | Series) | Rule::Effect(Flip) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Wall(_) | Pass
            | ForcedPass | Jumps(_) | Hops | EitherFace | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None | Replace | Surround | Touch | Jump, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | Blast | ToHand | Retype | Defect | Stay | Rebirth | StaysPromoted
            | HostileSquares,
        )
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
            | Repetition | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_)
            | MatedSideWins | Tiebreak,
        ) => false,
    },

    /// Whether it can clear a square of a wall or of a piece that does not move.
    frees_squares: |rule| match rule {
        Rule::Turn(Wall(wall)) => wall.moves,
        Rule::Capture(Replace | Surround | Touch | Jump, _) | Rule::Effect(Blast | Stay) => true,
        Rule::Turn(
            Castling | EnPassant | Drop | EndlessDrop | ForcedDrop | CapturingDrop | Chain | Pass | ForcedPass
            | Jumps(_) | Hops | Gate | EitherFace | Series | TwoPassesEnd,
        )
        | Rule::Capture(Capture::None, _)
        | Rule::Constraint(NoChecks | NoFacing | MustCapture | MostCaptures | NoFacingOnRanks | Bikjang)
        | Rule::Condition(Moves | Threats)
        | Rule::Effect(
            Promotion | PromotionOnLeaving | ToHand | Flip | Retype | Defect | Rebirth | StaysPromoted | HostileSquares,
        )
        | Rule::Goal(
            Checkmate | SpareRoyals | RoyalInHand | Win(_) | Lose(_) | WinByEnemyPromotion | Reply | NoMoves(_)
            | Repetition | QuietLimit | ZeroingKinds | Chase | Impasse | Counting | Endgames | Royals(_) | Refined(_)
            | MatedSideWins | Tiebreak,
        ) => false,
    },
}

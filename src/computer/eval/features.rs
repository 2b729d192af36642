//! The features of the evaluation, each with a row of weights. Weight files store their names, so rename none.
//!
//! A feature counts for the side that has it. Those named `DANGER` count against a royal, and their sum is squared,
//! since attackers are worth more together than apart.

/// A feature's name and the range of its weights.
pub(crate) struct Feature {
    pub(crate) name: &'static str,
    pub(crate) first: usize,
    pub(crate) count: usize,
}

/// Declares each feature as the index of its first weight, with a list of the features and a count of weights.
macro_rules! features {
    ($list:ident, $total:ident: $($(#[$about:meta])* $name:ident [$count:expr],)*) => {
        features!(@places 0, $total: $($(#[$about])* $name $count,)*);
        pub(crate) const $list: &[Feature] = &[$(Feature { name: stringify!($name), first: $name, count: $count }),*];
    };
    (@places $next:expr, $total:ident:) => {
        pub(crate) const $total: usize = $next;
    };
    (@places $next:expr, $total:ident: $(#[$about:meta])* $name:ident $count:expr, $($rest:tt)*) => {
        $(#[$about])*
        pub(in crate::computer::eval) const $name: usize = $next;
        features!(@places $name + $count, $total: $($rest)*);
    };
}

/// The number of [`Group`](super::profile::Group)s of kinds.
pub(super) const GROUPS: usize = 5;
const STYLES: usize = 6;
/// Distances in moves run from 0 to one less than this.
pub(super) const STEPS: usize = 8;
/// This many of the last steps to a goal are evaluated square by square.
pub(super) const APPROACHES: usize = 4;
/// Soldiers have three rows of steps: for games with promotion, with a goal to reach, and with drops.
const SOLDIER_STEPS: usize = 3 * STEPS;
/// The mobilities, in percent of a kind's usual one, that have a weight. Others are interpolated.
pub(super) const KNOTS: [i32; 7] = [0, 25, 50, 75, 100, 150, 200];

features! { GENERAL, GENERAL_WEIGHTS:
    TEMPO[STYLES],
    /// Material, multiplied by the kind's estimated value in pawns.
    WORTH[GROUPS],
    /// Corrects material where captured pieces go to the hand: per pawn of value, and per piece.
    WORTH_WITH_HANDS[2],
    IN_HAND[2],
    /// Multiplied by how much more than usual the kind reaches from its square.
    SCOPE[GROUPS],
    OWN_RANK[GROUPS * 8],
    /// Files are counted from the edge inward.
    FILE[GROUPS * 4],
    SOLDIER_SQUARE[32],
    SOLDIER_ADVANCE[SOLDIER_STEPS],
    ROYAL_SQUARE[32],
    MOBILITY[GROUPS * KNOTS.len()],
    /// The bishop pair, for any colour-bound kind. The next counts all, then blocked, own soldiers on its colour.
    BOTH_COLOURS[1],
    SOLDIERS_ON_COLOUR[2],
    /// An officer on an open file, and on a half-open one.
    OPEN_FILE[2],
    /// An outpost for a leaper and then a rider: first where enemy soldiers can drive it off, then where they cannot.
    OUTPOST[4],
    BEHIND_A_SOLDIER[1],
    FROM_OWN_ROYAL[GROUPS],
    FROM_ENEMY_ROYAL[GROUPS],
    /// Each officer, multiplied by how many more soldiers than usual its side has.
    WITH_SOLDIERS[GROUPS],
    TWINS[GROUPS],
    CENTRE[1],
    SPACE[1],
    CONTESTED[1],
    SUPPORTED[SOLDIER_STEPS],
    ABREAST[SOLDIER_STEPS],
    UNOPPOSED[SOLDIER_STEPS],
    DOUBLED[1],
    /// An isolated soldier that is opposed, and one that is not.
    ISOLATED[2],
    BACKWARD[2],
    FREE_TO_ADVANCE[1],
    /// A passed soldier. The next three apply if its next square is empty, if that is safe, and if its whole path is.
    RUNNER[SOLDIER_STEPS],
    RUNNER_FREE[SOLDIER_STEPS],
    RUNNER_SAFE[SOLDIER_STEPS],
    RUNNER_CLEAR[SOLDIER_STEPS],
    RUNNER_FROM_OWN_ROYAL[STEPS],
    RUNNER_FROM_ENEMY_ROYAL[STEPS],
    RUNNER_FROM_EDGE[1],
    RUNNER_OUT_OF_REACH[1],
    /// Threats are indexed by the victim's group, with a row for the waiting side and one for the side to move.
    LOOSE[2 * GROUPS],
    BY_SOLDIER[2 * GROUPS],
    BY_LIGHT[2 * GROUPS],
    BY_MIDDLING[2 * GROUPS],
    BY_ROYAL[2],
    BY_ADVANCE[2],
    OUTNUMBERED[2],
    UNGUARDED_OFFICER[1],
    /// Pawn shelter on three files, by the distance to the nearest own soldier: none, then 1 to 4 ranks.
    SHELTER[3 * 5],
    /// Pawn storm, by the distance to the nearest enemy soldier: first unblocked, then blocked.
    STORM[2 * 5],
    CASTLING_RIGHTS[2],
    FROM_SOLDIERS[1],
    /// An officer in line with the enemy royal. A slider is behind an own piece, an enemy or two pieces; others go by
    /// blockers.
    AIMED[6],
    /// A check is available in a game that counts them. It is indexed by who is to move and by the checks left.
    CHECK_AT_HAND[2 * 3],
    DANGER[1],
    DANGER_ATTACKER[GROUPS],
    DANGER_HITS[1],
    DANGER_WEAK_SQUARES[1],
    DANGER_SAFE_CHECK[GROUPS],
    DANGER_SECOND_CHECK[1],
    DANGER_UNSAFE_CHECK[1],
    DANGER_NO_HEAVY[1],
    DANGER_AIMED[6],
    DANGER_DEFENDERS[1],
    DANGER_NEARBY[1],
    DANGER_FLIGHTS[4],
    DANGER_OPEN_FILES[1],
    DANGER_TO_MOVE[1],
    /// Danger in games with drops: a constant, then per pawn of value in hand, then per weak square.
    DANGER_HANDS[3],
    DANGER_DROP_CHECK[GROUPS],
    DANGER_CHECKS_LEFT[3],
    /// The following apply where pieces do not attack each other, and are indexed by style.
    CALM_WORTH[STYLES],
    CALM_PIECE[STYLES],
    CALM_CENTRE[STYLES],
    CALM_ADVANCE[STYLES],
    FREEDOM[STYLES],
    STUCK[STYLES],
    COMPANY[STYLES],
    FRONTIER[STYLES],
    /// Squares that only this side can go to.
    TERRITORY[STYLES],
    LAST_PIECES[STYLES],
    /// In giveaway games, the enemies under attack. The next counts reachable squares that the enemy attacks.
    MUST_TAKE[2],
    OFFERS[2],
    /// In flipping games, a piece by the number of lines along which it can be sandwiched: none, one or more.
    STEADINESS[3],
    BESIDE_A_FREE_ANCHOR[2],
    ANCHORED[1],
    OPENINGS[2],
    LAST_TO_MOVE[1],
    /// The distance to a goal, with rows for many racers, for few, and for games without checks.
    GOAL_STEPS[3 * STEPS],
    /// The open steps of the next three to a goal, then all being open. Rows go by checks allowed and side to move.
    ROAD[4 * STEPS],
    ROAD_CLEAR[4 * STEPS],
    /// The goal squares that the enemy does not guard, by their distance.
    OPEN_GOALS[STEPS],
    /// These count squares near a soldiers' goal, by side to move and distance: unguarded ones, those with at most one
    /// guard, each of those that a soldier can force, and those with an unguarded path.
    GATES[2 * APPROACHES],
    THIN_GATES[2 * APPROACHES],
    ENTRIES[2 * APPROACHES],
    FORCED_ENTRIES[2 * APPROACHES],
    OPEN_WAYS[2 * APPROACHES],
    /// Soldiers near the goal that have more attackers than defenders, and then those that are not attacked.
    OVERRUN[2 * APPROACHES],
    FOOTHOLDS[2 * APPROACHES],
    /// Possible lines by side to move, and by the moves needed to fill them or, with drops, by their gaps.
    LINE_EFFORT[2 * 8],
    LINE_GAPS[2 * 5],
    CHECKS_LEFT[4],
    /// Indexed by how many more pieces must be captured.
    CAPTURES_LEFT[8],
}

features! { OF_A_KIND, KIND_WEIGHTS:
    KIND_VALUE[1],
    /// The first weight is for each piece in hand, and the second for having any.
    KIND_IN_HAND[2],
    KIND_MOBILITY[KNOTS.len()],
    KIND_FROM_ROYALS[2],
    KIND_AIMED[3],
    KIND_DANGER_ATTACKER[1],
    KIND_DANGER_DROP_CHECK[1],
    /// Each piece on the board adds danger to its own royal, and to the enemy's.
    KIND_DANGER_PRESENT[2],
    KIND_RANK[16],
    KIND_FILE[8],
    /// A piece-square table for half the board, rank by rank.
    KIND_SQUARE[128],
}

//! What the evaluation counts. Each feature has a name, and one weight or a row of them, which `weights.txt` gives.
//!
//! A feature is counted for the side that has it. One named `danger_` is counted against a royal, and the sum of
//! those costs by its square, since attackers are worth more together than apart.

/// A name, and where its weights lie.
pub(crate) struct Feature {
    pub(crate) name: &'static str,
    pub(crate) first: usize,
    pub(crate) count: usize,
}

/// Declares for each name the place of its first weight, then a list of them all and the number of their weights.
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

/// The number of each [`Group`](super::profile::Group) and of each [`Style`](super::Style).
pub(super) const GROUPS: usize = 5;
const STYLES: usize = 6;
/// Distances in moves run from 0 to one less than this.
pub(super) const STEPS: usize = 8;
/// So many of the last steps to a goal are judged square by square.
pub(super) const APPROACHES: usize = 4;
/// A row of steps where soldiers promote, one where they win by arriving, and one where pieces are dropped.
const SOLDIER_STEPS: usize = 3 * STEPS;
/// A kind's freedom, in hundredths of its usual one, at which it has a weight. Between them it is interpolated.
pub(super) const KNOTS: [i32; 7] = [0, 25, 50, 75, 100, 150, 200];

features! { GENERAL, GENERAL_WEIGHTS:
    TEMPO[STYLES],
    /// Times the estimated value, in pawns.
    WORTH[GROUPS],
    /// What that is corrected by where captured pieces come back: for each pawn of value, and for each piece.
    WORTH_WITH_HANDS[2],
    IN_HAND[2],
    /// Times how much more than usual the kind reaches from its square.
    SCOPE[GROUPS],
    OWN_RANK[GROUPS * 8],
    /// From the edge inward.
    FILE[GROUPS * 4],
    SOLDIER_SQUARE[32],
    SOLDIER_ADVANCE[SOLDIER_STEPS],
    ROYAL_SQUARE[32],
    MOBILITY[GROUPS * KNOTS.len()],
    /// Of a kind that keeps its colour: having both, and own soldiers on its colour, free and stuck.
    BOTH_COLOURS[1],
    SOLDIERS_ON_COLOUR[2],
    /// With no soldier, and with only the enemy's.
    OPEN_FILE[2],
    /// Guarded by a soldier in the enemy's half, for a leaper and a rider: where soldiers can drive it off, and where not.
    OUTPOST[4],
    BEHIND_A_SOLDIER[1],
    FROM_OWN_ROYAL[GROUPS],
    FROM_ENEMY_ROYAL[GROUPS],
    /// For each officer, times the number of its side's soldiers less the usual.
    WITH_SOLDIERS[GROUPS],
    TWINS[GROUPS],
    CENTRE[1],
    SPACE[1],
    CONTESTED[1],
    SUPPORTED[SOLDIER_STEPS],
    ABREAST[SOLDIER_STEPS],
    UNOPPOSED[SOLDIER_STEPS],
    DOUBLED[1],
    /// Opposed, and not.
    ISOLATED[2],
    BACKWARD[2],
    FREE_TO_ADVANCE[1],
    /// A soldier that no enemy soldier can stop; then one whose next square is empty, is safe, and whose whole road is.
    RUNNER[SOLDIER_STEPS],
    RUNNER_FREE[SOLDIER_STEPS],
    RUNNER_SAFE[SOLDIER_STEPS],
    RUNNER_CLEAR[SOLDIER_STEPS],
    RUNNER_FROM_OWN_ROYAL[STEPS],
    RUNNER_FROM_ENEMY_ROYAL[STEPS],
    RUNNER_FROM_EDGE[1],
    RUNNER_OUT_OF_REACH[1],
    /// Threats have a row for the side that waits and one for the side to move, by the group of the victim.
    LOOSE[2 * GROUPS],
    BY_SOLDIER[2 * GROUPS],
    BY_LIGHT[2 * GROUPS],
    BY_MIDDLING[2 * GROUPS],
    BY_ROYAL[2],
    BY_ADVANCE[2],
    OUTNUMBERED[2],
    UNGUARDED_OFFICER[1],
    /// On the files beside the royal and on its own, by the ranks to the nearest soldier: none, then 1 to 4.
    SHELTER[3 * 5],
    /// The same for an enemy soldier: free, and stuck.
    STORM[2 * 5],
    CASTLING_RIGHTS[2],
    FROM_SOLDIERS[1],
    /// An officer on a line to the royal. A slider: behind its own piece, an enemy, or two pieces. Another: by the pieces between.
    AIMED[6],
    /// Having a check to give, where they are counted: waiting or to move, by the checks left.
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
    /// Where pieces are dropped: at all, for each pawn of value in hand, and for each weak square.
    DANGER_HANDS[3],
    DANGER_DROP_CHECK[GROUPS],
    DANGER_CHECKS_LEFT[3],
    /// Where pieces do not fight, by style.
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
    /// Where losing pieces wins: enemies under attack, and squares to go to that the enemy attacks.
    MUST_TAKE[2],
    OFFERS[2],
    /// Where pieces are flipped, by the lines along which a square can be sandwiched: none, one, more.
    STEADINESS[3],
    BESIDE_A_FREE_ANCHOR[2],
    ANCHORED[1],
    OPENINGS[2],
    LAST_TO_MOVE[1],
    /// By the moves to a goal: where many pieces can do it, where few can, and where those cannot be checked.
    GOAL_STEPS[3 * STEPS],
    /// For each of the next three steps that is open, and for all: where checks are allowed or not, waiting or to move.
    ROAD[4 * STEPS],
    ROAD_CLEAR[4 * STEPS],
    /// By the steps to them: goal squares that the enemy does not guard.
    OPEN_GOALS[STEPS],
    /// Where soldiers win by arriving, waiting or to move, by the steps that are left. Squares that no enemy guards, and that
    /// at most one does; those of each sort that a soldier can force; and those to which one has an unguarded way.
    GATES[2 * APPROACHES],
    THIN_GATES[2 * APPROACHES],
    ENTRIES[2 * APPROACHES],
    FORCED_ENTRIES[2 * APPROACHES],
    OPEN_WAYS[2 * APPROACHES],
    /// Soldiers there that are attacked by more than guard them, and that are not attacked.
    OVERRUN[2 * APPROACHES],
    FOOTHOLDS[2 * APPROACHES],
    /// Waiting or to move: places for a line, by the effort to fill them, or by their gaps where pieces are dropped.
    LINE_EFFORT[2 * 8],
    LINE_GAPS[2 * 5],
    CHECKS_LEFT[4],
    /// By how many more pieces must be taken.
    CAPTURES_LEFT[8],
}

features! { OF_A_KIND, KIND_WEIGHTS:
    KIND_VALUE[1],
    /// For each, and for the first.
    KIND_IN_HAND[2],
    KIND_MOBILITY[KNOTS.len()],
    KIND_FROM_ROYALS[2],
    KIND_AIMED[3],
    KIND_DANGER_ATTACKER[1],
    KIND_DANGER_DROP_CHECK[1],
    /// For each one on the board: to its own royal, and to the enemy's.
    KIND_DANGER_PRESENT[2],
    KIND_RANK[16],
    KIND_FILE[8],
    /// Rank by rank, for the squares of half the board.
    KIND_SQUARE[128],
}

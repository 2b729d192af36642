//! Estimates a kind's value from how many squares it reaches on a partly filled board.

use crate::game::{Capture, CapturedTo, Goal, KindSet, NoMoves, Objective, Rules, splitmix64};
use crate::grid::{Bits, BySquare, Shape, Side, SquareSet};
use crate::piece::{ConcretePieceType, Tables, Targets};

const SAMPLES: u64 = 24;
/// The value of a promotion when no game is given, which is this estimate's value for a queen.
const USUAL_PROMOTION: i32 = 960;

/// The numbers of squares that a piece can move to and capture on, in hundredths.
#[derive(Clone, Copy, Default)]
struct Count {
    quiet: i32,
    capture: i32,
}

impl Count {
    fn add(&mut self, targets: Targets) {
        self.quiet += 100 * targets.quiet.len() as i32;
        self.capture += 100 * targets.capture.len() as i32;
    }
}

/// Averages the counts over `squares`. With `captures`, those count double.
fn mean(counts: &BySquare<Count>, squares: SquareSet, captures: bool) -> i32 {
    let weighted = |Count { quiet, capture }| if captures { (quiet + 2 * capture) / 3 } else { quiet };
    squares.into_iter().map(|from| weighted(counts[from])).sum::<i32>() / squares.len().max(1) as i32
}

/// What a kind reaches from each square.
pub(crate) struct Reach {
    shape: Shape,
    /// The targets of one move, on a partly filled board.
    at_once: BySquare<Count>,
    /// The same, counting only targets on other ranks.
    across_ranks: BySquare<Count>,
    /// The targets within two moves, if unobstructed.
    in_two: BySquare<Count>,
}

impl Reach {
    pub(crate) fn of(tables: &Tables, shape: Shape) -> Reach {
        let [mut at_once, mut across_ranks, mut in_two] = [(); 3].map(|()| BySquare::<Count>::blank(shape));
        for from in shape.squares() {
            for sample in 0..SAMPLES {
                // Five squares in sixteen are taken, as in a middle game.
                let taken = |quadrant: u64| {
                    let [a, b, c, d] = [0, 1, 2, 3]
                        .map(|part| splitmix64(quadrant << 32 | (4 * (sample * 64 + from.index() as u64) + part)));
                    a & (b | (c & d))
                };
                let targets = tables.targets(from, Bits([0, 1, 2, 3].map(taken)));
                at_once[from].add(targets);
                across_ranks[from].add(targets.within(!SquareSet::rank(from.y())));
            }
            let first = tables.stops(from);
            in_two[from].add(first.quiet.into_iter().fold(first, |all, stop| all | tables.stops(stop)));
            for count in [&mut at_once[from], &mut across_ranks[from]] {
                *count = Count { quiet: count.quiet / SAMPLES as i32, capture: count.capture / SAMPLES as i32 };
            }
        }
        Reach { shape, at_once, across_ranks, in_two }
    }

    /// Measures every kind of `side`, by slot.
    pub(crate) fn of_side(rules: &Rules, side: Side) -> Vec<Reach> {
        rules.roles(side).iter().map(|role| Reach::of(&role.tables, rules.shape())).collect()
    }

    /// The mean number of targets from `squares`, in hundredths.
    pub(crate) fn mean(&self, squares: SquareSet, captures: bool) -> i32 {
        mean(&self.at_once, squares, captures)
    }

    /// Returns [`Reach::mean`] over the whole board, with captures.
    pub(crate) fn overall(&self) -> i32 {
        self.mean(self.shape.all(), true)
    }

    /// Estimates the value of `kind` where pieces capture as in chess. The coefficients are fitted to measured values.
    fn combat_value(&self, kind: &ConcretePieceType, squares: SquareSet) -> i32 {
        /// A queen's reach in hundredths of a square, beyond which more moves add little.
        const SATURATED: i32 = 1400;
        let [at_once, across_ranks, in_two] =
            [&self.at_once, &self.across_ranks, &self.in_two].map(|counts| mean(counts, squares, true));
        // Moves are worth more together than apart, as a queen is more than a rook and a bishop.
        let together = 22 * at_once.min(SATURATED).pow(2) / 100_000 + 30 * (at_once - SATURATED).max(0) / 100;
        let value = 325 * across_ranks / 1000 + 34 * in_two / 1000 + together;
        (if kind.is_colourbound() { value * 94 / 100 } else { value }).max(10)
    }
}

/// Returns a kind's value in centipawns, assuming captures as in chess and promotion for forward-only kinds.
pub(crate) fn value_alone(kind: &ConcretePieceType) -> i32 {
    kind.value.unwrap_or_else(|| derived_value(kind))
}

/// Estimates [`value_alone`] from the kind's moves, ignoring any value that it was given.
pub(crate) fn derived_value(kind: &ConcretePieceType) -> i32 {
    let shape = kind.fitting_shape();
    let (reach, home) = (Reach::of(&kind.tables(shape, Side::White), shape), home_of(kind, shape));
    if kind.only_goes_forward() {
        with_promotion(reach.combat_value(kind, home - SquareSet::rank(shape.ranks() - 1)), USUAL_PROMOTION)
    } else {
        reach.combat_value(kind, home)
    }
}

/// The squares on which a move of White's `kind` may end. What it would reach from elsewhere says nothing of its worth.
fn home_of(kind: &ConcretePieceType, shape: Shape) -> SquareSet {
    kind.movements().iter().fold(SquareSet::EMPTY, |all, movement| all | movement.to.on(shape).of(Side::White))
}

fn with_promotion(own: i32, promoted: i32) -> i32 {
    own + (promoted - own).max(0) / 27
}

/// Returns each kind's value under these rules, by slot. Values are negative where losing pieces wins.
pub(crate) fn values_in_game(rules: &Rules) -> Vec<i32> {
    let reaches = Reach::of_side(rules, Side::White);
    rules.slots().map(|slot| value_in_game(rules, &reaches, slot)).collect()
}

/// Returns one kind's value under these rules. `reaches` must be White's.
pub(crate) fn value_in_game(rules: &Rules, reaches: &[Reach], slot: usize) -> i32 {
    let own = |slot: usize| {
        let role = &rules.roles(Side::White)[slot];
        let (kind, reach) = (rules.kind(slot), &reaches[slot]);
        let home = home_of(kind, rules.shape());
        let squares = if (home - role.promotion_zone).any() { home - role.promotion_zone } else { home };
        // A piece that captures by standing somewhere is worth much the same however it got there.
        kind.value.unwrap_or_else(|| match rules.capture() {
            Capture::Replace => reach.combat_value(kind, squares),
            Capture::Jump => 50 + reach.mean(squares, false) / 3,
            Capture::None if rules.is_endless(slot, Side::White) => 0,
            // It will change sides many times before it is counted.
            _ if captures_are_routine(rules) => 8,
            _ => 100 + reach.mean(squares, false) / 25,
        })
    };
    let choices = rules.promotions().iter().filter(|rule| rule.piece == slot).flat_map(|rule| rule.to.iter().copied());
    let best = choices.collect::<KindSet>().slots().map(own).max().unwrap_or(0);
    // A piece that turns over with every move spends half its time on each face.
    let next = rules.kind_after_any_move(slot);
    let value = rules.kind(slot).value.unwrap_or_else(|| with_promotion(own(slot).midpoint(own(next)), best));
    if wins_by_losing(rules) && value > 0 { -(60 + value / 20) } else { value }
}

pub(crate) fn wins_by_losing(rules: &Rules) -> bool {
    let counts_down = |goals: &[Goal]| goals.iter().any(|goal| matches!(goal.objective, Objective::FewerThan(_)));
    let wants_no_moves =
        (rules.no_moves() == NoMoves::Win && rules.royal().is_none()) || rules.rule_set().mated_side_wins;
    (wants_no_moves || counts_down(&rules.losses)) && !counts_down(&rules.goals) && rules.capture() != Capture::None
}

/// Whether runs of pieces are flipped back and forth, so that captures are ordinary moves.
pub(crate) fn captures_are_routine(rules: &Rules) -> bool {
    rules.captured_to() == CapturedTo::Flipped && rules.capture() == Capture::Surround
}

//! What a kind is worth, from how many squares it reaches on a partly filled board.

use crate::game::{Capture, KindSet, NoMoves, Rules, scrambled};
use crate::grid::{Side, Square, SquareSet};
use crate::piece::{ConcretePieceType, Tables};

const SAMPLES: u64 = 24;
/// What this estimate gives for a queen.
const USUAL_PROMOTION: i32 = 940;

/// From each square, the mean number of targets in hundredths: without capturing, and capturing.
pub(super) struct Reach([(i32, i32); 64]);

impl Reach {
    pub(super) fn of(tables: &Tables) -> Reach {
        Reach(std::array::from_fn(|from| {
            let (mut quiet, mut capture) = (0, 0);
            for sample in 0..SAMPLES {
                // Five squares in sixteen are taken, as in a middle game.
                let [a, b, c, d] = [0, 1, 2, 3].map(|part| scrambled(4 * (sample * 64 + from as u64) + part));
                let targets = tables.targets(Square::from_index(from), SquareSet(a & (b | (c & d))));
                quiet += targets.quiet.len() as i32;
                capture += targets.capture.len() as i32;
            }
            (100 * quiet / SAMPLES as i32, 100 * capture / SAMPLES as i32)
        }))
    }

    /// By slot.
    pub(super) fn of_side(rules: &Rules, side: Side) -> Vec<Reach> {
        rules.roles(side).iter().map(|role| Reach::of(&role.tables)).collect()
    }

    /// The mean over `squares`. Captures count double where they exist.
    pub(super) fn mean(&self, squares: SquareSet, captures: bool) -> i32 {
        let weighted = |(quiet, capture)| if captures { (quiet + 2 * capture) / 3 } else { quiet };
        squares.into_iter().map(|from| weighted(self.0[from.index()])).sum::<i32>() / squares.len().max(1) as i32
    }
}

/// Moves are worth more together than apart, as a queen is more than a rook and a bishop.
fn fighting_value(reach: i32) -> i32 {
    (53 * reach / 100 + 11 * reach * reach / 100_000).max(10)
}

/// A kind's worth in hundredths of a pawn, where pieces capture as in chess, and one that only goes forward promotes.
pub(crate) fn value_alone(kind: &ConcretePieceType) -> i32 {
    kind.value.unwrap_or_else(|| derived_value(kind))
}

/// [`value_alone`], whatever value the kind was given.
pub(crate) fn derived_value(kind: &ConcretePieceType) -> i32 {
    let reach = Reach::of(kind.tables(Side::White));
    if kind.only_goes_forward() {
        with_promotion(fighting_value(reach.mean(!SquareSet::rank(7), true)), USUAL_PROMOTION)
    } else {
        fighting_value(reach.mean(SquareSet::ALL, true))
    }
}

fn with_promotion(own: i32, promoted: i32) -> i32 {
    own + (promoted - own).max(0) / 48
}

/// Each kind's worth under these rules, by slot; negative where losing pieces wins.
pub(crate) fn values_in_game(rules: &Rules) -> Vec<i32> {
    let reaches = Reach::of_side(rules, Side::White);
    rules.slots().map(|slot| value_in_game(rules, &reaches, slot)).collect()
}

/// `reaches` are White's.
pub(super) fn value_in_game(rules: &Rules, reaches: &[Reach], slot: usize) -> i32 {
    let own = |slot: usize| {
        let role = &rules.roles(Side::White)[slot];
        let replaces = rules.terms.capture == Capture::Replace;
        let squares = if role.promotion_zone == SquareSet::ALL { SquareSet::ALL } else { !role.promotion_zone };
        let reach = reaches[slot].mean(squares, replaces);
        // A piece that captures by standing somewhere is worth much the same however it got there.
        rules.kind(slot).value.unwrap_or(if replaces { fighting_value(reach) } else { 100 + reach / 25 })
    };
    let choices =
        rules.terms.promotions.iter().filter(|rule| rule.piece == slot).flat_map(|rule| rule.to.iter().copied());
    let best = choices.collect::<KindSet>().slots().map(own).max().unwrap_or(0);
    let value = rules.kind(slot).value.unwrap_or_else(|| with_promotion(own(slot), best));
    if wins_by_losing(rules) && value > 0 { -(60 + value / 20) } else { value }
}

pub(super) fn wins_by_losing(rules: &Rules) -> bool {
    rules.terms.no_moves == NoMoves::Win && rules.terms.royal.is_none() && rules.terms.capture != Capture::None
}

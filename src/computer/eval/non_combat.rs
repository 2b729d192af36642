//! Evaluates games in which pieces do not attack each other, or want to be captured, by mobility and territory.

use super::features as feature;
use super::tally::Tally;
use super::{Evaluator, Style};
use crate::game::Position;
use crate::grid::{Bits, Side};

#[inline(always)]
pub(super) fn count<const N: usize>(evaluator: &Evaluator, position: &Position, tallies: &mut [impl Tally; 2]) {
    let (board, style) = (position.board(), evaluator.style as usize);
    let blockers = board.blockers().resized::<N>();
    let free = position.rules().squares.resized() - blockers;
    let (mut reached, mut covered) = ([Bits::<N>::EMPTY; 2], [Bits::<N>::EMPTY; 2]);
    for side in Side::BOTH {
        let (us, ours) = (side.index(), board.of_side(side).resized::<N>());
        let (mut own, mut mobility, mut stuck) = (tallies[us].empty(), 0, 0);
        let tally = &mut own;
        for (slot, (profile, role)) in evaluator.profiles(side).iter().zip(position.rules().roles(side)).enumerate() {
            for square in board.of_type(slot, side).resized::<N>() {
                profile.on_square[square].add_to(tally);
                let targets = role.tables.targets(square, blockers);
                mobility += (targets.quiet & free).len() as i32;
                stuck += i32::from((targets.quiet & free).is_empty());
                reached[us] |= targets.quiet & free;
                covered[us] |= targets.capture;
            }
        }
        tally.add(feature::FREEDOM + style, mobility);
        tally.add(feature::STUCK + style, stuck);
        // Counts neighbours: pairs along a rank, and pieces that touch one on the next rank.
        let row = ours | ours.stepped(1, 0) | ours.stepped(-1, 0);
        let pairs = (ours & ours.stepped(1, 0)).len() + (ours & row.stepped(0, 1)).len();
        tally.add(feature::COMPANY + style, pairs as i32);
        tally.add(feature::FRONTIER + style, (ours & free.grown()).len() as i32);
        // This grows as a side falls below four pieces.
        tally.add(feature::LAST_PIECES + style, 4_usize.saturating_sub(ours.len()) as i32);
        tallies[us].merge(own);
    }
    for side in Side::BOTH {
        let (us, them, to_move) = (side.index(), (!side).index(), usize::from(position.turn() == side));
        let tally = &mut tallies[us];
        tally.add(feature::TERRITORY + style, (reached[us] - reached[them]).len() as i32);
        if evaluator.style == Style::Giveaway {
            tally.add(feature::MUST_TAKE + to_move, (covered[us] & board.of_side(!side).resized()).len().min(3) as i32);
            tally.add(feature::OFFERS + to_move, (reached[us] & covered[them]).len().min(6) as i32);
        } else if evaluator.style == Style::Flipping {
            count_stability(evaluator, board.of_side(side).resized(), free, tally);
            tally.add(feature::OPENINGS + to_move, position.drop_squares(side, |_| true).len() as i32);
            // Parity: with an odd number of empty squares, the side to move fills the last one, unless someone passes.
            tally.add(feature::LAST_TO_MOVE, to_move as i32 * (2 * (free.len() % 2) as i32 - 1));
        }
    }
}

/// An anchor is a square on which a piece can never be flipped, like a corner in reversi. Counts the pieces next to an
/// empty anchor (reversi's C-squares, then its X-squares), and those joined to an own anchor along an edge.
#[inline(always)]
fn count_stability<const N: usize>(evaluator: &Evaluator, ours: Bits<N>, free: Bits<N>, tally: &mut impl Tally) {
    let (anchors, edges) = (evaluator.stable_squares.resized(), evaluator.edge_squares.resized());
    let beside = ours & ((anchors & free).grown() - anchors);
    tally.add(feature::BESIDE_A_FREE_ANCHOR, (beside & edges).len() as i32);
    tally.add(feature::BESIDE_A_FREE_ANCHOR + 1, (beside - edges).len() as i32);
    let (mut anchored, mut front) = (Bits::EMPTY, ours & anchors);
    while front.any() {
        anchored |= front;
        front = (front.grown() & ours & edges) - anchored;
    }
    tally.add(feature::ANCHORED, (anchored - anchors).len() as i32);
}

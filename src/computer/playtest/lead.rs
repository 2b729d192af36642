//! Who led when in one game, judged by the players' own scores.

use itertools::Itertools;

use crate::grid::Side;

/// The score from which a side leads, in centipawns. Such a side is expected to score about 70%.
const LEAD: i32 = 150;

/// The leader at each move. Two searches in a row must agree, since each side tends to overrate its own move.
fn leaders(scores: &[i32]) -> impl DoubleEndedIterator<Item = Option<Side>> + ExactSizeIterator {
    let leads = |pair: &[i32], side: Side| pair.iter().all(|score| score * side.forward() >= LEAD);
    scores.windows(2).map(move |pair| Side::BOTH.into_iter().find(|&side| leads(pair, side)))
}

/// How often the lead passed from one side to the other. `scores` are White's.
pub(super) fn changes(scores: &[i32]) -> u64 {
    leaders(scores).flatten().dedup().skip(1).count() as u64
}

/// The share of the game that had been played when `winner` took the lead for good.
pub(super) fn decided_at(scores: &[i32], winner: Side) -> f64 {
    let open = leaders(scores).rposition(|leader| leader != Some(winner)).map_or(0, |last| last + 1);
    open as f64 / scores.len().saturating_sub(1).max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_needs_two_searches_and_is_for_good_once_it_never_lapses() {
        let scores = [0, 400, 0, 200, 300, 50, -200, -300, -100, -200, -900];
        assert_eq!((changes(&scores), decided_at(&scores, Side::Black)), (1, 0.9));
        assert_eq!((changes(&[200, 200, 0, 200, 200]), decided_at(&[500, 500, 500], Side::White)), (0, 0.0));
        assert_eq!(decided_at(&[0, 0, 0], Side::White), 1.0);
    }
}

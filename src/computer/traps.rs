//! Solves the last few squares of a game in which every move fills one. Among equally good moves, it prefers those that
//! leave the opponent the most room for error.

use rustc_hash::FxHashMap;

use crate::game::{Capture, CapturedTo, Move, Position, Rule, Turn};
use crate::grid::Side;

const MAX_SQUARES: usize = 9;
const MAX_POSITIONS: usize = 6_000;
/// The points for a win in an [`Expectation`].
const WIN: u32 = 1 << 16;

/// A side's points with best play, and those that it can expect from an opponent who moves at random.
type Expectation = (u32, u32);

struct Expectimax {
    side: Side,
    position: Position,
    cache: FxHashMap<u64, Expectation>,
}

/// Returns the moves to choose from, or `None` if the game is too large to solve.
pub(super) fn likeliest_to_win(position: &Position) -> Option<Vec<Move>> {
    let rules = position.rules();
    let only_fills = !rules.has(Rule::Turn(Turn::Pass))
        && !rules.has_parts()
        && rules.slots().all(|slot| rules.kind(slot).movements().is_empty());
    let keeps_pieces = rules.capture() == Capture::None || rules.captured_to() == CapturedTo::Flipped;
    if !only_fills || !keeps_pieces || position.board().vacant().len() > MAX_SQUARES {
        return None;
    }
    let mut search = Expectimax { side: position.turn(), position: position.clone(), cache: FxHashMap::default() };
    let (moves, expectations) = (position.legal_moves(), search.after_each_move()?);
    let best = *expectations.iter().max()?;
    Some(moves.into_iter().zip(expectations).filter(|entry| entry.1 == best).map(|entry| entry.0).collect())
}

impl Expectimax {
    /// Returns the expectation after each legal move, in order.
    fn after_each_move(&mut self) -> Option<Vec<Expectation>> {
        let moves = self.position.legal_moves();
        let after = |mv| {
            let undo = self.position.make(mv);
            let expectation = self.expectation();
            self.position.unmake(undo);
            expectation
        };
        moves.into_iter().map(after).collect()
    }

    fn expectation(&mut self) -> Option<Expectation> {
        let key = self.position.key();
        if let Some(&known) = self.cache.get(&key) {
            return Some(known);
        }
        let expectation = match self.position.outcome(None) {
            _ if self.cache.len() >= MAX_POSITIONS => return None,
            Some(outcome) => [outcome.winner.map_or(WIN / 2, |winner| WIN * u32::from(winner == self.side)); 2].into(),
            None if self.position.turn() == self.side => self.after_each_move()?.into_iter().max()?,
            None => {
                let (sure, expected): (Vec<u32>, Vec<u32>) = self.after_each_move()?.into_iter().unzip();
                (sure.into_iter().min()?, expected.iter().sum::<u32>() / expected.len() as u32)
            }
        };
        self.cache.insert(key, expectation);
        Some(expectation)
    }
}

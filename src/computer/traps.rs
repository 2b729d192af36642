//! The last few squares of a game in which every move fills one. All of its play fits in a small table, so the computer
//! can be exact, and of the moves that are equally good choose those that leave the most room for error.

use rustc_hash::FxHashMap;

use crate::game::{Capture, CapturedTo, Move, Position, Rule, Turn};
use crate::grid::Side;

const MOST_SQUARES: usize = 9;
const MOST_POSITIONS: usize = 6_000;
/// A win, in the units of a [`Prospect`].
const WHOLE: u32 = 1 << 16;

/// A side's points with best play, and those that it can expect from an opponent who moves at random.
type Prospect = (u32, u32);

struct Table {
    side: Side,
    position: Position,
    known: FxHashMap<u64, Prospect>,
}

/// The moves to choose among, if the game is that small.
pub(super) fn likeliest_to_win(position: &Position) -> Option<Vec<Move>> {
    let rules = position.rules();
    let only_fills = !rules.has(Rule::Turn(Turn::Pass))
        && !rules.has_parts()
        && rules.slots().all(|slot| rules.kind(slot).movements().is_empty());
    let keeps_pieces = rules.capture() == Capture::None || rules.captured_to() == CapturedTo::Flipped;
    if !only_fills || !keeps_pieces || position.board().vacant().len() > MOST_SQUARES {
        return None;
    }
    let mut table = Table { side: position.turn(), position: position.clone(), known: FxHashMap::default() };
    let moves = table.after_each_move()?;
    let best = moves.iter().map(|entry| entry.1).max()?;
    Some(moves.into_iter().filter(|entry| entry.1 == best).map(|entry| entry.0).collect())
}

impl Table {
    fn after_each_move(&mut self) -> Option<Vec<(Move, Prospect)>> {
        let moves = self.position.legal_moves();
        let after = |mv| {
            let undo = self.position.make(mv);
            let prospect = self.prospect();
            self.position.unmake(undo);
            Some((mv, prospect?))
        };
        moves.into_iter().map(after).collect()
    }

    fn prospect(&mut self) -> Option<Prospect> {
        let key = self.position.key();
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let prospect = match self.position.outcome(None) {
            _ if self.known.len() >= MOST_POSITIONS => return None,
            Some(outcome) => {
                [outcome.winner.map_or(WHOLE / 2, |winner| WHOLE * u32::from(winner == self.side)); 2].into()
            }
            None if self.position.turn() == self.side => {
                self.after_each_move()?.into_iter().map(|entry| entry.1).max()?
            }
            None => {
                let (sure, expected): (Vec<u32>, Vec<u32>) =
                    self.after_each_move()?.into_iter().map(|entry| entry.1).unzip();
                (sure.into_iter().min()?, expected.iter().sum::<u32>() / expected.len() as u32)
            }
        };
        self.known.insert(key, prospect);
        Some(prospect)
    }
}

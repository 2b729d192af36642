//! Counting move sequences: the usual check, and benchmark, of a move generator.

use crate::cpu::{accelerated, in_width};
use crate::game::{Move, Position, Scope};

impl Position {
    /// How many sequences of `depth` legal moves there are. Goals end a sequence; draws by rule do not.
    pub(crate) fn perft(&mut self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => in_width!(self.shape(), N => self.count_below::<N>(depth, &mut Vec::new())),
        }
    }

    /// All plies share one `stack` of moves, so that nothing is allocated once it has grown.
    fn count_below<const N: usize>(&mut self, depth: u32, stack: &mut Vec<Move>) -> u64 {
        if self.goal_met_in::<N>().is_some() {
            return 0;
        }
        let first = stack.len();
        self.list_moves_in::<N>(Scope::All, stack);
        let total = accelerated(
            #[inline(always)]
            || {
                let mut total = 0;
                for index in first..stack.len() {
                    let mv = stack[index];
                    let undo = self.make_in::<N>(mv);
                    if depth > 2 {
                        total += self.count_below::<N>(depth - 1, stack);
                    } else if self.goal_met_in::<N>().is_none() {
                        total += self.count_moves_in::<N>(Scope::All) as u64;
                    }
                    self.unmake_in::<N>(mv, undo);
                }
                total
            },
        );
        stack.truncate(first);
        total
    }
}

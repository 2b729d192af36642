//! Counting move sequences: the usual check, and benchmark, of a move generator.

use rustc_hash::FxHashSet;

use crate::cpu::{accelerated, in_width};
use crate::game::sink::Count;
use crate::game::{Move, Pending, Position, Scope};

impl Position {
    /// How many sequences of `depth` legal turns there are. Goals end a sequence; draws by rule do not.
    pub(crate) fn perft(&mut self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ if depth == 1 || self.rules.properties.needs_filtering => {
                self.count_turns(depth, &mut Vec::new(), &mut FxHashSet::default())
            }
            _ => in_width!(self.shape(), N => self.count_below::<N>(depth, &mut Vec::new())),
        }
    }

    /// Whether the chain that led here ends as an earlier one did. Where jumped pieces stay until the turn ends, the
    /// order of the jumps makes no new move, and so the published counts leave such chains out.
    fn repeats_a_chain(&self, results: &mut FxHashSet<u64>) -> bool {
        self.rules.jumps().removes_last && !self.is_mid_turn() && !results.insert(self.key())
    }

    /// Every legal turn as its parts, in the order of their coordinates. It holds only one turn at a time.
    pub(crate) fn sorted_turns(&self) -> impl Iterator<Item = Vec<Move>> {
        let sorted_moves = |position: &Position| {
            let mut moves = position.legal_moves();
            moves.sort_by_cached_key(|&mv| position.coordinates(mv));
            moves.into_iter()
        };
        let (mut position, mut parts, mut untried) = (self.clone(), Vec::new(), vec![sorted_moves(self)]);
        let mut results = FxHashSet::default();
        std::iter::from_fn(move || {
            loop {
                let Some(mv) = untried.last_mut()?.next() else {
                    untried.pop();
                    let (_, undo) = parts.pop()?;
                    position.unmake(undo);
                    continue;
                };
                let undo = position.make(mv);
                if !parts.is_empty() && position.repeats_a_chain(&mut results) {
                    position.unmake(undo);
                    continue;
                }
                if !position.is_mid_turn() {
                    position.unmake(undo);
                    return Some(parts.iter().map(|&(mv, _)| mv).chain([mv]).collect());
                }
                parts.push((mv, undo));
                untried.push(sorted_moves(&position));
            }
        })
    }

    /// Perft for any rules, including turns of several parts. `results` has the keys after this turn's chains so far.
    fn count_turns(&mut self, depth: u32, stack: &mut Vec<Move>, results: &mut FxHashSet<u64>) -> u64 {
        if self.goal_met().is_some() {
            return 0;
        }
        let is_last =
            depth == 1 && (!self.rules.has_parts() || matches!(self.state.pending, Some(Pending::Wall { .. })));
        if is_last && !self.rules.properties.needs_filtering {
            return self.count_moves(Scope::All) as u64;
        }
        let (first, is_chain) = (stack.len(), self.is_mid_turn());
        self.list_moves(Scope::All, stack);
        let mut total = if is_last { (stack.len() - first) as u64 } else { 0 };
        for index in (first..stack.len()).filter(|_| !is_last) {
            let undo = self.make(stack[index]);
            total += match depth {
                _ if self.is_mid_turn() => self.count_turns(depth, stack, results),
                _ if is_chain && self.repeats_a_chain(results) => 0,
                1 => 1,
                _ => self.count_turns(depth - 1, stack, &mut FxHashSet::default()),
            };
            self.unmake(undo);
        }
        stack.truncate(first);
        total
    }

    /// A faster perft for rules that need no filtering. All plies share one `stack` of moves, which saves allocations.
    fn count_below<const N: usize>(&mut self, depth: u32, stack: &mut Vec<Move>) -> u64 {
        if self.goal_met_in::<N>().is_some() {
            return 0;
        }
        let first = stack.len();
        self.list_moves(Scope::All, stack);
        let total = accelerated(
            #[inline(always)]
            || {
                let mut total = 0;
                for index in first..stack.len() {
                    let undo = self.make_without_key::<N>(stack[index]);
                    if depth > 2 {
                        total += self.count_below::<N>(depth - 1, stack);
                    } else if self.goal_met_in::<N>().is_none() {
                        let mut count = Count::default();
                        if self.rules.must_capture {
                            self.generate_apart::<N>(Scope::Captures, &mut count);
                        }
                        if count.total() == 0 {
                            self.generate_unfiltered::<N>(Scope::All, &mut count);
                        }
                        total += count.total() as u64;
                    }
                    self.unmake_in::<N>(undo);
                }
                total
            },
        );
        stack.truncate(first);
        total
    }
}

//! Counting: an endgame must be won within a number of moves that depends on the material.

use std::sync::Arc;

use crate::game::{KindSet, Kinds, Position, PositionError, Rules, Setup};
use crate::grid::Side;
use crate::text::listed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Counting<Kind = usize> {
    /// No count begins while a piece of these kinds is on the board.
    pub(crate) without: Kinds<Kind>,
    pub(crate) moves: u8,
    /// The limits against a side's last piece. The least that applies is used.
    pub(crate) bare: Arc<[BareLimit<Kind>]>,
}

/// The moves allowed to a side that has at least `count` pieces of some kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BareLimit<Kind = usize> {
    pub(crate) kinds: Kinds<Kind>,
    pub(crate) count: u8,
    pub(crate) moves: u8,
}

/// A count in plies, as FEN has it. A limit of 0 means that none has begun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) limit: u8,
    pub(crate) plies: u8,
}

impl Count {
    /// The largest limit in moves, which leaves the plies room to pass it.
    pub(crate) const MOST_MOVES: u8 = 127;

    pub(crate) fn is_running(self) -> bool {
        self.limit > 0
    }

    pub(crate) fn has_run_out(self) -> bool {
        self.plies > self.limit
    }

    /// The count as a player says it, in moves.
    pub(crate) fn in_words(self) -> Option<String> {
        self.is_running().then(|| format!("count {} of {}", self.plies.div_ceil(2), self.limit / 2))
    }
}

impl Position {
    pub(crate) fn count(&self) -> Count {
        self.state.count
    }

    fn is_bare(&self, side: Side) -> bool {
        self.board.of_side(side).len() == 1
    }

    fn pieces_of(&self, kinds: &[usize], side: Side) -> usize {
        kinds.iter().map(|&slot| self.board.of_type(slot, side).len()).sum()
    }

    /// The count with which `side` would begin its turn, if it may count.
    fn first_count(&self, rule: &Counting, side: Side) -> Option<Count> {
        if self.is_bare(!side) || Side::BOTH.into_iter().any(|side| self.pieces_of(&rule.without, side) > 0) {
            return None;
        }
        if !self.is_bare(side) {
            return Some(Count { limit: 2 * rule.moves, plies: 0 });
        }
        let limits = rule.bare.iter().filter(|limit| self.pieces_of(&limit.kinds, !side) >= limit.count.into());
        let moves = limits.map(|limit| limit.moves).min().unwrap_or(rule.moves);
        Some(Count { limit: 2 * moves, plies: u8::try_from(2 * self.board.pieces().len()).unwrap_or(u8::MAX) })
    }

    /// Advances, begins or restarts the count after a move, given its captures and its entries in the journal.
    #[inline(never)]
    pub(in crate::game) fn advance_count(&mut self, captures: u8, changes: u16) {
        let (Some(rule), count, mover) = (&self.rules.rule_set.counting, self.state.count, !self.turn) else { return };
        let took_last_obstacle = || {
            let mut captured = self.captured_in(self.changes(changes.into()));
            self.is_bare(mover) && captured.any(|(piece, _)| rule.without.contains(&piece.slot()))
        };
        let first = if !count.is_running() && took_last_obstacle() {
            // The bare side counts, and it has just had its turn.
            self.first_count(rule, mover).map(|count| Count { plies: count.plies - 1, ..count })
        } else if !count.is_running() || (captures > 0 && self.is_bare(self.turn)) {
            self.first_count(rule, self.turn)
        } else {
            None
        };
        self.state.count =
            first.unwrap_or(Count { plies: count.plies.saturating_add(count.is_running().into()), ..count });
    }

    /// A lower bound on the plies until a count runs out. It falls by at most one with each move.
    pub(crate) fn plies_until_count_ends(&self) -> Option<usize> {
        let (rule, count) = (self.rules.rule_set.counting.as_ref()?, self.state.count);
        let by_this = count.is_running().then(|| (usize::from(count.limit) + 1).saturating_sub(count.plies.into()));
        let may_begin = !count.is_running() || !Side::BOTH.into_iter().any(|side| self.is_bare(side));
        let least = rule.bare.iter().map(|limit| limit.moves).fold(rule.moves, u8::min);
        let by_another = may_begin.then(|| 2 * usize::from(least).saturating_sub(self.board.pieces().len()));
        by_this.into_iter().chain(by_another).min()
    }
}

impl Rules {
    /// The count of a FEN, which has its limit in place of the en passant square and its plies in place of the clock.
    pub(in crate::game) fn count_in(&self, setup: &Setup) -> Result<Count, PositionError> {
        match setup.count_limit {
            Some(limit) if self.rule_set.counting.is_none() => {
                let cause = format!("`{limit}` is the limit of a count, and {} has no counting", self.name());
                Err(PositionError::new(cause, "write an en passant square such as `e3`, or `-`"))
            }
            None | Some(0) => Ok(Count::default()),
            Some(limit) => Ok(Count { limit, plies: setup.halfmove_clock.try_into().unwrap_or(u8::MAX) }),
        }
    }

    pub(super) fn counting_in_words(&self) -> Option<String> {
        let (rule, names) = (self.rule_set.counting.as_ref()?, |kinds: &Kinds<usize>| self.names(KindSet::of(kinds)));
        let start = match &*rule.without {
            [] => "From the start".to_owned(),
            _ => format!("Once no {} is left", names(&rule.without)),
        };
        let limits = rule.bare.iter().filter(|limit| !limit.kinds.is_empty()).map(|limit| match limit.count {
            1 => format!("{} with one {}", limit.moves, names(&limit.kinds)),
            count => format!("{} with {count} {} pieces", limit.moves, names(&limit.kinds)),
        });
        let limits = match listed(limits, "and") {
            limits if limits.is_empty() => limits,
            limits => format!(". The stronger side then gets the lowest limit that fits it: {limits}"),
        };
        Some(format!(
            "{start}, the moves are counted, and it is a draw when the count passes {}. When a side has one piece left, \
             the count starts again from the number of pieces on the board{limits}.",
            rule.moves
        ))
    }
}

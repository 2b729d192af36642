//! The draw after too many moves without progress, and its shorter limits against a lone piece.

use crate::game::{KindSet, Position, Rules};
use crate::grid::{Region, Side};
use crate::text::{counted, listed};

/// A shorter quiet limit for one piece against a few. It applies only while each side has a piece whose moves never
/// restart the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Endgame {
    pub(crate) against: u8,
    pub(crate) moves: u8,
    /// Unless this is anywhere, the lone piece must be the only one in it.
    pub(crate) on: Region,
}

impl Position {
    #[inline(always)]
    pub(crate) fn is_past_quiet_limit(&self) -> bool {
        let (limit, moves) = (self.rules.quiet_limit(), self.state.halfmove_clock / 2);
        limit != 0
            && (moves >= limit || self.rules.rule_set.endgames.iter().any(|rule| self.is_past(rule, moves)))
            && !self.is_mid_turn()
    }

    fn is_past(&self, rule: &Endgame, moves: u32) -> bool {
        let zeroing = self.board.of_types(self.rules.zeroing_kinds());
        let is_alone = |side: Side| {
            let (own, theirs) = (self.board.of_side(side), self.board.of_side(!side));
            (own.len(), theirs.len()) == (1, rule.against.into())
                && (own - zeroing).any()
                && (theirs - zeroing).any()
                && (rule.on == Region::Anywhere || rule.on.on(self.shape()).of(side) & self.board.pieces() == own)
        };
        moves >= rule.moves.into() && Side::BOTH.into_iter().any(is_alone)
    }
}

impl Rules {
    fn zeroing_kinds(&self) -> &[usize] {
        self.rule_set.zeroing_kinds.as_deref().unwrap_or_default()
    }

    /// The fewest quiet moves by each side that can ever draw, or 0 if none do.
    pub(crate) fn shortest_quiet_limit(&self) -> u32 {
        self.rule_set.endgames.iter().map(|rule| rule.moves.into()).fold(self.quiet_limit(), u32::min)
    }

    pub(super) fn endgames_in_words(&self) -> String {
        let limit = |rule: &Endgame| {
            let zone = rule.on.on(self.shape());
            let place = if zone.is_everywhere() {
                String::new()
            } else {
                format!(" if it alone holds {}", self.zone_name(zone, None))
            };
            format!("{} against {}{place}", counted(rule.moves.into(), "move"), counted(rule.against.into(), "piece"))
        };
        let others: KindSet = self.slots().filter(|slot| !self.zeroing_kinds().contains(slot)).collect();
        let limits = listed(self.rule_set.endgames.iter().map(limit), "and");
        format!("While each side has a {}, a lone piece draws sooner: after {limits}.", self.names(others))
    }
}

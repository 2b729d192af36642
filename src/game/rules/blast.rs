//! A capture that blows up the captor and the pieces around it.

use crate::game::{Move, Position, Rules};
use crate::grid::{Side, SquareSet};
use crate::text::listed;

impl Position {
    /// The pieces that a blast beside them leaves standing.
    pub(in crate::game) fn spared(&self) -> SquareSet {
        self.board.of_types(&self.rules.rule_set.capture_options.spares)
    }

    /// The squares whose pieces blow up after `mv` has taken `captured`, including the square that it arrives on.
    #[inline(always)]
    pub(in crate::game) fn blast_of(&self, mv: Move, captured: SquareSet) -> SquareSet {
        if !self.rules.has_blast() || captured.is_empty() {
            return SquareSet::EMPTY;
        }
        let bystanders = self.board.pieces() - captured - mv.from.set() - self.spared();
        (mv.to.set().grown() & bystanders) | mv.to.set()
    }

    /// The mover's own pieces that a legal move would blow up, where they stand now.
    pub(crate) fn own_losses(&self, mv: Move) -> SquareSet {
        if !self.rules.has_blast() {
            return SquareSet::EMPTY;
        }
        let blast = self.blast_of(mv, self.direct_captures(mv));
        ((blast | mv.from.set()) & self.board.of_side(self.turn)).when(blast.any())
    }

    /// Whether `side` has lost the royal that it began with.
    pub(in crate::game) fn has_lost_its_royal(&self, side: Side) -> bool {
        self.rules.can_lose_royal[side.index()]
            && self.royals(side).is_empty()
            && (self.rules.rule_set.spare_royals.are_allowed() || self.held_royals(side) == 0)
    }
}

impl Rules {
    pub(super) fn blast_in_words(&self) -> String {
        let spares = &self.rule_set.capture_options.spares;
        let spared = listed(spares.iter().map(|&slot| format!("any {}", self.kind_name(slot))), "and");
        let but = if spared.is_empty() { spared } else { format!(", but for {spared}") };
        let royal = self.royal_name().map_or(String::new(), |name| {
            format!(" You may not blow up your own {name}, and blowing up the enemy's comes before any check.")
        });
        format!("A capture also takes the captor and every piece that touches its square{but}.{royal}")
    }
}

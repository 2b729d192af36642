//! Tries one move on sets of squares to see whether it leaves a royal attacked. This serves where lanes cannot tell.

use crate::game::{Move, MoveType, Position, Scope};
use crate::grid::{Side, Square, SquareSet, WIDE, lines};

/// The board as a move would leave it. `unmoved` and `royals` are indexed by side.
#[derive(Clone, Copy)]
pub(in crate::game) struct TrialBoard {
    blockers: SquareSet,
    /// The pieces that stand where they stood.
    unmoved: [SquareSet; 2],
    /// The pieces that the move has placed, each with its slot. Castling places two.
    arrivals: [Option<(Square, usize)>; 2],
    royals: [SquareSet; 2],
}

/// Why the royals forbid a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::game) enum RoyalViolation {
    BlowsUpOwn,
    Facing,
    InCheck,
    GivesCheck,
}

impl TrialBoard {
    fn sole_royal(&self, side: Side) -> Option<Square> {
        self.royals[side.index()].first().filter(|_| !self.royals[side.index()].has_several())
    }

    fn clear(&mut self, squares: SquareSet) {
        self.blockers -= squares;
        self.unmoved.iter_mut().chain(&mut self.royals).for_each(|set| *set -= squares);
        self.arrivals = self.arrivals.map(|arrival| arrival.filter(|arrival| !squares.has(arrival.0)));
    }
}

impl Position {
    pub(in crate::game) fn trial_board(&self) -> TrialBoard {
        let royals = |side| self.rules.royal().map_or(SquareSet::EMPTY, |slot| self.board.of_type(slot, side));
        TrialBoard {
            blockers: self.board.blockers(),
            unmoved: Side::BOTH.map(|side| self.board.of_side(side)),
            arrivals: [None; 2],
            royals: Side::BOTH.map(royals),
        }
    }

    fn arrive(&self, after: &mut TrialBoard, place: usize, to: Square, slot: usize) {
        after.blockers |= to.set();
        after.arrivals[place] = Some((to, slot));
        after.royals[self.turn.index()] |= to.set().when(self.rules.royal() == Some(slot));
    }

    fn trial_board_after(&self, mv: Move) -> TrialBoard {
        let mut after = self.trial_board();
        if mv.move_type == MoveType::Wall {
            after.blockers = (after.blockers - self.fallen_walls()) | mv.to.set();
        } else if let Some(slot) = self.mover(mv) {
            let (captured, castle) = (self.direct_captures(mv), self.castle_of(mv));
            after.clear(captured | mv.from.set() | castle.map_or(SquareSet::EMPTY, |castle| castle.partner.set()));
            self.arrive(&mut after, 0, mv.to, mv.promotion().unwrap_or(slot));
            if let Some(castle) = castle {
                self.arrive(&mut after, 1, castle.partner_to, self.board.slot_at(castle.partner));
            }
            after.clear(self.blast_of(mv, captured));
        }
        after
    }

    /// Whether the sole royal of `side` is in check. A capture that would blow up the captor's last royal does not count.
    pub(in crate::game) fn is_checked_in(&self, after: &TrialBoard, side: Side) -> bool {
        let Some(royal) = after.sole_royal(side) else { return false };
        let (rule_set, theirs) = (&self.rules.rule_set, after.royals[(!side).index()]);
        let mut attackers = self.attackers(royal, !side, after.blockers) & after.unmoved[(!side).index()];
        for &(from, slot) in after.arrivals.iter().flatten().filter(|_| side != self.turn) {
            attackers |=
                from.set().when(self.rules.roles(!side)[slot].tables.targets(from, after.blockers).capture.has(royal));
        }
        if rule_set.capture_options.blast && theirs.any() {
            let is_spared = rule_set.royal.is_some_and(|slot| rule_set.capture_options.spares.contains(&slot));
            let survivors = theirs - royal.set().grown().when(!is_spared);
            attackers = (attackers - survivors.when(!survivors.has_several())).when(survivors.any());
        }
        attackers.any()
    }

    pub(in crate::game) fn royals_face_in(&self, after: &TrialBoard) -> bool {
        let royals = after.sole_royal(Side::White).zip(after.sole_royal(Side::Black)).filter(|_| !self.rules.may_face);
        royals.is_some_and(|(one, other)| {
            one.x() == other.x() && (lines::between::<WIDE>(one, other) & after.blockers).is_empty()
        })
    }

    /// Why the royals forbid `mv`, which must be a move that its piece could otherwise make.
    pub(in crate::game) fn royal_violation(&self, mv: Move) -> Option<RoyalViolation> {
        let (rules, us, after) = (&self.rules, self.turn, self.trial_board_after(mv));
        let royal = rules.royal()?;
        let is_gone = |side: Side| self.board.of_type(royal, side).any() && after.royals[side.index()].is_empty();
        if is_gone(us) {
            Some(RoyalViolation::BlowsUpOwn)
        } else if is_gone(!us) && rules.can_lose_royal[(!us).index()] {
            None
        } else if self.royals_face_in(&after) {
            Some(RoyalViolation::Facing)
        } else if self.is_checked_in(&after, us) {
            Some(RoyalViolation::InCheck)
        } else {
            (rules.forbids_checks && self.is_checked_in(&after, !us)).then_some(RoyalViolation::GivesCheck)
        }
    }

    pub(in crate::game) fn respects_royals(&self, mv: Move) -> bool {
        self.royal_violation(mv).is_none()
    }

    pub(in crate::game) fn gives_check(&self, mv: Move) -> bool {
        self.is_checked_in(&self.trial_board_after(mv), !self.turn)
    }

    /// Whether a royal that left `from` would be in check, or face the other, on `to`.
    pub(in crate::game) fn is_unsafe_on(&self, from: Square, to: Square) -> bool {
        let mut after = self.trial_board();
        after.clear(from.set() | to.set());
        self.arrive(&mut after, 0, to, self.board.slot_at(from));
        self.is_checked_in(&after, self.turn) || self.royals_face_in(&after)
    }

    /// Whether a drop checkmates, before any wall that follows it.
    pub(in crate::game) fn mates(&self, mv: Move) -> bool {
        let (them, after) = (!self.turn, self.trial_board_after(mv));
        let Some(royal) = after.sole_royal(them).filter(|_| self.is_checked_in(&after, them)) else { return false };
        // Without this, answers to a check that are not legal would be searched for mates of their own, without end.
        if self.rules.properties.needs_filtering && !self.respects_royals(mv) {
            return false;
        }
        let is_flight = |to: Square| {
            let mut fled = after;
            fled.clear(royal.set() | to.set());
            fled.royals[them.index()] = to.set();
            !self.is_checked_in(&fled, them) && !self.royals_face_in(&fled)
        };
        // Most checks leave a flight square, and finding one saves making the move on a copy of the position.
        let steps = self.rules.roles(them)[self.board.slot_at(royal)].tables.targets(royal, after.blockers);
        let landings = (steps.quiet - after.blockers) | (steps.capture & (self.board.of_side(self.turn) | mv.to.set()));
        if !self.rules.properties.needs_filtering && landings.into_iter().any(is_flight) {
            return false;
        }
        let mut made = self.clone();
        made.make(mv);
        if made.is_mid_turn() {
            (made.state.pending, made.turn) = (None, them);
        }
        made.count_moves(Scope::All) == 0
    }
}

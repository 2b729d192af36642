//! Tries one move on sets of squares to see whether it leaves a royal attacked. This serves where lanes cannot tell.

use crate::cpu::in_width;
use crate::game::rules::conditions::Attempt;
use crate::game::sink::retain_from;
use crate::game::{Constraint, Move, MoveType, Position, Scope, SpareRoyals};
use crate::grid::{Side, Square, SquareSet, WIDE, lines};

/// The board as a move would leave it. `unmoved` and `royals` are indexed by side.
#[derive(Clone, Copy)]
pub(in crate::game) struct TrialBoard {
    pub(in crate::game) blockers: SquareSet,
    /// The pieces that stand where they stood.
    unmoved: [SquareSet; 2],
    /// The pieces that the move has placed. Castling with a gate places three.
    arrivals: [Option<Arrival>; 3],
    royals: [SquareSet; 2],
}

#[derive(Clone, Copy)]
struct Arrival {
    square: Square,
    slot: u8,
    side: Side,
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

    /// Whether nothing stands between the two royals on a file, or with `on_ranks` on a rank either.
    pub(in crate::game) fn royals_face(&self, on_ranks: bool) -> bool {
        self.sole_royal(Side::White).zip(self.sole_royal(Side::Black)).is_some_and(|(one, other)| {
            (one.x() == other.x() || (on_ranks && one.y() == other.y()))
                && (lines::between::<WIDE>(one, other) & self.blockers).is_empty()
        })
    }

    /// Makes `blockers` the occupied squares. A piece on a square that was empty has no kind.
    pub(in crate::game) fn keep_only(&mut self, blockers: SquareSet) {
        self.clear(!blockers);
        self.blockers = blockers;
    }

    fn clear(&mut self, squares: SquareSet) {
        self.blockers -= squares;
        self.unmoved.iter_mut().chain(&mut self.royals).for_each(|set| *set -= squares);
        self.arrivals = self.arrivals.map(|arrival| arrival.filter(|arrival| !squares.has(arrival.square)));
    }
}

impl Position {
    pub(in crate::game) fn trial_board(&self) -> TrialBoard {
        TrialBoard {
            blockers: self.board.blockers(),
            unmoved: Side::BOTH.map(|side| self.board.of_side(side)),
            arrivals: [None; 3],
            royals: Side::BOTH.map(|side| self.royals(side)),
        }
    }

    fn arrive(&self, after: &mut TrialBoard, square: Square, slot: usize, side: Side) {
        after.blockers |= square.set();
        if let Some(place) = after.arrivals.iter_mut().find(|place| place.is_none()) {
            *place = Some(Arrival { square, slot: slot as u8, side });
        }
        after.royals[side.index()] |= square.set().when(self.rules.is_royal(slot));
    }

    /// The pieces of these kinds, of both sides.
    pub(in crate::game) fn of_types_in(&self, board: &TrialBoard, slots: &[usize]) -> SquareSet {
        let arrivals = board.arrivals.iter().flatten().filter(|arrival| slots.contains(&arrival.slot.into()));
        let unmoved = self.board.of_types(slots) & (board.unmoved[0] | board.unmoved[1]);
        arrivals.fold(unmoved, |all, arrival| all | arrival.square.set())
    }

    fn slot_in(&self, board: &TrialBoard, square: Square) -> usize {
        let arrival = board.arrivals.iter().flatten().find(|arrival| arrival.square == square);
        arrival.map_or_else(|| self.board.slot_at(square), |arrival| arrival.slot.into())
    }

    /// The pieces of `side` whose moves attack `target`, whatever the game's conditions say.
    pub(in crate::game) fn attackers_in(&self, board: &TrialBoard, target: Square, side: Side) -> SquareSet {
        let unmoved: SquareSet =
            in_width!(self.shape(), N => self.attackers::<N>(target, side, board.blockers.resized()).resized());
        let attacks = |arrival: &&Arrival| {
            let tables = &self.rules.roles(side)[usize::from(arrival.slot)].tables;
            arrival.side == side && tables.targets(arrival.square, board.blockers).capture.has(target)
        };
        let arrivals = board.arrivals.iter().flatten().filter(attacks);
        arrivals.fold(unmoved & board.unmoved[side.index()], |all, arrival| all | arrival.square.set())
    }

    /// The pieces of `side` that the game's conditions would let capture on `target`.
    pub(in crate::game) fn captors_in(&self, board: &TrialBoard, target: Square, side: Side) -> SquareSet {
        let (attackers, unsure) = (self.attackers_in(board, target, side), self.rules.conditions.unsure_captors);
        let may_capture = |&from: &Square| {
            let (slot, victims) = (self.slot_in(board, from), target.set());
            let attempt = Attempt { board, side, slot, from: Some(from), to: target, victims, mv: None };
            !unsure.has(slot) || self.condition_against(&attempt).is_none()
        };
        if unsure.is_empty() { attackers } else { attackers.into_iter().filter(may_capture).collect() }
    }

    pub(in crate::game) fn trial_board_after(&self, mv: Move) -> TrialBoard {
        let mut after = self.trial_board();
        if mv.move_type == MoveType::Wall {
            after.blockers = (after.blockers - self.fallen_walls()) | mv.to.set();
        } else if let Some(slot) = self.mover(mv) {
            let (captured, castle) = (self.direct_captures(mv), self.castle_of(mv));
            after.clear(captured | mv.from.set() | castle.map_or(SquareSet::EMPTY, |castle| castle.partner.set()));
            let end = self.aftermath(mv, slot, captured);
            self.arrive(&mut after, end.square, end.slot, end.side);
            if let Some((home, slot)) = end.reborn {
                self.arrive(&mut after, home, slot, !self.turn);
            }
            if let Some(slot) = mv.gate() {
                self.arrive(&mut after, self.gate_square(mv), slot, self.turn);
            }
            if let Some(castle) = castle {
                self.arrive(&mut after, castle.partner_to, self.board.slot_at(castle.partner), self.turn);
            }
            after.clear(self.blast_of(mv, captured));
        }
        after
    }

    pub(in crate::game) fn is_checked_in(&self, after: &TrialBoard, side: Side) -> bool {
        self.checkers_in(after, side).any()
    }

    /// The pieces that check `side`. A capture that would blow up the captor's last royal does not count.
    pub(in crate::game) fn checkers_in(&self, after: &TrialBoard, side: Side) -> SquareSet {
        let Some(royal) = after.sole_royal(side) else { return self.checkers_of_several(after, side) };
        let (rule_set, theirs) = (&self.rules.rule_set, after.royals[(!side).index()]);
        let mut attackers = self.captors_in(after, royal, !side);
        if rule_set.capture_options.blast && theirs.any() {
            let is_spared = rule_set.royals.iter().any(|slot| rule_set.capture_options.spares.contains(slot));
            let survivors = theirs - royal.set().grown().when(!is_spared);
            attackers = (attackers - survivors.when(!survivors.has_several())).when(survivors.any());
        }
        attackers
    }

    fn checkers_of_several(&self, after: &TrialBoard, side: Side) -> SquareSet {
        let mut captors = after.royals[side.index()].into_iter().map(|royal| self.captors_in(after, royal, !side));
        match self.rules.rule_set.spare_royals {
            SpareRoyals::None | SpareRoyals::LastSafe => SquareSet::EMPTY,
            SpareRoyals::AllSafe => captors.flatten().collect(),
            SpareRoyals::OneSafe => {
                captors.try_fold(SquareSet::EMPTY, |all, some| some.any().then(|| all | some)).unwrap_or_default()
            }
        }
    }

    /// Whether the royals face each other in a way that the game forbids.
    pub(in crate::game) fn royals_face_in(&self, after: &TrialBoard) -> bool {
        !self.rules.may_face && after.royals_face(self.rules.rule_set.has(Constraint::NoFacingOnRanks))
    }

    /// Why the royals forbid `mv`, which must be a move that its piece could otherwise make.
    pub(in crate::game) fn royal_violation(&self, mv: Move) -> Option<RoyalViolation> {
        let (rules, us, after) = (&self.rules, self.turn, self.trial_board_after(mv));
        let is_gone = |side: Side| after.royals[side.index()].is_empty() && self.royals(side).any();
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

    /// Removes the moves that the royals forbid from `moves[first..]`. Only those that lanes leave in doubt are tried.
    pub(in crate::game) fn remove_royal_violations(&self, moves: &mut Vec<Move>, first: usize) {
        let (rules, royals) = (&self.rules, self.royals(self.turn));
        // Lanes know nothing of facing, or of what else a move does.
        let is_simple =
            rules.may_face && !rules.forbids_checks && rules.rule_set.effects.iter().all(|rule| rule.needs_capture);
        let simple = SquareSet::ALL.when(is_simple) - self.board.pieces().when(rules.has_blast() || rules.has_effects);
        let (mut origins, mut targets, mut steps) = (!royals, simple, SquareSet::EMPTY);
        for royal in royals {
            in_width!(self.shape(), N => {
                let safety = self.safety::<N>(royal, self.turn);
                (origins, targets) = (origins - safety.pinned.resized(), targets & safety.allowed.resized());
                let landings = self.landings::<N>(royal, self.turn) & simple.resized().when(!royals.has_several());
                steps = self.safe_steps(&safety, royal, landings).resized();
            });
        }
        retain_from(moves, first, |mv| {
            let is_safe =
                if royals.has(mv.from) { steps.has(mv.to) } else { origins.has(mv.from) && targets.has(mv.to) };
            (mv.is_plain() && is_safe) || self.respects_royals(mv)
        });
    }

    pub(in crate::game) fn gives_check(&self, mv: Move) -> bool {
        self.is_checked_in(&self.trial_board_after(mv), !self.turn)
    }

    /// Whether a royal that left `from` would be in check, or face the other, on `to`.
    pub(in crate::game) fn is_unsafe_on(&self, from: Square, to: Square) -> bool {
        let mut after = self.trial_board();
        after.clear(from.set() | to.set());
        self.arrive(&mut after, to, self.board.slot_at(from), self.turn);
        let captors = match self.rules.rule_set.spare_royals {
            SpareRoyals::AllSafe => self.captors_in(&after, to, !self.turn),
            _ => self.checkers_in(&after, self.turn),
        };
        captors.any() || self.royals_face_in(&after)
    }

    /// Whether a drop checkmates, before any wall that follows it.
    pub(in crate::game) fn mates(&self, mv: Move) -> bool {
        let (them, after) = (!self.turn, self.trial_board_after(mv));
        let Some(royal) = after.royals[them.index()].first().filter(|_| self.is_checked_in(&after, them)) else {
            return false;
        };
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
        let steps = self.rules.roles(them)[self.slot_in(&after, royal)].tables.targets(royal, after.blockers);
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

//! Perpetual chase: a repetition in which one side threatens the same piece with every move.
//!
//! It is worked out from the journal once a position has come back, so making a move costs nothing more.

use std::sync::Arc;

use itertools::Itertools;

use crate::game::journal::Change;
use crate::game::{KindSet, Kinds, Position, Rules};
use crate::grid::{BySquare, Region, Side, Square, SquareSet, WIDE, lines};
use crate::piece::Tables;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chase<Kind = usize> {
    /// The kinds whose own attacks are no chase.
    pub(crate) may_chase: Kinds<Kind>,
    /// The kinds that may be chased while they stand in `exempt_on`.
    pub(crate) exempt: Kinds<Kind>,
    pub(crate) exempt_on: Region,
    /// Kinds from the weakest up. An attack on a later tier is a chase even if the piece is protected.
    pub(crate) tiers: Arc<[Kinds<Kind>]>,
}

impl Chase {
    fn tier(&self, slot: usize) -> Option<usize> {
        self.tiers.iter().position(|tier| tier.contains(&slot))
    }
}

/// The pieces as they stood at some earlier time.
#[derive(Clone)]
struct Snapshot<'a> {
    rules: &'a Rules,
    sides: [SquareSet; 2],
    walls: SquareSet,
    slots: BySquare<u8>,
}

impl<'a> Snapshot<'a> {
    fn of(position: &'a Position) -> Snapshot<'a> {
        let (board, mut slots) = (position.board(), BySquare::<u8>::blank(position.shape()));
        board.pieces().into_iter().for_each(|square| slots[square] = board.slot_at(square) as u8);
        let sides = Side::BOTH.map(|side| board.of_side(side));
        Snapshot { rules: position.rules(), sides, walls: board.walls(), slots }
    }

    fn put(&mut self, slot: usize, side: Side, square: Square) {
        self.sides[side.index()] |= square.set();
        self.slots[square] = slot as u8;
    }

    fn of_side(&self, side: Side) -> SquareSet {
        self.sides[side.index()]
    }

    fn occupied(&self) -> SquareSet {
        self.sides[0] | self.sides[1] | self.walls
    }

    fn slot(&self, square: Square) -> usize {
        self.slots[square].into()
    }

    fn tables(&self, square: Square) -> &Tables {
        let side = if self.sides[0].has(square) { Side::White } else { Side::Black };
        &self.rules.roles(side)[self.slot(square)].tables
    }

    fn royal(&self, side: Side) -> Option<Square> {
        self.of_side(side).into_iter().find(|&square| self.rules.royal() == Some(self.slot(square)))
    }

    fn attacks(&self, from: Square, occupied: SquareSet) -> SquareSet {
        self.tables(from).targets(from, occupied).capture
    }

    fn attackers(&self, target: Square, side: Side, occupied: SquareSet) -> SquareSet {
        self.of_side(side).into_iter().filter(|&from| self.attacks(from, occupied).has(target)).collect()
    }

    /// The pieces of either side whose leaving would put the royal of `side` in check.
    fn shields(&self, side: Side) -> SquareSet {
        let (Some(royal), occupied) = (self.royal(side), self.occupied()) else { return SquareSet::EMPTY };
        let aims = |&from: &Square| {
            self.tables(from).stops(from).capture.has(royal) && !self.attacks(from, occupied).has(royal)
        };
        let shields = self.of_side(!side).into_iter().filter(aims).flat_map(|from| {
            let in_lane = self.tables(from).lane_squares(from, royal) & occupied;
            in_lane.into_iter().filter(move |square| self.attacks(from, occupied - square.set()).has(royal))
        });
        shields.collect()
    }

    /// The only other piece of `side` on the file of both royals, where they may not face each other.
    fn pinned_by_facing(&self, side: Side) -> SquareSet {
        let royals = self.royal(side).zip(self.royal(!side)).filter(|_| !self.rules.may_face);
        royals.filter(|(own, other)| own.x() == other.x()).map_or(SquareSet::EMPTY, |(own, _)| {
            let on_file = (self.of_side(side) & SquareSet::file(own.x())) - own.set();
            on_file.when(!on_file.has_several())
        })
    }
}

/// One move of `side`, with the pieces before and after it.
#[derive(Clone, Copy)]
struct Step<'a> {
    rule: &'a Chase,
    side: Side,
    from: Square,
    to: Square,
    before: &'a Snapshot<'a>,
    after: &'a Snapshot<'a>,
}

impl Step<'_> {
    /// The enemies that this move chases.
    fn chased(&self) -> SquareSet {
        let (Step { rule, side, after, .. }, enemies) = (*self, self.after.of_side(!self.side));
        let zone = rule.exempt_on.on(after.rules.shape()).of(!side);
        let is_exempt = |&at: &Square| {
            after.rules.royal() == Some(after.slot(at)) || (zone.has(at) && rule.exempt.contains(&after.slot(at)))
        };
        let prey: SquareSet = enemies.into_iter().filter(|at| !is_exempt(at)).collect();
        let shields = after.shields(!side);
        let (pinned, new_shields) = (shields | after.pinned_by_facing(!side), shields - self.before.shields(!side));

        let chasers = after.of_side(side).into_iter().filter(|&from| !rule.may_chase.contains(&after.slot(from)));
        let attacked = chasers.flat_map(|from| {
            (self.new_attacks(from) & prey).into_iter().filter(move |&target| self.is_threat(from, target, pinned))
        });
        let undefended = (new_shields & enemies).into_iter().flat_map(|from| self.no_longer_defended(from) & prey);
        let with_check = (new_shields & after.of_side(side)).into_iter().flat_map(|from| self.taken_with_check(from));
        attacked.chain(undefended).chain(with_check).collect()
    }

    /// The attacks that the move has opened for the piece on `from`, and for the moved piece those along new lines.
    fn new_attacks(&self, from: Square) -> SquareSet {
        let attacks = self.after.attacks(from, self.after.occupied());
        let along_new_lines = (attacks - self.after.tables(from).stops(self.from).either()).when(from == self.to);
        along_new_lines | (attacks - self.after.attacks(from, self.before.occupied()))
    }

    /// Whether taking `target` would win something: it is stronger, or it is unprotected and no even offer.
    fn is_threat(&self, from: Square, target: Square, pinned: SquareSet) -> bool {
        let Step { rule, side, after, .. } = *self;
        let [own, other] = [from, target].map(|square| after.slot(square));
        if rule.tier(own).zip(rule.tier(other)).is_some_and(|(own, other)| own < other) {
            return true;
        }
        if own == other && !pinned.has(target) && after.attacks(target, after.occupied()).has(from) {
            return false;
        }
        let occupied = after.occupied() - from.set();
        let faces = |royal: Square| {
            !after.rules.may_face
                && royal.x() == target.x()
                && (lines::between::<WIDE>(royal, target) & occupied).is_empty()
        };
        let barred = after.royal(!side).filter(|_| after.royal(side).is_some_and(faces));
        (after.attackers(target, !side, occupied) - pinned).into_iter().all(|defender| Some(defender) == barred)
    }

    /// The attacked pieces that the enemy on `from` defended until the move pinned it.
    fn no_longer_defended(&self, from: Square) -> SquareSet {
        let Step { side, after, .. } = *self;
        let (occupied, pinned) = (after.occupied(), after.shields(side));
        let defended = after.attacks(from, occupied) & after.of_side(!side);
        defended.into_iter().filter(|&target| (after.attackers(target, side, occupied) - pinned).any()).collect()
    }

    /// The enemies that the piece on `from` could take with a discovered check, and that their royal could not avenge.
    fn taken_with_check(&self, from: Square) -> SquareSet {
        let Step { side, after, .. } = *self;
        let (Some(royal), occupied) = (after.royal(!side), after.occupied()) else { return SquareSet::EMPTY };
        let is_safe = |&target: &Square| {
            !after.attacks(royal, occupied).has(target)
                || (after.attackers(target, side, occupied - from.set() - royal.set()) - from.set()).any()
        };
        (after.attacks(from, occupied) & after.of_side(!side)).into_iter().filter(is_safe).collect()
    }
}

impl Position {
    /// For each side, whether all its moves in the last `plies` chased one and the same piece.
    /// The move before those must have chased it too, if there was one, since it set up the repeated position.
    pub(super) fn has_chased(&self, plies: usize) -> [bool; 2] {
        let Some(rule) = &self.rules.rule_set.chase else { return [false; 2] };
        let (mut after, mut changes) = (Snapshot::of(self), self.journal.iter().rev().peekable());
        // For each side, the enemies that it has chased ever since, where they stood at the time.
        let (mut chased, mut side) = ([SquareSet::ALL; 2], self.turn);
        let mut origins: Vec<(u32, Square)> = Vec::new();
        for ply in 0..=plies {
            side = !side;
            let carried = changes.next().and_then(|change| match *change {
                Change::Carried { index, from } => Some((index, from, self.board.piece(index as usize)?)),
                _ => None,
            });
            let Some((index, from, piece)) = carried.filter(|carried| carried.2.side() == side) else {
                return chased.map(|squares| ply == plies && squares.any());
            };
            let to = origins.iter().rfind(|origin| origin.0 == index).map_or(piece.last_square(), |origin| origin.1);
            origins.push((index, from));

            let mut before = after.clone();
            before.sides[side.index()] -= to.set();
            before.put(piece.slot(), side, from);
            if let Some((victim, _)) =
                changes.peek().and_then(|&last| self.captured_in(std::slice::from_ref(last)).next())
            {
                before.put(victim.slot(), !side, to);
            }
            if chased[side.index()].any() {
                chased[side.index()] &= Step { rule, side, from, to, before: &before, after: &after }.chased();
            }
            let fleeing = &mut chased[(!side).index()];
            if ply > 0 && fleeing.has(to) {
                *fleeing = (*fleeing - to.set()) | from.set();
            }
            if chased == [SquareSet::EMPTY; 2] {
                break;
            }
            after = before;
        }
        chased.map(|squares| squares.any())
    }
}

impl Rules {
    pub(super) fn chase_in_words(&self) -> Option<String> {
        let (rule, names) = (self.rule_set.chase.as_ref()?, |kinds: &Kinds<usize>| self.names(KindSet::of(kinds)));
        let mut text =
            "Chasing one piece throughout counts as checking throughout, unless the other side does either. \
            A move chases a piece by a new attack on it, unless the piece is protected, or is of the same kind and \
            could capture first."
                .to_owned();
        let tiers = rule.tiers.iter().filter(|tier| !tier.is_empty()).map(names).collect_vec();
        if tiers.len() > 1 {
            text += &format!(
                " Even a protected piece is chased by a weaker kind; from the weakest, these are {}.",
                tiers.join(", then ")
            );
        }
        let zone = rule.exempt_on.on(self.shape());
        if !rule.may_chase.is_empty() {
            text += &format!(" An attack by any {} is no chase.", names(&rule.may_chase));
        }
        if !rule.exempt.is_empty() {
            let place =
                if zone.is_everywhere() { String::new() } else { format!(" on {}", self.zone_name(zone, None)) };
            text += &format!(" Any {}{place} may be attacked for ever.", names(&rule.exempt));
        }
        Some(text)
    }
}

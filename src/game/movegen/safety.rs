//! Which moves leave the royal safe, found without making them.

use crate::game::Position;
use crate::grid::{Side, Square, SquareSet, lines};
use crate::piece::{Lane, Sources};

/// The dangers to one side's royal.
pub(crate) struct Safety {
    /// Where a piece that is not the royal and not a guard may arrive.
    pub(crate) allowed: SquareSet,
    /// Pieces whose leaving changes that: pinned ones, and the screens of enemy cannons.
    pub(crate) guards: SquareSet,
    pub(crate) in_check: bool,
    enemies: Sources,
}

impl Safety {
    pub(crate) const NO_ROYAL: Safety = Safety {
        allowed: SquareSet::ALL,
        guards: SquareSet::EMPTY,
        in_check: false,
        enemies: Sources { leaps: SquareSet::EMPTY, slides: SquareSet::EMPTY, others: SquareSet::EMPTY },
    };

    /// A leap cannot be blocked, so the leaper must be captured; two cannot be.
    #[inline(always)]
    fn against_leaps(leapers: SquareSet) -> SquareSet {
        if leapers.is_empty() { SquareSet::ALL } else { leapers.when(!leapers.has_several()) }
    }
}

impl Position {
    /// The pieces of `side` that would capture on `target` if the squares between allowed it.
    #[inline(always)]
    fn aiming_at(&self, target: Square, side: Side) -> Sources {
        let mut all = Sources::default();
        for (role, &pieces) in self.rules.roles(side).iter().zip(self.board.by_type()) {
            let sources = role.tables.sources(target);
            all.leaps |= sources.leaps & pieces;
            all.slides |= sources.slides & pieces;
            all.others |= sources.others & pieces;
        }
        let theirs = self.board.of_side(side);
        Sources { leaps: all.leaps & theirs, slides: all.slides & theirs, others: all.others & theirs }
    }

    /// Visits each capture on `target`, by those of `side` that are `aiming` at it, that could be blocked.
    #[inline(always)]
    fn lanes(&self, aiming: &Sources, target: Square, side: Side, mut visit: impl FnMut(Square, Lane)) {
        for from in aiming.slides {
            visit(from, Lane::clear(lines::between(from, target)));
        }
        for from in aiming.others {
            let role = &self.rules.roles(side)[self.board.slot_at(from)];
            role.tables.lanes(
                from,
                target,
                #[inline(always)]
                |lane| visit(from, lane),
            );
        }
    }

    /// The pieces of `side` that could capture on `target` if just the squares `occupied` were.
    #[inline(always)]
    pub(crate) fn attackers(&self, target: Square, side: Side, occupied: SquareSet) -> SquareSet {
        let aiming = self.aiming_at(target, side);
        let mut attackers = aiming.leaps;
        self.lanes(
            &aiming,
            target,
            side,
            #[inline(always)]
            |from, lane| attackers |= from.set().when(lane.is_open(occupied)),
        );
        attackers & occupied
    }

    #[inline(always)]
    pub(crate) fn is_in_check(&self, side: Side) -> bool {
        self.royal(side).is_some_and(
            #[inline(always)]
            |royal| self.attackers(royal, !side, self.board.occupied()).any(),
        )
    }

    #[inline(always)]
    pub(crate) fn safety(&self, royal: Square) -> Safety {
        let (enemies, occupied) = (self.aiming_at(royal, !self.turn), self.board.occupied());
        let (mut allowed, mut guards, mut in_check) =
            (Safety::against_leaps(enemies.leaps), SquareSet::EMPTY, enemies.leaps.any());
        self.lanes(
            &enemies,
            royal,
            !self.turn,
            #[inline(always)]
            |from, lane| {
                allowed &= lane.shutting(occupied) | from.set();
                guards |= lane.guards(occupied);
                in_check |= lane.is_open(occupied);
            },
        );
        Safety { allowed, guards, in_check, enemies }
    }

    /// [`Safety::allowed`] for a move that empties the squares `vacated`.
    #[inline(always)]
    pub(crate) fn allowed_after(&self, safety: &Safety, vacated: SquareSet) -> SquareSet {
        let Some(royal) = self.royal(self.turn) else { return SquareSet::ALL };
        let Sources { leaps, slides, others } = safety.enemies;
        let enemies = Sources { leaps: leaps - vacated, slides: slides - vacated, others: others - vacated };
        let (mut allowed, occupied) = (Safety::against_leaps(enemies.leaps), self.board.occupied() - vacated);
        self.lanes(
            &enemies,
            royal,
            !self.turn,
            #[inline(always)]
            |from, lane| allowed &= lane.shutting(occupied) | from.set(),
        );
        allowed
    }
}

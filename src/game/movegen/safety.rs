//! Which moves leave the royal safe, found without making them.

use crate::cpu::{apart_if_wide, in_width};
use crate::game::Position;
use crate::grid::{Bits, Side, Square, lines};
use crate::piece::{Lane, Sources};

/// The dangers to one side's royal.
pub(crate) struct Safety<const N: usize> {
    /// Where a piece that is not the royal and not a guard may arrive.
    pub(crate) allowed: Bits<N>,
    /// Pieces whose leaving changes that: pinned ones, and the screens of enemy cannons.
    pub(crate) guards: Bits<N>,
    pub(crate) in_check: bool,
    enemies: Sources<N>,
}

impl<const N: usize> Safety<N> {
    pub(crate) const NO_ROYAL: Self = Safety {
        allowed: Bits::ALL,
        guards: Bits::EMPTY,
        in_check: false,
        enemies: Sources { leaps: Bits::EMPTY, slides: Bits::EMPTY, others: Bits::EMPTY },
    };

    /// A leap cannot be blocked, so the leaper must be captured; two cannot be.
    #[inline(always)]
    fn against_leaps(leapers: Bits<N>) -> Bits<N> {
        if leapers.is_empty() { Bits::ALL } else { leapers.when(!leapers.has_several()) }
    }
}

impl Position {
    /// The pieces of `side` that would capture on `target` if the squares between allowed it.
    #[inline(always)]
    fn aiming_at<const N: usize>(&self, target: Square, side: Side) -> Sources<N> {
        let mut all = Sources::default();
        for (role, &pieces) in self.rules.roles(side).iter().zip(self.board.by_type()) {
            all = all | role.tables.sources(target).within(pieces.resized());
        }
        all.within(self.board.of_side(side).resized())
    }

    /// Visits each capture on `target`, by those of `side` that are `aiming` at it, that could be blocked.
    #[inline(always)]
    fn lanes<const N: usize>(
        &self,
        aiming: &Sources<N>,
        target: Square,
        side: Side,
        mut visit: impl FnMut(Square, Lane<N>),
    ) {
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
    pub(crate) fn attackers<const N: usize>(&self, target: Square, side: Side, occupied: Bits<N>) -> Bits<N> {
        apart_if_wide::<N, _>(
            #[inline(always)]
            || self.find_attackers(target, side, occupied),
        )
    }

    #[inline(always)]
    fn find_attackers<const N: usize>(&self, target: Square, side: Side, occupied: Bits<N>) -> Bits<N> {
        let aiming = self.aiming_at(target, side);
        let mut attackers = aiming.leaps;
        self.lanes(
            &aiming,
            target,
            side,
            #[inline(always)]
            |from, lane| attackers |= Bits::of(from).when(lane.is_open(occupied)),
        );
        attackers & occupied
    }

    #[inline(always)]
    pub(crate) fn is_in_check(&self, side: Side) -> bool {
        in_width!(self.shape(), N => match self.royal_in::<N>(side) {
            Some(royal) => self.attackers(royal, !side, self.board.blockers().resized::<N>()).any(),
            None => false,
        })
    }

    #[inline(always)]
    pub(crate) fn safety<const N: usize>(&self, royal: Square) -> Safety<N> {
        let (enemies, occupied) = (self.aiming_at(royal, !self.turn), self.board.blockers().resized());
        let (mut allowed, mut guards, mut in_check) =
            (Safety::against_leaps(enemies.leaps), Bits::EMPTY, enemies.leaps.any());
        self.lanes(
            &enemies,
            royal,
            !self.turn,
            #[inline(always)]
            |from, lane| {
                allowed &= lane.shutting(occupied) | Bits::of(from);
                guards |= lane.guards(occupied);
                in_check |= lane.is_open(occupied);
            },
        );
        Safety { allowed, guards, in_check, enemies }
    }

    /// [`Safety::allowed`] for a move that empties the squares `vacated`.
    #[inline(always)]
    pub(crate) fn allowed_after<const N: usize>(&self, safety: &Safety<N>, vacated: Bits<N>) -> Bits<N> {
        let Some(royal) = self.royal_in::<N>(self.turn) else { return Bits::ALL };
        let enemies = safety.enemies.within(!vacated);
        let (mut allowed, occupied) = (Safety::against_leaps(enemies.leaps), self.board.blockers().resized() - vacated);
        self.lanes(
            &enemies,
            royal,
            !self.turn,
            #[inline(always)]
            |from, lane| allowed &= lane.shutting(occupied) | Bits::of(from),
        );
        allowed
    }
}

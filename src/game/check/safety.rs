//! Which moves leave the royal safe, found without making them.

use crate::cpu::{apart_if_wide, in_width};
use crate::game::{KindSet, Position};
use crate::grid::{Bits, NARROW, Side, Square, lines};
use crate::piece::{Lane, Sources};

/// The checks and pins against one side's royal.
pub(crate) struct Safety<const N: usize> {
    /// Where an unpinned piece other than the royal may move. In check, these are the squares that stop the check.
    pub(crate) allowed: Bits<N>,
    /// The pieces for which `allowed` does not hold: pinned pieces, and the screens of enemy cannons.
    pub(crate) pinned: Bits<N>,
    pub(crate) in_check: bool,
    enemies: Sources<N>,
    /// On a wide board, the only kinds that might capture on the royal's square or beside it.
    near: KindSet,
    /// The royal's square, and the side that attacks it.
    royal: Option<(Square, Side)>,
}

impl<const N: usize> Safety<N> {
    pub(crate) const NO_ROYAL: Self = Safety {
        allowed: Bits::ALL,
        pinned: Bits::EMPTY,
        in_check: false,
        enemies: Sources { leaps: Bits::EMPTY, slides: Bits::EMPTY, others: Bits::EMPTY },
        near: KindSet::NONE,
        royal: None,
    };

    /// Whether `allowed` may be wrong once the piece on `square`, of either side, has left.
    #[inline(always)]
    pub(in crate::game) fn depends_on(&self, square: Square) -> bool {
        (self.pinned | self.enemies.others).has(square)
    }

    /// The squares that answer checks by `leapers`. A leap cannot be blocked, so one leaper must be captured, and two cannot be.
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

    /// Like [`Position::aiming_at`], but it looks only at these `kinds`.
    #[inline(always)]
    fn aiming_among<const N: usize>(&self, kinds: KindSet, target: Square, side: Side) -> Sources<N> {
        let mut all = Sources::default();
        for slot in kinds.slots() {
            let pieces = self.board.by_type()[slot].resized();
            all = all | self.rules.roles(side)[slot].tables.sources(target).within(pieces);
        }
        all.within(self.board.of_side(side).resized())
    }

    #[inline(always)]
    fn kinds_near(&self, target: Square, side: Side) -> KindSet {
        let (kinds, theirs) = (self.rules.roles(side).iter().zip(self.board.by_type()), self.board.of_side(side));
        let mut near = KindSet::NONE;
        for (slot, (role, &pieces)) in kinds.enumerate() {
            let pieces = pieces & theirs;
            // Many kinds are absent, such as shogi's promoted ones, and skipping them saves a lookup.
            if pieces.any() {
                near = near.with_if(slot, (role.tables.sources_around(target) & pieces).any());
            }
        }
        near
    }

    /// The squares `among` these on which the royal of `side` would face the other royal, if that is forbidden.
    #[inline(always)]
    fn faced<const N: usize>(&self, side: Side, among: Bits<N>, occupied: Bits<N>) -> Bits<N> {
        let mut faced = Bits::EMPTY;
        if let Some(other) = if self.rules.may_face { None } else { self.lane_checked_royal::<N>(!side) } {
            for to in (among & Bits::file(other.x())) - Bits::of(other) {
                faced |= Bits::of(to).when((lines::between(other, to) & occupied).is_empty());
            }
        }
        faced
    }

    /// Visits the lane of each blockable attack on `target` by the pieces of `side` in `aiming`.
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

    /// The pieces of `side` that would attack `target` if exactly the squares in `occupied` held pieces.
    #[inline(always)]
    pub(crate) fn attackers<const N: usize>(&self, target: Square, side: Side, occupied: Bits<N>) -> Bits<N> {
        apart_if_wide::<N, _>(
            #[inline(always)]
            || self.find_attackers(self.aiming_at(target, side), target, side, occupied),
        )
    }

    /// Whether the royal of `side` would be attacked or faced on `target`, given the `occupied` squares.
    #[inline(always)]
    pub(in crate::game) fn is_unsafe_for_royal<const N: usize>(
        &self,
        target: Square,
        side: Side,
        occupied: Bits<N>,
    ) -> bool {
        apart_if_wide::<N, _>(
            #[inline(always)]
            || {
                self.find_attackers(self.aiming_at(target, !side), target, !side, occupied).any()
                    || self.faced(side, Bits::of(target), occupied).any()
            },
        )
    }

    /// The [`Position::landings`] that lie in `among`. For a royal, the squares on which it would be in check are left out.
    #[inline(always)]
    pub(crate) fn safe_landings<const N: usize>(&self, from: Square, side: Side, among: Bits<N>) -> Bits<N> {
        let landings = self.landings::<N>(from, side) & among;
        if landings.is_empty() || self.lane_checked_royal::<N>(side) != Some(from) {
            return landings;
        }
        let occupied = self.board.blockers().resized::<N>() - Bits::of(from);
        landings.into_iter().filter(|&to| !self.is_unsafe_for_royal(to, side, occupied)).collect()
    }

    /// The squares among `steps` to which the royal on `royal`, which is the mover's, can move safely.
    #[inline(always)]
    pub(in crate::game) fn safe_steps<const N: usize>(
        &self,
        safety: &Safety<N>,
        royal: Square,
        mut steps: Bits<N>,
    ) -> Bits<N> {
        if steps.is_empty() {
            return steps;
        }
        let (them, others) = (!self.turn, self.board.blockers().resized() - Bits::<N>::of(royal));
        let beside = if N == NARROW { Bits::EMPTY } else { Bits::of(royal).grown() };
        // With no enemy kind near, the squares beside the royal need no test.
        for to in steps - beside.when(safety.near.is_empty()) {
            let aiming =
                if beside.has(to) { self.aiming_among(safety.near, to, them) } else { self.aiming_at(to, them) };
            steps -= Bits::of(to).when(self.find_attackers(aiming, to, them, others).any());
        }
        steps - self.faced(self.turn, steps, others)
    }

    #[inline(always)]
    fn find_attackers<const N: usize>(
        &self,
        aiming: Sources<N>,
        target: Square,
        side: Side,
        occupied: Bits<N>,
    ) -> Bits<N> {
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
        in_width!(self.shape(), N => self.is_in_check_in::<N>(side))
    }

    #[inline(always)]
    pub(crate) fn is_in_check_in<const N: usize>(&self, side: Side) -> bool {
        match self.lane_checked_royal::<N>(side) {
            Some(royal) => self.attackers(royal, !side, self.board.blockers().resized::<N>()).any(),
            None => self.rules.royal().is_some() && self.is_checked_in(&self.trial_board(), side),
        }
    }

    /// Works out the checks and pins against the royal of `side`, which stands on `royal`.
    #[inline(always)]
    pub(crate) fn safety<const N: usize>(&self, royal: Square, side: Side) -> Safety<N> {
        let near = if N == NARROW { KindSet::NONE } else { self.kinds_near(royal, !side) };
        let mut enemies =
            if N == NARROW { self.aiming_at(royal, !side) } else { self.aiming_among(near, royal, !side) };
        // Where royals may not face, each aims at the other along its file.
        if let Some(slot) = self.rules.lane_checked_royal.filter(|_| !self.rules.may_face) {
            enemies.slides |= self.board.of_type(slot, !side).resized() & Bits::file(royal.x());
        }
        let occupied = self.board.blockers().resized();
        let (mut allowed, mut pinned, mut in_check) =
            (Safety::against_leaps(enemies.leaps), Bits::EMPTY, enemies.leaps.any());
        self.lanes(
            &enemies,
            royal,
            !side,
            #[inline(always)]
            |from, lane| {
                allowed &= lane.blocking_squares(occupied) | Bits::of(from);
                pinned |= lane.guards(occupied);
                in_check |= lane.is_open(occupied);
            },
        );
        Safety { allowed, pinned, in_check, enemies, near, royal: Some((royal, !side)) }
    }

    /// [`Safety::allowed`] for a move that empties the squares `vacated`.
    #[inline(always)]
    pub(crate) fn allowed_after<const N: usize>(&self, safety: &Safety<N>, vacated: Bits<N>) -> Bits<N> {
        let Some((royal, attacker)) = safety.royal else { return Bits::ALL };
        let enemies = safety.enemies.within(!vacated);
        let (mut allowed, occupied) = (Safety::against_leaps(enemies.leaps), self.board.blockers().resized() - vacated);
        self.lanes(
            &enemies,
            royal,
            attacker,
            #[inline(always)]
            |from, lane| allowed &= lane.blocking_squares(occupied) | Bits::of(from),
        );
        allowed
    }
}

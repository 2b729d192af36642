//! Dead positions, which nobody can win. No list says which pieces cannot mate: that follows from where they can go.

use itertools::Itertools;

use crate::game::{Capture, CapturedTo, Goal, NoMoves, Objective, Position, Rules, Scope};
use crate::grid::{Side, Square, SquareSet, WIDE};

impl Rules {
    /// Whether `side` can win only by mate or by counted checks. With `None`, whether that holds for both sides.
    pub(crate) fn is_won_only_by_mate(&self, side: Option<Side>) -> bool {
        let adds_no_win =
            |goal: &Goal| matches!(goal.objective, Objective::Checks(_)) || side.is_some_and(|side| !goal.is_for(side));
        self.royal().is_some()
            && self.no_moves() == NoMoves::Draw
            && self.goals.iter().all(adds_no_win)
            && self.losses.is_empty()
            && self.rule_set.impasse.is_none()
            && !self.rule_set.mated_side_wins
            && !self.has_tiebreak()
            && self.decisive_repetition().is_none()
            && self.wall().is_none()
            && !self.rule_set.drops.iter().any(|rule| rule.options.is_endless)
    }

    pub(crate) fn is_won_only_by_no_moves(&self) -> bool {
        !self.properties.breaks_shortcuts
            && self.decisive_repetition().is_none()
            && self.royal().is_none()
            && self.goals.is_empty()
            && self.no_moves() != NoMoves::Draw
            && self.capture() == Capture::Replace
    }
}

impl Position {
    pub(crate) fn is_dead(&self) -> bool {
        if self.rules.is_won_only_by_mate(None) {
            self.is_dead_by_placements()
                || self.is_dead_despite_blasts()
                || (!self.rules.properties.breaks_shortcuts
                    && self.is_all_confined()
                    && Side::BOTH.into_iter().all(|side| !self.could_cover_a_mate(side)))
        } else {
            self.rules.is_won_only_by_no_moves() && self.is_all_confined() && self.never_meet()
        }
    }

    /// Whether every piece but the royals keeps to a part of the board. This cheap test rules out most positions.
    fn is_all_confined(&self) -> bool {
        let territories = self.rules.territories();
        let is_free = |slot| self.rules.royal() != Some(slot) && !territories.is_confined(slot);
        !self.board.by_type().iter().enumerate().any(|(slot, pieces)| pieces.any() && is_free(slot))
    }

    /// The squares on which the pieces of `side` other than its royal could ever stand, and those that they could attack.
    fn territory_of(&self, side: Side) -> (SquareSet, SquareSet) {
        self.commoners(side).into_iter().fold(Default::default(), |(stands, covers), from| {
            let territory = self.territory_at(from, side);
            (stands | territory.stands, covers | territory.covers)
        })
    }

    /// Whether `side` could check the enemy royal and close every flight, if its pieces could be everywhere at once.
    pub(crate) fn could_cover_a_mate(&self, side: Side) -> bool {
        let Some(royal) = self.rules.royal().filter(|_| self.royal(!side).is_some()) else { return false };
        let ((_, covered), (blocked, _)) = (self.territory_of(side), self.territory_of(!side));
        let [ours, theirs] = [side, !side].map(|side| &self.rules.roles(side)[royal].tables);
        // Castling puts a piece where its own moves might not.
        self.may_yet_castle()
            || (self.shape().all() - self.board.walls()).into_iter().any(|victim| {
                let leaps = theirs.leaps(victim);
                let flights = (leaps.quiet & leaps.capture) - blocked - self.board.walls();
                let places = (self.shape().all() - leaps.capture - victim.set()).when(self.royal(side).is_some());
                let helps = places.into_iter().map(|helper| ours.stops(helper).capture).chain([SquareSet::EMPTY]);
                helps.into_iter().any(|help| ((flights | victim.set()) - covered - help).is_empty())
            })
    }

    /// Whether nothing can ever be captured, and neither side ever be without a move.
    fn never_meet(&self) -> bool {
        let territory = |from| {
            let side = if self.board.of_side(Side::White).has(from) { Side::White } else { Side::Black };
            self.territory_at(from, side)
        };
        let can_always_move = |side: Side, from: Square| {
            let (own, kin) = (territory(from), self.board.of_type(self.board.slot_at(from), side));
            let is_apart = |other| (territory(other).stands & own.stands).is_empty();
            own.is_connected && (own.stands - kin).any() && (self.board.pieces() - kin).into_iter().all(is_apart)
        };
        let takes_en_passant = |from| self.rules.en_passant_kinds.has(self.board.slot_at(from));
        self.state.en_passant.is_none()
            && self.board.walls().is_empty()
            && !self.may_yet_castle()
            && !self.board.pieces().into_iter().any(takes_en_passant)
            && Side::BOTH.into_iter().all(|side| {
                (self.territory_of(side).1 & self.territory_of(!side).0).is_empty()
                    && self.board.of_side(side).into_iter().any(|from| can_always_move(side, from))
            })
    }

    /// Whether the two royals and at most one more piece, on the board or in hand, can give mate in no placement at all.
    pub(crate) fn is_dead_by_placements(&self) -> bool {
        let (rules, board) = (&self.rules, &self.board);
        if board.pieces().len() > 3 || board.walls() != rules.start.walls || !rules.is_won_only_by_mate(None) {
            return false;
        }
        let (Some(royal), [Some(white), Some(black)]) = (rules.royal(), Side::BOTH.map(|side| self.royal(side))) else {
            return false;
        };
        let third = (board.pieces() - white.set() - black.set()).first().and_then(|square| board.piece_at(square));
        let standing = third.iter().flat_map(|piece| [piece.slot(), piece.origin()].map(|slot| (slot, piece.side())));
        let held = rules.slots().cartesian_product(Side::BOTH).filter(|&(slot, side)| board.held(slot, side) > 0);
        let can_mate = |extra| self.can_mate_with(royal, extra);
        match board.pieces().len() + board.held_count() {
            2 => !can_mate(None),
            // Where captured pieces go to a hand, the third piece may come to serve either side.
            3 => !standing.chain(held).any(|(slot, side)| {
                can_mate(Some((slot, side)))
                    || (rules.captured_to() == CapturedTo::Hand && can_mate(Some((slot, !side))))
            }),
            _ => false,
        }
    }

    pub(super) fn can_mate_with(&self, royal: usize, extra: Option<(usize, Side)>) -> bool {
        let known = &self.rules.can_mate[extra.map_or(0, |(slot, side)| 1 + 2 * slot + side.index())];
        let could_be_another =
            |side| self.rules.roles(side)[royal].promotes || self.royals(side) != self.board.of_type(royal, side);
        extra.is_some_and(|(slot, side)| self.rules.is_royal(slot) || self.rules.roles(side)[slot].promotes)
            || Side::BOTH.into_iter().any(could_be_another)
            || !self.rules.rule_set.effects.is_empty()
            || *known.get_or_init(|| {
                let (mut trial, corner) = (Position::empty(&self.rules), Square::at(0, 0));
                trial.board.flip_walls(self.board.walls());
                let pieces = [(royal, Side::White), (royal, Side::Black)].into_iter().chain(extra);
                let indices = pieces.map(|(slot, side)| {
                    trial.board.add(slot, side.owner(), corner);
                    trial.board.lift::<WIDE>(corner)
                });
                let indices = indices.collect_vec();
                trial.some_placement_mates(&indices)
            })
    }

    /// Where a piece is worth placing. Once the royals stand and cannot attack each other, that is only where it could check.
    fn useful_squares(&self, index: usize) -> SquareSet {
        let sources =
            |slot: usize, side: Side| Some(self.rules.roles(side)[slot].tables.sources(self.royal(!side)?).any());
        let could_check = |side| Some(sources(self.rules.royal()?, side)?.has(self.royal(side)?));
        let piece = self.board.piece(index).filter(|_| Side::BOTH.map(could_check) == [Some(false); 2]);
        piece.and_then(|piece| sources(piece.slot(), piece.side())).unwrap_or(SquareSet::ALL)
    }

    fn some_placement_mates(&mut self, unplaced: &[usize]) -> bool {
        let Some((&index, rest)) = unplaced.split_first() else {
            return Side::BOTH.into_iter().any(|side| {
                self.turn = side;
                self.is_in_check(side)
                    && !self.is_in_check(!side)
                    && (self.rules.counts_checks || self.count_moves(Scope::All) == 0)
            });
        };
        (self.board.vacant() & self.useful_squares(index)).into_iter().any(|square| {
            self.board.put::<WIDE>(index, square);
            let mates = self.some_placement_mates(rest);
            self.board.lift::<WIDE>(square);
            mates
        })
    }
}

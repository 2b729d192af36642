//! Whether a side could ever give mate, even with its opponent's help. If it cannot, it gets only a draw when
//! the opponent runs out of time.

use crate::game::{Move, Position};
use crate::grid::{Side, Square, SquareSet, WIDE};

/// A piece that has been taken off the board for a trial, and the squares on which it may be put back.
#[derive(Clone, Copy)]
struct LiftedPiece {
    /// The piece's index in the board's list of pieces.
    index: usize,
    slot: usize,
    squares: SquareSet,
}

impl Position {
    /// Whether `side` could still win. An answer of `false` is proved, while `true` is also given in case of doubt.
    pub(crate) fn could_ever_win(&self, side: Side) -> bool {
        if !self.rules.is_won_only_by_mate(Some(side)) {
            return true;
        }
        // The proofs below do not hold under these rules, so only a bare royal can be ruled out.
        if self.rules.properties.breaks_shortcuts {
            let is_bare = self.board.of_side(side).len() == usize::from(self.royal(side).is_some())
                && (self.rules.royals().len() == 1 || self.commoners(!side).is_empty())
                && !self.rules.has_hands()
                && !self.rules.has_effects;
            return !is_bare || self.rules.royal().is_some_and(|royal| self.can_mate_with(royal, None));
        }
        // The search over placements would miss mates that need a hurdle, a promotion or castling.
        let is_plain = |from, owner| {
            let movements = self.rules.kind(self.board.slot_at(from)).movements();
            let needs_hurdle = movements.iter().any(|movement| movement.path.needs_hurdle());
            !needs_hurdle && !self.territory_at(from, owner).promotes
        };
        let is_plain_army = |owner| {
            let may_castle = |from| self.castles_of(owner).any(|castle| [castle.king, castle.partner].contains(&from));
            self.royal(owner).is_some()
                && self.board.of_side(owner).into_iter().all(|from| is_plain(from, owner))
                && !self.commoners(owner).into_iter().any(may_castle)
        };
        let can_try_all_placements = self.commoners(side).len() == 1 && Side::BOTH.into_iter().all(is_plain_army);
        self.could_cover_a_mate(side) && (!can_try_all_placements || self.has_helpmate(side))
    }

    /// Whether some placement of the two royals and the one other piece of `side` leads to a helpmate.
    fn has_helpmate(&self, side: Side) -> bool {
        let mut trial = self.clone();
        trial.turn = !side;
        (trial.state.castling, trial.state.en_passant) = Default::default();
        let mut lift = |from: Square, owner: Side| {
            let slot = self.board.slot_at(from);
            // The royal may have castled, so it may be anywhere.
            let is_royal = self.royal(owner) == Some(from);
            let squares = if is_royal { self.shape().all() } else { self.territory_at(from, owner).stands };
            LiftedPiece { index: trial.board.lift::<WIDE>(from), slot, squares }
        };
        let placed: Vec<LiftedPiece> = self.board.of_side(side).into_iter().map(|from| lift(from, side)).collect();
        let Some(royal) = self.royal(!side).map(|from| lift(from, !side)) else { return false };
        let helpers: Vec<LiftedPiece> = self.commoners(!side).into_iter().map(|from| lift(from, !side)).collect();
        trial.any_placement(&placed, &mut |trial| {
            // A mated royal is in check, so it is tried only on squares that `side` could attack.
            let stops = |from| trial.rules.roles(side)[trial.board.slot_at(from)].tables.stops(from).capture;
            let squares = trial.board.of_side(side).into_iter().fold(SquareSet::EMPTY, |all, from| all | stops(from));
            trial.any_placement(&[LiftedPiece { squares, ..royal }], &mut |trial| trial.is_mate_with(&helpers))
        })
    }

    fn any_placement(&mut self, pieces: &[LiftedPiece], test: &mut dyn FnMut(&mut Position) -> bool) -> bool {
        let Some((piece, rest)) = pieces.split_first() else { return test(self) };
        (piece.squares - self.board.blockers()).into_iter().any(|square| {
            self.board.put::<WIDE>(piece.index, square);
            let passes = self.any_placement(rest, test);
            self.board.lift::<WIDE>(square);
            passes
        })
    }

    /// Whether the side to move is mated here, or would be with some of its own `helpers` in its way.
    fn is_mate_with(&mut self, helpers: &[LiftedPiece]) -> bool {
        // No helper can block a leap, so a position with the enemy royal attacked by one stays illegal.
        let checks_by_leap = |from: Square| {
            let leaps = self.role_at(from).tables.leaps(from).capture;
            self.royal(!self.turn).is_some_and(|royal| leaps.has(royal))
        };
        if !self.is_in_check(self.turn) || self.board.of_side(self.turn).into_iter().any(checks_by_leap) {
            return false;
        }
        // Every escape must be stopped, so it is enough to try the one that the fewest squares can stop.
        let stoppers = self.legal_moves().into_iter().map(|mv| self.squares_that_block(mv));
        let Some(squares) = stoppers.min_by_key(|set| set.len()) else { return true };
        helpers.iter().enumerate().any(|(place, helper)| {
            // Identical helpers give the same result, so only the first of them is tried.
            let is_new =
                !helpers[..place].iter().any(|other| (other.slot, other.squares) == (helper.slot, helper.squares));
            let rest = [&helpers[..place], &helpers[place + 1..]].concat();
            let helper = LiftedPiece { squares: helper.squares & squares, ..*helper };
            is_new && self.any_placement(&[helper], &mut |trial| trial.is_mate_with(&rest))
        })
    }

    /// The empty squares on which a piece of the mover's own could help to prevent `mv`.
    fn squares_that_block(&self, mv: Move) -> SquareSet {
        let (tables, occupied) = (&self.role_at(mv.from).tables, self.board.blockers());
        let leaps = tables.leaps(mv.from);
        let is_leap = if occupied.has(mv.to) { leaps.capture } else { leaps.quiet }.has(mv.to);
        (if is_leap { mv.to.set() } else { tables.lane_squares(mv.from, mv.to) | mv.to.set() }) - occupied
    }
}

#[cfg(test)]
mod tests {
    use crate::{Catalog, Game, Side};

    #[test]
    fn a_side_can_win_on_time_only_if_some_play_lets_it_mate() {
        let rules = Catalog::built_in().rules("chess").unwrap();
        for (white, black, could) in [
            ("8", "q7", false),
            ("N7", "q7", false),
            ("N7", "qq6", false),
            ("B7", "r7", false),
            ("B7", "rr5q", false),
            ("B7", "b7", false),
            ("B7", "1b6", true),
            ("N7", "r7", true),
            ("N7", "qb6", true),
            ("B7", "n7", true),
            ("NN6", "8", true),
            ("R7", "q7", true),
        ] {
            let game = Game::from_fen(&rules, &format!("{black}/6k1/8/8/8/8/{white}/3K4")).unwrap();
            assert_eq!(game.position().could_ever_win(Side::White), could, "{white} against {black}");
        }
    }
}

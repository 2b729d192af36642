//! Dead positions. No list says which pieces cannot mate: every placement is tried, once per game.

use super::{NoMoves, Position, Scope};
use crate::grid::Side;

impl Position {
    pub(crate) fn is_dead(&self) -> bool {
        let terms = &self.rules.terms;
        if self.board.piece_count() > 3 || !terms.goals.is_empty() || terms.no_moves != NoMoves::Draw {
            return false;
        }
        let (Some(royal), Some(white), Some(black)) = (terms.royal, self.royal(Side::White), self.royal(Side::Black))
        else {
            return false;
        };
        let extra =
            (self.board.occupied() - white.set() - black.set()).first().and_then(|square| self.board.piece_at(square));
        let extra = extra.map(|piece| (piece.slot(), piece.side()));
        let promotes = |(slot, side): (usize, Side)| self.rules.roles(side)[slot].promotion_zone.any();
        let known = &self.rules.can_mate[extra.map_or(0, |(slot, side)| 1 + 2 * slot + side.index())];
        !extra.is_some_and(promotes)
            && !*known.get_or_init(|| {
                let mut trial = Position::empty(&self.rules);
                let pieces = [(royal, Side::White), (royal, Side::Black)].into_iter().chain(extra);
                let indices: Vec<usize> = pieces
                    .map(|(slot, side)| {
                        trial.board.add(slot, side.owner(), white);
                        trial.board.lift(white)
                    })
                    .collect();
                trial.some_placement_mates(&indices)
            })
    }

    fn some_placement_mates(&mut self, unplaced: &[usize]) -> bool {
        let Some((&index, rest)) = unplaced.split_first() else {
            return Side::BOTH.into_iter().any(|side| {
                self.turn = side;
                self.is_in_check(side) && !self.is_in_check(!side) && self.count_moves(Scope::All) == 0
            });
        };
        (!self.board.occupied()).into_iter().any(|square| {
            self.board.put(index, square);
            let mates = self.some_placement_mates(rest);
            self.board.lift(square);
            mates
        })
    }
}

//! Shortcuts for the last two plies of a win, where nearly all of a proof's positions lie.

use super::prover::{Attack, Prover};
use super::table::Breadth;
use crate::cpu::in_width;
use crate::game::{Goal, NoMoves};
use crate::grid::{Bits, Square};

impl Prover {
    /// Whether no quiet move can meet a goal or leave the enemy without a move.
    #[inline(always)]
    pub(super) fn only_a_capture_could_win(&self, attack: Attack) -> bool {
        let (position, rules, enemy) = (&self.state.position, self.state.position.rules(), !attack.side);
        let board = position.board();
        // One quiet move cannot fill two squares.
        let stays_free =
            |from| (rules.roles(enemy)[board.slot_at(from)].tables.leaps(from).quiet - board.blockers()).has_several();
        !rules.properties.breaks_shortcuts
            && rules.royal().is_none()
            && !position.may_yet_castle()
            && !rules.properties.can_lose_by_moving
            && !self.state.nears_repetition(1)
            && (rules.no_moves() == NoMoves::Draw || board.of_side(enemy).into_iter().any(stays_free))
            && self.distances[attack.side.index()].to_squares(position, attack.breadth, 2) > 1
    }

    /// With the defender to move and two plies left, returns a square on which the attacker will meet a goal unless the
    /// defender captures or occupies it.
    #[inline(always)]
    pub(super) fn threat(&self, attack: Attack, plies: u16) -> Option<Square> {
        let position = &self.state.position;
        let (board, rules) = (position.board(), position.rules());
        let mv = self.killers[1][0]
            .filter(|_| plies == 2 && !rules.properties.breaks_shortcuts && position.turn() != attack.side)?;
        let piece = board.piece_at(mv.from).filter(|piece| piece.side() == attack.side)?;
        let role = &rules.roles(attack.side)[piece.slot()];
        let cannot_be_hindered = rules.royal().is_none()
            && !position.may_yet_castle()
            && !rules.properties.forces_moves
            && mv.promotion().is_none()
            && (role.tables.leaps(mv.from).quiet - board.blockers() - role.promotion_zone).has(mv.to);
        let can_end_first = || {
            self.state.may_end_by_rule_at_once()
                || self.distances[(!attack.side).index()].to_squares(position, Breadth::Exhaustive, 2) <= 1
        };
        let meets = |goal: &Goal| {
            goal.is_for(attack.side)
                && goal.counts(piece.slot())
                && in_width!(board.shape(), N => {
                    let pieces = (goal.pieces::<N>(board, attack.side) - Bits::of(mv.from)) | Bits::of(mv.to);
                    goal.is_met_by(pieces, attack.side)
                })
        };
        (cannot_be_hindered && rules.goals.iter().any(meets) && !can_end_first()).then_some(mv.to)
    }

    /// Removes the moves from `first` on that lose to a [`Prover::threat`] on `square`.
    #[inline(always)]
    pub(super) fn keep_only_defences(&mut self, first: usize, square: Square) {
        for index in (first..self.moves.len()).rev() {
            let mv = self.moves[index];
            if mv.to != square && self.state.position.victims(mv).is_empty() {
                self.moves.swap_remove(index);
            }
        }
    }
}

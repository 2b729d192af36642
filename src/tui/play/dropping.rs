//! The moves that carry no piece across the board: drops and passes.

use super::Play;
use crate::game::{Move, Notation};
use crate::grid::{Square, SquareSet};
use crate::tui::Context;
use crate::tui::dialog::Menu;

impl Play {
    /// The squares where a person may drop the selected kind, or any kind if none is selected.
    pub(super) fn drop_squares(&self) -> SquareSet {
        self.available_moves().into_iter().filter(|&mv| self.drops_selected_kind(mv)).map(|mv| mv.to).collect()
    }

    fn drops_selected_kind(&self, mv: Move) -> bool {
        self.held_for(mv).is_some_and(|slot| self.in_hand.is_none_or(|held| held == slot))
    }

    /// The kind that a drop takes from the hand, on whichever face it is dropped.
    pub(super) fn held_for(&self, mv: Move) -> Option<usize> {
        let slot = mv.dropped()?;
        Some(self.shown().position().droppable(self.shown().turn()).find(|kind| kind.slot == slot)?.held_as)
    }

    /// The drops that choosing `square` could mean.
    pub(super) fn drops_at(&self, square: Square) -> Vec<Move> {
        let place = self.shown().position().resting_place(square);
        self.available_moves().into_iter().filter(|&mv| mv.to == place && self.drops_selected_kind(mv)).collect()
    }

    /// Where stones fall, moves the cursor to where one would land in its column, or to the top of a full one.
    pub(super) fn settle_cursor(&mut self) {
        let (game, x) = (self.shown(), self.cursor.square.x());
        let landings =
            game.board().vacant() & SquareSet::file(x) & (game.board().blockers().stepped(0, 1) | SquareSet::rank(0));
        // A wall can give a column several such squares, and the cursor is then free to choose.
        if game.rules().has_falling_stones() && !landings.has_several() {
            self.cursor.square = landings.first().unwrap_or(Square::at(x, self.shape().ranks() - 1));
        }
    }

    /// Whether one digit is a whole move.
    pub(crate) fn takes_digits(&self) -> bool {
        self.session.game.rules().notation() == Notation::Columns && self.shape().files() <= 9
    }

    /// The kind that Enter drops without asking.
    pub(super) fn ready_kind(&self) -> Option<usize> {
        let position = self.shown().position();
        self.in_hand.or(position.stone()).filter(|_| !position.is_mid_move())
    }

    /// Selects a kind in the hand of the side to move, or deselects it.
    pub(super) fn hold(&mut self, slot: usize, context: &mut Context) {
        if let Some(reason) = self.why_cannot_move() {
            return context.refuse(reason);
        }
        if !self.available_moves().iter().any(|mv| mv.dropped() == Some(slot)) {
            let position = self.shown().position();
            let square = position.board().vacant().first().unwrap_or(self.cursor.square);
            let (name, reason) = (position.rules().kind_name(slot), position.why_no_drop(slot, square));
            return context.refuse(format!(
                "the {name} has no square to go to; on {}, {reason}",
                position.rules().square_name(square)
            ));
        }
        (self.in_hand, self.cursor.selected) = (Some(slot).filter(|_| self.in_hand != Some(slot)), None);
    }

    /// Selects the next kind that can be dropped, or none after the last.
    pub(super) fn hold_next(&mut self, context: &mut Context) {
        let kinds = self.available_moves().into_iter().filter_map(|mv| self.held_for(mv));
        match kinds.filter(|&slot| Some(slot) > self.in_hand).min() {
            Some(slot) => self.hold(slot, context),
            None if self.in_hand.take().is_some() => {}
            None => context.refuse(self.why_cannot_move().unwrap_or("you have nothing that can be dropped now")),
        }
    }

    /// Drops on `square`, asks which kind, or refuses. Returns `false` if no drop can have been meant.
    pub(super) fn try_drop(&mut self, square: Square, context: &mut Context) -> bool {
        let (position, rules) = (self.shown().position(), self.shown().rules());
        let has_room = (position.board().vacant() & SquareSet::file(square.x())).any();
        match (self.ready_kind(), &*self.drops_at(square)) {
            (Some(_), &[only]) => self.play(only, context),
            (_, drops @ [_, ..]) => context.offer(self.drop_menu(drops, context)),
            (Some(_), []) if rules.has_falling_stones() && !has_room => {
                context.refuse_move(format!("column {} is full", rules.notation().file_name(square, self.shape())))
            }
            (Some(slot), []) => context.refuse_move(position.why_no_drop(slot, position.resting_place(square))),
            (None, []) => return false,
        }
        true
    }

    fn drop_menu(&self, drops: &[Move], context: &Context) -> Menu {
        let item = |&mv: &Move| Some(self.kind_item(mv, mv.dropped()?, context));
        Menu::new(
            format!("Drop on {}", self.shown().rules().square_name(drops[0].to)),
            drops.iter().filter_map(item).collect(),
        )
    }

    pub(super) fn must_pass(&self) -> bool {
        self.shown().rules().has_passes() && self.available_moves() == [Move::PASS]
    }

    pub(super) fn pass(&mut self, context: &mut Context) {
        match self.why_cannot_move() {
            Some(reason) => context.refuse(reason),
            None if self.available_moves().contains(&Move::PASS) => self.play(Move::PASS, context),
            None => context.refuse_move(self.shown().position().why_no_pass()),
        }
    }
}

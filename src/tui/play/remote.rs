//! Playing against a person on another machine. The screen's session is then a copy of the network game's.

use super::Play;
use crate::session::{ActionError, PlayerAction};
use crate::store::error_message;
use crate::tui::Context;
use crate::tui::command::{Change, Command};
use crate::tui::dialog::Dialog;

impl Play {
    /// Whether a game against a remote player is under way, in which the computer gives no help.
    pub(crate) fn is_against_remote(&self) -> bool {
        self.session.seating.has_remote() && self.session.game.outcome().is_none()
    }

    pub(super) fn is_remote_turn(&self) -> bool {
        self.is_against_remote() && self.session.game.turn() != self.user_side()
    }

    /// Copies the network game, and says whether its position or outcome has changed.
    fn copy_session(&mut self, context: &mut Context) -> bool {
        let Some(game) = context.network.as_mut().map(|network| &mut network.game) else { return false };
        game.tree.clone_from(&self.session.tree);
        if let Some(session) = game.session() {
            self.session = session;
        }
        self.revision.replace(game.revision()).is_some_and(|shown| shown != game.revision())
    }

    pub(super) fn apply_remotely(
        &mut self,
        action: PlayerAction<'_>,
        context: &mut Context,
    ) -> Result<(), ActionError> {
        let applied = context.network.as_mut().map_or(Ok(()), |network| network.game.apply(action));
        if self.copy_session(context) {
            self.game_changed(context);
        }
        applied.map_err(|error| ActionError::NotNow(error_message(&error)))
    }

    /// Shows what the other player has done.
    pub(super) fn follow_remote(&mut self, context: &mut Context) {
        let parts = |play: &Play| play.session.game.keys().len();
        let (before, was_remote_turn, was_over) = (parts(self), self.is_remote_turn(), !self.is_against_remote());
        if !self.copy_session(context) {
            return;
        }
        let (premove, cursor) = (self.premove.take(), self.cursor.clone());
        // A choice of promotion or drop was for a position that is gone.
        let is_move = |command: &Command| matches!(command, Command::Game(Change::Move(_)));
        context.dialog.take_if(
            |dialog| matches!(dialog, Dialog::Menu(menu) if menu.items.iter().any(|item| is_move(&item.command))),
        );
        if parts(self) <= before || self.is_in_variation() {
            self.browser = None;
        }
        self.coach.forget_review();
        self.shows_threats = false;
        self.game_changed(context);
        if was_over && self.is_against_remote() {
            context.say("Your opponent had moved in time, so the game goes on.");
        } else if parts(self) < before && self.is_against_remote() {
            context.say("The move is taken back.");
        } else if was_remote_turn && self.is_against_remote() {
            self.answer_reply(premove, cursor, context);
        }
    }
}

//! Looking at earlier positions, and trying other moves there, while the game itself stays whole.

use super::Play;
use crate::game::{Game, Move, MoveError};
use crate::tui::Context;

pub(super) struct Browser {
    /// The game at the position on the screen. In a side line, the later moves are on its redo stack.
    pub(super) game: Game,
    /// After how many plies of the game the side line leaves it.
    pub(super) branch: Option<usize>,
}

impl Play {
    /// The game as the screen shows it.
    pub(crate) fn shown(&self) -> &Game {
        self.browser.as_ref().map_or(&self.session.game, |browser| &browser.game)
    }

    pub(crate) fn ply(&self) -> usize {
        self.shown().played().len()
    }

    pub(super) fn branch(&self) -> Option<usize> {
        self.browser.as_ref()?.branch
    }

    /// The ply on the screen, if that position belongs to the game and not to a side line.
    pub(super) fn ply_in_game(&self) -> Option<usize> {
        Some(self.ply()).filter(|&ply| self.branch().is_none_or(|branch| ply <= branch))
    }

    /// The ply on the screen or, in a side line, the ply at which that left the game.
    pub(super) fn nearest_ply_in_game(&self) -> usize {
        self.ply().min(self.branch().unwrap_or(usize::MAX))
    }

    /// Whether the game is imported or over, which allows side lines and review.
    pub(crate) fn is_study(&self) -> bool {
        self.session.is_imported || self.session.game.outcome().is_some()
    }

    pub(super) fn go_to(&mut self, plies: usize, is_side_line: bool) {
        match &mut self.browser {
            Some(Browser { game, branch: Some(_) }) if is_side_line => {
                while game.played().len() > plies && game.undo() {}
                while game.played().len() < plies && game.redo() {}
            }
            _ => {
                let is_earlier = plies < self.session.game.played().len();
                self.browser = is_earlier.then(|| Browser { game: self.session.game.after(plies), branch: None });
            }
        }
        self.deselect();
        self.idle_square = Some(self.cursor.square);
    }

    /// A single step keeps to the side line, if there is one. A jump to either end leaves it.
    pub(super) fn browse(&mut self, step: isize) {
        self.go_to(self.ply().saturating_add_signed(step), step.unsigned_abs() == 1);
    }

    pub(super) fn go_to_mark(&mut self, step: isize, context: &mut Context) {
        let ply = self.nearest_ply_in_game();
        let marked =
            self.session.notes.iter().filter(|(_, note)| !note.judgement().is_empty()).map(|(&plies, _)| plies);
        let mut marked = marked.filter(|&plies| plies <= self.session.game.played().len());
        match if step > 0 { marked.find(|&plies| plies > ply) } else { marked.rfind(|&plies| plies < ply) } {
            Some(plies) => self.go_to(plies, false),
            None => context.say(if step > 0 { "No later move has a mark." } else { "No earlier move has a mark." }),
        }
    }

    /// Plays a move in an earlier position. It follows the game if it can, or else a side line.
    pub(super) fn explore(&mut self, mv: Move) -> Result<(), MoveError> {
        let (ply, is_in_game) = (self.ply(), self.ply_in_game().is_some());
        if is_in_game && self.session.game.played().get(ply).is_some_and(|next| next.moves().eq([mv])) {
            self.go_to(ply + 1, self.branch().is_some_and(|branch| ply < branch));
        } else if let Some(browser) = &mut self.browser {
            browser.game.play_on(mv)?;
            browser.branch = Some(browser.branch.map_or(ply, |branch| branch.min(ply)));
            (self.cursor.selected, self.hint, self.in_hand) = (None, None, None);
        }
        Ok(())
    }
}

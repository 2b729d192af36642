//! [`Session::apply`], through which every player acts on the game, whether a person or the computer.

use std::time::Duration;

use super::{Player, Session};
use crate::computer::{Computer, Level, Limits};
use crate::game::{Game, Move, MoveError};
use crate::grid::Side;

/// The computer declines a draw when it is ahead by more than this many centipawns.
const DRAW_MARGIN: i32 = 60;

#[derive(Clone, Copy, Debug)]
pub(crate) enum PlayerAction<'a> {
    /// Plays a move, or one part of a turn.
    Move(Move),
    /// Plays a turn that is written as text, with commas between its parts. It plays all of them or none.
    Turn(&'a str),
    Resign,
    /// Ends the game in a draw, unless the opponent is the computer and declines.
    OfferDraw,
    Undo,
    Redo,
    /// Takes back the side's last turn, whole or begun, and any reply to it. Nothing is left to redo.
    TakeBack,
    /// Ends the game because the side's clock has run out.
    LoseOnTime,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ActionError {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("it is not {0}'s turn")]
    OutOfTurn(Side),
    #[error("the computer declines: it thinks that it is ahead")]
    DrawDeclined,
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("there is no move to redo")]
    NothingToRedo,
    /// A network game does not allow the action now.
    #[error("{0}")]
    NotNow(String),
}

impl Session {
    /// Carries out `action` if `side` may take it now. A refused action changes nothing.
    ///
    /// Only the side to move may move. Either side may resign or offer a draw while the game lasts, and may undo or
    /// redo at any time.
    pub(crate) fn apply(&mut self, side: Side, action: PlayerAction<'_>) -> Result<(), ActionError> {
        match action {
            PlayerAction::Undo => self.step(Game::undo).then_some(()).ok_or(ActionError::NothingToUndo)?,
            PlayerAction::Redo => self.step(Game::redo_past_end).then_some(()).ok_or(ActionError::NothingToRedo)?,
            _ if let Some(outcome) = self.game.outcome() => return Err(MoveError::Over(outcome).into()),
            PlayerAction::Resign => self.game.resign(side),
            PlayerAction::OfferDraw if self.computer_declines_draw(side) => return Err(ActionError::DrawDeclined),
            PlayerAction::OfferDraw => self.game.agree_draw(),
            PlayerAction::TakeBack => self.take_back(side)?,
            _ if side != self.game.turn() => return Err(ActionError::OutOfTurn(side)),
            PlayerAction::LoseOnTime => self.lose_on_time(),
            PlayerAction::Move(mv) => self.play(mv)?,
            PlayerAction::Turn(text) => {
                for mv in self.game.position().read_parts(text)? {
                    // A draw by rule can end the game before the turn's last part.
                    if self.game.outcome().is_none() {
                        self.play(mv)?;
                    }
                }
            }
        }
        if matches!(action, PlayerAction::Undo | PlayerAction::TakeBack) {
            self.unrate();
        }
        self.follow_game();
        // Resigning or agreeing a draw discards the undone turns, so their clock readings must go too.
        if let Some(clock) = &mut self.clock {
            clock.readings.truncate(self.game.positions_between_turns());
        }
        Ok(())
    }

    fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let (mover, mut times) = (self.game.turn(), Side::BOTH.map(|side| self.time_left(side).unwrap_or_default()));
        self.game.play(mv)?;
        self.tags.remove_ending_tags();
        if let Some(clock) = &mut self.clock {
            clock.readings.truncate(self.game.turns().count());
            if !self.game.position().is_mid_turn() {
                times[mover.index()] += clock.control.increment;
                clock.readings.push(times);
                clock.spent = Duration::ZERO;
            }
        }
        Ok(())
    }

    /// The number of plies before the last turn of `side`, whole or begun, if it has had one.
    pub(crate) fn last_turn_of(&self, side: Side) -> Option<usize> {
        (0..self.game.turns().count()).rfind(|&index| self.game.mover(index) == side)
    }

    fn take_back(&mut self, side: Side) -> Result<(), ActionError> {
        let plies = self.last_turn_of(side).ok_or(ActionError::NothingToUndo)?;
        // The time that was spent on a begun turn stays spent.
        if let Some(clock) = self.clock.as_mut().filter(|_| plies < self.game.played().len()) {
            clock.spent = Duration::ZERO;
        }
        self.game = self.game.after(plies);
        Ok(())
    }

    /// Undoes or redoes a turn. Against the computer, it takes a second step to reach the person's turn.
    fn step(&mut self, step: fn(&mut Game) -> bool) -> bool {
        let stepped = step(&mut self.game);
        if stepped && self.is_computers_turn() && self.seating.players.contains(&Player::Human) {
            step(&mut self.game);
        }
        if let Some(clock) = self.clock.as_mut().filter(|_| stepped) {
            clock.spent = Duration::ZERO;
        }
        stepped
    }

    fn computer_declines_draw(&self, offered_by: Side) -> bool {
        if self.seating.sole_human() != Some(offered_by) {
            return false;
        }
        let (mut computer, mut score) = (Computer::new(Level::default(), 0), 0);
        computer.think(&self.game, Limits::default(), |progress| score = progress.lines[0].score);
        (if self.is_computers_turn() { score } else { -score }) > DRAW_MARGIN
    }
}

#[cfg(test)]
mod tests {
    use super::PlayerAction::{OfferDraw, Redo, Resign, Turn, Undo};
    use super::*;
    use crate::catalog::{Catalog, GameChoice};
    use crate::grid::Side::{Black, White};
    use crate::session::Seating;

    fn session(name: &str, fen: Option<&str>) -> Session {
        let rules = Catalog::built_in().rules(name).unwrap();
        let game = fen.map_or_else(|| Game::new(&rules), |fen| Game::from_fen(&rules, fen).unwrap());
        Session::new(game, GameChoice::plain(name), Seating { seed: 1, ..Seating::hot_seat() }, "1+2".parse().ok())
    }

    #[test]
    fn only_the_side_to_move_may_move() {
        let mut chess = session("chess", None);
        let e4 = PlayerAction::Move(chess.game.read_move("e4").unwrap());
        for action in [e4, Turn("e4")] {
            assert_eq!(chess.apply(Black, action), Err(ActionError::OutOfTurn(Black)));
        }
        assert_eq!(chess.apply(White, e4), Ok(()));
        for illegal in [e4, Turn("e4"), Turn("--"), Turn(""), Turn("e5,Nf3")] {
            assert!(matches!(chess.apply(Black, illegal), Err(ActionError::Move(_))), "{illegal:?}");
        }
        assert_eq!(chess.apply(Black, Turn("e5")), Ok(()));
        assert!(chess.game.history().eq(["e4", "e5"]));
    }

    #[test]
    fn a_typed_turn_is_played_whole_or_not_at_all_and_earns_one_increment() {
        let mut checkers = session("checkers", Some("7p/8/3p1p2/8/3p4/2P5/8/8 w"));
        assert!(checkers.apply(White, Turn("c3e5,e5e6")).is_err());
        assert_eq!(checkers.game.turns().count(), 0);
        assert_eq!(checkers.apply(White, Turn("c3e5,e5c7")), Ok(()));
        assert_eq!((checkers.game.turn(), checkers.time_left(White)), (Black, Some(Duration::from_secs(62))));
    }

    #[test]
    fn a_side_may_resign_out_of_turn_and_then_only_undo_is_left() {
        let mut chess = session("chess", None);
        assert_eq!(chess.apply(Black, Resign), Ok(()));
        let outcome = chess.game.outcome().unwrap();
        assert_eq!(outcome.winner, Some(White));
        for action in [Turn("e4"), Resign, OfferDraw] {
            assert_eq!(chess.apply(White, action), Err(MoveError::Over(outcome).into()));
        }
        assert_eq!((chess.apply(White, Undo), chess.game.outcome()), (Ok(()), None));
        assert_eq!(chess.apply(White, Undo), Err(ActionError::NothingToUndo));
        assert_eq!((chess.apply(Black, Redo), chess.game.outcome()), (Ok(()), Some(outcome)));
        assert_eq!(chess.apply(Black, Redo), Err(ActionError::NothingToRedo));
    }

    #[test]
    fn the_computer_declines_a_draw_only_when_it_is_ahead() {
        for (fen, is_declined) in [("q3k3/8/8/8/8/8/8/4K3", true), ("4k3/8/8/8/8/8/8/Q3K3", false)] {
            for turn in ["w", "b"] {
                let mut chess = session("chess", Some(&format!("{fen} {turn}")));
                chess.seating.players[1] = Player::Computer;
                assert_eq!(chess.apply(White, OfferDraw).err(), is_declined.then_some(ActionError::DrawDeclined));
                assert_eq!(chess.game.outcome().map(|outcome| outcome.winner), (!is_declined).then_some(None));
            }
        }
    }
}

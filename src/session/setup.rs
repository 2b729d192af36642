//! A position of one game that is being set up, and so need not be legal yet.

use std::sync::Arc;

use crate::board::Board;
use crate::catalog::GameChoice;
use crate::game::{Game, Position, PositionError, Rules, Setup};
use crate::grid::{Side, Square};

const MOST_HELD: usize = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupEdit {
    /// Puts the kind in this slot on a square, in place of whatever is there.
    Place(usize, Side, Square),
    Remove(Square),
    Move(Square, Square),
    Wall(Square),
    /// Adds a piece of the kind in this slot to a hand.
    Give(usize, Side),
    TakeAway(usize, Side),
    ChangeTurn,
    /// The index is among [`Rules::castling_rights`].
    Castling(usize),
    Clear,
    Reset,
}

#[derive(Clone, Debug)]
pub(crate) struct SetupDraft {
    pub(crate) rules: Arc<Rules>,
    pub(crate) choice: GameChoice,
    /// Every letter in it is one of the game's.
    pub(crate) setup: Setup,
    pub(crate) is_edited: bool,
}

impl SetupDraft {
    pub(crate) fn of(game: &Game, choice: GameChoice) -> SetupDraft {
        SetupDraft { rules: Arc::clone(game.rules()), choice, setup: game.position().setup(), is_edited: false }
    }

    /// Takes the position in a FEN, which need not be legal, but must have the game's own kinds.
    pub(crate) fn read(&mut self, text: &str) -> Result<(), PositionError> {
        let mut setup = Setup::read_for(text, &self.rules)?;
        let mut letters = setup.pieces().map(|piece| piece.1).chain(setup.hands.iter().copied());
        letters.try_for_each(|letter| self.rules.known_slot(letter, "in that position").map(drop))?;
        drop(letters);
        match Position::new(&self.rules, &setup) {
            Ok(position) => setup = position.setup(),
            Err(_) => self.rules.drop_unusable_rights(&mut setup),
        }
        (self.setup, self.is_edited) = (setup, true);
        Ok(())
    }

    pub(crate) fn game(&self) -> Result<Game, PositionError> {
        Position::new(&self.rules, &self.setup).map(Game::at)
    }

    pub(crate) fn board(&self) -> Board {
        let (rules, mut board) = (&self.rules, Board::of_shape(self.setup.shape));
        rules.slots().for_each(|slot| _ = board.intern(rules.kind(slot)));
        board.flip_walls(self.setup.walls);
        for (square, letter, side) in self.setup.pieces() {
            rules.slot_of(letter).into_iter().for_each(|slot| _ = board.push_piece(slot, slot, side, square));
        }
        for letter in &self.setup.hands {
            rules.slot_of(*letter).into_iter().for_each(|slot| board.hold(slot, letter.side(), 1));
        }
        board
    }

    fn may_hold(&self, slot: usize, side: Side) -> bool {
        let is_dropped = self.rules.drop_tables(side).iter().any(|table| table.slot == slot && !table.is_endless);
        is_dropped && !self.rules.is_royal(slot)
    }

    /// A refused edit changes nothing.
    pub(crate) fn edit(&mut self, edit: SetupEdit) -> Result<(), String> {
        // What the earlier moves left behind, such as an en passant square, goes with any change.
        let Setup { letters, walls, origins, hands, shows_hands, turn, castling, checks, .. } = self.setup.clone();
        let empty = Setup { shows_hands, turn, ..Setup::empty(self.setup.shape) };
        let (rules, mut setup) =
            (&self.rules, Setup { letters, walls, origins, hands, castling, checks, ..empty.clone() });
        let clear = |setup: &mut Setup, square: Square| {
            setup.walls -= square.set();
            setup.origins.retain(|origin| origin.0 != square);
            setup.letters[square].take()
        };
        match edit {
            SetupEdit::Place(slot, side, square) => {
                clear(&mut setup, square);
                setup.put(square, rules.letter(slot), side);
            }
            SetupEdit::Remove(square) | SetupEdit::Move(square, _)
                if setup.letters[square].is_none() && !walls.has(square) =>
            {
                return Err(format!("there is no piece on {}", rules.square_name(square)));
            }
            SetupEdit::Remove(square) => _ = clear(&mut setup, square),
            SetupEdit::Move(from, to) => {
                let letter = clear(&mut setup, from);
                clear(&mut setup, to);
                setup.letters[to] = letter;
            }
            SetupEdit::Wall(square) => {
                clear(&mut setup, square);
                setup.walls |= square.set() - walls;
            }
            SetupEdit::Give(slot, side) if !self.may_hold(slot, side) => {
                return Err(format!("no {} is ever held in hand in this game", rules.kind_name(slot)));
            }
            SetupEdit::Give(..) if setup.hands.len() >= setup.shape.area().min(MOST_HELD) => {
                return Err("the hands are full".to_owned());
            }
            SetupEdit::Give(slot, side) => setup.hands.push(rules.letter(slot).of(side)),
            SetupEdit::TakeAway(slot, side) => {
                let place = setup.hands.iter().position(|&held| held == rules.letter(slot).of(side));
                setup.hands.remove(
                    place.ok_or_else(|| format!("{} holds no {}", rules.side_name(side), rules.kind_name(slot)))?,
                );
            }
            SetupEdit::ChangeTurn => setup.turn = !turn,
            SetupEdit::Castling(index) if !rules.toggle_castling_right(&mut setup, index) => {
                return Err("the pieces for that castling are not on their squares".to_owned());
            }
            SetupEdit::Castling(_) => {}
            SetupEdit::Clear => setup = empty,
            SetupEdit::Reset => setup = Game::new(rules).position().setup(),
        }
        rules.drop_unusable_rights(&mut setup);
        (self.setup, self.is_edited) = (setup, true);
        Ok(())
    }
}

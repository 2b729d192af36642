//! A game that starts from a free board, with that board's kinds joined in.

use std::sync::Arc;

use super::keys::broken_requirements;
use super::resolve::compile::playable;
use super::{Catalog, folded};
use crate::board::Board;
use crate::game::{
    Capture, CapturedTo, Definition, DropOptions, DropRule, GoalRule, Kinds, Objective, PositionError, RuleSet, Rules,
    Setup,
};
use crate::grid::{Region, Side};
use crate::piece::free_letter;

/// The ways to win that a game with no base can be given without writing it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Victory {
    TakeAll,
    FarRank,
    Line(usize),
    /// Checkmating the kind with this name wins.
    Checkmate(String),
    LastMove,
}

/// Where the pieces that a side may drop come from, in such a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Supply {
    None,
    Captured,
    Endless,
}

impl Catalog {
    /// Makes a game with no base, which has only the kinds on the board.
    pub(crate) fn invented(
        &self,
        board: &Board,
        turn: Side,
        (capture, supply): (Capture, Supply),
        victory: &Victory,
    ) -> Result<Arc<Rules>, PositionError> {
        let objective = match *victory {
            Victory::TakeAll => Some(Objective::FewerThan(1)),
            Victory::FarRank => Some(Objective::Reach { region: Region::LAST_RANK, count: 1 }),
            Victory::Line(length) => Some(Objective::Line { length, on: Region::Anywhere }),
            Victory::Checkmate(_) | Victory::LastMove => None,
        };
        let rule_set =
            RuleSet { capture, goals: objective.into_iter().map(GoalRule::plain).collect(), ..RuleSet::default() };
        let start = Setup::empty(board.shape());
        let bare = Definition {
            name: String::new(),
            about: String::new(),
            kinds: Vec::new(),
            start,
            rule_set,
            presentation: Arc::default(),
        };
        let mut game = self.with_board(bare, board, turn)?;
        if let Victory::Checkmate(name) = victory {
            game.rule_set.royals.extend(game.kinds.iter().position(|kind| kind.0.name() == name));
        }
        if supply != Supply::None {
            let RuleSet { royals, .. } = &game.rule_set;
            let kinds: Vec<usize> = (0..game.kinds.len()).filter(|slot| !royals.contains(slot)).collect();
            if kinds.is_empty() {
                return Err(PositionError::new("there is no kind to drop", "add one besides the royal"));
            }
            let kinds = if royals.is_empty() { Kinds::default() } else { kinds.into() };
            let options = DropOptions { is_endless: supply == Supply::Endless, ..DropOptions::default() };
            game.rule_set.drops = [DropRule { kinds, on: Region::Anywhere, side: None, options }].into();
            game.rule_set.captured_to = if supply == Supply::Captured { CapturedTo::Hand } else { CapturedTo::Removed };
        }
        playable(game)
    }

    /// Makes `board` the start of `rules`. Where both have a kind of one name, the board's is played.
    pub(crate) fn starting_from(&self, rules: &Rules, board: &Board, turn: Side) -> Result<Arc<Rules>, PositionError> {
        playable(self.with_board(rules.definition(), board, turn)?)
    }

    fn with_board(&self, mut game: Definition, board: &Board, turn: Side) -> Result<Definition, PositionError> {
        game.start = Setup { turn, walls: board.walls(), ..Setup::empty(board.shape()) };
        // The position is played as it stands, so nothing is shuffled.
        (game.rule_set.shape, game.rule_set.shuffle) = (board.shape(), game.rule_set.shuffle.map(|_| Region::NOWHERE));
        game.rule_set.regions_off_board().pop().map_or(Ok(()), |mistake| Err(mistake.1))?;
        if let Some(broken) = broken_requirements(&game.rule_set).next() {
            return Err(PositionError::new(broken.message, broken.help));
        }
        for piece in board.pieces().into_iter().filter_map(|square| board.piece_at(square)) {
            let kind = piece.kind();
            let letter = match game.kinds.iter_mut().find(|entry| folded(entry.0.name()) == folded(kind.name())) {
                Some(entry) => {
                    entry.0 = Arc::clone(kind);
                    entry.1
                }
                None => {
                    let is_taken = |letter| game.kinds.iter().any(|entry| entry.1 == letter);
                    let usual =
                        self.kind_entry(kind.name()).map(|entry| entry.letter).filter(|&letter| !is_taken(letter));
                    let too_many =
                        || PositionError::new("more than 26 kinds would be in play", "remove some from the board");
                    let letter = usual.or_else(|| free_letter(kind.name(), is_taken)).ok_or_else(too_many)?;
                    game.kinds.push((Arc::clone(kind), letter));
                    letter
                }
            };
            game.start.put(piece.last_square(), letter, piece.side());
        }
        Ok(game)
    }
}

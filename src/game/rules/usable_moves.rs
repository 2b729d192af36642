//! Which of a kind's moves it can make in one game. That depends on how the game captures, and on where pieces start.

use crate::game::{Capture, CapturedTo, Rules};
use crate::grid::{Side, SquareSet};
use crate::piece::{ConcretePieceType, Movement, Only, Path, region_in_words};
use crate::reach::reachable;
use crate::text::with_article;

impl Rules {
    /// A kind as it acts in this game, for the words that describe it.
    pub(crate) fn kind_in_play(&self, slot: usize) -> ConcretePieceType {
        self.kind(slot).with_movements(|movement| match self.capture() {
            Capture::Replace => Some(movement),
            Capture::Jump if movement.path == Path::Hop => Some(movement),
            Capture::Jump if movement.path == Path::Screen && self.jumps().is_flying => Some(movement),
            Capture::Jump => movement.may_move().then_some(Movement { only: Some(Only::Move), ..movement }),
            // Here every move goes to an empty square, and any of them may capture what is near it.
            Capture::None | Capture::Surround | Capture::Touch => {
                movement.may_move().then_some(Movement { only: None, ..movement })
            }
        })
    }

    /// Whether a move itself can take a piece, by landing on it or by jumping it.
    pub(crate) fn has_capturing_moves(&self) -> bool {
        matches!(self.capture(), Capture::Replace | Capture::Jump)
    }

    /// A kind as its diagram shows it. Where pieces are taken from beside them, no square is marked as a capture.
    pub(crate) fn kind_in_diagram(&self, slot: usize) -> ConcretePieceType {
        self.kind_in_play(slot).with_movements(|movement| {
            Some(if self.has_capturing_moves() { movement } else { Movement { only: Some(Only::Move), ..movement } })
        })
    }

    /// One phrase for each way in which a kind moves in this game.
    pub(crate) fn moves_in_words(&self, slot: usize) -> Vec<String> {
        let mut phrases = self.kind_in_play(slot).phrases(self.shape(), "never captures");
        phrases.extend(self.unreachable_origin(slot).map(|place| format!("never stands on {place} in this game")));
        phrases
    }

    /// The same in one clause, as in `a runner moves along its rank, over any piece`.
    pub(crate) fn moves_in_a_clause(&self, slot: usize) -> String {
        format!("{} {}", with_article(self.kind_name(slot)), self.moves_in_words(slot).join("; "))
    }

    /// The squares, in words, that one of a kind's moves must start from, if a side's pieces can never get there.
    pub(crate) fn unreachable_origin(&self, slot: usize) -> Option<String> {
        let is_promoted_to = self.promotions().iter().any(|rule| rule.piece != slot && rule.to.contains(&slot));
        let is_made =
            is_promoted_to || self.captured_to() == CapturedTo::Flipped || self.has_effects || self.has_gates();
        let can_appear = |side| is_made || self.drop_table(slot, side).is_some();
        let origin = Side::BOTH.into_iter().filter(|&side| !can_appear(side)).find_map(|side| {
            let tables = &self.roles(side)[slot].tables;
            let pieces = self.start.pieces().filter(|piece| (piece.1, piece.2) == (self.letter(slot), side));
            let squares: SquareSet =
                pieces.flat_map(|piece| reachable(piece.0, |at| tables.stops(at).either())).collect();
            let mut origins = self.kind(slot).movements().iter().map(|movement| movement.from);
            origins.find(|origin| squares.any() && (origin.on(self.shape()).of(side) & squares).is_empty())
        })?;
        region_in_words(origin, self.shape())
    }
}

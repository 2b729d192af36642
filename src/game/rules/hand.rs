//! The pieces that a side holds, and what a promoted piece goes back to a hand as.

use crate::game::{CapturedTo, Position, PositionError, Rules, Setup};
use crate::grid::{Side, Square};
use crate::piece::Letter;

impl Rules {
    /// Whether a side can hold pieces.
    pub(crate) fn has_hands(&self) -> bool {
        self.captured_to() == CapturedTo::Hand
            || self.has_gates()
            || Side::BOTH.into_iter().any(|side| self.drop_tables(side).iter().any(|kind| !kind.is_endless))
    }

    /// For a kind with a letter such as `+P`, the slot of the kind `P`. It is `None` unless captured pieces are demoted.
    pub(in crate::game) fn plain_form(&self, slot: usize) -> Option<usize> {
        let letter = Some(self.letter(slot)).filter(|letter| letter.has_plus && self.demotes())?;
        self.slot_of(Letter::plain(letter.character))
    }

    /// The kind that a piece written as `Q~` was promoted from, which is the first kind that can promote to it.
    fn usual_origin(&self, slot: usize) -> Option<usize> {
        let rule = self.promotions().iter().find(|rule| rule.piece != slot && rule.to.contains(&slot))?;
        Some(self.plain_form(rule.piece).unwrap_or(rule.piece))
    }

    /// The kind that a piece goes to a hand as, once it has been promoted from `origin` to `slot`.
    pub(in crate::game) fn origin_after(&self, origin: usize, slot: usize) -> usize {
        if self.demotes() { self.plain_form(slot).unwrap_or(origin) } else { slot }
    }

    /// Whether captured pieces go to a hand, and lose their promotions there.
    fn demotes(&self) -> bool {
        self.captured_to() == CapturedTo::Hand && self.rule_set.demotes
    }

    pub(crate) fn check_plus_letters(&self) -> Result<(), PositionError> {
        let is_orphan = |&slot: &usize| self.letter(slot).has_plus && self.plain_form(slot).is_none();
        let Some(slot) = self.slots().find(is_orphan).filter(|_| self.demotes()) else {
            return Ok(());
        };
        let (letter, name) = (self.letter(slot), self.kind(slot).name());
        Err(PositionError::new(
            format!("a captured {name} ({letter}) goes to a hand as {}, and no kind has that letter", letter.character),
            "add that kind to `pieces`, or give this one a plain letter in `letters`",
        ))
    }
}

impl Position {
    /// Each piece in a hand, as a FEN lists them.
    pub(in crate::game) fn letters_in_hand(&self) -> Vec<Letter> {
        let of_kind = |side, slot| vec![self.rules.letter(slot).of(side); self.board.held(slot, side)];
        Side::BOTH.into_iter().flat_map(|side| self.rules.slots().flat_map(move |slot| of_kind(side, slot))).collect()
    }

    /// The promoted pieces that a FEN must mark, each with its earlier letter unless `~` would say the same.
    pub(in crate::game) fn origins(&self) -> Vec<(Square, Option<Letter>)> {
        let mark = |square: Square| {
            let piece = self.board.piece_at(square)?;
            let (slot, origin) = (piece.slot(), piece.origin());
            let letter = (self.rules.usual_origin(slot) != Some(origin)).then(|| self.rules.letter(origin));
            (origin != self.rules.origin_after(slot, slot)).then_some((square, letter))
        };
        let squares =
            (0..self.shape().ranks()).rev().flat_map(|y| (0..self.shape().files()).map(move |x| Square::at(x, y)));
        squares.filter_map(mark).collect()
    }

    pub(in crate::game) fn fill_hands(&mut self, setup: &Setup) -> Result<(), PositionError> {
        let rules = &self.rules;
        if !setup.hands.is_empty() && !rules.has_hands() {
            let cause = format!("the position has pieces in hand, and {} has no hands", rules.name());
            return Err(PositionError::new(cause, "remove them, or give the game `drops`"));
        }
        for &letter in &setup.hands {
            let slot = rules.known_slot(letter, "in hand")?;
            if !rules.is_endless(slot, letter.side()) {
                self.board.hold(slot, letter.side(), 1);
            }
        }
        for &(square, letter) in setup.origins.iter().filter(|_| rules.demotes()) {
            let Some(index) = self.board.index_at(square) else { continue };
            let slot = self.board.slot_at(square);
            let origin = match letter {
                Some(letter) => rules.known_slot(letter, &format!("on {square}"))?,
                None => rules.usual_origin(slot).ok_or_else(|| {
                    PositionError::new(format!("nothing is promoted to the piece on {square}"), "remove its `~`")
                })?,
            };
            if rules.is_royal(origin) && !rules.is_royal(slot) {
                return Err(PositionError::new(format!("the piece on {square} was never royal"), "remove that mark"));
            }
            self.board.retype(index, slot, rules.origin_after(origin, slot));
        }
        Ok(())
    }
}

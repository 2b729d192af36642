//! Impasse: a side wins by entering the enemy's camp with its royal and enough material.

use crate::game::{KindSet, Kinds, Position, Rules};
use crate::grid::{Area, Region, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Impasse<Kind = usize> {
    pub(crate) on: Region,
    /// How many pieces besides the royal must stand in the region.
    pub(crate) pieces: u8,
    /// The points that each side needs.
    pub(crate) points: [u16; 2],
    pub(crate) major: Kinds<Kind>,
}

/// A major piece scores this, and any other piece one.
const MAJOR_POINTS: usize = 5;

impl<Kind> Impasse<Kind> {
    /// The 27-point rule, in which the first player needs one point more.
    pub(crate) fn usual(major: Kinds<Kind>) -> Impasse<Kind> {
        Impasse { on: Region::Facing(Area { last_ranks: 3, ..Area::NOWHERE }), pieces: 10, points: [28, 27], major }
    }
}

impl Position {
    /// Whether the side to move has won by impasse.
    #[inline(always)]
    pub(crate) fn wins_by_impasse(&self) -> bool {
        self.rules.rule_set.impasse.as_ref().is_some_and(|rule| self.meets_impasse(rule))
    }

    fn meets_impasse(&self, rule: &Impasse) -> bool {
        let (rules, side) = (&self.rules, self.turn);
        let zone = rules.impasse_zone.of(side);
        if !self.royal(side).is_some_and(|royal| zone.has(royal)) {
            return false;
        }
        let entered = self.commoners(side) & zone;
        let points = |slot| {
            let count = (self.board.of_type(slot, side) & entered).len() + self.board.held(slot, side);
            count * if rule.major.contains(&slot) { MAJOR_POINTS } else { 1 }
        };
        entered.len() >= rule.pieces.into()
            && rules.slots().map(points).sum::<usize>() >= rule.points[side.index()].into()
            && !self.is_mid_turn()
            && !self.is_in_check(side)
    }
}

impl Rules {
    pub(super) fn impasse_in_words(&self) -> Option<String> {
        let (rule, royal) = (self.rule_set.impasse.as_ref()?, self.royal_name()?);
        let points = match rule.points {
            [white, black] if white == black => format!("{white} points"),
            [white, black] => format!("{white} points ({}: {black})", self.side_name(Side::Black)),
        };
        let scores = if rule.major.is_empty() {
            "Each piece scores 1".to_owned()
        } else {
            format!("Each {} scores {MAJOR_POINTS}, and any other piece 1", self.names(KindSet::of(&rule.major)))
        };
        Some(format!(
            "You win if your turn begins with your {royal} out of check on {}, at least {} more of your pieces there, \
             and {points} among those and your hand. {scores}.",
            self.zone_name(self.impasse_zone, None),
            rule.pieces
        ))
    }
}

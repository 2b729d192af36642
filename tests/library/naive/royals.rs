//! Check, and the other rules that royals bring.

use std::collections::BTreeSet;

use super::{Position, Rules, Square, own};

impl Rules {
    pub(super) fn royal_letters(&self) -> &'static str {
        match (self.royal, self.keys.has_two_royals) {
            (None, _) => "",
            (Some('K'), has_two) => ["K", "KR"][usize::from(has_two)],
            (_, has_two) => ["R", "RK"][usize::from(has_two)],
        }
    }

    pub(super) fn royals(&self, position: &Position, white: bool) -> Vec<Square> {
        let is_royal = |square: &Square| self.royal_letters().contains(position.pieces[square].to_ascii_uppercase());
        position.squares_of(white).filter(is_royal).collect()
    }

    /// One in hand counts only if a side can have no other.
    pub(super) fn has_a_royal(&self, position: &Position, white: bool) -> bool {
        let is_held = self.royal_letters().chars().any(|royal| position.hands.contains(&own(royal, white)));
        !self.royals(position, white).is_empty() || (is_held && self.keys.spare_royals.is_empty())
    }

    pub(super) fn checkers(&self, position: &Position, white: bool) -> BTreeSet<Square> {
        let checkers_of = |&royal: &Square| {
            let spares_their_own = |&from: &Square| {
                let mut after = position.clone();
                after.shift(from, royal);
                self.blow_up(&mut after, royal);
                self.royals(position, !white).is_empty() || !self.royals(&after, !white).is_empty()
            };
            self.captors(position, royal, !white).into_iter().filter(spares_their_own).collect::<Vec<_>>()
        };
        let each: Vec<_> = self.royals(position, white).iter().map(checkers_of).collect();
        let is_check = match self.keys.spare_royals {
            "all safe" => true,
            "one safe" => each.iter().all(|checkers| !checkers.is_empty()),
            _ => each.len() == 1,
        };
        each.into_iter().flatten().filter(|_| is_check).collect()
    }

    pub(super) fn in_check(&self, position: &Position, white: bool) -> bool {
        !self.checkers(position, white).is_empty()
    }

    pub(super) fn royals_see_each_other(&self, position: &Position) -> bool {
        let (&[one], &[other]) = (&self.royals(position, true)[..], &self.royals(position, false)[..]) else {
            return false;
        };
        let is_between = |&at: &Square| {
            at != one && at != other && (at.0 - one.0) * (at.0 - other.0) <= 0 && (at.1 - one.1) * (at.1 - other.1) <= 0
        };
        (one.0 == other.0 || (one.1 == other.1 && self.keys.facing != "false"))
            && !position.pieces.keys().any(is_between)
    }

    pub(super) fn royals_face(&self, position: &Position) -> bool {
        ["false", "never"].contains(&self.keys.facing) && self.royals_see_each_other(position)
    }

    pub(super) fn is_challenged(&self, position: &Position) -> bool {
        self.keys.facing == "challenge" && self.royals_see_each_other(position)
    }

    pub(super) fn is_allowed(&self, before: &Position, after: &Position) -> bool {
        let white = before.white_moves;
        let is_gone = |white| !self.royals(before, white).is_empty() && self.royals(after, white).is_empty();
        let gives_forbidden_check = || self.keys.no_checks && self.in_check(after, !white);
        let is_safe = || !self.royals_face(after) && !self.in_check(after, white) && !gives_forbidden_check();
        let blows_up_theirs =
            self.keys.blast.is_some() && is_gone(!white) && before.began_with_royal[usize::from(white)];
        !is_gone(white) && (blows_up_theirs || is_safe())
    }
}

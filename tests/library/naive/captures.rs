//! What a piece that has arrived takes, and what becomes of that.

use super::step::Region;
use super::{Position, Rules, Square, own};

pub fn around((x, y): Square) -> impl Iterator<Item = Square> {
    (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| (x + dx, y + dy))).filter(move |&square| square != (x, y))
}

impl Rules {
    pub(super) fn demotes(&self) -> bool {
        self.keys.captured == "hand" && !self.keys.stays_promoted
    }

    /// The enemies that the piece on `at` takes by standing there.
    pub(super) fn neighbours_taken(&self, position: &Position, at @ (x, y): Square) -> Vec<Square> {
        let white = position.pieces[&at].is_uppercase();
        let run = |(beside_x, beside_y): Square| {
            let stop = |k: i32| (x + k * (beside_x - x), y + k * (beside_y - y));
            let end = (1..=16).find(|&k| !position.holds(stop(k), !white)).unwrap();
            let counts = (beside_x == x || beside_y == y || self.keys.has_diagonals)
                && end - 1 <= self.keys.longest.unwrap_or(16);
            let is_hostile = |region: Region| position.has(stop(end)) && region.holds(stop(end), !white, position.size);
            let is_closed = position.holds(stop(end), white) || self.keys.hostile.is_some_and(is_hostile);
            (1..end).filter(|_| counts && is_closed).map(stop).collect::<Vec<_>>()
        };
        match self.capture {
            "surround" => around(at).flat_map(run).collect(),
            "touch" => around(at).filter(|&square| position.holds(square, !white)).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn take(&self, position: &mut Position, square: Square, captor_is_white: bool) {
        position.rights.retain(|right| right.0 != square && right.1 != square);
        position.gates.remove(&square);
        if self.keys.captured == "flipped" {
            position.pieces.entry(square).and_modify(|letter| *letter = own(*letter, captor_is_white));
            return;
        }
        let Some(letter) = position.pieces.remove(&square) else { return };
        let was_promoted =
            position.promoted.remove(&square) || (self.demotes() && self.keys.has_plus && "Yy".contains(letter));
        let (kind, white) = (if was_promoted { 'P' } else { letter.to_ascii_uppercase() }, letter.is_lowercase());
        if self.keys.captured == "hand"
            && (!self.royal_letters().contains(kind) || ["true", "one safe"].contains(&self.keys.spare_royals))
            && !self.is_endless(kind, white)
        {
            position.hands.push(own(kind, white));
            position.hands.sort_unstable();
        }
    }

    /// After a capture on `at`.
    pub(super) fn blow_up(&self, position: &mut Position, at: Square) {
        let Some(spared) = self.keys.blast else { return };
        let goes = |square: &Square| {
            position
                .pieces
                .get(square)
                .is_some_and(|letter| *letter != '*' && !spared.contains(letter.to_ascii_uppercase()))
        };
        for square in around(at).filter(goes).chain([at]).collect::<Vec<_>>() {
            self.take(position, square, true);
        }
    }
}

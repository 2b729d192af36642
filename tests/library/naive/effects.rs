//! What a move does to its own piece, and the return of a captured piece.

use super::turns::Arrival;
use super::{Position, Rules, Square, own};

impl Rules {
    /// Where the piece ends up, and its letter there. `choice` is its kind, if it could choose one.
    pub(super) fn by_effects(
        &self,
        position: &Position,
        (from, to): (Square, Square),
        captures: bool,
        choice: Option<char>,
    ) -> (Square, char) {
        let letter = position.pieces[&from].to_ascii_uppercase();
        let (mut end, mut kind, mut white) = (to, choice.unwrap_or(letter), position.white_moves);
        for effect in self.keys.effects.iter().filter(|effect| captures || effect.after == "move") {
            match (effect.what, letter) {
                _ if !effect.letters.is_empty() && !effect.letters.contains(letter) => {}
                ("stays", _) => end = from,
                ("changes side", _) => white = !position.white_moves,
                _ if choice.is_some() => {}
                ("turns over", 'P') if self.keys.has_plus => kind = 'Y',
                ("turns over", 'Y') if self.keys.has_plus => kind = 'P',
                ("turns over", _) => {}
                (new, _) => kind = new.parse().unwrap(),
            }
        }
        let is_royal = self.royal_letters().contains([letter, kind]);
        (end, own(kind, if is_royal { position.white_moves } else { white }))
    }

    pub(super) fn with_rebirth(&self, before: &Position, mut arrival: Arrival) -> Arrival {
        let (&[(x, y)], "reborn") = (&arrival.victims[..], self.keys.captured) else { return arrival };
        let letter = before.pieces[&(x, y)];
        let homes: Vec<Square> = before.start.iter().filter(|entry| *entry.1 == letter).map(|entry| *entry.0).collect();
        let is_unlike = |home: Square| if homes.len() > 2 { home.0 != x } else { (home.0 + home.1 + x + y) % 2 == 1 };
        let home =
            homes.iter().min_by_key(|&&home| (is_unlike(home), (home.0 - x).abs().max((home.1 - y).abs()), home));
        if let Some(&home) = home {
            arrival.after.pieces.entry(home).or_insert(letter);
        }
        arrival
    }
}

//! What a game calls its sides and kinds, how it writes its moves, and how it looks. None of it affects play.

use std::collections::BTreeMap;

use super::{Look, Notation, Rules};
use crate::grid::{Side, Square, Zone};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Presentation {
    /// White's name and then Black's.
    pub(crate) sides: Option<[String; 2]>,
    /// What players call some kinds, by each kind's name in lower case.
    pub(crate) names: BTreeMap<String, String>,
    pub(crate) notation: Notation,
    pub(crate) look: Look,
}

impl Rules {
    /// What players call `side`, such as Red or Sente.
    pub(crate) fn side_name(&self, side: Side) -> &str {
        self.presentation.sides.as_ref().map_or(side.into(), |names| &names[side.index()])
    }

    /// A piece as a player would point it out, as in `the pawn on 7f`.
    pub(crate) fn piece_name(&self, slot: usize, square: Square) -> String {
        format!("the {} on {}", self.kind_name(slot), self.square_name(square))
    }

    /// Names the squares of `side`, or of both sides if there is none, as the board labels them.
    pub(crate) fn zone_name(&self, zone: Zone, side: Option<Side>) -> String {
        // A column's number names no square, and the numbers of draughts cannot span a rectangle.
        let is_fit = |notation: &Notation| !matches!(notation, Notation::Columns | Notation::Numbers);
        let notation = Some(self.notation()).filter(is_fit).unwrap_or_default();
        let names = [Notation::file_name, Notation::rank_name, Notation::square_name];
        let labels = |square| names.map(|name| name(notation, square, self.shape()));
        match side {
            Some(side) => zone.labelled_words_for(side, &labels),
            None => zone.words_for_both(self.side_name(Side::Black), &labels),
        }
    }

    /// The name that the game's `names` key gives the kind in `slot`.
    pub(crate) fn given_name(&self, slot: usize) -> Option<&str> {
        self.presentation.names.get(&self.kind(slot).name().to_lowercase()).map(String::as_str)
    }

    /// What players call the kind in `slot`. It keeps its full name if a swap has brought in a namesake.
    pub(crate) fn kind_name(&self, slot: usize) -> &str {
        let usual = |slot| self.given_name(slot).unwrap_or(self.kind(slot).name());
        let is_shared = self.slots().any(|other| other != slot && usual(other) == usual(slot));
        if is_shared { self.kind(slot).name() } else { usual(slot) }
    }
}

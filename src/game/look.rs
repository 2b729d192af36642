//! How a game's board and pieces are drawn.

use std::collections::BTreeMap;

use super::{Need, Rules};
use crate::grid::Side;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) board: BoardStyle,
    /// The board's colour. With `None`, it is the theme's.
    pub(crate) colour: Option<Colour>,
    pub(crate) pieces: PieceStyle,
    /// White's colour and then Black's.
    pub(crate) piece_colours: Option<[Colour; 2]>,
    pub(crate) has_star_points: bool,
    pub(crate) has_rank_1_at_top: bool,
    /// The symbols that White's and Black's pieces show in place of a kind's own.
    pub(crate) symbols: BTreeMap<char, [char; 2]>,
    /// The words that are written in the river of a board of points.
    pub(crate) river: Option<String>,
}

impl Look {
    /// What White and Black show for a kind with this symbol.
    pub(crate) fn symbols_for(&self, own: char) -> [char; 2] {
        self.symbols.get(&own).copied().unwrap_or([own; 2])
    }

    /// Each character of the river, after the number of its gap between files. Words that do not fit are left out.
    pub(crate) fn river_characters(&self, files: i32) -> Vec<(i32, char)> {
        let words: Vec<&str> = self.river.iter().flat_map(|river| river.split_whitespace()).collect();
        let mut characters = Vec::new();
        for (place, word) in (0..).zip(&words) {
            let [start, end] = [place, place + 1].map(|place| place * (files - 1) / words.len() as i32);
            let spare = end - start - word.chars().count() as i32;
            characters.extend((start + spare / 2..).zip(word.chars()).filter(|_| spare >= 0));
        }
        characters
    }
}

impl Rules {
    /// Whether every move drops a stone that falls down its column, so that choosing the column is enough.
    pub(crate) fn has_falling_stones(&self) -> bool {
        let falls = |side| matches!(self.drop_tables(side), [stone] if stone.is_endless && stone.needs(Need::Support));
        Side::BOTH.into_iter().all(falls) && !self.has_moving_kinds() && self.wall().is_none()
    }

    pub(crate) fn has_moving_kinds(&self) -> bool {
        self.slots().any(|slot| !self.kind(slot).movements().is_empty())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum BoardStyle {
    #[default]
    Chequered,
    /// Squares of one colour, with lines between them.
    Ruled,
    /// Lines, with the pieces on their crossings.
    Points,
    /// An upright frame with a hole for each square.
    Frame,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum PieceStyle {
    /// Each kind's picture, or else its symbol.
    #[default]
    Figures,
    Discs,
    /// Tiles that point at the enemy.
    Wedges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Colour {
    White,
    Black,
    Red,
    Yellow,
    Green,
    Blue,
    Wood,
}

//! How a game's board and pieces are drawn.

use std::collections::BTreeMap;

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

//! What PGN's `Variant` tag and UCI's `UCI_Variant` call the built-in games.

use super::STANDARD;
use crate::catalog::{Catalog, squeezed};

/// The rows of the table: each game's own name, and then its names in other programs.
fn table() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("../../../assets/pgn-names.tsv").lines().skip(1).map(|line| line.split('\t').collect())
}

/// The catalog's name for a variant.
pub(crate) fn game_named<'a>(variant: &'a str, catalog: &'a Catalog) -> &'a str {
    let wanted = squeezed(variant);
    let is_alike = |name: &&str| squeezed(name) == wanted;
    if catalog.has_game(variant) {
        variant
    } else if wanted.is_empty() {
        STANDARD
    } else {
        let known = table().find(|names| names.iter().any(is_alike)).map(|names| names[0]);
        let own = catalog.game_called(variant);
        // A user's own game comes before another name for a built-in one, but never before PGN's default.
        known.filter(|&name| name == STANDARD).or(own).or(known).unwrap_or(variant)
    }
}

/// A built-in game's name as lichess spells it.
pub(super) fn exported(game: &str) -> &str {
    table().find(|names| names[0] == game && game != STANDARD).map_or(game, |names| names[1])
}

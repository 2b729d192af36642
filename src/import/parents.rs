//! The variants that are built into Fairy-Stockfish, which a file may take as parents.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::ini;
use super::variant::Variant;

pub(super) struct Parent {
    pub(super) variant: Variant,
    /// Our built-in game that is nearest to this parent.
    pub(super) ours: Option<&'static str>,
}

const TEXT: &str = include_str!("../../assets/parents.ini");

pub(super) static PARENTS: LazyLock<HashMap<&str, Parent>> = LazyLock::new(|| {
    let mut parents = HashMap::<_, Parent>::new();
    for section in ini::read(TEXT).1 {
        let value_of = |key| section.entries.iter().find(|entry| entry.key == key).and_then(|entry| entry.value);
        let above = section.parent.map(|name| &parents[name]);
        let mut variant = Variant::new(&section, above.map(|above| &above.variant), false);
        variant.has_endless_drops |= value_of("endless").is_some();
        variant.has_impasse |= value_of("impasse").is_some();
        parents.insert(section.name, Parent { variant, ours: value_of("ours") });
    }
    parents
});

/// Whether the game of this name is played with hidden pieces.
pub(super) fn has_hidden_pieces(name: &str) -> bool {
    static NAMES: LazyLock<Option<&str>> =
        LazyLock::new(|| ini::read(TEXT).0.iter().find(|entry| entry.key == "hidden")?.value);
    NAMES.iter().flat_map(|names| names.split_whitespace()).any(|other| other.eq_ignore_ascii_case(name))
}

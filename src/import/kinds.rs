//! Chooses a kind for each piece: a built-in one where that fits, or else one that the new file defines.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::army::{Army, Unit};
use super::piece_types::PieceType;
use crate::catalog::Catalog;
use crate::game::Rules;
use crate::grid::Shape;
use crate::piece::{ConcretePieceType, Letter, Movement, spelled_out};

/// A kind, and the letter that it has where a game gives it no other.
pub(super) type Lettered = (Arc<ConcretePieceType>, Letter);

/// The built-in kinds, and then those that the file has defined so far.
pub(super) struct KindPool {
    kinds: Vec<Lettered>,
    built_in: usize,
}

fn moves_on(kind: &ConcretePieceType, shape: Shape) -> HashSet<Movement> {
    spelled_out(&kind.movements().iter().map(|movement| movement.fixed_on(shape)).collect::<Vec<_>>())
}

fn is_wide(kind: &ConcretePieceType) -> bool {
    kind.symbol().width() == Some(2)
}

/// Turns `dragonHorse` into `dragon-horse`, and drops what a name or a shell could not take.
fn plain_name(name: &str) -> String {
    let part = |c: char| match c {
        'A'..='Z' => format!("-{}", c.to_ascii_lowercase()),
        'a'..='z' | '0'..='9' => c.to_string(),
        _ => "-".to_owned(),
    };
    name.chars().map(part).collect::<String>().split('-').filter(|word| !word.is_empty()).join("-")
}

impl Army<'_> {
    fn symbol(&self, unit: &Unit) -> char {
        let is_pawn = unit.sides().any(|side| self.variant.promotes_as_a_pawn(unit.piece, side));
        match unit.letter {
            Letter { has_plus: true, character } => character,
            _ if unit.piece == PieceType::KING => '♔',
            Letter { character: 'P', .. } if is_pawn => '♙',
            _ if self.units.len() == 1 && !unit.can_capture() => '●',
            letter => letter.character,
        }
    }

    /// Names for a new kind, the best first.
    fn names(&self, unit: &Unit) -> Vec<String> {
        let variant = self.variant;
        let piece = variant.type_of(unit.letter.character).unwrap_or(unit.piece);
        let game: String = plain_name(&variant.name.to_lowercase()).chars().take(16).collect();
        let letter = unit.letter.character.to_ascii_lowercase();
        let noun = if piece.is_custom() { letter.to_string() } else { plain_name(&piece.option()) };
        let prefix = if unit.letter.has_plus { "promoted-" } else { "" };
        let general = (!piece.is_custom()).then(|| format!("{prefix}{noun}"));
        general.into_iter().chain([format!("{game}-{prefix}{noun}"), format!("{game}-{prefix}{letter}")]).collect()
    }
}

impl KindPool {
    pub(super) fn new(catalog: &Catalog) -> KindPool {
        let kinds: Vec<Lettered> =
            catalog.kinds().into_iter().map(|entry| (Arc::clone(&entry.kind), entry.letter)).collect();
        KindPool { built_in: kinds.len(), kinds }
    }

    pub(super) fn defined(&self) -> &[Lettered] {
        &self.kinds[self.built_in..]
    }

    /// Forgets all but the first `defined` kinds that the file defines.
    pub(super) fn keep(&mut self, defined: usize) {
        self.kinds.truncate(self.built_in + defined);
    }

    pub(super) fn letter_of(&self, name: &str) -> Option<Letter> {
        self.kinds.iter().find(|entry| entry.0.name() == name).map(|entry| entry.1)
    }

    /// Scores how well a kind with the right moves suits a unit. CJK symbols suit only a base game that has some.
    fn suitability(&self, place: usize, army: &Army, unit: &Unit, base: Option<&Rules>) -> Option<u8> {
        let (kind, letter) = &self.kinds[place];
        let is_in_base = base
            .is_some_and(|base| base.slot_of(unit.letter).is_some_and(|slot| base.kind(slot).name() == kind.name()));
        let has_wide_symbols = base.is_some_and(|base| base.slots().any(|slot| is_wide(base.kind(slot))));
        let symbol = army.symbol(unit);
        match () {
            () if is_in_base => Some(5),
            () if letter.has_plus || unit.letter.has_plus => {
                (*letter == unit.letter && (has_wide_symbols || !is_wide(kind))).then_some(4)
            }
            () if is_wide(kind) => (has_wide_symbols && unit.piece != PieceType::KING).then_some(4),
            () if kind.name() == unit.piece.built_in_name() && (kind.symbol() != '●' || army.units.len() == 1) => {
                Some(3)
            }
            () if kind.symbol() == symbol => Some(2),
            // A built-in kind such as the camel suits under any letter, but a K would look like a royal.
            () => (place < self.built_in
                && kind.symbol().is_ascii()
                && symbol.is_ascii()
                && kind.movements().iter().any(Movement::may_capture)
                && letter.character != 'K')
                .then_some(1),
        }
    }

    fn define(&mut self, army: &Army, unit: &Unit) -> Option<Arc<ConcretePieceType>> {
        let names = army.names(unit);
        let last: String = names.last()?.chars().take(27).collect();
        let numbered = (2..).map(|number| format!("{last}-{number}"));
        let name = names.into_iter().chain(numbered).find(|name| name.len() <= 32 && self.letter_of(name).is_none())?;
        let kind = Arc::new(ConcretePieceType::new(&name, army.symbol(unit), unit.kind.movements().to_vec()).ok()?);
        self.kinds.push((Arc::clone(&kind), unit.letter));
        Some(kind)
    }

    /// Chooses or defines a kind for each unit, and gives it the unit's letter.
    pub(super) fn choose_kinds(&mut self, army: &Army, base: Option<&Rules>) -> Option<Vec<Lettered>> {
        let (shape, mut chosen) = (army.shape(), Vec::<Lettered>::new());
        for unit in &army.units {
            let moves = moves_on(&unit.kind, shape);
            let is_free = |&place: &usize| chosen.iter().all(|other| other.0.name() != self.kinds[place].0.name());
            let free = (0..self.kinds.len()).rev().filter(is_free);
            let suitable = free.filter_map(|place| Some((place, self.suitability(place, army, unit, base)?)));
            let moves_alike = |&(place, _): &(usize, u8)| moves_on(&self.kinds[place].0, shape) == moves;
            let best = suitable.filter(moves_alike).max_by_key(|found| found.1);
            let kind = best.map(|(place, _)| Arc::clone(&self.kinds[place].0)).or_else(|| self.define(army, unit))?;
            chosen.push((kind, unit.letter));
        }
        Some(chosen)
    }
}

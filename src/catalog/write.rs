//! Writes kinds and games as pieces.toml text.

use itertools::{Itertools, chain};
use toml_edit::Value;

use super::keys::KEYS;
use super::presentation::PRESENTATION_KEYS;
use super::values::{Field, block, integer, is_same, keyword, list, multiline_list, region, string, table};
use crate::game::Rules;
use crate::piece::{ConcretePieceType, Directions, Leg, Letter, Movement, Path, Picture, UNLIMITED};

fn range(range: i32) -> Value {
    if range == UNLIMITED { string("any") } else { integer(range) }
}

pub(super) fn movement(movement: &Movement) -> Value {
    table(vector_fields(movement, false))
}

fn vector_fields(movement: &Movement, states_range: bool) -> [Field<'static>; 9] {
    // A rider in all directions that has no `path` is warned of, so its path is always written.
    let states_path = movement.path != Path::Over || (movement.directions == Directions::All && movement.range > 1);
    let second_leg = |leg: Leg| {
        let range = (leg.range != 1).then(|| range(leg.range));
        table([("dx", Some(integer(leg.dx))), ("dy", Some(integer(leg.dy))), ("range", range)])
    };
    [
        ("dx", Some(integer(movement.dx))),
        ("dy", Some(integer(movement.dy))),
        ("range", (states_range || movement.range != 1).then(|| range(movement.range))),
        ("directions", (movement.directions != Directions::Line).then(|| keyword(movement.directions))),
        ("path", states_path.then(|| keyword(movement.path))),
        ("only", movement.only.map(keyword)),
        ("from", region(movement.from)),
        ("to", region(movement.to)),
        ("then", movement.then.map(second_leg)),
    ]
}

fn picture(picture: &Picture) -> Value {
    picture.name().map_or_else(|| list(picture.sizes().concat().iter().map(string)), string)
}

/// The keys for these moves: `dx`, `dy` and so on for a single movement, or else `moves`.
pub(super) fn movement_fields(movements: &[Movement]) -> Vec<Field<'static>> {
    match movements {
        [only] => vector_fields(only, true).to_vec(),
        _ => vec![("moves", Some(multiline_list(movements.iter().map(movement)).into()))],
    }
}

/// A number of pawns, with no decimals where it is whole.
fn pawns(centipawns: i32) -> Value {
    if centipawns % 100 == 0 { integer(centipawns / 100) } else { (f64::from(centipawns) / 100.0).into() }
}

/// The keys of a kind other than its moves.
pub(super) fn identity_fields(kind: &ConcretePieceType, letter: Option<Letter>, about: &str) -> [Field<'static>; 6] {
    [
        ("name", Some(string(kind.name()))),
        ("symbol", Some(string(kind.symbol()))),
        ("letter", letter.map(string)),
        ("about", (!about.is_empty()).then(|| string(about))),
        ("picture", kind.picture.as_ref().map(picture)),
        ("value", kind.value.map(pawns)),
    ]
}

pub(super) fn described_kind_block(kind: &ConcretePieceType, letter: Option<Letter>, about: &str) -> String {
    block("piece", chain(identity_fields(kind, letter, about), movement_fields(kind.movements())))
}

pub(crate) fn kind_block(kind: &ConcretePieceType, letter: Letter) -> String {
    described_kind_block(kind, Some(letter), "")
}

pub(super) fn names(rules: &Rules, slots: impl IntoIterator<Item = usize>) -> Value {
    list(slots.into_iter().map(|slot| string(rules.kind(slot).name())))
}

/// Each key with its value, if it has one.
fn written_keys(rules: &Rules) -> Vec<Field<'static>> {
    let rule_set = rules.rule_set().map_kinds(|_, &slot| vec![rules.kind(slot).name()]);
    let presentation = PRESENTATION_KEYS.iter().map(|key| (key.name, (key.write)(rules)));
    KEYS.iter().map(|key| (key.name, (key.write)(&rule_set))).chain(presentation).collect()
}

/// Writes `rules` as its differences from `base`, whose kinds it must have in the same slots.
pub(crate) fn game_block(name: &str, base: &Rules, rules: &Rules) -> String {
    let added = base.slots().end..rules.slots().end;
    let letters = added.clone().map(|slot| (rules.kind(slot).name(), Some(string(rules.letter(slot)))));
    let fields = [
        ("name", Some(string(name))),
        ("base", Some(string(base.name()))),
        ("pieces", (!added.is_empty()).then(|| names(rules, rules.slots()))),
        ("letters", (!added.is_empty()).then(|| table(letters))),
        ("start", Some(string(&rules.start))),
    ];
    let changed = written_keys(rules).into_iter().zip(written_keys(base)).filter(|(own, base)| !is_same(own, base));
    block("game", chain(fields, changed.map(|((key, value), _)| (key, value.or(Some(false.into()))))))
}

/// Writes a game and its kinds as a self-contained file.
pub(crate) fn rules_document(rules: &Rules) -> String {
    let kinds = rules.slots().map(|slot| kind_block(rules.kind(slot), rules.letter(slot)));
    kinds.chain([whole_game_block(rules, [])]).join("\n")
}

/// Writes a game with no base. `lettered` are the slots of the kinds that have another letter outside it.
pub(super) fn whole_game_block(rules: &Rules, lettered: impl IntoIterator<Item = usize>) -> String {
    let letters: Vec<_> =
        lettered.into_iter().map(|slot| (rules.kind(slot).name(), Some(string(rules.letter(slot))))).collect();
    let fields = [
        ("name", Some(string(rules.name()))),
        ("about", (!rules.about().is_empty()).then(|| string(rules.about()))),
        ("pieces", Some(names(rules, rules.slots()))),
        ("letters", (!letters.is_empty()).then(|| table(letters))),
        ("start", Some(string(&rules.start))),
    ];
    block("game", chain(fields, written_keys(rules)))
}

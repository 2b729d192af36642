//! Kinds and games written back as pieces.toml text.

use super::keys::KEYS;
use super::values::{block, keyword, list, region, string, table};
use crate::game::Rules;
use crate::piece::{ConcretePieceType, Directions, Letter, Movement, Only, Path, Picture, UNLIMITED};

fn range(range: i32) -> String {
    if range == UNLIMITED { string("any") } else { range.to_string() }
}

pub(super) fn movement(movement: &Movement) -> String {
    table(vector_fields(movement, false))
}

fn vector_fields(movement: &Movement, states_range: bool) -> [(&'static str, Option<String>); 9] {
    [
        ("dx", Some(movement.dx.to_string())),
        ("dy", Some(movement.dy.to_string())),
        ("range", (states_range || movement.range != 1).then(|| range(movement.range))),
        (
            "directions",
            (movement.directions != Directions::Line).then(|| keyword(&Directions::NAMES, movement.directions)),
        ),
        // Unsaid, a rider's jumping in all directions is taken for a slip.
        (
            "path",
            (movement.path != Path::Over || (movement.directions == Directions::All && movement.range > 1))
                .then(|| keyword(&Path::NAMES, movement.path)),
        ),
        ("only", movement.only.map(|only| keyword(&Only::NAMES, only))),
        ("from", region(movement.from)),
        ("to", region(movement.to)),
        (
            "then",
            movement.then.map(|leg| {
                table([
                    ("dx", Some(leg.dx.to_string())),
                    ("dy", Some(leg.dy.to_string())),
                    ("range", (leg.range != 1).then(|| range(leg.range))),
                ])
            }),
        ),
    ]
}

fn picture(picture: &Picture) -> String {
    picture.name().map_or_else(|| list(picture.sizes().concat().iter().map(string)), string)
}

/// The keys that give these moves: those of one vector where that is all, as in the five-key form, and else `moves`.
pub(super) fn movement_fields(movements: &[Movement]) -> Vec<(&'static str, Option<String>)> {
    match movements {
        [only] => vector_fields(only, true).to_vec(),
        _ => vec![("moves", Some(move_list(movements.iter().map(|each| format!("{},", movement(each))))))],
    }
}

pub(super) fn move_list(lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| format!("\n  {line}")).collect();
    if lines.is_empty() { "[]".to_owned() } else { format!("[{lines}\n]") }
}

/// The keys of a kind other than its moves.
pub(super) fn identity_fields(
    kind: &ConcretePieceType,
    letter: Option<Letter>,
    about: &str,
) -> [(&'static str, Option<String>); 6] {
    [
        ("name", Some(string(kind.name()))),
        ("symbol", Some(string(kind.symbol()))),
        ("letter", letter.map(string)),
        ("about", (!about.is_empty()).then(|| string(about))),
        ("picture", kind.picture.as_ref().map(picture)),
        ("value", kind.value.map(|value| (f64::from(value) / 100.0).to_string())),
    ]
}

pub(super) fn described_kind_block(kind: &ConcretePieceType, letter: Option<Letter>, about: &str) -> String {
    block("piece", &[&identity_fields(kind, letter, about)[..], &movement_fields(kind.movements())].concat())
}

pub(crate) fn kind_block(kind: &ConcretePieceType, letter: Letter) -> String {
    described_kind_block(kind, Some(letter), "")
}

pub(super) fn names(rules: &Rules, slots: impl IntoIterator<Item = usize>) -> String {
    list(slots.into_iter().map(|slot| string(rules.kind(slot).name())))
}

/// Each key with its value, if it has one.
fn written_keys(rules: &Rules) -> Vec<(&'static str, Option<String>)> {
    let rule_set = rules.rule_set().map_kinds(|_, &slot| vec![rules.kind(slot).name()]);
    KEYS.iter().map(|key| (key.name, (key.write)(&rule_set))).collect()
}

/// `rules` as what it changes in `base`, whose kinds it must have in their slots.
pub(crate) fn game_block(name: &str, base: &Rules, rules: &Rules) -> String {
    let added = base.slots().end..rules.slots().end;
    let letters = added.clone().map(|slot| (rules.kind(slot).name(), Some(string(rules.letter(slot)))));
    let mut fields = vec![
        ("name", Some(string(name))),
        ("base", Some(string(base.name()))),
        ("pieces", (!added.is_empty()).then(|| names(rules, rules.slots()))),
        ("letters", (!added.is_empty()).then(|| table(letters))),
        ("start", Some(string(&rules.start))),
    ];
    let changed = written_keys(rules).into_iter().zip(written_keys(base)).filter(|(own, base)| own != base);
    fields.extend(changed.map(|((key, value), _)| (key, value.or(Some(false.to_string())))));
    block("game", &fields)
}

/// A game and its kinds, resting on nothing else.
pub(crate) fn rules_document(rules: &Rules) -> String {
    let kinds = rules.slots().map(|slot| kind_block(rules.kind(slot), rules.letter(slot)));
    kinds.chain([whole_game_block(rules, [])]).collect::<Vec<_>>().join("\n")
}

/// A game with no base. `lettered` are the slots of the kinds that have another letter outside it.
pub(super) fn whole_game_block(rules: &Rules, lettered: impl IntoIterator<Item = usize>) -> String {
    let letters: Vec<_> =
        lettered.into_iter().map(|slot| (rules.kind(slot).name(), Some(string(rules.letter(slot))))).collect();
    let mut fields = vec![
        ("name", Some(string(rules.name()))),
        ("about", (!rules.about().is_empty()).then(|| string(rules.about()))),
        ("pieces", Some(names(rules, rules.slots()))),
        ("letters", (!letters.is_empty()).then(|| table(letters))),
        ("start", Some(string(&rules.start))),
    ];
    fields.extend(written_keys(rules));
    block("game", &fields)
}

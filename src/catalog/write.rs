//! Kinds and games written back as pieces.toml text.

use std::fmt::Write;

use crate::game::{Aim, Capture, Goal, KindSet, NoMoves, Rules};
use crate::grid::{Region, Side};
use crate::piece::{ConcretePieceType, Directions, Movement, Only, Path, Picture};

fn string(text: impl ToString) -> String {
    toml::Value::String(text.to_string()).to_string()
}

pub(super) fn key(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
        name.to_owned()
    } else {
        serde_json::Value::from(name).to_string()
    }
}

fn keyword<T: PartialEq>(names: &[(&str, T)], value: T) -> String {
    names.iter().find(|name| name.1 == value).map(|name| string(name.0)).unwrap_or_default()
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// An inline table of the fields that have a value.
fn table<Key: AsRef<str>>(fields: impl IntoIterator<Item = (Key, Option<String>)>) -> String {
    let fields: Vec<String> =
        fields.into_iter().filter_map(|(name, value)| Some(format!("{} = {}", key(name.as_ref()), value?))).collect();
    format!("{{ {} }}", fields.join(", "))
}

fn block(header: &str, fields: &[(&str, Option<String>)]) -> String {
    fields.iter().fold(format!("[[{header}]]\n"), |mut text, (key, value)| {
        if let Some(value) = value {
            let _ = writeln!(text, "{key} = {value}");
        }
        text
    })
}

fn region(region: Region) -> String {
    if region.is_facing() {
        string(region.of(Side::White))
    } else {
        table(Side::BOTH.map(|side| (side.owner(), Some(string(region.of(side))))))
    }
}

pub(super) fn movement(movement: &Movement) -> String {
    table(vector_fields(movement, false))
}

fn vector_fields(movement: &Movement, states_range: bool) -> [(&'static str, Option<String>); 7] {
    [
        ("dx", Some(movement.dx.to_string())),
        ("dy", Some(movement.dy.to_string())),
        ("range", (states_range || movement.range != 1).then(|| movement.range.to_string())),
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
        ("from", (movement.from != Region::ANYWHERE).then(|| region(movement.from))),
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
    letter: Option<char>,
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

pub(super) fn described_kind_block(kind: &ConcretePieceType, letter: Option<char>, about: &str) -> String {
    block("piece", &[&identity_fields(kind, letter, about)[..], &movement_fields(kind.movements())].concat())
}

pub(crate) fn kind_block(kind: &ConcretePieceType, letter: char) -> String {
    described_kind_block(kind, Some(letter), "")
}

fn names(rules: &Rules, slots: impl IntoIterator<Item = usize>) -> String {
    list(slots.into_iter().map(|slot| string(rules.kind(slot).name())))
}

fn some_names(rules: &Rules, kinds: KindSet) -> Option<String> {
    (!kinds.is_empty()).then(|| names(rules, kinds.slots()))
}

fn goal(rules: &Rules, goal: &Goal) -> String {
    let aim = match goal.aim {
        Aim::Reach { region: squares, count } => {
            vec![("reach", Some(region(squares))), ("count", Some(count.to_string()))]
        }
        Aim::Line { length, on } => vec![("line", Some(length.to_string())), ("on", Some(region(on)))],
        Aim::FewerThan(count) => vec![("fewer_than", Some(count.to_string()))],
    };
    table(
        aim.into_iter()
            .chain([("piece", some_names(rules, goal.kinds)), ("side", goal.side.map(|side| string(side.owner())))]),
    )
}

/// A game that is `base` but for the kinds and start position of `rules`.
pub(crate) fn game_block(name: &str, base: &Rules, rules: &Rules) -> String {
    let added = base.slots().end..rules.slots().end;
    let letters = added.clone().map(|slot| (rules.kind(slot).name(), Some(string(rules.letter(slot)))));
    block(
        "game",
        &[
            ("name", Some(string(name))),
            ("base", Some(string(base.name()))),
            ("pieces", (!added.is_empty()).then(|| names(rules, rules.slots()))),
            ("letters", (!added.is_empty()).then(|| table(letters))),
            ("start", Some(string(&rules.terms.start))),
        ],
    )
}

/// A game and its kinds, resting on nothing else.
pub(crate) fn rules_document(rules: &Rules) -> String {
    described_document(rules, |_| "")
}

/// [`rules_document`], with what `about` says of each kind.
pub(super) fn described_document<'a>(rules: &Rules, about: impl Fn(&ConcretePieceType) -> &'a str) -> String {
    let kinds = rules.terms.kinds.iter().map(|(kind, letter)| described_kind_block(kind, Some(*letter), about(kind)));
    kinds.chain([whole_game_block(rules, [])]).collect::<Vec<_>>().join("\n")
}

/// A game with no base. `lettered` are the slots of the kinds that have another letter outside it.
pub(super) fn whole_game_block(rules: &Rules, lettered: impl IntoIterator<Item = usize>) -> String {
    let letters: Vec<_> =
        lettered.into_iter().map(|slot| (rules.kind(slot).name(), Some(string(rules.letter(slot))))).collect();
    let terms = &rules.terms;
    let name_of = |slot| string(rules.kind(slot).name());
    let promotions = terms.promotions.iter().map(|rule| {
        table([
            ("piece", Some(name_of(rule.piece))),
            ("on", Some(region(rule.on))),
            ("to", Some(names(rules, rule.to.iter().copied()))),
        ])
    });
    block(
        "game",
        &[
            ("name", Some(string(&terms.name))),
            ("about", (!terms.about.is_empty()).then(|| string(&terms.about))),
            ("pieces", Some(names(rules, rules.slots()))),
            ("letters", (!letters.is_empty()).then(|| table(letters))),
            ("start", Some(string(&terms.start))),
            ("capture", Some(keyword(&Capture::NAMES, terms.capture))),
            ("must_capture", terms.must_capture.then(|| true.to_string())),
            ("royal", terms.royal.map(name_of)),
            ("castling", some_names(rules, terms.castling)),
            ("en_passant", some_names(rules, terms.en_passant)),
            ("promotion", (!terms.promotions.is_empty()).then(|| list(promotions))),
            ("win", (!terms.goals.is_empty()).then(|| list(terms.goals.iter().map(|each| goal(rules, each))))),
            ("no_moves", Some(keyword(&NoMoves::NAMES, terms.no_moves))),
            ("quiet_limit", Some(terms.quiet_limit.to_string())),
        ],
    )
}

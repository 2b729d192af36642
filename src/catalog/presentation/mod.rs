//! The keys of a game's [`Presentation`]. Each says how it is read, inherited and written.

mod look;

use super::folded;
use super::read::game::GameDefinition;
use super::reader::{Reader, Value, items};
use super::values::{keyword, list, string, table};
use crate::game::{Notation, Presentation, Rules};
use crate::text::quoted;

pub(super) const PRESENTATION_KEYS: &[Key] = &[SIDES, NAMES, NOTATION, look::LOOK];

pub(super) struct Key {
    pub(super) name: &'static str,
    /// Reads any value but `false` into the game's presentation.
    pub(super) read: fn(&mut Reader<'_>, Value<'_>, &mut GameDefinition) -> Option<()>,
    /// Copies the key's field from a child's presentation (the second argument) into its base's.
    pub(super) replace: fn(&mut Presentation, &Presentation),
    /// Returns the key's value, or `None` to leave the key out.
    pub(super) write: fn(&Rules) -> Option<toml_edit::Value>,
}

const SIDES: Key = Key {
    name: "sides",
    read: |reader, value, game| {
        let help = "write two different names, White's first, as in [\"Red\", \"Black\"]";
        let [white, black] = items(value)[..] else { return reader.invalid("sides", value, help) };
        let [white, black] = [white, black].map(|name| reader.name(name).map(|name| name.value));
        let names = game.presentation.sides.insert([white?, black?]);
        if folded(&names[0]) == folded(&names[1]) { reader.invalid("sides", value, help) } else { Some(()) }
    },
    replace: |base, child| base.sides.clone_from(&child.sides),
    write: |rules| rules.presentation.sides.as_ref().map(|names| list(names.iter().map(string))),
};

const NAMES: Key = Key {
    name: "names",
    read: |reader, value, game| {
        for (key, name) in reader.table(value, "{ shogi-pawn = \"pawn\" }")? {
            let Some((kind, name)) = reader.name_from(key.get_ref(), key).zip(reader.name(name)) else { continue };
            if game.presentation.names.insert(folded(&kind.value), name.value).is_some() {
                reader.add_error(key, format!("{} is named twice", quoted(&kind.value)), "keep one");
            }
            game.named_kinds.push(kind);
        }
        Some(())
    },
    // A child's names add to its base's, unless it gives none.
    replace: |base, child| {
        if child.names.is_empty() { base.names.clear() } else { base.names.extend(child.names.clone()) }
    },
    write: |rules| {
        let named = |slot| (rules.kind(slot).name(), rules.given_name(slot).map(string));
        rules.slots().any(|slot| rules.given_name(slot).is_some()).then(|| table(rules.slots().map(named)))
    },
};

const NOTATION: Key = Key {
    name: "notation",
    read: |reader, value, game| reader.keyword("notation", value).map(|read| game.presentation.notation = read),
    replace: |base, child| base.notation = child.notation,
    write: |rules| Some(rules.presentation.notation).filter(|&given| given != Notation::default()).map(keyword),
};

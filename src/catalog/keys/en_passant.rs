//! The key `en_passant`.

use super::{Key, Requirement, has_royal};
use crate::catalog::reader::{Name, Reader, Value};
use crate::catalog::values::{region, some_names, table};
use crate::game::{Capture, EnPassant};
use crate::grid::Region;

pub(super) const EN_PASSANT: Key = Key {
    name: "en_passant",
    read: |reader, value, rule_set| read(reader, value).map(|rule| rule_set.en_passant = rule),
    replace: |base, child| base.en_passant.clone_from(&child.en_passant),
    write: |rule_set| write(&rule_set.en_passant),
    requirements: &[
        Requirement {
            is_broken: |rule_set| !rule_set.en_passant.kinds.is_empty() && rule_set.capture != Capture::Replace,
            keys: &["en_passant", "capture"],
            message: "`en_passant` needs `capture = \"replace\"`",
            help: "set that, or write `en_passant = false`",
        },
        Requirement {
            is_broken: |rule_set| has_royal(rule_set, &rule_set.en_passant.kinds),
            keys: &["en_passant", "royal"],
            message: "the royal cannot give or take en passant",
            help: "take it out of `en_passant`",
        },
    ],
};

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<EnPassant<Name>> {
    if !value.get_ref().is_table() {
        return Some(EnPassant { kinds: reader.names(value)?.into(), on: Region::Anywhere });
    }
    let fields = reader.fields(value, &["piece", "on"], "")?;
    let kinds = reader.required(&fields, "piece", "\"pawn\"").and_then(|value| reader.some_names(value));
    let on = reader.region_or_anywhere(&fields, "on");
    Some(EnPassant { kinds: kinds?.into(), on: on? })
}

fn write(rule: &EnPassant<&str>) -> Option<toml_edit::Value> {
    let kinds = some_names(&rule.kinds)?;
    Some(region(rule.on).map_or(kinds.clone(), |on| table([("piece", Some(kinds)), ("on", Some(on))])))
}

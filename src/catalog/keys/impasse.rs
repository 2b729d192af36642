//! The key `impasse`.

use super::{Key, Requirement};
use crate::catalog::reader::{Name, Reader, Value, as_boolean};
use crate::catalog::values::{integer, region, some_names, table};
use crate::game::{Impasse, Kinds};
use crate::grid::Side;

pub(super) const IMPASSE: Key = Key {
    name: "impasse",
    read: |reader, value, rule_set| read(reader, value).map(|rule| rule_set.impasse = Some(rule.into())),
    replace: |base, child| base.impasse.clone_from(&child.impasse),
    write: |rule_set| rule_set.impasse.as_deref().map(write),
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.impasse.is_some() && rule_set.royals.is_empty(),
        keys: &["impasse", "royal"],
        message: "`impasse` needs a `royal`",
        help: "name one, or remove `impasse`",
    }],
};

fn read_points(reader: &mut Reader<'_>, value: Value<'_>) -> Option<[u16; 2]> {
    let number = |reader: &mut Reader<'_>, value| reader.integer("points", value, 0..=9999).map(|points| points as u16);
    if !value.get_ref().is_table() {
        return number(reader, value).map(|points| [points; 2]);
    }
    let fields = reader.fields(value, &["white", "black"], "")?;
    let [white, black] =
        Side::BOTH.map(|side| reader.required(&fields, side.owner(), "27").and_then(|value| number(reader, value)));
    Some([white?, black?])
}

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Impasse<Name>> {
    let usual = Impasse::usual(Kinds::default());
    if as_boolean(value) == Some(true) {
        return Some(usual);
    }
    let fields = reader.fields(value, &["on", "pieces", "points", "major"], "{ major = [\"rook\", \"bishop\"] }")?;
    let on = fields.get("on").map_or(Some(usual.on), |value| reader.region(value));
    let pieces = reader.small_number(&fields, "pieces", 0..=u8::MAX, usual.pieces);
    let points = fields.get("points").map_or(Some(usual.points), |value| read_points(reader, value));
    let major = reader.kinds(&fields, "major");
    Some(Impasse { on: on?, pieces: pieces?, points: points?, major: major? })
}

fn write(rule: &Impasse<&str>) -> toml_edit::Value {
    let points = table(Side::BOTH.map(|side| (side.owner(), Some(integer(rule.points[side.index()])))));
    table([
        ("on", region(rule.on)),
        ("pieces", Some(integer(rule.pieces))),
        ("points", Some(points)),
        ("major", some_names(&rule.major)),
    ])
}

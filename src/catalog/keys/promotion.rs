//! The key `promotion`.

use super::{Key, Requirement, has_royal};
use crate::catalog::reader::{Name, Reader, Value};
use crate::catalog::values::{list, region, some_names, string, table};
use crate::game::Promotion;

pub(super) const PROMOTION: Key = Key {
    name: "promotion",
    read: |reader, value, rule_set| {
        reader.tables("promotion", value, read).map(|rules| rule_set.promotions = rules.into())
    },
    replace: |base, child| base.promotions.clone_from(&child.promotions),
    write: |rule_set| (!rule_set.promotions.is_empty()).then(|| list(rule_set.promotions.iter().map(write))),
    requirements: &[Requirement {
        is_broken: |rule_set| {
            rule_set.promotions.iter().any(|rule| {
                if rule_set.royals.contains(&rule.piece) {
                    rule_set.royals.len() == 1 || rule.to.iter().any(|kind| !rule_set.royals.contains(kind))
                } else {
                    has_royal(rule_set, &rule.to) && !rule_set.spare_royals.are_allowed()
                }
            })
        },
        keys: &["promotion", "royal"],
        message: "the royal cannot be promoted to or from, except to another royal kind",
        help: "give the game a `promotion` without it; with `spare_royals = true` it can be promoted to",
    }],
};

fn read(reader: &mut Reader<'_>, table: Value<'_>) -> Option<Promotion<Name>> {
    let example = "{ piece = \"pawn\", on = \"a8-h8\", to = [\"queen\"] }";
    let fields = reader.fields(table, &["piece", "on", "to", "from", "side"], example)?;
    let piece = reader.required(&fields, "piece", "\"pawn\"").and_then(|value| reader.name(value));
    let on = reader.required(&fields, "on", "\"a8-h8\"").and_then(|value| reader.region(value));
    let to = reader.required(&fields, "to", "[\"queen\"]").and_then(|value| match reader.names(value)? {
        names if names.is_empty() => reader.refuse(value, "there is nothing to promote to", "name at least one kind"),
        names => Some(names),
    });
    let side = reader.side(&fields);
    let from = fields.optional("from", |value| reader.region(value));
    Some(Promotion { piece: piece?, on: on?, from: from?, to: to?.into(), side: side? })
}

fn write(rule: &Promotion<&str>) -> toml_edit::Value {
    table([
        ("piece", Some(string(rule.piece))),
        ("on", region(rule.on)),
        ("from", rule.from.and_then(region)),
        ("to", some_names(&rule.to)),
        ("side", rule.side.map(|side| string(side.owner()))),
    ])
}

//! The keys `effects` and `demote`.

use super::{Key, Requirement};
use crate::catalog::reader::{Name, Reader, Value};
use crate::catalog::values::{list, some_names, string, table};
use crate::game::{Capture, EffectRule, MoverEffect, RuleSet};

pub(super) const EFFECTS: Key = Key {
    name: "effects",
    read: |reader, value, rule_set| reader.tables("effects", value, read).map(|all| rule_set.effects = all.into()),
    replace: |base, child| base.effects.clone_from(&child.effects),
    write: |rule_set| (!rule_set.effects.is_empty()).then(|| list(rule_set.effects.iter().map(write))),
    requirements: &[
        Requirement {
            is_broken: |rule_set| {
                let is_plain =
                    matches!(rule_set.capture, Capture::None | Capture::Replace) && !rule_set.capture_options.blast;
                !rule_set.effects.is_empty() && (!is_plain || rule_set.wall.is_some())
            },
            keys: &["effects", "capture", "wall"],
            message: "`effects` go only with plain captures by `replace` or none, and with no `wall`",
            help: "change those keys, or write `effects = false`",
        },
        Requirement {
            is_broken: |rule_set| rule_set.effects.iter().any(|rule| changes_royals(rule_set, rule)),
            keys: &["effects", "royal"],
            message: "an effect turns a royal into another kind, or another kind into a royal",
            help: "list both kinds in `royal`, or name only other kinds in its `piece`",
        },
    ],
};

pub(super) const DEMOTE: Key = Key {
    name: "demote",
    read: |reader, value, rule_set| reader.boolean("demote", value).map(|demotes| rule_set.demotes = demotes),
    replace: |base, child| base.demotes = child.demotes,
    write: |rule_set| (!rule_set.demotes).then(|| false.into()),
    requirements: &[],
};

fn changes_royals(rule_set: &RuleSet, rule: &EffectRule) -> bool {
    let (MoverEffect::Becomes(new), royals) = (rule.effect, &rule_set.royals[..]) else { return false };
    if royals.contains(&new) {
        rule.kinds.is_empty() || rule.kinds.iter().any(|kind| !royals.contains(kind))
    } else {
        royals.iter().any(|&royal| rule.covers(royal))
    }
}

fn mover_name<Kind>(effect: &MoverEffect<Kind>) -> &'static str {
    match effect {
        MoverEffect::Becomes(_) => "",
        MoverEffect::TurnsOver => "turns over",
        MoverEffect::ChangesSide => "changes side",
        MoverEffect::Stays => "stays",
    }
}

fn occasion(needs_capture: bool) -> &'static str {
    if needs_capture { "capture" } else { "move" }
}

fn read(reader: &mut Reader<'_>, table: Value<'_>) -> Option<EffectRule<Name>> {
    const CHOICES: [&MoverEffect<Name>; 3] = [&MoverEffect::TurnsOver, &MoverEffect::ChangesSide, &MoverEffect::Stays];
    let fields =
        reader.fields(table, &["after", "mover", "becomes", "piece"], "{ after = \"capture\", mover = \"stays\" }")?;
    let kinds = fields.optional("piece", |value| reader.some_names(value));
    let after = reader.required(&fields, "after", "\"move\"");
    let needs_capture = after.and_then(|value| reader.one_of("after", value, &[false, true], occasion, &[]));
    let effect = match (fields.get("mover"), fields.get("becomes")) {
        (Some(value), None) => reader.one_of("mover", value, &CHOICES, mover_name, &[]).cloned(),
        (None, Some(value)) => reader.name(value).map(MoverEffect::Becomes),
        (None, None) if !fields.lacks("mover") || !fields.lacks("becomes") => None,
        _ => reader.refuse(
            table,
            "an effect has exactly one of `mover` and `becomes`",
            "give each effect a table of its own",
        ),
    };
    if (&effect, needs_capture) == (&Some(MoverEffect::Stays), Some(false)) {
        return reader.refuse(
            after?,
            "a piece that stays after every move could never move",
            "write `after = \"capture\"`",
        );
    }
    Some(EffectRule { kinds: kinds?.unwrap_or_default().into(), needs_capture: needs_capture?, effect: effect? })
}

fn write(rule: &EffectRule<&str>) -> toml_edit::Value {
    let effect = match rule.effect {
        MoverEffect::Becomes(kind) => ("becomes", Some(string(kind))),
        other => ("mover", Some(string(mover_name(&other)))),
    };
    table([("piece", some_names(&rule.kinds)), ("after", Some(string(occasion(rule.needs_capture)))), effect])
}

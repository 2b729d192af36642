//! The key `forbid`.

use super::{Key, Requirement};
use crate::catalog::reader::{Fields, Name, Reader, Value};
use crate::catalog::values::{Field, integer, keyword, list, region, some_names, string, table};
use crate::game::{Capture, Chain, Condition, MovePattern, RuleSet};

const PATTERN_KEYS: [&str; 15] = [
    "piece",
    "move",
    "from",
    "to",
    "takes",
    "hops",
    "like",
    "attacked_by",
    "guarded_by",
    "becomes",
    "having",
    "having_on_file",
    "in_check",
    "gives_check",
    "takes_checker",
];

pub(super) const FORBID: Key = Key {
    name: "forbid",
    read: |reader, value, rule_set| reader.tables("forbid", value, read).map(|all| rule_set.conditions = all.into()),
    replace: |base, child| base.conditions.clone_from(&child.conditions),
    write: |rule_set| (!rule_set.conditions.is_empty()).then(|| list(rule_set.conditions.iter().map(write))),
    requirements: &[
        Requirement {
            is_broken: |rule_set| rule_set.royals.is_empty() && patterns(rule_set).any(MovePattern::names_checks),
            keys: &["forbid", "royal"],
            message: "a condition about check needs a `royal`",
            help: "name one, or remove that condition",
        },
        Requirement {
            is_broken: |rule_set| {
                let names_attacks = |pattern: &MovePattern| pattern.attacked_by.len() + pattern.guarded_by.len() > 0;
                rule_set.capture != Capture::Replace && patterns(rule_set).any(names_attacks)
            },
            keys: &["forbid", "capture"],
            message: "`attacked_by` and `guarded_by` need `capture = \"replace\"`",
            help: "set that, or remove that condition",
        },
        Requirement {
            is_broken: |rule_set| {
                let is_chained =
                    rule_set.capture == Capture::Jump && rule_set.capture_options.jumps.chain != Chain::None;
                is_chained && !patterns(rule_set).all(MovePattern::needs_no_move)
            },
            keys: &["forbid", "capture"],
            message: "a chain of jumps is worked out ahead, so no condition can be about drops, promotions or counts",
            help: "remove that condition, or write `chain = false`",
        },
    ],
};

fn patterns(rule_set: &RuleSet) -> impl Iterator<Item = &MovePattern> {
    rule_set.conditions.iter().flat_map(Condition::patterns)
}

fn read(reader: &mut Reader<'_>, table: Value<'_>) -> Option<Condition<Name>> {
    let keys = [&PATTERN_KEYS[..], &["unless", "side"]].concat();
    let fields = reader.fields(table, &keys, "{ piece = \"cannon\", takes = \"cannon\" }")?;
    let (pattern, side) = (read_pattern(reader, &fields), reader.side(&fields));
    let unless = fields.optional("unless", |table| {
        let fields = reader.fields(table, &PATTERN_KEYS, "{ guarded_by = \"knight\" }")?;
        let unless = read_pattern(reader, &fields)?;
        if unless == MovePattern::default() {
            return reader.refuse(
                table,
                "this `unless` lets every move off",
                "say which moves it allows, or remove it",
            );
        }
        Some(unless)
    });
    Some(Condition { pattern: pattern?, unless: unless?, side: side? })
}

fn read_pattern(reader: &mut Reader<'_>, fields: &Fields<'_>) -> Option<MovePattern<Name>> {
    let [piece, takes, hops, like, attacked_by, guarded_by, becomes] =
        ["piece", "takes", "hops", "like", "attacked_by", "guarded_by", "becomes"].map(|key| {
            fields.optional(key, |value| reader.some_names(value)).map(|names| names.unwrap_or_default().into())
        });
    let sort = fields.optional("move", |value| reader.keyword("move", value));
    let [from, to] = ["from", "to"].map(|key| reader.region_or_anywhere(fields, key));
    let [having, having_on_file] = ["having", "having_on_file"]
        .map(|key| fields.optional(key, |_| reader.small_number(fields, key, 1..=u8::MAX, 1)));
    let [in_check, gives_check, takes_checker] = ["in_check", "gives_check", "takes_checker"]
        .map(|key| fields.optional(key, |value| reader.boolean(key, value)));
    Some(MovePattern {
        piece: piece?,
        sort: sort?,
        from: from?,
        to: to?,
        takes: takes?,
        hops: hops?,
        like: like?,
        attacked_by: attacked_by?,
        guarded_by: guarded_by?,
        becomes: becomes?,
        having: having?,
        having_on_file: having_on_file?,
        in_check: in_check?,
        gives_check: gives_check?,
        takes_checker: takes_checker?,
    })
}

fn write(rule: &Condition<&str>) -> toml_edit::Value {
    let unless = rule.unless.as_ref().map(|unless| table(pattern_fields(unless)));
    table(
        pattern_fields(&rule.pattern).chain([("unless", unless), ("side", rule.side.map(|side| string(side.owner())))]),
    )
}

fn pattern_fields(pattern: &MovePattern<&str>) -> impl Iterator<Item = Field<'static>> {
    PATTERN_KEYS.into_iter().zip([
        some_names(&pattern.piece),
        pattern.sort.map(keyword),
        region(pattern.from),
        region(pattern.to),
        some_names(&pattern.takes),
        some_names(&pattern.hops),
        some_names(&pattern.like),
        some_names(&pattern.attacked_by),
        some_names(&pattern.guarded_by),
        some_names(&pattern.becomes),
        pattern.having.map(integer),
        pattern.having_on_file.map(integer),
        pattern.in_check.map(Into::into),
        pattern.gives_check.map(Into::into),
        pattern.takes_checker.map(Into::into),
    ])
}

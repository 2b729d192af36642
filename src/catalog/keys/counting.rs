//! The key `counting`.

use super::{Key, Requirement};
use crate::catalog::reader::{Name, Reader, Value, as_boolean};
use crate::catalog::values::{integer, list, some_names, string, table};
use crate::game::{BareLimit, Capture, CapturedTo, Count, Counting, Kinds};

const USUAL_MOVES: u8 = 64;

pub(super) const COUNTING: Key = Key {
    name: "counting",
    read: |reader, value, rule_set| read(reader, value).map(|rule| rule_set.counting = Some(rule.into())),
    replace: |base, child| base.counting.clone_from(&child.counting),
    write: |rule_set| rule_set.counting.as_deref().map(write),
    requirements: &[
        Requirement {
            is_broken: |rule_set| {
                let only_loses_pieces = rule_set.captured_to == CapturedTo::Removed && rule_set.drops.is_empty();
                let is_plain = rule_set.capture == Capture::Replace && only_loses_pieces && rule_set.wall.is_none();
                rule_set.counting.is_some() && !is_plain
            },
            keys: &["counting", "capture", "captured", "drops", "wall"],
            message: "`counting` needs `capture = \"replace\"`, with no hands, flips, drops or wall",
            help: "use `quiet_limit` instead",
        },
        Requirement {
            is_broken: |rule_set| {
                rule_set.counting.is_some() && (rule_set.series.is_some() || !rule_set.effects.is_empty())
            },
            keys: &["counting", "moves_per_turn", "effects"],
            message: "`counting` needs one move a turn, and no `effects`",
            help: "use `quiet_limit` instead",
        },
        Requirement {
            is_broken: |rule_set| {
                let outlasts =
                    |rule: &Counting| rule_set.en_passant.kinds.iter().any(|kind| !rule.without.contains(kind));
                rule_set.counting.as_deref().is_some_and(outlasts)
            },
            keys: &["counting", "en_passant"],
            message: "a count and an en passant square share one field of a FEN",
            help: "list the kinds that take en passant in the `without` of `counting`",
        },
    ],
};

fn read_limit(reader: &mut Reader<'_>, value: Value<'_>) -> Option<BareLimit<Name>> {
    let fields = reader.fields(value, &["piece", "count", "moves"], "{ piece = \"rook\", moves = 16 }")?;
    let kinds = reader.required(&fields, "piece", "\"rook\"").and_then(|value| reader.names(value));
    let count = reader.small_number(&fields, "count", 1..=u8::MAX, 1);
    reader.required(&fields, "moves", "16")?;
    let moves = reader.small_number(&fields, "moves", 1..=Count::MOST_MOVES, USUAL_MOVES);
    Some(BareLimit { kinds: kinds?.into(), count: count?, moves: moves? })
}

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Counting<Name>> {
    if as_boolean(value) == Some(true) {
        return Some(Counting { without: Kinds::default(), moves: USUAL_MOVES, bare: [].into() });
    }
    let fields = reader.fields(value, &["without", "moves", "bare"], "{ without = \"pawn\", moves = 64 }")?;
    let without = reader.kinds(&fields, "without");
    let moves = reader.small_number(&fields, "moves", 1..=Count::MOST_MOVES, USUAL_MOVES);
    let bare = fields.get("bare").map_or(Some(Vec::new()), |value| reader.tables("bare", value, read_limit));
    Some(Counting { without: without?, moves: moves?, bare: bare?.into() })
}

fn write(rule: &Counting<&str>) -> toml_edit::Value {
    let limit = |limit: &BareLimit<&str>| {
        table([
            ("piece", Some(list(limit.kinds.iter().map(string)))),
            ("count", (limit.count != 1).then(|| integer(limit.count))),
            ("moves", Some(integer(limit.moves))),
        ])
    };
    table([
        ("without", some_names(&rule.without)),
        ("moves", Some(integer(rule.moves))),
        ("bare", (!rule.bare.is_empty()).then(|| list(rule.bare.iter().map(limit)))),
    ])
}

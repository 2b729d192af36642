//! The keys `capture` and `captured`.

use super::{Key, Requirement};
use crate::catalog::reader::{Fields, Name, Reader, Value};
use crate::catalog::values::{flag, integer, keyword, region, some_names, string, table, unless_default};
use crate::game::{Capture, CaptureOptions, CapturedTo, Chain, ChainPromotion, Jumps, RuleSet, Sandwich};

/// The options that mean nothing without `chain`.
const CHAIN_KEYS: [&str; 3] = ["remove_last", "turning", "promotion"];

fn directions_name(has_diagonals: bool) -> &'static str {
    if has_diagonals { "all" } else { "straight" }
}

pub(super) const CAPTURE: Key = Key {
    name: "capture",
    read: |reader, value, rule_set| read(reader, value).map(|rule| (rule_set.capture, rule_set.capture_options) = rule),
    replace: |base, child| (base.capture, base.capture_options) = (child.capture, child.capture_options.clone()),
    write: |rule_set| Some(write(rule_set)),
    requirements: &[Requirement {
        is_broken: |rule_set| {
            let may_stop = rule_set.capture == Capture::Jump && rule_set.capture_options.jumps.chain == Chain::Optional;
            may_stop && rule_set.wall.is_some()
        },
        keys: &["capture", "wall"],
        message: "the pass that stops a chain ends the turn, so no `wall` could follow it",
        help: "write `chain = true`, or `wall = false`",
    }],
};

pub(super) const CAPTURED: Key = Key {
    name: "captured",
    read: |reader, value, rule_set| reader.keyword("captured", value).map(|to| rule_set.captured_to = to),
    replace: |base, child| base.captured_to = child.captured_to,
    write: |rule_set| (rule_set.captured_to != CapturedTo::Removed).then(|| keyword(rule_set.captured_to)),
    requirements: &[
        Requirement {
            is_broken: |rule_set| rule_set.captured_to != CapturedTo::Removed && rule_set.capture == Capture::None,
            keys: &["captured", "capture"],
            message: "`captured` says what becomes of a captured piece, and nothing is ever captured",
            help: "set `capture`, or write `captured = false`",
        },
        Requirement {
            is_broken: |rule_set| rule_set.captured_to == CapturedTo::Flipped && rule_set.capture == Capture::Replace,
            keys: &["captured", "capture"],
            message: "a flipped piece stays on its square, which `capture = \"replace\"` gives to its captor",
            help: "capture by `surround`, `touch` or `jump`, or choose another value for `captured`",
        },
        Requirement {
            is_broken: |rule_set| {
                let is_single = rule_set.capture == Capture::Replace && !rule_set.capture_options.blast;
                rule_set.captured_to == CapturedTo::Reborn && (!is_single || rule_set.shuffle.is_some())
            },
            keys: &["captured", "capture", "shuffle"],
            message: "a piece is reborn on a fixed square, and one at a time",
            help: "write `capture = \"replace\"` and `shuffle = false`, or choose another value for `captured`",
        },
        Requirement {
            is_broken: |rule_set| rule_set.captured_to == CapturedTo::Hand && rule_set.drops.is_empty(),
            keys: &["captured", "drops"],
            message: "captured pieces go to a hand, and there are no `drops` to bring them back",
            help: "add `drops = true`, or write `captured = false`",
        },
    ],
};

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<(Capture, CaptureOptions<Name>)> {
    if !value.get_ref().is_table() {
        return Some((reader.keyword("capture", value)?, CaptureOptions::default()));
    }
    let keys =
        [&["by", "blast", "spares", "directions", "longest", "hostile", "chain", "flying"], &CHAIN_KEYS[..]].concat();
    let fields = reader.fields(value, &keys, "")?;
    let by: Option<Capture> = reader.required(&fields, "by", "\"replace\"").and_then(|by| reader.keyword("by", by));
    let owners = [
        ("blast", Capture::Replace),
        ("spares", Capture::Replace),
        ("directions", Capture::Surround),
        ("longest", Capture::Surround),
        ("hostile", Capture::Surround),
        ("chain", if by == Some(Capture::None) { Capture::None } else { Capture::Jump }),
        ("flying", Capture::Jump),
        ("remove_last", Capture::Jump),
        ("turning", Capture::Jump),
        ("promotion", Capture::Jump),
    ];
    for (key, owner) in owners.into_iter().filter(|owner| by.is_some_and(|by| by != owner.1)) {
        if let Some(value) = fields.get(key) {
            reader.add_error(value, format!("`{key}` belongs to `by = {}`", keyword(owner)), "remove it");
        }
    }
    let (blast, jumps) = (reader.flag(&fields, "blast"), read_jumps(reader, &fields, by));
    let spares = fields.get("spares").map_or(Some(Vec::new()), |value| reader.names(value));
    if let Some(value) = fields.get("spares").filter(|_| blast == Some(false) && by == Some(Capture::Replace)) {
        let help = "add `blast = true`, or remove it";
        reader.add_error(value, "`spares` names what a blast leaves standing, and there is none", help);
    }
    let has_diagonals = fields
        .get("directions")
        .map_or(Some(false), |value| reader.one_of("directions", value, &[false, true], directions_name, &[]));
    let longest = fields.optional("longest", |value| reader.integer("longest", value, 1..=14).map(|most| most as u8));
    let hostile = fields.optional("hostile", |value| reader.region(value));
    let sandwich = Sandwich { has_diagonals: has_diagonals?, longest: longest? };
    Some((by?, CaptureOptions { blast: blast?, spares: spares?.into(), sandwich, hostile: hostile?, jumps: jumps? }))
}

fn read_jumps(reader: &mut Reader<'_>, fields: &Fields<'_>, by: Option<Capture>) -> Option<Jumps> {
    let chain = fields.get("chain").map_or(Some(0), |value| reader.flag_or("chain", value, &["optional"]));
    let [is_flying, removes_last] = ["flying", "remove_last"].map(|key| reader.flag(fields, key));
    let (turning, promotion) =
        (reader.keyword_or_default(fields, "turning"), reader.keyword_or_default(fields, "promotion"));
    let chain = [Chain::None, Chain::Compulsory, Chain::Optional][chain?];
    let jumps =
        Jumps { chain, is_flying: is_flying?, removes_last: removes_last?, turning: turning?, promotion: promotion? };
    match (by?, chain, CHAIN_KEYS.into_iter().find_map(|key| Some((key, fields.get(key)?)))) {
        (Capture::Jump, Chain::None, Some((key, value))) => {
            reader.refuse(value, format!("`{key}` is about chains of jumps, and there are none"), "add `chain = true`")
        }
        (Capture::None, Chain::Compulsory, _) => {
            let message = "hops that take nothing could go on for ever";
            reader.refuse(fields.get("chain")?, message, "write `chain = \"optional\"`, or `by = \"jump\"`")
        }
        (_, Chain::Optional, _) if jumps.promotion == ChainPromotion::Waits => {
            let message = "a promotion cannot wait for the end of a chain that may stop anywhere";
            reader.refuse(fields.get("promotion")?, message, "write `chain = true`, or choose another `promotion`")
        }
        _ => Some(jumps),
    }
}

fn write(RuleSet { capture, capture_options, .. }: &RuleSet<&str>) -> toml_edit::Value {
    let (by, jumps) = (keyword(*capture), capture_options.jumps);
    if *capture_options == CaptureOptions::default() {
        return by;
    }
    table([
        ("by", Some(by)),
        ("blast", flag(capture_options.blast)),
        ("spares", some_names(&capture_options.spares)),
        ("directions", capture_options.sandwich.has_diagonals.then(|| string(directions_name(true)))),
        ("longest", capture_options.sandwich.longest.map(integer)),
        ("hostile", capture_options.hostile.and_then(region)),
        (
            "chain",
            if jumps.chain == Chain::Optional { Some(string("optional")) } else { flag(jumps.chain != Chain::None) },
        ),
        ("flying", flag(jumps.is_flying)),
        ("remove_last", flag(jumps.removes_last)),
        ("turning", unless_default(jumps.turning)),
        ("promotion", unless_default(jumps.promotion)),
    ])
}

//! The key `chase`.

use super::{Key, Requirement};
use crate::catalog::reader::{Name, Reader, Value, as_boolean};
use crate::catalog::values::{list, region, some_names, string, table};
use crate::game::{Capture, CapturedTo, Chase, Kinds, MoveSort, NoMoves, Passing};

pub(super) const CHASE: Key = Key {
    name: "chase",
    read: |reader, value, rule_set| read(reader, value).map(|rule| rule_set.chase = Some(rule.into())),
    replace: |base, child| base.chase.clone_from(&child.chase),
    write: |rule_set| rule_set.chase.as_deref().map(write),
    requirements: &[
        Requirement {
            is_broken: |rule_set| {
                rule_set.chase.is_some() && !rule_set.repetition.is_some_and(|rule| rule.judges_checks())
            },
            keys: &["chase", "repetition"],
            message: "a `chase` is judged like perpetual check, which has no result of its own here",
            help: "add `repetition = { perpetual_check = \"loss\" }`",
        },
        Requirement {
            is_broken: |rule_set| {
                let has_passes = rule_set.pass != Passing::Never || rule_set.no_moves() == NoMoves::Pass;
                let has_plain_turns = rule_set.wall.is_none() && !has_passes;
                let has_plain_captures = rule_set.capture == Capture::Replace && !rule_set.capture_options.blast;
                let has_one_royal = rule_set.royals.len() < 2 && !rule_set.spare_royals.are_allowed();
                rule_set.chase.is_some() && !(has_plain_turns && has_plain_captures && has_one_royal)
            },
            keys: &["chase", "capture", "wall", "pass", "no_moves", "spare_royals", "royal"],
            message: "`chase` needs `capture = \"replace\"`, with no blast, wall, pass or second royal",
            help: "remove one or the other",
        },
        Requirement {
            is_broken: |rule_set| {
                let only_limits_drops =
                    rule_set.conditions.iter().all(|rule| rule.pattern.sort == Some(MoveSort::Drop));
                let has_plain_moves = rule_set.effects.is_empty() && only_limits_drops;
                let is_plain =
                    has_plain_moves && rule_set.series.is_none() && rule_set.captured_to != CapturedTo::Reborn;
                rule_set.chase.is_some() && !is_plain
            },
            keys: &["chase", "effects", "forbid", "moves_per_turn", "captured"],
            message: "`chase` cannot judge threats under `effects`, `forbid`, `moves_per_turn` or rebirth",
            help: "remove one or the other",
        },
    ],
};

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Chase<Name>> {
    if as_boolean(value) == Some(true) {
        return Some(Chase::default());
    }
    let keys = ["may_chase", "exempt", "exempt_on", "tiers"];
    let fields = reader.fields(value, &keys, "{ may_chase = \"king\" }, or `true` for no exceptions")?;
    let [may_chase, exempt] = ["may_chase", "exempt"].map(|key| reader.kinds(&fields, key));
    let exempt_on = reader.region_or_anywhere(&fields, "exempt_on");
    let tier = |reader: &mut Reader<'_>, tier| reader.names(tier).map(Kinds::from);
    let tiers = fields.get("tiers").map_or(Some(Vec::new()), |value| reader.tables("tiers", value, tier));
    Some(Chase { may_chase: may_chase?, exempt: exempt?, exempt_on: exempt_on?, tiers: tiers?.into() })
}

fn write(rule: &Chase<&str>) -> toml_edit::Value {
    let tiers = rule.tiers.iter().map(|tier| list(tier.iter().map(string)));
    table([
        ("may_chase", some_names(&rule.may_chase)),
        ("exempt", some_names(&rule.exempt)),
        ("exempt_on", region(rule.exempt_on)),
        ("tiers", (!rule.tiers.is_empty()).then(|| list(tiers))),
    ])
}

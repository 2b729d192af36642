//! The keys `win` and `lose`.

use strum::VariantArray;

use super::{Key, Requirement};
use crate::catalog::reader::{Fields, Name, Reader, Value, as_boolean};
use crate::catalog::values::{flag, flag_or, integer, list, region, some_names, string, table, unless_default};
use crate::game::{Arrival, Capture, Constraint, GoalOptions, GoalRule, Objective, Reply, RuleSet};
use crate::grid::Side;

pub(super) const WIN: Key = Key {
    name: "win",
    read: |reader, value, rule_set| reader.tables("win", value, read).map(|goals| rule_set.goals = goals.into()),
    replace: |base, child| base.goals.clone_from(&child.goals),
    write: |rule_set| (!rule_set.goals.is_empty()).then(|| list(rule_set.goals.iter().map(write))),
    requirements: &[
        Requirement {
            is_broken: |rule_set| counts_checks(rule_set) && rule_set.royals.is_empty(),
            keys: &["win", "lose", "royal"],
            message: "a goal of `checks` needs a `royal`",
            help: "name one, or remove that goal",
        },
        Requirement {
            is_broken: |rule_set| counts_checks(rule_set) && rule_set.has(Constraint::NoChecks),
            keys: &["win", "lose", "checks"],
            message: "a goal counts checks, and `checks = false` forbids them",
            help: "remove one of the two",
        },
        Requirement {
            is_broken: |rule_set| {
                let is_safe = |goal: &GoalRule| goal.options.arrival == Arrival::Safe;
                let has_plain_captures = rule_set.capture == Capture::Replace && !rule_set.capture_options.blast;
                !has_plain_captures && rule_set.goals.iter().chain(&*rule_set.losses).any(is_safe)
            },
            keys: &["win", "lose", "capture"],
            message: "`safe = true` looks for attacks, so it needs `capture = \"replace\"` with no blast",
            help: "write `safe = \"for a turn\"`, or remove `safe`",
        },
        Requirement {
            is_broken: |rule_set| {
                let is_delayed = |goal: &GoalRule| goal.options.arrival != Arrival::AtOnce;
                rule_set.goals.iter().any(|goal| goal.reply != Reply::None) && rule_set.goals.iter().any(is_delayed)
            },
            keys: &["win"],
            message: "`reply` and `safe` each say what the enemy may do about a goal, and a game can have only one",
            help: "remove one of the two",
        },
    ],
};

pub(super) const LOSE: Key = Key {
    name: "lose",
    read: |reader, value, rule_set| reader.tables("lose", value, read).map(|goals| rule_set.losses = goals.into()),
    replace: |base, child| base.losses.clone_from(&child.losses),
    write: |rule_set| (!rule_set.losses.is_empty()).then(|| list(rule_set.losses.iter().map(write))),
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.losses.iter().any(|goal| goal.reply != Reply::None),
        keys: &["lose"],
        message: "a goal that loses ends the game at once, and takes no `reply`",
        help: "remove `reply` from it",
    }],
};

fn counts_checks(rule_set: &RuleSet) -> bool {
    rule_set.goals.iter().chain(&*rule_set.losses).any(|goal| matches!(goal.objective, Objective::Checks(_)))
}

fn read_reply(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Reply> {
    match (as_boolean(value), value.get_ref().as_str().and_then(Side::named)) {
        (Some(is_given), _) => Some(if is_given { Reply::Both } else { Reply::None }),
        (_, Some(side)) => Some(Reply::Only(side)),
        _ => reader.invalid("reply", value, "write true, \"white\" or \"black\""),
    }
}

fn read(reader: &mut Reader<'_>, table: Value<'_>) -> Option<GoalRule<Name>> {
    const OBJECTIVES: [&str; 4] = ["reach", "line", "fewer_than", "checks"];
    let keys = [
        "reach",
        "line",
        "fewer_than",
        "checks",
        "count",
        "safe",
        "blocked",
        "on",
        "directions",
        "exact",
        "piece",
        "side",
        "reply",
    ];
    let fields = reader.fields(table, &keys, "{ reach = \"a8-h8\" }; checkmate needs no goal, only a `royal`")?;
    let kinds = fields.get("piece").map_or(Some(Vec::new()), |value| reader.names(value));
    let side = reader.side(&fields);
    let reply = fields.get("reply").map_or(Some(Reply::None), |value| read_reply(reader, value));
    if let Some((value, _)) = fields.get("piece").zip(fields.get("checks")) {
        reader.add_error(value, "`checks` counts those by any piece", "remove `piece`");
    }
    let is_own_reply = side.flatten().is_some_and(|side| reply == Some(Reply::Only(side)));
    if let Some(value) = fields.get("reply").filter(|_| is_own_reply) {
        reader.add_error(value, "a side cannot reply to its own goal", "name the other side, or write `reply = true`");
    }
    let owned = [("reach", ["count", "safe", "blocked"]), ("line", ["on", "directions", "exact"])];
    for (key, owner) in owned.into_iter().flat_map(|(owner, keys)| keys.map(|key| (key, owner))) {
        if let Some(value) = fields.get(key).filter(|_| fields.lacks(owner)) {
            reader.add_error(value, format!("`{key}` belongs to a `{owner}` goal"), "remove it");
        }
    }
    let number = |reader: &mut Reader<'_>, key, allowed| {
        fields.get(key).map_or(Some(1), |value| reader.integer(key, value, allowed)).map(|number| number as usize)
    };
    let objective = match OBJECTIVES.map(|key| fields.get(key)) {
        [Some(region), None, None, None] => reader
            .region(region)
            .zip(number(reader, "count", 1..=256))
            .map(|(region, count)| Objective::Reach { region, count }),
        [None, Some(_), None, None] => {
            let on = reader.region_or_anywhere(&fields, "on");
            number(reader, "line", 2..=16).zip(on).map(|(length, on)| Objective::Line { length, on })
        }
        [None, None, Some(_), None] => number(reader, "fewer_than", 1..=256).map(Objective::FewerThan),
        [None, None, None, Some(_)] => number(reader, "checks", 1..=99).map(|count| Objective::Checks(count as u8)),
        [None, None, None, None] if !OBJECTIVES.iter().all(|key| fields.lacks(key)) => None,
        _ => reader.refuse(
            table,
            "a goal has exactly one of `reach`, `line`, `fewer_than` and `checks`",
            "give each goal a table of its own: [{ line = 5 }, { fewer_than = 5 }]",
        ),
    };
    let options = read_options(reader, &fields);
    Some(GoalRule { objective: objective?, kinds: kinds?.into(), side: side?, reply: reply?, options: options? })
}

const SAFE_WORDS: [&str; 1] = ["for a turn"];

fn read_options(reader: &mut Reader<'_>, fields: &Fields<'_>) -> Option<GoalOptions> {
    let directions = reader.keyword_or_default(fields, "directions");
    let [is_exact, counts_blocked] = ["exact", "blocked"].map(|key| reader.flag(fields, key));
    let arrival =
        Arrival::VARIANTS[fields.get("safe").map_or(Some(0), |value| reader.flag_or("safe", value, &SAFE_WORDS))?];
    Some(GoalOptions { directions: directions?, is_exact: is_exact?, arrival, counts_blocked: counts_blocked? })
}

fn write(goal: &GoalRule<&str>) -> toml_edit::Value {
    let objective = match goal.objective {
        Objective::Reach { region: squares, count } => {
            vec![("reach", region(squares)), ("count", (count != 1).then(|| integer(count)))]
        }
        Objective::Line { length, on } => vec![("line", Some(integer(length))), ("on", region(on))],
        Objective::FewerThan(count) => vec![("fewer_than", Some(integer(count)))],
        Objective::Checks(count) => vec![("checks", Some(integer(count)))],
    };
    let reply = match goal.reply {
        Reply::Only(side) => Some(string(side.owner())),
        reply => flag(reply == Reply::Both),
    };
    let side = goal.side.map(|side| string(side.owner()));
    let options = [
        ("directions", unless_default(goal.options.directions)),
        ("exact", flag(goal.options.is_exact)),
        ("safe", flag_or(goal.options.arrival as usize, &SAFE_WORDS)),
        ("blocked", flag(goal.options.counts_blocked)),
    ];
    table(objective.into_iter().chain(options).chain([
        ("piece", some_names(&goal.kinds)),
        ("side", side),
        ("reply", reply),
    ]))
}

use super::Key;
use crate::catalog::read::game::Name;
use crate::catalog::read::reader::{Reader, Value};
use crate::catalog::write::{list, region, some_names, string, table};
use crate::game::{Aim, GoalRule};

pub(super) const WIN: Key = Key {
    name: "win",
    read: |reader, value, terms| reader.tables("win", value, read).map(|goals| terms.goals = goals.into()),
    replace: |base, child| base.goals.clone_from(&child.goals),
    write: |terms| (!terms.goals.is_empty()).then(|| list(terms.goals.iter().map(write))),
    requirements: &[],
};

fn read(reader: &mut Reader<'_>, table: Value<'_>) -> Option<GoalRule<Name>> {
    const AIMS: [&str; 3] = ["reach", "line", "fewer_than"];
    let fields = reader.fields(
        table,
        &["reach", "line", "fewer_than", "count", "on", "piece", "side"],
        "{ reach = \"a8-h8\" }; checkmate needs no goal, only a `royal`",
    )?;
    let kinds = fields.get("piece").map_or(Some(Vec::new()), |value| reader.names(value));
    let side = reader.side(&fields);
    for (key, owner) in [("count", "reach"), ("on", "line")] {
        if let Some(value) = fields.get(key).filter(|_| fields.lacks(owner)) {
            reader.complain(value, format!("`{key}` belongs to a `{owner}` goal"), "remove it");
        }
    }
    let number = |reader: &mut Reader<'_>, key, allowed| {
        fields.get(key).map_or(Some(1), |value| reader.integer(key, value, allowed)).map(|number| number as usize)
    };
    let aim = match AIMS.map(|key| fields.get(key)) {
        [Some(region), None, None] => reader
            .region(region)
            .zip(number(reader, "count", 1..=256))
            .map(|(region, count)| Aim::Reach { region, count }),
        [None, Some(_), None] => {
            let on = reader.region_or_anywhere(&fields, "on");
            number(reader, "line", 2..=16).zip(on).map(|(length, on)| Aim::Line { length, on })
        }
        [None, None, Some(_)] => number(reader, "fewer_than", 1..=256).map(Aim::FewerThan),
        [None, None, None] if !AIMS.iter().all(|key| fields.lacks(key)) => None,
        _ => reader.refuse(
            table,
            "a goal has exactly one of `reach`, `line` and `fewer_than`",
            "give each goal a table of its own: [{ line = 5 }, { fewer_than = 5 }]",
        ),
    };
    Some(GoalRule { aim: aim?, kinds: kinds?.into(), side: side? })
}

fn write(goal: &GoalRule<&str>) -> String {
    let aim = match goal.aim {
        Aim::Reach { region: squares, count } => {
            vec![("reach", region(squares)), ("count", Some(count.to_string()))]
        }
        Aim::Line { length, on } => vec![("line", Some(length.to_string())), ("on", region(on))],
        Aim::FewerThan(count) => vec![("fewer_than", Some(count.to_string()))],
    };
    let side = goal.side.map(|side| string(side.owner()));
    table(aim.into_iter().chain([("piece", some_names(&goal.kinds)), ("side", side)]))
}

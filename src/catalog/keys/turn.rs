//! The keys `wall` and `pass`.

use super::{Key, Requirement};
use crate::catalog::reader::{Reader, Value};
use crate::catalog::values::{flag, keyword, table};
use crate::game::{NoMoves, WallRule};

pub(super) const WALL: Key = Key {
    name: "wall",
    read: |reader, value, rule_set| read_wall(reader, value).map(|rule| rule_set.wall = Some(rule)),
    replace: |base, child| base.wall = child.wall,
    write: |rule_set| rule_set.wall.map(|rule| table([("on", Some(keyword(rule.on))), ("moves", flag(rule.moves))])),
    requirements: &[],
};

pub(super) const PASS: Key = Key {
    name: "pass",
    read: |reader, value, rule_set| reader.boolean("pass", value).map(|pass| rule_set.pass = pass),
    replace: |base, child| base.pass = child.pass,
    write: |rule_set| flag(rule_set.pass),
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.pass && rule_set.no_moves.is_some_and(|result| result != NoMoves::Pass),
        keys: &["pass", "no_moves"],
        message: "with `pass = true` a side always has a move, so this `no_moves` would never apply",
        help: "write `no_moves = false`, or `no_moves = \"pass\"` to count the pieces when neither side can move",
    }],
};

fn read_wall(reader: &mut Reader<'_>, value: Value<'_>) -> Option<WallRule> {
    if !value.get_ref().is_table() {
        return Some(WallRule { on: reader.keyword("wall", value)?, moves: false });
    }
    let fields = reader.fields(value, &["on", "moves"], "")?;
    let on = reader.required(&fields, "on", "\"reach\"").and_then(|on| reader.keyword("on", on));
    let moves = reader.flag(&fields, "moves");
    Some(WallRule { on: on?, moves: moves? })
}

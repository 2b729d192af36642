//! The keys `wall`, `moves_per_turn` and `pass`.

use super::{Key, Requirement};
use crate::catalog::reader::{Reader, Value, items};
use crate::catalog::values::{flag, flag_or, integer, keyword, list, string, table};
use crate::game::{Capture, Chain, NoMoves, Passing, Series, WallRule};

pub(super) const WALL: Key = Key {
    name: "wall",
    read: |reader, value, rule_set| read_wall(reader, value).map(|rule| rule_set.wall = Some(rule)),
    replace: |base, child| base.wall = child.wall,
    write: |rule_set| rule_set.wall.map(|rule| table([("on", Some(keyword(rule.on))), ("moves", flag(rule.moves))])),
    requirements: &[],
};

pub(super) const MOVES_PER_TURN: Key = Key {
    name: "moves_per_turn",
    read: |reader, value, rule_set| read_series(reader, value).map(|series| rule_set.series = series),
    replace: |base, child| base.series.clone_from(&child.series),
    write: |rule_set| {
        let Series { lengths, grows } = rule_set.series.as_ref()?;
        Some(list(lengths.iter().map(|&length| integer(length)).chain(grows.then(|| string(GROWTH)))))
    },
    requirements: &[Requirement {
        is_broken: |rule_set| {
            let chains = rule_set.capture == Capture::Jump && rule_set.capture_options.jumps.chain != Chain::None;
            rule_set.series.is_some() && (chains || rule_set.wall.is_some())
        },
        keys: &["moves_per_turn", "capture", "wall"],
        message: "a turn of several moves has no room for a chain of jumps or a `wall`",
        help: "remove one of the two",
    }],
};

/// The last item of a list of lengths that goes on growing.
const GROWTH: &str = "...";
const PASS_WORDS: [&str; 2] = ["two end the game", "when stuck"];
const PASSINGS: [Passing; 4] = [Passing::Never, Passing::Always, Passing::TwoEnd, Passing::WhenStuck];

pub(super) const PASS: Key = Key {
    name: "pass",
    read: |reader, value, rule_set| reader.flag_or("pass", value, &PASS_WORDS).map(|at| rule_set.pass = PASSINGS[at]),
    replace: |base, child| base.pass = child.pass,
    write: |rule_set| flag_or(PASSINGS.iter().position(|&pass| pass == rule_set.pass)?, &PASS_WORDS),
    requirements: &[Requirement {
        is_broken: |rule_set| {
            rule_set.pass.is_free() && rule_set.no_moves.is_some_and(|result| result != NoMoves::Pass)
        },
        keys: &["pass", "no_moves"],
        message: "with `pass = true` a side always has a move, so this `no_moves` would never apply",
        help: "write `no_moves = false`, or `no_moves = \"pass\"` to count the pieces when neither side can move",
    }],
};

/// Reads the lengths of the turns. The inner `None` means that each is one move.
fn read_series(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Option<Series>> {
    let mut numbers = items(value);
    let grows = numbers.pop_if(|last| matches!(last.get_ref().as_str().map(str::trim), Some(GROWTH | "…"))).is_some();
    if !(1..=Series::LONGEST.into()).contains(&numbers.len()) {
        return reader.invalid("moves_per_turn", value, "write 1 to 99 numbers, as in [1, 2], or [1, \"...\"] to grow");
    }
    let length =
        |number| reader.integer("moves_per_turn", number, 1..=Series::LONGEST.into()).map(|length| length as u8);
    let series = Series { lengths: numbers.into_iter().map(length).collect::<Option<_>>()?, grows };
    Some((grows || series.lengths.iter().any(|&length| length > 1)).then_some(series))
}

fn read_wall(reader: &mut Reader<'_>, value: Value<'_>) -> Option<WallRule> {
    if !value.get_ref().is_table() {
        return Some(WallRule { on: reader.keyword("wall", value)?, moves: false });
    }
    let fields = reader.fields(value, &["on", "moves"], "")?;
    let on = reader.required(&fields, "on", "\"reach\"").and_then(|on| reader.keyword("on", on));
    let moves = reader.flag(&fields, "moves");
    Some(WallRule { on: on?, moves: moves? })
}

//! The keys `checkmate`, `no_moves`, `quiet_limit` and `repetition`.

use super::{Key, Requirement};
use crate::catalog::reader::{Name, Reader, Value, as_boolean};
use crate::catalog::values::{integer, keyword, list, region, string, table};
use crate::game::{Endgame, Repetition, RepetitionResult, RuleSet};

fn mate_result(mated_side_wins: bool) -> &'static str {
    if mated_side_wins { "win" } else { "loss" }
}

pub(super) const CHECKMATE: Key = Key {
    name: "checkmate",
    read: |reader, value, rule_set| {
        let meanings = ["being mated loses", "being mated wins"];
        let choice = reader.one_of("checkmate", value, &[false, true], mate_result, &meanings);
        choice.map(|wins| rule_set.mated_side_wins = wins)
    },
    replace: |base, child| base.mated_side_wins = child.mated_side_wins,
    write: |rule_set| rule_set.mated_side_wins.then(|| string(mate_result(true))),
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.mated_side_wins && rule_set.royals.is_empty(),
        keys: &["checkmate", "royal"],
        message: "`checkmate` needs a `royal`",
        help: "name one, or remove `checkmate`",
    }],
};

pub(super) const NO_MOVES: Key = Key {
    name: "no_moves",
    read: |reader, value, rule_set| reader.keyword("no_moves", value).map(|result| rule_set.no_moves = Some(result)),
    replace: |base, child| base.no_moves = child.no_moves,
    write: |rule_set| rule_set.no_moves.map(keyword),
    requirements: &[],
};

pub(super) const QUIET_LIMIT: Key = Key {
    name: "quiet_limit",
    read: read_quiet_limit,
    replace: |base, child| {
        (base.quiet_limit, base.zeroing_kinds) = (child.quiet_limit, child.zeroing_kinds.clone());
        base.endgames.clone_from(&child.endgames);
    },
    write: |rule_set| {
        // A plain number would mean a limit that progress does not reset.
        let moves = Some(if rule_set.counts_progress() { true.into() } else { integer(rule_set.quiet_limit()) });
        let Some(kinds) = &rule_set.zeroing_kinds else { return moves };
        let endgames = (!rule_set.endgames.is_empty()).then(|| list(rule_set.endgames.iter().map(write_endgame)));
        Some(table([("moves", moves), ("piece", Some(list(kinds.iter().map(string)))), ("endgames", endgames)]))
    },
    requirements: &[],
};

pub(super) const REPETITION: Key = Key {
    name: "repetition",
    read: |reader, value, rule_set| read_repetition(reader, value).map(|rule| rule_set.repetition = Some(rule)),
    replace: |base, child| base.repetition = child.repetition,
    write: |rule_set| rule_set.repetition.map_or(Some(false.into()), write_repetition),
    requirements: &[Requirement {
        is_broken: |rule_set| {
            let differs = |rule: Repetition| rule.perpetual_check.is_some_and(|result| result != rule.result);
            rule_set.royals.is_empty() && rule_set.repetition.is_some_and(differs)
        },
        keys: &["repetition", "royal"],
        message: "`perpetual_check` needs a `royal`",
        help: "name one, or give the game a `repetition` without it",
    }],
};

fn read_quiet_limit(reader: &mut Reader<'_>, value: Value<'_>, rule_set: &mut RuleSet<Name>) -> Option<()> {
    if as_boolean(value) == Some(true) {
        rule_set.quiet_limit = None;
        return Some(());
    }
    if !value.get_ref().is_table() {
        return reader
            .integer("quiet_limit", value, 0..=i32::MAX)
            .map(|moves| rule_set.quiet_limit = Some(moves.unsigned_abs()));
    }
    let fields = reader.fields(value, &["moves", "piece", "endgames"], "")?;
    let moves = fields.get("moves").map_or(Some(RuleSet::<Name>::default().quiet_limit()), |value| {
        reader.integer("moves", value, 0..=i32::MAX).map(i32::unsigned_abs)
    });
    let kinds = reader.required(&fields, "piece", "\"pawn\"").and_then(|value| reader.names(value));
    let endgames = fields.optional("endgames", |value| reader.tables("endgames", value, read_endgame));
    (rule_set.quiet_limit, rule_set.zeroing_kinds) = (Some(moves?), Some(kinds?.into()));
    endgames.map(|rules| rule_set.endgames = rules.unwrap_or_default().into())
}

fn read_endgame(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Endgame> {
    let fields = reader.fields(value, &["against", "moves", "on"], "{ against = 3, moves = 16 }")?;
    let [against, moves] = ["against", "moves"]
        .map(|key| reader.required(&fields, key, "3").and_then(|_| reader.small_number(&fields, key, 1..=u8::MAX, 1)));
    let on = reader.region_or_anywhere(&fields, "on");
    Some(Endgame { against: against?, moves: moves?, on: on? })
}

fn write_endgame(rule: &Endgame) -> toml_edit::Value {
    table([("against", Some(integer(rule.against))), ("moves", Some(integer(rule.moves))), ("on", region(rule.on))])
}

fn read_repetition(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Repetition> {
    if as_boolean(value) == Some(true) {
        return Some(Repetition::USUAL);
    }
    let fields =
        reader.fields(value, &["count", "result", "perpetual_check"], "{ count = 4 }, or `false` for no rule")?;
    let count = reader.small_number(&fields, "count", 2..=10, 3);
    let [result, perpetual_check] =
        ["result", "perpetual_check"].map(|key| fields.optional(key, |value| reader.keyword(key, value)));
    Some(Repetition {
        count: count?,
        result: result?.unwrap_or(RepetitionResult::Draw),
        perpetual_check: perpetual_check?,
    })
}

fn write_repetition(rule: Repetition) -> Option<toml_edit::Value> {
    let fields = [
        ("count", Some(integer(rule.count))),
        ("result", (rule.result != RepetitionResult::Draw).then(|| keyword(rule.result))),
        ("perpetual_check", rule.perpetual_check.map(keyword)),
    ];
    (rule != Repetition::USUAL).then(|| table(fields))
}

//! The key `tiebreak`.

use itertools::Itertools;

use super::Key;
use crate::catalog::reader::{Name, Reader, Value, as_number};
use crate::catalog::values::{integer, string, table};
use crate::game::Tiebreak;
use crate::grid::Side;

const WORDS: [&str; 3] = ["white wins", "black wins", "pieces"];
const MOST_KOMI: f64 = 1000.0;

pub(super) const TIEBREAK: Key = Key {
    name: "tiebreak",
    read: |reader, value, rule_set| read(reader, value).map(|rule| rule_set.tiebreak = Some(rule)),
    replace: |base, child| base.tiebreak.clone_from(&child.tiebreak),
    write: |rule_set| rule_set.tiebreak.as_ref().map(write),
    requirements: &[],
};

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Tiebreak<Name>> {
    if !value.get_ref().is_table() {
        let choice = reader.one_of("tiebreak", value, &[0, 1, 2], |choice| WORDS[choice], &[])?;
        return Some(
            Side::BOTH
                .get(choice)
                .map_or(Tiebreak::Points { points: [].into(), komi: 0 }, |&side| Tiebreak::Winner(side)),
        );
    }
    let fields = reader.fields(value, &["points", "komi"], "")?;
    let points = fields.optional("points", |value| {
        let entries = reader.table(value, "{ rook = 5, pawn = 1 }")?.iter().sorted_by_key(|entry| entry.0.span().start);
        let entries = entries.map(|(name, each)| {
            reader.name_from(name.get_ref(), name).zip(reader.integer("points", each, 0..=99).map(|each| each as u8))
        });
        entries.collect_vec().into_iter().collect::<Option<Vec<_>>>()
    });
    let komi = fields.optional("komi", |value| {
        let halves = as_number(value).filter(|komi| komi.abs() <= MOST_KOMI).map(|komi| 2.0 * komi);
        let halves = halves.filter(|halves| halves.fract() == 0.0).map(|halves| halves as i16);
        halves.or_else(|| reader.invalid("komi", value, "write whole or half points from -1000 to 1000, such as 1.5"))
    });
    Some(Tiebreak::Points { points: points?.unwrap_or_default().into(), komi: komi?.unwrap_or(0) })
}

fn write(rule: &Tiebreak<&str>) -> toml_edit::Value {
    match rule {
        Tiebreak::Winner(side) => string(WORDS[side.index()]),
        Tiebreak::Points { points, komi: 0 } if points.is_empty() => string(WORDS[2]),
        Tiebreak::Points { points, komi } => table([
            (
                "points",
                (!points.is_empty()).then(|| table(points.iter().map(|&(name, each)| (name, Some(integer(each)))))),
            ),
            ("komi", (*komi != 0).then(|| (f64::from(*komi) / 2.0).into())),
        ]),
    }
}

//! The key `castling`.

use super::{Key, Requirement, has_royal};
use crate::catalog::reader::{Name, Reader, Value};
use crate::catalog::values::{list, some_names, string, table};
use crate::game::{Castling, FreeCastling};
use crate::grid::{Shape, Square};

pub(super) const CASTLING: Key = Key {
    name: "castling",
    read: |reader, value, rule_set| read(reader, value).map(|castling| rule_set.castling = castling),
    replace: |base, child| base.castling.clone_from(&child.castling),
    write: |rule_set| write(&rule_set.castling),
    requirements: &[
        Requirement {
            is_broken: |rule_set| !rule_set.castling.with.is_empty() && rule_set.castling_kings().is_empty(),
            keys: &["castling", "royal"],
            message: "`castling` needs a `royal`",
            help: "name one, or a king as in `{ with = \"rook\", king = \"king\" }`, or write `castling = false`",
        },
        Requirement {
            is_broken: |rule_set| has_royal(rule_set, &rule_set.castling.with),
            keys: &["castling", "royal"],
            message: "the royal cannot castle with its own kind, or be another's partner",
            help: "name its partner in `castling`, or write `castling = false`",
        },
        Requirement {
            is_broken: |rule_set| {
                let mut kings = rule_set.castling_kings().iter().filter(|king| !rule_set.royals.contains(king));
                kings.any(|king| rule_set.castling.with.contains(king))
            },
            keys: &["castling"],
            message: "a king cannot castle with its own kind",
            help: "name another kind in `with`",
        },
        Requirement {
            is_broken: |rule_set| {
                let ([long, short], files) = (rule_set.castling.files(rule_set.shape), rule_set.shape.files());
                rule_set.castling.free.is_some() && !(long + 1 < files && (1..files).contains(&short))
            },
            keys: &["castling", "board"],
            message: "this castling would put the king or its partner off the board",
            help: "give it a `to` of two files of this board, each with a file on its inner side",
        },
    ],
};

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Castling<Name>> {
    if !value.get_ref().is_table() {
        return Some(Castling { with: reader.names(value)?.into(), free: None });
    }
    let fields = reader.fields(value, &["with", "king", "to"], "")?;
    let with = reader.required(&fields, "with", "\"rook\"").and_then(|value| reader.some_names(value));
    let king = fields.get("king").map_or(Some(Vec::new()), |value| reader.some_names(value));
    let to = fields.optional("to", |value| files(reader, value));
    Some(Castling { with: with?.into(), free: Some(FreeCastling { king: king?.into(), to: to? }) })
}

fn files(reader: &mut Reader<'_>, value: Value<'_>) -> Option<[i32; 2]> {
    let file = |text: &&str| Shape::LARGEST.read_file(text.trim().parse().ok()?);
    match *reader.list(value, Reader::text)?.iter().map(file).collect::<Vec<_>>() {
        [Some(one), Some(other)] => Some([one.min(other), one.max(other)]),
        _ => {
            let message = format!("{} is not two files", reader.written(value));
            reader.refuse(value, message, "write them as in [\"c\", \"g\"]")
        }
    }
}

fn write(Castling { with, free }: &Castling<&str>) -> Option<toml_edit::Value> {
    let Some(FreeCastling { king, to }) = free else { return some_names(with) };
    let files = to.map(|files| list(files.map(|x| string(Square::at(x, 0).file_letter()))));
    Some(table([("with", some_names(with)), ("king", some_names(king)), ("to", files)]))
}

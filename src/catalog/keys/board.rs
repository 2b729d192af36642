//! The keys `board` and `shuffle`.

use super::Key;
use crate::catalog::reader::as_boolean;
use crate::catalog::values::{region, string};
use crate::grid::Shape;

pub(super) const BOARD: Key = Key {
    name: "board",
    read: |reader, value, rule_set| {
        let text = value.get_ref().as_str().map_or_else(|| reader.written(value).replace('`', ""), str::to_owned);
        Shape::read(&text)
            .map_or_else(|(cause, remedy)| reader.refuse(value, cause, remedy), Some)
            .map(|shape| rule_set.shape = shape)
    },
    replace: |base, child| base.shape = child.shape,
    write: |rule_set| (rule_set.shape != Shape::STANDARD).then(|| string(rule_set.shape)),
    requirements: &[],
};

pub(super) const SHUFFLE: Key = Key {
    name: "shuffle",
    read: |reader, value, rule_set| {
        if value.get_ref().is_table() || as_boolean(value).is_some() {
            let help = "write them as in \"rank 1\"";
            return reader.refuse(value, "`shuffle` names White's squares, and Black follows", help);
        }
        reader.region(value).map(|region| rule_set.shuffle = Some(region))
    },
    replace: |base, child| base.shuffle = child.shuffle,
    write: |rule_set| rule_set.shuffle.and_then(region),
    requirements: &[],
};

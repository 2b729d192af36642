//! Builds the TOML values that a pieces.toml is written with.

use toml_edit::{Array, Table, Value};

use crate::grid::{Region, Side};

/// A key and its value. A key with no value is left out.
pub(super) type Field<'a> = (&'a str, Option<Value>);

pub(super) fn string(text: impl ToString) -> Value {
    text.to_string().into()
}

pub(super) fn integer(number: impl TryInto<i64>) -> Value {
    number.try_into().unwrap_or(i64::MAX).into()
}

pub(super) fn keyword(variant: impl Into<&'static str>) -> Value {
    string(variant.into())
}

/// Returns `None` for the default, which is written by leaving the key out.
pub(super) fn unless_default<T: Default + PartialEq + Into<&'static str>>(variant: T) -> Option<Value> {
    (variant != T::default()).then(|| keyword(variant))
}

/// Returns `None` for false, which is written by leaving the key out.
pub(super) fn flag(is_set: bool) -> Option<Value> {
    is_set.then(|| true.into())
}

/// Writes what [`Reader::flag_or`](super::reader::Reader::flag_or) reads as `choice`.
pub(super) fn flag_or(choice: usize, words: &[&str]) -> Option<Value> {
    if choice > 1 { Some(string(words[choice - 2])) } else { flag(choice == 1) }
}

pub(super) fn list(items: impl IntoIterator<Item = Value>) -> Value {
    items.into_iter().collect()
}

/// A list with each item on a line of its own.
pub(super) fn multiline_list(items: impl IntoIterator<Item = Value>) -> Array {
    let mut list: Array = items.into_iter().map(|item| item.decorated("\n  ", "")).collect();
    list.set_trailing_comma(true);
    list.set_trailing(if list.is_empty() { "" } else { "\n" });
    list
}

/// An inline table of the fields that have a value.
pub(super) fn table<'a>(fields: impl IntoIterator<Item = Field<'a>>) -> Value {
    fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// The text of one `[[header]]` table.
pub(super) fn block<'a>(header: &str, fields: impl IntoIterator<Item = Field<'a>>) -> String {
    let table: Table = fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    format!("[[{header}]]\n{table}")
}

/// Whether two fields would be written alike.
pub(super) fn is_same(one: &Field<'_>, other: &Field<'_>) -> bool {
    one.0 == other.0 && one.1.as_ref().map(Value::to_string) == other.1.as_ref().map(Value::to_string)
}

/// Returns `None` for anywhere, which is written by leaving the key out.
pub(super) fn region(region: Region) -> Option<Value> {
    match region {
        Region::Anywhere => None,
        Region::Facing(white) => Some(string(white)),
        Region::Sided(areas) => Some(table(Side::BOTH.map(|side| (side.owner(), Some(string(areas[side.index()])))))),
    }
}

pub(super) fn some_names(names: &[&str]) -> Option<Value> {
    (!names.is_empty()).then(|| list(names.iter().map(string)))
}

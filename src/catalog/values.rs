//! Builds the TOML values that a pieces.toml is written with.

use std::fmt::Write;

use crate::grid::{Region, Side};

pub(super) fn string(text: impl ToString) -> String {
    toml::Value::String(text.to_string()).to_string()
}

pub(super) fn key(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
        name.to_owned()
    } else {
        serde_json::Value::from(name).to_string()
    }
}

pub(super) fn keyword<T: PartialEq>(names: &[(&str, T)], value: T) -> String {
    names.iter().find(|name| name.1 == value).map(|name| string(name.0)).unwrap_or_default()
}

/// `None` for false, which is said by leaving a key out.
pub(super) fn said(is_so: bool) -> Option<String> {
    is_so.then(|| true.to_string())
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// An inline table of the fields that have a value.
pub(super) fn table<Key: AsRef<str>>(fields: impl IntoIterator<Item = (Key, Option<String>)>) -> String {
    let fields: Vec<String> =
        fields.into_iter().filter_map(|(name, value)| Some(format!("{} = {}", key(name.as_ref()), value?))).collect();
    if fields.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", fields.join(", ")) }
}

pub(super) fn block(header: &str, fields: &[(&str, Option<String>)]) -> String {
    fields.iter().fold(format!("[[{header}]]\n"), |mut text, (key, value)| {
        if let Some(value) = value {
            let _ = writeln!(text, "{key} = {value}");
        }
        text
    })
}

/// `None` for anywhere, which is said by leaving a key out.
pub(super) fn region(region: Region) -> Option<String> {
    match region {
        Region::Anywhere => None,
        Region::Facing(white) => Some(string(white)),
        Region::Sided(areas) => Some(table(Side::BOTH.map(|side| (side.owner(), Some(string(areas[side.index()])))))),
    }
}

pub(super) fn some_names(names: &[&str]) -> Option<String> {
    (!names.is_empty()).then(|| list(names.iter().map(string)))
}

//! The table that defines one kind or one game.

use toml::Spanned;
use toml::de::DeString;

use super::syntax::Part;
use crate::catalog::folded;
use crate::catalog::reader::{Fields, Name, Reader, Value};
use crate::text::quoted;

/// One kind's or game's table, with its key if it is written `[piece.runner]`.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) table: Value<'a>,
    pub(super) key: Option<&'a Spanned<DeString<'a>>>,
    pub(super) part: &'a Part<'a>,
}

impl Block<'_> {
    pub(crate) fn has_valid_syntax(&self) -> bool {
        self.part.is_whole
    }

    pub(crate) fn name(&self, reader: &mut Reader<'_>, fields: &Fields<'_>) -> Option<Name> {
        let Some(key) = self.key else {
            return reader.required(fields, "name", "\"mine\"").and_then(|name| reader.name(name));
        };
        let name = reader.name_from(key.get_ref(), key)?;
        if let Some(value) = fields.get("name")
            && reader.name(value).is_some_and(|other| folded(&other.value) != folded(&name.value))
        {
            reader.add_error(value, format!("this table is already named {}", quoted(&name.value)), "keep one name");
        }
        Some(name)
    }
}

//! Reads TOML values in the forms that people write them, and notes every mistake instead of stopping.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use strum::VariantArray;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Diagnostic, Source, Span};
use crate::game::Kinds;
use crate::grid::{Area, Region, Side};
use crate::piece::Letter;
use crate::text::{is_hidden, is_valid_name, listed, nearest, quoted, suggestion};

const MOST_TABLES: usize = 1000;

pub(crate) type Value<'a> = &'a Spanned<DeValue<'a>>;

/// A value, and where it was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Located<T> {
    pub(crate) value: T,
    pub(crate) span: Span,
}

/// The name of a kind or a game, as it was written.
pub(crate) type Name = Located<String>;

/// A table's known keys, in their standard spelling.
pub(crate) struct Fields<'a> {
    pub(crate) table: Value<'a>,
    pub(crate) given: Vec<(&'static str, Value<'a>)>,
    /// Keys that were probably meant but misspelt, so that their absence is no second mistake.
    pub(crate) misspelt: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<Value<'a>> {
        self.given.iter().find(|field| field.0 == key).map(|field| field.1)
    }

    /// Reads a key that may be left out. The outer `None` means that its value is wrong.
    pub(crate) fn optional<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Option<T>) -> Option<Option<T>> {
        self.get(key).map_or(Some(None), |value| read(value).map(Some))
    }

    pub(crate) fn lacks(&self, key: &str) -> bool {
        self.get(key).is_none() && !self.misspelt.contains(&key)
    }
}

pub(crate) fn standard_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

/// The items of a list, or the one value that stands for a list.
pub(crate) fn items(value: Value<'_>) -> Vec<Value<'_>> {
    value.get_ref().as_array().map_or_else(|| vec![value], |array| array.iter().collect())
}

pub(crate) fn as_boolean(value: Value<'_>) -> Option<bool> {
    value.get_ref().as_bool().or_else(|| value.get_ref().as_str()?.trim().to_lowercase().parse().ok())
}

pub(crate) fn as_number(value: Value<'_>) -> Option<f64> {
    match value.get_ref() {
        DeValue::Integer(integer) if integer.radix() != 10 => {
            i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64)
        }
        DeValue::Integer(integer) => integer.as_str().parse().ok(),
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

pub(crate) struct Reader<'a> {
    pub(crate) source: &'a Source,
    /// The byte offset that the spans of the current table count from.
    pub(crate) offset: usize,
    /// Whether lines of the current block could not be parsed. A key may be on one, so none is reported missing.
    pub(crate) has_skipped_lines: bool,
    /// Whether the limits on users' files apply. Text that the program wrote may exceed them through swaps.
    pub(crate) has_limits: bool,
    /// The names that the current game gives to its regions.
    pub(crate) regions: Vec<(String, Area)>,
    pub(crate) problems: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    pub(crate) fn span<T>(&self, spanned: &Spanned<T>) -> Range<usize> {
        let offset = self.source.start + self.offset;
        spanned.span().start + offset..spanned.span().end + offset
    }

    pub(crate) fn refuse<T, U>(
        &mut self,
        at: &Spanned<U>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.add_error(at, message, help);
        None
    }

    /// Reports that `key` cannot have this value.
    pub(crate) fn invalid<T>(&mut self, key: &str, value: Value<'_>, help: impl Into<String>) -> Option<T> {
        self.refuse(value, format!("`{key}` cannot be {}", self.written(value)), help)
    }

    pub(crate) fn add_error<U>(&mut self, at: &Spanned<U>, message: impl Into<String>, help: impl Into<String>) {
        self.problems.push(Diagnostic::error(self.span(at), message, help));
    }

    /// A value as it stands in the file, with any quotes.
    pub(crate) fn source_text(&self, value: Value<'_>) -> &str {
        self.source.text().get(self.offset..).and_then(|part| part.get(value.span())).unwrap_or_default()
    }

    pub(crate) fn written(&self, value: Value<'_>) -> String {
        quoted(value.get_ref().as_str().unwrap_or_else(|| self.source_text(value)))
    }

    pub(crate) fn table<'v>(&mut self, value: Value<'v>, example: &str) -> Option<&'v DeTable<'v>> {
        value.get_ref().as_table().or_else(|| {
            self.refuse(value, format!("{} is not a table", self.written(value)), format!("write it like {example}"))
        })
    }

    pub(crate) fn fields<'v>(&mut self, value: Value<'v>, known: &[&'static str], example: &str) -> Option<Fields<'v>> {
        let mut fields = Fields { table: value, given: Vec::new(), misspelt: Vec::new() };
        for (written, value) in self.table(value, example)? {
            let standard = standard_key(written.get_ref());
            match known.iter().find(|key| **key == standard) {
                Some(key) if fields.get(key).is_some() => {
                    self.add_error(written, format!("`{key}` is given twice"), "keep one")
                }
                Some(key) => fields.given.push((key, value)),
                None => {
                    fields.misspelt.extend(nearest(&standard, known.iter().copied()));
                    let all = format!("the keys here are {}", listed(known, "and"));
                    let help = suggestion(&standard, known.iter().copied(), &all);
                    self.add_error(written, format!("unknown key {}", quoted(written.get_ref())), help);
                }
            }
        }
        Some(fields)
    }

    /// The value of a key that the table must have.
    pub(crate) fn required<'v>(&mut self, fields: &Fields<'v>, key: &str, example: &str) -> Option<Value<'v>> {
        if fields.lacks(key) && !self.has_skipped_lines {
            self.add_error(fields.table, format!("`{key}` is missing"), format!("add `{key} = {example}`"));
        }
        fields.get(key)
    }

    /// Reads text of any number of lines.
    pub(crate) fn text<'v>(&mut self, value: Value<'v>) -> Option<&'v str> {
        self.text_with(value, &['\n', '\t'])
    }

    fn text_with<'v>(&mut self, value: Value<'v>, harmless: &[char]) -> Option<&'v str> {
        let Some(text) = value.get_ref().as_str() else {
            return self.refuse(value, format!("{} is not text", self.written(value)), "write one value, in quotes");
        };
        match text.chars().find(|c| is_hidden(*c) && !harmless.contains(c)) {
            Some(c) => self.refuse(value, format!("control character U+{:04X} is not allowed", c as u32), "delete it"),
            None => Some(text),
        }
    }

    /// Reads prose as one line. Zero-width joiners are accepted but dropped, since terminals disagree on them.
    pub(crate) fn sentence(&mut self, value: Value<'_>) -> Option<String> {
        let mut words = self.text_with(value, &['\n', '\t', '\u{200c}', '\u{200d}'])?.split_whitespace();
        Some(words.join(" ").replace(is_hidden, ""))
    }

    pub(crate) fn name(&mut self, value: Value<'_>) -> Option<Name> {
        let text = self.text(value)?;
        self.name_from(text, value)
    }

    pub(crate) fn name_from<T>(&mut self, text: &str, at: &Spanned<T>) -> Option<Name> {
        if is_valid_name(text.trim()) {
            Some(Located { value: text.trim().to_owned(), span: Some(self.span(at)) })
        } else {
            self.refuse(at, format!("{} cannot be a name", quoted(text)), "use 1 to 32 visible characters")
        }
    }

    /// Reads every item, even after one has failed.
    pub(crate) fn list<'v, T>(
        &mut self,
        value: Value<'v>,
        mut read: impl FnMut(&mut Self, Value<'v>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let all: Vec<Option<T>> = items(value).into_iter().map(|item| read(self, item)).collect();
        all.into_iter().collect()
    }

    /// Reads a list of rules, of which a user's file may have at most 1,000 a key.
    pub(crate) fn tables<'v, T>(
        &mut self,
        key: &str,
        value: Value<'v>,
        read: impl FnMut(&mut Self, Value<'v>) -> Option<T>,
    ) -> Option<Vec<T>> {
        if items(value).len() > MOST_TABLES && self.has_limits {
            return self.refuse(value, format!("`{key}` is over the limit of 1,000 tables"), "merge or remove some");
        }
        self.list(value, read)
    }

    pub(crate) fn names(&mut self, value: Value<'_>) -> Option<Vec<Name>> {
        if value.get_ref().is_bool() {
            let help = "write a kind's name in quotes, or a list of them in [ ]";
            return self.refuse(value, "this key names kinds", help);
        }
        self.list(value, Reader::name)
    }

    /// Reads a list of at least one name.
    pub(crate) fn some_names(&mut self, value: Value<'_>) -> Option<Vec<Name>> {
        let names = self.names(value)?;
        if names.is_empty() { self.refuse(value, "this list is empty", "name at least one kind") } else { Some(names) }
    }

    /// Reads kinds of which there are none if the table leaves them out.
    pub(crate) fn kinds(&mut self, fields: &Fields<'_>, key: &str) -> Option<Kinds<Name>> {
        fields.get(key).map_or(Some(Vec::new()), |value| self.names(value)).map(Kinds::from)
    }

    /// Reads a number that is `default` if the table leaves it out.
    pub(crate) fn small_number(
        &mut self,
        fields: &Fields<'_>,
        key: &str,
        allowed: RangeInclusive<u8>,
        default: u8,
    ) -> Option<u8> {
        let allowed = i32::from(*allowed.start())..=i32::from(*allowed.end());
        fields.get(key).map_or(Some(default), |value| self.integer(key, value, allowed).map(|number| number as u8))
    }

    /// Reads a table's optional `side`.
    pub(crate) fn side(&mut self, fields: &Fields<'_>) -> Option<Option<Side>> {
        fields.optional("side", |value| self.one_of("side", value, &Side::BOTH, Side::owner, &[]))
    }

    pub(crate) fn letter(&mut self, value: Value<'_>) -> Option<Letter> {
        Letter::read(self.text(value)?.trim()).or_else(|| {
            let help = "write one letter from A to Z, or one after `+` for a promoted form";
            self.refuse(value, format!("{} is not a letter", self.written(value)), help)
        })
    }

    pub(crate) fn integer(&mut self, key: &str, value: Value<'_>, allowed: RangeInclusive<i32>) -> Option<i32> {
        let number = as_number(value).filter(|number| number.fract() == 0.0).map(|number| number as i32);
        number.filter(|number| allowed.contains(number)).or_else(|| {
            let limit = if *allowed.end() == i32::MAX { "up".to_owned() } else { format!("to {}", allowed.end()) };
            self.invalid(key, value, format!("write a whole number from {} {limit}", allowed.start()))
        })
    }

    pub(crate) fn boolean(&mut self, key: &str, value: Value<'_>) -> Option<bool> {
        as_boolean(value).or_else(|| self.invalid(key, value, "write true or false"))
    }

    /// Reads `false` as 0, `true` as 1, and each of `words` as the next number.
    pub(crate) fn flag_or(&mut self, key: &str, value: Value<'_>, words: &[&str]) -> Option<usize> {
        let word = value.get_ref().as_str().unwrap_or_default().trim();
        let place = words.iter().position(|other| other.eq_ignore_ascii_case(word));
        as_boolean(value).map(usize::from).or(place.map(|place| place + 2)).or_else(|| {
            let all = ["true".to_owned(), "false".to_owned()]
                .into_iter()
                .chain(words.iter().map(|word| format!("\"{word}\"")));
            self.invalid(key, value, format!("write {}", listed(all, "or")))
        })
    }

    /// Reads a keyword that has its default if the table leaves it out.
    pub(crate) fn keyword_or_default<T: Copy + Default + VariantArray + Into<&'static str>>(
        &mut self,
        fields: &Fields<'_>,
        key: &str,
    ) -> Option<T> {
        fields.get(key).map_or(Some(T::default()), |value| self.keyword(key, value))
    }

    /// Reads a boolean that is false if the table leaves it out.
    pub(crate) fn flag(&mut self, fields: &Fields<'_>, key: &str) -> Option<bool> {
        fields.get(key).map_or(Some(false), |value| self.boolean(key, value))
    }

    pub(crate) fn keyword<T: Copy + VariantArray + Into<&'static str>>(
        &mut self,
        key: &str,
        value: Value<'_>,
    ) -> Option<T> {
        self.one_of(key, value, T::VARIANTS, T::into, &[])
    }

    /// Reads the `name` of one of the `choices`. Any `meanings` explain them in an error, in the same order.
    pub(crate) fn one_of<T: Copy>(
        &mut self,
        key: &str,
        value: Value<'_>,
        choices: &[T],
        name: fn(T) -> &'static str,
        meanings: &[&str],
    ) -> Option<T> {
        let word = value.get_ref().as_str().unwrap_or_default().trim();
        choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(word)).or_else(|| {
            let names = || choices.iter().copied().map(name);
            let meaning = |index: usize| meanings.get(index).map(|meaning| format!(" ({meaning})")).unwrap_or_default();
            let explained = names().enumerate().map(|(index, name)| format!("\"{name}\"{}", meaning(index)));
            let all = format!("write {}", listed(explained, "or"));
            self.invalid(key, value, suggestion(word, names(), &all))
        })
    }

    pub(crate) fn region(&mut self, value: Value<'_>) -> Option<Region> {
        if !value.get_ref().is_table() {
            return self.squares(value).map(Region::Facing);
        }
        let fields = self.fields(value, &["white", "black"], "")?;
        let [white, black] = ["white", "black"]
            .map(|side| self.required(&fields, side, "\"d4-e5\"").and_then(|value| self.squares(value)));
        Some(Region::Sided([white?, black?]))
    }

    /// Reads a region that is the whole board if the table leaves it out.
    pub(crate) fn region_or_anywhere(&mut self, fields: &Fields<'_>, key: &str) -> Option<Region> {
        fields.get(key).map_or(Some(Region::Anywhere), |value| self.region(value))
    }

    fn squares(&mut self, value: Value<'_>) -> Option<Area> {
        let help = "a region is squares, rectangles, ranks, files and names from this game's `regions`, like \"a1 h1\", \
                    \"d4-e5\", \"rank 2\", \"last 3 ranks\" or \"not files d-f\"";
        let parts = self.list(value, |reader, part| {
            Area::read(reader.text(part)?, &reader.regions).map_or_else(|cause| reader.refuse(part, cause, help), Some)
        })?;
        let area = parts.into_iter().try_fold(Area::NOWHERE, Area::with);
        area.or_else(|| self.refuse(value, Area::MISPLACED_NOT, "write the region as one text"))
    }

    /// Reads a game's `regions`, each of which may use the names before it.
    pub(crate) fn name_regions(&mut self, value: Value<'_>) -> Option<()> {
        let entries = self.table(value, "{ throne = \"d4\" }")?;
        if entries.len() > MOST_TABLES {
            return self.refuse(value, "`regions` is over the limit of 1,000 names", "remove some");
        }
        for (name, squares) in entries.iter().sorted_by_key(|entry| entry.0.span().start) {
            let word = name.get_ref().trim().to_ascii_lowercase();
            let is_taken = ["rank", "ranks", "file", "files", "last"].contains(&word.as_str())
                || Area::read(&word, &self.regions).is_ok();
            if is_taken || !word.chars().all(|c| c.is_alphanumeric() || c == '_') {
                let help = "use one word that is no square, and is not yet in use, such as `palace` or `my_camp`";
                self.add_error(name, format!("{} cannot name a region", quoted(name.get_ref())), help);
            }
            // A region with a mistake keeps its name, so that each use is no second mistake.
            let area = self.squares(squares).unwrap_or_default();
            self.regions.push((word, area));
        }
        Some(())
    }
}

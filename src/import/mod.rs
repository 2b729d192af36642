//! From Fairy-Stockfish's variants.ini to a pieces.toml. Nothing outside this module knows that format.
//!
//! `variant` follows a section's inheritance, `army` finds its kinds, and `translate` its rules. Wherever
//! Fairy-Stockfish would play differently, the variant is left out and the option at fault is named.

mod army;
mod castling;
mod conditions;
mod endings;
mod ini;
mod kinds;
mod moves;
mod options;
mod parents;
mod pawns;
mod piece_types;
mod regional;
mod regions;
mod royals;
mod start;
#[cfg(test)]
mod tests;
mod translate;
mod turns;
mod variant;
mod writer;

use std::collections::HashMap;
use std::path::Path;

use itertools::{Itertools, chain};

use ini::{Entry, Section};
use options::{Form, SPECS};
use parents::PARENTS;
use variant::{ImportError, Variant};
use writer::Writer;

use crate::catalog::{Catalog, CatalogError, MOST_DEFINITIONS, Source, folded};
use crate::text::{counted, is_valid_name, printable, quoted, suggestion};

/// The result of importing a variants.ini.
#[derive(Default)]
pub(crate) struct Import {
    /// The name of the variants.ini.
    file: String,
    /// The text of the pieces.toml.
    pub(crate) text: String,
    pub(crate) imported: usize,
    /// The name of each variant that was left out, with the message that says why.
    left_out: Vec<(String, String)>,
    /// The lines to print on standard error.
    pub(crate) messages: Vec<String>,
}

/// Whether this is a variants.ini, by its name or else by its options. A pieces.toml never is, whatever its name.
pub(crate) fn is_variants_ini(source: &Source) -> bool {
    let is_named_so = Path::new(source.name()).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ini"));
    let is_variant = |section: &Section| {
        section.parent.is_some() || section.entries.iter().any(|entry| SPECS.contains_key(entry.key))
    };
    !ini::has_toml_blocks(source.text()) && (is_named_so || ini::read(source.text()).1.iter().any(is_variant))
}

/// Adds the definitions of a pieces.toml or a variants.ini to `catalog`.
pub(crate) fn joined(catalog: Catalog, source: Source) -> Result<Catalog, CatalogError> {
    if is_variants_ini(&source) { Import::of(&source, &[]).added_to(catalog) } else { catalog.joined_by(source) }
}

fn is_same_name(one: &str, other: &str) -> bool {
    folded(one) == folded(other)
}

const MISREAD: &str = "Fairy-Stockfish would misread this line; write `option = value` with nothing before or after";

/// Fairy-Stockfish skips an indented line, and takes whatever follows a keyword as part of it.
fn is_misread(entry: &Entry) -> bool {
    let is_word = SPECS.get(entry.key).is_some_and(|spec| matches!(spec.form, Form::Flag | Form::Word(_)));
    entry.is_indented || (is_word && entry.has_tail && !matches!(entry.value, Some("false" | "none")))
}

/// Reads a section with all that it inherits. `earlier` holds the variants above it, by [`folded`] name.
fn read_variant(section: &Section, earlier: &HashMap<String, Variant>) -> Variant {
    let find = |name: &str| earlier.get(&folded(name)).or_else(|| Some(&PARENTS.get(&*folded(name))?.variant));
    let parent = section.parent.and_then(find);
    let reason = match (section.parent.filter(|_| parent.is_none()), earlier.get(&folded(section.name))) {
        _ if !section.is_closed => "its heading has no `]` at the end; write `[name]` or `[name:parent]`".to_owned(),
        _ if !is_valid_name(section.name) => "a name has 1 to 32 visible characters; rename it".to_owned(),
        (_, Some(first)) => format!("line {} has that name already; rename one", first.line),
        _ if parents::has_hidden_pieces(section.name) => {
            "the game of that name hides pieces, and fairyboard cannot; rename it to play with all in view".to_owned()
        }
        (Some(name), _) => {
            let names = PARENTS.keys().copied().chain(earlier.values().map(|other| &*other.name)).sorted();
            let help = suggestion(name, names, "define it further up in the file");
            format!("its parent {} is not known; {help}", quoted(name))
        }
        _ => return Variant::new(section, parent, true),
    };
    // What its options would mean is not known, so their mistakes would only mislead.
    let mut variant = Variant::new(&Section { entries: Vec::new(), ..*section }, None, true);
    variant.add_error(section.line, || reason);
    variant
}

impl Import {
    /// Imports the variants that are `wanted`, or all of them if that list is empty.
    pub(crate) fn of(source: &Source, wanted: &[String]) -> Import {
        Import::by(Writer::add, source, wanted)
    }

    /// The same, but a variant that would play differently is imported too, with a comment on each difference.
    pub(crate) fn anyway(source: &Source, wanted: &[String]) -> Import {
        Import::by(Writer::add_anyway, source, wanted)
    }

    fn by(
        add: impl Fn(&mut Writer, &Variant) -> Result<Vec<String>, Vec<ImportError>>,
        source: &Source,
        wanted: &[String],
    ) -> Import {
        let (file, (top_level, sections)) = (source.name(), ini::read(source.text()));
        let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|other| is_same_name(name, other));
        let mut import = Import { file: file.to_owned(), ..Import::default() };
        let mut writer = Writer::new(sections.iter().map(|section| section.name).filter(|name| is_wanted(name)));
        if wanted.is_empty()
            && let Some(entry) = top_level.iter().find(|entry| entry.value.is_some())
        {
            let key = quoted(entry.key);
            let message = format!("{key} belongs to no variant, and is passed over; put a `[name]` above it");
            import.add_message(entry.line, &message);
        }
        let mut variants = HashMap::new();
        for section in sections.iter().take(MOST_DEFINITIONS) {
            let variant = read_variant(section, &variants);
            let is_first = !variants.contains_key(&folded(&variant.name));
            match is_wanted(&variant.name).then(|| add(&mut writer, &variant)) {
                Some(Ok(differences)) => {
                    import.imported += 1;
                    let misread = section.entries.iter().find(|entry| is_misread(entry));
                    let differences = differences.into_iter().map(|text| (variant.line, text));
                    for (line, difference) in chain(differences, misread.map(|entry| (entry.line, MISREAD.to_owned())))
                    {
                        import.add_message(line, &format!("{} is imported, but {difference}", quoted(&variant.name)));
                    }
                }
                Some(Err(errors)) => import.leave_out(&variant.name, &errors, is_first),
                None => {}
            }
            variants.entry(folded(&variant.name)).or_insert(variant);
        }
        for section in sections.iter().skip(MOST_DEFINITIONS).filter(|section| is_wanted(section.name)) {
            let reason = "a file holds at most 1,000 games; move it to another";
            let is_first = !variants.contains_key(&folded(section.name));
            import.leave_out(section.name, &[ImportError::new(section.line, reason)], is_first);
        }
        for name in wanted.iter().filter(|name| !sections.iter().any(|section| is_same_name(section.name, name))) {
            let help = suggestion(name, sections.iter().map(|section| section.name), "give no name to import them all");
            import.messages.push(format!("{file} has no variant named {}; {help}", quoted(name)));
            import.left_out.push(Default::default());
        }
        Import { text: writer.finish(), ..import }
    }

    fn add_message(&mut self, line: usize, message: &str) {
        self.messages.push(printable(&format!("{}:{line}: {message}", self.file)));
    }

    /// Reports a variant that is left out. `owns_the_name` is false if an earlier section has its name.
    fn leave_out(&mut self, name: &str, errors: &[ImportError], owns_the_name: bool) {
        for error in errors {
            self.add_message(error.line, &format!("{} is left out: {}", quoted(name), error.reason));
        }
        let why = self.messages[self.messages.len() - errors.len()].clone();
        self.left_out.push((if owns_the_name { name.to_owned() } else { String::new() }, why));
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.left_out.is_empty()
    }

    pub(crate) fn summary(&self) -> String {
        format!("{} imported, {} left out", counted(self.imported, "variant"), self.left_out.len())
    }

    /// A variant that was left out is refused by name, so that no built-in game stands in for it.
    fn added_to(self, catalog: Catalog) -> Result<Catalog, CatalogError> {
        let source = Source::checked(&format!("{}, as imported", self.file), self.text.as_bytes())?;
        let catalog = catalog.joined_by(source)?;
        Ok(catalog.with_unavailable(self.left_out.into_iter().filter(|game| !game.0.is_empty())))
    }
}

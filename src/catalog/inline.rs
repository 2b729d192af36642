//! Kinds that a command or a swap gives in Betza notation, in place of a name.

use std::borrow::Cow;
use std::sync::Arc;

use super::read::betza;
use super::read::game::GameDefinition;
use super::read::kind::KindDefinition;
use super::reader::Located;
use super::resolve::draft::Draft;
use super::{Catalog, CatalogError, Diagnostic, KindEntry, Origin, Swap, folded};
use crate::piece::{ConcretePieceType, Letter, free_letter, spelled_out};
use crate::text::{LONGEST_NAME, is_hidden, nearest, quoted};

/// The letters for inline kinds. Few games use these, and they read as unknowns.
const LETTERS: &str = "XYZ";
const UNKNOWN: Letter = Letter::plain('X');

impl Catalog {
    /// The kind with this name, or else the one that `text` describes in Betza notation.
    pub(crate) fn named_or_inline(&self, text: &str) -> Result<KindEntry, CatalogError> {
        let inline = || self.inline(text, UNKNOWN).map_err(|mistake| self.error([mistake]));
        self.kind_entry(text).cloned().map_or_else(inline, Ok)
    }

    /// Whether a text that names no kind was meant as Betza, to judge by its capitals.
    pub(crate) fn looks_like_betza(&self, text: &str) -> bool {
        let is_word = text.chars().all(|c| c.is_alphabetic() || "- ".contains(c))
            && !text.chars().skip(1).any(char::is_uppercase);
        let has_atom = text.contains(|c: char| c.is_ascii_uppercase() || c == '(') && !text.contains(is_hidden);
        betza::parse(text).is_ok() || (has_atom && !is_word && nearest(text, self.kind_names()).is_none())
    }

    fn inline(&self, text: &str, letter: Letter) -> Result<KindEntry, Diagnostic> {
        if !self.looks_like_betza(text) {
            return Err(self.unknown_kind(text, None));
        }
        let refusal = |cause: String, remedy: &str| {
            Diagnostic::error(None, format!("there is no kind named {}, and as Betza, {cause}", quoted(text)), remedy)
        };
        let reading = betza::parse(text)
            .map_err(|error| refusal(format!("column {}: {}", error.column, error.cause), error.remedy))?;
        let kind = ConcretePieceType::new(&self.free_kind_name(text.trim()), letter.character, reading.movements)
            .map_err(|error| refusal(error.to_string(), "define it in a [[piece]] block"))?;
        Ok(KindEntry::new(KindDefinition::of(Arc::new(kind)), None, Origin::Inline, &mut Vec::new()))
    }

    /// Returns `wanted`, with a number added if a kind has that name.
    pub(crate) fn free_kind_name(&self, wanted: &str) -> String {
        free_name(wanted, |name| self.kind_entry(name).is_some())
    }

    /// Returns `wanted`, with a number added if a game has that name.
    pub(crate) fn free_game_name(&self, wanted: &str) -> String {
        free_name(wanted, |name| self.has_game(name))
    }

    /// Adds the inline kinds of `swaps` to the catalog, and returns the swaps with the names that those got.
    pub(super) fn with_inline_kinds(
        &self,
        base: &Draft,
        swaps: &[Swap],
    ) -> Result<(Cow<'_, Catalog>, Vec<Swap>), Diagnostic> {
        let (mut catalog, mut named) = (Cow::Borrowed(self), Vec::<Swap>::new());
        for swap in swaps {
            let earlier = swaps.iter().zip(&named).find(|(other, _)| other.new == swap.new);
            let new = match earlier {
                Some((_, other)) => other.new.clone(),
                None if self.kind_entry(&swap.new).is_some() => swap.new.clone(),
                None => {
                    let inline_letters = catalog.kinds[self.kinds.len()..].iter().map(|entry| entry.letter);
                    let taken: Vec<Letter> = base.letters.iter().map(|entry| entry.1).chain(inline_letters).collect();
                    let entry = catalog
                        .inline(&swap.new, free_letter(LETTERS, |letter| taken.contains(&letter)).unwrap_or(UNKNOWN))?;
                    let (catalog, name) = (catalog.to_mut(), entry.kind.name().to_owned());
                    catalog.kind_index.insert(folded(&name), catalog.kinds.len());
                    catalog.kinds.push(entry);
                    name
                }
            };
            named.push(Swap { side: swap.side, old: self.name_in(base, &swap.old).to_owned(), new });
        }
        Ok((catalog, named))
    }

    /// Adds the kinds that a game's own `swap` gives in Betza, and puts their names in its swaps.
    pub(super) fn add_inline_kinds(&mut self, game: &mut GameDefinition, problems: &mut Vec<Diagnostic>) {
        let mut letters = LETTERS.chars().cycle().map(Letter::plain);
        for Located { value: swap, span } in &mut game.swaps {
            if self.kind_entry(&swap.new).is_some() || !self.looks_like_betza(&swap.new) {
                continue;
            }
            match self.inline(&swap.new, letters.next().unwrap_or(UNKNOWN)) {
                Ok(entry) => swap.new = self.keep_inline(entry, &swap.new),
                Err(mistake) => {
                    problems.push(Diagnostic { span: span.clone(), ..mistake });
                    game.invalid_keys.push("swap");
                }
            }
        }
        if game.invalid_keys.contains(&"swap") {
            game.swaps
                .retain(|swap| self.kind_entry(&swap.value.new).is_some() || !self.looks_like_betza(&swap.value.new));
        }
    }

    /// Returns the kind's name. Names ignore case and Betza does not, so the notation alone cannot be one.
    fn keep_inline(&mut self, mut entry: KindEntry, betza: &str) -> String {
        let is_same =
            |other: &&KindEntry| other.origin == Origin::Inline && other.kind.movements() == entry.kind.movements();
        if let Some(earlier) = self.kinds.iter().find(is_same) {
            return earlier.kind.name().to_owned();
        }
        let name = self.free_kind_name(&format!("{betza} piece"));
        (entry.kind, entry.layer) = (Arc::new(entry.kind.renamed(&name)), self.sources.len());
        self.kind_index.insert(folded(&name), self.kinds.len());
        self.kinds.push(entry);
        name
    }

    /// The name of the kind in a game that `text` describes, or else `text`.
    pub(super) fn name_in<'a>(&'a self, game: &Draft, text: &'a str) -> &'a str {
        let Some(reading) = betza::parse(text).ok().filter(|_| self.kind_entry(text).is_none()) else { return text };
        let mut kinds = game.pieces.iter().map(|&kind| &self.kinds[kind].kind);
        kinds
            .find(|kind| spelled_out(kind.movements()) == spelled_out(&reading.movements))
            .map_or(text, |kind| kind.name())
    }
}

fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = |number: usize| {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        wanted.chars().take(LONGEST_NAME - suffix.len()).collect::<String>().trim_end().to_owned() + &suffix
    };
    (1..).map(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

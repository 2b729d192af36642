//! Applies one game's swaps, keys and letters to the draft of its base.

use std::sync::Arc;

use itertools::Itertools;

use super::draft::{Draft, Kind};
use crate::catalog::keys::{KEYS, adapt_inherited};
use crate::catalog::presentation::PRESENTATION_KEYS;
use crate::catalog::read::game::GameDefinition;
use crate::catalog::reader::Name;
use crate::catalog::{Catalog, Diagnostic, MOST_KINDS_IN_PLAY, Span, Swap, folded};
use crate::piece::{Letter, free_letter};
use crate::text::{listed, quoted, suggestion};

pub(crate) struct Resolver<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) definition: &'a GameDefinition,
    /// The layer of the game, which keeps the letters that its kinds had there.
    pub(crate) layer: usize,
    pub(crate) unparsed: &'a str,
    pub(crate) draft: Draft,
    pub(crate) problems: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(catalog: &'a Catalog, definition: &'a GameDefinition, layer: usize, unparsed: &'a str) -> Self {
        Resolver { catalog, definition, layer, unparsed, draft: Draft::default(), problems: Vec::new() }
    }

    pub(crate) fn finish(mut self) -> (Draft, Vec<Diagnostic>) {
        let definition = self.definition;
        definition.invalid_keys.iter().for_each(|key| self.draft.mark_invalid(key));
        let swapped_in = self.apply_swaps();
        self.apply_keys();
        self.assign_letters(&swapped_in);
        self.apply_start();
        (self.draft, self.problems)
    }

    pub(super) fn add_error(&mut self, key: &'static str, span: Span, message: String, help: impl Into<String>) {
        self.problems.push(Diagnostic::error(span, message, help));
        self.draft.mark_invalid(key);
    }

    pub(crate) fn missing(&mut self, key: &'static str, name: &str, diagnostic: Diagnostic) {
        if !self.unparsed.contains(&folded(name)) {
            self.problems.push(diagnostic);
        }
        self.draft.mark_invalid(key);
    }

    pub(super) fn name_of(&self, kind: Kind) -> &str {
        self.catalog.kinds[kind].kind.name()
    }

    fn find(&mut self, key: &'static str, name: &str, span: &Span) -> Option<Kind> {
        let kind = self.catalog.kind_index.get(&folded(name)).copied();
        if kind.is_none() {
            // Each suggestion searches every kind, so a flood of unknown names goes without.
            let diagnostic = if self.problems.len() < 8 {
                self.catalog.unknown_kind(name, span.clone())
            } else {
                let message = format!("there is no kind named {}", quoted(name));
                Diagnostic::error(span.clone(), message, "define it in a [[piece]] block")
            };
            self.missing(key, name, diagnostic);
        }
        kind
    }

    /// The kind in play that has this name, or else that the game's players call so.
    fn kind_in_play_called(&self, name: &str) -> Option<Kind> {
        let kinds = || self.draft.pieces.iter().map(|&kind| (kind, folded(self.name_of(kind))));
        let is_called_so =
            |own: &String| self.draft.presentation.names.get(own).is_some_and(|given| folded(given) == folded(name));
        kinds()
            .find(|kind| kind.1 == folded(name))
            .or_else(|| kinds().filter(|kind| is_called_so(&kind.1)).exactly_one().ok())
            .map(|kind| kind.0)
    }

    /// The advice for a swap whose old kind is not in the game.
    fn swap_advice(&self, swap: &Swap, new: Option<Kind>) -> String {
        let names = || self.draft.pieces.iter().map(|&kind| self.name_of(kind));
        if new.is_some_and(|new| self.draft.pieces.contains(&new)) && self.catalog.kind_entry(&swap.old).is_some() {
            format!("the kind that leaves comes first: {}", quoted(&format!("{}={}", swap.new, swap.old)))
        } else if swap.old.contains(':') {
            "write the side as `white:` or `black:`, whatever the game calls it".to_owned()
        } else {
            suggestion(&swap.old, names(), &format!("its kinds are {}", listed(names(), "and")))
        }
    }

    /// Returns the kinds that the swaps bring in.
    fn apply_swaps(&mut self) -> Vec<Kind> {
        let mut swaps = Vec::new();
        let base_is_known = self.draft.are_valid(&["pieces"]);
        for placed in &self.definition.swaps {
            let (swap, span) = (&placed.value, &placed.span);
            let new = self.find("swap", &swap.new, span);
            let old = self.kind_in_play_called(self.catalog.name_in(&self.draft, &swap.old));
            let (message, help) = match old {
                None if !base_is_known => continue,
                None if self.definition.base.is_none() => {
                    ("`swap` needs a game to change".to_owned(), "add `base = \"chess\"`, or another game".to_owned())
                }
                None => (format!("the game has no {} to swap", quoted(&swap.old)), self.swap_advice(swap, new)),
                Some(old) if swap.side.is_some() && self.draft.rule_set.royals.contains(&old) => {
                    ("the royal cannot be swapped for one side alone".to_owned(), "swap it for both sides".to_owned())
                }
                Some(old) if swaps.iter().any(|&(side, other, _)| (side, other) == (swap.side, old)) => {
                    (format!("{} is swapped twice", quoted(&swap.old)), "keep one".to_owned())
                }
                Some(old) => {
                    swaps.extend(new.map(|new| (swap.side, old, new)));
                    continue;
                }
            };
            self.add_error("swap", span.clone(), message, help);
        }
        if !swaps.is_empty() {
            self.draft.swap(&swaps);
        }
        swaps.into_iter().map(|swap| swap.2).collect()
    }

    fn apply_keys(&mut self) {
        let own = self.definition;
        if let Some(names) = &own.pieces {
            self.draft.pieces =
                names.iter().filter_map(|name| self.find("pieces", &name.value, &name.span)).unique().collect();
        }
        let rule_set =
            own.rule_set.map_kinds(|key, name| self.find(key, &name.value, &name.span).into_iter().collect());
        for key in KEYS.iter().filter(|key| own.gives(key.name)) {
            (key.replace)(&mut self.draft.rule_set, &rule_set);
        }
        adapt_inherited(&mut self.draft.rule_set, &self.draft.pieces, |key| own.gives(key));
        for key in PRESENTATION_KEYS.iter().filter(|key| own.gives(key.name)) {
            (key.replace)(Arc::make_mut(&mut self.draft.presentation), &own.presentation);
        }
        own.named_kinds.iter().for_each(|name| _ = self.find_in_play("names", name));
    }

    fn find_in_play(&mut self, key: &'static str, name: &Name) -> Option<Kind> {
        let kind = self.find(key, &name.value, &name.span)?;
        if !self.draft.pieces.contains(&kind) && self.draft.are_valid(&["pieces"]) {
            let message = format!("{} is not in this game", quoted(&name.value));
            self.add_error(key, name.span.clone(), message, format!("add it to `pieces`, or remove it from `{key}`"));
        }
        self.draft.pieces.contains(&kind).then_some(kind)
    }

    /// Letters come from this game, else its base, else the kind. Only a swapped-in kind gives way in a clash.
    fn assign_letters(&mut self, swapped_in: &[Kind]) {
        let own = self.definition;
        if self.draft.pieces.len() > MOST_KINDS_IN_PLAY {
            let message = format!("{} kinds are in play, and there are only 26 letters", self.draft.pieces.len());
            self.draft.pieces.truncate(MOST_KINDS_IN_PLAY);
            let help = "use at most 26 kinds in one game";
            return self.add_error("pieces", own.span_of(&["pieces", "swap"]), message, help);
        }
        let mut inherited = std::mem::take(&mut self.draft.letters);
        inherited.retain(|entry| !own.resets_letters && self.draft.pieces.contains(&entry.0));
        for (name, letter) in &own.letters {
            if let Some(kind) = self.find_in_play("letters", name) {
                self.give_letter(kind, *letter);
            }
        }
        inherited.into_iter().for_each(|(kind, letter)| self.give_letter(kind, letter));
        let usual = |kind: Kind| self.catalog.kinds[kind].letter_in(self.layer);
        let pieces: Vec<(Kind, Letter)> = self.draft.pieces.iter().map(|&kind| (kind, usual(kind))).collect();
        if pieces.iter().any(|&(kind, _)| !self.catalog.kinds[kind].definition.has_valid_letter) {
            self.draft.mark_invalid("letters");
        }
        let (swapped, unswapped): (Vec<_>, Vec<_>) =
            pieces.into_iter().partition(|entry| swapped_in.contains(&entry.0));
        unswapped.into_iter().for_each(|(kind, letter)| self.give_letter(kind, letter));
        for &(kind, letter) in &swapped {
            if self.holder_of(letter).is_none() {
                self.give_letter(kind, letter);
            }
        }
        for (kind, letter) in swapped {
            self.give_letter(kind, self.spare_letter(kind).unwrap_or(letter));
        }
    }

    pub(super) fn holder_of(&self, letter: Letter) -> Option<Kind> {
        self.draft.letters.iter().find(|entry| entry.1 == letter).map(|entry| entry.0)
    }

    fn spare_letter(&self, kind: Kind) -> Option<Letter> {
        free_letter(self.name_of(kind), |letter| self.holder_of(letter).is_some())
    }

    /// A kind keeps the first letter that it is given.
    fn give_letter(&mut self, kind: Kind, letter: Letter) {
        if self.draft.letter_of(kind).is_some() {
            return;
        }
        let mut given = letter;
        if let Some(holder) = self.holder_of(letter) {
            given = self.spare_letter(kind).unwrap_or(letter);
            let name = self.name_of(kind);
            let message =
                format!("{} and {} both have the letter {letter}", quoted(self.name_of(holder)), quoted(name));
            let key = toml_edit::Key::new(name);
            let help = format!("give one another letter in this game: letters = {{ {key} = \"{given}\" }}");
            if [kind, holder].iter().all(|&kind| self.catalog.kinds[kind].definition.has_valid_letter) {
                self.add_error("letters", self.definition.span_of(&["letters", "pieces"]), message, help);
            }
        }
        self.draft.letters.push((kind, given));
    }
}

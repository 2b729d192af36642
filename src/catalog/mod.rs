//! From pieces.toml to kinds and rules. Built-in files and users' files take the same path:
//! `read` makes definitions of the text, and `resolve` makes [`Rules`] of those. `keys` has what is
//! particular to each rule.

mod brief;
mod choice;
mod design;
mod diagnostic;
mod inline;
mod join;
mod keys;
mod listing;
mod presentation;
mod read;
mod reader;
mod resolve;
mod rewrite;
mod share;
mod source;
mod values;
mod warnings;
mod write;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub(crate) use brief::{brief_game_block, brief_kind_block};
pub(crate) use choice::{GameChoice, Swap};
pub(crate) use design::Design;
pub use diagnostic::CatalogError;
pub(crate) use diagnostic::Report;
use diagnostic::{Diagnostic, Span};
pub(crate) use join::{Supply, Victory};
pub(crate) use keys::first_conflict;
pub(crate) use listing::Origin;
pub(crate) use read::betza::parse as parse_betza;
pub(crate) use read::document::MOST_DEFINITIONS;
use read::document::{Document, defined_twice};
use read::game::GameDefinition;
use read::kind::KindDefinition;
pub(crate) use resolve::compile::playable;
use resolve::draft::Draft;
pub(crate) use rewrite::rewritten;
pub(crate) use share::{Clash, Names};
pub(crate) use source::{Source, read_file, read_limited};
pub(crate) use write::{game_block, kind_block, rules_document};

use itertools::Itertools;

use crate::game::Rules;
use crate::grid::Shape;
use crate::piece::{ConcretePieceType, Letter};

const BUILT_IN_FILES: [&str; 3] = [
    include_str!("../../pieces.toml"),
    include_str!("../../assets/kinds.toml"),
    include_str!("../../assets/games.toml"),
];

/// Variants that play by name, but that no menu offers.
const FURTHER_GAMES: &str = include_str!("../../assets/variants.toml");

static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| {
    let source = Source::new("built-in", &BUILT_IN_FILES.concat());
    let mut catalog = Catalog::default();
    catalog.add_definitions(Document::read(&source, &mut Vec::new()), Origin::BuiltIn, &mut Vec::new());
    catalog
});

#[derive(Clone, Debug)]
pub(crate) struct KindEntry {
    pub(crate) kind: Arc<ConcretePieceType>,
    pub(crate) letter: Letter,
    pub(crate) about: String,
    pub(crate) origin: Origin,
    /// Whether a user's file defines the kind, even if only as a copy of the built-in one.
    is_user_defined: bool,
    /// The file that defines the kind, counted from 1. Layer 0 is built in.
    layer: usize,
    /// The kind of this name in a lower layer.
    replaces: Option<Arc<KindEntry>>,
    definition: Arc<KindDefinition>,
}

impl KindEntry {
    /// This kind, and then each that it replaces.
    fn versions(&self) -> impl Iterator<Item = &KindEntry> {
        std::iter::successors(Some(self), |entry| entry.replaces.as_deref())
    }

    /// The letter that the games of a layer know this name by.
    fn letter_in(&self, layer: usize) -> Letter {
        self.versions().find(|entry| entry.layer <= layer).unwrap_or(self).letter
    }

    /// Names the first property in which the kinds differ. Descriptions are not compared.
    fn difference(&self, other: &KindEntry) -> Option<&'static str> {
        let (own, others) = (&self.kind, &other.kind);
        let differences = [
            ("moves", own.movements() != others.movements()),
            ("symbols", own.symbol() != others.symbol()),
            ("letters", self.letter != other.letter),
            ("values", own.value != others.value),
            ("pictures", own.picture != others.picture),
            ("spellings", own.name() != others.name()),
        ];
        differences.into_iter().find(|difference| difference.1).map(|difference| difference.0)
    }

    /// Lets a copy of the built-in kind `old` keep its picture, even if it moves alike only on 8x8.
    fn replacing(mut self, old: &KindEntry) -> KindEntry {
        let is_same = (&old.kind, old.letter) == (&self.kind, self.letter);
        if self.kind.picture.is_none() && old.letter == self.letter {
            if is_same && self.kind.value.is_none() {
                self.kind = Arc::clone(&old.kind);
            } else if is_same || old.kind.is_same_on(&self.kind, Shape::STANDARD) {
                let mut pictured = self.kind.valued_at(self.kind.value);
                pictured.picture.clone_from(&old.kind.picture);
                self.kind = Arc::new(pictured);
            }
        }
        self.origin = if is_same && self.kind.value.is_none() { Origin::BuiltIn } else { Origin::Changed };
        self
    }
}

#[derive(Clone, Debug)]
struct GameEntry {
    definition: Arc<GameDefinition>,
    built_in: bool,
    /// The file that defines the game, counted from 1. Layer 0 is built in.
    layer: usize,
    /// The game of this name in a lower layer.
    replaces: Option<usize>,
    /// `Err` holds the errors that a higher layer's definitions caused in this game.
    draft: Result<Arc<Draft>, Vec<Diagnostic>>,
}

/// The kinds and games that can be played: the built-in ones, joined by those of one file.
///
/// ```
/// let text = r#"
///     [[piece]]
///     name = "dragon"
///     symbol = "D"
///     betza = "RF"
///
///     [[game]]
///     name = "dragon-chess"
///     base = "chess"
///     swap = { queen = "dragon" }
/// "#;
/// let rules = fairyboard::Catalog::parse("mine.toml", text)?.rules("dragon-chess")?;
/// assert!(fairyboard::Game::new(&rules).fen().starts_with("rnbdkbnr/"));
/// # Ok::<(), fairyboard::CatalogError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    kinds: Vec<KindEntry>,
    games: Vec<GameEntry>,
    kind_index: HashMap<String, usize>,
    game_index: HashMap<String, usize>,
    /// The name of a game, by each [`squeezed`] name that it also answers to.
    aliases: HashMap<String, String>,
    /// The user's files, one for each layer above the built-in one.
    sources: Vec<Arc<Source>>,
    /// Names that are refused, each with the reason.
    unavailable: HashMap<String, String>,
}

/// Each kind in a game needs a letter of its own.
pub(crate) const MOST_KINDS_IN_PLAY: usize = 26;

/// Names match without regard to case or to spaces around them.
pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// A name without its case, spaces and punctuation, in which programs and people differ.
pub(crate) fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Catalog {
    /// The built-in kinds and games alone.
    pub fn built_in() -> Catalog {
        BUILT_IN.clone()
    }

    /// The built-in kinds and games, joined by those in a pieces.toml file.
    pub fn load(path: impl AsRef<Path>) -> Result<Catalog, CatalogError> {
        let path = path.as_ref();
        Catalog::built_in().joined_by(Source::of_file(&path.display().to_string(), read_file(path))?)
    }

    /// [`Catalog::load`] for text in memory; `name` stands for the file in messages.
    pub fn parse(name: &str, text: &str) -> Result<Catalog, CatalogError> {
        Catalog::built_in().joined_by(Source::checked(name, text.as_bytes())?)
    }

    /// A catalog of only what `text` defines, so that it means the same whatever is built in.
    pub(crate) fn standalone(name: &str, text: &str) -> Result<Catalog, CatalogError> {
        Catalog::default().joined_by(Source::new(name, text))
    }

    /// Adds a layer, whose kinds and games replace those of the same name.
    pub(crate) fn joined_by(mut self, mut source: Source) -> Result<Catalog, CatalogError> {
        let mut problems = Vec::new();
        source.start = self.sources.last().map_or(0, |last| last.start + last.text().len() + 1);
        let document = Document::read(&source, &mut problems);
        self.sources.push(Arc::new(source));
        // With more errors, some of the file was not read, and what it defines would be reported missing.
        if problems.len() <= Report::MOST_MISTAKES {
            self.add_definitions(document, Origin::Added, &mut problems);
            self.check_games(&mut problems);
        }
        if problems.is_empty() { Ok(self) } else { Err(self.error(problems)) }
    }

    /// This catalog with the further games on top. If the user's definitions spoil those, it is the built-in catalog.
    fn with_further_games(&self) -> Catalog {
        let joined = |catalog: Catalog| catalog.joined_by(Source::new("built-in", FURTHER_GAMES));
        joined(self.clone()).or_else(|_| joined(Catalog::built_in())).unwrap_or_default()
    }

    /// The games that play by name although they are not among [`Catalog::game_names`].
    pub(crate) fn further_game_names(&self) -> Vec<String> {
        let larger = self.with_further_games();
        let names = larger.game_names().into_iter().filter(|name| self.game_called(name).is_none());
        names.map(str::to_owned).sorted().collect()
    }

    /// Whether the last file defines `game`. Errors in any other game are reported only when it is asked for.
    fn is_in_last_file(&self, game: &GameEntry) -> bool {
        !game.built_in && game.layer == self.sources.len()
    }

    fn add_definitions(&mut self, document: Document, origin: Origin, problems: &mut Vec<Diagnostic>) {
        let layer = self.sources.len();
        for definition in document.kinds {
            let index = *self.kind_index.entry(folded(definition.kind.name())).or_insert(self.kinds.len());
            let replaced = self.kinds.get(index);
            // A file means the same whichever of the user's other files lies beneath it.
            let built_in = replaced.and_then(|old| old.versions().find(|entry| entry.layer == 0));
            let mut entry = KindEntry::new(definition, built_in, origin, problems);
            (entry.layer, entry.replaces) = (layer, replaced.cloned().map(Arc::new));
            if let Some(built_in) = built_in {
                entry = entry.replacing(built_in);
            }
            match replaced {
                None => self.kinds.push(entry),
                // A kind may be repeated, as when files are joined.
                Some(first) if first.layer == layer => {
                    let spans = [&first.definition.span, &entry.definition.span];
                    let conflict = first.difference(&entry).zip(self.sources.last());
                    problems
                        .extend(conflict.map(|(what, source)| defined_twice(entry.kind.name(), what, spans, source)));
                }
                Some(_) => self.kinds[index] = entry,
            }
        }
        for mut definition in document.games {
            // A line that could not be parsed may define the kind that a swap names.
            if document.unparsed.is_empty() {
                self.add_inline_kinds(&mut definition, problems);
            }
            self.unavailable.remove(&folded(&definition.name.value));
            let names = definition.aliases.iter().chain([&definition.name]).map(|name| squeezed(&name.value));
            self.aliases
                .extend(names.filter(|name| !name.is_empty()).map(|name| (name, definition.name.value.clone())));
            let replaces = self.game_index.insert(folded(&definition.name.value), self.games.len());
            let (definition, built_in) = (Arc::new(definition), origin == Origin::BuiltIn);
            self.games.push(GameEntry { definition, built_in, layer, replaces, draft: Err(Vec::new()) });
        }
        self.draft_games(&document.unparsed, problems);
    }

    fn error(&self, mistakes: impl Into<Vec<Diagnostic>>) -> CatalogError {
        CatalogError(Report::new(self.sources.clone(), mistakes.into()))
    }

    /// The shared type of the kind with this name.
    pub fn kind(&self, name: &str) -> Result<Arc<ConcretePieceType>, CatalogError> {
        let entry = self.kind_entry(name).ok_or_else(|| self.error([self.unknown_kind(name, None)]))?;
        Ok(Arc::clone(&entry.kind))
    }

    /// The rules of the game with this name.
    pub fn rules(&self, name: &str) -> Result<Arc<Rules>, CatalogError> {
        self.rules_for(&GameChoice::plain(name))
    }

    /// The name of every kind: the file's first, then the built-in ones.
    pub fn kind_names(&self) -> Vec<&str> {
        self.kinds().into_iter().map(|entry| entry.kind.name()).collect()
    }

    /// The name of every game: the file's first, then the built-in ones.
    pub fn game_names(&self) -> Vec<&str> {
        self.games().into_iter().map(|game| game.name).collect()
    }

    pub(crate) fn kind_entry(&self, name: &str) -> Option<&KindEntry> {
        self.kind_index.get(&folded(name)).map(|&index| &self.kinds[index])
    }

    pub(crate) fn has_game(&self, name: &str) -> bool {
        self.game_index.contains_key(&folded(name))
    }

    /// The name of the game that is called `name`, or that has it as an alias.
    pub(crate) fn game_called<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        if self.has_game(name) { Some(name) } else { self.aliases.get(&squeezed(name)).map(String::as_str) }
    }

    fn index_of_game(&self, name: &str) -> Option<usize> {
        self.game_index.get(&folded(self.game_called(name)?)).copied()
    }

    /// Refuses each of these names with its reason, whatever game has it.
    pub(crate) fn with_unavailable(mut self, games: impl Iterator<Item = (String, String)>) -> Catalog {
        self.unavailable.extend(games.map(|(name, reason)| (folded(&name), reason)));
        self
    }

    /// The name of a game, and of each base above it.
    pub(crate) fn base_chain(&self, name: &str) -> impl Iterator<Item = &str> {
        let chain = std::iter::successors(self.index_of_game(name), |&game| self.base_of(game));
        chain.take(self.games.len()).map(|game| &*self.games[game].definition.name.value)
    }

    /// The game that opens when none is named: the first one built in.
    pub(crate) fn default_game(&self) -> &str {
        self.games.first().map_or("", |game| &game.definition.name.value)
    }

    /// The games that no higher layer replaces, with their indices.
    fn active_games(&self) -> impl Iterator<Item = (usize, &GameEntry)> {
        let games = self.games.iter().enumerate();
        games.filter(|(index, game)| self.game_index.get(&folded(&game.definition.name.value)) == Some(index))
    }
}

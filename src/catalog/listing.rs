//! Lists a catalog's kinds and games in display order, and reports names that it lacks.

use itertools::Itertools;

use super::{Catalog, Diagnostic, KindEntry, Span, squeezed};
use crate::text::{quoted, suggestion};

/// Where a definition comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Added,
    Changed,
    BuiltIn,
    /// The kind was given to a command in Betza notation.
    Inline,
}

impl Origin {
    /// The suffix that follows a name in a list.
    pub(crate) fn mark(self) -> &'static str {
        match self {
            Origin::Added => " (added)",
            Origin::Changed => " (changed)",
            Origin::BuiltIn => "",
            Origin::Inline => " (Betza)",
        }
    }
}

/// A game as menus show it.
pub(crate) struct GameListing<'a> {
    pub(crate) name: &'a str,
    pub(crate) about: &'a str,
    pub(crate) origin: Origin,
    /// The heading that the game is listed under.
    pub(crate) family: &'a str,
}

impl Catalog {
    pub(crate) fn kinds(&self) -> Vec<&KindEntry> {
        self.kinds.iter().sorted_by_key(|entry| entry.origin).collect()
    }

    pub(crate) fn games(&self) -> Vec<GameListing<'_>> {
        let games = self.active_games().map(|(index, game)| {
            let first = std::iter::successors(Some(index), |&game| self.games[game].replaces).last().unwrap_or(index);
            let origin = match &self.games[first] {
                old if !old.built_in => Origin::Added,
                old if game.built_in || old.draft == game.draft => Origin::BuiltIn,
                _ => Origin::Changed,
            };
            // A user's game is listed with their others, unless it names a family itself.
            let inherited = Some(first).filter(|_| origin == Origin::BuiltIn);
            let bases = std::iter::successors(inherited, |&game| self.base_of(game)).take(self.games.len());
            let mut definitions = [index].into_iter().chain(bases).map(|game| &self.games[game].definition);
            let family = definitions.find_map(|game| game.family.as_deref()).unwrap_or("Yours");
            (first, GameListing { name: &game.definition.name.value, about: &game.definition.about, origin, family })
        });
        games.sorted_by_key(|(place, game)| (game.origin, *place)).map(|(_, game)| game).collect()
    }

    /// Every name that [`Catalog::game_called`] takes for this game, squeezed.
    pub(crate) fn names_of_game(&self, game: &str) -> Vec<String> {
        self.aliases
            .iter()
            .filter(|(_, name)| name.eq_ignore_ascii_case(game))
            .map(|(alias, _)| alias.clone())
            .collect()
    }

    /// The aliases that are single words in lower case, as engines list them.
    pub(crate) fn plain_aliases(&self) -> impl Iterator<Item = &str> {
        let aliases = self.active_games().flat_map(|game| &game.1.definition.aliases).map(|alias| &*alias.value);
        aliases.filter(|alias| *alias == squeezed(alias)).unique()
    }

    /// How many kinds and games the last file defines.
    pub(crate) fn defined_by_file(&self) -> (usize, usize) {
        let kinds = self.kinds.iter().filter(|entry| entry.is_user_defined && entry.layer == self.sources.len());
        (kinds.count(), self.games.iter().filter(|game| self.is_in_last_file(game)).count())
    }

    /// The kinds and games of an earlier file that the last file replaces.
    pub(crate) fn replaced_by_file(&self) -> Vec<&str> {
        let kinds = self.kinds.iter().filter(|entry| {
            entry.layer == self.sources.len() && entry.replaces.as_ref().is_some_and(|old| old.is_user_defined)
        });
        let games = self.games.iter().filter(|game| self.is_in_last_file(game));
        let games = games.filter(|game| game.replaces.is_some_and(|old| !self.games[old].built_in));
        kinds.map(|entry| entry.kind.name()).chain(games.map(|game| &*game.definition.name.value)).collect()
    }

    /// Which of the user's files, from 0, defines the kind of this name.
    pub(crate) fn file_of_kind(&self, name: &str) -> Option<usize> {
        self.kind_entry(name)?.layer.checked_sub(1)
    }

    pub(super) fn unknown_kind(&self, name: &str, span: Span) -> Diagnostic {
        let names = self.kinds.iter().map(|entry| entry.kind.name());
        let help = suggestion(name, names, "define it in a [[piece]] block; `fairyboard list` shows every kind");
        Diagnostic::error(span, format!("there is no kind named {}", quoted(name)), help)
    }

    pub(super) fn unknown_game(&self, name: &str, span: Span) -> Diagnostic {
        let names = self.games.iter().map(|game| game.definition.name.value.as_str());
        let help = match self.kind_entry(name) {
            Some(_) => "it is a kind; swap it into a game, or find it with / in `fairyboard sandbox`".to_owned(),
            None => suggestion(name, names, "`fairyboard list` shows every game"),
        };
        Diagnostic::error(span, format!("there is no game named {}", quoted(name)), help)
    }
}

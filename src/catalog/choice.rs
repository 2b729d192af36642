//! A game asked for by name, with swaps on top.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::read::game::GameDefinition;
use super::reader::Located;
use super::{Catalog, CatalogError, Diagnostic, folded};
use crate::game::Rules;
use crate::grid::Side;
use crate::text::{LONGEST_NAME, printable, quoted};

/// The replacement of one kind by another, written `queen=dragon` or `white:queen=dragon`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Swap {
    pub(crate) side: Option<Side>,
    pub(crate) old: String,
    pub(crate) new: String,
}

impl FromStr for Swap {
    type Err = String;

    fn from_str(text: &str) -> Result<Swap, String> {
        let sided = text.split_once(':').and_then(|(side, rest)| Some((Side::named(side)?, rest)));
        match sided.map_or(text, |sided| sided.1).split_once('=').map(|(old, new)| (old.trim(), new.trim())) {
            Some((old, new)) if !old.is_empty() && !new.is_empty() => {
                Ok(Swap { side: sided.map(|sided| sided.0), old: printable(old), new: printable(new) })
            }
            _ => Err("write OLD=NEW, or white:OLD=NEW for one side".to_owned()),
        }
    }
}

impl fmt::Display for Swap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(side) = self.side {
            write!(f, "{}:", side.owner())?;
        }
        write!(f, "{}={}", self.old, self.new)
    }
}

/// A game's name and swaps, which find its rules in a catalog, also after a reload.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameChoice {
    pub(crate) game: String,
    pub(crate) swaps: Vec<Swap>,
}

impl GameChoice {
    pub(crate) fn plain(game: &str) -> GameChoice {
        GameChoice { game: game.to_owned(), swaps: Vec::new() }
    }

    /// A name for the choice as a game of its own, such as `chess-dragon`.
    pub(crate) fn joint_name(&self) -> String {
        let name = self.swaps.iter().fold(self.game.clone(), |name, swap| format!("{name}-{}", swap.new));
        name.chars().take(LONGEST_NAME).collect::<String>().trim_end().to_owned()
    }
}

impl fmt::Display for GameChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.game))?;
        self.swaps.iter().try_for_each(|swap| write!(f, ", {swap}"))
    }
}

impl Catalog {
    pub(crate) fn rules_for(&self, choice: &GameChoice) -> Result<Arc<Rules>, CatalogError> {
        if let Some(reason) = self.unavailable.get(&folded(&choice.game)) {
            let help = "change the file, or choose another game; `fairyboard list` shows them";
            return Err(self.error([Diagnostic::error(None, reason, help)]));
        }
        let Some(game) = self.index_of_game(&choice.game).map(|index| &self.games[index]) else {
            let larger = self.with_further_games();
            if larger.index_of_game(&choice.game).is_some() {
                return larger.rules_for(choice);
            }
            return Err(self.error([larger.unknown_game(&choice.game, None)]));
        };
        let compiled = game.draft.clone().and_then(|base| {
            let (catalog, swaps) = self.with_inline_kinds(&base, &choice.swaps).map_err(|mistake| vec![mistake])?;
            let name = Located { value: game.definition.name.value.clone(), span: None };
            let variant = GameDefinition {
                base: Some(name.clone()),
                name,
                about: game.definition.about.clone(),
                swaps: swaps.into_iter().map(|swap| Located { value: swap, span: None }).collect(),
                ..GameDefinition::default()
            };
            match catalog.draft_on(&base, &variant) {
                (draft, mistakes) if mistakes.is_empty() => catalog.compile(&draft, &variant),
                (_, mistakes) => Err(mistakes),
            }
        });
        let explain = |Diagnostic { message, help, .. }| {
            Diagnostic::error(None, format!("{} cannot be played: {message}", quoted(&choice.to_string())), help)
        };
        compiled.map_err(|mistakes| self.error(mistakes.into_iter().map(explain).collect::<Vec<_>>()))
    }
}

//! Exports a game from a catalog, and adds a game from elsewhere to the user's file.

use std::sync::Arc;

use itertools::Itertools;

use super::write::{described_kind_block, kind_block, whole_game_block};
use super::{Catalog, GameChoice, folded};
use crate::game::{Definition, Rules};
use crate::piece::ConcretePieceType;
use crate::text::{capitalised, is_valid_name, listed, quoted};

/// What a game and its kinds are to be called in the user's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Names {
    /// The kinds' names by slot, followed by the game's name.
    names: Vec<String>,
}

/// A name that stands for something else already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    /// The index of the name in [`Names`].
    place: usize,
    pub(crate) what: &'static str,
    pub(crate) name: String,
    pub(crate) proposal: String,
}

impl Names {
    pub(crate) fn of(rules: &Rules, game: &str) -> Names {
        Names { names: rules.slots().map(|slot| rules.kind(slot).name()).chain([game]).map(str::to_owned).collect() }
    }

    pub(crate) fn game(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    fn applied_to(&self, rules: &Rules) -> Arc<Rules> {
        let kinds =
            rules.slots().map(|slot| (Arc::new(rules.kind(slot).renamed(&self.names[slot])), rules.letter(slot)));
        Rules::new(Definition { name: self.game().to_owned(), kinds: kinds.collect(), ..rules.definition() })
    }

    pub(crate) fn settle(mut self, clash: &Clash, name: &str) -> Result<Names, String> {
        let is_kind = clash.place + 1 < self.names.len();
        let mut other_kinds =
            self.names[..self.names.len() - 1].iter().enumerate().filter(|other| other.0 != clash.place);
        if !is_valid_name(name) {
            return Err("a name has 1 to 32 visible characters".to_owned());
        } else if is_kind && other_kinds.any(|other| folded(other.1) == folded(name)) {
            return Err(format!("another kind of this game is named {}; choose another name", quoted(name)));
        }
        self.names[clash.place] = name.to_owned();
        Ok(self)
    }
}

impl Catalog {
    /// The game as it is given to others. One with swaps gets a new name, or it would replace its base game for them.
    pub(crate) fn for_others(&self, rules: &Arc<Rules>, choice: &GameChoice) -> Arc<Rules> {
        if choice.swaps.is_empty() {
            return Arc::clone(rules);
        }
        let swaps = choice.swaps.iter().map(|swap| {
            let whose = swap.side.map_or("the ".to_owned(), |side| format!("{side}'s "));
            format!("{whose}{} in place of the {}", swap.new, swap.old)
        });
        let name = self.free_game_name(&choice.joint_name());
        let about = format!("{}, with {}.", capitalised(&choice.game), listed(swaps, "and"));
        Rules::new(Definition { name, about, ..rules.definition() })
    }

    /// Writes a self-contained pieces.toml for `rules`. A kind's block is the same in every game's export, so
    /// that exports can be joined; the game's own letters are in the game's block.
    pub(crate) fn export(&self, rules: &Rules) -> String {
        let usual = |slot| self.kind_entry(rules.kind(slot).name()).map_or(rules.letter(slot), |entry| entry.letter);
        let block = |slot| described_kind_block(rules.kind(slot), Some(usual(slot)), self.about(rules.kind(slot)));
        let game = whole_game_block(rules, rules.slots().filter(|&slot| usual(slot) != rules.letter(slot)));
        rules.slots().map(block).chain([game]).join("\n")
    }

    /// The kind's description, if the catalog has exactly this kind.
    pub(crate) fn about(&self, kind: &ConcretePieceType) -> &str {
        self.kind_entry(kind.name()).filter(|entry| *entry.kind == *kind).map_or("", |entry| &entry.about)
    }

    /// The first of `names` that would replace something. A kind that moves alike on this board is no clash.
    pub(crate) fn clash(&self, rules: &Rules, Names { names }: &Names) -> Option<Clash> {
        let differs = |&slot: &usize| {
            self.kind_entry(&names[slot])
                .is_some_and(|own| !own.kind.is_same_on(&rules.kind(slot).renamed(own.kind.name()), rules.shape()))
        };
        let game = rules.slots().end;
        let (place, what, proposal) = match rules.slots().find(differs) {
            Some(slot) => {
                let identical = self.identical_kind(rules.kind(slot));
                (slot, "kind", identical.unwrap_or_else(|| self.free_kind_name(&names[slot])))
            }
            None => self.has_game(&names[game]).then(|| (game, "game", self.free_game_name(&names[game])))?,
        };
        Some(Clash { place, what, name: names[place].clone(), proposal })
    }

    /// The name of a user's kind that differs from `kind` only in its name, as after an earlier clash.
    fn identical_kind(&self, kind: &ConcretePieceType) -> Option<String> {
        let mut users = self.kinds.iter().filter(|entry| entry.is_user_defined).map(|entry| &entry.kind);
        users.find(|own| ***own == kind.renamed(own.name())).map(|own| own.name().to_owned())
    }

    /// Whether the catalog already has `rules` under `names`.
    pub(crate) fn has_adopted(&self, rules: &Rules, names: &Names) -> bool {
        self.rules(names.game()).is_ok_and(|own| own.plays_like(&names.applied_to(rules)))
    }

    /// The blocks that add `rules` to the user's file, under names that have no [`Clash`].
    pub(crate) fn blocks_to_adopt(&self, rules: &Rules, names: &Names) -> String {
        let rules = names.applied_to(rules);
        let own = |slot| self.kind_entry(rules.kind(slot).name());
        let lettered = rules.slots().filter(|&slot| own(slot).is_some_and(|entry| entry.letter != rules.letter(slot)));
        let new = rules.slots().filter(|&slot| own(slot).is_none());
        let blocks = new.map(|slot| kind_block(rules.kind(slot), rules.letter(slot)));
        blocks.chain([whole_game_block(&rules, lettered)]).join("\n")
    }
}

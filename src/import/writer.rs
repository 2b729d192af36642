//! Writes the imported pieces.toml, one variant at a time.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use itertools::{Itertools, chain};

use super::army::Army;
use super::kinds::KindPool;
use super::parents::PARENTS;
use super::variant::{ImportError, Variant};
use crate::catalog::{Catalog, MOST_DEFINITIONS, Source, brief_game_block, brief_kind_block, folded, playable};
use crate::game::{Definition, Rules, Setup};
use crate::text::{capitalised, printable};

pub(super) struct Writer {
    built_in: Catalog,
    /// The names that the file takes over from any built-in game, in lower case.
    taken: HashSet<String>,
    pool: KindPool,
    games: HashMap<String, Arc<Rules>>,
    text: String,
}

impl Writer {
    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Writer {
        let built_in = Catalog::built_in();
        let (pool, taken) = (KindPool::new(&built_in), names.map(folded).collect());
        Writer { built_in, taken, pool, games: HashMap::new(), text: String::new() }
    }

    /// The rules of an ancestor: a game written here, or a built-in one that this file does not replace.
    fn game(&self, name: &str) -> Option<Arc<Rules>> {
        self.games.get(name).cloned().or_else(|| {
            let ours = PARENTS.get(name)?.ours?;
            let is_replaced = self.built_in.base_chain(ours).any(|name| self.taken.contains(name));
            self.built_in.rules(ours).ok().filter(|_| !is_replaced)
        })
    }

    /// Returns the variant's rules, its text (a block for each new kind, and then the game's) and its differences.
    fn blocks(&mut self, variant: &Variant) -> Result<(Arc<Rules>, String, Vec<&'static str>), ImportError> {
        let army = Army::of(variant)?;
        let (mut rule_set, start) = army.translated()?;
        let differences = army.set_regional_endings(&mut rule_set)?;
        let ancestor = variant.ancestors.iter().find_map(|name| self.game(name));
        let known = self.pool.defined().len();
        let unnamed = || ImportError::new(variant.line, "its pieces cannot be named; rename it");
        let kinds = self.pool.choose_kinds(&army, ancestor.as_deref()).ok_or_else(unnamed)?;
        let about = differences.iter().map(|difference| format!("{}.", capitalised(difference))).join(" ");
        let rules_with = |castling| {
            let (name, start) = (variant.name.clone(), Setup { castling, ..start.clone() });
            playable(Definition {
                name,
                about: about.clone(),
                kinds: kinds.clone(),
                start,
                rule_set: rule_set.clone(),
                presentation: Arc::default(),
            })
            .map_err(|error| variant.error_at("startFen", &error.to_string()))
        };
        let rules = rules_with(start.castling.clone())?;

        let base = ancestor.or_else(|| self.game("chess"));
        let choices = base.as_deref().map(Some).into_iter().chain([None]);
        let game = choices
            .map(|base| brief_game_block(&rules, base, |name| self.pool.letter_of(name)))
            .min_by_key(String::len);
        // A child inherits the castling rights as written, and they may mean other rights for its pieces.
        let written = game.iter().flat_map(|block| block.lines()).find_map(|line| line.strip_prefix("start = "));
        let rules = rules_with(match written {
            Some(fen) => Setup::read(fen.trim_matches('"'), start.shape).ok().and_then(|setup| setup.castling),
            None => base.and_then(|base| base.start.castling.clone()),
        })?;
        let kinds = self.pool.defined()[known..].iter().map(|(kind, letter)| brief_kind_block(kind, *letter));
        let remark = |error: ImportError| {
            format!("# This plays otherwise than in Fairy-Stockfish, because of {}.\n", printable(&error.reason))
        };
        let remarks: String = variant.differences().into_iter().map(remark).collect();
        let blocks = kinds.chain(game.map(|block| remarks + &block)).map(|block| block + "\n").collect();
        Ok((rules, blocks, differences))
    }

    /// Returns the ways in which the game differs from Fairy-Stockfish's.
    pub(super) fn add(&mut self, variant: &Variant) -> Result<Vec<String>, Vec<ImportError>> {
        let errors = variant.errors();
        if !errors.is_empty() {
            return Err(errors);
        }
        let known = self.pool.defined().len();
        let written = self.blocks(variant).and_then(|(rules, blocks, differences)| {
            if self.pool.defined().len() > MOST_DEFINITIONS || self.text.len() + blocks.len() > Source::LARGEST {
                let reason = "a pieces.toml holds at most 1,000 kinds and 1 MiB; import it by name";
                return Err(ImportError::new(variant.line, reason));
            }
            self.text += &blocks;
            self.games.insert(variant.name.clone(), rules);
            Ok(differences.into_iter().map(str::to_owned).collect())
        });
        written.map_err(|error| {
            self.pool.keep(known);
            vec![error]
        })
    }

    /// Like [`Writer::add`], but it tolerates what would play differently, and drops each option that cannot be translated.
    pub(super) fn add_anyway(&mut self, variant: &Variant) -> Result<Vec<String>, Vec<ImportError>> {
        let (mut variant, mut dropped) = (variant.clone(), BTreeSet::new());
        loop {
            variant.tolerated = Some(Arc::new(Mutex::new(dropped.clone())));
            let errors = match self.add(&variant) {
                Ok(others) => {
                    return Ok(chain(
                        variant
                            .differences()
                            .into_iter()
                            .map(|error| format!("it plays otherwise, because of {}", error.reason)),
                        others,
                    )
                    .collect());
                }
                Err(errors) => errors,
            };
            match &errors[0].option {
                Some(option) if option != "startFen" && variant.forget(option) => dropped.extend(errors),
                _ => return Err(errors),
            }
        }
    }

    pub(super) fn finish(mut self) -> String {
        self.text.pop();
        self.text
    }
}

//! Reads a `[[game]]` table as written, with kinds still by name and its base not yet applied.

use std::sync::LazyLock;

use itertools::{Itertools, chain};

use super::block::Block;
use super::start::WrittenStart;
use crate::catalog::keys::KEYS;
use crate::catalog::presentation::PRESENTATION_KEYS;
use crate::catalog::reader::{Located, Name, Reader, Value, as_boolean};
use crate::catalog::{Span, Swap};
use crate::game::{Presentation, RuleSet};
use crate::grid::Side;
use crate::piece::Letter;
use crate::text::quoted;

/// The keys by which a game is found and listed.
const LISTING_KEYS: [&str; 4] = ["name", "about", "aliases", "family"];
/// The keys that affect play but are not part of a [`RuleSet`].
const SETUP_KEYS: [&str; 6] = ["base", "swap", "pieces", "letters", "start", "regions"];
pub(crate) static GAME_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let presentation = PRESENTATION_KEYS.iter().map(|key| key.name);
    chain!(LISTING_KEYS, presentation, SETUP_KEYS, KEYS.iter().map(|key| key.name)).collect()
});

/// The keys that affect play, and so whether the start position is valid.
pub(crate) fn rule_keys() -> &'static [&'static str] {
    &GAME_KEYS[LISTING_KEYS.len() + PRESENTATION_KEYS.len()..]
}

/// One `[[game]]` table. A field is `None` where the base's value stands, and `false` turns a rule off.
#[derive(Debug, Default)]
pub(crate) struct GameDefinition {
    pub(crate) name: Name,
    pub(crate) about: String,
    pub(crate) aliases: Vec<Name>,
    pub(crate) family: Option<String>,
    pub(crate) base: Option<Name>,
    pub(crate) swaps: Vec<Located<Swap>>,
    pub(crate) pieces: Option<Vec<Name>>,
    pub(crate) letters: Vec<(Name, Letter)>,
    pub(crate) resets_letters: bool,
    pub(crate) start: Option<Option<WrittenStart>>,
    /// Only the fields whose keys the game [gives](GameDefinition::gives) have meaning.
    pub(crate) rule_set: RuleSet<Name>,
    pub(crate) presentation: Presentation,
    /// The kinds in `names`, which must be in play.
    pub(crate) named_kinds: Vec<Name>,
    pub(crate) spans: Vec<(&'static str, Span)>,
    /// Keys whose errors have been reported. Checks that depend on them are skipped.
    pub(crate) invalid_keys: Vec<&'static str>,
}

impl GameDefinition {
    pub(crate) fn read(reader: &mut Reader<'_>, block: Block<'_>) -> Option<GameDefinition> {
        let fields = reader.fields(block.table, &GAME_KEYS, "[[game]], with its keys on the lines below")?;
        let name = block.name(reader, &fields);
        let invalid_keys = fields.misspelt.clone();
        let mut game = GameDefinition { invalid_keys, rule_set: RuleSet::none(), ..GameDefinition::default() };
        // Any other key may use the names of regions.
        for &(key, value) in fields.given.iter().sorted_by_key(|field| field.0 != "regions") {
            game.spans.push((key, Some(reader.span(value))));
            let mistakes = reader.problems.len();
            if as_boolean(value) == Some(false) && (key != "about" || value.get_ref().is_bool()) {
                game.remove(key);
            } else if game.set(reader, key, value).is_none() || reader.problems.len() > mistakes {
                game.invalid_keys.push(key);
            }
        }
        reader.regions.clear();
        game.invalid_keys.extend((!block.has_valid_syntax()).then_some("base"));
        game.name = name?;
        Some(game)
    }

    /// Whether the game has its own value for `key`. If that could not be read, the base's value stands.
    pub(crate) fn gives(&self, key: &str) -> bool {
        self.spans.iter().any(|span| span.0 == key) && !self.invalid_keys.contains(&key)
    }

    /// Where the first of `keys` that this game gives itself is written, or else its name.
    pub(crate) fn span_of(&self, keys: &[&str]) -> Span {
        let own = keys.iter().find_map(|key| self.spans.iter().find(|span| span.0 == *key));
        own.map_or(&self.name.span, |span| &span.1).clone()
    }

    fn remove(&mut self, key: &str) {
        match key {
            "pieces" => self.pieces = Some(Vec::new()),
            "letters" => self.resets_letters = true,
            "start" => self.start = Some(None),
            _ => {}
        }
    }

    fn set(&mut self, reader: &mut Reader<'_>, key: &str, value: Value<'_>) -> Option<()> {
        match key {
            "about" => self.about = reader.sentence(value)?,
            "aliases" => self.aliases = reader.list(value, Reader::name)?,
            "family" => self.family = Some(reader.name(value)?.value),
            "base" => self.base = Some(reader.name(value)?),
            "swap" => self.read_swaps(reader, value, None)?,
            "pieces" => self.pieces = Some(reader.names(value)?),
            "letters" => {
                for (name, letter) in reader.table(value, "{ runner = \"U\" }")? {
                    self.letters.extend(reader.name_from(name.get_ref(), name).zip(reader.letter(letter)));
                }
            }
            "start" => self.start = Some(Some(WrittenStart::read(reader, value)?)),
            "regions" => reader.name_regions(value)?,
            "name" => {}
            _ => match PRESENTATION_KEYS.iter().find(|known| known.name == key) {
                Some(known) => (known.read)(reader, value, self)?,
                None => (KEYS.iter().find(|known| known.name == key)?.read)(reader, value, &mut self.rule_set)?,
            },
        }
        Some(())
    }

    fn read_swaps(&mut self, reader: &mut Reader<'_>, value: Value<'_>, side: Option<Side>) -> Option<()> {
        for (key, value) in reader.table(value, "{ queen = \"amazon\" }")? {
            if side.is_none() && value.get_ref().is_table() {
                match Side::named(key.get_ref()) {
                    Some(side) => self.read_swaps(reader, value, Some(side))?,
                    None => reader.add_error(
                        key,
                        format!("{} is not a side", quoted(key.get_ref())),
                        "write `white` or `black`",
                    ),
                }
            } else if let (Some(old), Some(new)) = (reader.name_from(key.get_ref(), key), reader.name(value)) {
                let span = Some(reader.span(key).start..reader.span(value).end);
                self.swaps.push(Located { value: Swap { side, old: old.value, new: new.value }, span });
            }
        }
        Some(())
    }
}

//! Finds the game that a record is of, and the position that it starts from.

use anyhow::{Context, Error, Result, ensure};

use super::record::Record;
use super::{OTHER_GAME_TAGS, names};
use crate::catalog::{Catalog, GameChoice, Swap};
use crate::game::{Game, Notation, is_pdn};
use crate::grid::Shape;
use crate::text::quoted;

fn is_built_in(variant: &str) -> bool {
    let built_in = Catalog::built_in();
    built_in.has_game(names::game_named(variant, &built_in))
}

impl Record {
    fn swaps(&self) -> Result<Vec<Swap>> {
        let Some((text, _)) = self.tag("Swap") else { return Ok(Vec::new()) };
        // A kind's name may hold `; `. Such a game carries its definitions, and needs the tag only as a title.
        let as_one = |cause| self.definitions_line.and_then(|_| text.parse().ok()).map(|swap| vec![swap]).ok_or(cause);
        let swaps = text.split("; ").map(str::parse).collect::<Result<_, String>>().or_else(as_one);
        swaps.map_err(Error::msg).with_context(|| self.place_of("Swap"))
    }

    /// The tag that names the game, and the name that it gives.
    pub(super) fn game_tag(&self, catalog: &Catalog) -> Result<Option<(&'static str, &str)>> {
        if let Some((name, _)) = self.tag("Variant") {
            return Ok(Some(("Variant", name)).filter(|_| !name.is_empty()));
        }
        if let Some(name) = self.game_of_type(catalog).with_context(|| self.place_of("GameType"))? {
            return Ok(Some(("GameType", name)));
        }
        // Some programs number the games of a match in the same tag.
        let is_name =
            |value: &str| value.contains(char::is_alphabetic) && !value.ends_with(|c: char| c.is_ascii_digit());
        let is_game = |value: &str| is_name(value) || is_built_in(value);
        let mut named = OTHER_GAME_TAGS.into_iter().filter_map(|tag| Some((tag, self.tag(tag)?.0)));
        Ok(named.find(|tag| is_game(tag.1)))
    }

    /// The game that a tag names, or else the one that the user `asked` for. The two must agree.
    pub(super) fn named_game<'a>(
        &'a self,
        asked: Option<&'a str>,
        catalog: &Catalog,
    ) -> Result<Option<(&'static str, &'a str)>> {
        let tagged = self.game_tag(catalog)?;
        if let Some(((tag, named), asked)) = tagged.zip(asked) {
            let [own, asked] = [named, asked].map(|name| names::game_named(name, catalog));
            let is_same = own.eq_ignore_ascii_case(asked);
            ensure!(is_same, "{} names {}, not {asked}; leave out the game", self.place_of(tag), quoted(own));
        }
        Ok(tagged.or(asked.map(|name| ("Variant", name))))
    }

    /// The built-in games that write as this record does. There are none if it is written as chess is.
    pub(super) fn likely_games(&self) -> Vec<String> {
        let fen = self.tag("FEN").map(|tag| tag.0);
        let has_red = self.tag("Red").is_some() && self.tag("White").is_none();
        let notation = (self.notation_of_moves().filter(|&notation| notation != Notation::Algebraic))
            .or(fen.is_some_and(is_pdn).then_some(Notation::Numbers))
            .or((self.format().is_some() || has_red).then_some(Notation::Wxf));
        if notation.is_none() && !self.has_ataxx_fen() {
            return Vec::new();
        }
        let built_in = Catalog::built_in();
        let fits = |name: &&str| {
            built_in.rules(name).is_ok_and(|rules| match notation {
                // The squares of a larger board of draughts have given it away already.
                Some(Notation::Numbers) if rules.shape() != Shape::STANDARD => false,
                Some(notation) => rules.notation() == notation,
                None => fen.is_some_and(|fen| Game::from_fen(&rules, fen).is_ok()),
            })
        };
        built_in.game_names().into_iter().filter(fits).map(str::to_owned).collect()
    }

    /// The start of the game called `variant`. An error about that name points at `tag`.
    pub(super) fn start(&self, tag: &str, variant: &str, catalog: &Catalog) -> Result<(Game, GameChoice)> {
        let built_in = Catalog::built_in();
        // Somebody else's game of chess was not played with the user's own knight.
        let source = if is_built_in(variant) { &built_in } else { catalog };
        let mut choice = GameChoice { game: names::game_named(variant, source).to_owned(), swaps: self.swaps()? };
        let rules = match self.definitions_line {
            None => {
                let unswapped = source.rules(&choice.game).with_context(|| self.place_of(tag))?;
                // A swap may bring in a kind of the user's, as long as nothing else of theirs comes with it.
                let is_unchanged = catalog.rules(&choice.game).is_ok_and(|own| own.plays_like(&unswapped));
                // The user's own names and look change no move.
                let source = if is_unchanged && choice.swaps.is_empty() { catalog } else { source };
                let rules = source
                    .rules_for(&choice)
                    .or_else(|error| if is_unchanged { catalog.rules_for(&choice) } else { Err(error) });
                rules.with_context(|| self.place_of("Swap"))?
            }
            Some(line) => Catalog::standalone("definitions", &self.definitions)
                .and_then(|own| own.rules(variant))
                .with_context(|| format!("line {line}: its definitions"))?,
        };
        choice.game = rules.name().to_owned();
        let game = self.tag("FEN").map_or_else(|| Ok(Game::new(&rules)), |(fen, _)| Game::from_fen(&rules, fen));
        Ok((game.with_context(|| self.place_of("FEN"))?, choice))
    }
}

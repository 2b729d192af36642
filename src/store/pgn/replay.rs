//! Plays one game's text through.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, bail, ensure};

use super::read::{closing, move_in};
use super::tokens::Token;
use super::{DERIVED, names};
use crate::catalog::{Catalog, GameChoice, Source, Swap};
use crate::game::{Ending, Game, Mark, Outcome, marks_after};
use crate::grid::Side;
use crate::session::{Note, Seating, Session};
use crate::text::quoted;

/// Only so that an endless input ends.
const MOST_PLIES: usize = 2_000_000;
const MOST_COMMENTARY: usize = 16 << 20;
/// In characters: a chain of jumps over a whole board.
const LONGEST_TURN: usize = 1200;
const MOST_TAGS: usize = 1000;

/// One game's text, each part with its line.
#[derive(Default)]
pub(super) struct Record {
    tags: Vec<(String, String, u64)>,
    definitions: String,
    definitions_line: Option<u64>,
    moves: Vec<(String, u64)>,
    notes: BTreeMap<usize, Note>,
    /// The length of all comments.
    commentary: usize,
    result: Option<(Option<Side>, u64)>,
}

impl Record {
    pub(super) fn add(&mut self, token: Token, line: u64) -> Result<()> {
        match token {
            Token::Tag(name, value) if name.is_empty() => self.tags.push(("FEN".to_owned(), value, line)),
            Token::Tag(name, value) => self.tags.push((name, value, line)),
            Token::Definition(text) => {
                self.definitions += &(text + "\n");
                self.definitions_line.get_or_insert(line);
            }
            Token::Word(word) => match closing(&word) {
                Some(result) => self.result = result.map(|winner| (winner, line)),
                None => {
                    self.moves.extend(move_in(&word).map(|text| (text.chars().take(LONGEST_TURN).collect(), line)));
                    self.add(Token::Marks(Mark::all_in(&marks_after(&word))), line)?;
                }
            },
            Token::Marks(marks) => marks.into_iter().for_each(|mark| self.note().add_mark(mark)),
            Token::Comment(text) if text.trim().is_empty() => {}
            Token::Comment(text) => {
                self.commentary += text.len();
                self.note().add_comment(&text);
            }
        }
        ensure!(
            self.definitions.len() <= Source::LARGEST_WRITTEN,
            "line {line}: its definitions are over the limit of 32 MiB"
        );
        ensure!(self.moves.len() <= MOST_PLIES, "line {line}: the game is over the limit of 1,000,000 moves");
        ensure!(self.commentary <= MOST_COMMENTARY, "line {line}: its comments are over the limit of 16 MiB");
        ensure!(self.tags.len() <= MOST_TAGS, "line {line}: the game is over the limit of 1,000 tags");
        Ok(())
    }

    fn note(&mut self) -> &mut Note {
        self.notes.entry(self.moves.len()).or_default()
    }

    fn tag(&self, name: &str) -> Option<(&str, u64)> {
        self.tags.iter().rev().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|(_, value, line)| (&**value, *line))
    }

    /// For an error in a tag.
    fn place_of(&self, name: &str) -> String {
        self.tag(name)
            .map_or_else(|| format!("it has no {name} tag"), |(_, line)| format!("line {line}: its {name} tag"))
    }

    fn swaps(&self) -> Result<Vec<Swap>> {
        let Some((text, _)) = self.tag("Swap") else { return Ok(Vec::new()) };
        // A kind's name may hold `; `. Such a game carries its definitions, and needs the tag only as a title.
        let as_one = |cause| self.definitions_line.and_then(|_| text.parse().ok()).map(|swap| vec![swap]).ok_or(cause);
        let swaps = text.split("; ").map(str::parse).collect::<Result<_, String>>().or_else(as_one);
        swaps.map_err(Error::msg).with_context(|| self.place_of("Swap"))
    }

    fn start(&self, catalog: &Catalog) -> Result<(Game, GameChoice)> {
        let variant = self.tag("Variant").map_or("", |tag| tag.0);
        let mut choice = GameChoice { game: names::game_named(variant, catalog).to_owned(), swaps: self.swaps()? };
        let rules = match self.definitions_line {
            None => {
                let is_swap_at_fault = !choice.swaps.is_empty() && catalog.rules(&choice.game).is_ok();
                catalog
                    .follow(&choice)
                    .with_context(|| self.place_of(if is_swap_at_fault { "Swap" } else { "Variant" }))?
            }
            Some(line) => Catalog::standalone("definitions", &self.definitions)
                .and_then(|own| own.rules(variant))
                .with_context(|| format!("line {line}: its definitions"))?,
        };
        choice.game = rules.name().to_owned();
        let game = self.tag("FEN").map_or_else(|| Ok(Game::new(&rules)), |(fen, _)| Game::from_fen(&rules, fen));
        Ok((game.with_context(|| self.place_of("FEN"))?, choice))
    }

    /// The result after the moves, or else in the tag, and its line.
    fn recorded_outcome(&self, warnings: &mut Vec<String>) -> Option<(Outcome, u64)> {
        let tagged = self.tag("Result").and_then(|(text, line)| Some((closing(text)??, line)));
        let (winner, line) = self.result.or(tagged)?;
        let termination = self.tag("Termination").map_or(String::new(), |tag| tag.0.to_lowercase());
        let on_time = ["time forfeit", "on time"].iter().any(|words| termination.contains(words));
        let outcome = Outcome::new(winner, if on_time { Ending::Timeout } else { Ending::Recorded });
        if let Some((_, line)) = tagged.filter(|tagged| tagged.0 != winner) {
            warnings.push(format!("line {line}: the Result tag differs from the {} after the moves", outcome.score()));
        }
        Some((outcome, line))
    }

    pub(super) fn replay(self, catalog: &Catalog, warnings: &mut Vec<String>) -> Result<Session> {
        let (mut game, choice) = self.start(catalog)?;
        for (text, line) in &self.moves {
            let ply = game.position().ply();
            if let Err(error) = game.play_text(text) {
                let dots = if ply % 2 == 0 { "." } else { "..." };
                bail!("line {line}: move {}{dots} {}: {error}", ply / 2 + 1, quoted(text));
            }
        }
        let on_board = game.outcome();
        if let Some((recorded, line)) = self.recorded_outcome(warnings)
            && on_board.is_none_or(|outcome| outcome.winner != recorded.winner)
        {
            // Elsewhere a draw by rule must be claimed, so a game that has moves left ended as recorded.
            let stands = !game.legal_moves().is_empty();
            if let Some(outcome) = on_board.filter(|outcome| !stands || outcome.ending == Ending::DeadPosition) {
                let (said, shown) = (recorded.score(), game.result(outcome));
                let kept = if stands { said } else { outcome.score() };
                warnings.push(format!("line {line}: the result {said} contradicts the board, {shown}; {kept} is kept"));
            }
            if stands {
                game.overrule(recorded);
            }
        }
        let mut session =
            Session { notes: self.notes, is_imported: true, ..Session::new(game, choice, Seating::hot_seat(), None) };
        let kept = self.tags.into_iter().filter(|tag| !DERIVED.iter().any(|name| name.eq_ignore_ascii_case(&tag.0)));
        kept.for_each(|(name, value, _)| session.tags.set(&name, value));
        Ok(session)
    }
}

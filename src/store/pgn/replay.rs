//! Plays one game's text through.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, bail, ensure};

use super::tokens::{Token, move_in, result_in};
use super::{DERIVED, OTHER_GAME_TAGS, names, plus};
use crate::catalog::{Catalog, GameChoice, Source, Swap};
use crate::game::{Ending, Game, Mark, Outcome, looks_like_a_move, marks_after};
use crate::grid::{Shape, Side};
use crate::session::{Note, Seating, Session};
use crate::text::{counted, quoted};

/// These limits exist only so that an endless input ends.
const MOST_PLIES: usize = 2_000_000;
const MOST_COMMENTARY: usize = 16 << 20;
/// The longest move text in characters, which fits a chain of jumps over a whole board.
const LONGEST_TURN: usize = 1200;
const MOST_TAGS: usize = 1000;

pub(crate) struct Imported {
    pub(crate) session: Session,
    /// Whether more games follow it.
    pub(crate) has_more: bool,
    pub(crate) warnings: Vec<String>,
    pub(in crate::store) side_lines: usize,
}

impl Imported {
    /// A notice that the file's side lines were left out, if it had any.
    pub(crate) fn omission(&self) -> Option<String> {
        (self.side_lines > 0)
            .then(|| format!("This is the main line, without {} in the file.", counted(self.side_lines, "side line")))
    }
}

/// One game's text, each part with its line.
#[derive(Default)]
pub(in crate::store) struct Record {
    tags: Vec<(String, String, u64)>,
    definitions: String,
    definitions_line: Option<u64>,
    moves: Vec<(String, u64)>,
    /// A number with no dot. It numbers the next move if one follows at once, and is otherwise a move in digits.
    number: Option<(String, u64)>,
    notes: BTreeMap<usize, Note>,
    /// The length of all comments.
    commentary: usize,
    result: Option<(Option<Side>, u64)>,
}

fn is_built_in(variant: &str) -> bool {
    let built_in = Catalog::built_in();
    built_in.has_game(names::game_named(variant, &built_in))
}

impl Record {
    pub(in crate::store) fn add(&mut self, token: Token, line: u64) -> Result<()> {
        match token {
            Token::Tag(name, value) if name.is_empty() => self.tags.push(("FEN".to_owned(), value, line)),
            Token::Tag(name, value) => self.tags.push((name, value, line)),
            Token::Definition(text) => {
                self.definitions += &(text + "\n");
                self.definitions_line.get_or_insert(line);
            }
            Token::Word(word) => match result_in(&word) {
                Some(result) => self.result = result.map(|winner| (winner, line)),
                None => {
                    self.take_number(&word);
                    self.moves.extend(move_in(&word).map(|text| (text.chars().take(LONGEST_TURN).collect(), line)));
                    self.add(Token::Marks(Mark::all_in(&marks_after(&word))), line)?;
                }
            },
            Token::Number(word) => {
                self.take_number(&word);
                self.number = (!word.ends_with(['.', '…'])).then_some((word, line));
            }
            Token::Marks(marks) => marks.into_iter().for_each(|mark| self.note().add_mark(mark)),
            Token::Comment(text) if text.trim().is_empty() => {}
            Token::Comment(text) => {
                self.commentary += text.len();
                self.note().add_comment(&text);
            }
        }
        let definitions = self.definitions.len();
        ensure!(definitions <= Source::LARGEST_WRITTEN, "line {line}: its definitions are over the limit of 32 MiB");
        ensure!(self.moves.len() <= MOST_PLIES, "line {line}: the game is over the limit of 1,000,000 moves");
        ensure!(self.commentary <= MOST_COMMENTARY, "line {line}: its comments are over the limit of 16 MiB");
        ensure!(self.tags.len() <= MOST_TAGS, "line {line}: the game is over the limit of 1,000 tags");
        Ok(())
    }

    /// A number that is followed by another is no move number, so it is taken as a move in digits.
    fn take_number(&mut self, next: &str) {
        let is_followed_by_digits =
            next.starts_with(|c: char| c.is_ascii_digit()) && !looks_like_a_move(next, Shape::LARGEST);
        self.moves.extend(self.number.take().filter(|_| is_followed_by_digits));
    }

    /// A record that breaks off may end in the number of its next move.
    fn resolve_last_number(&mut self) {
        let next = (self.moves.len() / 2 + 1).to_string();
        self.moves.extend(self.number.take().filter(|number| number.0 != next || next == "1"));
    }

    fn note(&mut self) -> &mut Note {
        self.notes.entry(self.moves.len()).or_default()
    }

    fn tag(&self, name: &str) -> Option<(&str, u64)> {
        self.tags.iter().rev().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|(_, value, line)| (&**value, *line))
    }

    /// Says where a tag is, for an error message.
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

    /// The tag that names the game, and its value. With none, the game is chess.
    fn game_tag(&self) -> Result<(&'static str, &str)> {
        if let Some((_, line)) = self.tag("Format").filter(|tag| tag.0.eq_ignore_ascii_case("ICCS")) {
            bail!(
                "line {line}: its moves count ranks from 0, as ICCS does; write them from 1, and remove the Format tag"
            );
        }
        if let Some((name, _)) = self.tag("Variant") {
            return Ok(("Variant", name));
        }
        if let Some((_, line)) = self.tag("GameType").filter(|tag| tag.0.starts_with(|c: char| c.is_ascii_digit())) {
            bail!(
                "line {line}: its GameType tag is that of PDN, the format of draughts, which cannot be read; write the game as PGN"
            );
        }
        // Some programs number the games of a match in the same tag.
        let is_name =
            |value: &str| value.contains(char::is_alphabetic) && !value.ends_with(|c: char| c.is_ascii_digit());
        let is_game = |value: &str| is_name(value) || is_built_in(value);
        let mut named = OTHER_GAME_TAGS.into_iter().filter_map(|tag| Some((tag, self.tag(tag)?.0)));
        Ok(named.find(|tag| is_game(tag.1)).unwrap_or(("Variant", "")))
    }

    fn start(&self, asked: Option<&str>, catalog: &Catalog) -> Result<(Game, GameChoice)> {
        let ((tag, named), built_in) = (self.game_tag()?, Catalog::built_in());
        let variant = asked.filter(|_| named.is_empty()).unwrap_or(named);
        if let Some(asked) = asked {
            let [own, asked] = [variant, asked].map(|name| names::game_named(name, catalog));
            let is_same = own.eq_ignore_ascii_case(asked);
            ensure!(is_same, "{} names {}, not {asked}; leave out the game", self.place_of(tag), quoted(own));
        }
        // Somebody else's game of chess was not played with the user's own knight.
        let source = if is_built_in(variant) { &built_in } else { catalog };
        let mut choice = GameChoice { game: names::game_named(variant, source).to_owned(), swaps: self.swaps()? };
        let rules = match self.definitions_line {
            None => {
                let unswapped = source.rules(&choice.game).with_context(|| self.place_of(tag))?;
                // A swap may bring in a kind of the user's, as long as nothing else of theirs comes with it.
                let is_unchanged = catalog.rules(&choice.game).is_ok_and(|own| own.plays_like(&unswapped));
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

    /// The result after the moves, or else in the tag, and its line.
    fn recorded_outcome(&self, warnings: &mut Vec<String>) -> Option<(Outcome, u64)> {
        let tagged = self.tag("Result").and_then(|(text, line)| Some((result_in(text)??, line)));
        let (winner, line) = self.result.or(tagged)?;
        let termination = self.tag("Termination").map_or(String::new(), |tag| tag.0.to_lowercase());
        let on_time = ["time forfeit", "on time"].iter().any(|words| termination.contains(words));
        let outcome = Outcome::new(winner, if on_time { Ending::Timeout } else { Ending::Recorded });
        if let Some((_, line)) = tagged.filter(|tagged| tagged.0 != winner) {
            warnings.push(format!("line {line}: the Result tag differs from the {} after the moves", outcome.score()));
        }
        Some((outcome, line))
    }

    fn play(&self, start: &Game) -> Result<Game> {
        let mut game = start.clone();
        for (text, line) in &self.moves {
            let Err(error) = game.play_text(text) else { continue };
            if game.position().meanings_of_plus(text).is_some() {
                let texts: Vec<&str> = self.moves.iter().map(|(text, _)| &**text).collect();
                if let Some(game) = plus::play_by_sole_meaning(start, &texts) {
                    return Ok(game);
                }
            }
            bail!("line {line}: move {} {}: {error}", game.move_number(game.played().len()), quoted(text));
        }
        Ok(game)
    }

    /// Plays the record through. `game` names its game, and is refused if a tag names another.
    pub(in crate::store) fn replay(mut self, game: Option<&str>, catalog: &Catalog) -> Result<Imported> {
        self.resolve_last_number();
        let ((start, choice), mut warnings) = (self.start(game, catalog)?, Vec::new());
        let mut game = self.play(&start)?;
        let on_board = game.outcome();
        if let Some((recorded, line)) = self.recorded_outcome(&mut warnings)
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
        Ok(Imported { session, has_more: false, warnings, side_lines: 0 })
    }
}

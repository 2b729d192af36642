//! What every reader makes of one game. It is played through as PGN's `Record` is, with the same limits and errors.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::UnnamedGame;
use super::codes::start_of;
use super::lines::Line;
use super::shogi::{Cause, Termination};
use crate::catalog::{Catalog, Source};
use crate::game::{Ending, Game, Outcome};
use crate::grid::{Shape, Side};
use crate::session::{Note, Tags};
use crate::store::pgn::{Commentary, Imported, Place, Record, Token};
use crate::text::quoted;

/// Only this many of the lines that were passed over get a warning.
const MOST_WARNINGS: usize = 5;
/// This is `Record`'s limit, which a reader applies before it fills the memory.
const MOST_PLIES: usize = 2_000_000;
/// The names that would change the game if a header were kept as a tag of that name.
const RESERVED: [&str; 6] = ["Variant", "FEN", "Result", "Swap", "Format", "GameType"];

#[derive(Default)]
pub(super) struct Parsed {
    /// The line on which the game begins.
    pub(super) line: u64,
    /// The built-in game that the format means, if it means one.
    pub(super) game: Option<&'static str>,
    /// The board's size, where the format lets a game be played on any.
    pub(super) shape: Option<Shape>,
    /// A position that `Game::from_fen` reads, and its line.
    pub(super) start: Option<(String, u64)>,
    pub(super) tags: Vec<(String, String, u64)>,
    /// The moves, in a spelling that `Game::play_text` reads.
    pub(super) moves: Vec<(String, u64)>,
    /// The first move's number, in a format that numbers each ply.
    pub(super) first_ply: Option<u32>,
    pub(super) commentary: Commentary,
    /// Where the next move or comment goes, once the main line is over and a variation is being read.
    pub(super) variation: Option<Place>,
    pub(super) termination: Option<(&'static Termination, u64)>,
    /// A result that is stated outright: the winner, or `None` for a draw.
    pub(super) result: Option<(Option<Side>, u64)>,
    pub(super) warnings: Vec<String>,
}

fn score(winner: Option<Side>) -> String {
    Outcome::new(winner, Ending::Recorded).score().to_owned()
}

/// A catalog that also has `start`'s game on an empty board of another size, and that game's name.
fn resized(start: &Game, shape: Shape, catalog: &Catalog) -> Result<(Catalog, String)> {
    let (base, built_in) = (start.rules().name(), Catalog::built_in());
    let (name, ranks) = (format!("{base}-{shape}"), (0..shape.ranks()).map(|_| shape.files()).join("/"));
    let [quoted_name, quoted_base] = [&*name, base].map(toml::Value::from);
    let turn = if start.turn() == Side::White { 'w' } else { 'b' };
    let text =
        format!("[[game]]\nname = {quoted_name}\nbase = {quoted_base}\nboard = '{shape}'\nstart = '{ranks} {turn}'");
    let catalog = if built_in.has_game(base) { built_in } else { catalog.clone() };
    Ok((catalog.joined_by(Source::checked("the board's size", text.as_bytes())?)?, name))
}

impl Parsed {
    pub(super) fn at(line: u64) -> Parsed {
        Parsed { line, ..Parsed::default() }
    }

    pub(super) fn add_tag(&mut self, name: &str, value: &str, line: u64) {
        if name.is_empty() || RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(name)) {
            self.pass_over((name, line));
        } else if !value.trim().is_empty() {
            self.tags.push((name.to_owned(), value.split_whitespace().join(" "), line));
        }
    }

    /// Adds a date such as `2024/03/09(土) 10:00` or `2024-03-09` as PGN's tags. Any other text is kept as it is.
    pub(super) fn add_date(&mut self, text: &str, line: u64) {
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u16>().ok());
        let Some((year @ 1000..=9999, month @ 1..=12, day @ 1..=31)) = numbers.take(3).collect_tuple() else {
            return self.add_tag("Date", text, line);
        };
        self.add_tag("Date", &format!("{year}.{month:02}.{day:02}"), line);
        self.add_tag("Time", text.split_whitespace().skip(1).find(|word| word.contains(':')).unwrap_or_default(), line);
    }

    pub(super) fn add_move(&mut self, text: String, line: u64) -> Result<()> {
        if let Some(place) = &mut self.variation {
            *place = self.commentary.add_move(*place, text, line)?;
            return Ok(());
        }
        // An adjourned game may go on.
        if let Some((_, ended)) = self.termination.take().filter(|ending| ending.0.is_final()) {
            bail!("line {line}: this move comes after the game's end on line {ended}; remove one of the two");
        }
        ensure!(self.moves.len() < MOST_PLIES, "line {line}: the game is over the limit of 1,000,000 moves");
        self.moves.push((text, line));
        Ok(())
    }

    /// The place after the move that was read last.
    pub(super) fn place(&self) -> Place {
        self.variation.unwrap_or(Place::Main(self.moves.len()))
    }

    pub(super) fn note(&mut self) -> &mut Note {
        self.commentary.note(self.place())
    }

    /// Adds a comment, on a line of its own if it follows another.
    pub(super) fn add_comment(&mut self, text: &str) {
        let is_a_time = |text: &String| text.starts_with("[%emt") && text.find(']') == Some(text.len() - 1);
        let separator = if self.note().comments.last().is_some_and(is_a_time) { ' ' } else { '\n' };
        self.note().extend_comment(separator, text.trim());
    }

    /// Keeps the time that the last move took, as PGN does.
    pub(super) fn add_time(&mut self, seconds: u64) {
        if self.variation.is_some() || (!self.moves.is_empty() && self.termination.is_none()) {
            self.note().add_time("emt", seconds);
        }
    }

    pub(super) fn pass_over(&mut self, (text, line): Line) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(format!("line {line}, {}, was passed over", quoted(text)));
        }
    }

    /// The tags that tell this game from the others in its file, and its number of plies.
    pub(super) fn summary(self) -> (Tags, usize) {
        let result = self.result.map(|result| ("Result".to_owned(), score(result.0)));
        let listed = self.tags.into_iter().filter(|tag| ["White", "Black", "Event", "Date"].contains(&&*tag.0));
        (listed.map(|tag| (tag.0, tag.1)).chain(result).collect(), self.moves.len())
    }

    /// Plays the game through. The game that the user `named` takes the place of the one that the format means.
    pub(super) fn replay(mut self, named: Option<&Game>, catalog: &Catalog) -> Result<Imported> {
        let mut start = match named {
            Some(start) => start.clone(),
            None => start_of(self.game.ok_or_else(|| UnnamedGame::at(self.line))?, catalog)?,
        };
        let mut catalog = catalog.clone();
        if let Some(shape) = self.shape.filter(|&shape| shape != start.rules().shape()) {
            let name;
            (catalog, name) = resized(&start, shape, &catalog).with_context(|| format!("line {}", self.line))?;
            start = Game::new(&catalog.rules(&name)?);
        }
        if let Some((text, line)) = &self.start {
            start = Game::from_fen(start.rules(), text).with_context(|| format!("line {line}: its position"))?;
        }
        let played = self.play(&start, &catalog);
        let mut imported = played.or_else(|error| self.play_without_foul(&start, &catalog).ok_or(error))?;
        if self.result.is_none() && self.termination.is_some_and(|ending| ending.0.cause == Cause::Repetition) {
            imported.session.game.declare(Outcome::new(None, Ending::Recorded));
        }
        self.warnings.append(&mut imported.warnings);
        Ok(Imported { warnings: self.warnings, ..imported })
    }

    /// A game that was lost by a foul may end with the illegal move itself, which is then kept as a comment.
    fn play_without_foul(&mut self, start: &Game, catalog: &Catalog) -> Option<Imported> {
        let (_, ended) = self.termination.filter(|ending| ending.0.cause == Cause::Foul)?;
        let (foul, line) = self.moves.pop()?;
        let comment = std::mem::take(self.commentary.note(Place::Main(self.moves.len() + 1))).prose();
        self.variation = None;
        self.add_comment(&format!("The illegal move {foul} followed."));
        self.add_comment(&comment);
        self.result = self.result.or(Some((Some(!start.mover(self.moves.len())), ended)));
        self.warnings.push(format!("line {line}: the last move, {}, is illegal and lost the game", quoted(&foul)));
        self.play(start, catalog).ok()
    }

    fn play(&self, start: &Game, catalog: &Catalog) -> Result<Imported> {
        let mut record = Record::with(self.commentary.clone(), self.first_ply);
        let mut add = |token, line| record.add(token, line);
        for (name, value, line) in &self.tags {
            add(Token::Tag(name.clone(), value.clone()), *line)?;
        }
        add(Token::Tag("Variant".to_owned(), start.rules().name().to_owned()), self.line)?;
        add(Token::Tag("FEN".to_owned(), start.fen()), self.line)?;
        if let Some((termination, line)) = self.termination {
            add(Token::Tag("Termination".to_owned(), termination.cause.to_string()), line)?;
        }
        self.moves.iter().try_for_each(|(text, line)| add(Token::Word(text.clone()), *line))?;
        let to_move = start.mover(self.moves.len());
        let implied = self.termination.and_then(|(termination, line)| Some((termination.result(to_move)?, line)));
        if let Some((winner, line)) = self.result.or(implied) {
            add(Token::Word(score(winner)), line)?;
        }
        record.replay(None, catalog)
    }
}

//! Gathers one game's text, before any of it is played.

use anyhow::{Result, ensure};

use super::commentary::{Commentary, Place};
use super::tokens::Token;
use super::words::{DOTS, move_in, result_in};
use crate::catalog::Source;
use crate::game::{Mark, Notation, is_null_move, looks_like_a_move, marks_after, with_plain_dashes};
use crate::grid::{Shape, Side};
use crate::session::Note;

/// These limits exist only so that an endless input ends.
const MOST_PLIES: usize = 2_000_000;
const DEEPEST: usize = 1_000_000;
/// The longest move text in characters, which fits a chain of jumps over a whole board.
pub(super) const LONGEST_TURN: usize = 1200;
const MOST_TAGS: usize = 1000;

/// A variation that has been opened and not yet closed.
struct Variation {
    place: Place,
    /// The marks and comments before its first move, until that comes.
    introduction: Option<Note>,
}

/// One game's text, each part with its line.
#[derive(Default)]
pub(in crate::store) struct Record {
    pub(super) tags: Vec<(String, String, u64)>,
    pub(super) definitions: String,
    pub(super) definitions_line: Option<u64>,
    /// Each move, with any number that is joined to it.
    pub(super) moves: Vec<(String, u64)>,
    /// A number with no dot. It numbers the next move if one follows at once, and is otherwise a move in digits.
    number: Option<(String, u64)>,
    pub(super) commentary: Commentary,
    open: Vec<Variation>,
    pub(super) result: Option<(Option<Side>, u64)>,
    /// The first move's number, in a format that numbers each ply.
    pub(super) first_ply: Option<u32>,
    /// Whether it is a line of FEN or EPD.
    pub(super) is_only_a_position: bool,
}

impl Record {
    /// A record for another format, whose reader has gathered the variations and notes.
    pub(in crate::store) fn with(commentary: Commentary, first_ply: Option<u32>) -> Record {
        Record { first_ply, commentary, ..Record::default() }
    }

    pub(in crate::store) fn add(&mut self, token: Token, line: u64) -> Result<()> {
        match token {
            Token::BeginVariation => {
                ensure!(
                    self.open.len() < DEEPEST,
                    "line {line}: its variations nest deeper than the limit of 1,000,000"
                );
                self.open.push(Variation {
                    place: self.commentary.before(self.place()),
                    introduction: Some(Note::default()),
                });
            }
            // Brackets that hold only a comment are a comment.
            Token::EndVariation if let Some(note) = self.open.pop().and_then(|variation| variation.introduction) => {
                self.note().append(note)
            }
            Token::EndVariation => {}
            Token::Word(word) if !self.open.is_empty() => self.add_to_variation(word, line)?,
            Token::Tag(name, value) if name.is_empty() => {
                self.tags.push(("FEN".to_owned(), value, line));
                self.is_only_a_position = true;
            }
            Token::Tag(name, value) => self.tags.push((name, value, line)),
            Token::Definition(text) => {
                self.definitions += &(text + "\n");
                self.definitions_line.get_or_insert(line);
            }
            Token::Word(word) => match result_in(&word) {
                Some(result) => self.result = result.map(|winner| (winner, line)),
                None => {
                    self.take_number(&word);
                    self.moves.extend(move_in(&word).map(|_| (word.chars().take(LONGEST_TURN).collect(), line)));
                    self.add(Token::Marks(Mark::all_in(&marks_after(&word))), line)?;
                }
            },
            Token::Number(word) => {
                self.take_number(&word);
                self.number = (!word.ends_with(DOTS)).then_some((word, line));
            }
            Token::Marks(marks) => marks.into_iter().for_each(|mark| self.note().add_mark(mark)),
            Token::Comment(text) if text.trim().is_empty() => {}
            Token::Comment(text) => {
                self.commentary.count(&text, line)?;
                self.note().comments.push(text);
            }
        }
        let definitions = self.definitions.len();
        ensure!(definitions <= Source::LARGEST_WRITTEN, "line {line}: its definitions are over the limit of 32 MiB");
        ensure!(self.moves.len() <= MOST_PLIES, "line {line}: the game is over the limit of 1,000,000 moves");
        ensure!(self.tags.len() <= MOST_TAGS, "line {line}: the game is over the limit of 1,000 tags");
        Ok(())
    }

    /// A number that is followed by another is no move number, so it is taken as a move in digits.
    fn take_number(&mut self, next: &str) {
        let is_followed_by_digits = next.starts_with(|c: char| c.is_ascii_digit())
            && !looks_like_a_move(next, Shape::LARGEST)
            && Notation::of_move(next).is_none();
        self.moves.extend(self.number.take().filter(|_| is_followed_by_digits));
    }

    /// A record that breaks off may end in the number of its next move.
    pub(super) fn resolve_last_number(&mut self) {
        let next = (self.moves.len() / 2 + 1).to_string();
        self.moves.extend(self.number.take().filter(|number| number.0 != next || next == "1"));
    }

    fn add_to_variation(&mut self, word: String, line: u64) -> Result<()> {
        let is_in_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let has_digits_as_moves = self.moves.first().and_then(|first| move_in(&first.0)).is_some_and(is_in_digits);
        let is_number = is_in_digits(&word) && !has_digits_as_moves && !is_null_move(&word);
        match (move_in(&word), self.open.last_mut()) {
            _ if is_number || word == "*" => {}
            _ if result_in(&word).is_some() => self.add(Token::Comment(word), line)?,
            (Some(_), Some(variation)) => {
                variation.place = self.commentary.add_move(variation.place, word, line)?;
                if let Some(note) = variation.introduction.take().filter(|note| *note != Note::default()) {
                    self.note().start_with(note);
                }
            }
            _ => self.add(Token::Marks(Mark::all_in(&with_plain_dashes(&word))), line)?,
        }
        Ok(())
    }

    fn place(&self) -> Place {
        self.open.last().map_or(Place::Main(self.moves.len()), |variation| variation.place)
    }

    fn note(&mut self) -> &mut Note {
        let place = self.place();
        match self.open.last_mut().and_then(|variation| variation.introduction.as_mut()) {
            Some(introduction) => introduction,
            None => self.commentary.note(place),
        }
    }

    pub(super) fn tag(&self, name: &str) -> Option<(&str, u64)> {
        self.tags.iter().rev().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|(_, value, line)| (&**value, *line))
    }

    /// Says where a tag is, for an error message.
    pub(super) fn place_of(&self, name: &str) -> String {
        self.tag(name)
            .map_or_else(|| format!("it has no {name} tag"), |(_, line)| format!("line {line}: its {name} tag"))
    }

    /// The notation that the first move's form shows.
    pub(super) fn notation_of_moves(&self) -> Option<Notation> {
        Notation::of_move(move_in(&self.moves.first()?.0)?)
    }

    /// The value of xiangqi's `Format` tag, in capitals.
    pub(super) fn format(&self) -> Option<String> {
        let format = self.tag("Format")?.0.trim().to_ascii_uppercase();
        ["ICCS", "WXF", "CHINESE"].contains(&&*format).then_some(format)
    }

    /// Whether the `FEN` tag gives the move to `x` or `o`, as ataxx's programs do.
    pub(super) fn has_ataxx_fen(&self) -> bool {
        self.tag("FEN").is_some_and(|tag| matches!(tag.0.split_whitespace().nth(1), Some("x" | "o" | "X" | "O")))
    }
}

//! Finds one game among the tokens.

use std::io::Read;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use super::record::Record;
use super::replay::Imported;
use super::tokens::{Token, Tokens};
use super::words::{move_in, result_in, unnumbered};
use crate::catalog::Catalog;
use crate::game::{Mark, Notation, is_null_move, looks_like_a_move, with_plain_dashes};
use crate::grid::Shape;
use crate::session::Tags;
use crate::text::{counted, quoted};

/// Splits tokens into games. One begins after a result, with a tag after a move, or with another move 1.
struct Games<R> {
    tokens: Tokens<R>,
    /// How many games have begun.
    count: usize,
    is_closed: bool,
    plies: u64,
    /// Whether a move number has come since the last game closed, so that what follows must be a move.
    is_numbered: bool,
    /// The first word and the line of the text that was passed over since then.
    prose: Option<(String, u64)>,
}

impl<R: Read> Games<R> {
    fn new(input: R) -> Self {
        Games { tokens: Tokens::new(input), count: 0, is_closed: true, plies: 0, is_numbered: false, prose: None }
    }

    /// The next token. It belongs to game `count`, unless it is a comment that comes when that is closed.
    fn next(&mut self) -> Result<Option<Token>> {
        loop {
            let was_in_variation = self.tokens.is_in_variation();
            let token = match self.tokens.next()? {
                // Brackets between games are prose.
                Some(_) if self.is_closed && (was_in_variation || self.tokens.is_in_variation()) => continue,
                Some(token) if was_in_variation || self.tokens.is_in_variation() => return Ok(Some(token)),
                Some(Token::Word(word)) => match self.classify(word)? {
                    Some(token) => token,
                    None => continue,
                },
                Some(token) => token,
                None => return Ok(None),
            };
            if matches!(token, Token::Comment(_) | Token::Marks(_) | Token::Number(_)) {
                return Ok(Some(token));
            }
            if self.is_closed || (self.plies > 0 && matches!(token, Token::Tag(..))) {
                (self.count, self.is_closed, self.plies) = (self.count + 1, false, 0);
            }
            match &token {
                Token::Word(word) => (self.is_closed, self.plies) = (result_in(word).is_some(), self.plies + 1),
                // A position on a line of its own is a whole game.
                Token::Tag(name, _) => (self.is_closed, self.prose) = (name.is_empty(), None),
                _ => {}
            }
            self.is_numbered = false;
            return Ok(Some(token));
        }
    }

    /// Whether a word with no number is a move in some game's own notation, or in ICCF's digits.
    fn is_native_move(&mut self, word: &str) -> Result<bool> {
        if !self.is_closed {
            // Within a game, only a number could be taken for something else.
            let is_other_number = word.parse::<u64>().is_ok_and(|number| number != self.plies / 2 + 1);
            return Ok(is_other_number && Notation::of_move(word).is_some());
        }
        let Some(notation) = Notation::of_move(word) else { return Ok(false) };
        // A heading may start with a year or a range of days, so one such word does not begin a game.
        let next = self.tokens.next_word()?;
        let is_alone = self.count == 0 && (next.is_empty() || result_in(&next).is_some());
        Ok(is_alone || next.starts_with('{') || Notation::of_move(&next) == Some(notation))
    }

    /// Drops numbers and the prose between games, and takes a line of FEN or EPD as a tag with no name.
    fn classify(&mut self, word: String) -> Result<Option<Token>> {
        if result_in(&word).is_some() {
            return Ok((!self.is_closed).then_some(Token::Word(word)));
        }
        self.is_closed |= self.plies >= 2 && word.starts_with("1.") && !word.starts_with("1..");
        self.is_numbered |= unnumbered(&word) != Some(&word);
        if self.is_native_move(&word)? {
            return Ok(Some(Token::Word(word)));
        }
        if word.bytes().all(|byte| byte.is_ascii_digit()) && !is_null_move(&word) && !self.is_numbered {
            return Ok((!self.is_closed).then_some(Token::Number(word)));
        }
        if self.is_closed && word.matches('/').count() == 7 && word.contains(|c: char| c.is_ascii_alphabetic()) {
            return Ok(Some(Token::Tag(String::new(), word + &self.tokens.rest_of_line()?)));
        }
        match move_in(&word) {
            Some(text) if self.is_closed && !self.is_numbered && !looks_like_a_move(text, Shape::LARGEST) => {
                self.prose = Some((word, self.tokens.line));
                self.tokens.rest_of_line()?;
                Ok(None)
            }
            Some(_) => Ok(Some(Token::Word(word))),
            None if unnumbered(&word).is_none() && !self.is_closed => Ok(Some(Token::Number(word))),
            None => Ok(Some(Token::Marks(Mark::all_in(&with_plain_dashes(&word))))),
        }
    }
}

/// Reads game `wanted`, from 1. `game` names the game that is played, for a record that does not.
pub(crate) fn read(input: impl Read, wanted: usize, game: Option<&str>, catalog: &Catalog) -> Result<Imported> {
    let (mut games, mut record, mut warnings) = (Games::new(input), Record::default(), Vec::new());
    // The game's first and last lines, and whether another game has a part of either.
    let (mut lines, mut last_line, mut shares_a_line) = (None::<RangeInclusive<u64>>, 0, false);
    let mut outer_comments = <[Vec<String>; 2]>::default();
    loop {
        let token = match games.next() {
            Err(_) if games.count == wanted && games.is_closed => None,
            token => token?,
        };
        let token = match token {
            // This is what is left of the next game's first move number.
            Some(Token::Marks(marks)) if marks.is_empty() => continue,
            Some(token) => token,
            None => break,
        };
        let Tokens { first_line, line, .. } = games.tokens;
        let touches = std::mem::replace(&mut last_line, line) == first_line;
        if games.count > wanted {
            shares_a_line |= touches;
            break;
        }
        // A comment before a game with no tags introduces that game, and one after a result still belongs to it.
        let is_between_games = matches!(token, Token::Comment(_) | Token::Marks(_)) && games.is_closed;
        let prose = games.prose.take_if(|_| !is_between_games);
        if games.count == wanted || (games.count, wanted) == (0, 1) {
            warnings.extend(prose.map(|(word, line)| format!("line {line}, from {}, was passed over", quoted(&word))));
            if !is_between_games || lines.as_ref().is_some_and(|lines| *lines.end() == first_line) {
                shares_a_line |= touches && lines.is_none();
                lines = Some(lines.map_or(first_line, |lines| *lines.start())..=line);
            } else if let Token::Comment(text) = &token {
                outer_comments[usize::from(lines.is_some())].push(text.clone());
            }
            record.add(token, line)?;
        }
    }
    if let (0, Some((word, line))) = (games.count, &games.prose) {
        let word = quoted(word);
        bail!("it holds no game: line {line} starts with {word}, which is no tag or move; name a save or a PGN file");
    }
    ensure!(games.count > 0, "it holds no game; name a save or a PGN file");
    ensure!(games.count >= wanted, "it holds {}; choose --game 1 to {}", counted(games.count, "game"), games.count);
    let lines = lines.filter(|_| !shares_a_line && !record.is_only_a_position);
    let imported = record.replay(game, catalog)?;
    warnings.extend(imported.warnings);
    Ok(Imported { has_more: games.count > wanted, warnings, lines, outer_comments, ..imported })
}

/// The tags that [`list`] keeps.
const LISTED_TAGS: [&str; 5] = ["White", "Black", "Event", "Date", "Result"];

/// The tags and the number of plies of up to `most` games, without playing them. A fault in the file ends the list.
pub(crate) fn list(input: impl Read, most: usize) -> Vec<(Tags, usize)> {
    let (mut games, mut list) = (Games::new(input), Vec::<(Tags, usize)>::new());
    while let Ok(Some(token)) = games.next()
        && games.count <= most
    {
        list.resize_with(games.count, Default::default);
        match (token, list.last_mut()) {
            (Token::Tag(name, value), Some(game)) if LISTED_TAGS.contains(&&*name) => game.0.set(&name, value),
            (Token::Tag(name, value), Some(game)) if name == "Red" && game.0.get("White").is_none() => {
                game.0.set("White", value);
            }
            (Token::Word(word), Some(game)) if result_in(&word).is_none() && !games.tokens.is_in_variation() => {
                game.1 += 1
            }
            _ => {}
        }
    }
    list
}

pub(crate) fn count(input: impl Read) -> usize {
    list(input, usize::MAX).len()
}

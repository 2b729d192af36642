//! Splits PGN into tags, words, comments and the brackets of variations.

use std::collections::VecDeque;
use std::io::Read;

use anyhow::{Result, bail, ensure};

use super::decoding::Decoder;
use super::tag;
use super::words::move_in;
use crate::catalog::Source;
use crate::game::{Mark, Notation};

/// No tag, word or comment is kept beyond this many bytes.
const LONGEST: usize = 1 << 20;
/// How many bytes are looked at to tell what a word belongs with.
const LOOKAHEAD: usize = 32;
/// The mark of a forced move, which older PDN writes as a star.
const FORCED: Mark = Mark(7);

pub(in crate::store) enum Token {
    Tag(String, String),
    /// A move, with any number before it and signs after it, or a result.
    Word(String),
    /// A word that is only a number, with or without dots.
    Number(String),
    Definition(String),
    Comment(String),
    Marks(Vec<Mark>),
    BeginVariation,
    EndVariation,
}

pub(super) struct Tokens<R> {
    decoder: Decoder<R>,
    /// The bytes that have been peeked at but not yet taken.
    ahead: VecDeque<u8>,
    /// The rest of a word that turned out to be several.
    words: VecDeque<String>,
    previous: u8,
    /// Whether the next byte is a star that is joined to a move in numbers.
    is_at_joined_star: bool,
    /// Whether the line has had only spaces so far.
    is_at_line_start: bool,
    /// The line number of the last byte taken.
    pub(super) line: u64,
    /// The line on which the last token began.
    pub(super) first_line: u64,
    /// How many variations are open, and the line on which the outermost began.
    depth: u64,
    opened: u64,
}

/// The bytes are UTF-8 already, but a limit may have cut the last character.
fn decoded(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// Whether a word ends as a move of draughts does, in digits and separators alone.
fn is_in_numbers(word: &[u8]) -> bool {
    let last = word.rsplit(|&byte| byte == b'.').next().unwrap_or(word);
    last.first().is_some_and(u8::is_ascii_digit) && last.iter().all(|byte| b"0123456789-xX:".contains(byte))
}

fn is_in_line(byte: u8) -> bool {
    !b"\r\n".contains(&byte)
}

impl<R: Read> Tokens<R> {
    pub(super) fn new(input: R) -> Self {
        Tokens {
            decoder: Decoder::new(input),
            ahead: VecDeque::new(),
            first_line: 0,
            depth: 0,
            opened: 0,
            words: VecDeque::new(),
            previous: b'\n',
            is_at_joined_star: false,
            is_at_line_start: true,
            line: 0,
        }
    }

    fn peek(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.ahead.len() <= offset {
            let part = self.decoder.next_part()?;
            if part.is_empty() {
                return Ok(None);
            }
            self.ahead.extend(part.as_bytes());
        }
        Ok(Some(self.ahead[offset]))
    }

    /// The offset of the first byte from `offset` on that is not `wanted`, within the lookahead.
    fn end_of_run(&mut self, mut offset: usize, wanted: impl Fn(&u8) -> bool) -> Result<usize> {
        while offset < LOOKAHEAD && self.peek(offset)?.as_ref().is_some_and(&wanted) {
            offset += 1;
        }
        Ok(offset)
    }

    /// The start of the next word, which is not taken. It is empty at the end of the file.
    pub(super) fn next_word(&mut self) -> Result<String> {
        let start = self.end_of_run(0, u8::is_ascii_whitespace)?;
        let end = self.end_of_run(start, |byte| !byte.is_ascii_whitespace())?;
        Ok(self.words.front().cloned().unwrap_or_else(|| decoded(self.ahead.range(start..end).copied().collect())))
    }

    /// Whether a move in numbers goes on after spaces, as `1- 5` and `1 - 5` do.
    fn goes_on_after_spaces(&mut self, word: &[u8]) -> Result<bool> {
        if word.len() > LOOKAHEAD * 4 || !is_in_numbers(word) {
            return Ok(false);
        }
        let mut at = self.end_of_run(0, u8::is_ascii_whitespace)?;
        if word.last().is_some_and(u8::is_ascii_digit) {
            if !self.peek(at)?.is_some_and(|byte| b"-xX:".contains(&byte)) {
                return Ok(false);
            }
            at = self.end_of_run(at + 1, u8::is_ascii_whitespace)?;
        }
        let end = self.end_of_run(at, u8::is_ascii_digit)?;
        Ok(end > at && self.peek(end)? != Some(b'.'))
    }

    /// Takes the rest of PDN's `(!?)`, if the bracket just taken starts such a mark rather than a variation.
    fn marks_in_brackets(&mut self) -> Result<Option<Token>> {
        let end = self.end_of_run(0, |byte| b"!?".contains(byte))?;
        let is_mark = end > 0 && self.peek(end)? == Some(b')');
        Ok(is_mark.then(|| Token::Marks(Mark::all_in(&decoded(self.ahead.drain(..=end).collect())))))
    }

    fn comes_next(&mut self, text: &[u8]) -> Result<bool> {
        for (offset, &byte) in text.iter().enumerate() {
            if self.peek(offset)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        let Some(byte) = self.peek(0)?.filter(|&byte| wanted(byte)) else { return Ok(None) };
        self.ahead.pop_front();
        self.line += u64::from(self.previous == b'\n' || (self.previous == b'\r' && byte != b'\n'));
        self.is_at_line_start = !is_in_line(byte) || (self.is_at_line_start && byte.is_ascii_whitespace());
        self.previous = byte;
        Ok(Some(byte))
    }

    /// Takes bytes while they are `wanted`, and returns the first `most` of them.
    fn take_while(&mut self, most: usize, wanted: impl Fn(u8) -> bool) -> Result<Vec<u8>> {
        let mut kept = Vec::new();
        while let Some(byte) = self.take_if(&wanted)? {
            kept.extend((kept.len() < most).then_some(byte));
        }
        Ok(kept)
    }

    pub(super) fn rest_of_line(&mut self) -> Result<String> {
        let words: String = self.words.drain(..).map(|word| format!(" {word}")).collect();
        Ok(words + &decoded(self.take_while(LONGEST, is_in_line)?))
    }

    /// Whether a line that opens another game comes next, which no comment or variation may run into.
    fn is_at_next_game(&mut self) -> Result<bool> {
        Ok(self.previous == b'\n' && self.comes_next(b"[Event \"")?)
    }

    pub(super) fn is_in_variation(&self) -> bool {
        self.depth > 0
    }

    pub(super) fn next(&mut self) -> Result<Option<Token>> {
        loop {
            if let Some(word) = self.words.pop_front() {
                return Ok(Some(Token::Word(word)));
            }
            let (is_cut_short, starts_line) = (self.depth > 0 && self.is_at_next_game()?, self.is_at_line_start);
            let is_at_joined_star = std::mem::take(&mut self.is_at_joined_star);
            let Some(byte) = self.take_if(|_| !is_cut_short)? else {
                ensure!(self.depth == 0, "line {}: this variation is never closed; end it with `)`", self.opened);
                return Ok(None);
            };
            let line = self.line;
            self.first_line = line;
            match byte {
                b'{' => return self.comment().map(|text| Some(Token::Comment(text))),
                b';' => return Ok(Some(Token::Comment(self.rest_of_line()?.trim().to_owned()))),
                b'%' if self.depth == 0 && self.comes_next(&super::DEFINITION.as_bytes()[1..])? => {
                    let text = decoded(self.take_while(Source::LARGEST_WRITTEN + 1, is_in_line)?);
                    return Ok(Some(Token::Definition(text[super::DEFINITION.len() - 1..].to_owned())));
                }
                b'%' if starts_line => drop(self.take_while(0, is_in_line)?),
                b'(' if let Some(marks) = self.marks_in_brackets()? => return Ok(Some(marks)),
                b'(' => {
                    (self.opened, self.depth) = (if self.depth == 0 { line } else { self.opened }, self.depth + 1);
                    return Ok(Some(Token::BeginVariation));
                }
                b')' if self.depth == 0 => bail!("line {line}: this `)` closes no variation; remove it"),
                b')' => {
                    self.depth -= 1;
                    return Ok(Some(Token::EndVariation));
                }
                _ if byte.is_ascii_whitespace() || byte == 0x1a => {}
                0 => bail!("line {line}: this is not text in UTF-8, Latin-1 or marked UTF-16; save the PGN as UTF-8"),
                b'[' if self.depth == 0 => return self.tag().map(Some),
                b'$' => {
                    let number = decoded(self.take_while(8, |byte| byte.is_ascii_digit())?).parse().ok();
                    return Ok(Some(Token::Marks(number.map(Mark).into_iter().collect())));
                }
                b'/' if self.depth == 0 && self.comes_next(b"FEN \"")? => return self.setup().map(Some),
                b'*' if is_at_joined_star && self.next_word()?.starts_with(|c| c != '[') => {
                    return Ok(Some(Token::Marks(vec![FORCED])));
                }
                b'*' => return Ok(Some(Token::Word("*".to_owned()))),
                _ => self.word(byte)?,
            }
        }
    }

    /// Reads a comment as it was written, but for its line ends and one space inside each brace.
    fn comment(&mut self) -> Result<String> {
        let (line, mut text) = (self.line, Vec::new());
        loop {
            let is_cut_short = self.is_at_next_game()?;
            match self.take_if(|_| !is_cut_short)? {
                Some(b'}') => {
                    let text = decoded(text).replace("\r\n", "\n").replace('\r', "\n");
                    let text = text.strip_prefix(' ').unwrap_or(&text);
                    return Ok(text.strip_suffix(' ').unwrap_or(text).to_owned());
                }
                Some(byte) => text.extend((text.len() < LONGEST).then_some(byte)),
                None => bail!("line {line}: this comment is never closed; end it with `}}`"),
            }
        }
    }

    fn word(&mut self, first: u8) -> Result<()> {
        let goes_on = |byte: u8| !byte.is_ascii_whitespace() && !b"{}()[;$*\0".contains(&byte);
        let mut word = [vec![first], self.take_while(LONGEST, goes_on)?].concat();
        while self.goes_on_after_spaces(&word)? {
            self.take_while(0, |byte| byte.is_ascii_whitespace())?;
            word.extend(self.take_while(LONGEST, goes_on)?);
        }
        self.is_at_joined_star = self.peek(0)? == Some(b'*')
            && move_in(&String::from_utf8_lossy(&word)).and_then(Notation::of_move) == Some(Notation::Numbers);
        // In shogi's `N*5e` the star is a drop, and not the end of the game.
        if self.peek(0)? == Some(b'*') && self.peek(1)?.is_some_and(|byte| byte.is_ascii_alphanumeric()) {
            word.extend(self.ahead.pop_front());
            word.extend(self.take_while(LONGEST, goes_on)?);
        }
        // `e8(Q)` is a promotion, not a variation.
        if let (Some(b'('), Some(letter), Some(b')')) = (self.peek(0)?, self.peek(1)?, self.peek(2)?)
            && letter.is_ascii_alphabetic()
        {
            word.extend(self.ahead.drain(..3));
            word.extend(self.take_while(LONGEST, goes_on)?);
        }
        // A byte-order mark may start each of several files that were joined.
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        self.words = decoded(word).split(is_space).filter(|word| !word.is_empty()).map(str::to_owned).collect();
        Ok(())
    }

    /// PDN's `/FEN "..."/` sets up a position, just as the tag does.
    fn setup(&mut self) -> Result<Token> {
        let text = decoded(self.take_while(LONGEST, |byte| is_in_line(byte) && byte != b'/')?);
        ensure!(
            self.take_if(|byte| byte == b'/')?.is_some(),
            "line {}: this setup is never closed; end it with `/`",
            self.line
        );
        Ok(Token::Tag("FEN".to_owned(), text["FEN".len()..].trim_matches([' ', '"']).to_owned()))
    }

    fn tag(&mut self) -> Result<Token> {
        let (line, name) = (self.line, self.take_while(LONGEST, |byte| is_in_line(byte) && !b"\"]".contains(&byte))?);
        let (is_open, mut text) = (self.take_if(|byte| byte == b'"')?.is_some(), Vec::new());
        while is_open
            && !tag::is_closed(&text)
            && text.len() < LONGEST
            && let Some(byte) = self.peek(text.len())?.filter(|&byte| is_in_line(byte))
        {
            text.push(byte);
        }
        let Some((value, length)) = tag::value(&text) else {
            bail!("line {line}: this tag is not whole; write it as [Name \"value\"]");
        };
        self.ahead.drain(..length);
        Ok(Token::Tag(decoded(name).trim().to_owned(), decoded(value)))
    }
}

//! Splits PGN into tags, words and comments, passing over side lines.

use std::collections::VecDeque;
use std::io::{BufReader, Bytes, Read};

use anyhow::{Result, bail, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::tag;
use crate::catalog::Source;
use crate::encoding::decode;
use crate::game::{Mark, is_null_move, is_only_marks, with_plain_dashes};
use crate::grid::Side;

/// No tag, word or comment is kept beyond this many bytes.
const LONGEST: usize = 1 << 20;

pub(in crate::store) enum Token {
    Tag(String, String),
    /// A move, with any number before it and signs after it, or a result.
    Word(String),
    /// A word that is only a number, with or without dots.
    Number(String),
    Definition(String),
    Comment(String),
    Marks(Vec<Mark>),
}

pub(super) struct Tokens<R> {
    /// The input without its byte-order mark, and as UTF-8 if that was the mark of UTF-16.
    bytes: Bytes<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    /// The bytes that have been peeked at but not yet taken.
    ahead: VecDeque<u8>,
    /// The rest of a word that turned out to be several.
    words: VecDeque<String>,
    previous: u8,
    /// Whether the line has had only spaces so far.
    is_at_line_start: bool,
    /// The line number of the last byte taken.
    pub(super) line: u64,
    /// How many side lines have been skipped, not counting nested ones.
    pub(super) side_lines: usize,
}

/// Each token is decoded by itself, since a file of joined games may mix encodings.
fn decoded(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes()).0)
}

/// Reads a result token: a winner, `Some(None)` for a draw, or `None` for `*`, all within the outer `Some`.
pub(super) fn result_in(word: &str) -> Option<Option<Option<Side>>> {
    match &*with_plain_dashes(word).replace(':', "-").replace(',', ".") {
        "1-0" | "1.0-0.0" => Some(Some(Some(Side::White))),
        "0-1" | "0.0-1.0" => Some(Some(Some(Side::Black))),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" => Some(Some(None)),
        "*" => Some(None),
        _ => None,
    }
}

/// Strips any move number from a word. Returns `None` if nothing is left.
pub(crate) fn unnumbered(word: &str) -> Option<&str> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word })
        .filter(|word| !word.is_empty())
}

/// The move in a word, unless it is only a number or an annotation.
pub(super) fn move_in(word: &str) -> Option<&str> {
    let is_remark = |word: &str| is_only_marks(word) || ["e.p.", "e.p", "ep", "N", "TN"].contains(&word);
    unnumbered(word).filter(|&word| is_null_move(word) || !is_remark(word))
}

fn is_in_line(byte: u8) -> bool {
    !b"\r\n".contains(&byte)
}

impl<R: Read> Tokens<R> {
    pub(super) fn new(input: R) -> Self {
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Tokens {
            bytes: BufReader::new(decoder).bytes(),
            ahead: VecDeque::new(),
            side_lines: 0,
            words: VecDeque::new(),
            previous: b'\n',
            is_at_line_start: true,
            line: 0,
        }
    }

    fn peek(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.ahead.len() <= offset {
            let Some(byte) = self.bytes.next().transpose()? else { return Ok(None) };
            self.ahead.push_back(byte);
        }
        Ok(Some(self.ahead[offset]))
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

    /// Whether a line that opens another game comes next, which no comment or side line may run into.
    fn is_at_next_game(&mut self) -> Result<bool> {
        Ok(self.previous == b'\n' && self.comes_next(b"[Event \"")?)
    }

    pub(super) fn next(&mut self) -> Result<Option<Token>> {
        let (mut depth, mut opened) = (0_u64, 0);
        loop {
            if let Some(word) = self.words.pop_front() {
                return Ok(Some(Token::Word(word)));
            }
            let (is_cut_short, starts_line) = (depth > 0 && self.is_at_next_game()?, self.is_at_line_start);
            let Some(byte) = self.take_if(|_| !is_cut_short)? else {
                ensure!(depth == 0, "line {opened}: this side line is never closed; end it with `)`");
                return Ok(None);
            };
            let line = self.line;
            match byte {
                b'{' if depth == 0 => return self.comment().map(|text| Some(Token::Comment(text))),
                b'{' => drop(self.comment()?),
                b';' if depth == 0 => return Ok(Some(Token::Comment(self.rest_of_line()?))),
                b'%' if depth == 0 && self.comes_next(&super::DEFINITION.as_bytes()[1..])? => {
                    let text = decoded(self.take_while(Source::LARGEST_WRITTEN + 1, is_in_line)?);
                    return Ok(Some(Token::Definition(text[super::DEFINITION.len() - 1..].to_owned())));
                }
                b';' => drop(self.take_while(0, is_in_line)?),
                b'%' if starts_line => drop(self.take_while(0, is_in_line)?),
                b'(' if depth == 0 => (depth, opened, self.side_lines) = (1, line, self.side_lines + 1),
                b'(' => depth += 1,
                b')' if depth == 0 => bail!("line {line}: this `)` closes no side line; remove it"),
                b')' => depth -= 1,
                _ if depth > 0 || byte.is_ascii_whitespace() || byte == 0x1a => {}
                0 => bail!("line {line}: this is not text in UTF-8, Latin-1 or marked UTF-16; save the PGN as UTF-8"),
                b'[' => return self.tag().map(Some),
                b'$' => {
                    let number = decoded(self.take_while(8, |byte| byte.is_ascii_digit())?).parse().ok();
                    return Ok(Some(Token::Marks(number.map(Mark).into_iter().collect())));
                }
                b'*' => return Ok(Some(Token::Word("*".to_owned()))),
                _ => self.word(byte)?,
            }
        }
    }

    fn comment(&mut self) -> Result<String> {
        let (line, mut text) = (self.line, Vec::new());
        loop {
            let is_cut_short = self.is_at_next_game()?;
            match self.take_if(|_| !is_cut_short)? {
                Some(b'}') => return Ok(decoded(text)),
                Some(byte) => text.extend((text.len() < LONGEST).then_some(byte)),
                None => bail!("line {line}: this comment is never closed; end it with `}}`"),
            }
        }
    }

    fn word(&mut self, first: u8) -> Result<()> {
        let goes_on = |byte: u8| !byte.is_ascii_whitespace() && !b"{}()[;$*\0".contains(&byte);
        let mut word = [vec![first], self.take_while(LONGEST, goes_on)?].concat();
        // In shogi's `N*5e` the star is a drop, and not the end of the game.
        if self.peek(0)? == Some(b'*') && self.peek(1)?.is_some_and(|byte| byte.is_ascii_alphanumeric()) {
            word.extend(self.ahead.pop_front());
            word.extend(self.take_while(LONGEST, goes_on)?);
        }
        // `e8(Q)` is a promotion, not a side line.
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

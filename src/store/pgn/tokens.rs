//! Splits PGN into tags and words, passing over comments, annotations and side lines.

use std::io::{BufRead, Bytes};

use anyhow::{Result, bail, ensure};
use encoding_rs::WINDOWS_1252;

/// No tag, word or line is kept beyond this many bytes.
const LONGEST: usize = 1 << 20;

pub(super) enum Token {
    Tag(String, String),
    Word(String),
    Definition(String),
}

pub(super) struct Tokens<R> {
    bytes: Bytes<R>,
    ahead: Option<u8>,
    previous: u8,
    /// Of the last byte taken.
    pub(super) line: u64,
}

/// PGN is Latin-1 by its standard, and mostly UTF-8 in practice.
fn decoded(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
}

impl<R: BufRead> Tokens<R> {
    pub(super) fn new(input: R) -> Self {
        Tokens { bytes: input.bytes(), ahead: None, previous: b'\n', line: 0 }
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        if self.ahead.is_none() {
            self.ahead = self.bytes.next().transpose()?;
        }
        let byte = self.ahead.take_if(|byte| wanted(*byte));
        if let Some(byte) = byte {
            self.line += u64::from(self.previous == b'\n' || (self.previous == b'\r' && byte != b'\n'));
            self.previous = byte;
        }
        Ok(byte)
    }

    fn take_while(&mut self, kept: &mut Vec<u8>, wanted: impl Fn(u8) -> bool) -> Result<()> {
        while let Some(byte) = self.take_if(&wanted)? {
            if kept.len() < LONGEST {
                kept.push(byte);
            }
        }
        Ok(())
    }

    pub(super) fn next(&mut self) -> Result<Option<Token>> {
        let (mut depth, mut opened) = (0_u64, 0);
        while let Some(byte) = self.take_if(|_| true)? {
            let line = self.line;
            match byte {
                b'{' => {
                    self.take_while(&mut Vec::new(), |byte| byte != b'}')?;
                    ensure!(
                        self.take_if(|_| true)?.is_some(),
                        "line {line}: this comment is never closed; end it with `}}`"
                    );
                }
                b';' | b'%' => {
                    let mut rest = vec![byte];
                    self.take_while(&mut rest, |byte| !b"\r\n".contains(&byte))?;
                    if let Some(text) = decoded(rest).strip_prefix(super::DEFINITION).filter(|_| depth == 0) {
                        return Ok(Some(Token::Definition(text.to_owned())));
                    }
                }
                b'(' => (depth, opened) = (depth + 1, if depth == 0 { line } else { opened }),
                b')' if depth == 0 => bail!("line {line}: this `)` closes no side line; remove it"),
                b')' => depth -= 1,
                _ if depth > 0 || byte.is_ascii_whitespace() || byte == 0x1a => {}
                0 => bail!("line {line}: this is not text in UTF-8 or Latin-1; save the PGN as UTF-8"),
                b'[' => return self.tag().map(Some),
                b'$' => self.take_while(&mut Vec::new(), |byte| byte.is_ascii_digit())?,
                b'*' => return Ok(Some(Token::Word("*".to_owned()))),
                _ => {
                    let mut word = vec![byte];
                    self.take_while(&mut word, |byte| !byte.is_ascii_whitespace() && !b"{}()[;$*\0".contains(&byte))?;
                    // A byte-order mark may start each of several files that were joined.
                    return Ok(Some(Token::Word(decoded(word).replace('\u{feff}', ""))));
                }
            }
        }
        ensure!(depth == 0, "line {opened}: this side line is never closed; end it with `)`");
        Ok(None)
    }

    fn tag(&mut self) -> Result<Token> {
        let (line, mut name, mut value) = (self.line, Vec::new(), Vec::new());
        self.take_while(&mut name, |byte| !b"\"]\r\n".contains(&byte))?;
        let mut closed = false;
        while !closed && let Some(byte) = self.take_if(|byte| !b"\r\n".contains(&byte))? {
            let kept = match byte {
                b'\\' => self.take_if(|byte| b"\\\"".contains(&byte))?.or(Some(byte)),
                // Some programs leave inner quotes unescaped, so only a quote before `]` ends the value.
                b'"' => {
                    self.take_while(&mut Vec::new(), |byte| byte == b' ')?;
                    closed = self.take_if(|byte| byte == b']')?.is_some();
                    None
                }
                _ => Some(byte),
            };
            value.extend(kept.filter(|_| value.len() < LONGEST));
        }
        ensure!(closed, "line {line}: this tag is not whole; write it as [Name \"value\"]");
        Ok(Token::Tag(decoded(name).trim().to_owned(), decoded(value)))
    }
}

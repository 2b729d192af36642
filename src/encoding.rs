//! The encodings that people's files come in. A crate for them all would add 150 kB of tables for others to the program.

use std::collections::VecDeque;
use std::io::{self, BufReader, Bytes, Read};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// The one whose byte-order mark starts `bytes`, and the length of that.
    pub(crate) fn of_mark(bytes: &[u8]) -> Option<(Encoding, usize)> {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Some((Encoding::Utf8, 3)),
            [0xff, 0xfe, ..] => Some((Encoding::Utf16Little, 2)),
            [0xfe, 0xff, ..] => Some((Encoding::Utf16Big, 2)),
            _ => None,
        }
    }

    /// The text, and whether any of it was malformed and so replaced.
    pub(crate) fn decode(self, bytes: &[u8]) -> (String, bool) {
        if self == Encoding::Utf8 {
            return (String::from_utf8_lossy(bytes).into_owned(), str::from_utf8(bytes).is_err());
        }
        /// It is malformed by itself, and so stands for an odd last byte.
        const HALF_A_PAIR: u16 = 0xd800;
        let unit = |pair: &[u8]| match *pair {
            [low, high] if self == Encoding::Utf16Little => u16::from_le_bytes([low, high]),
            [high, low] => u16::from_be_bytes([high, low]),
            _ => HALF_A_PAIR,
        };
        let units: Vec<u16> = bytes.chunks(2).map(unit).collect();
        String::from_utf16(&units).map_or_else(|_| (String::from_utf16_lossy(&units), true), |text| (text, false))
    }

    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Encoding::Utf8 => text.into(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Latin-1 as Windows writes it, with signs in place of most control characters from 0x80.
pub(crate) fn from_latin_1(bytes: &[u8]) -> String {
    const SIGNS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let sign = |byte: u8| SIGNS.chars().nth(byte.checked_sub(0x80)?.into());
    bytes.iter().map(|&byte| sign(byte).unwrap_or(byte.into())).collect()
}

/// The bytes of a stream without its byte-order mark: as they come, or as UTF-8 if the mark is that of UTF-16.
pub(crate) struct Unmarked<R> {
    input: Bytes<BufReader<R>>,
    /// Unknown until the first bytes are read.
    encoding: Option<Encoding>,
    raw: Vec<u8>,
    ready: VecDeque<u8>,
}

impl<R: Read> Unmarked<R> {
    pub(crate) fn new(input: R) -> Self {
        Unmarked { input: BufReader::new(input).bytes(), encoding: None, raw: Vec::new(), ready: VecDeque::new() }
    }

    pub(crate) fn next_byte(&mut self) -> io::Result<Option<u8>> {
        match self.encoding {
            _ if !self.ready.is_empty() => {}
            Some(Encoding::Utf8) => return self.input.next().transpose(),
            Some(encoding) => self.decode_one(encoding)?,
            None => {
                self.read_up_to(3)?;
                let (encoding, length) = Encoding::of_mark(&self.raw).unwrap_or((Encoding::Utf8, 0));
                self.raw.drain(..length);
                if encoding == Encoding::Utf8 {
                    self.ready.extend(self.raw.drain(..));
                }
                self.encoding = Some(encoding);
                return self.next_byte();
            }
        }
        Ok(self.ready.pop_front())
    }

    fn read_up_to(&mut self, length: usize) -> io::Result<()> {
        while self.raw.len() < length
            && let Some(byte) = self.input.next().transpose()?
        {
            self.raw.push(byte);
        }
        Ok(())
    }

    /// Makes the next character of UTF-16 ready.
    fn decode_one(&mut self, encoding: Encoding) -> io::Result<()> {
        self.read_up_to(2)?;
        if let Some(0xd8..0xdc) = self.raw.get(usize::from(encoding == Encoding::Utf16Little)) {
            self.read_up_to(4)?;
        }
        self.ready.extend(encoding.decode(&self.raw).0.bytes());
        self.raw.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn streamed(bytes: &[u8]) -> Vec<u8> {
        let mut stream = Unmarked::new(bytes);
        std::iter::from_fn(|| stream.next_byte().unwrap()).collect()
    }

    #[test]
    fn marked_text_is_read_whole_and_as_a_stream() {
        for encoding in [Encoding::Utf8, Encoding::Utf16Little, Encoding::Utf16Big] {
            for text in ["", "a", "🏹é♘ 1. e4 🏹"] {
                assert_eq!(encoding.decode(&encoding.encode(text)), (text.to_owned(), false));
                assert_eq!(streamed(&encoding.encode(&format!("\u{feff}{text}"))), text.as_bytes());
            }
        }
    }

    #[test]
    fn unmarked_bytes_pass_and_malformed_ones_are_replaced() {
        for bytes in [&b""[..], b"\xff", b"e4", b"R\xe9ti"] {
            assert_eq!(streamed(bytes), bytes);
        }
        assert_eq!(streamed(b"\xff\xfea\0\0\xd8b\0c"), "a\u{fffd}b\u{fffd}".as_bytes());
        assert_eq!(Encoding::Utf16Big.decode(b"\0a\0"), ("a\u{fffd}".to_owned(), true));
        assert_eq!(Encoding::Utf8.decode(b"a\xff"), ("a\u{fffd}".to_owned(), true));
    }

    #[test]
    fn latin_1_has_the_signs_of_windows() {
        assert_eq!(from_latin_1(b"\x7f\x80 R\xe9ti \x96 \xbd\x9f\xa0"), "\x7f€ Réti – ½Ÿ\u{a0}");
    }
}

//! Turns a file into UTF-8 a game at a time, since a file of joined games may mix encodings.
//!
//! This comes before the text is split, because in GBK and Big5 a character may end in a byte such as `}`.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{BIG5, Encoding, GB18030};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::words::move_in;
use crate::encoding::decode;
use crate::game::Notation;

/// A game of more bytes than this is decoded in parts.
const PART: usize = 1 << 16;

/// The input without its byte-order mark, and as UTF-8 if that was the mark of UTF-16.
pub(super) struct Decoder<R>(BufReader<DecodeReaderBytes<R, Vec<u8>>>);

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        Decoder(BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)))
    }

    /// The text up to the next game's tags. It is empty at the end of the file.
    pub(super) fn next_part(&mut self) -> io::Result<String> {
        let (mut part, mut is_past_tags) = (Vec::new(), false);
        while let Some(&byte) = self.0.fill_buf()?.first() {
            let starts_line = matches!(part.last(), None | Some(b'\r' | b'\n'));
            // No encoding has a byte below `0` inside a character. Text with no such byte is cut as UTF-8 would be.
            let is_full = match part.len() / PART {
                0 => false,
                1 => byte < b'0',
                2 => !(0x80..0xc0).contains(&byte),
                _ => true,
            };
            if is_full || (starts_line && is_past_tags && byte == b'[') {
                break;
            }
            is_past_tags |= starts_line && byte != b'[' && byte != b'\n';
            part.push(byte);
            self.0.consume(1);
        }
        Ok(String::from_utf8(part).unwrap_or_else(|error| decoded(error.as_bytes())))
    }
}

/// Decodes text that is not all UTF-8. Any lines that are UTF-8 stay so.
fn decoded(bytes: &[u8]) -> String {
    let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let others = lines().filter(|line| str::from_utf8(line).is_err()).collect::<Vec<_>>().concat();
    // A few Chinese moves are too little for the detector, but they are moves in only one encoding.
    let chinese = [GB18030, BIG5].into_iter().find(|encoding| has_chinese_move(&others, encoding));
    let encoding = chinese.unwrap_or_else(|| decode(&others).1.output_encoding());
    // Pairs of bytes in GBK are often UTF-8 by chance, but real Chinese takes three.
    let is_meant = |text: &&str| encoding.is_single_byte() || text.chars().any(|c| c.len_utf8() > 2);
    let text_of = |line| match str::from_utf8(line).ok().filter(is_meant) {
        Some(text) => text.into(),
        None => encoding.decode_without_bom_handling(line).0,
    };
    lines().map(text_of).collect()
}

fn has_chinese_move(bytes: &[u8], encoding: &'static Encoding) -> bool {
    let text = encoding.decode_without_bom_handling(bytes).0;
    let mut moves = text.split_whitespace().filter(|word| !word.is_ascii()).filter_map(move_in);
    moves.any(|text| Notation::of_move(text) == Some(Notation::Wxf))
}

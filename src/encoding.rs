//! Turns the bytes of users' files into text, and text back into the encoding that a file had.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Returns the text without its byte-order mark, the encoding that it was read in, and whether it was malformed.
pub(crate) fn decode(bytes: &[u8]) -> (String, &'static Encoding, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector reads only a few megabytes a second, so it gets a sample of the lines that can change its guess.
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    lines().take(1000).for_each(|line| _ = detector.feed(line, false));
    detector.feed(&[], true);
    let guess = match bytes {
        // The detector knows no UTF-16, and users' files hold it without a byte-order mark too.
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        // A Western domain settles short texts in favour of Latin-1, which is PGN's standard encoding.
        _ => detector.guess(Some(b"fr"), Utf8Detection::Allow),
    };
    let (text, encoding, is_malformed) = guess.decode(bytes);
    // Lines of UTF-8 among those of another encoding would be garbled without a word.
    let is_malformed = is_malformed || (encoding.is_single_byte() && lines().any(|line| str::from_utf8(line).is_ok()));
    (text.trim_start_matches('\u{feff}').to_owned(), encoding, is_malformed)
}

/// [`decode`] for a format that prescribes or declares an older encoding. Files are often converted all the same.
#[cfg(feature = "app")]
pub(crate) fn decode_preferring(bytes: &[u8], legacy: &'static Encoding) -> (String, &'static Encoding, bool) {
    let detected = decode(bytes);
    let is_certain = [encoding_rs::UTF_8, UTF_16LE, UTF_16BE, encoding_rs::EUC_JP].contains(&detected.1);
    let text =
        (!is_certain).then(|| legacy.output_encoding().decode_without_bom_handling_and_without_replacement(bytes));
    text.flatten().map_or(detected, |text| (text.into_owned(), legacy, false))
}

/// Returns `None` if `encoding` lacks one of the characters.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    // encoding_rs reads UTF-16 but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(to_bytes).collect());
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    (!is_lossy).then(|| bytes.into_owned())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_8, WINDOWS_1252};

    use super::*;

    #[test]
    fn marked_text_reads_back_in_its_encoding() {
        for encoding in [UTF_8, UTF_16LE, UTF_16BE] {
            for text in ["", "a", "🏹é♘ 1. e4 🏹"] {
                let bytes = encode(&format!("\u{feff}{text}"), encoding).unwrap();
                assert_eq!(decode(&bytes), (text.to_owned(), encoding, false));
            }
        }
    }

    #[test]
    fn malformed_text_is_replaced_and_reported() {
        assert_eq!(decode(b"\xfe\xff\0a\0"), ("a\u{fffd}".to_owned(), UTF_16BE, true));
        assert_eq!(decode(b"\xef\xbb\xbfa\xff"), ("a\u{fffd}".to_owned(), UTF_8, true));
        assert!(decode(&["Réti\n".as_bytes(), b"R\xe9ti"].concat()).2);
    }

    #[test]
    fn short_western_texts_are_read_as_latin_1() {
        let signs = ["½-½", "1…e5", "e4±", "€ Réti – ½Ÿ\u{a0}"];
        for text in ["Réti", "Müller", "Muñoz", "Ståhlberg", "é"].into_iter().chain(signs) {
            assert_eq!(decode(&encode(text, WINDOWS_1252).unwrap()), (text.to_owned(), WINDOWS_1252, false));
        }
        assert_eq!(encode("♘", WINDOWS_1252), None);
    }
}

//! The one place where bytes become text: no byte order mark, and lines that end in a line feed.

use std::borrow::Cow;

use encoding_rs::Encoding;
use memchr::{memchr, memchr2};

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) const UNMARKED_UTF16: &str =
    "it looks like UTF-16 without a byte order mark: save it as UTF-8";

/// Reads bytes as UTF-8, and any that are not as Latin-1. Logs declare no encoding, and one file
/// can hold both.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len() + 16);
    for piece in bytes.utf8_chunks() {
        text.push_str(piece.valid());
        text.extend(piece.invalid().iter().copied().map(char::from));
    }
    Cow::Owned(text)
}

/// Reads a run of whole lines as [`decode`] does, and makes it [`normalised`].
pub(crate) fn decode_lines(bytes: &[u8]) -> Cow<'_, str> {
    match decode(bytes) {
        Cow::Borrowed(text) => normalised(text),
        Cow::Owned(text) => Cow::Owned(normalised(&text).into_owned()),
    }
}

/// Reads a whole file as [`decode_lines`] does, or in the encoding that its byte order mark names.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn decode_file(bytes: &[u8]) -> Cow<'_, str> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != encoding_rs::UTF_8 => {
            Cow::Owned(normalised(&encoding.decode(bytes).0).into_owned())
        }
        _ => decode_lines(bytes),
    }
}

/// Ends each line with a line feed alone, and drops byte order marks, which `cat` leaves at the
/// start of any line.
pub(crate) fn normalised(text: &str) -> Cow<'_, str> {
    if memchr2(b'\r', "\u{feff}".as_bytes()[0], text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let end = if ends_lines_with_returns(text.as_bytes()) { '\r' } else { '\n' };
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive(end) {
        plain.push_str(without_bom(line).trim_end_matches(['\r', '\n']));
        plain.extend(line.ends_with(end).then_some('\n'));
    }
    Cow::Owned(plain)
}

/// Beside line feeds, a lone carriage return is part of a player's text, and must not start a line.
pub(crate) fn ends_lines_with_returns(text: &[u8]) -> bool {
    memchr(b'\n', text).is_none() && memchr(b'\r', text).is_some()
}

/// For one line that a caller hands in, and that the result borrows from.
pub(crate) fn without_bom(line: &str) -> &str {
    line.trim_start_matches('\u{feff}')
}

/// How many bytes [`is_unmarked_utf16`] looks at.
pub(crate) const UTF16_SAMPLE: usize = 16;

/// Whether every other byte is zero and the rest are text. It only names the cause of a refusal.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn is_unmarked_utf16(start: &[u8]) -> bool {
    let Some(sample) = start.get(..UTF16_SAMPLE) else { return false };
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    [0, 1].into_iter().any(|low| sample.chunks(2).all(|two| is_text(two[low]) && two[1 - low] == 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let marked = "\u{feff}name=Zoë\r\n\u{feff}b\r\n";
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.as_bytes(), &little, &big, b"name=Zo\xeb\rb\r"] {
            assert_eq!(decode_file(bytes), "name=Zoë\nb\n");
        }
    }

    #[test]
    fn a_return_inside_a_line_starts_no_other() {
        assert_eq!(normalised("a\rb\r\r\nc"), "a\rb\nc");
    }
}

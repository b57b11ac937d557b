//! The one place where bytes become text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The byte order mark that Windows programs put at the start of a file.
pub(crate) const BOM: &str = "\u{feff}";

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

/// Reads a whole file as [`decode`] does, or as UTF-16, and drops its byte order mark.
pub(crate) fn decode_file(bytes: &[u8]) -> Cow<'_, str> {
    match utf16(bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0,
        None => decode(bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes)),
    }
}

/// The byte order of a file that starts so, if it is UTF-16. Four bytes tell.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// For text that a caller decoded, and for the lines of files that were joined with `cat`.
pub(crate) fn without_bom(text: &str) -> &str {
    // As a `&str`, the pattern would cost a searcher's set-up on every line.
    text.trim_start_matches('\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_in_each_encoding() {
        for text in ["name=Zoë", "\u{feff}name=Zoë"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big, b"name=Zo\xeb"] {
                assert_eq!(decode_file(bytes), "name=Zoë");
            }
        }
    }
}

use std::borrow::Cow;

/// Reads bytes as UTF-8, and any that are not as Latin-1. Logs declare no encoding, and one file
/// can hold both.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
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

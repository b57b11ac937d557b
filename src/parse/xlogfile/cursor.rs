//! Takes fields off the front of a line.

use std::ops::Range;

use super::numbers::{bitfield, each, integer};

pub(super) struct Cursor<'a> {
    text: &'a str,
    /// From the start of the next field.
    rest: &'a [u8],
    separator: u8,
}

/// How far it is to the first `mark`, or else to the end. A field is a word or two long, which is
/// less than a call to `memchr` takes to start.
#[inline(always)]
pub(super) fn length_to(mark: u8, text: &[u8]) -> usize {
    let (words, rest) = text.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let others = u64::from_le_bytes(*word) ^ each(mark);
        let marks = others.wrapping_sub(each(1)) & !others & each(0x80);
        if marks != 0 {
            return 8 * index + marks.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|&&byte| byte != mark).count()
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, start: usize, separator: u8) -> Cursor<'a> {
        Cursor { text, rest: text.as_bytes().get(start..).unwrap_or_default(), separator }
    }

    #[inline(always)]
    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes the next field if it starts with `key`, and returns where it lies in the line.
    #[inline(always)]
    pub(super) fn skip<const N: usize>(&mut self, key: &[u8; N]) -> Option<Range<usize>> {
        let (start, value) = (self.offset(), self.rest.strip_prefix(key)?);
        let length = length_to(self.separator, value);
        self.rest = value.get(length + 1..).unwrap_or_default();
        Some(start..start + N + length)
    }

    /// Takes the next field if it is `key` and a decimal number, and nothing else.
    #[inline(always)]
    pub(super) fn number<const N: usize>(&mut self, key: &[u8; N]) -> Option<i64> {
        let (after, value) = integer(self.rest.strip_prefix(key)?)?;
        self.end_field(after).then_some(value)
    }

    /// The same for a bitfield.
    #[inline(always)]
    pub(super) fn bits<const N: usize>(&mut self, key: &[u8; N]) -> Option<u64> {
        let (after, value) = bitfield(self.rest.strip_prefix(key)?)?;
        self.end_field(after).then_some(value)
    }

    /// Moves on to the next field, if the one before it ends where `after` starts.
    #[inline(always)]
    fn end_field(&mut self, after: &'a [u8]) -> bool {
        self.rest = match after {
            [] => after,
            [next, rest @ ..] if *next == self.separator => rest,
            _ => return false,
        };
        true
    }

    /// Takes the next field if it is `key` and text that is likely three letters long.
    #[inline(always)]
    pub(super) fn code<const N: usize>(&mut self, key: &[u8; N]) -> Option<&'a str> {
        match self.rest.strip_prefix(key)? {
            [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', next, rest @ ..] if *next == self.separator => {
                let start = self.offset() + N;
                self.rest = rest;
                self.slice(start, 3)
            }
            _ => self.text(key),
        }
    }

    /// Takes the next field if it is `key`.
    #[inline(always)]
    pub(super) fn text<const N: usize>(&mut self, key: &[u8; N]) -> Option<&'a str> {
        self.rest = self.rest.strip_prefix(key)?;
        Some(self.field()).filter(|text| !text.is_empty())
    }

    /// Takes the text up to the next separator.
    #[inline(always)]
    pub(super) fn field(&mut self) -> &'a str {
        let start = self.offset();
        let length = length_to(self.separator, self.rest);
        self.rest = self.rest.get(length + 1..).unwrap_or_default();
        self.slice(start, length).unwrap_or_default().trim_ascii()
    }

    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The key of the field before the one that begins at `start`.
    pub(super) fn key_before(&self, start: usize) -> Option<&'a str> {
        let before = self.text.get(..start.checked_sub(1)?)?;
        Some(before.rsplit(char::from(self.separator)).next()?.split_once('=')?.0)
    }

    /// Where a part of the line starts in it.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The line from the start of `first` to the end of `last`.
    #[inline(always)]
    pub(super) fn between(&self, first: &str, last: &str) -> Option<&'a str> {
        let start = self.offset_of(first);
        self.slice(start, self.offset_of(last) + last.len() - start)
    }

    /// Unlike `str::get`, this is inlined.
    #[inline(always)]
    pub(super) fn slice(&self, start: usize, length: usize) -> Option<&'a str> {
        Some(self.text.split_at_checked(start)?.1.split_at_checked(length)?.0)
    }
}

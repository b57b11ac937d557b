//! The values that a column's codes stand for.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Values, laid out as a Parquet dictionary page.
pub(crate) struct Dictionary {
    pub bytes: Vec<u8>,
    /// In a page, text comes after its length and a number stands alone.
    is_text: bool,
    /// Where each entry starts and ends in `bytes`.
    spans: Vec<(usize, usize)>,
}

/// Fills a dictionary quickly. It forgets values, and then enters them again.
pub(super) struct Recent {
    /// The key and the code of the last value seen at each slot. Most columns never need any.
    slots: Vec<(u64, u32)>,
}

/// Fills a dictionary with each value once, as Parquet's readers expect.
pub(super) struct Distinct {
    hasher: RandomState,
    /// The hash and code of each entry.
    table: HashTable<(u32, u32)>,
}

const SLOTS: usize = 128;
const VACANT: u64 = u64::MAX;

/// A text of up to seven bytes as one number: its length, and two overlapping reads.
#[inline(always)]
fn short_key(text: &[u8]) -> Option<u64> {
    let bytes = match *text {
        [first, second, third] => u32::from_le_bytes([first, second, third, 0]).into(),
        _ if text.len() > 7 => return None,
        [a, b, c, d, ..] => {
            let last = u32::from_le_bytes(*text.last_chunk()?);
            u64::from(u32::from_le_bytes([a, b, c, d])) | u64::from(last >> 8) << 32
        }
        _ => text.iter().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
    };
    Some((text.len() as u64) << 56 | bytes)
}

/// A longer text's length and ends, as a key that no short text has. Other long ones can share it.
#[inline(always)]
fn long_key(text: &[u8]) -> u64 {
    let word = |bytes: Option<&[u8; 8]>| bytes.copied().map_or(0, u64::from_le_bytes);
    let ends = mix(word(text.first_chunk()) ^ text.len() as u64)
        ^ mix(word(text.last_chunk()).rotate_left(32));
    ends >> 2 | 1 << 63
}

/// Spreads a number's bits over the top of a word.
#[inline(always)]
fn mix(bits: u64) -> u64 {
    bits.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Dictionary {
    pub(super) fn new(is_text: bool) -> Dictionary {
        Dictionary { bytes: Vec::new(), is_text, spans: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The values, in the order of their codes.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &[u8]> {
        self.spans.iter().map(|&(start, end)| &self.bytes[start..end])
    }

    #[inline]
    fn entry(&self, code: u32) -> &[u8] {
        let (start, end) = self.spans[code as usize];
        &self.bytes[start..end]
    }

    #[inline]
    fn push(&mut self, value: &[u8]) -> u32 {
        if self.is_text {
            self.bytes.extend_from_slice(&(value.len() as u32).to_le_bytes());
        }
        self.spans.push((self.bytes.len(), self.bytes.len() + value.len()));
        self.bytes.extend_from_slice(value);
        self.spans.len() as u32 - 1
    }
}

impl Recent {
    pub(super) fn new() -> Recent {
        Recent { slots: Vec::new() }
    }

    /// The code of the value that `key` stands for, which is made only if the key is not recent.
    #[inline(always)]
    pub(super) fn keyed<V: AsRef<[u8]>>(
        &mut self,
        dictionary: &mut Dictionary,
        key: u64,
        make: impl FnOnce() -> V,
    ) -> u32 {
        self.find(key).unwrap_or_else(|| self.enter(dictionary, key, make().as_ref()))
    }

    #[inline(always)]
    pub(super) fn text(&mut self, dictionary: &mut Dictionary, text: &str) -> u32 {
        if let Some(key) = short_key(text.as_bytes()) {
            return self.keyed(dictionary, key, || text);
        }
        let (text, key) = (text.as_bytes(), long_key(text.as_bytes()));
        let known = self.find(key).filter(|&code| dictionary.entry(code) == text);
        known.unwrap_or_else(|| self.enter(dictionary, key, text))
    }

    /// For text that stays where it is while this is in use.
    #[inline(always)]
    pub(super) fn shared(&mut self, dictionary: &mut Dictionary, text: &str) -> u32 {
        let key = text.as_ptr().addr() as u64;
        let known = self.find(key).filter(|&code| dictionary.entry(code).len() == text.len());
        known.unwrap_or_else(|| self.enter(dictionary, key, text.as_bytes()))
    }

    #[inline(always)]
    fn find(&self, key: u64) -> Option<u32> {
        let &(known, code) = self.slots.get(slot(key))?;
        (known == key && key != VACANT).then_some(code)
    }

    #[inline(never)]
    fn enter(&mut self, dictionary: &mut Dictionary, key: u64, value: &[u8]) -> u32 {
        if self.slots.is_empty() {
            self.slots = vec![(VACANT, 0); SLOTS];
            dictionary.spans.reserve(SLOTS / 2);
            dictionary.bytes.reserve(SLOTS / 2 * value.len().min(64));
        }
        let code = dictionary.push(value);
        self.slots[slot(key)] = (key, code);
        code
    }
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (mix(key) >> (u64::BITS - SLOTS.ilog2())) as usize
}

impl Distinct {
    /// Makes room, here and in `joined`, for all the entries of `parts`.
    pub(super) fn of<'a>(
        parts: impl Iterator<Item = &'a Dictionary>,
        joined: &mut Dictionary,
    ) -> Distinct {
        let (entries, bytes) = parts.fold((0, 0), |(entries, bytes), part| {
            (entries + part.len(), bytes + part.bytes.len())
        });
        joined.spans.reserve(entries);
        joined.bytes.reserve(bytes);
        Distinct { hasher: RandomState::default(), table: HashTable::with_capacity(entries) }
    }

    #[inline]
    pub(super) fn code(&mut self, dictionary: &mut Dictionary, value: &[u8]) -> u32 {
        let hash = self.hasher.hash_one(value) as u32;
        let is_same =
            |&(known, code): &(u32, u32)| known == hash && dictionary.entry(code) == value;
        match self.table.entry(mix(hash.into()), is_same, |&(hash, _)| mix(hash.into())) {
            Entry::Occupied(known) => known.get().1,
            Entry::Vacant(place) => place.insert((hash, dictionary.push(value))).get().1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Different texts of every length up to 20.
    fn texts() -> Vec<String> {
        (0..5000).map(|n| format!("{n:x>width$}", width = n % 21)).chain([String::new()]).collect()
    }

    #[test]
    fn a_recent_code_gives_its_text_back() {
        let (mut dictionary, mut recent) = (Dictionary::new(true), Recent::new());
        for text in texts() {
            let code = recent.text(&mut dictionary, &text);
            assert_eq!(dictionary.entry(code), text.as_bytes());
            assert_eq!(recent.text(&mut dictionary, &text), code);
        }
    }

    #[test]
    fn distinct_values_are_entered_once_however_many_there_are() {
        let mut dictionary = Dictionary::new(true);
        let mut distinct = Distinct::of(std::iter::empty(), &mut dictionary);
        let texts = texts();
        for (text, code) in texts.iter().zip(0..).cycle().take(2 * texts.len()) {
            assert_eq!(distinct.code(&mut dictionary, text.as_bytes()), code);
        }
        assert!(dictionary.entries().eq(texts.iter().map(String::as_bytes)));
    }
}

//! The values that a column's codes stand for.

use std::hash::BuildHasher;

use foldhash::fast::{FixedState, RandomState};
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
    /// The code of the last value seen at each slot.
    slots: [u32; SLOTS],
    /// Each entry's key.
    keys: Vec<u128>,
}

/// Fills a dictionary with each value once, as Parquet's readers expect.
pub(super) struct Distinct {
    hasher: RandomState,
    /// The hash and code of each entry.
    table: HashTable<(u32, u32)>,
}

const SLOTS: usize = 512;
/// Marks the hash of a long text. A short text's key has its length here.
const LONG: u128 = 0xff << 120;

/// A text of up to 15 bytes as one number: its length, and two overlapping reads.
#[inline(always)]
fn short_key(text: &[u8]) -> Option<u128> {
    let bytes = match text.len() {
        16.. => return None,
        8.. => {
            let (first, last) =
                (u64::from_le_bytes(*text.first_chunk()?), u64::from_le_bytes(*text.last_chunk()?));
            u128::from(first) | u128::from(last >> 8) << 64
        }
        4.. => {
            u128::from(u32::from_le_bytes(*text.first_chunk()?))
                | u128::from(u32::from_le_bytes(*text.last_chunk()?)) << 32
        }
        length => {
            u32::from_le_bytes([*text.first()?, text[length / 2], text[length - 1], 0]).into()
        }
    };
    Some((text.len() as u128) << 120 | bytes)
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
        Recent { slots: [0; SLOTS], keys: Vec::new() }
    }

    /// The code of the value that `key` stands for, which is made only if the key is not recent.
    #[inline(always)]
    pub(super) fn keyed<V: AsRef<[u8]>>(
        &mut self,
        dictionary: &mut Dictionary,
        key: u128,
        make: impl FnOnce() -> V,
    ) -> u32 {
        self.find(key).unwrap_or_else(|| self.enter(dictionary, key, make().as_ref()))
    }

    #[inline(always)]
    pub(super) fn text(&mut self, dictionary: &mut Dictionary, text: &str) -> u32 {
        match short_key(text.as_bytes()) {
            Some(key) => self.keyed(dictionary, key, || text),
            None => self.long_text(dictionary, text.as_bytes()),
        }
    }

    #[inline(never)]
    fn long_text(&mut self, dictionary: &mut Dictionary, text: &[u8]) -> u32 {
        let key = LONG | u128::from(FixedState::default().hash_one(text));
        let known = self.find(key).filter(|&code| dictionary.entry(code) == text);
        known.unwrap_or_else(|| self.enter(dictionary, key, text))
    }

    #[inline(always)]
    fn find(&self, key: u128) -> Option<u32> {
        let code = self.slots[slot(key)];
        (self.keys.get(code as usize) == Some(&key)).then_some(code)
    }

    #[inline(never)]
    fn enter(&mut self, dictionary: &mut Dictionary, key: u128, value: &[u8]) -> u32 {
        let code = dictionary.push(value);
        self.keys.push(key);
        self.slots[slot(key)] = code;
        code
    }
}

#[inline(always)]
fn slot(key: u128) -> usize {
    (mix(key as u64 ^ (key >> 64) as u64) >> (u64::BITS - SLOTS.ilog2())) as usize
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

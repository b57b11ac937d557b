//! The distinct values of a column.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Each value once, laid out as a Parquet dictionary page.
pub(crate) struct Dictionary {
    pub bytes: Vec<u8>,
    /// In a page, text comes after its length and a number stands alone.
    is_text: bool,
    /// Where each entry starts and ends in `bytes`.
    spans: Vec<(usize, usize)>,
    index: Index,
}

/// Finds the code of a value.
#[derive(Default)]
struct Index {
    hasher: RandomState,
    /// The hash and code of each entry.
    table: HashTable<(u32, u32)>,
    /// The last short text seen at each slot, and its code. Most columns never look further.
    recent: Vec<(u128, u32)>,
    /// For values that follow from a number.
    by_key: HashMap<u64, u32>,
}

const RECENT: usize = 256;
/// No text's key, since those start with a length under 16.
const NO_KEY: u128 = u128::MAX;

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
        Dictionary { bytes: Vec::new(), is_text, spans: Vec::new(), index: Index::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The values, in the order of their codes.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &[u8]> {
        self.spans.iter().map(|&(start, end)| &self.bytes[start..end])
    }

    /// Frees the index, after which the dictionary may only be read.
    pub(super) fn close(&mut self) {
        self.index = Index::default();
    }

    /// The code of the value that `key` stands for. `make` is called once for each key.
    #[inline(always)]
    pub(super) fn keyed(&mut self, key: u64, make: impl FnOnce() -> Vec<u8>) -> u32 {
        if let Some(&code) = self.index.by_key.get(&key) {
            return code;
        }
        let code = self.code(&make());
        self.index.by_key.insert(key, code);
        code
    }

    /// As [`code`](Self::code), but quicker for a short text that was seen lately.
    #[inline(always)]
    pub(super) fn text(&mut self, text: &str) -> u32 {
        let Some(key) = short_key(text.as_bytes()) else { return self.code(text.as_bytes()) };
        let slot = (mix(key as u64 ^ (key >> 64) as u64) >> (u64::BITS - RECENT.ilog2())) as usize;
        match self.index.recent.get(slot) {
            Some(&(recent, code)) if recent == key => code,
            _ => self.remember(slot, key, text),
        }
    }

    #[inline(never)]
    fn remember(&mut self, slot: usize, key: u128, text: &str) -> u32 {
        let code = self.code(text.as_bytes());
        self.index.recent.resize(RECENT, (NO_KEY, 0));
        self.index.recent[slot] = (key, code);
        code
    }

    /// The value's code, which is a new one only if the value is new.
    #[inline(never)]
    pub(super) fn code(&mut self, value: &[u8]) -> u32 {
        let Dictionary { bytes, is_text, spans, index } = self;
        let hash = index.hasher.hash_one(value) as u32;
        let is_same = |&(known, code): &(u32, u32)| {
            known == hash && {
                let (start, end) = spans[code as usize];
                bytes[start..end] == *value
            }
        };
        match index.table.entry(mix(hash.into()), is_same, |&(hash, _)| mix(hash.into())) {
            Entry::Occupied(known) => known.get().1,
            Entry::Vacant(place) => {
                let code = spans.len() as u32;
                place.insert((hash, code));
                if *is_text {
                    bytes.extend_from_slice(&(value.len() as u32).to_le_bytes());
                }
                spans.push((bytes.len(), bytes.len() + value.len()));
                bytes.extend_from_slice(value);
                code
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_has_one_entry_however_many_there_are() {
        let texts: Vec<String> =
            (0..5000).map(|n| format!("{n:0>width$}", width = n % 20)).collect();
        let mut dictionary = Dictionary::new(true);
        for _ in 0..2 {
            let codes: Vec<u32> = texts.iter().map(|text| dictionary.text(text)).collect();
            assert_eq!(codes, (0..5000).collect::<Vec<_>>());
        }
        assert!(dictionary.entries().eq(texts.iter().map(String::as_bytes)));
    }
}

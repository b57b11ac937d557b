use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// The values of a column, laid out as a Parquet dictionary page.
pub(crate) struct Dictionary {
    pub bytes: Vec<u8>,
    /// Where each entry starts and ends in `bytes`.
    spans: Vec<(usize, usize)>,
    /// The hash and code of each entry.
    table: HashTable<(u64, u32)>,
    /// The last short value seen at each slot, and its code. Most columns never look further.
    recent: Box<[(u128, u32); RECENT]>,
    /// How many look-ups have gone to `table`.
    asked: usize,
}

const RECENT: usize = 128;
/// No text's key, since those start with a length under 16.
const NO_KEY: u128 = u128::MAX;

impl Default for Dictionary {
    fn default() -> Dictionary {
        let recent = Box::new([(NO_KEY, 0); RECENT]);
        Dictionary {
            bytes: Vec::new(),
            spans: Vec::new(),
            table: HashTable::new(),
            recent,
            asked: 0,
        }
    }
}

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

impl Dictionary {
    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    pub(crate) fn entry(&self, code: u32) -> &[u8] {
        let (start, end) = self.spans[code as usize];
        &self.bytes[start..end]
    }

    /// The code of the value that `key` stands for. `look_up` is asked only if the key is not recent.
    #[inline(always)]
    pub(crate) fn keyed(&mut self, key: u128, look_up: impl FnOnce(&mut Dictionary) -> u32) -> u32 {
        let mixed = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (mixed >> (u64::BITS - RECENT.ilog2())) as usize;
        if self.recent[slot].0 != key {
            self.recent[slot] = (key, look_up(self));
        }
        self.recent[slot].1
    }

    #[inline(always)]
    pub(crate) fn text(&mut self, text: &str) -> u32 {
        match short_key(text.as_bytes()) {
            Some(key) => self.keyed(key, |dictionary| dictionary.look_up(text.as_bytes(), true)),
            None => self.look_up(text.as_bytes(), true),
        }
    }

    /// In a page, text comes after its length and a number stands alone.
    #[inline(never)]
    pub(crate) fn look_up(&mut self, value: &[u8], is_text: bool) -> u32 {
        let code = self.len() as u32;
        // Where nearly every value is new, a repeated entry costs less than the search for it.
        if self.asked < 1024 || 16 * self.len() < 15 * self.asked {
            let hash = FixedState::default().hash_one(value);
            self.asked += 1;
            if let Some(&(_, code)) =
                self.table.find(hash, |&(known, code)| known == hash && self.entry(code) == value)
            {
                return code;
            }
            self.table.insert_unique(hash, (hash, code), |&(hash, _)| hash);
        }
        if is_text {
            self.bytes.extend_from_slice(&(value.len() as u32).to_le_bytes());
        }
        self.spans.push((self.bytes.len(), self.bytes.len() + value.len()));
        self.bytes.extend_from_slice(value);
        code
    }
}

//! A batch of games, column by column.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::columns::Column;
use crate::audit::Game;

/// Rows taken through every column before the next ones, so that they stay in the nearest cache.
pub(super) const BLOCK: usize = 32;

/// One column's values. Nulls take no room, as in Parquet.
#[derive(Default)]
pub(super) struct Values {
    /// A bit for each row, and a word for each block.
    pub present: Vec<u32>,
    /// For a column of integers.
    pub numbers: Vec<i64>,
    /// For any other: each row's place in the dictionary.
    pub codes: Vec<u32>,
    pub dictionary: Dictionary,
}

/// The distinct values of a column, laid out as a Parquet dictionary page.
#[derive(Default)]
pub(super) struct Dictionary {
    pub bytes: Vec<u8>,
    /// Where each entry starts and ends in `bytes`.
    spans: Vec<(usize, usize)>,
    /// The key and code of each entry that has a key.
    by_key: HashTable<(u64, u32)>,
    by_text: HashTable<(u64, u32)>,
}

impl Dictionary {
    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    pub(super) fn entry(&self, code: u32) -> &[u8] {
        let (start, end) = self.spans[code as usize];
        &self.bytes[start..end]
    }

    pub(super) fn push_fixed(&mut self, bytes: &[u8]) -> u32 {
        self.spans.push((self.bytes.len(), self.bytes.len() + bytes.len()));
        self.bytes.extend_from_slice(bytes);
        self.spans.len() as u32 - 1
    }

    pub(super) fn push_text(&mut self, text: &str) -> u32 {
        self.bytes.extend_from_slice(&(text.len() as u32).to_le_bytes());
        self.push_fixed(text.as_bytes())
    }

    /// The code of the value that `key` stands for. `push` adds that value if it is new.
    #[inline]
    pub(super) fn keyed(&mut self, key: u64, push: impl FnOnce(&mut Dictionary) -> u32) -> u32 {
        let hash = |key: u64| FixedState::default().hash_one(key);
        if let Some(&(_, code)) = self.by_key.find(hash(key), |&(known, _)| known == key) {
            return code;
        }
        let code = push(self);
        self.by_key.insert_unique(hash(key), (key, code), |&(key, _)| hash(key));
        code
    }

    #[inline]
    pub(super) fn text(&mut self, text: &str) -> u32 {
        // Role, race, gender and alignment are their own keys.
        if let [a, b, c] = *text.as_bytes() {
            return self.keyed(u32::from_le_bytes([a, b, c, 0]).into(), |dictionary| {
                dictionary.push_text(text)
            });
        }
        let hash = FixedState::default().hash_one(text.as_bytes());
        if let Some(&(_, code)) = self
            .by_text
            .find(hash, |&(known, code)| known == hash && self.entry(code) == text.as_bytes())
        {
            return code;
        }
        let code = self.push_text(text);
        self.by_text.insert_unique(hash, (hash, code), |&(hash, _)| hash);
        code
    }
}

impl Values {
    pub(super) fn is_present(&self, row: usize) -> bool {
        self.present[row / BLOCK] >> (row % BLOCK) & 1 != 0
    }
}

pub(crate) struct Batch {
    pub(super) rows: usize,
    pub(super) columns: Vec<(&'static Column, Values)>,
}

impl Batch {
    pub(crate) fn new(
        games: &[&Game<&str>],
        columns: impl IntoIterator<Item = &'static Column>,
    ) -> Batch {
        let mut columns: Vec<_> =
            columns.into_iter().map(|column| (column, Values::default())).collect();
        for block in games.chunks(BLOCK) {
            for (column, values) in &mut columns {
                column.fill(block, values);
            }
        }
        Batch { rows: games.len(), columns }
    }
}

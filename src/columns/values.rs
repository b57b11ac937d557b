//! One column of a batch of games, laid out as a columnar file wants it.

use super::Column;
use super::Kind;
use super::dictionary::{Dictionary, Distinct, Recent};
use crate::audit::Game;

/// Rows taken through every column before the next ones, so that they stay in the nearest cache.
pub(super) const BLOCK: usize = 32;

/// One column's values. Nulls take no room, as in Parquet.
pub(crate) struct Values {
    /// A bit for each row, and a word for each block.
    pub present: Vec<u32>,
    /// For a column of integers.
    pub numbers: Vec<i64>,
    /// For any other: each row's place in the dictionary.
    pub codes: Vec<u32>,
    pub dictionary: Dictionary,
}

impl Values {
    /// The values of `games` in each of `columns`. A dictionary may hold a value more than once.
    pub(crate) fn of(games: &[&Game<&str>], columns: &[&Column]) -> Vec<Values> {
        let mut all: Vec<Values> =
            columns.iter().map(|column| Values::for_rows(games.len(), column.kind)).collect();
        let mut recents: Vec<Recent> = columns.iter().map(|_| Recent::new()).collect();
        for block in games.chunks(BLOCK) {
            for ((column, values), recent) in columns.iter().zip(&mut all).zip(&mut recents) {
                column.fill(block, values, recent);
            }
        }
        all
    }

    fn for_rows(rows: usize, kind: Kind) -> Values {
        let (numbers, codes) = if kind.has_dictionary() { (0, rows) } else { (rows, 0) };
        Values {
            present: Vec::with_capacity(rows.div_ceil(BLOCK)),
            numbers: Vec::with_capacity(numbers),
            codes: Vec::with_capacity(codes),
            dictionary: Dictionary::new(kind == Kind::String),
        }
    }

    /// The values of several batches, each given with its number of rows. The dictionary holds each
    /// value once.
    pub(crate) fn joined(kind: Kind, parts: &[(&Values, usize)]) -> Values {
        let mut all = Values::for_rows(parts.iter().map(|(_, rows)| rows).sum(), kind);
        let mut distinct =
            Distinct::of(parts.iter().map(|(part, _)| &part.dictionary), &mut all.dictionary);
        let mut rows = 0;
        for &(part, more) in parts {
            all.numbers.extend_from_slice(&part.numbers);
            let entries = part.dictionary.entries();
            let renumbered: Vec<u32> =
                entries.map(|entry| distinct.code(&mut all.dictionary, entry)).collect();
            match renumbered[..] {
                [only] => all.codes.resize(all.codes.len() + part.codes.len(), only),
                _ => all.codes.extend(part.codes.iter().map(|&code| renumbered[code as usize])),
            }
            all.present.resize((rows + more).div_ceil(BLOCK), 0);
            all.mark_present(rows, &part.present);
            rows += more;
        }
        all
    }

    /// Copies bits to the rows from `first` on, which need not start a block.
    fn mark_present(&mut self, first: usize, bits: &[u32]) {
        for (&word, block) in bits.iter().zip(first / BLOCK..) {
            let shifted = u64::from(word) << (first % BLOCK);
            self.present[block] |= shifted as u32;
            if let Some(next) = self.present.get_mut(block + 1) {
                *next |= (shifted >> BLOCK) as u32;
            }
        }
    }

    /// How many rows are not null.
    pub(crate) fn count(&self) -> usize {
        self.numbers.len() + self.codes.len()
    }

    pub(crate) fn is_present(&self, row: usize) -> bool {
        self.present[row / BLOCK] >> (row % BLOCK) & 1 != 0
    }

    /// `present` as Arrow and Parquet store it, padded to whole blocks.
    pub(crate) fn bitmap(&self) -> impl Iterator<Item = u8> {
        self.present.iter().flat_map(|word| word.to_le_bytes())
    }

    /// The dictionary of a column of floats.
    pub(crate) fn floats(&self) -> impl Iterator<Item = f64> {
        let entries = self.dictionary.entries();
        entries.map(|bytes| f64::from_le_bytes(bytes.try_into().unwrap_or_default()))
    }
}

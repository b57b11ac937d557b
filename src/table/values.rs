//! One column of a batch of games, laid out as a columnar file wants it.

use super::Kind;
use super::dictionary::Dictionary;

/// Rows taken through every column before the next ones, so that they stay in the nearest cache.
pub(crate) const BLOCK: usize = 32;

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
    pub(crate) fn for_rows(rows: usize, kind: Kind) -> Values {
        let (numbers, codes) = if kind.has_dictionary() { (0, rows) } else { (rows, 0) };
        Values {
            present: Vec::with_capacity(rows.div_ceil(BLOCK)),
            numbers: Vec::with_capacity(numbers),
            codes: Vec::with_capacity(codes),
            dictionary: Dictionary::new(kind == Kind::String),
        }
    }

    /// Fills empty values with those of `parts`, each given with its number of rows.
    pub(crate) fn with<'a>(mut self, parts: impl Iterator<Item = (&'a Values, usize)>) -> Values {
        let mut rows = 0;
        for (part, more) in parts {
            self.numbers.extend_from_slice(&part.numbers);
            let renumbered: Vec<u32> =
                part.dictionary.entries().map(|entry| self.dictionary.code(entry)).collect();
            self.codes.extend(part.codes.iter().map(|&code| renumbered[code as usize]));
            self.present.resize((rows + more).div_ceil(BLOCK), 0);
            for (&word, block) in part.present.iter().zip(rows / BLOCK..) {
                let shifted = u64::from(word) << (rows % BLOCK);
                self.present[block] |= shifted as u32;
                if let Some(next) = self.present.get_mut(block + 1) {
                    *next |= (shifted >> BLOCK) as u32;
                }
            }
            rows += more;
        }
        self
    }

    /// Frees what only filling needs, since small batches may wait long.
    pub(crate) fn close(&mut self) {
        self.dictionary.close();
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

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
            dictionary: Dictionary::default(),
        }
    }

    pub(crate) fn is_present(&self, row: usize) -> bool {
        self.present[row / BLOCK] >> (row % BLOCK) & 1 != 0
    }
}

//! A batch of games, column by column.

use super::columns::{Column, Kind};
use super::dictionary::Dictionary;
use crate::audit::Game;

/// Rows taken through every column before the next ones, so that they stay in the nearest cache.
pub(super) const BLOCK: usize = 32;

/// One column's values. Nulls take no room, as in Parquet.
pub(super) struct Values {
    /// A bit for each row, and a word for each block.
    pub present: Vec<u32>,
    /// For a column of integers.
    pub numbers: Vec<i64>,
    /// For any other: each row's place in the dictionary.
    pub codes: Vec<u32>,
    pub dictionary: Dictionary,
}

impl Values {
    fn for_rows(rows: usize, kind: Kind) -> Values {
        let (numbers, codes) = if kind.has_dictionary() { (0, rows) } else { (rows, 0) };
        Values {
            present: Vec::with_capacity(rows.div_ceil(BLOCK)),
            numbers: Vec::with_capacity(numbers),
            codes: Vec::with_capacity(codes),
            dictionary: Dictionary::default(),
        }
    }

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
        let mut columns: Vec<_> = columns
            .into_iter()
            .map(|column| (column, Values::for_rows(games.len(), column.kind)))
            .collect();
        for block in games.chunks(BLOCK) {
            for (column, values) in &mut columns {
                column.fill(block, values);
            }
        }
        Batch { rows: games.len(), columns }
    }
}

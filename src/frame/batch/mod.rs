//! A batch of games, column by column.

mod groups;

pub(crate) use groups::{GroupWriter, Groups};

use crate::audit::Game;
use crate::table::{BLOCK, Column, Values};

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
        columns.iter_mut().for_each(|(_, values)| values.close());
        Batch { rows: games.len(), columns }
    }

    /// One batch of the rows of several, which have the same columns.
    fn joined(batches: &[Batch]) -> Batch {
        let rows = batches.iter().map(|batch| batch.rows).sum();
        let join = |(index, &(column, _)): (usize, &(&'static Column, Values))| {
            let parts = batches.iter().map(|batch| (&batch.columns[index].1, batch.rows));
            (column, Values::for_rows(rows, column.kind).with(parts))
        };
        let columns = batches.iter().take(1).flat_map(|first| &first.columns);
        Batch { rows, columns: columns.enumerate().map(join).collect() }
    }
}

//! A batch of games, column by column.

mod groups;

pub(crate) use groups::{Columns, GroupWriter, Groups};

use crate::audit::Game;
use crate::columns::{Column, Values};

pub(crate) struct Batch {
    pub(super) rows: usize,
    pub(super) columns: Vec<(&'static Column, Values)>,
}

impl Batch {
    pub(crate) fn new(
        games: &[&Game<&str>],
        columns: impl IntoIterator<Item = &'static Column>,
    ) -> Batch {
        let columns: Vec<_> = columns.into_iter().collect();
        let values = Values::of(games, &columns);
        Batch { rows: games.len(), columns: columns.into_iter().zip(values).collect() }
    }

    /// The columns of several batches as those of one. Each is joined as it is asked for, so that
    /// it is still in the processor's cache when it is encoded.
    fn joined(batches: &[Batch]) -> impl Columns {
        let join = |(index, &(column, _)): (usize, &(&'static Column, Values))| {
            let parts: Vec<_> =
                batches.iter().map(|batch| (&batch.columns[index].1, batch.rows)).collect();
            (column, Values::joined(column.kind, &parts))
        };
        batches.iter().take(1).flat_map(|first| &first.columns).enumerate().map(join)
    }
}
